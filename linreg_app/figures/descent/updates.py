"""θ ← θ − η·∇J with its numbers, in enough digits to check by hand."""

from collections.abc import Sequence
from functools import partial

from linreg_app.figures.markup import Html, join, line, tint
from linreg_app.figures.numbers import bracketed, difference, enough_digits, in_full, number
from linreg_core.arrays import Array


def updates(path: Array, gradients: Array, rate: float, names: Sequence[str], digits: int = 4) -> list[Html]:
    """For each step, the update that led to it, so that the next is left to the reader. First the start."""
    times, show = f" − {in_full(rate)} × ", partial(number, digits=digits)

    def step(theta: float, slope: float) -> float:
        return difference(theta, rate * slope)

    def worked(name: str, theta: float, slope: float) -> Html:
        needed = enough_digits(step, theta, slope, show=show, least=digits)
        terms = f"{name} ← {number(theta, needed)}{times}{bracketed(slope, needed)} = "
        return line(terms, tint("user", show(step(theta, slope))))

    start = (
        line(f"{name} ← {show(theta)} − {in_full(rate)} × ∂J/∂{name}")
        for name, theta in zip(names, path[0], strict=True)
    )
    before = zip(path[:-1].tolist(), gradients[:-1].tolist(), strict=True)
    return [join(*start), *(join(*map(worked, names, thetas, slopes)) for thetas, slopes in before)]
