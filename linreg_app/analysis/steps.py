"""Steps that prepare a table. The table as read never changes: the steps are run on it in order."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import msgspec
import pandas as pd

from linreg_app.analysis.errors import MAX_CELLS, MAX_STEPS, ModelError, require_within
from linreg_app.analysis.expressions import CALENDAR_CATEGORIES, column_of, evaluate, holds, kind_of
from linreg_app.analysis.syntax import is_call, names_in, parse, renamed
from linreg_app.tables import read_date, read_number
from linreg_app.tables.dataset import Dataset


class _Stored(msgspec.Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True):
    """In a project file, a step's `kind` is its tag."""


class Filter(_Stored, tag="filter", frozen=True):
    """Keeps the rows for which the condition is true."""

    condition: str

    @property
    def needs(self) -> tuple[str, ...]:
        return names_in(parse(self.condition))

    def renamed(self, names: Mapping[str, str]) -> "Filter":
        return Filter(renamed(self.condition, names))

    def apply(self, frame: pd.DataFrame) -> pd.DataFrame:
        kept = holds(parse(self.condition), frame)
        if not kept.any():
            raise ModelError("no_rows.filtered", name=self.condition[:60])
        return frame[kept]


class AddColumn(_Stored, tag="column", frozen=True):
    name: str
    expression: str

    @property
    def needs(self) -> tuple[str, ...]:
        return names_in(parse(self.expression))

    def renamed(self, names: Mapping[str, str]) -> "AddColumn":
        return AddColumn(self.name, renamed(self.expression, names))

    def apply(self, frame: pd.DataFrame) -> pd.DataFrame:
        if not self.name.strip() or self.name in frame.columns:
            raise ModelError("name_taken" if self.name.strip() else "no_name", name=self.name[:60])
        require_within("too_many_cells", len(frame) * (frame.shape[1] + 1), MAX_CELLS)
        column = evaluate(parse(self.expression), frame)
        if not column.count():
            raise ModelError("empty_column", text=self.expression[:60])
        return pd.concat([frame, column.rename(self.name)], axis=1)


class SetCell(_Stored, tag="cell", frozen=True):
    """`value` is read as a file's cell would be. Empty, it makes the cell missing."""

    row: int
    column: str
    value: str

    @property
    def needs(self) -> tuple[str, ...]:
        return (self.column,)

    def renamed(self, names: Mapping[str, str]) -> "SetCell":
        return SetCell(self.row, names.get(self.column, self.column), self.value)

    def apply(self, frame: pd.DataFrame) -> pd.DataFrame:
        column, text = column_of(frame, self.column), str(self.value).strip()
        if abs(self.row) >= 2**63 or self.row not in frame.index:
            raise ModelError("no_such_row", row=self.row)
        kind = kind_of(column)
        cell: Any = (
            (read_number if kind == "number" else read_date if kind == "date" else str)(text)
            if text
            else math.nan
        )
        changed = frame.copy(deep=False)
        changed[self.column] = (column.astype("str") if kind == "text" else column).mask(
            frame.index == self.row, cell
        )
        return changed


Step = Filter | AddColumn | SetCell


def prepare(data: Dataset, steps: Sequence[Step]) -> Dataset:
    if not steps:
        return data
    require_within("too_many_steps", len(steps), MAX_STEPS)
    frame = data.frame
    for step in steps:
        frame = step.apply(frame)
    added = [step for step in steps if isinstance(step, AddColumn)]
    coded = tuple(step.name for step in added if is_call(parse(step.expression), *CALENDAR_CATEGORIES))
    data = replace(data, frame=frame, truth={}, coded=coded)
    for step in added:
        data = replace(data, made_from={**data.made_from, step.name: data.own_columns(step.needs)})
    return data
