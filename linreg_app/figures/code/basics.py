"""Code for the basics page."""

import numpy as np

from linreg_app.figures.basics.kinds import columns_for
from linreg_app.figures.numbers import percent
from linreg_app.figures.scene import Snippet
from linreg_app.figures.snippets import literal, plain_snippet, prints, snippet, steps_of
from linreg_app.figures.variables import Selection
from linreg_core import textbook
from linreg_core.arrays import Array
from linreg_core.distributions import t_critical


def prediction(pair: Selection, at: float) -> Snippet:
    lines = steps_of(textbook.fit_line, "theta"), prints(prediction=f"theta @ [1, {literal(at)}]")
    return snippet(pair.x.values, pair.y.values, *lines)


def kind(data: Selection, name: str) -> Snippet:
    if name == "nonlinear":
        fitting = [
            "b, log_a = np.polyfit(x, np.log(y), 1)",
            "for _ in range(30):  # Gauss-Newton",
            "    predicted = np.exp(log_a + b * x)",
            "    step = np.linalg.lstsq(np.column_stack([predicted, predicted * x]), y - predicted)[0]",
            "    log_a, b = log_a + step[0], b + step[1]",
        ]
    else:
        fitting = [steps_of(textbook.normal_equation, "theta"), "predicted = Xb @ theta"]
    return snippet(
        columns_for(data, name), data.y.values, *fitting, steps_of(textbook.r_squared, "r2"), prints(R2="r2")
    )


def by_hand(pair: Selection, *, finished: bool) -> Snippet:
    results = [
        prints(slope="slope", intercept="intercept"),
        prints(through_r="np.corrcoef(x, y)[0, 1] * y.std() / x.std()") if pair.moments.yy else "",
    ]
    means = prints(x_mean="x.mean()", y_mean="y.mean()")
    lines = steps_of(textbook.fit_line, "theta"), means, *(results if finished else [])
    return snippet(pair.x.values, pair.y.values, *lines)


def absolute(few: Selection, outlier: tuple[float, float]) -> Snippet:
    return snippet(
        np.append(few.x.values, outlier[0]),
        np.append(few.y.values, outlier[1]),
        steps_of(textbook.fit_line, "theta"),
        "i, j = np.nonzero(x[:, None] < x)  # the best absolute line passes through two points",
        "slopes = (y[j] - y[i]) / (x[j] - x[i])",
        "losses = np.abs(y - y[i, None] - slopes[:, None] * (x - x[i, None])).sum(axis=1)",
        prints(squared="slope", absolute="slopes[losses <= losses.min() * (1 + 1e-9)][0]"),
    )


def samples(x: Array, theta: Array, sigma: float, level: float, seed: int, drawn: int) -> Snippet:
    return plain_snippet(
        f"x = {literal(x)}",
        f"intercept, slope, sigma = {', '.join(map(literal, [*theta, sigma]))}",
        f"y = intercept + slope * x + sigma * np.random.default_rng({seed}).normal(size=({drawn}, len(x)))",
        "dx, dy = x - x.mean(), y - y.mean(axis=1, keepdims=True)",
        "slopes = dy @ dx / (dx @ dx)  # one for each sample",
        "rss = ((dy - slopes[:, None] * dx) ** 2).sum(axis=1)",
        f"t = {literal(t_critical(level, len(x) - 2))}  # Student's t for {percent(level)}",
        "caught = np.abs(slopes - slope) <= t * np.sqrt(rss / (len(x) - 2) / (dx @ dx))",
        prints(error="sigma / np.sqrt(dx @ dx)", caught="caught.sum()"),
    )
