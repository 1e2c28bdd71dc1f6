"""Columns as arrays with names, ready to fit and to draw."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

import linreg_core as core
from linreg_app.figures.axes import Axis, Span, date_ticks, shorten, span_of
from linreg_app.figures.numbers import count, superscript
from linreg_app.memo import Memo
from linreg_app.texts import Texts
from linreg_core.arrays import Array, Indices
from linreg_core.lazy import cached_property

MOST_DRAWN = 5000


def rows_to_draw(columns: Sequence[Array], most: int = MOST_DRAWN) -> Indices:
    """At most `most` rows, rising: the extremes of each column, and a fixed random choice of the rest."""
    rows = len(columns[0])
    if rows <= most:
        return np.arange(rows)
    each = max(1, most // (50 * len(columns)))
    ends = [np.argpartition(sign * column, each)[:each] for column in columns for sign in (1, -1)]
    others = np.random.default_rng(0).choice(rows, most - each * len(ends), replace=False)
    return np.unique(np.concatenate([*ends, others]))


def drawn_remark(t: Texts, drawn: Indices, rows: int) -> str:
    return t("app.rows.drawn", drawn=count(len(drawn)), rows=count(rows)) if len(drawn) < rows else ""


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    values: Array
    origin: np.datetime64 | None = None  # for dates: `values` are days since then
    usual_span: Span | None = None

    @property
    def short(self) -> str:
        return shorten(self.name, 24)

    @cached_property
    def span(self) -> Span:
        """The usual span while it holds every value, so that axes keep still as points move."""
        least, most = self.values.min(), self.values.max()
        low, high = span_of([least, most])
        if self.usual_span is None:
            return low, high
        start, end = self.usual_span
        return start if start <= least else low, end if end >= most else high

    def axis(self, span: Span | None = None) -> Axis:
        span = span or self.span
        return Axis(self.name, span, ticks=None if self.origin is None else date_ticks(self.origin, span))


@dataclass(frozen=True, eq=False)
class Selection:
    """Features and a target on the rows that have them all. What is costly is computed once."""

    features: tuple[Variable, ...]
    y: Variable
    row_numbers: Indices
    incomplete: int = 0  # rows left out for a missing value
    truth: Array | None = None
    memo: Memo = field(default_factory=Memo, init=False, repr=False)

    @property
    def x(self) -> Variable:
        return self.features[0]

    @property
    def rows(self) -> int:
        return len(self.row_numbers)

    @cached_property
    def names(self) -> list[str]:
        return [feature.short for feature in self.features]

    @cached_property
    def X(self) -> Array:
        return np.array([feature.values for feature in self.features]).T

    @cached_property
    def moments(self) -> core.Moments:
        return core.moments(self.X, self.y.values)

    @cached_property
    def fit(self) -> core.Fit:
        return core.fit_ols(self.X, self.y.values)

    @cached_property
    def pearson(self) -> core.Correlation:
        return core.pearson(self.x.values, self.y.values)

    @cached_property
    def spearman(self) -> core.Correlation:
        return core.spearman(self.x.values, self.y.values)

    @cached_property
    def drawn(self) -> Indices:
        return rows_to_draw([variable.values for variable in (*self.features[:2], self.y)])

    @cached_property
    def powers(self) -> "Selection":
        """z to z⁶ as features, where z is x standardized."""
        z = (self.x.values - self.moments.x_mean[0]) / self.moments.divisors[0]
        columns = np.cumprod(np.broadcast_to(z, (6, len(z))), axis=0)
        features = (Variable("x" + superscript(k) * (k > 1), column) for k, column in enumerate(columns, 1))
        return Selection(tuple(features), self.y, self.row_numbers, self.incomplete)

    def subset(self, rows: Indices) -> "Selection":
        features = tuple(replace(feature, values=feature.values[rows]) for feature in self.features)
        return Selection(features, replace(self.y, values=self.y.values[rows]), self.row_numbers[rows])

    def sample(self, most: int, seed: int = 0) -> Indices:
        """At most `most` rows at random, rising, with no favour to extremes."""
        return np.sort(np.random.default_rng(seed).choice(self.rows, min(most, self.rows), replace=False))

    def remarks(self, t: Texts, *, drawn: bool = True) -> str:
        """What a reader must know about the rows behind a picture; `drawn` if it shows `self.drawn`."""
        return t.join(
            drawn_remark(t, self.drawn, self.rows) if drawn else "",
            t("app.rows.incomplete", rows=count(self.incomplete)) if self.incomplete else "",
            *(
                t("app.rows.days", name=variable.short, origin=variable.origin)
                for variable in (*self.features[:2], self.y)
                if variable.origin is not None
            ),
        )
