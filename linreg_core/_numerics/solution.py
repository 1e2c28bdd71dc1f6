"""What solving a least-squares problem leaves behind."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Array, row_blocks
from .exact import Doubled


class Solution(NamedTuple):
    """The solution of min ‖(y − origin) − D·shifted‖², with D = [1, X − origin].

    `whitener` is a matrix W such that D·W has orthonormal columns, so that (DᵀD)⁻¹ = W·Wᵀ. Its rows are
    zero for columns left out of the model.
    """

    route: str  # "fast", or "careful" if it took 32 digits or the fit is exact
    origin: Array  # (n + 1,), of [X y]; zero without an intercept
    shifted: Doubled  # (n + 1,): the fit's height at the origin, then the coefficients
    intercept: float
    whitener: Array  # (n + 1, rank)
    intercept_whitener: Array  # (rank,): the row x = 0, whitened
    unscaled_errors: Array  # (n + 1,): standard errors over σ, of the intercept and the coefficients
    effects: Array  # (rank,): y − origin in the orthonormal columns
    squares: Array  # (n + 1,): Σ d² of each column of D
    sums: Array  # (n + 1,): Σ d of each column of D
    rss: float

    @property
    def theta(self) -> Array:
        """The intercept (0 if the model has none), then the coefficients."""
        theta = self.shifted.high.copy()
        theta[0] = self.intercept
        return theta

    def std_errors(self, sigma: float) -> Array:
        """Aligned with `theta`, and nan for what was not estimated."""
        return np.where(self.unscaled_errors, sigma * self.unscaled_errors, np.nan)

    def rise(self, X: Array) -> Array:
        """Predictions, measured from y's origin."""
        theta, result = self.shifted.high, np.empty(len(X))
        for block in row_blocks(*X.shape):
            result[block] = (X[block] - self.origin[:-1]) @ theta[1:] + theta[0]
        return result

    def whitened(self, X: Array) -> Iterator[tuple[slice, Array]]:
        """The rows of D·W, block by block. A row's squared length is its leverage."""
        for block in row_blocks(*X.shape):
            yield block, (X[block] - self.origin[:-1]) @ self.whitener[1:] + self.whitener[0]
