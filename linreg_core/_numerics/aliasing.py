"""Which columns add nothing to the ones before them, found from a QR factorization."""

import numpy as np

from ..arrays import EPS, Array, Indices
from .gram import shifted_blocks

# A column counts as a combination of others when less than this share of the terms is left over.
DEPENDENT = 3e-11


def independent_columns(X: Array, y: Array, origin: Array, intercept: bool) -> tuple[Indices, Array]:
    """The columns of D = [1, X − origin] to keep, and an upper triangular W that about whitens them."""
    triangle = _triangle(X, y, origin, intercept)
    norms = np.linalg.norm(triangle, axis=0)
    # The data itself was rounded relative to its size before the shift.
    noise = DEPENDENT * norms + EPS * np.abs(np.append(0, origin[:-1])) * np.sqrt(len(y))
    size = min(len(y), triangle.shape[1])
    basis, whitener = np.zeros((size, len(triangle))), np.zeros((size, size))
    kept: list[int] = []
    kept_noise = np.zeros(size)
    for j in np.flatnonzero(norms):  # Gram-Schmidt, passing over the columns that leave only noise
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


def _triangle(X: Array, y: Array, origin: Array, intercept: bool) -> Array:
    """R of D = QR, block by block: it has D's lengths and angles in at most n + 1 rows."""
    triangle = np.zeros((0, X.shape[1] + 1))
    waiting: list[Array] = []
    for _, features, _ in shifted_blocks(X, y, origin):
        waiting.append(np.column_stack([np.full(len(features), float(intercept)), features]))
        if sum(map(len, waiting)) > 2 * X.shape[1]:
            triangle = np.asarray(np.linalg.qr(np.concatenate([triangle, *waiting]), mode="r"))
            waiting = []
    return np.concatenate([triangle, *waiting])
