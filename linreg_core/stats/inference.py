"""How far to trust a least-squares fit: standard errors, tests and intervals.

All of it is worked out in the orthonormal columns Q = D·W, where the estimate is Qᵀy. A linear combination
of θ is then a direction, and a hypothesis is a subspace. `standard_errors` estimates the variance of Qᵀy.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Mask, as_fraction, as_new_rows, as_parameters, require_finite
from ..distributions import f_sf, t_critical, t_two_sided
from ..errors import DataError
from ..lazy import cached_property
from .estimability import split_directions
from .standard_errors import Variance

if TYPE_CHECKING:
    from ..ols import Fit

# An estimated variance below this share of the largest is rounding, not an estimate.
_SINGULAR = 1e-11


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
class Contrasts:
    """One entry for each linear combination of θ. Where one has a nan, its entry in `reasons` says why."""

    estimates: Array
    std_errors: Array
    t_values: Array
    p_values: Array
    lower: Array
    upper: Array
    reasons: tuple[str | None, ...]


@dataclass(frozen=True)
class JointTest:
    """An F test of `df` restrictions. When it cannot be made, F and p are nan and `reason` says why."""

    statistic: float
    p_value: float
    df: int
    df_resid: int
    squares: float  # how far the restrictions raise RSS
    reason: str | None = None


@dataclass(frozen=True, eq=False)
class Covariance:
    """The covariance of a fit's parameters under one kind of errors, and all that follows from it."""

    fit: "Fit" = field(repr=False)
    variance: Variance = field(repr=False)

    @property
    def df(self) -> int:
        """The degrees of freedom of t, and of F's denominator."""
        return self.variance.df

    @cached_property
    def std_errors(self) -> Array:
        """Aligned with θ; nan for aliased columns."""
        if self.variance.matrix is None:
            return self.fit.std_errors
        errors = self.fit.sigma * self._relative_errors(self._theta_directions)
        return np.where(np.isnan(self.fit.std_errors), np.nan, errors)

    @cached_property
    def t_values(self) -> Array:
        return self._t_values(self.fit.theta, self.std_errors)

    @cached_property
    def p_values(self) -> Array:
        return t_two_sided(self.t_values, self.df)

    @cached_property
    def overall(self) -> JointTest:
        """The test that all coefficients but the intercept are zero."""
        return self.test_effects(np.eye(self.fit.rank)[:, int(self.fit.has_intercept) :])

    def inference(self, level: float = 0.95) -> Inference:
        """Tests and intervals for θ."""
        fit, test, reasons = self.fit, self.overall, {}
        if test.reason:
            reasons = dict.fromkeys(["f_statistic", "f_p_value"], test.reason)
        directions = self._theta_directions
        if (lost := np.isnan(self.std_errors) & ~np.isnan(fit.std_errors)).any():
            reasons["std_errors"] = self._why_no_error(directions[lost])[0]
        bounds = self._bounds(fit.theta, self.std_errors, directions, level)
        tests = self.t_values, self.p_values
        return Inference(
            self.std_errors, *tests, *bounds, test.statistic, test.p_value, reasons | fit.undefined
        )

    def intervals(self, X_new: ArrayLike, level: float = 0.95, weights: ArrayLike | None = None) -> Intervals:
        """Predictions for rows of shape (k, n), with intervals for the mean of y and for one new y.

        A new y has variance σ² / weight, so after a weighted fit its interval is nan without `weights`.
        """
        fit = self.fit
        X = as_new_rows(X_new, fit.X.shape[1])
        errors = np.empty(len(X))
        for block, whitened in fit.solution.whitened(X):
            errors[block] = self._relative_errors(whitened)
        noise = np.sqrt(fit.relative_variances(len(X), weights))
        centre, margin = fit.predict(X), t_critical(level, self.df) * fit.sigma
        mean, single = margin * errors, margin * np.hypot(noise, errors)
        return Intervals(centre, centre - mean, centre + mean, centre - single, centre + single)

    def contrasts(self, L: ArrayLike, level: float = 0.95) -> Contrasts:
        """Each row of L, shape (k, len(θ)), times θ. One that aliasing leaves open is "not_estimable"."""
        fit, solution = self.fit, self.fit.solution
        shifted = self._about_origin(L)
        estimable = fit.null_space.is_estimable(shifted)
        directions = shifted @ solution.whitener
        estimates = np.where(estimable, self._estimates(shifted), np.nan)
        errors = np.where(estimable, fit.sigma * self._relative_errors(directions), np.nan)
        t_values = self._t_values(estimates, errors)
        reasons = tuple(
            None if t == t else "not_estimable" if not known else fit.undefined.get("t_values", why)
            for t, known, why in zip(t_values, estimable, self._why_no_error(directions), strict=True)
        )
        bounds = self._bounds(estimates, errors, directions, level)
        return Contrasts(estimates, errors, t_values, t_two_sided(t_values, self.df), *bounds, reasons)

    def matrix(self, L: ArrayLike) -> Array:
        """The covariance matrix of L·θ, shape (k, k), with aliased coefficients held at 0."""
        directions, variance = self._about_origin(L) @ self.fit.solution.whitener, self.variance.matrix
        directions[np.isnan(self._relative_errors(directions))] = np.nan
        return self.fit.sigma**2 * (directions if variance is None else directions @ variance) @ directions.T

    def wald(self, L: ArrayLike) -> JointTest:
        """The test that L·θ = 0. Aliased coefficients are 0 already, and dependent rows add nothing."""
        solution, lengths = self.fit.solution, self.fit.null_space.lengths
        shifted = self._about_origin(L) * solution.whitener.any(axis=1)
        restrictions = _row_basis(shifted / lengths) * lengths
        basis, triangle = np.linalg.qr((restrictions @ solution.whitener).T)
        return self._joint_test(basis, np.linalg.solve(triangle.T, self._estimates(restrictions)))

    def span_test(self, columns: Sequence[int], given: Sequence[int] | None = None) -> JointTest:
        """The test that these columns of X add nothing to the intercept and `given`, by default all others.

        The noise is judged by the whole model. Leave a term's interactions out of `given` for a type II test.
        """
        added, beyond = split_directions(self.fit, columns, given)
        return self._joint_test(added, self.fit.solution.effects @ added, beyond)

    def test_effects(self, basis: Array, *, about_zero: bool = False) -> JointTest:
        """The test that the mean of Qᵀy has no part along these orthonormal columns, shape (rank, df).

        y is measured from the fit's origin. Where the columns have a part along the constant, that matters:
        `about_zero` then measures it from 0.
        """
        solution = self.fit.solution
        effects = solution.effects @ basis
        if about_zero and self.fit.has_intercept:
            effects = effects + basis[0] * solution.origin[-1] / solution.whitener[0, 0]
        return self._joint_test(basis, effects)

    def _joint_test(self, basis: Array, effects: Array, ignored: Array | None = None) -> JointTest:
        """Wald's test of `effects`, the estimates along `basis`.

        With `ignored` directions it is the statistic for both sets less that for those alone, as in R's car.
        """
        df, squares, matrix = basis.shape[1], float(effects @ effects), self.variance.matrix
        reason = self.fit.undefined.get("t_values") if df else "nothing_to_test"
        if matrix is not None and not reason:
            if ignored is not None:
                basis, effects = (
                    np.hstack([ignored, basis]),
                    np.append(self.fit.solution.effects @ ignored, effects),
                )
            matrix = basis.T @ matrix @ basis
            if not (reason := self._why_no_test(basis, matrix)):
                effects = np.linalg.solve(np.linalg.cholesky(matrix), effects)[-df:]
        statistic = math.nan if reason else float(np.sum((effects / self.fit.sigma) ** 2)) / df
        return JointTest(statistic, float(f_sf(statistic, df, self.df)), df, self.df, squares, reason)

    def _why_no_test(self, basis: Array, matrix: Array) -> str | None:
        unknown = self.variance.unknown
        if unknown and np.linalg.norm(unknown.directions @ basis, 2) ** 2 > unknown.tolerance:
            return unknown.reason
        return "singular_covariance" if np.linalg.eigvalsh(matrix)[0] <= self._least_variance else None

    def _why_no_error(self, directions: Array) -> list[str]:
        unknown = self.variance.unknown
        return [
            unknown.reason if unknown and lost else "singular_covariance"
            for lost in self._is_unknown(directions)
        ]

    def _is_unknown(self, directions: Array) -> Mask:
        if not (unknown := self.variance.unknown):
            return np.zeros(len(directions), bool)
        shares = directions @ unknown.directions.T
        return np.vecdot(shares, shares) > unknown.tolerance * np.vecdot(directions, directions)

    @cached_property
    def _least_variance(self) -> float:
        matrix = self.variance.matrix
        return 0.0 if matrix is None else _SINGULAR * float(matrix.max(initial=1))

    def _relative_errors(self, directions: Array) -> Array:
        """The standard error, over σ, of the estimate along each row."""
        lengths = np.vecdot(directions, directions)
        if self.variance.matrix is None or not self.fit.sigma > 0:
            return np.sqrt(lengths)
        variances = np.vecdot(directions @ self.variance.matrix, directions)
        lost = self._is_unknown(directions) | (variances < self._least_variance * lengths)
        return np.sqrt(np.where(lost, np.nan, variances))

    def _t_values(self, estimates: Array, errors: Array) -> Array:
        return estimates / np.where((errors > 0) & ("t_values" not in self.fit.undefined), errors, np.nan)

    def _bounds(
        self, estimates: Array, errors: Array, directions: Array, level: float
    ) -> tuple[Array, Array]:
        if self.variance.replicates is None:
            margin = t_critical(level, self.df) * errors
            return estimates - margin, estimates + margin
        tail = (1 - as_fraction(level, "level")) / 2
        moves = self.fit.sigma * np.quantile(
            self.variance.replicates @ directions.T, [tail, 1 - tail], axis=0
        )
        lower, upper = np.where(np.isnan(errors), np.nan, estimates + moves)
        return lower, upper

    @property
    def _theta_directions(self) -> Array:
        solution = self.fit.solution
        return np.vstack([solution.intercept_whitener, solution.whitener[1:]])[1 - self.fit.has_intercept :]

    def _about_origin(self, L: ArrayLike) -> Array:
        """L for the parameters of [1, X − origin], in which a point near the data loses no digits."""
        L = require_finite(np.atleast_2d(as_parameters(L, len(self.fit.theta), "L")), "L")
        if L.ndim != 2:
            raise DataError("shape", f"L must have rows and columns, not shape {L.shape}")
        if not self.fit.has_intercept:
            return np.pad(L, ((0, 0), (1, 0)))
        return L - L[:, :1] * np.append(0, self.fit.solution.origin[:-1])

    def _estimates(self, shifted: Array) -> Array:
        solution = self.fit.solution
        return shifted[:, 0] * solution.origin[-1] + shifted @ solution.shifted.high


def _row_basis(rows: Array) -> Array:
    """Independent rows with the same span, by Gram-Schmidt, which leaves a column of zeros exactly zero."""
    basis = np.empty((0, rows.shape[1]))
    for row in rows:
        rest = row - (basis @ row) @ basis
        rest -= (basis @ rest) @ basis
        if (length := np.linalg.norm(rest)) > 1e-12 * np.linalg.norm(row):
            basis = np.vstack([basis, rest / length])
    return basis
