"""A fitted equation in print, with enough digits that it gives back its own mean squared error."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from linreg_app.figures.markup import Html, tint
from linreg_app.figures.numbers import MOST_DIGITS, as_printed, number, signed
from linreg_core import Fit, Moments
from linreg_core.arrays import Array

_LEAST_DIGITS = 4


def shown_rss(fit: Fit) -> float:
    """The residual sum of squares, and 0 for an exact fit, where all that is left is rounding."""
    return 0.0 if "p_values" in fit.undefined else fit.rss


def shown_mse(fit: Fit) -> float:
    return shown_rss(fit) / fit.rows


def rounded(thetas: ArrayLike, moments: Moments, mses: ArrayLike) -> tuple[Array, list[int]]:
    """Models (k, 1 + n), intercept first, as they are to be printed, and the digits for each.

    `mses` (k,) are their mean squared errors on the rows of `moments`. A rounded model's is the same in
    every digit that `number` shows, and so is its loss J, which is half of that.
    Where x is far from 0, as years are, that takes many digits.
    """
    thetas, mses = np.array(thetas, float, ndmin=2), np.array(mses, float, ndmin=1)
    variance = moments.yy / moments.rows
    sizes = np.abs(thetas) * np.append(1, np.hypot(moments.x_mean, moments.x_scale))
    printed = np.where(sizes < 1e-14 * sizes.max(axis=1, keepdims=True), 0, thetas)  # mere rounding
    exact, digits, todo = printed.copy(), np.zeros(len(thetas), int), np.arange(len(thetas))
    for tried in range(_LEAST_DIGITS, MOST_DIGITS + 1):
        printed[todo] = [[as_printed(value, tried) for value in row] for row in exact[todo].tolist()]
        digits[todo] = tried
        changes = _change_in_mse(thetas[todo], printed[todo] - thetas[todo], moments)
        differs = [
            _reads_differently(mse, mse + change) if mse else abs(change) > 1e-12 * variance
            for mse, change in zip(mses[todo].tolist(), changes.tolist(), strict=True)
        ]
        if not len(todo := todo[differs]):
            break
    return printed, digits.tolist()


def _reads_differently(mse: float, other: float) -> bool:
    return as_printed(mse) != as_printed(other) or as_printed(mse / 2) != as_printed(other / 2)


def _change_in_mse(thetas: Array, moves: Array, moments: Moments) -> Array:
    """Expanded about θ, since the difference of two errors would cancel to nothing."""
    coefs, turns = thetas[:, 1:], moves[:, 1:]
    bias = moments.y_mean - thetas[:, 0] - coefs @ moments.x_mean
    lift = moves[:, 0] + turns @ moments.x_mean
    scatter = np.vecdot(turns, (turns + 2 * coefs) @ moments.xx - 2 * moments.xy)
    return lift * (lift - 2 * bias) + scatter / moments.rows


def equations(
    thetas: ArrayLike, names: Sequence[str], color: str, moments: Moments, mses: ArrayLike
) -> list[Html]:
    """ŷ = θ₀ + θ₁·x₁ + … for each of the models that `rounded` takes."""
    printed, all_digits = rounded(thetas, moments, mses)
    # The markup is made once, since a descent has hundreds of equations. Only numbers go into it.
    escaped = (name.replace("{", "{{").replace("}", "}}") for name in names)
    template = str(tint(color, "ŷ = {}", *(f" {{}}\u00a0·\u00a0{name}" for name in escaped)))
    return [
        Html(template.format(number(intercept, digits), *(signed(coef, digits) for coef in coefs)))
        for (intercept, *coefs), digits in zip(printed.tolist(), all_digits, strict=True)
    ]


def fitted_equation(fit: Fit, names: Sequence[str], moments: Moments) -> Html:
    """The least-squares equation. `moments` are those of the fit's rows."""
    return equations(fit.theta, names, "fit", moments, shown_mse(fit))[0]
