"""Solving (gram + ridge·I)·w = b on a large active set, again and again as the set and the ridge change.

One factorization serves many such systems. Columns that enter are appended to it, those that leave are
projected out, and conjugate gradients make up for the change in the ridge.
"""

import numpy as np

from ..arrays import EPS, Array, Mask
from .cholesky import inverse_factor

# A factor serves ridges within this ratio of its own, until this share of its columns has left.
RIDGE_RATIO, MOST_LEFT = 2.5, 0.2
# A solution leaves this share of b unexplained. Solving again for what is left gives more digits.
REDUCTION, MOST_STEPS = 1e-6, 12


class ActiveFactor:
    """An upper triangular W with W·Wᵀ = (gram + ridge·I)⁻¹ over `columns`, in their order of entry."""

    def __init__(self, gram: Array) -> None:
        self.gram, self.ridge, self.columns = gram, np.inf, np.arange(0)
        self.space = np.zeros(gram.shape)

    def solve(self, active: Mask, ridge: float, sides: Array) -> Array:
        """w, with zeros outside `active`. Raises LinAlgError if rounding makes the system singular."""
        left = ~active[self.columns]
        if ridge * RIDGE_RATIO < self.ridge or np.count_nonzero(left) > MOST_LEFT * len(left):
            self.ridge, self.columns = ridge / RIDGE_RATIO, self.columns[:0]
        self._include(active)
        kept, w = active[self.columns], np.zeros(len(active))
        w[self.columns] = self._conjugate_gradients(kept, ridge - self.ridge, sides[self.columns] * kept)
        return w

    @property
    def _factor(self) -> Array:
        return self.space[: len(self.columns), : len(self.columns)]

    def _include(self, active: Mask) -> None:
        missing = active.copy()
        missing[self.columns] = False
        if not len(new := missing.nonzero()[0]):
            return
        rows, old, size = self.gram[new], len(self.columns), len(self.columns) + len(new)
        shares, unexplained = rows.take(self.columns, 1) @ self._factor, rows.take(new, 1)
        diagonal = unexplained.ravel()[:: len(new) + 1]
        diagonal += self.ridge + 32 * EPS * diagonal
        if old:
            unexplained -= shares @ shares.T
        corner = _inverse_factor(unexplained)
        self.space[:old, old:size] = self._factor @ (shares.T @ -corner)
        self.space[old:size, old:size] = corner
        self.columns = np.concatenate([self.columns, new])

    def _conjugate_gradients(self, kept: Mask, shift: float, sides: Array) -> Array:
        """With w = W·u the system is (I + shift·WᵀW)·u = Wᵀb, for the u that leave w = 0 where not `kept`."""
        factor = self._factor
        left = factor[~kept]
        barred = left.T @ _inverse_factor(
            left @ left.T
        )  # orthonormal: the directions that would move those w

        def whitened(values: Array) -> Array:
            u = values @ factor
            return u - barred.dot(u.dot(barred))

        w, residual = np.zeros(len(sides)), whitened(sides)
        direction, size = residual, residual.dot(residual)
        goal = REDUCTION**2 * size
        for _ in range(MOST_STEPS):
            if size <= goal:
                break
            move = factor @ direction
            image = direction + shift * whitened(move)
            length = size / direction.dot(image)
            w += length * move
            residual = residual - length * image
            size, before = residual.dot(residual), size
            direction = residual + size / before * direction
        return w * kept


def _inverse_factor(gram: Array) -> Array:
    if (factor := inverse_factor(gram)) is None:
        raise np.linalg.LinAlgError
    return factor
