"""A design fitted by ridge, the lasso or the elastic net, on standardized columns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add

import numpy as np

from ..arrays import Array, Indices, row_blocks
from ..elastic_net import elastic_net_from_moments
from ..errors import DataError
from ..lazy import cached_property
from ..moments import Moments
from ..ols import Fit, fit_ols
from ..penalty import l1_share
from ..validation import CrossValidation, cross_validate_moments
from .held_out import Miss, tuned_misses
from .model import Model

L1_RATIO = 0.5  # of the elastic net


@dataclass(frozen=True, eq=False)
class Penalized(Model):
    """Its coefficients are biased on purpose, so it has no standard errors."""

    penalty: str
    given_alpha: float | None = None  # None leaves α to cross-validation
    rule: str = "min"

    def __post_init__(self) -> None:
        l1_share(self.penalty, L1_RATIO)
        if self.rule not in ("min", "1se"):
            raise DataError("bad_parameter", f'rule must be "min" or "1se", not {self.rule!r}')

    @cached_property
    def validation(self) -> CrossValidation:
        return self._validate(self.design.folds)

    @property
    def alpha(self) -> float:
        return self._pick(self.validation) if self.given_alpha is None else self.given_alpha

    @cached_property
    def theta(self) -> Array:
        coefs, intercept = self._solve(self.design.moments, self.alpha)
        return np.append(intercept, coefs)

    @cached_property
    def active(self) -> Indices:
        return np.flatnonzero(self.theta[1:])

    @cached_property
    def residuals(self) -> Array:
        return self.design.y - self.predict(self.design.X)

    @cached_property
    def rss(self) -> float:
        weighted = self.design.weighted(self.residuals)
        return float(weighted @ weighted)

    @property
    def r2(self) -> float:
        return 1 - self.rss / (self.design.moments.yy or math.nan)

    @cached_property
    def fit_to_check(self) -> Fit:
        """y against ŷ alone: a guide, with no exact p-values."""
        return fit_ols(self.fitted, self.design.y, weights=self.design.weights)

    def predict(self, X: Array) -> Array:
        moments, predicted = self.design.moments, np.empty(len(X))
        for block in row_blocks(*X.shape):
            predicted[block] = (X[block] - moments.x_mean) @ self.theta[1:] + moments.y_mean
        return predicted

    def remoteness_of(self, X: Array) -> Array:
        moments, remoteness = self.design.moments, np.empty(len(X))
        for block in row_blocks(*X.shape):
            whitened = (X[block] - moments.x_mean)[:, self.active] @ self._whitener
            remoteness[block] = 1 / moments.total_weight + np.vecdot(whitened, whitened)
        return remoteness

    def misses(self) -> list[Miss]:
        return tuned_misses(self.design, self._train)

    @cached_property
    def _whitener(self) -> Array:
        """W with W·Wᵀ = (XᵀX + the squared part of the penalty)⁻¹, over the active columns."""
        moments = self.design.moments.select(self.active)
        scale = moments.divisors
        curvatures, axes = np.linalg.eigh(moments.xx / np.outer(scale, scale))
        curvatures = curvatures + self.alpha * moments.total_weight * (1 - l1_share(self.penalty, L1_RATIO))
        kept = curvatures > 1e-12 * curvatures.max(initial=0)
        return axes[:, kept] / np.sqrt(curvatures[kept]) / scale[:, None]

    def _train(self, folds: Sequence[Moments]) -> tuple[Array, float]:
        alpha = self._pick(self._validate(folds)) if self.given_alpha is None else self.given_alpha
        return self._solve(reduce(add, folds), alpha)

    def _solve(self, moments: Moments, alpha: float) -> tuple[Array, float]:
        path = elastic_net_from_moments(moments, [alpha], l1_ratio=l1_share(self.penalty, L1_RATIO))
        return path.coefs[0], path.intercepts[0]

    def _validate(self, folds: Sequence[Moments]) -> CrossValidation:
        return cross_validate_moments(folds, penalty=self.penalty, l1_ratio=L1_RATIO)

    def _pick(self, validation: CrossValidation) -> float:
        return validation.alpha_min if self.rule == "min" else validation.alpha_1se
