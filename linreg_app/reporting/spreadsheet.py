"""CSV that Excel opens with Chinese intact, and in which no cell runs as a formula."""

import codecs
import io
import re
from collections.abc import Iterable, Sequence

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike
from pyarrow import csv

# The apostrophe is marked too, so that two different texts never become one.
_RISKY_START = r"^(\s*[=+\-@＝＋－＠]|[\t\r'])"


def defuse(text: str) -> str:
    """The text as it stands in a CSV file."""
    return "'" + text if re.match(_RISKY_START, text, re.ASCII) else text


def distinct(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """The names, each lengthened until it differs from those before it and from `taken`."""
    seen, result = set(taken), []
    for name in names:
        while name in seen:
            name += "_"
        seen.add(name)
        result.append(name)
    return result


def beside(frame: pd.DataFrame, row_title: str, added: Sequence[tuple[str, ArrayLike]]) -> pd.DataFrame:
    """The frame between its row numbers and further columns, under names that it does not use."""
    first, *names = distinct([row_title, *(name for name, _ in added)], frame.columns)
    more = pd.DataFrame(dict(zip(names, (values for _, values in added), strict=True)), index=frame.index)
    return pd.concat([frame, more], axis=1).rename_axis(first).reset_index()


def to_csv(frame: pd.DataFrame) -> bytes:
    columns = [_cells(frame[name]) for name in frame.columns]
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)  # without it Excel reads the local code page
    csv.write_csv(pa.table(columns, names=[defuse(str(name)) for name in frame.columns]), file)
    return file.getvalue()


def _cells(column: pd.Series) -> pa.Array:
    if column.dtype.kind == "M":
        for unit, kind in (("D", pa.date32()), ("s", pa.timestamp("s"))):
            if column.dt.floor(unit).equals(column):
                return pa.array(column).cast(kind)
    cells = pa.array(column, from_pandas=True)
    if column.dtype.kind in "fiuM":
        return cells
    return pc.replace_substring_regex(cells.cast(pa.large_string()), _RISKY_START, r"'\1", max_replacements=1)
