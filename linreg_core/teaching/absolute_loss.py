"""The line with the least Σ|residual|, against least squares, when one point strays."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..textbook import fit_line

Point = tuple[float, float]


def least_absolute_line(x: Array, y: Array) -> Array:
    """θ for a few rows. A best line passes through two of the points, so every pair is tried."""
    i, j = np.nonzero(x[:, None] < x)
    slopes = (y[j] - y[i]) / (x[j] - x[i])
    losses = np.abs(y - y[i, None] - slopes[:, None] * (x - x[i, None])).sum(axis=1)
    best = np.argmax(losses <= losses.min() * (1 + 1e-9))  # of equals the first, whatever the rounding
    return np.array([y[i[best]] - slopes[best] * x[i[best]], slopes[best]])


def both_lines(x: Array, y: Array) -> Array:
    """θ by squared loss, then θ by absolute loss."""
    return np.array([fit_line(x, y), least_absolute_line(x, y)])


@dataclass(frozen=True, eq=False)
class Disturbance:
    """`both_lines` before and after one more point comes, or moves."""

    before: Array  # (2, 2)
    after: Array
    shifts: Array  # (2,): how far each line moved, at whichever end of the data it moved more
    scatter: float  # σ of y

    @property
    def finding(self) -> str:
        """The line that moved clearly more, "squared" or "absolute"; or "alike", or "neither" moved."""
        squared, absolute = self.shifts
        if max(squared, absolute) <= 0.05 * self.scatter:
            return "neither"
        return "squared" if squared > 1.5 * absolute else "absolute" if absolute > 1.5 * squared else "alike"


def disturb(x: Array, y: Array, point: Point, moved_from: Point | None = None) -> Disturbance:
    def lines_with(point: Point) -> Array:
        return both_lines(np.append(x, point[0]), np.append(y, point[1]))

    before, after = lines_with(moved_from) if moved_from else both_lines(x, y), lines_with(point)
    moves = (after - before) @ [[1, 1], [x.min(), x.max()]]
    return Disturbance(before, after, np.abs(moves).max(axis=1), float(y.std()))
