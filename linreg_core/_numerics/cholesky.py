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
    conditions: Array  # (columns of D,): as `whiten` gives them, and 0 for the others


def basis_of(gram: Array, columns: Indices) -> Basis | None:
    """From these columns of a Gram matrix. None if rounding hides which of them are dependent."""
    products, suspects = gram.take(columns, 0).take(columns, 1), columns[:0]
    whitener, conditions = whiten(products)
    if conditions.max(initial=1) > LARGEST_CONDITION:
        dependent = _look_dependent(products)
        columns, suspects = columns[~dependent], columns[dependent]
        whitener, conditions = whiten(products[~dependent][:, ~dependent])
        if conditions.max(initial=1) > LARGEST_CONDITION:
            return None
    return Basis(
        columns, suspects, scatter(whitener, columns, len(gram)), scatter(conditions, columns, len(gram))
    )


def whiten(gram: Array) -> tuple[Array, Array]:
    """Upper triangular W with Wᵀ·gram·W = I, and how much each column of W·Wᵀ magnifies rounding.

    The largest of these factors is about the condition number, with all columns scaled to one length.
    """
    whitener = inverse_factor(gram)
    if whitener is not None:
        unit_free = whitener * np.sqrt(gram.diagonal())[:, None]
        if np.vdot(unit_free, unit_free) < 1e40:
            inverse = unit_free.dot(unit_free.T)
            return whitener, np.vecdot(inverse, inverse) / inverse.diagonal()
    return gram, np.full(len(gram), np.inf)


def inverse_factor(gram: Array) -> Array | None:
    """R⁻¹ for Cholesky's gram = RᵀR, or None if `gram` is not positive definite."""
    try:
        return _invert_triangle(np.asarray(np.linalg.cholesky(gram), dtype=float).T)
    except np.linalg.LinAlgError:
        return None


def scatter(values: Array, rows: Indices, size: int) -> Array:
    """`values` in these rows, and zeros in the others."""
    if len(rows) == size:
        return values
    full = np.zeros((size, *values.shape[1:]))
    full[rows] = values
    return full


def _look_dependent(gram: Array) -> Mask:
    """A ridge just above rounding lets Cholesky pass a dependent column, where it is all that is left."""
    lengths, ridge = np.sqrt(gram.diagonal()), 64 * EPS * math.sqrt(len(gram))
    whitener = inverse_factor(gram / lengths / lengths[:, None] + ridge * np.eye(len(gram)))
    if whitener is None:
        return np.zeros(len(gram), dtype=bool)
    return ridge * np.vecdot(whitener.T, whitener.T) > 0.3


def _invert_triangle(upper: Array) -> Array:
    """numpy has only a general inverse: working by halves spares it most of the zeros."""
    if len(upper) <= 48:
        return np.asarray(np.linalg.inv(upper), dtype=float)
    half, inverse = len(upper) // 2, np.zeros(upper.shape)
    first = inverse[:half, :half] = _invert_triangle(upper[:half, :half])
    second = inverse[half:, half:] = _invert_triangle(upper[half:, half:])
    inverse[:half, half:] = -(first @ upper[:half, half:]) @ second
    return inverse
