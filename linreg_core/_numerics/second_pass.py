"""Measuring on the rows how far θ is from the least-squares solution.

At the solution the residuals r are orthogonal to every column of D = [1, X − origin]: Dᵀr = 0.
"""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import EPS, Array, Indices, row_blocks
from .exact import Doubled, power_of_two_above, round_to
from .gram import SMALLEST_SQUARES, shifted_blocks
from .table import Table

# Two numbers of 25 bits multiply, and add up, without rounding.
HALF_PRECISION = 2.0**-25
RUN = 128
# Heads and tails of this many cells stay in the processor's cache together.
BLOCK_CELLS = 56_000


class Measured(NamedTuple):
    """The residuals Z = [D y]·recipesᵀ, as a pass has found them. The last is r."""

    recipes: Array  # as they were used
    low: Array | float  # what float64 cannot hold of the last
    products: Array  # of Z with the columns, of which Z now replaces some
    edges: tuple[Array, Array]  # Z at the point x = 0, y = 0, and Zᵀy
    noise: tuple[float, float]  # in the residuals, and in the sums Dᵀr


def residual_noise(table: Table, theta: Array, rows: float) -> float:
    """What rounding y − D·θ comes to, if it averages out over `rows`."""
    return 2.5 * EPS * math.sqrt((theta * table.squares).dot(theta) / rows)


def measure(table: Table, theta: Array, whitener: Array) -> tuple[Array, float, float, float]:
    """(D·whitener)ᵀr and rᵀr at θ in ordinary arithmetic, and the noise in the residuals and in the sums."""
    m, weights = len(table.y), table.weights
    if (columns := table.columns) is not None:
        residuals = (-theta).dot(columns)
        rss, distinct = (
            float(residuals.dot(residuals)),
            _independent_roundings(table, columns[1:-1, :48].T, theta),
        )
        # Whitening first keeps the rounding of the partial sums from being magnified.
        noise = residual_noise(table, theta, distinct) + EPS * math.sqrt(rss * m / 100)
        return whitener.T.dot(columns).dot(residuals), rss, noise, 1.5 * EPS * math.sqrt(rss / distinct)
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


def measure_precisely(
    table: Table, recipes: Array, replaced: Indices, point: Array, rss: float
) -> Measured | None:
    """The residuals of the `replaced` columns, with about seven more digits. `rss` is at least rᵀr.

    Data, recipes and r are each cut into a head of 25 bits and a tail. Products of heads are exact, and the
    others are too small for their rounding to matter. None if a recipe needs more bits than its head.
    """
    weights, (m, n) = table.weights, table.X.shape
    lightest, heaviest = (1.0, 1.0) if weights is None else (float(weights.min()), float(weights.max()))
    lengths = np.sqrt(table.squares / lightest)  # no less than those without weights
    norms, grids = (
        power_of_two_above(lengths),
        power_of_two_above(np.abs(recipes).dot(lengths), HALF_PRECISION),
    )
    scaled, grid = round_to(recipes * norms, grids[:, None]), grids.item(-1) * math.sqrt(heaviest)
    if any((grids > norms.take(replaced)).tolist()):
        return None
    weighted_length = (math.sqrt(rss) + (n + 1) * grid) * math.sqrt(heaviest)
    recipes, residual_grid = scaled / norms, math.ldexp(HALF_PRECISION, math.frexp(weighted_length)[1])
    exact, products, inner = _split_products(table, recipes, norms, residual_grid)

    # The recipes cancel as much at the point x = 0, and in Zᵀr, as they do on the rows.
    ends = np.array([point, exact]) / norms
    heads = round_to(ends, power_of_two_above(np.maximum.reduce(np.abs(ends), 1), HALF_PRECISION)[:, None])
    tails = ends - heads
    tails[1] += products[-1] / norms
    heights, with_r = heads.dot(scaled.T) + tails.dot(scaled.T)
    inner[-1, :-1] = inner[:-1, -1] = with_r[:-1]
    products[-1] += exact
    with_y, products[:, replaced] = products[:, -1].copy(), inner
    spread = EPS * math.sqrt(m + n)
    noise = 4 * spread * grid, spread * residual_grid / math.sqrt(lightest)
    return Measured(recipes, 0.0, products, (heights, with_y), noise)


def _split_products(
    table: Table, recipes: Array, norms: Array, residual_grid: float
) -> tuple[Array, Array, Array]:
    """The exact products of r's heads with those of [D y], the rest of Zᵀ·[D y], and ZᵀZ."""
    X, y, weights, (k, p) = table.X, table.y, table.weights, recipes.shape
    # Adding `lifts` shifts a column and rounds it to its grid in one go. It moves the origin by `nudges`.
    rounders, origin = (1.5 * 2.0**52 * HALF_PRECISION) * norms, -table.zero_row
    origin[0] = 0
    lifts = rounders - origin
    moved = rounders - lifts
    nudges = moved - origin
    lifts, moved, nudged = lifts[:, None], moved[:, None], recipes.dot(nudges)[:, None]
    size, total = max(BLOCK_CELLS // p, 256), np.zeros((k + 1, 2 * p + k))
    for start in range(0, len(y), size):
        block = slice(start, start + size)
        if not start or start + size > len(y):
            stack = np.empty((2 * p + 2 * k + 1, len(y[block])))
            head, tail, residuals, weighted = (
                stack[:p],
                stack[p : 2 * p],
                stack[2 * p : -k - 1],
                stack[-k - 1 :],
            )
        tail[0], tail[1:-1], tail[-1] = 1, X[block].T, y[block]
        np.add(tail, lifts, out=head)
        head -= lifts
        tail -= head
        head -= moved
        high, low = recipes.dot(head), recipes.dot(tail) + nudged
        np.add(high, low, out=residuals)
        if weights is None:
            weighted[:-1], high, low = residuals, high[-1], low[-1]
        else:
            weighted[:-1] = residuals * weights[block]
            high, low = Doubled(high[-1], low[-1]).times(weights[block])
        weighted[-1] = last_head = round_to(weighted[-2], residual_grid)
        np.add(high - last_head, low, out=weighted[-2])
        total += weighted.dot(stack[: -k - 1].T)
    exact = total[-1, :p]
    total[-2, p:] += total[-1, p:]
    products = total[:-1, :p] + total[:-1, p : 2 * p]
    sums = products[:, :1].copy()
    sums[-1] += exact.item(0)
    return exact, products + sums * nudges, total[:-1, 2 * p :]
