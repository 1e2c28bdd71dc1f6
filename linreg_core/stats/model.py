"""A design with coefficients. `penalized.py` and `selected.py` hold the kinds besides least squares."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Indices, Mask
from ..lazy import cached_property
from ..ols import Fit
from .design import Design
from .held_out import HeldOut, Miss, least_squares_misses, pooled


@dataclass(frozen=True, eq=False)
class Model(ABC):
    """Whatever needs a pass over the rows is computed when first read, and once."""

    design: Design

    @property
    @abstractmethod
    def theta(self) -> Array:
        """The intercept (0 if there is none), then a coefficient for each column."""

    @property
    @abstractmethod
    def active(self) -> Indices:
        """The columns that play a part in predictions."""

    @property
    @abstractmethod
    def residuals(self) -> Array: ...

    @property
    @abstractmethod
    def rss(self) -> float: ...

    @property
    @abstractmethod
    def r2(self) -> float: ...

    @property
    @abstractmethod
    def fit_to_check(self) -> Fit:
        """The least-squares fit whose residuals are tested."""

    @abstractmethod
    def predict(self, X: Array) -> Array: ...

    @abstractmethod
    def remoteness_of(self, X: Array) -> Array:
        """How far rows lie from the data's centre, as the fit sees it: their leverage at weight 1."""

    @abstractmethod
    def misses(self) -> list[Miss]:
        """Of each held-out part, under a model that was built from the rest alone."""

    def is_estimable(self, X: Array) -> Mask:
        return np.ones(len(X), bool)

    @cached_property
    def fitted(self) -> Array:
        return self.design.y - self.residuals

    @cached_property
    def remoteness(self) -> Array:
        return self.remoteness_of(self.design.X)

    @cached_property
    def greatest_remoteness(self) -> float:
        """A new row beyond it is an extrapolation."""
        return float(self.remoteness.max())

    @cached_property
    def held_out(self) -> HeldOut:
        return pooled(self.design, self.misses())

    @property
    def rmse(self) -> float:
        return math.sqrt(self.rss / self.design.moments.total_weight)

    def standardize(self, coefs: Array) -> Array:
        """Coefficients (n,) in σ of y for one σ of each column."""
        moments = self.design.moments
        return coefs * moments.x_scale / (math.sqrt(moments.yy / moments.total_weight) or math.nan)


class LeastSquares(Model):
    @property
    def fit(self) -> Fit:
        return self.design.least_squares

    fit_to_check = fit

    @property
    def theta(self) -> Array:
        return np.append(self.fit.intercept, self.fit.coef)

    @cached_property
    def active(self) -> Indices:
        return np.setdiff1d(np.arange(len(self.design.columns)), self.fit.aliased)

    @property
    def residuals(self) -> Array:
        return self.fit.residuals

    @property
    def rss(self) -> float:
        return self.fit.rss

    @property
    def r2(self) -> float:
        return self.fit.r2

    def predict(self, X: Array) -> Array:
        return self.fit.predict(X)

    def remoteness_of(self, X: Array) -> Array:
        return self.fit.leverage(X)

    def is_estimable(self, X: Array) -> Mask:
        return self.fit.is_estimable(X)

    def misses(self) -> list[Miss]:
        return least_squares_misses(self.design)
