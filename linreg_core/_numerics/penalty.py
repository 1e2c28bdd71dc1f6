"""What ridge and lasso share: the coordinates that the penalty sees, and the path of fits over α."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Indices, as_new_rows
from ..errors import DataError
from ..lazy import cached_property
from ..moments import Moments
from .square_root import SquareRoot, square_root

GRID_SIZE = 100


@dataclass(frozen=True, eq=False)
class Path:
    """One fit for each α, in the order in which the α were given."""

    alphas: Array  # (k,)
    coefs: Array  # (k, n), in the data's own units
    intercepts: Array  # (k,)
    scaled_coefs: Array  # (k, n), as the penalty sees them

    def predict(self, X: ArrayLike) -> Array:
        """ŷ for rows of shape (m, n), a column for each α."""
        return as_new_rows(X, self.coefs.shape[1]) @ self.coefs.T + self.intercepts


@dataclass(frozen=True, eq=False)
class Problem:
    """J = ½·wᵀ·gram·w − pull·w + constant, over the weights w that are penalized.

    A free intercept drops out once the features are centred. A penalized one is the first weight.
    """

    moments: Moments
    standardize: bool
    penalize_intercept: bool

    @cached_property
    def scale(self) -> Array:
        return self.moments.divisors if self.standardize else np.ones(self.moments.features)

    @property
    def _means(self) -> Array:
        return np.zeros(self.moments.features) if self.standardize else self.moments.x_mean

    @cached_property
    def rows(self) -> SquareRoot | None:
        """With fewer rows than features: the rows themselves, which are smaller than `gram`."""
        if not self.moments.is_wide:
            return None
        table = self.moments.stored / (np.append(self.scale, 1) * np.sqrt(self.moments.rows))
        return self._with_intercept(SquareRoot(table[:, :-1], table[:, -1], 0.0))

    @cached_property
    def root(self) -> SquareRoot:
        return self._with_intercept(square_root(self.moments, self.scale))

    def _with_intercept(self, root: SquareRoot) -> SquareRoot:
        return root.with_means(self._means, self.moments.y_mean) if self.penalize_intercept else root

    @cached_property
    def gram(self) -> Array:
        gram = self.moments.xx / (self.scale[:, None] * (self.scale * self.moments.rows))
        if self.penalize_intercept:
            means = np.append(1, self._means)
            gram = np.pad(gram, (1, 0)) + np.outer(means, means)
        return gram

    @cached_property
    def pull(self) -> Array:
        pull = self.moments.xy / (self.scale * self.moments.rows)
        if self.penalize_intercept:
            pull = np.append(0, pull) + np.append(1, self._means) * self.moments.y_mean
        return pull

    @cached_property
    def diagonal(self) -> Array:
        """The diagonal of `gram`."""
        variances = self.moments.squares[:-1] / (self.scale**2 * self.moments.rows)
        return np.append(1, variances + self._means**2) if self.penalize_intercept else variances

    @cached_property
    def target_size(self) -> float:
        """The root mean square of what the weights are to fit."""
        mean = self.moments.y_mean if self.penalize_intercept else 0
        return math.hypot(math.sqrt(self.moments.yy / self.moments.rows), mean)

    def correlations(self, weights: Array) -> Array:
        """−∇J: each column's mean product with the residuals, for weights of shape (..., p)."""
        if self.rows is None:
            return self.pull - weights.dot(self.gram)
        return (self.rows.target - weights @ self.rows.matrix.T) @ self.rows.matrix

    def products(self, columns: Indices) -> Array:
        """The part of `gram` for these columns."""
        if self.rows is None:
            return self.gram[np.ix_(columns, columns)]
        picked = self.rows.matrix[:, columns]
        return picked.T @ picked

    def models(self, weights: Array) -> tuple[Array, Array, Array]:
        """Weights (k, p) as coefficients and intercepts in the data's units, and scaled coefficients."""
        scaled = weights[:, int(self.penalize_intercept) :]
        coefs = scaled / self.scale
        if self.penalize_intercept and not self.standardize:
            return coefs, weights[:, 0], scaled
        height = weights[:, 0] if self.penalize_intercept else self.moments.y_mean
        return coefs, height - coefs @ self.moments.x_mean, scaled


def falling_grid(top: float, bottom: float) -> Array:
    """α from top to bottom in equal ratios."""
    return top * (bottom / top) ** (np.arange(GRID_SIZE) / (GRID_SIZE - 1))


def require_penalty(penalty: str) -> None:
    if penalty not in ("ridge", "lasso"):
        raise DataError("bad_parameter", f'penalty must be "ridge" or "lasso", not {penalty!r}')


def sklearn_alpha(penalty: str, alpha: float, rows: int) -> float:
    """The `alpha` that gives the same fit in scikit-learn's Ridge or Lasso, on `rows` training rows."""
    require_penalty(penalty)
    return alpha * rows if penalty == "ridge" else alpha / 2
