"""The rows of a least-squares problem, with the sizes by which its solver judges rounding."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import EPS, Array
from .gram import shifted_gram

# A column counts as a combination of others when less than this share of the terms is left over.
DEPENDENT = 3e-11
# The relative error that a fit may expect, at most. On a few rows more digits cost little.
TOLERANCE, SMALL_TOLERANCE, FEW_ROWS = 5e-12, 2e-14, 100


class Table(NamedTuple):
    """It stands for the columns D = [1, X − origin] and then y − origin. All sums are weighted."""

    X: Array
    y: Array
    weights: Array | None
    origin: Array  # (n + 1,), of [X y]; zero without an intercept
    columns: Array | None  # (n + 2, m): the columns times √weight, if the table is small
    gram: Array  # (n + 2, n + 2): their products
    sums: Array  # (n + 2,): Σ d of each column
    squares: Array  # (n + 2,): Σ d²
    zero_row: Array  # (n + 2,): the point x = 0, y = 0. The intercept is the fit's height there
    noise: Array  # (n + 2,): for each column, a length too short to count
    tolerance: float
    largest_condition: float  # that a Gram matrix may have, to give standard errors within the tolerance


def table_of(X: Array, y: Array, weights: Array | None, origin: Array) -> Table:
    gram, columns = shifted_gram(X, y, origin, weights=weights)
    zero_row, squares = np.empty(len(gram)), gram.diagonal()
    zero_row[0], zero_row[1:] = 1, -origin
    # The data was rounded relative to its size before the shift.
    noise = DEPENDENT * np.sqrt(squares) + EPS * math.sqrt(squares.item(0)) * np.abs(zero_row)
    tolerance = TOLERANCE if len(y) >= FEW_ROWS else SMALL_TOLERANCE
    limit = tolerance / (EPS * min(4 + len(y) / 50, 28))  # long sums of equal terms round the most
    return Table(X, y, weights, origin, columns, gram, gram[0], squares, zero_row, noise, tolerance, limit)
