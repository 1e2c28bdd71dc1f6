"""What the data can say about coefficients when some columns are combinations of others.

Adding a null vector of the design to θ changes no fitted value. So a combination L·θ is estimable, the same
for every least-squares θ, only if L is orthogonal to all null vectors.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import EPS, Array, Mask
from ..errors import DataError

if TYPE_CHECKING:
    from ..ols import Fit

_NEGLIGIBLE = 1e-7


@dataclass(frozen=True, eq=False)
class NullSpace:
    """Of the columns [1, X − origin]: one vector for each aliased column."""

    vectors: Array  # (aliased, n + 1)
    lengths: Array  # (n + 1,): the columns' norms, or 1 where that is 0
    noise: Array  # (n + 1,): a change in each column's value that is too small to count

    def is_estimable(self, combinations: Array) -> Mask:
        """For rows of shape (k, n + 1)."""
        sizes, vectors = np.abs(combinations), np.abs(self.vectors).T
        slack = 10 * _NEGLIGIBLE * (sizes @ vectors) + sizes[:, :1] * (self.noise @ vectors)
        return (np.abs(combinations @ self.vectors.T) <= slack).all(axis=1)

    def estimable_within(self, columns: Mask) -> Array:
        """A basis of the estimable combinations of these columns' coefficients, shape (k, columns.sum())."""
        lengths = self.lengths[columns]
        constraints = self.vectors[:, columns] * lengths
        constraints = constraints[constraints.any(axis=1)]
        if not len(constraints):
            return np.diag(lengths)
        _, sizes, axes = np.linalg.svd(constraints / np.linalg.norm(constraints, axis=1, keepdims=True))
        return axes[np.count_nonzero(sizes > _NEGLIGIBLE) :] * lengths


def null_space(fit: "Fit") -> NullSpace:
    """Each aliased column is regressed on the kept ones, in one pass over the rows."""
    solution, aliased = fit.solution, np.array(fit.aliased, dtype=np.intp)
    shares = np.zeros((len(aliased), fit.rank))
    for block, rows in fit.orthonormal_rows() if len(aliased) else ():
        columns = fit.weighted(fit.X[block][:, aliased] - solution.origin[aliased], block)
        shares += columns.T @ rows
    vectors, lengths = -shares @ solution.whitener.T, np.sqrt(solution.squares)
    root_weight = math.sqrt(fit.total_weight)
    noise = 10 * EPS * np.abs(np.append(0, solution.origin[:-1])) + _NEGLIGIBLE * lengths / root_weight
    vectors[np.abs(vectors) * lengths <= root_weight * noise[aliased + 1, None]] = 0
    vectors[np.arange(len(aliased)), aliased + 1] = 1
    return NullSpace(vectors, np.where(lengths > 0, lengths, 1), noise)


def split_directions(fit: "Fit", columns: Sequence[int], given: Sequence[int] | None) -> tuple[Array, Array]:
    """What `columns` add to the intercept and `given` (by default, all others), and what lies beyond both.

    Each is an orthonormal basis in the coordinates of Q, shape (rank, df). It is found from the columns
    that are left out, so it is cheap when those are few.
    """
    tested = _as_mask(columns, fit.X.shape[1])
    held = ~tested if given is None else _as_mask(given, len(tested))
    outer, beyond = _complement(fit, held), _complement(fit, held | tested)
    added = np.linalg.svd(outer - beyond @ (beyond.T @ outer), full_matrices=False)[0]
    return added[:, : outer.shape[1] - beyond.shape[1]], beyond


def _complement(fit: "Fit", columns: Mask) -> Array:
    """The part of the model that the intercept and these columns do not span."""
    others = np.append(False, ~columns)
    return np.linalg.qr((fit.null_space.estimable_within(others) @ fit.solution.whitener[others]).T)[0]


def _as_mask(columns: Sequence[int], count: int) -> Mask:
    mask = np.zeros(count, bool)
    try:
        mask[list(columns)] = True
    except IndexError as error:
        raise DataError("bad_parameter", f"columns must be indices below {count}") from error
    return mask
