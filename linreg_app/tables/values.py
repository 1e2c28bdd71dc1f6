"""One typed value, read by the same rules as a file's cells."""

import numpy as np
import pyarrow as pa

from linreg_app.tables.errors import TableError
from linreg_app.tables.options import Kind
from linreg_app.tables.reading.columns import Column, read_column
from linreg_app.tables.reading.decisions import Decisions
from linreg_app.tables.reading.strings import tidy


def read_number(text: str, unit: str = "") -> float:
    """`120,5` is 120.5, `25%` is 25 and `2.3万` is 23000.

    Raises TableError for `1,234`, for no number, and for a unit other than the column's `unit`.
    """
    column = _read(text, "number")
    if unit and column.unit and column.unit.casefold() != unit.casefold():
        raise TableError("other_unit", text=text.strip(), unit=unit)
    return float(column.values[0])


def read_date(text: str) -> np.datetime64:
    """Raises TableError for `01/02/2024`, which reads in two ways, and for no date."""
    return np.asarray(_read(text, "date").values)[0]


def _read(text: str, kind: Kind) -> Column:
    cells = tidy(pa.array([text.encode(errors="replace").decode()], pa.string()))
    column = read_column(cells, kind, Decisions("", {}, {"scale": "full", "flags": "number"}))
    if np.isnan(np.asarray(column.values)[0]):
        raise TableError(f"not_a_{kind}", text=text.strip())
    if questions := column.decisions.questions:
        first, second, *_ = (choice.meaning.partition(" – ")[0] for choice in questions[0].choices)
        raise TableError(f"ambiguous_{kind}", text=text.strip(), first=first, second=second)
    return column
