"""Checks on a least-squares fit: which rows steer it, and whether its assumptions hold.

A weighted fit is judged by its weighted residuals.
"""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..distributions import chi2_sf, f_sf
from ..lazy import cached_property
from ..ols import Fit, fit_ols
from .standard_errors import FULL_LEVERAGE

_NEED_RESIDUALS = (
    "standardized",
    "studentized",
    "cooks_distance",
    "breusch_pagan",
    "durbin_watson",
    "jarque_bera",
    "reset",
)


def standardized_residuals(residuals: Array, leverage: Array, sigma: float) -> Array:
    """residual / (σ·√(1 − leverage)), of weighted residuals; nan at leverage 1, or unless σ > 0."""
    return residuals / ((sigma if sigma > 0 else math.nan) * np.sqrt(_residual_share(leverage)))


def cooks_distance(standardized: Array, leverage: Array, parameters: float) -> Array:
    """How far all fitted values move when a row is left out, in units of parameters·σ²."""
    return standardized**2 * leverage / _residual_share(leverage) / (parameters or math.nan)


def _residual_share(leverage: Array) -> Array:
    """The share of a row's variance that stays in its residual."""
    return np.where(leverage > FULL_LEVERAGE, np.nan, 1 - leverage)


@dataclass(frozen=True)
class Check:
    """A test's outcome. When it cannot be made, both numbers are nan and `reason` says why."""

    statistic: float = math.nan
    p_value: float = math.nan
    reason: str | None = None


@dataclass(frozen=True, eq=False)
class Diagnostics:
    """Each is computed when first read. Per-row values are nan for a row of leverage 1."""

    fit: Fit

    @cached_property
    def undefined(self) -> dict[str, str]:
        """Statistics that the fit rules out, with the reason. Each Check also carries its own."""
        if reason := self.fit.undefined.get("t_values"):
            return dict.fromkeys(_NEED_RESIDUALS, reason)
        reasons = {} if self.fit.df_resid > 1 else dict.fromkeys(["studentized", "reset"], "too_few_rows")
        if not self.fit.df_model:
            reasons |= dict.fromkeys(["breusch_pagan", "reset"], "no_features")
        return reasons if self.fit.rank else reasons | {"cooks_distance": "no_features"}

    @cached_property
    def leverage(self) -> Array:
        """h = ∂ŷᵢ/∂yᵢ: how closely the fit follows each row, from 0 to 1."""
        return self.fit.leverage()

    @cached_property
    def standardized(self) -> Array:
        """residual / (σ·√(1 − h))."""
        if "standardized" in self.undefined:
            return np.full(self.fit.rows, np.nan)
        return standardized_residuals(self.fit.weighted_residuals, self.leverage, self.fit.sigma)

    @cached_property
    def studentized(self) -> Array:
        """The same with σ estimated without the row itself. Infinite if the other rows fit exactly."""
        if "studentized" in self.undefined:
            return np.full(self.fit.rows, np.nan)
        df = self.fit.df_resid
        rest = df - self.standardized**2
        with np.errstate(divide="ignore"):
            return self.standardized * np.sqrt((df - 1) / np.where(rest < 1e-14 * df, 0, rest))

    @cached_property
    def cooks_distance(self) -> Array:
        return cooks_distance(self.standardized, self.leverage, self.fit.rank)

    @cached_property
    def vif(self) -> Array:
        """1 / (1 − R²) of each feature on the others, shape (n,); nan for aliased columns."""
        solution = self.fit.solution
        scatter = solution.squares - self.fit.has_intercept * solution.sums**2 / self.fit.total_weight
        vif = (scatter * np.vecdot(solution.whitener, solution.whitener))[1:]
        return np.where(vif > 0, np.maximum(vif, 1), np.nan)

    @cached_property
    def _unit_residuals(self) -> Array:
        return self.fit.weighted_residuals / math.sqrt(self.fit.rss / self.fit.rows)

    @cached_property
    def durbin_watson(self) -> float:
        """Near 2 when neighbouring residuals are unrelated, near 0 when they move together."""
        if "durbin_watson" in self.undefined:
            return math.nan
        return float(np.sum(np.diff(self._unit_residuals) ** 2)) / self.fit.rows

    @cached_property
    def breusch_pagan(self) -> Check:
        """Does the noise grow with the features? Koenker's form: m·R² of the squared residuals on X."""
        if reason := self.undefined.get("breusch_pagan"):
            return Check(reason=reason)
        squares = self._unit_residuals**2
        if np.ptp(squares) < 1e-10:
            return Check(0.0, 1.0)
        helper = fit_ols(self.fit.X, squares)
        if not helper.df_model:
            return Check(reason="no_features")
        statistic = helper.rows * helper.r2
        return Check(statistic, float(chi2_sf(statistic, helper.df_model)))

    @cached_property
    def jarque_bera(self) -> Check:
        """Are the residuals normal? m/6·(skewness² + excess kurtosis² / 4)."""
        if reason := self.undefined.get("jarque_bera"):
            return Check(reason=reason)
        centred = self._unit_residuals - self._unit_residuals.mean()
        squares = centred * centred
        variance = squares.mean()
        if variance < 1e-20:
            return Check(reason="constant_residuals")
        skewness, kurtosis = (squares * centred).mean() / variance**1.5, (squares**2).mean() / variance**2
        statistic = float(self.fit.rows / 6 * (skewness**2 + (kurtosis - 3) ** 2 / 4))
        return Check(statistic, float(chi2_sf(statistic, 2)))

    @cached_property
    def reset(self) -> Check:
        """Is the relation curved? Ramsey's F test of adding ŷ² and ŷ³ to the model."""
        if reason := self.undefined.get("reset"):
            return Check(reason=reason)
        fit = self.fit
        if fit.ess <= 1e-24 * fit.tss:
            return Check(reason="no_curvature_to_test")
        fitted = fit.solution.rise(fit.X)
        centre = np.average(fitted, weights=fit.weights) if fit.has_intercept else 0
        fitted = (fitted - centre) / math.sqrt(fit.ess / fit.total_weight)
        powers = fit.weighted(np.column_stack([fitted * fitted, fitted * fitted * fitted]))
        size = np.linalg.norm(powers)
        # Only the part of the powers that the model does not already hold can explain residuals.
        shares = sum(rows.T @ powers[block] for block, rows in fit.orthonormal_rows())
        for block, rows in fit.orthonormal_rows():
            powers[block] -= rows @ shares
        directions, lengths, _ = np.linalg.svd(powers, full_matrices=False)
        directions = directions[:, lengths > 1e-8 * size]
        added, df = directions.shape[1], fit.df_resid - directions.shape[1]
        if not added or df < 1:
            return Check(reason="too_few_rows" if added else "no_curvature_to_test")
        gains = self._unit_residuals @ directions
        left = float(np.sum((self._unit_residuals - directions @ gains) ** 2))
        statistic = float(gains @ gains) / added / (left / df) if left else math.inf
        return Check(statistic, float(f_sf(statistic, added, df)))


def diagnose(fit: Fit) -> Diagnostics:
    return Diagnostics(fit)
