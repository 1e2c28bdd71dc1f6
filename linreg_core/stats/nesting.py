"""Comparing a model with a larger one that can fit whatever it can.

That is judged by the columns' span, not their names: x and x² are nested in a centred cubic.
"""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..errors import DataError
from ..ols import Fit
from .inference import Covariance, JointTest

# The share of a column's length that may lie outside the larger model, from rounding in powers and products.
_OUTSIDE = 1e-6


@dataclass(frozen=True)
class NestedComparison:
    r2_change: float  # the fall in RSS, as a share of the larger model's TSS
    test: JointTest


def is_nested(smaller: Fit, larger: Fit) -> bool:
    """Whether both fit the same y with the same weights, and `larger` spans every column of `smaller`."""
    return _coordinates(smaller, larger) is not None


def compare_nested(smaller: Fit, larger: Covariance) -> NestedComparison:
    """The joint test of all that the larger model adds, under its kind of errors."""
    fit = larger.fit
    if (coordinates := _coordinates(smaller, fit)) is None:
        raise DataError(
            "not_nested", "the smaller model is not a special case of the larger, on the same rows"
        )
    test = larger.test_effects(
        np.linalg.qr(coordinates, mode="complete")[0][:, smaller.rank :], about_zero=not smaller.has_intercept
    )
    return NestedComparison(math.nan if "r2" in fit.undefined else test.squares / fit.tss, test)


def _coordinates(smaller: Fit, larger: Fit) -> Array | None:
    """The smaller model's orthonormal columns in terms of the larger's, or None if it is not nested."""
    weights, others = (1.0 if fit.weights is None else fit.weights for fit in (smaller, larger))
    if smaller.rank > larger.rank or not np.array_equal(smaller.y, larger.y) or np.any(weights != others):
        return None
    coordinates, outside = np.zeros((larger.rank, smaller.rank)), np.zeros(smaller.rank)
    for block, rows in larger.orthonormal_rows():
        coordinates += rows.T @ smaller.orthonormal_at(block)
    for block, rows in larger.orthonormal_rows():
        outside += np.sum((smaller.orthonormal_at(block) - rows @ coordinates) ** 2, axis=0)
    return coordinates if (outside <= _OUTSIDE**2).all() else None
