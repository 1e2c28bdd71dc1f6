"""The loss as the lasso's and the elastic net's solvers see it."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array


class Quadratic(NamedTuple):
    """J = ½·wᵀ·gram·w − xy·w + constant."""

    gram: Array
    xy: Array
    target_size: float  # the root mean square of what w is to fit
    largest_rank: int  # what the number of rows allows

    @property
    def sizes(self) -> Array:
        """Each column's root mean square."""
        return np.sqrt(self.gram.diagonal())

    def correlations(self, w: Array) -> Array:
        """−∇J: each column's mean product with the residuals, for w of shape (..., p)."""
        return self.xy - w.dot(self.gram)
