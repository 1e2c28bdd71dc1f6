"""Ordinary least squares: the θ that minimizes RSS = Σ (y − θ₀ − x·w)², and how well it fits.

θ solves the normal equation XᵀX·θ = Xᵀy. `textbook.normal_equation` is its plain form, and `fit_ols` solves
it without losing digits. With weights, each row's square is multiplied by its weight, here and in every other
sum over the rows.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ._numerics.least_squares import residuals_of, solve_least_squares
from ._numerics.solution import Solution
from .arrays import EPS, Array, Indices, Mask, as_data, as_new_rows, as_weights, row_blocks
from .lazy import cached_property
from .stats.estimability import NullSpace, null_space, split_directions
from .stats.inference import Covariance, Inference, Intervals
from .stats.standard_errors import FULL_LEVERAGE, HC3, Classical, Errors, Variance

_TESTS = ("t_values", "p_values", "f_statistic", "f_p_value", "aic", "bic")


@dataclass(frozen=True, eq=False)
class Fit:
    """A least-squares fit. Statistics are computed when first read, and are nan if listed in `undefined`.

    X, y and the weights are referred to, not copied: do not change them while the fit is in use.
    """

    X: Array = field(repr=False)
    y: Array = field(repr=False)
    has_intercept: bool
    solution: Solution = field(repr=False)
    weights: Array | None = field(default=None, repr=False)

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

    @cached_property
    def total_weight(self) -> float:
        return self.rows if self.weights is None else float(self.weights.sum())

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
        """The mean squared residual, weighted if the fit is."""
        return self.rss / self.total_weight

    @property
    def sigma(self) -> float:
        """The estimated σ of the noise in a row of weight 1, √(RSS / df_resid)."""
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

    @cached_property
    def _deviance(self) -> float:
        if "aic" in self.undefined:
            return math.nan
        log_weights = 0.0 if self.weights is None else float(np.log(self.weights).sum())
        return self.rows * (math.log(2 * math.pi * self.rss / self.rows) + 1) - log_weights

    @cached_property
    def undefined(self) -> dict[str, str]:
        """The reason for each statistic that is nan. Of two reasons, the later one here is given."""
        reasons: dict[str, str] = {}
        rounding = EPS * (math.sqrt(self.tss) + abs(self.solution.origin[-1]) * math.sqrt(self.total_weight))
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
        """y − ŷ."""
        return residuals_of(self.solution, self.X, self.y)

    @cached_property
    def weighted_residuals(self) -> Array:
        """√weight·(y − ŷ), which have one variance if the weights are right."""
        return self.weighted(self.residuals)

    def weighted(self, values: Array, rows: slice | Indices = slice(None)) -> Array:
        """Values for the fitted rows, or for some of them, with each row multiplied by √weight."""
        return values if self.weights is None else (values.T * np.sqrt(self.weights[rows])).T

    def orthonormal_rows(self) -> Iterator[tuple[slice, Array]]:
        """Q, an orthonormal basis of the weighted columns, in blocks of rows. The constant comes first."""
        for block, whitened in self.solution.whitened(self.X):
            yield block, self.weighted(whitened, block)

    def orthonormal_at(self, rows: slice | Indices) -> Array:
        """Those rows of Q, shape (k, rank)."""
        blocks = [whitened for _, whitened in self.solution.whitened(self.X[rows])]
        return self.weighted(np.concatenate([np.empty((0, self.rank)), *blocks]), rows)

    def leverage(self, X: ArrayLike | None = None, weights: ArrayLike | None = None) -> Array:
        """weight·xᵀ(XᵀX)⁻¹x for new rows, whose weights are 1 unless given.

        Without X it is ∂ŷᵢ/∂yᵢ of the fitted rows, from 0 to 1.
        """
        rows = self.X if X is None else as_new_rows(X, self.X.shape[1])
        leverage = np.empty(len(rows))
        for block, whitened in self.solution.whitened(rows):
            leverage[block] = np.vecdot(whitened, whitened)
        if (weights := self.weights if X is None else as_weights(weights, len(rows))) is not None:
            leverage *= weights
        if X is None:
            leverage[leverage > FULL_LEVERAGE] = 1
        return leverage

    def relative_variances(self, rows: int, weights: ArrayLike | None) -> Array:
        """The variance of each new row's y, over σ². After a weighted fit it is nan without `weights`."""
        if (given := as_weights(weights, rows)) is not None:
            return 1 / given
        return np.full(rows, 1.0 if self.weights is None else np.nan)

    def is_estimable(self, X: ArrayLike) -> Mask:
        """False for a new row in which an aliased column is not the combination that it always was.

        The data says nothing about such a row, whatever its leverage: two levels never seen together, say.
        """
        rows = as_new_rows(X, self.X.shape[1])
        estimable = np.ones(len(rows), bool)
        for block in row_blocks(*rows.shape) if self.aliased else ():
            shifted = np.insert(rows[block] - self.solution.origin[:-1], 0, self.has_intercept, axis=1)
            estimable[block] = self.null_space.is_estimable(shifted)
        return estimable

    def added_directions(self, columns: Sequence[int], given: Sequence[int] | None = None) -> Array:
        """What these columns add to the intercept and `given`, as orthonormal directions (rank, df)."""
        return split_directions(self, columns, given)[0]

    @cached_property
    def null_space(self) -> NullSpace:
        """How the aliased columns depend on the others."""
        return null_space(self)

    def predict(self, X: ArrayLike) -> Array:
        """ŷ for rows of shape (k, n)."""
        return self.solution.origin[-1] + self.solution.rise(as_new_rows(X, self.X.shape[1]))

    @property
    def std_errors(self) -> Array:
        """Classical standard errors, aligned with `theta`; nan for aliased columns."""
        return self.solution.std_errors(self.sigma)[1 - self.has_intercept :]

    @property
    def t_values(self) -> Array:
        return self.covariance().t_values

    @cached_property
    def p_values(self) -> Array:
        return self.covariance().p_values

    @property
    def f_statistic(self) -> float:
        return self.covariance().overall.statistic

    @property
    def f_p_value(self) -> float:
        return self.covariance().overall.p_value

    def covariance(self, errors: Errors | None = None) -> Covariance:
        """Tests and intervals under one kind of errors, by default classical. Others cost a pass: keep it."""
        return Covariance(self, (errors or Classical()).variance(self))

    def inference(self, robust: bool = False, level: float = 0.95) -> Inference:
        """Tests and intervals for θ. `robust` (HC3) lets the noise differ in size from row to row."""
        return self._covariance(robust).inference(level)

    def intervals(
        self, X_new: ArrayLike, level: float = 0.95, robust: bool = False, weights: ArrayLike | None = None
    ) -> Intervals:
        """Predictions for rows of shape (k, n), with intervals for the mean of y and for one new y."""
        return self._covariance(robust).intervals(X_new, level, weights)

    def _covariance(self, robust: bool) -> Covariance:
        return Covariance(self, self._hc3) if robust else self.covariance()

    @cached_property
    def _hc3(self) -> Variance:
        """Not the Covariance: that refers back to the fit, and the cycle would keep X in memory."""
        return HC3().variance(self)


def fit_ols(X: ArrayLike, y: ArrayLike, *, intercept: bool = True, weights: ArrayLike | None = None) -> Fit:
    """Least squares of y (m,) on X (m, n), to 11 or more digits in each coefficient and standard error.

    `weights` (m,) are positive and inverse to the rows' variances, as in R's `lm`.
    """
    X, y = as_data(X, y)
    intercept, weights = bool(intercept), as_weights(weights, len(y))
    return Fit(X, y, intercept, solve_least_squares(X, y, intercept, weights), weights)
