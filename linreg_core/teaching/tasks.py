"""The guided path's tasks: whether an attempt is "done", or else in which way it misses."""

import numpy as np

from ..arrays import Array
from ..correlation import pearson
from ..moments import Moments

DONE = "done"


def line_miss(moments: Moments, theta: Array, goal: float) -> str:
    """A line whose MSE is above `goal` is "too_high", "too_low", "too_steep" or "too_flat".

    Its excess over the least MSE is a square for its height at x̄ plus one for its slope; the larger decides.
    """
    if moments.mse(theta[1:], theta[0]) <= goal:
        return DONE
    height = theta[0] + theta[1] * moments.x_mean[0] - moments.y_mean
    slope = (theta[1] - moments.xy[0] / moments.xx[0, 0]) * moments.x_scale[0]
    if abs(height) >= abs(slope):
        return "too_high" if height > 0 else "too_low"
    return "too_steep" if slope > 0 else "too_flat"


def aim(value: float, goal: float, slack: float = 0.0) -> str:
    """An attempt is "too_low" or "too_high" unless `value` is within `slack` of `goal`."""
    return DONE if abs(value - goal) <= slack else "too_low" if value < goal else "too_high"


def most_negative_miss(residuals: Array, row: int) -> str:
    """A row other than that with the most negative residual is "positive" or "not_lowest"."""
    return DONE if residuals[row] == residuals.min() else "positive" if residuals[row] >= 0 else "not_lowest"


def one_move_miss(before: Array, after: Array, reached: bool) -> str:
    """For tasks that allow one point (a row of x, y) to move: "unmoved", "several" or "short" of the goal."""
    moved = (before != after).any(axis=1).sum() if before.shape == after.shape else len(before)
    return "unmoved" if not moved else "several" if moved > 1 else DONE if reached else "short"


def lowest_r_move(x: Array, y: Array) -> tuple[int, float, float]:
    """The row to move up or down, within the range of y, that leaves the least r: (row, new y, r)."""
    moves = [(row, float(height)) for row in range(len(x)) for height in (y.min(), y.max())]
    after = [pearson(x, np.where(np.arange(len(x)) == row, height, y)).r for row, height in moves]
    return *moves[int(np.argmin(after))], min(after)


def below(value: float, goal: float) -> str:
    return DONE if value < goal else "too_high"


def trend(before: float, after: float) -> str:
    """Whether a number "rises", "falls" or "stays", to within a hundredth."""
    return "stays" if np.isclose(after, before, rtol=0.01, atol=0) else "rises" if after > before else "falls"


def nearest(value: float, options: dict[str, float]) -> str:
    return min(options, key=lambda name: abs(options[name] - value))
