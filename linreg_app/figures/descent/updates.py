"""θ ← θ − η·∇J with its numbers, in enough digits to check by hand."""

from collections.abc import Sequence
from itertools import chain

from linreg_app.figures.markup import Html, join, line, tint
from linreg_app.figures.numbers import as_printed, bracketed, difference, enough_digits, in_full, number
from linreg_core.arrays import Array


def updates(path: Array, gradients: Array, rate: float, names: Sequence[str], digits: int = 4) -> list[Html]:
    """For each step, the update that led to it, so that the next is left to the reader. First the start."""
    times = f" − {in_full(rate)} × "
    # A run has hundreds of lines, so their markup is made once. Only numbers go into it.
    template = str(join(*(line(f"{name} ← {{}}{times}{{}} = ", tint("user", "{}")) for name in names)))

    def step(theta: float, slope: float) -> float:
        return difference(theta, rate * slope)

    def terms(theta: float, slope: float) -> tuple[str, str, str]:
        needed = enough_digits(step, theta, slope, show=show, least=digits)
        return number(theta, needed), bracketed(slope, needed), number(step(theta, slope), digits)

    def show(value: float) -> float:
        return as_printed(value, digits)

    start = zip(names, path[0].tolist(), strict=True)
    before = zip(path[:-1].tolist(), gradients[:-1].tolist(), strict=True)
    return [
        join(*(line(f"{name} ← {number(theta, digits)}{times}∂J/∂{name}") for name, theta in start)),
        *(Html(template.format(*chain(*map(terms, thetas, slopes)))) for thetas, slopes in before),
    ]
