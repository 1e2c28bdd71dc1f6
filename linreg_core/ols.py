"""Ordinary least squares: the θ that minimizes RSS = Σ (y − θ₀ − x·w)², and how well it fits."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ._numerics.least_squares import residuals_of, solve_least_squares
from ._numerics.solution import Solution
from .arrays import EPS, Array, as_data, as_new_rows
from .lazy import cached_property
from .stats.inference import Covariance, Inference, Intervals, robust_covariance

_TESTS = ("t_values", "p_values", "f_statistic", "f_p_value", "aic", "bic")


@dataclass(frozen=True, eq=False)
class Fit:
    """A least-squares fit. Statistics are computed when first read, and are nan if listed in `undefined`.

    X and y are referred to, not copied: do not change them while the fit is in use.
    """

    X: Array = field(repr=False)
    y: Array = field(repr=False)
    has_intercept: bool
    solution: Solution = field(repr=False)

    @property
    def coef(self) -> Array:
        """Shape (n,), with 0 for aliased columns."""
        return self.solution.shifted.high[1:].copy()

    @property
    def intercept(self) -> float:
        return self.solution.intercept

    @property
    def theta(self) -> Array:
        """The intercept, if the model has one, then the coefficients."""
        return self.solution.theta[1 - self.has_intercept :]

    @cached_property
    def aliased(self) -> tuple[int, ...]:
        """Columns of X left out because they are combinations of the intercept and earlier columns."""
        return tuple(np.flatnonzero(~self.solution.whitener[1:].any(axis=1)).tolist())

    @property
    def rows(self) -> int:
        return len(self.y)

    @property
    def rank(self) -> int:
        """How many parameters were estimated, the intercept included."""
        return len(self.solution.effects)

    @property
    def df_model(self) -> int:
        return self.rank - self.has_intercept

    @property
    def df_resid(self) -> int:
        return self.rows - self.rank

    @property
    def rss(self) -> float:
        return self.solution.rss

    @cached_property
    def ess(self) -> float:
        """The explained sum of squares, TSS − RSS."""
        effects = self.solution.effects[int(self.has_intercept) :]
        return float(effects @ effects)

    @property
    def tss(self) -> float:
        """Σ (y − ȳ)², or Σ y² without an intercept."""
        return self.ess + self.rss

    @property
    def mse(self) -> float:
        return self.rss / self.rows

    @property
    def sigma(self) -> float:
        """The estimated σ of the noise, √(RSS / df_resid)."""
        return math.sqrt(self.rss / self.df_resid) if self.df_resid else math.nan

    @property
    def r2(self) -> float:
        return math.nan if "r2" in self.undefined else self.ess / self.tss

    @property
    def adjusted_r2(self) -> float:
        if "adjusted_r2" in self.undefined:
            return math.nan
        return 1 - self.rss / self.tss * (self.rows - self.has_intercept) / self.df_resid

    @property
    def aic(self) -> float:
        """−2·log-likelihood + 2·rank. As in statsmodels, σ is not counted as a parameter."""
        return self._deviance + 2 * self.rank

    @property
    def bic(self) -> float:
        return self._deviance + math.log(self.rows) * self.rank

    @property
    def _deviance(self) -> float:
        return math.nan if "aic" in self.undefined else self.rows * (math.log(2 * math.pi * self.mse) + 1)

    @cached_property
    def undefined(self) -> dict[str, str]:
        """The reason for each statistic that is nan. Of two reasons, the later one here is given."""
        reasons: dict[str, str] = {}
        rounding = EPS * (math.sqrt(self.tss) + abs(self.solution.origin[-1]) * math.sqrt(self.rows))
        if not self.df_model:
            reasons |= dict.fromkeys(["f_statistic", "f_p_value"], "no_features")
        if math.sqrt(self.rss) <= min(4 * rounding, 1e-6 * math.sqrt(self.tss)):
            reasons |= dict.fromkeys(_TESTS, "exact_fit")
        if math.sqrt(self.tss) <= rounding / 2:
            reasons |= dict.fromkeys([*_TESTS, "r2", "adjusted_r2"], "constant_target")
        if not self.df_resid:
            reasons |= dict.fromkeys([*_TESTS, "adjusted_r2", "sigma", "std_errors"], "no_residual_df")
        return reasons

    @cached_property
    def fitted(self) -> Array:
        return self.y - self.residuals

    @cached_property
    def residuals(self) -> Array:
        return residuals_of(self.solution, self.X, self.y)

    def predict(self, X: ArrayLike) -> Array:
        """ŷ for rows of shape (k, n)."""
        return self.solution.origin[-1] + self.solution.rise(as_new_rows(X, self.X.shape[1]))

    @property
    def std_errors(self) -> Array:
        """Classical standard errors, aligned with `theta`; nan for aliased columns."""
        return self.solution.std_errors(self.sigma)[1 - self.has_intercept :]

    @property
    def t_values(self) -> Array:
        return self._classical.t_values

    @property
    def p_values(self) -> Array:
        return self._classical.p_values

    @property
    def f_statistic(self) -> float:
        return self._classical.f_statistic

    @property
    def f_p_value(self) -> float:
        return self._classical.f_p_value

    def inference(self, robust: bool = False, level: float = 0.95) -> Inference:
        """Tests and intervals for θ. `robust` (HC3) lets the noise differ in size from row to row."""
        return (self._robust if robust else self._classical).inference(level)

    def intervals(self, X_new: ArrayLike, level: float = 0.95, robust: bool = False) -> Intervals:
        """Predictions for rows of shape (k, n), with intervals for the mean of y and for one new y."""
        covariance = self._robust if robust else self._classical
        return covariance.intervals(as_new_rows(X_new, self.X.shape[1]), level)

    @cached_property
    def _classical(self) -> Covariance:
        return Covariance(self.solution, self.has_intercept, self.df_resid, self.sigma, self.undefined)

    @cached_property
    def _robust(self) -> Covariance:
        return robust_covariance(self._classical, self.X, self.residuals)


def fit_ols(X: ArrayLike, y: ArrayLike, *, intercept: bool = True) -> Fit:
    """Least squares of y (m,) on X (m, n), to 11 or more digits in each coefficient and standard error."""
    X, y = as_data(X, y)
    return Fit(X, y, bool(intercept), solve_least_squares(X, y, bool(intercept)))
