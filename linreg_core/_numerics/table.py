"""The rows of a least-squares problem, with the sizes by which its solvers judge rounding."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import EPS, Array

# A column counts as a combination of others when less than this share of the terms is left over.
DEPENDENT = 3e-11


class Table(NamedTuple):
    """It stands for the columns D = [1, X − origin] and then y − origin. All sums are weighted."""

    X: Array
    y: Array
    weights: Array | None
    intercept: bool
    origin: Array  # (n + 1,), of [X y]; zero without an intercept
    sums: Array  # (n + 2,): Σ d of each column
    squares: Array  # (n + 2,): Σ d²

    @property
    def zero_row(self) -> Array:
        """The point x = 0, y = 0 as a row. The intercept is the fit's height there."""
        return np.concatenate([[1.0], -self.origin])

    @property
    def noise(self) -> Array:
        """For each column of D, a length too short to count. The data was rounded before it was shifted."""
        noise = DEPENDENT * np.sqrt(self.squares[:-1])
        noise[1:] += EPS * math.sqrt(self.squares.item(0)) * np.abs(self.origin[:-1])
        return noise
