"""The careful pass over the rows: residuals and their products to 32 digits."""

import math
from collections.abc import Iterator

import numpy as np

from ..arrays import Array, Indices
from .exact import Doubled, power_of_two_above, product_of, sliced, two_sum
from .precise_pass import Measured
from .table import Table

# What 32 digits leave uncertain, with a margin.
ROUNDING = 1e-30
BLOCK_CELLS = 40_000


def measure_exactly(table: Table, recipes: Doubled, replaced: Indices, point: Array) -> Measured:
    """Like `measure_precisely`. Only the last recipe, that of y's residuals, keeps its low part."""
    recipes.low[:-1] = 0
    # All columns get about the same length, so that none hides in the rounding of another.
    norms, terms, total = power_of_two_above(np.sqrt(table.squares)), _terms(table.X), None
    factors = _sliced_rows(Doubled(recipes.high * norms, recipes.low * norms), terms)
    # Rows are scaled exactly, by a power of two near √weight, and the rest of the weight is a factor.
    scales = None if table.weights is None else power_of_two_above(np.sqrt(table.weights))
    for block, rows in _sliced_blocks(table.X, table.y, table.origin, norms, scales):
        residuals = product_of(factors, rows)
        weighted = plain = _sliced_rows(residuals, terms)
        if table.weights is not None and scales is not None:
            weighted = _sliced_rows(residuals.times(table.weights[block] / scales[block] ** 2), terms)
        both = product_of(weighted, np.concatenate([rows, plain], axis=1).mT)
        total = both if total is None else total.plus(both)
    assert total is not None
    products = total.high[:, : len(norms)] * norms
    with_y, products[:, replaced] = products[:, -1].copy(), total.high[:, len(norms) :]
    zero_row = (point / norms)[None]
    heights = product_of(factors, _sliced_rows(Doubled(zero_row, 0 * zero_row), terms).mT).high[:, 0]
    size = float(np.abs(recipes.high[-1]).dot(np.sqrt(table.squares)))
    noise = ROUNDING * size, ROUNDING * math.sqrt(products.item(-1, -1))
    return Measured(recipes.high, recipes.low[-1], products, (heights, with_y), noise)


def exact_residuals(X: Array, y: Array, origin: Array, squares: Array, theta: Doubled) -> Array:
    """y − ŷ, right to its last digits however much cancels. `squares` are those of D's columns."""
    recipe = Doubled(np.append(-theta.high, 1), np.append(-theta.low, 0))
    norms = power_of_two_above(np.sqrt(np.append(squares, (theta.high * squares).dot(theta.high))))
    factors = _sliced_rows(Doubled(*np.array(recipe)[:, None] * norms), _terms(X))
    blocks = _sliced_blocks(X, y, origin, norms, None)
    return np.concatenate([product_of(factors, rows).high[0] for _, rows in blocks])


def _block_rows(X: Array) -> int:
    return max(BLOCK_CELLS // (X.shape[1] + 2), 256)


def _terms(X: Array) -> int:
    """The longest sum in a product: over a block's rows, or over the columns."""
    return max(min(_block_rows(X), len(X)), X.shape[1] + 2)


def _sliced_rows(matrix: Doubled, terms: int) -> Array:
    return sliced(*matrix, power_of_two_above(np.abs(matrix.high).max(axis=1, keepdims=True)), terms)


def _sliced_blocks(
    X: Array, y: Array, origin: Array, norms: Array, scales: Array | None
) -> Iterator[tuple[slice, Array]]:
    """The columns [D y] over `norms`, as rows, with no rounding in the subtraction of the origin."""
    size, shift = _block_rows(X), np.append(0, -origin)[:, None] / norms[:, None]
    for start in range(0, len(y), size):
        block = slice(start, start + size)
        columns = np.empty((len(norms), len(y[block])))
        columns[0], columns[1:-1], columns[-1] = 1, X[block].T, y[block]
        columns /= norms[:, None]
        high, low = two_sum(columns, shift)
        if scales is not None:
            high, low = high * scales[block], low * scales[block]
        bound = math.ldexp(1, math.frexp(max(high.max(), -high.min()))[1])
        yield block, sliced(high, low, bound, _terms(X))
