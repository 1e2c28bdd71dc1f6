"""Which columns add nothing to the ones before them, found from a QR factorization."""

import numpy as np

from ..arrays import Array, Indices
from .gram import shifted_blocks
from .table import Table


def independent_columns(table: Table) -> tuple[Indices, Array]:
    """The columns of D to keep, and an upper triangular W that about whitens them."""
    triangle, noise = _triangle(table), table.noise
    size = min(len(table.y), triangle.shape[1])
    basis, whitener = np.zeros((size, len(triangle))), np.zeros((size, size))
    kept: list[int] = []
    kept_noise = np.zeros(size)
    for j in np.flatnonzero(
        triangle.any(axis=0)
    ):  # Gram-Schmidt, passing over the columns that leave only noise
        k = len(kept)
        if k == size:
            break
        shares = basis[:k] @ triangle[:, j]
        rest = triangle[:, j] - shares @ basis[:k]
        again = basis[:k] @ rest
        rest -= again @ basis[:k]
        combination, length = whitener[:k, :k] @ (shares + again), np.linalg.norm(rest)
        if length > noise[j] + np.abs(combination) @ kept_noise[:k]:
            basis[k], kept_noise[k] = rest / length, noise[j]
            whitener[:k, k], whitener[k, k] = -combination / length, 1 / length
            kept.append(int(j))
    return np.array(kept, dtype=np.intp), whitener[: len(kept), : len(kept)]


def _triangle(table: Table) -> Array:
    """R of D = QR, block by block: it has D's lengths and angles in at most n + 1 rows."""
    triangle = np.zeros((0, table.X.shape[1] + 1))
    waiting: list[Array] = []
    for block, features, _ in shifted_blocks(table.X, table.y, table.origin):
        waiting.append(np.column_stack([np.full(len(features), float(table.intercept)), features]))
        if table.weights is not None:
            waiting[-1] *= np.sqrt(table.weights[block, None])
        if sum(map(len, waiting)) > 2 * table.X.shape[1]:
            triangle = np.asarray(np.linalg.qr(np.concatenate([triangle, *waiting]), mode="r"))
            waiting = []
    return np.concatenate([triangle, *waiting])
