"""The careful route to least squares: the normal equation again, with DᵀD known to 32 digits.

Forming DᵀD squares the condition number, which these extra digits pay for. Ordinary arithmetic
then only proposes corrections to θ, and what each leaves unsolved is measured exactly.
"""

from collections.abc import Iterator

import numpy as np

from .aliasing import independent_columns
from .arrays import EPS, Array, Indices, row_blocks
from .exact import Doubled, power_of_two_above, two_sum
from .normal_equation import whiten
from .solution import Solution


def solve_carefully(X: Array, y: Array, origin: Array, gram: Array | None, intercept: bool) -> Solution:
    """The least-squares solution on the independent columns. `gram` is the fast route's, if there is one."""
    n = X.shape[1]
    kept, rough = _rough_whitener(X, y, origin, gram, intercept)
    rank = len(kept)
    exact = Doubled.of(np.zeros((rank + 1, rank + 1)))
    for _, table in _exact_blocks(X, y, origin, kept):
        exact += table.gram()

    # Give all columns about the same length, so that none hides in the rounding of another.
    norms = power_of_two_above(np.sqrt(exact.high.diagonal()))
    scaled = exact.times(1 / norms).times(1 / norms[:, None])
    first = Doubled.of(rough * norms[:-1, None])
    polish = whiten((first.T @ (scaled[:-1, :-1] @ first)).high)[0]
    whitener = first.high @ polish

    # misfit = [θ, −1], so that DᵀD·θ − Dᵀy and RSS are both products with the Gram matrix of [D y].
    misfit = Doubled.of(np.append(np.zeros(rank), -1)[:, None])
    previous = np.inf
    for _ in range(30):
        gradient = scaled @ misfit
        step = -(first.T @ gradient[:-1]).high.T @ polish
        size = float(np.linalg.norm(step))
        if not 0 < size < previous / 2:
            break
        misfit += Doubled.of(np.append(whitener @ step[0], 0)[:, None])
        previous = size
    effects = ((scaled[-1:, :-1] @ first).high @ polish)[0] * norms[-1]
    rss = float((misfit.T @ (scaled @ misfit)).high[0, 0] * norms[-1] ** 2)

    # The point x = 0 as a row of D gives the intercept and its standard error.
    zero_row = Doubled.of((np.append(1, -origin[:-1])[kept] / norms[:-1])[None, :])
    height = (zero_row @ misfit[:-1]).times(norms[-1]) + Doubled.of(origin[-1:])
    shifted = Doubled(
        *(_scatter(part[:-1, 0] * (norms[-1] / norms[:-1]), kept, n) for part in (misfit.high, misfit.low))
    )
    if rank == len(y):
        rss = 0.0
    elif rss < 1e-18 * (np.abs(misfit.high).sum() * norms[-1]) ** 2:  # too small even for 32 digits
        rss = float(np.sum(exact_residuals(X, y, origin, shifted) ** 2))
    return Solution(
        route="careful",
        origin=origin,
        shifted=shifted,
        intercept=float(height.high[0, 0]),
        whitener=_scatter(whitener / norms[:-1, None], kept, n),
        intercept_whitener=(zero_row @ first).high[0] @ polish,
        effects=effects,
        squares=_scatter(exact.high.diagonal()[:-1], kept, n),
        sums=_scatter(exact.high[0, :-1], kept, n),
        rss=rss,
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
        rough, magnification = whiten(gram[np.ix_(kept, kept)])
        rounding = EPS * np.sqrt(len(y)) * np.abs(np.append(0, origin[:-1])[kept])
        if magnification < 1e10 and (rounding @ np.abs(rough)).max(initial=0) < 0.1:
            return kept, rough
    return independent_columns(X, y, origin, intercept)


def _exact_blocks(X: Array, y: Array, origin: Array, columns: Indices) -> Iterator[tuple[slice, Doubled]]:
    """Those columns of D, then y − origin, with no rounding in the subtraction."""
    picked = np.append(columns, X.shape[1] + 1)
    shift = -np.append(0, origin)[picked, None]
    for block in row_blocks(len(y), 4 * len(picked)):
        table = np.vstack([np.ones(len(y[block])), X[block].T, y[block]])[picked]
        yield block, two_sum(np.ascontiguousarray(table), shift).T


def _scatter(values: Array, kept: Indices, features: int) -> Array:
    """Rows for all columns of D, with zeros for those left out."""
    full = np.zeros((features + 1, *values.shape[1:]))
    full[kept] = values
    return full
