"""The plain pass over the rows: measuring in ordinary arithmetic how far θ is from the solution.

At the solution the residuals r are orthogonal to every column of D = [1, X − origin]: Dᵀr = 0.
"""

import math

import numpy as np

from ..arrays import EPS, Array, row_blocks
from .gram import SMALLEST_SQUARES, shifted_blocks
from .table import Table

RUN = 128


def residual_noise(table: Table, theta: Array, rows: float) -> float:
    """What rounding y − D·θ comes to, if it averages out over `rows`."""
    return 2.5 * EPS * math.sqrt((theta * table.squares).dot(theta) / rows)


def measure(table: Table, theta: Array, whitener: Array) -> tuple[Array, float, float, float]:
    """(D·whitener)ᵀr and rᵀr at θ in ordinary arithmetic, and the noise in the residuals and in the sums."""
    weights = table.weights
    if (columns := table.columns) is not None:
        residuals = (-theta).dot(columns)
        rss = float(residuals.dot(residuals))
        distinct = _independent_roundings(table, columns[1:-1, :48].T, theta)
        # Whitening first keeps the rounding of the partial sums from being magnified. numpy adds pairwise.
        terms = whitener.T.dot(columns)
        terms *= residuals
        noise = residual_noise(table, theta, distinct) + EPS * math.sqrt(rss) / 2
        return np.add.reduce(terms, 1), rss, noise, 1.5 * EPS * math.sqrt(rss / distinct)
    parts, rss, distinct = [], 0.0, 0.0
    for block, features, residuals in shifted_blocks(table.X, table.y, table.origin):
        distinct = distinct or _independent_roundings(table, features[:48], theta)
        residuals -= features.dot(theta[1:-1])
        residuals -= theta[0]
        weighted = residuals if weights is None else residuals * weights[block]
        rss += float(residuals.dot(weighted))
        parts.append(_sums_by_run(features, weighted))
    # Every partial sum is rounded, and in sorted data they grow large before they cancel.
    runs = np.concatenate(parts).T.copy()
    shares = runs / np.sqrt(table.squares[:-1, None] + SMALLEST_SQUARES)
    swings = max(np.vecdot(shares, shares).tolist()) * RUN / 10 + rss / distinct
    if len(parts) > 1:
        swings += 4 * float(np.abs(shares.cumsum(axis=1)).max()) ** 2
    step = np.add.reduce(runs, 1).dot(whitener[:-1])
    return step, rss, residual_noise(table, theta, distinct), EPS * math.sqrt(swings)


def _independent_roundings(table: Table, features: Array, theta: Array) -> float:
    """Judged from a few rows. Equal numbers round alike, so their errors do not average out."""
    count: float = len(set(features.dot(theta[1:-1]).tolist()))
    if count == len(features):
        # The origin is a data value, so columns with few levels show as zeros.
        count = min(len(table.y), 1000 if np.count_nonzero(features) < 0.9 * features.size else math.inf)
    # A few heavy rows leave little to average over.
    return count if table.weights is None else min(count, table.sums.item(0) / float(table.weights.max()))


def _sums_by_run(features: Array, residuals: Array) -> Array:
    """Dᵀr for each RUN rows of a block, and for the rest. Short sums round less than long ones."""
    count, n = len(residuals) // RUN, features.shape[1]
    whole, starts = count * RUN, np.arange(0, len(residuals), RUN)
    sums = np.empty((len(starts), n + 1))
    np.vecmat(
        residuals[:whole].reshape(count, RUN), features[:whole].reshape(count, RUN, n), out=sums[:count, 1:]
    )
    sums[count:, 1:] = residuals[whole:].dot(features[whole:])
    sums[:, 0] = np.add.reduceat(residuals, starts)
    return sums


def squared_lengths(table: Table, recipes: Array) -> Array:
    """Σ z² for each column of Z = D·recipesᵀ. Its rounding is about that of the data itself."""
    if table.columns is not None:
        values = recipes.dot(table.columns)
        return np.vecdot(values, values)
    slopes, squares = recipes[:, 1:-1], np.zeros(len(recipes))
    heights = recipes[:, :1] - slopes.dot(table.origin[:-1, None])
    for block in row_blocks(*table.X.shape):
        values = slopes @ table.X[block].T
        values += heights
        squares += np.vecdot(values, values if table.weights is None else values * table.weights[block])
    return squares
