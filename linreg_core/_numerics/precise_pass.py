"""The precise pass over the rows: residuals and their products, with about seven more digits than float64.

Data, recipes and residuals are each cut into a head of 25 bits and a tail. Products of heads are exact, and
the others are too small for their rounding to matter.
"""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import EPS, Array, Indices
from .exact import Doubled, power_of_two_above, round_to
from .table import Table

# Two numbers of 25 bits multiply, and add up, without rounding.
HALF_PRECISION = 2.0**-25
# Heads and tails of this many cells stay in the processor's cache together.
BLOCK_CELLS = 56_000


class Measured(NamedTuple):
    """The residuals Z = [D y]·recipesᵀ, as a pass has found them. The last is r."""

    recipes: Array  # as they were used
    low: Array | float  # what float64 cannot hold of the last
    products: Array  # of Z with the columns, of which Z now replaces some
    edges: tuple[Array, Array]  # Z at the point x = 0, y = 0, and Zᵀy
    noise: tuple[float, float]  # in the residuals, and in the sums Dᵀr


def measure_precisely(
    table: Table, recipes: Array, replaced: Indices, point: Array, rss: float
) -> Measured | None:
    """The `replaced` columns' residuals, or None if a recipe needs more bits than its head.

    `point` is the row x = 0, y = 0, and `rss` is at least rᵀr.
    """
    weights, (m, n) = table.weights, table.X.shape
    lightest, heaviest = (1.0, 1.0) if weights is None else (float(weights.min()), float(weights.max()))
    lengths = np.sqrt(table.squares / lightest)  # no less than those without weights
    norms = power_of_two_above(lengths)
    grids = power_of_two_above(np.abs(recipes).dot(lengths), HALF_PRECISION)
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
            stack, weighted = np.empty((2 * p + k, len(y[block]))), np.empty((k + 1, len(y[block])))
            head, tail, residuals = stack[:p], stack[p : 2 * p], stack[2 * p :]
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
        # The weighted r takes two rows: its tail, and then its head.
        weighted[-1] = last_head = round_to(weighted[-2], residual_grid)
        np.add(high - last_head, low, out=weighted[-2])
        total += weighted.dot(stack.T)
    total[-2, p:] += total[-1, p:]
    exact, products = total[-1, :p], total[:-1, :p] + total[:-1, p : 2 * p]
    sums = products[:, :1].copy()
    sums[-1] += exact.item(0)
    return exact, products + sums * nudges, total[:-1, 2 * p :]
