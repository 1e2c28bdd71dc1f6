"""Measuring on the rows how far θ is from the least-squares solution.

At the solution the residuals r are orthogonal to every column of D = [1, X − origin]: Dᵀr = 0.
"""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import EPS, Array, row_blocks
from .exact import power_of_two_above, round_to, two_product
from .gram import SMALLEST_SQUARES, shifted_blocks
from .table import Table

# Two numbers of 25 bits multiply, and add up, without rounding.
HALF_PRECISION = 2.0**-25
RUN = 128
# Heads and tails of this many cells stay in the processor's cache together.
BLOCK_CELLS = 56_000


class Noise(NamedTuple):
    """Generous estimates of rounding. The first two are given as the σ of noise in y that does as much."""

    residuals: float
    sums: float  # in Dᵀr: unlike that in the residuals, it is magnified by correlation between the columns
    intercept: float = 0.0


def residual_noise(table: Table, theta: Array, rows: float) -> float:
    """What rounding y − D·θ comes to, if it averages out over `rows`."""
    return 2.5 * EPS * math.sqrt((table.squares.item(-1) + (theta * table.squares[:-1]).dot(theta)) / rows)


def measure(table: Table, theta: Array) -> tuple[Array, float, tuple[float, float]]:
    """Dᵀr and rᵀr at θ in ordinary arithmetic, and the noise in the residuals and in the sums."""
    m, weights = len(table.y), table.weights
    parts, rss, distinct = [], 0.0, 0.0
    for block, features, residuals in shifted_blocks(table.X, table.y, table.origin):
        predicted = features.dot(theta[1:])
        distinct = distinct or _independent_roundings(features[:48], predicted[:48], m)
        residuals -= predicted
        residuals -= theta[0]
        weighted = residuals if weights is None else residuals * weights[block]
        rss += float(residuals.dot(weighted))
        parts.append(_sums_by_run(features, weighted))
    if weights is not None:  # a few heavy rows leave little to average over
        distinct = min(distinct, table.sums.item(0) / float(weights.max()))
    # Every partial sum is rounded, and in sorted data they grow large before they cancel.
    runs = np.concatenate(parts).T.copy()
    shares = runs / np.sqrt(table.squares[:-1, None] + SMALLEST_SQUARES)
    swings = max(np.vecdot(shares, shares).tolist()) * RUN / 10 + rss / distinct
    if len(parts) > 1:
        swings += 4 * float(np.abs(shares.cumsum(axis=1)).max()) ** 2
    return np.add.reduce(runs, 1), rss, (residual_noise(table, theta, distinct), EPS * math.sqrt(swings))


def _independent_roundings(features: Array, predicted: Array, rows: int) -> int:
    """Judged from a few rows. Equal numbers round alike, so their errors do not average out."""
    if (distinct := len(set(predicted.tolist()))) < len(predicted):
        return distinct
    # The origin is a data value, so columns with few levels show as zeros.
    return min(rows, 1000) if np.count_nonzero(features) < 0.9 * features.size else rows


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
    slopes, squares = recipes[:, 1:], np.zeros(len(recipes))
    heights = recipes[:, :1] - slopes.dot(table.origin[:-1, None])
    for block in row_blocks(*table.X.shape):
        values = slopes @ table.X[block].T
        values += heights
        squares += np.vecdot(values, values if table.weights is None else values * table.weights[block])
    return squares


def measure_precisely(table: Table, recipes: Array, rss: float) -> tuple[Array, Array, Array, Noise]:
    """Residuals Z = [D y]·recipesᵀ, with about seven more digits. The last is r, and `rss` at least rᵀr.

    Returns the recipes as they were rounded, Zᵀ·[D y], ZᵀZ and the noise in r. Data, recipes and r are each
    cut into a head of 25 bits and a tail. Products of heads are exact, and the others are too small for
    their rounding to matter.
    """
    X, y, weights, (m, n) = table.X, table.y, table.weights, table.X.shape
    lightest, heaviest = (1.0, 1.0) if weights is None else (float(weights.min()), float(weights.max()))
    lengths = np.sqrt(table.squares / lightest)  # no less than those without weights
    norms = power_of_two_above(lengths)
    grids = HALF_PRECISION * power_of_two_above(np.abs(recipes).dot(lengths))
    recipes = round_to(recipes, grids[:, None] / norms)
    grid = grids.item(-1) * math.sqrt(heaviest)
    weighted_length = (math.sqrt(rss) + (n + 1) * grid) * math.sqrt(heaviest)
    residual_grid = math.ldexp(HALF_PRECISION, math.frexp(weighted_length)[1])
    # Adding `lifts` shifts a column and rounds it to its grid in one go. It moves the origin by `nudges`.
    rounders, origin = (1.5 * 2.0**52 * HALF_PRECISION) * norms[:, None], -table.zero_row[:, None]
    origin[0] = 0
    lifts = rounders - origin
    moved = rounders - lifts
    nudges = moved - origin

    size = min(m, max(BLOCK_CELLS // (n + 2), 256))
    buffers, nudged = np.empty((2, n + 2, size)), recipes @ nudges
    large, small, inner = np.zeros(n + 2), np.zeros((len(recipes), n + 2)), np.zeros((len(recipes),) * 2)
    for start in range(0, m, size):
        block = slice(start, start + size)
        head, tail = buffers[:, :, : m - start]
        tail[0], tail[1:-1], tail[-1] = 1, X[block].T, y[block]
        np.add(tail, lifts, out=head)
        head -= lifts
        tail -= head
        head -= moved
        exact, rest = recipes @ head, recipes @ tail + nudged
        residuals = exact + rest
        weighted = residuals.copy() if weights is None else residuals * weights[block]
        inner += weighted @ residuals.T
        small += weighted @ tail.T
        last_head = round_to(weighted[-1], residual_grid)
        if weights is None:
            weighted[-1] = (exact[-1] - last_head) + rest[-1]
        else:
            product = two_product(exact[-1], weights[block])
            weighted[-1] = (product.high - last_head) + (product.low + rest[-1] * weights[block])
        large += head @ last_head
        small += weighted @ head.T
    small[-1] += large
    small += small[:, :1] * nudges.T
    spread = EPS * math.sqrt(m + n)
    return (
        recipes,
        small,
        inner,
        Noise(4 * spread * grid, spread * residual_grid / math.sqrt(lightest)),
    )
