"""Kinds of standard errors: what each assumes about the noise, and the variance that it estimates.

With Q the model's columns made orthonormal, the estimate is Qᵀy. Its error is the sum of the rows' scores,
sᵢ = weightᵢ·residualᵢ·Qᵢ, and each kind is one way to estimate the variance of that sum.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import reduce
from operator import add
from typing import TYPE_CHECKING, Protocol

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Indices, as_count, block_rows, row_blocks
from ..errors import DataError

if TYPE_CHECKING:
    from ..ols import Fit

# Above this leverage a row is fitted exactly whatever its y, so its residual says nothing about its noise.
FULL_LEVERAGE = 1 - 1e-10
_WELL_CONDITIONED = 1e4  # the sum of the columns' VIFs, which magnifies rounding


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
        matrix = _sum_of_products(fit, (scores for _, scores in _scores(fit)))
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
        sums = np.zeros((fit.X.shape[1] + 1, count))
        for block, scores in _scores(fit):
            for totals, column in zip(sums, scores, strict=True):  # add.at is quick only on vectors
                np.add.at(totals, clusters[block], column)
        factor = count / (count - 1) * (fit.rows - 1) / fit.rows * _small_sample(fit)
        return Variance(count - 1, factor * _sum_of_products(fit, [sums]))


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
        matrix = _sum_of_products(fit, self._window_sums(fit))
        return Variance(fit.df_resid, matrix * (_small_sample(fit) / (self.lags + 1)))

    def _window_sums(self, fit: "Fit") -> Iterator[Array]:
        """The scores summed over every window, those that overhang either end included."""
        window = self.lags + 1
        totals = np.zeros((fit.X.shape[1] + 1, window))
        for _, scores in _scores(fit, self._order(fit.rows)):
            scores[:, 0] += totals[:, -1]
            totals = np.hstack([totals[:, -window:], np.cumsum(scores, axis=1, out=scores)])
            yield np.subtract(totals[:, window:], totals[:, :-window], out=scores)
        yield totals[:, -1:] - totals[:, -window:]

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
    """The rows' scores over σ in the columns [1, X − origin], as blocks (n + 1, rows) that share memory."""
    factors, origin = fit.weighted(unit_residuals(fit)), fit.solution.origin[:-1, None]
    buffer = np.empty((len(origin) + 1, min(fit.rows, block_rows(len(origin)))))
    for block in row_blocks(*fit.X.shape):
        rows, scores = block if order is None else order[block], buffer[:, : block.stop - block.start]
        scores[0] = factors[rows]
        np.subtract(fit.X[rows].T, origin, out=scores[1:])
        scores[1:] *= scores[0]
        yield rows, scores


def _sum_of_products(fit: "Fit", blocks: Iterable[Array]) -> Array:
    """Σ s·sᵀ in the orthonormal columns. Changing to them last is quicker, but magnifies rounding."""
    whitener = fit.solution.whitener
    if np.vecdot(whitener, whitener) @ fit.solution.squares < _WELL_CONDITIONED:
        return whitener.T @ reduce(add, (scores @ scores.T for scores in blocks)) @ whitener
    whitened = (whitener.T @ scores for scores in blocks)
    return reduce(add, (scores @ scores.T for scores in whitened))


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
