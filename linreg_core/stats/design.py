"""From named inputs to a design matrix: logs, powers, dummies and their products."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Indices, Mask
from ..lazy import cached_property
from ..moments import Moments, moments_of_rows
from ..ols import Fit, fit_ols
from ..validation import fold_labels

FOLDS = 10
_MOST_RUNS = 20_000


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


class Dropped(NamedTuple):
    """Rows that are not in the fit. Each is listed once, under the first reason that applies."""

    reason: str  # "by_hand", "missing" or "not_positive"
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
    times: Array | None = None  # when each row was observed, if a date is among the features
    groupings: tuple[Grouping, ...] = ()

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
        return fit_ols(self.X, self.y)

    def orthonormal(self, rows: Indices) -> Array:
        """These rows in the orthonormal columns of the least-squares fit."""
        return np.concatenate([Q for _, Q in self.least_squares.solution.whitened(self.X[rows])])

    @cached_property
    def aliases(self) -> Array:
        """The aliased columns, measured from the fit's origin, in terms of the orthonormal ones."""
        fit, aliased = self.least_squares, list(self.least_squares.aliased)
        origin, blocks = fit.solution.origin[aliased], fit.solution.whitened(fit.X) if aliased else ()
        return sum(
            (Q.T @ (fit.X[block, aliased] - origin) for block, Q in blocks),
            np.zeros((fit.rank, len(aliased))),
        )

    @cached_property
    def latest_fifth(self) -> Mask | None:
        """About a fifth of the rows, all later than the rest. None without times that can be cut so."""
        if self.times is None:
            return None
        latest = self.times > np.quantile(self.times, 0.8, method="lower")
        return latest if 0 < latest.sum() <= self.rows - 4 else None

    @cached_property
    def fold_labels(self) -> Indices:
        """Rows are dealt out at random; in a large table in short runs, which are far faster to gather."""
        run = max(1, self.rows // _MOST_RUNS)
        return np.repeat(fold_labels(-(-self.rows // run), FOLDS).astype(np.int8), run)[: self.rows]

    @cached_property
    def folds(self) -> list[Moments]:
        labels = self.fold_labels
        return [self.moments_of(np.flatnonzero(labels == k)) for k in range(labels.max() + 1)]

    def moments_of(self, rows: Indices) -> Moments:
        return moments_of_rows(self.X, self.y, rows)

    @cached_property
    def moments(self) -> Moments:
        return reduce(add, self.folds)

    @cached_property
    def terms(self) -> dict[Term, list[int]]:
        """The columns that stand or fall together, such as a category's dummies, keyed without levels."""
        groups: dict[Term, list[int]] = {}
        for j, column in enumerate(self.columns):
            groups.setdefault(tuple(factor._replace(level=None) for factor in column), []).append(j)
        return groups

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
