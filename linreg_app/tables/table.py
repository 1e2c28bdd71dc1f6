"""A table that was read, with its receipt."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from linreg_app.tables.notes import Note
from linreg_app.tables.options import Kind, ReadOptions, Record
from linreg_app.tables.questions import PREVIEW_COLUMNS, PREVIEW_ROWS, Preview, Question
from linreg_app.texts import Texts


@dataclass(frozen=True, eq=False)
class Table:
    """`frame` is indexed by each row's number in the user's file, as a spreadsheet shows it.

    `reading` gives this same table again, with every open question answered by its first choice.
    """

    frame: pd.DataFrame
    notes: tuple[Note, ...]
    reading: ReadOptions
    sheets: tuple[str, ...]
    questions: tuple[Question, ...]

    @property
    def record(self) -> Record:
        assert self.reading.record
        return self.reading.record

    @property
    def kinds(self) -> Mapping[str, Kind]:
        return {column.name: column.kind for column in self.record.columns}

    @property
    def units(self) -> Mapping[str, str]:
        return {column.name: column.unit for column in self.record.columns if column.unit}

    @property
    def identifiers(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.record.columns if column.identifier)

    @property
    def preview(self) -> Preview:
        head = self.frame.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS].astype("str").fillna("")
        return tuple(head.columns), *(
            tuple(cell.removesuffix(".0") for cell in row) for row in head.to_numpy()
        )

    def left_out_cells(self, t: Texts | None = None) -> pd.DataFrame:
        """Everything left out: `row`, `column` (empty for a whole row), its `text` and the `reason`."""
        t = t or Texts()
        parts = [
            pd.DataFrame(
                {
                    "row": place.rows,
                    "column": place.column or "",
                    "text": place.texts.to_pandas() if place.texts else "",
                    "reason": t(f"reading.reason.{note.code}"),
                }
            )
            for note in self.notes
            if note.left_out
            for place in note.places
        ]
        if not parts:
            return pd.DataFrame(columns=["row", "column", "text", "reason"])
        return pd.concat(parts).sort_values("row", kind="stable", ignore_index=True)
