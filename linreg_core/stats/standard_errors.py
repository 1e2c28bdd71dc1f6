"""Kinds of standard errors: what each assumes about the noise, and the variance that it estimates.

With Q the model's columns made orthonormal, the estimate is Qᵀy. Its error is the sum of the rows' scores,
sᵢ = weightᵢ·residualᵢ·Qᵢ, and each kind is one way to estimate the variance of that sum.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Indices, as_count, row_blocks
from ..errors import DataError

if TYPE_CHECKING:
    from ..ols import Fit

# Above this leverage a row is fitted exactly whatever its y, so its residual says nothing about its noise.
FULL_LEVERAGE = 1 - 1e-10


@dataclass(frozen=True, eq=False)
class Unknown:
    """Directions whose variance cannot be estimated.

    A combination of coefficients has no error if more than `tolerance` of its squared length lies along them.
    """

    directions: Array  # (k, rank)
    tolerance: float
    reason: str


@dataclass(frozen=True, eq=False)
class Variance:
    """The variance of Qᵀy in units of σ², and the degrees of freedom of tests that use it."""

    df: int
    matrix: Array | None = None  # (rank, rank); None for the identity
    unknown: Unknown | None = None
    replicates: Array | None = None  # (resamples, rank): how far each resample moves Qᵀy, in units of σ


class Errors(Protocol):
    """A kind of standard errors, to pass to `Fit.covariance`."""

    def variance(self, fit: "Fit") -> Variance: ...


@dataclass(frozen=True)
class Classical:
    """Independent rows, each with variance σ² / weight."""

    def variance(self, fit: "Fit") -> Variance:
        return Variance(fit.df_resid)


@dataclass(frozen=True)
class HC1:
    """Independent rows whose noise differs in size: m/(m − k)·Σ sᵢ·sᵢᵀ, Stata's `robust`."""

    def variance(self, fit: "Fit") -> Variance:
        matrix = np.zeros((fit.rank, fit.rank))
        for _, scores in _scores(fit):
            matrix += scores.T @ scores
        return Variance(fit.df_resid, matrix * _small_sample(fit))


@dataclass(frozen=True)
class HC3:
    """Like HC1, and safer on few rows: Σ sᵢ·sᵢᵀ / (1 − leverageᵢ)²."""

    def variance(self, fit: "Fit") -> Variance:
        matrix, alone, residuals = np.zeros((fit.rank, fit.rank)), [], unit_residuals(fit)
        for block, rows in fit.orthonormal_rows():
            leverage = np.vecdot(rows, rows)
            full = leverage > FULL_LEVERAGE
            alone.append(rows[full])
            rows *= (residuals[block] / np.where(full, np.inf, 1 - leverage))[:, None]
            matrix += rows.T @ rows
        unknown = Unknown(np.concatenate(alone), 1e-16, "leverage_one") if any(map(len, alone)) else None
        return Variance(fit.df_resid, matrix, unknown)


@dataclass(frozen=True, eq=False)
class Clustered:
    """Rows with the same label in `groups` may be related in any way; the G clusters are independent.

    G/(G − 1)·(m − 1)/(m − k)·Σ s·sᵀ over the clusters' summed scores, with tests on G − 1 degrees of freedom.
    """

    groups: ArrayLike = field(repr=False)

    def variance(self, fit: "Fit") -> Variance:
        clusters, count = _numbered(_labels(self.groups, fit.rows, "groups"))
        if count < 2:
            raise DataError("one_cluster", "clustered errors need at least two clusters")
        sums, columns = np.zeros((count, fit.rank)), np.arange(fit.rank)
        for block, scores in _scores(fit):  # add.at is quick only on flat arrays
            np.add.at(sums.ravel(), (clusters[block, None] * fit.rank + columns).ravel(), scores.ravel())
        factor = count / (count - 1) * (fit.rows - 1) / fit.rows * _small_sample(fit)
        return Variance(count - 1, factor * (sums.T @ sums))


@dataclass(frozen=True, eq=False)
class NeweyWest:
    """Rows up to `lags` apart may be related: m/(m − k)·Σ (1 − |i − j|/(lags + 1))·sᵢ·sⱼᵀ over such pairs.

    `times` holds each row's time, if the rows are not already in time order. Ties keep their order.
    """

    lags: int
    times: ArrayLike | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "lags", as_setting(self.lags, "lags", 0, "bad_lags"))

    def variance(self, fit: "Fit") -> Variance:
        if self.lags >= fit.rows:
            raise DataError("too_many_lags", f"{self.lags} lags need more than {fit.rows} rows")
        # Two rows share lags + 1 − |i − j| windows of lags + 1 rows, so the windows' sums give the weights.
        window = self.lags + 1
        matrix, totals = np.zeros((fit.rank, fit.rank)), np.zeros((window, fit.rank))
        for _, scores in _scores(fit, self._order(fit.rows)):
            totals = np.concatenate([totals[-window:], scores])
            np.cumsum(totals[window - 1 :], axis=0, out=totals[window - 1 :])
            sums = totals[window:] - totals[:-window]
            matrix += sums.T @ sums
        overhanging = totals[-1] - totals[-window:]
        matrix += overhanging.T @ overhanging
        return Variance(fit.df_resid, matrix * (_small_sample(fit) / window))

    def _order(self, rows: int) -> Indices | None:
        if self.times is None:
            return None
        times = _labels(self.times, rows, "times")
        return None if (times[1:] >= times[:-1]).all() else np.argsort(times, kind="stable")


def as_setting(value: object, name: str, minimum: int, code: str) -> int:
    """A whole number, refused under a code of its own."""
    try:
        return as_count(value, name, minimum)
    except DataError as error:
        raise DataError(code, error.message) from None


def unit_residuals(fit: "Fit") -> Array:
    """Weighted residuals over σ; zeros for a fit that leaves none."""
    return fit.weighted_residuals / fit.sigma if fit.sigma > 0 else np.zeros(fit.rows)


def _scores(fit: "Fit", order: Indices | None = None) -> Iterator[tuple[slice | Indices, Array]]:
    """The rows' scores over σ, block by block."""
    residuals = unit_residuals(fit)
    for block, rows in fit.orthonormal_rows() if order is None else _reordered_rows(fit, order):
        rows *= residuals[block, None]
        yield block, rows


def _reordered_rows(fit: "Fit", order: Indices) -> Iterator[tuple[Indices, Array]]:
    """Q is made whole first, since picking rows from a column-major X would miss the cache at every cell."""
    whole = np.empty((fit.rows, fit.rank))
    for block, rows in fit.orthonormal_rows():
        whole[block] = rows
    for block in row_blocks(*whole.shape):
        yield order[block], whole.take(order[block], axis=0)


def _small_sample(fit: "Fit") -> float:
    return fit.rows / max(fit.df_resid, 1)


def _labels(values: ArrayLike, rows: int, name: str) -> np.ndarray:
    """One number, date or text for each row."""
    labels = np.asarray(values)
    if labels.shape != (rows,):
        raise DataError("shape", f"{name} must have one value for each of {rows} rows, not {labels.shape}")
    try:
        missing = (labels != labels).any()
        if labels.dtype == object:
            labels = np.unique(labels, return_inverse=True)[1]
    except TypeError:  # None and pandas' NA can be neither compared nor sorted
        missing = True
    if missing:
        raise DataError("missing_label", f"{name} has missing values, or mixes text with numbers")
    return labels


def _numbered(labels: np.ndarray) -> tuple[Indices, int]:
    """Each label's place among the distinct ones, and their count. Small whole numbers need no sorting."""
    if labels.dtype.kind in "iuf" and labels.min() >= 0 and labels.max() < 4 * len(labels):
        whole = labels.astype(np.intp)
        if (whole == labels).all():
            places = np.cumsum(np.bincount(whole) > 0) - 1
            return places[whole], int(places[-1]) + 1
    distinct, places = np.unique(labels, return_inverse=True)
    return places, len(distinct)
