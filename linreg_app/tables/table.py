"""A table that was read, with its receipt."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from linreg_app.tables.notes import Note
from linreg_app.tables.options import Kind, ReadOptions
from linreg_app.tables.questions import Question
from linreg_app.texts import Texts


@dataclass(frozen=True, eq=False)
class Table:
    """`frame` is indexed by each row's number in the user's file, as a spreadsheet shows it."""

    frame: pd.DataFrame
    notes: tuple[Note, ...]
    reading: ReadOptions
    sheets: tuple[str, ...]
    kinds: Mapping[str, Kind]
    units: Mapping[str, str]
    identifiers: tuple[str, ...]
    questions: tuple[Question, ...]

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
