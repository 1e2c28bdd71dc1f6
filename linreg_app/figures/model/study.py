"""A fitted model with the words for its parts, which every view of it starts from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg_app.days import date_after
from linreg_app.figures.axes import Axis, Span, date_ticks, shorten
from linreg_app.figures.numbers import count, number, signed, superscript
from linreg_app.figures.scatter import dot_style
from linreg_app.figures.variables import drawn_remark, rows_to_draw
from linreg_app.memo import Memo
from linreg_app.texts import Texts, catalog
from linreg_core.arrays import Indices
from linreg_core.lazy import cached_property
from linreg_core.stats.checks import Checks
from linreg_core.stats.design import Column, Design, Factor, Input
from linreg_core.stats.inference import Inference
from linreg_core.stats.model import Model

LISTED = 5  # names or rows in one sentence


def small_dots(rows: int) -> dict[str, Any]:
    """The style of points in a panel that shares the screen with others."""
    style = dot_style(rows)
    return style | {"size": max(1.4, 0.75 * style["size"])}


def digits_for(variable: Input) -> int:
    """Enough significant digits to tell the input's values apart, even near 1e12."""
    spare = np.log10(abs(variable.mean) / variable.spread) if variable.mean and variable.spread else 0
    return int(np.clip(spare + 3, 4, 15))


def moment(origin: np.datetime64, days: float) -> str:
    """A date, with the time of day unless that is midnight."""
    when = np.datetime_as_string(date_after(origin, days), unit="s")
    return str(when).removesuffix("T00:00:00").replace("T", " ")


@dataclass(frozen=True, eq=False)
class Study:
    """`memo` outlives the study, and holds what needs a pass over the rows but no words."""

    t: Texts
    checks: Checks
    memo: Memo
    source: str  # the data set's key
    title: str
    labels: Mapping[str, str]  # of every column of the data
    robust: bool = False
    level: float = 0.95
    restating: Sequence[str] = ()  # columns that are functions of the target

    @property
    def model(self) -> Model:
        return self.checks.model

    @property
    def design(self) -> Design:
        return self.model.design

    @cached_property
    def inference(self) -> Inference | None:
        return self.model.inference(self.robust, self.level)

    @property
    def level_name(self) -> str:
        return f"{self.level:.0%}"

    @property
    def target(self) -> str:
        return self.label(self.design.target)

    @property
    def response(self) -> str:
        """What is fitted: the target or its log."""
        return f"ln({self.target})" if self.design.target.log else self.target

    @cached_property
    def names(self) -> list[str]:
        return [self.name(column) for column in self.design.columns]

    @property
    def drawn(self) -> Indices:
        """The rows that the summary draws."""
        return self.memo("drawn", lambda: rows_to_draw([self.model.fitted, self.model.residuals]))

    def label(self, variable: Input) -> str:
        return self.labels[variable.name]

    def name(self, column: Column, *, in_product: bool = False) -> str:
        """In a product, a dummy stands in brackets."""
        bracketed = in_product or len(column) > 1
        names = ((self._factor_name(factor), factor.level is not None) for factor in column)
        return " × ".join(f"[{name}]" if bracketed and is_dummy else name for name, is_dummy in names)

    def value(self, variable: Input, value: float) -> str:
        """One value of an input as the reader knows it: a level, a date or a number."""
        if variable.levels:
            level = variable.levels[int(value)]
            return catalog(self.t.language).get(f"examples.{self.source}.{variable.name}.{level}", level)
        if variable.origin is not None:
            return moment(variable.origin, value)
        return number(value, digits_for(variable))

    def axis(self, variable: Input, span: Span, title: str | None = None) -> Axis:
        ticks = None if variable.origin is None else date_ticks(variable.origin, span)
        return Axis(title or self.label(variable), span, ticks=ticks)

    def quoted(self, names: Sequence[str], most: int = LISTED) -> str:
        shown = self.t.listed(self.t("model.quote", text=shorten(name, 60)) for name in names[:most])
        more = len(names) - most
        return self.t("model.and_more", items=shown, more=count(more)) if more > 0 else shown

    def file_rows(self, numbers: Sequence[int] | Indices) -> str:
        key = "one_row" if len(numbers) == 1 else "many_rows" if len(numbers) <= LISTED else "more_rows"
        shown = self.t.listed(map(str, numbers[:LISTED]))
        return self.t(f"model.{key}", rows=shown, more=count(len(numbers) - LISTED))

    def rows(self, positions: Sequence[int]) -> str:
        return self.file_rows(self.design.row_numbers[list(positions)])

    def drawn_remark(self, drawn: Indices) -> str:
        rows = self.design.rows
        return drawn_remark(self.t, drawn, rows)

    def _factor_name(self, factor: Factor) -> str:
        variable = self.design.inputs[factor.input]
        name = self.label(variable)
        if factor.level is not None:
            return f"{name} = {self.value(variable, factor.level)}"
        if variable.log:
            name = f"ln({name} / {self.value(variable, factor.centre)})" if factor.centre else f"ln({name})"
        elif factor.centre and variable.origin is not None:
            name = f"({name} − {self.value(variable, factor.centre)})"
        elif factor.centre:
            name = f"({name} {signed(-factor.centre, 15)})"
        return name + superscript(factor.power) * (factor.power > 1)
