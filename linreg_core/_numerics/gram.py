"""One pass over the rows: the sums of products of the columns [1, X − origin, y − origin].

Measuring from an origin inside the data is what keeps timestamps exact: their squares would
swallow the digits in which they differ.
"""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array, Indices, block_rows, require_finite, row_blocks
from ..errors import DataError

# Sums of squares outside this range overflow or underflow in later products.
SMALLEST_SQUARES, LARGEST_SQUARES = 1e-280, 1e280
# A table with fewer cells than this is quicker to copy whole than to walk through.
SMALL_BLOCK = 100_000


def typical_row(X: Array, y: Array) -> Array:
    """Medians of a sample of [X y], shape (n + 1,). They are data values: a constant shifts to 0."""
    stride = max(len(y) // 15, 1)
    sample = np.concatenate([X[::stride], y[::stride, None]], axis=1)
    sample.sort(axis=0)
    return sample[len(sample) // 2]


def tiled(row: Array, X: Array) -> Array:
    """A block of X's shape and layout that repeats `row`.

    Arithmetic with it runs as one long loop, where broadcasting the row would restart every n numbers.
    """
    block = np.empty_like(X[: block_rows(X.shape[1])])
    block[:] = row
    return block


def shifted_blocks(
    X: Array, y: Array, origin: Array, rows: Indices | None = None
) -> Iterator[tuple[slice, Array, Array]]:
    """(X − origin, y − origin) block by block, of all rows or the given ones. A block's memory is reused."""
    count, n = len(y if rows is None else rows), X.shape[1]
    shift = origin[None, :-1] if count <= block_rows(n) or n > 64 else tiled(origin[:-1], X)
    buffer = np.empty_like(X[: min(count, block_rows(n))], order="K" if rows is None else "C")
    for block in row_blocks(count, n):
        pick = block if rows is None else rows[block]
        length = block.stop - block.start
        yield block, np.subtract(X[pick], shift[:length], out=buffer[:length]), y[pick] - origin[-1]


def shifted_gram(
    X: Array, y: Array, origin: Array, rows: Indices | None = None, weights: Array | None = None
) -> tuple[Array, Array | None]:
    """Dᵀ·diag(weights)·D for D = [1, X − origin, y − origin], and for a small table also Dᵀ·√weights."""
    with np.errstate(over="ignore", invalid="ignore"):
        if rows is None and X.size < SMALL_BLOCK:
            columns = np.empty((X.shape[1] + 2, len(y)))
            columns[0], columns[1:-1], columns[-1] = 1, X.T, y
            columns[1:] -= origin[:, None]
            if weights is not None:
                columns *= np.sqrt(weights)
            gram = columns.dot(columns.T)
        else:
            gram, columns = _gram_by_blocks(X, y, origin, rows, weights), None
    require_usable(gram.diagonal()[1:], X, y, origin, rows)
    return gram, columns


def _gram_by_blocks(X: Array, y: Array, origin: Array, rows: Indices | None, weights: Array | None) -> Array:
    """The ones and y are kept apart from X, so that a block of X is copied in one sweep."""
    count, n = len(y if rows is None else rows), X.shape[1]
    inner, edges, corner = np.zeros((n, n)), np.zeros((2, n)), np.zeros(2)
    ends = np.ones((2, min(count, block_rows(n))))
    if weights is not None and rows is not None:
        weights = weights[rows]
    for block, features, target in shifted_blocks(X, y, origin, rows):
        both = ends[:, : len(target)]
        if weights is not None:
            np.sqrt(weights[block], out=both[0])
            features *= both[0, :, None]
            target *= both[0]
        both[1] = target
        inner += features.T @ features
        edges += both @ features
        corner += both @ target
    gram = np.empty((n + 2, n + 2))
    gram[0, 0], gram[1:-1, 1:-1] = count if weights is None else weights.sum(), inner
    gram[[0, -1], 1:-1], gram[1:-1, [0, -1]] = edges, edges.T
    gram[[0, -1], -1] = gram[-1, [0, -1]] = corner
    return gram


def require_usable(squares: Array, X: Array, y: Array, origin: Array, rows: Indices | None = None) -> None:
    """Judge the data by its columns' sums of squares about the origin, which any missing value spoils."""
    for j in (~((squares > SMALLEST_SQUARES) & (squares < LARGEST_SQUARES))).nonzero()[0].tolist():
        column, name = (y, "y") if j == X.shape[1] else (X[:, j], f"column {j} of X")
        column = require_finite(column if rows is None else column[rows], name)
        if (column != origin[j]).any():
            raise DataError(
                "out_of_range", f"{name} varies by more than 1e140 or less than 1e-140: rescale it"
            )
