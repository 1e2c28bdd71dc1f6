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
    zero_row: Array  # (n + 2,): the point x = 0, y = 0. The intercept is the fit's height there
    noise: Array  # (n + 1,): for each column of D, a length too short to count


def table_of(
    X: Array, y: Array, weights: Array | None, intercept: bool, origin: Array, sums: Array, squares: Array
) -> Table:
    zero_row = np.empty(len(squares))
    zero_row[0], zero_row[1:] = 1, -origin
    # The data was rounded relative to its size before the shift.
    noise = DEPENDENT * np.sqrt(squares) + EPS * math.sqrt(squares.item(0)) * np.abs(zero_row)
    return Table(X, y, weights, intercept, origin, sums, squares, zero_row, noise[:-1])
