"""What the Gram matrix alone tells: which columns look dependent, and how to make the others orthonormal."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import EPS, Array, Indices, Mask

# Past this condition number, rounding in a Gram matrix could pass for the difference between columns.
LARGEST_CONDITION = 1e13


class Basis(NamedTuple):
    """Columns of D, made orthonormal in their order. The suspects look like combinations of earlier ones."""

    kept: Indices
    suspects: Indices
    whitener: Array  # (columns of D, kept), with zeros in the rows of the others
    condition: float
    magnifiers: Array  # (columns of D,): as `whiten` gives them, and 0 for the others


def basis_of(gram: Array, columns: Indices) -> Basis | None:
    """From these columns of a Gram matrix. None if rounding hides which of them are dependent."""
    products, suspects, size = submatrix(gram, columns), columns[:0], len(gram)
    if not (found := whiten(products)):
        dependent = _look_dependent(products)
        columns, suspects = columns[~dependent], columns[dependent]
        if not (found := whiten(submatrix(gram, columns))):
            return None
    whitener, condition, magnifiers = found
    return Basis(
        columns, suspects, scatter(whitener, columns, size), condition, scatter(magnifiers, columns, size)
    )


def whiten(gram: Array) -> tuple[Array, float, Array] | None:
    """Upper triangular W with Wᵀ·gram·W = I, or None if rounding could make `gram` singular.

    Then about the condition number, with all columns scaled to one length, and how much each column of
    W·Wᵀ magnifies rounding: at most the square root of that.
    """
    if (whitener := inverse_factor(gram)) is None:
        return None
    unit_free = whitener * np.sqrt(gram.diagonal())[:, None]
    if not np.vdot(unit_free, unit_free) < LARGEST_CONDITION:
        return None
    inverse = unit_free.dot(unit_free.T)
    conditions = np.vecdot(inverse, inverse) / inverse.diagonal()
    return whitener, max(conditions.tolist(), default=1.0), np.sqrt(conditions)


def inverse_factor(gram: Array) -> Array | None:
    """R⁻¹ for Cholesky's gram = RᵀR, or None if `gram` is not positive definite."""
    try:
        return _invert_triangle(np.asarray(np.linalg.cholesky(gram), dtype=float).T)
    except np.linalg.LinAlgError:
        return None


def submatrix(gram: Array, columns: Indices) -> Array:
    """The rows and columns at these rising indices. Not a copy if that is all of them."""
    return gram if len(columns) == len(gram) else gram.take(columns, 0).take(columns, 1)


def scatter(values: Array, rows: Indices, size: int) -> Array:
    """`values` in these rows, and zeros in the others."""
    if len(rows) == size:
        return values
    full = np.zeros((size, *values.shape[1:]))
    full[rows] = values
    return full


def _look_dependent(gram: Array) -> Mask:
    """A ridge just above rounding lets Cholesky pass a dependent column, where it is all that is left."""
    squares, ridge = gram.diagonal(), 64 * EPS * math.sqrt(len(gram))
    ridged = gram.copy()
    ridged.ravel()[:: len(gram) + 1] *= 1 + ridge
    if (whitener := inverse_factor(ridged)) is None:
        return np.zeros(len(gram), dtype=bool)
    return np.asarray(squares.dot(whitener * whitener) > 0.3 / ridge)


def _invert_triangle(upper: Array) -> Array:
    """numpy has only a general inverse: working by halves spares it most of the zeros. Overwrites `upper`."""
    if len(upper) <= 36:
        return np.asarray(np.linalg.inv(upper), dtype=float)
    half = len(upper) // 2
    first = upper[:half, :half] = _invert_triangle(upper[:half, :half])
    second = upper[half:, half:] = _invert_triangle(upper[half:, half:])
    upper[:half, half:] = -(first @ upper[:half, half:]) @ second
    return upper
