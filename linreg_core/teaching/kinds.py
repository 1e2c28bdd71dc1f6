"""The same rows under the main kinds of regression."""

import numpy as np

from ..arrays import Array
from ..ols import fit_ols


def fit_exponential(x: Array, y: Array) -> Array:
    """(a, b) of ŷ = a·e^(b·x) with the least squared error, for y > 0.

    No formula gives them. From the straight line through log y, Gauss-Newton steps improve the guess.
    """
    log_a, b = fit_ols(x[:, None], np.log(y)).theta
    for _ in range(30):
        predicted = np.exp(log_a + b * x)
        step = fit_ols(np.column_stack([predicted, predicted * x]), y - predicted, intercept=False).coef
        log_a, b = log_a + step[0], b + step[1]
    return np.array([np.exp(log_a), b])


def placement(x: Array, at: Array) -> list[str]:
    """For each of `at`: "within" the range of x, or "beyond" it, where a prediction has no support."""
    return np.where((at >= x.min()) & (at <= x.max()), "within", "beyond").tolist()
