"""What the Gram matrix alone tells: which columns look dependent, and how to make the others orthonormal."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, Indices, Mask
from ..errors import DataError

# This share of the diagonal, just above rounding, lets Cholesky's method pass a dependent column.
RIDGE = 1e-12
# A Gram matrix cannot tell what is left of a column if that is less than this share of the terms involved.
RESOLUTION = 3e-6
TOO_DEPENDENT = "the columns are too nearly dependent to tell apart"


class Basis(NamedTuple):
    """Columns made orthonormal in their order. The suspects look like combinations of earlier ones."""

    kept: Indices
    suspects: Indices
    whitener: Array  # (all columns, kept), with zeros in the rows of the others
    condition: float  # about the condition number, with the kept columns scaled to one length
    magnifiers: Array  # (kept,): how much each coefficient magnifies rounding, at most √condition


def basis_of(gram: Array, wanted: Mask, noise: Array, recipes: Array | None) -> Basis:
    """From the `wanted` columns of a Gram matrix. One that is no longer than its noise is struck off them.

    `noise` is a length too short to count, for each of the columns that the `recipes` combine.
    """
    lengths, floors = np.sqrt(gram.diagonal()), noise if recipes is None else np.abs(recipes).dot(noise)
    wanted &= lengths > floors
    kept, margins = wanted.nonzero()[0], floors + RESOLUTION * lengths
    suspects = kept[:0]
    while True:
        whitener = _ridged_if_singular(submatrix(gram, kept))
        doubts = margins.take(kept).dot(np.abs(whitener))
        if recipes is not None and (doubts > 1).any():  # the recipes' noise may cancel
            doubts += noise.dot(np.abs(recipes[kept].T @ whitener)) - floors[kept].dot(np.abs(whitener))
        if max(doubts.tolist(), default=0) <= 1:
            break
        kept, suspects = kept[doubts <= 1], np.concatenate([suspects, kept[doubts > 1]])
    unit_free = whitener * lengths.take(kept)[:, None]
    inverse = unit_free.dot(unit_free.T)
    conditions = np.vecdot(inverse, inverse) / inverse.diagonal()
    return Basis(
        kept,
        suspects,
        scatter(whitener, kept, len(gram)),
        max(conditions.tolist(), default=1.0),
        np.sqrt(conditions),
    )


def inverse_factor(gram: Array) -> Array | None:
    """R⁻¹ for Cholesky's gram = RᵀR, or None if `gram` is not positive definite."""
    n = len(gram)
    try:
        if n > 48:
            return _invert_triangle(np.asarray(np.linalg.cholesky(gram), dtype=float).T)
        # One call is quicker than two: the factor of [[gram, I], [I, huge·I]] has R⁻¹ in its lower left.
        bordered = np.zeros((2 * n, 2 * n))
        bordered[:n, :n], lower = gram, bordered[n:].ravel()
        lower[:: 2 * n + 1] = 1
        lower[n :: 2 * n + 1] = 1e18 / max(min(gram.diagonal().tolist(), default=1), 1e-290)
        return np.asarray(np.linalg.cholesky(bordered), dtype=float)[n:, :n].copy()
    except np.linalg.LinAlgError:
        return None


def submatrix(gram: Array, columns: Indices) -> Array:
    """The rows and columns at these rising indices. Not a copy if they are the first ones."""
    if not (count := len(columns)) or columns.item(-1) < count:
        return gram[:count, :count]
    return gram.take(columns, 0).take(columns, 1)


def scatter(values: Array, rows: Indices, size: int) -> Array:
    """`values` in these rows, and zeros in the others."""
    full = np.zeros((size, *values.shape[1:]))
    full[rows] = values
    return full


def _ridged_if_singular(gram: Array) -> Array:
    if (whitener := inverse_factor(gram)) is None:
        ridged = gram.copy()
        ridged.ravel()[:: len(gram) + 1] *= 1 + RIDGE
        if (whitener := inverse_factor(ridged)) is None:
            raise DataError("ill_conditioned", TOO_DEPENDENT)
    return whitener


def _invert_triangle(upper: Array) -> Array:
    """numpy has only a general inverse: working by halves spares it most of the zeros. Overwrites `upper`."""
    if len(upper) <= 36:
        return np.asarray(np.linalg.inv(upper), dtype=float)
    half = len(upper) // 2
    first = upper[:half, :half] = _invert_triangle(upper[:half, :half])
    second = upper[half:, half:] = _invert_triangle(upper[half:, half:])
    upper[:half, half:] = -(first @ upper[:half, half:]) @ second
    return upper
