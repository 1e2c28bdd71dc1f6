"""One design fitted by least squares, ridge or the lasso, and judged on rows that it has not seen."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add

import numpy as np

from .._numerics.penalty import Path
from ..arrays import Array, Indices, Mask, row_blocks
from ..lasso import lasso_from_moments
from ..lazy import cached_property
from ..moments import Moments
from ..ridge import ridge_from_moments
from ..validation import CrossValidation, cross_validate_moments
from .design import Design
from .held_out import HeldOut, Miss, least_squares_misses, pooled, tuned_misses
from .inference import Inference

METHODS = ("ols", "ridge", "lasso")
RULES = ("min", "1se")


@dataclass(frozen=True, eq=False)
class Model:
    """A penalty acts on standardized columns, and `rule` picks its α from the cross-validation."""

    design: Design
    method: str = "ols"
    rule: str = "min"

    @property
    def is_penalized(self) -> bool:
        return self.method != "ols"

    @cached_property
    def validation(self) -> CrossValidation:
        return cross_validate_moments(self.design.folds, penalty=self.method)

    @property
    def alpha(self) -> float:
        return self._pick(self.validation) if self.is_penalized else 0.0

    @cached_property
    def theta(self) -> Array:
        if not self.is_penalized:
            return self.design.least_squares.theta
        path = self._path(self.design.moments, self.alpha)
        return np.append(path.intercepts[0], path.coefs[0])

    @cached_property
    def active(self) -> Indices:
        """The columns in use: not aliased under least squares, not zero under a penalty."""
        if self.is_penalized:
            return np.flatnonzero(self.theta[1:])
        return np.setdiff1d(np.arange(len(self.design.columns)), self.design.least_squares.aliased)

    def inference(self, robust: bool, level: float) -> Inference | None:
        """None under a penalty: its coefficients are biased on purpose, so the usual errors do not hold."""
        return None if self.is_penalized else self.design.least_squares.inference(robust, level)

    def standardize(self, coefs: Array) -> Array:
        """Coefficients (n,) in σ of y for one σ of each column."""
        moments = self.design.moments
        return coefs * moments.x_scale / (math.sqrt(moments.yy / moments.rows) or math.nan)

    def predict(self, X: Array) -> Array:
        if not self.is_penalized:
            return self.design.least_squares.predict(X)
        moments, predicted = self.design.moments, np.empty(len(X))
        for block in row_blocks(*X.shape):
            predicted[block] = (X[block] - moments.x_mean) @ self.theta[1:] + moments.y_mean
        return predicted

    @cached_property
    def fitted(self) -> Array:
        return self.predict(self.design.X) if self.is_penalized else self.design.least_squares.fitted

    @cached_property
    def residuals(self) -> Array:
        return self.design.y - self.fitted if self.is_penalized else self.design.least_squares.residuals

    @cached_property
    def rss(self) -> float:
        return float(self.residuals @ self.residuals) if self.is_penalized else self.design.least_squares.rss

    @property
    def rmse(self) -> float:
        return math.sqrt(self.rss / self.design.rows)

    @property
    def r2(self) -> float:
        return self._share_explained(self.rss) if self.is_penalized else self.design.least_squares.r2

    @cached_property
    def misses(self) -> list[Miss]:
        """Of each held-out part, under a model whose α, scaling and θ come from the rest."""
        if self.is_penalized:
            return tuned_misses(self.design, self._train)
        return least_squares_misses(self.design)

    @cached_property
    def held_out(self) -> HeldOut:
        return pooled(self.design, self.misses)

    def leverage(self, X: Array) -> Array:
        """How far rows lie from the data's centre, as the fit sees it; for its own rows, ∂ŷᵢ/∂yᵢ."""
        leverage = np.empty(len(X))
        if not self.is_penalized:
            for block, whitened in self.design.least_squares.solution.whitened(X):
                leverage[block] = np.vecdot(whitened, whitened)
            return leverage
        means = self.design.moments.x_mean
        for block in row_blocks(*X.shape):
            whitened = (X[block] - means)[:, self.active] @ self._penalized_whitener
            leverage[block] = 1 / self.design.rows + np.vecdot(whitened, whitened)
        return leverage

    def breaks_aliasing(self, X: Array) -> Mask:
        """Rows in which an aliased column departs from the combination that it always was.

        The data says nothing about them, whatever their leverage: a pair of levels never seen together, say.
        """
        broken = np.zeros(len(X), bool)
        if self.is_penalized or not (aliased := list(self.design.least_squares.aliased)):
            return broken
        solution, slack = self.design.least_squares.solution, 0.2 * self.design.moments.x_scale[aliased]
        for block, whitened in solution.whitened(X):
            departure = X[block, aliased] - solution.origin[aliased] - whitened @ self.design.aliases
            broken[block] = (np.abs(departure) > slack).any(axis=1)
        return broken

    @cached_property
    def _penalized_whitener(self) -> Array:
        """W with W·Wᵀ = (XᵀX + ridge's penalty)⁻¹. The lasso is least squares on its active columns."""
        moments = self.design.moments.select(self.active)
        scale = moments.divisors
        curvatures, axes = np.linalg.eigh(moments.xx / np.outer(scale, scale))
        curvatures = curvatures + (self.alpha * moments.rows if self.method == "ridge" else 0)
        kept = curvatures > 1e-12 * curvatures.max(initial=0)
        return axes[:, kept] / np.sqrt(curvatures[kept]) / scale[:, None]

    def _train(self, folds: Sequence[Moments]) -> tuple[Array, float]:
        path = self._path(reduce(add, folds), self._pick(cross_validate_moments(folds, penalty=self.method)))
        return path.coefs[0], path.intercepts[0]

    def _path(self, moments: Moments, alpha: float) -> Path:
        return (lasso_from_moments if self.method == "lasso" else ridge_from_moments)(moments, [alpha])

    def _pick(self, validation: CrossValidation) -> float:
        return validation.alpha_min if self.rule == "min" else validation.alpha_1se

    def _share_explained(self, rss: float) -> float:
        return 1 - rss / (self.design.moments.yy or math.nan)
