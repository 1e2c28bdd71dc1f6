"""The careful route to least squares: the normal equation again, with DᵀD known to 32 digits.

Forming DᵀD squares the condition number, which these extra digits pay for. Ordinary arithmetic
then only proposes corrections to θ, and what each leaves unsolved is measured exactly.
"""

from collections.abc import Iterator

import numpy as np

from ..arrays import EPS, Array, Indices, row_blocks
from .aliasing import independent_columns
from .exact import Doubled, power_of_two_above, two_sum
from .normal_equation import whiten
from .solution import Solution

# What 32 digits leave uncertain, with a margin.
ROUNDING = 1e-30


def solve_carefully(X: Array, y: Array, origin: Array, gram: Array | None, intercept: bool) -> Solution:
    """The least-squares solution on the independent columns. `gram` is the fast route's, if there is one."""
    n = X.shape[1]
    kept, rough = _rough_whitener(X, y, origin, gram, intercept)
    exact = Doubled.of(np.zeros((len(kept) + 1,) * 2))
    for _, table in _exact_blocks(X, y, origin, kept):
        exact += table.gram()

    # Give all columns about the same length, so that none hides in the rounding of another.
    norms = power_of_two_above(np.sqrt(exact.high.diagonal()))
    scaled = exact.times(1 / norms).times(1 / norms[:, None])
    first = Doubled.of(rough * norms[:-1, None])
    polish = whiten((first.T @ (scaled[:-1, :-1] @ first)).high)[0]
    whitener = first.high @ polish

    def whitened(rows: Doubled) -> Array:
        return (rows @ first).high @ polish

    def moved(weights: Doubled, step: Array) -> Doubled:
        return weights + Doubled.of(np.append(whitener @ step, 0)[:, None])

    # With weights = [θ, −1], Dᵀ(D·θ − y) and RSS are both products with the Gram matrix of [D y].
    weights = Doubled.of(np.append(np.zeros(len(kept)), -1)[:, None])
    step = effects = whitened(scaled[-1:, :-1])[0]
    previous = np.inf
    while 0 < (size := float(np.linalg.norm(step))) < previous / 2:
        weights, previous = moved(weights, step), size
        step = -whitened((scaled[:-1] @ weights).T)[0]
    rss = (weights.T @ (scaled @ weights)).high.item()

    # The point x = 0, as a row of [D y], gives the intercept and its standard error.
    zero_row = Doubled.of((np.append(np.append(1, -origin[:-1])[kept], -origin[-1]) / norms)[None])
    zero_whitened = whitened(zero_row[:, :-1])
    unscaled_errors = np.linalg.norm(np.concatenate([zero_whitened, whitener]), axis=1)
    terms = np.abs(weights.high).sum()
    noise = ROUNDING * terms * unscaled_errors

    def estimates() -> Array:
        return np.append((zero_row @ weights).high, weights.high[:-1])

    if rss < 1e-18 * terms**2 or (noise * np.linalg.norm(whitener) > 1e-12 * np.abs(estimates())).any():
        # Even 32 digits of DᵀD are too few here. Residuals from the rows do not square the condition number.
        pull, rss = Doubled.of(np.zeros((1, len(norms)))), 0.0
        for _, table in _exact_blocks(X, y, origin, kept):
            table = table.times(1 / norms)
            residuals = table @ weights
            pull, rss = pull + residuals.T @ table, rss + float(np.sum(residuals.high**2))
        step = -whitened(pull[:, :-1])[0]
        weights, rss = moved(weights, step), rss - float(step @ step)

    # What lies within the noise is zero: the intercept of y = 2x, or the RSS of an exact fit.
    real = np.abs(estimates()) > noise / 10
    units = norms[-1] / norms[:-1]
    whitener = _scatter(whitener / norms[:-1, None], kept, n)
    return Solution(
        route="careful",
        origin=origin,
        shifted=Doubled(
            *(
                _scatter(np.where(real[1:], part[:-1, 0] * units, 0), kept, n)
                for part in (weights.high, weights.low)
            )
        ),
        intercept=float(estimates()[0] * norms[-1]) if real[0] else 0.0,
        whitener=whitener,
        intercept_whitener=zero_whitened[0],
        unscaled_errors=np.append(unscaled_errors[0], np.linalg.norm(whitener[1:], axis=1)),
        effects=effects * norms[-1],
        squares=_scatter(exact.high.diagonal()[:-1], kept, n),
        sums=_scatter(exact.high[0, :-1], kept, n),
        rss=float(rss * norms[-1] ** 2)
        if len(kept) < len(y) and rss > (100 * ROUNDING * terms) ** 2
        else 0.0,
    )


def exact_residuals(X: Array, y: Array, origin: Array, shifted: Doubled) -> Array:
    """y − ŷ, right to its last digits however much cancels."""
    used = np.flatnonzero(shifted.high)
    weights = Doubled(np.append(-shifted.high[used], 1), np.append(-shifted.low[used], 0))
    sizes = power_of_two_above(np.abs(weights.high))
    weights, residuals = weights.times(1 / sizes)[:, None], np.empty(len(y))
    for block, table in _exact_blocks(X, y, origin, used):
        residuals[block] = (table.times(sizes) @ weights).high[:, 0]
    return residuals


def _rough_whitener(
    X: Array, y: Array, origin: Array, gram: Array | None, intercept: bool
) -> tuple[Indices, Array]:
    """Columns to keep, and their whitener to a few digits. QR is needed only close to dependence."""
    if gram is not None:
        kept = np.flatnonzero(gram.diagonal()[:-1])[0 if intercept else 1 :]
        rough, magnified = whiten(gram[np.ix_(kept, kept)])
        rounding = EPS * np.sqrt(len(y)) * np.abs(np.append(0, origin[:-1])[kept])
        if (magnified < 1e10).all() and (rounding @ np.abs(rough)).max(initial=0) < 0.1:
            return kept, rough
    return independent_columns(X, y, origin, intercept)


def _exact_blocks(X: Array, y: Array, origin: Array, columns: Indices) -> Iterator[tuple[slice, Doubled]]:
    """Those columns of D, then y − origin, with no rounding in the subtraction."""
    picked = np.append(columns, X.shape[1] + 1)
    shift = -np.append(0, origin)[picked, None]
    # Many columns need long blocks, or adding up the blocks' Gram matrices costs more than making them.
    for block in row_blocks(len(y), 4 * len(picked) if len(picked) < 200 else 32):
        table = np.vstack([np.ones(len(y[block])), X[block].T, y[block]])[picked]
        yield block, two_sum(np.ascontiguousarray(table), shift).T


def _scatter(values: Array, kept: Indices, features: int) -> Array:
    """Rows for all columns of D, with zeros for those left out."""
    full = np.zeros((features + 1, *values.shape[1:]))
    full[kept] = values
    return full
