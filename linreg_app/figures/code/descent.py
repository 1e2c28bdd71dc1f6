"""Code for the descent and learning-rate pages."""

from collections.abc import Mapping
from textwrap import indent

from linreg_app.figures.scene import Snippet
from linreg_app.figures.snippets import literal, plain_snippet, prints, snippet, steps_of
from linreg_app.figures.variables import Selection
from linreg_core import textbook
from linreg_core.arrays import Array
from linreg_core.teaching.race import Racer

_STANDARDIZE = "X = (X - X.mean(axis=0)) / X.std(axis=0)"
_LOSS = "np.mean((Xb @ theta - y) ** 2) / 2"
_CURVATURES = "curvatures = np.linalg.eigvalsh(Xb.T @ Xb / len(y))"


def _on(data: Selection, standardized: bool, *lines: str) -> Snippet:
    return snippet(data.X, data.y.values, _STANDARDIZE if standardized else "", *lines)


def _descent(start: Array, rate: float, steps: int) -> str:
    setting = f"theta = {literal(start)}\nrate, steps = {literal(rate)}, {steps}"
    return f"{setting}\n{steps_of(textbook.gradient_descent, 'theta')}"


def run(
    data: Selection, standardized: bool, start: Array, rate: float, steps: int, shown: list[int]
) -> Snippet:
    theta = "theta" if len(shown) == len(start) == 2 else f"theta[{shown}]"
    return _on(data, standardized, _descent(start, rate, steps), prints(theta=theta, J=_LOSS))


def worked(start: Array, rate: float, steps: int) -> Snippet:
    return plain_snippet(
        f"theta, rate = {literal(start)}, {literal(rate)}",
        f"for _ in range({steps}):",
        "    gradient = 2 * theta",
        "    theta = theta - rate * gradient",
        prints(theta="theta", J="(theta**2).sum()"),
    )


def race(
    few: Selection, standardized: bool, start: Array, rate: float, racers: Mapping[str, Racer], at: int
) -> Snippet:
    methods = [(racer.batch_size, racer.momentum, int(racer.updates[at])) for racer in racers.values()]
    run = ["theta = start", steps_of(textbook.stochastic_descent, "theta"), prints(J=_LOSS)]
    return _on(
        few,
        standardized,
        f"start, rate, seed = {literal(start)}, {literal(rate)}, 0",
        f"for batch_size, momentum, steps in {methods}:",
        indent("\n".join(run), "    "),
    )


def scaling(pair: Selection, share: float) -> Snippet:
    return snippet(
        pair.x.values,
        pair.y.values,
        "for column in (x, (x - x.mean()) / x.std()):",
        "    Xb = np.column_stack([np.ones(len(y)), column])",
        "    curvatures = np.linalg.svd(Xb, compute_uv=False) ** 2 / len(y)",
        f"    rate = {literal(share)} * 2 / curvatures.max()",
        "    slowest = np.abs(1 - rate * curvatures).max()  # what a step leaves of the error",
        "    " + prints(rate="rate", steps="max(1, np.ceil(np.log(1e-6) / np.log(slowest)))"),
    )


def rate_run(
    pair: Selection, standardized: bool, start: Array, rate: float, steps: int, *, best: bool
) -> Snippet:
    return _on(
        pair,
        standardized,
        _descent(start, rate, steps),
        _CURVATURES,
        prints(J=_LOSS, limit="2 / curvatures.max()", **({"best": "2 / curvatures.sum()"} if best else {})),
    )


def slope_run(pair: Selection, start: float, rate: float, steps: int) -> Snippet:
    return snippet(
        pair.x.values,
        pair.y.values,
        "dx, dy = x - x.mean(), y - y.mean()",
        f"slope, rate = {literal(start)}, {literal(rate)}",
        f"for _ in range({steps}):",
        "    gradient = dx @ (slope * dx - dy) / len(y)",
        "    slope = slope - rate * gradient",
        "curvature = np.mean(dx**2)",
        prints(slope="slope", best="dx @ dy / (dx @ dx)"),
        prints(factor="1 - rate * curvature", limit="2 / curvature"),
    )
