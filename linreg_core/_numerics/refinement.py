"""The careful route to least squares: the normal equation again, with DᵀD known to 32 digits.

Forming DᵀD squares the condition number, which these extra digits pay for. Ordinary arithmetic
then only proposes corrections to θ, and what each leaves unsolved is measured exactly.
"""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array, Indices, row_blocks
from ..errors import DataError
from .aliasing import independent_columns
from .cholesky import inverse_factor, scatter, submatrix, whiten
from .exact import Doubled, power_of_two_above, two_sum
from .solution import Solution
from .table import Table

# What 32 digits leave uncertain, with a margin.
ROUNDING = 1e-30


def solve_carefully(table: Table, gram: Array | None) -> Solution:
    """The least-squares solution on the independent columns. `gram` is the fast route's, if there is one."""
    width = len(table.origin)
    kept, rough = _rough_whitener(table, gram)
    exact = Doubled.of(np.zeros((len(kept) + 1,) * 2))
    for rows, weights in _weighted_blocks(table, kept):
        exact += rows.gram() if weights is None else rows.T @ (rows * weights)

    # Give all columns about the same length, so that none hides in the rounding of another.
    norms = power_of_two_above(np.sqrt(exact.high.diagonal()))
    scaled = exact.times(1 / norms).times(1 / norms[:, None])
    first = Doubled.of(rough * norms[:-1, None])
    polish = inverse_factor((first.T @ (scaled[:-1, :-1] @ first)).high)
    if polish is None:
        raise DataError("ill_conditioned", "the columns are too nearly dependent to tell apart")
    whitener = first.high @ polish

    def whitened(rows: Doubled) -> Array:
        return (rows @ first).high @ polish

    def moved(recipe: Doubled, step: Array) -> Doubled:
        return recipe + Doubled.of(np.append(whitener @ step, 0)[:, None])

    # With recipe = [θ, −1], Dᵀ(D·θ − y) and RSS are both products with the Gram matrix of [D y].
    recipe = Doubled.of(np.append(np.zeros(len(kept)), -1)[:, None])
    step = effects = whitened(scaled[-1:, :-1])[0]
    previous = np.inf
    while 0 < (size := float(np.linalg.norm(step))) < previous / 2:
        recipe, previous = moved(recipe, step), size
        step = -whitened((scaled[:-1] @ recipe).T)[0]
    rss = (recipe.T @ (scaled @ recipe)).high.item()

    # The point x = 0, as a row of [D y], gives the intercept and its standard error.
    zero_row = Doubled.of((table.zero_row[np.append(kept, -1)] / norms)[None])
    zero_whitened = whitened(zero_row[:, :-1])
    unscaled_errors = np.linalg.norm(np.concatenate([zero_whitened, whitener]), axis=1)
    terms = np.abs(recipe.high).sum()
    noise = ROUNDING * terms * unscaled_errors

    def estimates() -> Array:
        return np.append((zero_row @ recipe).high, recipe.high[:-1])

    if rss < 1e-18 * terms**2 or (noise * np.linalg.norm(whitener) > 1e-12 * np.abs(estimates())).any():
        # Even 32 digits of DᵀD are too few here. Residuals from the rows do not square the condition number.
        products, rss = Doubled.of(np.zeros((1, len(norms)))), 0.0
        for rows, weights in _weighted_blocks(table, kept):
            rows = rows.times(1 / norms)
            residuals = rows @ recipe
            weighted = residuals if weights is None else residuals * weights
            products, rss = products + weighted.T @ rows, rss + float(np.vdot(weighted.high, residuals.high))
        step = -whitened(products[:, :-1])[0]
        recipe, rss = moved(recipe, step), rss - float(step @ step)

    # What lies within the noise is zero: the intercept of y = 2x, or the RSS of an exact fit.
    real = np.abs(estimates()) > noise / 10
    units = norms[-1] / norms[:-1]
    whitener = scatter(whitener / norms[:-1, None], kept, width)
    return Solution(
        route="careful",
        origin=table.origin,
        shifted=Doubled(
            *(
                scatter(np.where(real[1:], part[:-1, 0] * units, 0), kept, width)
                for part in (recipe.high, recipe.low)
            )
        ),
        intercept=float(estimates()[0] * norms[-1]) if real[0] else 0.0,
        whitener=whitener,
        intercept_whitener=zero_whitened[0],
        unscaled_errors=np.append(unscaled_errors[0], np.linalg.norm(whitener[1:], axis=1)),
        effects=effects * norms[-1],
        squares=table.squares[:-1],
        sums=table.sums[:-1],
        rss=float(rss * norms[-1] ** 2)
        if len(kept) < len(table.y) and rss > (100 * ROUNDING * terms) ** 2
        else 0.0,
    )


def exact_residuals(X: Array, y: Array, origin: Array, shifted: Doubled) -> Array:
    """y − ŷ, right to its last digits however much cancels."""
    used = np.flatnonzero(shifted.high)
    recipe = Doubled(np.append(-shifted.high[used], 1), np.append(-shifted.low[used], 0))
    sizes = power_of_two_above(np.abs(recipe.high))
    recipe, residuals = recipe.times(1 / sizes)[:, None], np.empty(len(y))
    for block, table in _exact_blocks(X, y, origin, used):
        residuals[block] = (table.times(sizes) @ recipe).high[:, 0]
    return residuals


def _rough_whitener(table: Table, gram: Array | None) -> tuple[Indices, Array]:
    """Columns to keep, and their whitener to a few digits. QR is needed only close to dependence."""
    if gram is not None:
        kept = np.flatnonzero(gram.diagonal()[:-1])[1 - table.intercept :]
        found = whiten(submatrix(gram, kept))
        if found and found[1] < 1e10 and (table.noise[kept] @ np.abs(found[0])).max(initial=0) < 0.1:
            return kept, found[0]
    return independent_columns(table)


def _weighted_blocks(table: Table, columns: Indices) -> Iterator[tuple[Doubled, Array | None]]:
    """Rows scaled exactly, by a power of two near √weight, and what that leaves of each weight."""
    for block, rows in _exact_blocks(table.X, table.y, table.origin, columns):
        if table.weights is None:
            yield rows, None
        else:
            scales = power_of_two_above(np.sqrt(table.weights[block, None]))
            yield rows.times(scales), table.weights[block, None] / scales**2


def _exact_blocks(X: Array, y: Array, origin: Array, columns: Indices) -> Iterator[tuple[slice, Doubled]]:
    """Those columns of D, then y − origin, with no rounding in the subtraction."""
    picked = np.append(columns, X.shape[1] + 1)
    shift = -np.append(0, origin)[picked, None]
    # Many columns need long blocks, or adding up the blocks' Gram matrices costs more than making them.
    for block in row_blocks(len(y), 4 * len(picked) if len(picked) < 200 else 32):
        table = np.vstack([np.ones(len(y[block])), X[block].T, y[block]])[picked]
        yield block, two_sum(np.ascontiguousarray(table), shift).T
