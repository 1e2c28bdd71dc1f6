"""From named inputs to a design matrix: logs, powers, dummies and their products."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import add
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Indices, Mask
from ..lazy import cached_property
from ..moments import Moments, moments_of_rows
from ..ols import Fit, fit_ols
from ..validation import fold_labels, fold_moments
from .dates import is_regular

FOLDS = 10


@dataclass(frozen=True, eq=False)
class Input:
    """One variable on the rows used. A category's values are positions in `levels`."""

    name: str
    values: Array
    log: bool = False
    levels: tuple[str, ...] = ()
    reference: int = 0
    origin: np.datetime64 | None = None  # for dates: `values` are days since then

    @cached_property
    def span(self) -> tuple[float, float]:
        return float(self.values.min()), float(self.values.max())

    @cached_property
    def mean(self) -> float:
        return float(self.values.mean())

    @cached_property
    def spread(self) -> float:
        """σ, dividing by m − 1."""
        with np.errstate(over="ignore"):  # what overflows is refused by the fit
            return float(self.values.std(ddof=1))

    @cached_property
    def counts(self) -> Indices:
        """How many rows each level has."""
        return np.bincount(self.values.astype(np.intp), minlength=len(self.levels))

    @cached_property
    def typical(self) -> float:
        """The reference level, or a round value near the mean (the geometric mean under a log)."""
        if self.levels:
            return float(self.reference)
        middle = math.exp(np.log(self.values).mean()) if self.log else self.mean
        size = min(self.spread, middle) if self.log else self.spread
        if 0 < size < math.inf:
            digits = 1 - math.floor(math.log10(size))
            is_whole = not (self.values[:1000] % 1).any()
            middle = round(middle, min(digits, 0) if is_whole else digits)
        return min(max(middle, self.span[0]), self.span[1])


class Factor(NamedTuple):
    """[input = level]; or (input − centre)^power, or log(input / centre)^power for a logged input."""

    input: int
    level: int | None = None
    power: int = 1
    centre: float | None = None


Column = tuple[Factor, ...]  # the product of its factors
Term = Column  # without levels: it stands for all of a category's dummies


class Grouping(NamedTuple):
    """A column that says which rows belong together, as a person's number does in a panel."""

    name: str
    codes: Indices  # from 0; −1 where unknown


class Timeline(NamedTuple):
    """When each row was observed."""

    name: str
    dates: np.ndarray
    is_feature: bool  # the model is then judged on the latest rows


class Dropped(NamedTuple):
    """Rows that are not in the fit. Each is listed once, under the first reason that applies."""

    reason: str  # such as "by_hand", "missing" or "not_positive"
    name: str
    rows: Indices


@dataclass(frozen=True, eq=False)
class Design:
    """What is to be fitted. Whatever needs a pass over the rows is computed once, for every method."""

    target: Input
    inputs: tuple[Input, ...]
    columns: tuple[Column, ...]
    row_numbers: Indices
    dropped: tuple[Dropped, ...] = ()
    timeline: Timeline | None = None
    find_groupings: Callable[[], Sequence[Grouping]] = tuple  # called only if the residuals are checked
    weights: Array | None = None  # inverse variances, all above 0
    intercept: bool = True

    @property
    def rows(self) -> int:
        return len(self.row_numbers)

    @cached_property
    def X(self) -> Array:
        return self.matrix([variable.values for variable in self.inputs], self.rows)

    @cached_property
    def y(self) -> Array:
        return np.log(self.target.values) if self.target.log else self.target.values

    @cached_property
    def least_squares(self) -> Fit:
        return fit_ols(self.X, self.y, intercept=self.intercept, weights=self.weights)

    def weighted(self, values: Array) -> Array:
        """Each row's value times √weight, which gives every row's noise the same size."""
        return values if self.weights is None else values * np.sqrt(self.weights)

    def keeping(self, terms: Iterable[int]) -> "Design":
        """The same rows with only these terms, and the inputs that they use."""
        groups = list(self.terms.values())
        columns = [self.columns[j] for term in sorted(terms) for j in groups[term]]
        used = sorted({factor.input for column in columns for factor in column})
        renumbered = (tuple(f._replace(input=used.index(f.input)) for f in column) for column in columns)
        return replace(self, inputs=tuple(self.inputs[i] for i in used), columns=tuple(renumbered))

    @cached_property
    def times(self) -> np.ndarray | None:
        """Dates that say how the rows follow one another, as birthdays would not. None keeps their order."""
        if not self.timeline:
            return None
        dates = self.timeline.dates
        is_series = self.timeline.is_feature or (len(np.unique(dates)) == self.rows and is_regular(dates))
        return dates if is_series else None

    @cached_property
    def latest_fifth(self) -> Mask | None:
        """About a fifth of the rows, all later than the rest. None without times that can be cut so."""
        if not (self.timeline and self.timeline.is_feature):
            return None
        times = self.timeline.dates.astype(np.int64)
        latest = times > np.quantile(times, 0.8, method="lower")
        return latest if 0 < latest.sum() <= self.rows - 4 else None

    @cached_property
    def fold_labels(self) -> Indices:
        return fold_labels(self.rows, FOLDS)

    @cached_property
    def folds(self) -> list[Moments]:
        return fold_moments(self.X, self.y, folds=FOLDS, weights=self.weights)

    def moments_of(self, rows: Indices) -> Moments:
        return moments_of_rows(self.X, self.y, rows, self.weights)

    @cached_property
    def moments(self) -> Moments:
        return reduce(add, self.folds)

    @property
    def variance(self) -> float:
        """What R² is measured against: y's mean square about its mean or, with no intercept, about 0."""
        moments = self.moments
        return moments.yy / moments.total_weight + (not self.intercept) * moments.y_mean**2

    @cached_property
    def terms(self) -> dict[Term, list[int]]:
        """The columns that stand or fall together, such as a category's dummies, keyed without levels."""
        groups: dict[Term, list[int]] = {}
        for j, column in enumerate(self.columns):
            groups.setdefault(tuple(factor._replace(level=None) for factor in column), []).append(j)
        return groups

    @cached_property
    def compound_terms(self) -> list[Term]:
        """The powers and products."""
        return [term for term in self.terms if len(term) > 1 or term[0].power > 1]

    def matrix(self, values: Sequence[Array], rows: int) -> Array:
        """The design matrix for these values of the inputs."""
        transposed = np.empty((len(self.columns), rows))
        with np.errstate(all="ignore"):  # what overflows is refused by the fit
            for out, column in zip(transposed, self.columns, strict=True):
                out[:] = reduce(np.multiply, (self._factor(f, values[f.input]) for f in column))
        return transposed.T

    def in_target_units(self, predicted: Array) -> Array:
        with np.errstate(over="ignore"):
            return np.exp(predicted) if self.target.log else predicted

    def _factor(self, factor: Factor, values: Array) -> Array:
        if factor.level is not None:
            return (values == factor.level).astype(float)
        if self.inputs[factor.input].log:
            values = np.log(values / (factor.centre or 1))
        elif factor.centre:
            values = values - factor.centre
        return values if factor.power == 1 else values**factor.power
