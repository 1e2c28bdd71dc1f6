"""How far to trust a least-squares fit: standard errors, tests and intervals.

In the orthonormal columns Q = D·W the estimate is Qᵀy, so its covariance is Qᵀ·Var(y)·Q. Classical
errors take Var(y) = σ²·I. HC3 takes each row's variance to be (residual / (1 − leverage))².
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from .._numerics.solution import Solution
from ..arrays import Array
from ..distributions import f_sf, t_critical, t_two_sided
from ..lazy import cached_property

# Above this leverage a row is fitted exactly whatever its y, so its residual says nothing about its noise.
FULL_LEVERAGE = 1 - 1e-10


@dataclass(frozen=True, eq=False)
class Inference:
    """Arrays are aligned with θ. F tests whether all coefficients but the intercept are zero."""

    std_errors: Array
    t_values: Array
    p_values: Array
    lower: Array
    upper: Array
    f_statistic: float
    f_p_value: float
    undefined: dict[str, str]


@dataclass(frozen=True, eq=False)
class Intervals:
    """For each new row: ŷ, an interval for the mean of y there, and a wider one for a single new y."""

    prediction: Array
    confidence_lower: Array
    confidence_upper: Array
    prediction_lower: Array
    prediction_upper: Array


@dataclass(frozen=True, eq=False)
class Covariance:
    """The covariance of a fit's parameters, and all that follows from it."""

    solution: Solution
    has_intercept: bool
    df: int
    sigma: float
    reasons: dict[str, str]
    meat: Array | None = None  # Qᵀ·Var(y)·Q / σ²; None for the identity
    blind: Array | None = None  # rows of Q whose variance is unknown

    def _relative_errors(self, whitened: Array) -> Array:
        """The standard error, over σ, of each linear combination given as a whitened row."""
        lengths = np.vecdot(whitened, whitened)
        if self.meat is None or self.blind is None:
            return np.sqrt(lengths)
        unknown = ((whitened @ self.blind.T) ** 2).sum(axis=1) > 1e-16 * lengths
        return np.where(unknown, np.nan, np.sqrt(np.maximum(np.vecdot(whitened @ self.meat, whitened), 0)))

    @cached_property
    def _theta(self) -> Array:
        return self.solution.theta[1 - self.has_intercept :]

    @cached_property
    def std_errors(self) -> Array:
        errors = self.solution.std_errors(self.sigma)
        if self.meat is not None:
            rows = np.concatenate([self.solution.intercept_whitener[None], self.solution.whitener[1:]])
            errors = np.where(np.isnan(errors), np.nan, self.sigma * self._relative_errors(rows))
        return errors[1 - self.has_intercept :]

    @cached_property
    def t_values(self) -> Array:
        testable = (self.std_errors > 0) & ("t_values" not in self.reasons)
        return self._theta / np.where(testable, self.std_errors, np.nan)

    @cached_property
    def p_values(self) -> Array:
        return t_two_sided(self.t_values, self.df)

    @cached_property
    def f_statistic(self) -> float:
        """Wald's statistic, which for classical errors is (ESS / df_model) / (RSS / df_resid)."""
        if "f_statistic" in self.reasons:
            return math.nan
        slopes = slice(int(self.has_intercept), None)
        effects = self.solution.effects[slopes] / self.sigma
        weighted = effects if self.meat is None else np.linalg.solve(self.meat[slopes, slopes], effects)
        return float(effects @ weighted) / len(effects)

    @property
    def f_p_value(self) -> float:
        return float(f_sf(self.f_statistic, len(self.solution.effects) - self.has_intercept, self.df))

    def inference(self, level: float) -> Inference:
        reach = t_critical(level, self.df) * self.std_errors
        bounds = self._theta - reach, self._theta + reach
        tests = self.f_statistic, self.f_p_value
        return Inference(self.std_errors, self.t_values, self.p_values, *bounds, *tests, self.reasons)

    def intervals(self, X: Array, level: float) -> Intervals:
        errors = np.empty(len(X))
        for block, whitened in self.solution.whitened(X):
            errors[block] = self._relative_errors(whitened)
        centre = self.solution.origin[-1] + self.solution.rise(X)
        reach = t_critical(level, self.df) * self.sigma
        mean, single = reach * errors, reach * np.hypot(1, errors)
        return Intervals(centre, centre - mean, centre + mean, centre - single, centre + single)


def robust_covariance(classical: Covariance, X: Array, residuals: Array) -> Covariance:
    """HC3, in one pass. Only what depends on a row of leverage 1 is left undefined."""
    if not classical.sigma > 0:
        return classical
    rank = len(classical.solution.effects)
    meat, blind = np.zeros((rank, rank)), []
    for block, whitened in classical.solution.whitened(X):
        leverage = np.vecdot(whitened, whitened)
        full = leverage > FULL_LEVERAGE
        blind.append(whitened[full])
        whitened *= (residuals[block] / classical.sigma / np.where(full, np.inf, 1 - leverage))[:, None]
        meat += whitened.T @ whitened
    reasons: dict[str, str] = {}
    slopes = slice(int(classical.has_intercept), None)
    if np.linalg.eigvalsh(meat[slopes, slopes]).min(initial=1) < 1e-13 * meat.max(initial=0):
        reasons = dict.fromkeys(["f_statistic", "f_p_value"], "singular_covariance")
    if any(map(len, blind)):
        reasons = dict.fromkeys(["std_errors", "f_statistic", "f_p_value"], "leverage_one")
    return replace(classical, meat=meat, blind=np.concatenate(blind), reasons=reasons | classical.reasons)
