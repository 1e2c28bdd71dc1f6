"""The data set that every page works on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Self

import numpy as np
import pandas as pd

from linreg_app.days import date_after, days_since
from linreg_app.memo import Memo
from linreg_app.tables.guesses import likeliest_target
from linreg_app.tables.table import Table
from linreg_app.texts import Texts, catalog
from linreg_core import correlation_matrix
from linreg_core.arrays import Array, Indices
from linreg_core.lazy import cached_property

UPLOAD = "upload"
NEAR_COPY = 0.9999  # in |r|


@dataclass(frozen=True, eq=False)
class Dataset:
    """`frame` is indexed by row number and is never changed: an edit makes a new data set."""

    key: str  # an example's name, "generated" or UPLOAD
    frame: pd.DataFrame
    x: str  # the columns to open on; empty if there is none
    y: str
    file_name: str = ""
    units: Mapping[str, str] = field(default_factory=dict)
    identifiers: tuple[str, ...] = ()
    coded: tuple[str, ...] = ()  # number columns that stand for categories, such as a date's month
    made_from: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # each added column's own ones
    truth: Mapping[str, float] = field(default_factory=dict)  # true coefficients for predicting `y`
    spans: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # axis ranges to keep still
    unedited: "Dataset | None" = None
    memo: Memo = field(default_factory=lambda: Memo(8), init=False, repr=False)
    model_memo: Memo = field(default_factory=lambda: Memo(8), init=False, repr=False)

    @classmethod
    def from_table(cls, table: Table, file_name: str) -> Self:
        unchosen = cls(UPLOAD, table.frame, "", "", file_name, table.units, table.identifiers)
        x, y = unchosen._telling_pair()
        return replace(unchosen, x=x, y=y)

    @cached_property
    def numeric(self) -> tuple[str, ...]:
        """Number and date columns."""
        return tuple(str(name) for name, dtype in self.frame.dtypes.items() if dtype.kind in "fM")

    @cached_property
    def usable(self) -> tuple[str, ...]:
        """The numeric columns that are fair default features: no IDs, not constant, at least half filled."""
        return tuple(
            name
            for name in self.numeric
            if name not in self.identifiers
            and 2 * (column := self.frame[name]).count() >= len(column)
            and (column.head(100).nunique() > 1 or column.min() != column.max())
        )

    @cached_property
    def origins(self) -> Mapping[str, np.datetime64]:
        """The day from which each date column is counted."""
        if self.unedited:
            return self.unedited.origins
        firsts = {name: self.frame[name].min() for name in self.numeric if self.frame[name].dtype.kind == "M"}
        return {
            name: np.datetime64(0 if pd.isna(first) else first.date(), "D") for name, first in firsts.items()
        }

    def values(self, column: str) -> Array:
        """A numeric column as floats, NaN where missing. Dates become days since their origin."""
        values = self.frame[column].to_numpy()
        return days_since(self.origins[column], values) if column in self.origins else values

    def own_columns(self, names: Iterable[str]) -> tuple[str, ...]:
        """The file's own columns from which these are made."""
        made = (self.made_from.get(name, [name]) for name in names)
        return tuple(dict.fromkeys(chain.from_iterable(made)))

    def title(self, t: Texts) -> str:
        return self.file_name or t(f"examples.{self.key}.name")

    def label(self, t: Texts, column: str) -> str:
        """The column's name for the reader: translated for an example, else with its unit."""
        unit = self.units.get(column)
        own = f"{column} ({unit})" if unit and unit not in column else column
        return catalog(t.language).get(f"examples.{self.key}.columns.{column}", own)

    def with_row(self, row: int | None, columns: Sequence[str], values: Sequence[float]) -> Self:
        """With these cells of a row changed; or, for None, with a new row that has only them."""
        cells = {
            name: date_after(self.origins[name], value) if name in self.origins else value
            for name, value in zip(columns, values, strict=True)
        }
        if row is None:
            row = int(max(self.frame.index.max(), (self.unedited or self).frame.index.max())) + 1
        frame = self.frame.reindex(self.frame.index.union([row]))
        for name, cell in cells.items():
            frame.loc[row, name] = cell
        return replace(self, frame=frame, unedited=self.unedited or self)

    def without_row(self, row: int) -> Self:
        return replace(self, frame=self.frame.drop(index=row), unedited=self.unedited or self)

    def correlations(self, columns: Sequence[str], rows: Indices | slice) -> Array:
        """r between these columns on these rows, for a guess or a default."""
        table = np.column_stack([self.values(name)[rows] for name in columns])
        # Brought near 1, so that not even the largest floats overflow.
        return correlation_matrix(table / np.fmax.reduce(np.abs(table), initial=1e-300))

    def _telling_pair(self) -> tuple[str, str]:
        """y is the likeliest target; x is what follows it most closely, or a date if nothing does well."""
        columns = [*self.usable, *(name for name in self.numeric if name not in self.usable)]
        if len(columns) < 2:
            return "", "".join(columns)
        columns = columns[: max(2, len(self.usable))]
        rows = slice(None, None, max(1, len(self.frame) // 2000))
        y = likeliest_target(
            self.frame.iloc[rows][[name for name in columns if name not in self.identifiers] or columns]
        )
        others = [name for name in columns if name != y][:50]
        closeness = np.nan_to_num(np.abs(self.correlations([y, *others], rows)[0, 1:]))
        copies = closeness > NEAR_COPY
        if (
            closeness[~copies].max(initial=0) > 0.7
        ):  # with a real predictor at hand, those are y in other units
            closeness[copies] = 0
        closeness = np.maximum(closeness, [0.6 * (name in self.origins) for name in others])
        return others[int(closeness.argmax())], y
