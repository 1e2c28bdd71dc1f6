"""A design's inputs and their values, as the reader knows them."""

import numpy as np

from linreg_app.analysis.design import NamedDesign
from linreg_app.analysis.expressions import CALENDAR_CATEGORIES
from linreg_app.analysis.syntax import Call, Name, Node, is_call
from linreg_app.days import date_after
from linreg_app.figures.numbers import number
from linreg_app.tables.dataset import Dataset
from linreg_app.texts import Texts, catalog
from linreg_core.stats.design import Input


def digits_for(variable: Input) -> int:
    """Enough significant digits to tell the input's values apart, even near 1e12."""
    spare = np.log10(abs(variable.mean) / variable.spread) if variable.mean and variable.spread else 0
    return int(np.clip(spare + 3, 4, 15))


def moment(origin: np.datetime64, days: float) -> str:
    """A date, with the time of day unless that is midnight."""
    when = np.datetime_as_string(date_after(origin, days), unit="s")
    return str(when).removesuffix("T00:00:00").replace("T", " ")


class InputNames:
    def __init__(self, t: Texts, data: Dataset, named: NamedDesign) -> None:
        self.t, self.data, self.named = t, data, named

    def column_label(self, name: str) -> str:
        return self.data.label(self.t, name)

    def label(self, variable: Input) -> str:
        match self._expression(variable):
            case Call(period, (Name(column),)) if period in CALENDAR_CATEGORIES:
                return self.t(f"model.calendar.{period}", name=self.column_label(column))
        return self.column_label(variable.name)

    def value(self, variable: Input, value: float) -> str:
        """One value of an input as the reader knows it: a level, a date or a number."""
        if variable.levels:
            level = variable.levels[int(value)]
            if is_call(expression := self._expression(variable), "month", "weekday"):
                return self.t(f"model.calendar.{expression.operation}_names").split()[int(level) - 1]
            return self.level(variable.name, level)
        if variable.origin is not None:
            return moment(variable.origin, value)
        return number(value, digits_for(variable))

    def level(self, column: str, level: str) -> str:
        return catalog(self.t.language).get(f"examples.{self.data.key}.{column}.{level}", level)

    def _expression(self, variable: Input) -> Node:
        known = self.named.variables.get(variable)
        return known.expression if known else Name(variable.name)
