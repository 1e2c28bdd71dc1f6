"""The loss J(θ) = RSS / 2m as a bowl over the parameters: its height, slope, bottom and curvature."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._numerics.square_root import SquareRoot, square_root
from .arrays import Array, as_count, as_matrix, as_parameters, as_vector
from .errors import DataError
from .lazy import cached_property
from .moments import Moments, moments


@dataclass(frozen=True, eq=False)
class Loss:
    """J in the coordinates in which descent runs, those of the features (x − shift) / scale.

    θ has p entries: the intercept, if there is one, then the coefficients. Methods take θ of shape (..., p).
    """

    moments: Moments
    has_intercept: bool
    shift: Array
    scale: Array

    @property
    def parameters(self) -> int:
        return self.moments.features + self.has_intercept

    @cached_property
    def _mean_row(self) -> Array:
        return np.append(1, (self.moments.x_mean - self.shift) / self.scale)[1 - self.has_intercept :]

    @cached_property
    def hessian(self) -> Array:
        """X_bᵀX_b / m, shape (p, p)."""
        hessian, slopes = np.outer(self._mean_row, self._mean_row), slice(int(self.has_intercept), None)
        hessian[slopes, slopes] += (
            self.moments.xx / self.moments.total_weight / np.outer(self.scale, self.scale)
        )
        return hessian

    @cached_property
    def xy(self) -> Array:
        """X_bᵀy / m, so that ∇J(θ) = hessian·θ − xy."""
        xy = self._mean_row * self.moments.y_mean
        xy[int(self.has_intercept) :] += self.moments.xy / self.moments.total_weight / self.scale
        return xy

    @cached_property
    def _centred(self) -> SquareRoot:
        return square_root(self.moments, self.scale)

    @cached_property
    def _root(self) -> SquareRoot:
        """2J = ‖matrix·θ − target‖² + floor, with independent rows."""
        root = self._centred.with_means(self._mean_row[int(self.has_intercept) :], self.moments.y_mean)
        return root if self.has_intercept else root.without_intercept()

    @cached_property
    def eigenvalues(self) -> Array:
        """The Hessian's eigenvalues, rising: the bowl's curvatures. Flat directions have exactly 0."""
        matrix = self._root.matrix
        # With the largest columns first, the small singular values keep their digits too.
        order = np.argsort(-np.abs(matrix).max(axis=0, initial=0))
        lengths = np.linalg.svd(np.linalg.qr(matrix[:, order], mode="r"), compute_uv=False)
        return np.append(np.zeros(self.parameters - len(lengths)), lengths[::-1] ** 2)

    @cached_property
    def minimum(self) -> Array:
        """θ* at the bottom of the bowl; the shortest one if the bottom is a valley."""
        if self.has_intercept and len(self._centred.matrix) == self.moments.features:
            coef = self._centred.solve()
            return np.append(self.moments.y_mean - self._mean_row[1:] @ coef, coef)
        return self._root.solve()

    @property
    def minimum_value(self) -> float:
        return self._root.floor / 2

    @property
    def max_stable_rate(self) -> float:
        """2 / λ_max. Above it each step overshoots by more than it gains."""
        return 2 / float(self.eigenvalues[-1]) if self.eigenvalues.any() else math.inf

    @property
    def best_rate(self) -> float:
        """2 / (λ_min + λ_max), over the curved directions: the slowest and the steepest then shrink alike."""
        curved = self.eigenvalues[self.eigenvalues > 0]
        return 2 / float(curved[0] + curved[-1]) if len(curved) else math.inf

    @property
    def condition(self) -> float:
        """λ_max / λ_min: 1 for a round bowl, large for a ravine, infinite for a flat valley."""
        return float(self.eigenvalues[-1]) / float(self.eigenvalues[0]) if self.eigenvalues[0] else math.inf

    def _residuals(self, thetas: ArrayLike) -> Array:
        """matrix·θ − target, measured from 0 or from θ*: whichever is nearer, so that less cancels."""
        thetas = as_parameters(thetas, self.parameters, "theta")
        matrix, away = self._root.matrix, thetas - self.minimum
        sizes = np.abs(matrix).sum(axis=0)
        near = (np.abs(away) @ sizes < np.abs(thetas) @ sizes)[..., None]
        return np.where(near, away, thetas) @ matrix.T - ~near * self._root.target

    def value(self, thetas: ArrayLike) -> Array:
        """J(θ), shape (...)."""
        residuals = self._residuals(thetas)
        return self.minimum_value + np.vecdot(residuals, residuals) / 2

    def gradient(self, thetas: ArrayLike) -> Array:
        """∇J(θ) = X_bᵀ(X_b·θ − y) / m, shape (..., p)."""
        return self._residuals(thetas) @ self._root.matrix

    def to_original(self, thetas: ArrayLike) -> Array:
        """The same models in the data's own units."""
        result = as_parameters(thetas, self.parameters, "theta").copy()
        result[..., int(self.has_intercept) :] /= self.scale
        if self.has_intercept:
            result[..., 0] -= result[..., 1:] @ self.shift
        return result

    def from_original(self, thetas: ArrayLike) -> Array:
        result = as_parameters(thetas, self.parameters, "theta").copy()
        if self.has_intercept:
            result[..., 0] += result[..., 1:] @ self.shift
        result[..., int(self.has_intercept) :] *= self.scale
        return result

    def surface(
        self, i: int, j: int, values_i: ArrayLike, values_j: ArrayLike, at: ArrayLike | None = None
    ) -> Array:
        """J over θᵢ and θⱼ, the rest held at `at` (default θ*). Shape (len(values_j), len(values_i))."""
        i, j = as_count(i, "i", 0), as_count(j, "j", 0)
        if i == j or max(i, j) >= self.parameters:
            raise DataError("bad_parameter", f"i and j must be two different indices below {self.parameters}")
        across, down = as_vector(values_i, "values_i"), as_vector(values_j, "values_j")
        centre = as_parameters(self.minimum if at is None else as_vector(at, "at"), self.parameters, "at")
        residuals = self._residuals(centre)
        # The slice moves the residuals within a plane only, so the grid's cost does not grow with p.
        plane, moves = np.linalg.qr(self._root.matrix[:, [i, j]])
        within = residuals @ plane
        outside = residuals - plane @ within
        grid = within + np.multiply.outer(across - centre[i], moves[:, 0])
        grid = grid + np.multiply.outer(down - centre[j], moves[:, 1])[:, None]
        return self.minimum_value + (outside @ outside + np.vecdot(grid, grid)) / 2


def quadratic_loss(moments: Moments, *, intercept: bool = True, standardize: bool = False) -> Loss:
    """J for these rows. Standardizing divides by σ and, if an intercept can make up for it, centres."""
    n = moments.features
    if not (n or intercept):
        raise DataError("shape", "the model has no parameters")
    shift = moments.x_mean if standardize and intercept else np.zeros(n)
    return Loss(moments, bool(intercept), shift, moments.divisors if standardize else np.ones(n))


def max_stable_rate(X: ArrayLike, *, intercept: bool = True, standardize: bool = False) -> float:
    """2 / the largest eigenvalue of J's Hessian: batch descent on X (m, n) converges below this rate."""
    X = as_matrix(X)
    loss = quadratic_loss(moments(X, np.zeros(len(X))), intercept=intercept, standardize=standardize)
    return loss.max_stable_rate
