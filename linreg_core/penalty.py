"""What the penalties share: the loss in the coordinates that they see, and the path of fits over α."""

import math
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from ._numerics.quadratic import Quadratic
from ._numerics.square_root import SquareRoot, square_root
from .arrays import Array, as_new_rows
from .errors import DataError
from .lazy import cached_property
from .moments import Moments

PENALTIES = ("ridge", "lasso", "elastic_net")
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
    """J = ½·wᵀ·gram·w − xy·w + constant, over the coefficients w that are penalized.

    A free intercept drops out once the features are centred. A penalized one is the first entry of w.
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
    def rows(self) -> tuple[Array, Array, Array]:
        """With fewer rows than features: A, units and b for which 2J = ‖(A·units)·w − b‖².

        The units are kept apart, which saves a copy of the table.
        """
        stored, root = self.moments.stored, math.sqrt(self.moments.total_weight)
        rows, units = SquareRoot(stored[:, :-1], stored[:, -1] / root, 0.0), 1 / (self.scale * root)
        if self.penalize_intercept:
            rows, units = rows.with_means(self._means / units, self.moments.y_mean), np.append(1, units)
        return rows.matrix, units, rows.target

    @cached_property
    def root(self) -> SquareRoot:
        root = square_root(self.moments, self.scale)
        return root.with_means(self._means, self.moments.y_mean) if self.penalize_intercept else root

    @cached_property
    def gram(self) -> Array:
        gram = self.moments.xx / (self.scale[:, None] * (self.scale * self.moments.total_weight))
        if self.penalize_intercept:
            means = np.append(1, self._means)
            gram = np.pad(gram, (1, 0)) + np.outer(means, means)
        return gram

    @cached_property
    def xy(self) -> Array:
        xy = self.moments.xy / (self.scale * self.moments.total_weight)
        if self.penalize_intercept:
            xy = np.append(0, xy) + np.append(1, self._means) * self.moments.y_mean
        return xy

    @cached_property
    def diagonal(self) -> Array:
        """The diagonal of `gram`."""
        variances = self.moments.squares[:-1] / (self.scale**2 * self.moments.total_weight)
        return np.append(1, variances + self._means**2) if self.penalize_intercept else variances

    @cached_property
    def target_size(self) -> float:
        """The root mean square of what w is to fit."""
        mean = self.moments.y_mean if self.penalize_intercept else 0
        return math.hypot(math.sqrt(self.moments.yy / self.moments.total_weight), mean)

    @property
    def largest_rank(self) -> int:
        """How many independent columns the rows allow."""
        return self.moments.rows - 1 + self.penalize_intercept

    @property
    def quadratic(self) -> Quadratic:
        return Quadratic(self.gram, self.xy, self.target_size, self.largest_rank)

    def models(self, w: Array) -> tuple[Array, Array, Array]:
        """Each w of (k, p) as coefficients and intercepts in the data's units, and scaled coefficients."""
        scaled = w[:, int(self.penalize_intercept) :]
        coefs = scaled / self.scale
        if self.penalize_intercept and not self.standardize:
            return coefs, w[:, 0], scaled
        height = w[:, 0] if self.penalize_intercept else self.moments.y_mean
        return coefs, height - coefs @ self.moments.x_mean, scaled


def falling_grid(top: float, bottom: float) -> Array:
    """α from top to bottom in equal ratios."""
    return top * (bottom / top) ** (np.arange(GRID_SIZE) / (GRID_SIZE - 1))


def l1_share(penalty: str, l1_ratio: float) -> float:
    """ρ in the penalty (α/2)·(ρ·‖w‖₁ + (1 − ρ)·‖w‖₂²). Only the elastic net reads `l1_ratio`."""
    if penalty not in PENALTIES:
        raise DataError("bad_parameter", f"penalty must be one of {', '.join(PENALTIES)}, not {penalty!r}")
    if not (isinstance(l1_ratio, Real) and 0 <= float(l1_ratio) <= 1):
        raise DataError("bad_parameter", "l1_ratio must be from 0 to 1")
    return {"ridge": 0.0, "lasso": 1.0}.get(penalty, float(l1_ratio))


def sklearn_alpha(penalty: str, alpha: float, rows: float, l1_ratio: float = 0.5) -> float:
    """The `alpha` that gives the same fit in scikit-learn's Ridge, Lasso or ElasticNet.

    `rows` is the number of training rows or, with weights, the sum of theirs.
    """
    share = l1_share(penalty, l1_ratio)
    return alpha * rows if penalty == "ridge" else alpha * (1 - share / 2)


def sklearn_l1_ratio(l1_ratio: float = 0.5) -> float:
    """The `l1_ratio` for scikit-learn's ElasticNet, which halves only the squared part of the penalty."""
    share = l1_share("elastic_net", l1_ratio)
    return share / (2 - share)
