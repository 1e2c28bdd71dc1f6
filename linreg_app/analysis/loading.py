"""A table from what a program passes: a DataFrame, or the path of a file."""

import os
import re
from collections.abc import Collection, Container
from contextlib import suppress
from dataclasses import fields
from pathlib import Path

import numpy as np
import pandas as pd

from linreg_app.analysis import project_file
from linreg_app.analysis.design import level_name
from linreg_app.analysis.errors import MAX_LEVELS, ModelError
from linreg_app.analysis.expressions import kind_of
from linreg_app.analysis.project import File, Source
from linreg_app.tables import ReadOptions, Table, limits, read_like, read_table, table_from_frame
from linreg_app.tables.dataset import UPLOAD, Dataset
from linreg_app.texts import Texts

Data = pd.DataFrame | str | os.PathLike[str]
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d.*)?|\d{4}-(0\d|1[012])")


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """No more than is needed to tell that a file is too large."""
    with Path(path).open("rb") as file:
        return file.read(limits.MAX_BYTES + 1)


def source_of(data: Data, reading: ReadOptions | None = None) -> Source:
    """A table; or a saved project's first one, with its steps."""
    if isinstance(data, str | os.PathLike) and Path(data).suffix.lower() == project_file.SUFFIX:
        return project_file.load(read_bytes(data)).sources[0]
    return Source(origin_of(data, reading))


def origin_of(data: Data, reading: ReadOptions | None = None, like: Source | None = None) -> File | Dataset:
    """With `like`, its columns are read as that table's were."""
    if isinstance(data, pd.DataFrame):
        table = table_from_frame(
            _with_kinds_of(like.dataset.frame.filter(like.columns_used), data) if like else _as_meant(data)
        )
        return Dataset(UPLOAD, table.frame, "", "", "DataFrame", table.units, table.identifiers)
    if not isinstance(data, str | os.PathLike):
        raise ModelError(
            "bad_option", option="data", value=type(data).__name__, allowed="DataFrame, str, Path"
        )
    content, name = read_bytes(data), Path(data).name
    table = read_like(like.table, content, name, reading) if like else read_table(content, name, reading)
    _require_settled(table, reading)
    return File.already_read(name, content, table.reading, table)


def rows_like(
    source: Source, columns: Collection[str], data: Data, reading: ReadOptions | None = None
) -> pd.DataFrame:
    if isinstance(data, pd.DataFrame):
        return _with_kinds_of(source.dataset.frame.filter(list(columns)), data)
    return Source(origin_of(data, reading, source)).unprepared.frame


def _as_meant(frame: pd.DataFrame, text: Container[object] = ()) -> pd.DataFrame:
    """True and False count as 1 and 0, and `read_csv` leaves dates such as 2024-03-05 as text.

    Columns that are known to be `text` stay so.
    """
    frame = frame.copy(deep=False)
    for place, (name, kind) in enumerate(frame.dtypes.items()):
        if name in text:
            continue
        if pd.api.types.infer_dtype(frame.iloc[:, place]) == "boolean":
            frame.isetitem(place, frame.iloc[:, place].to_numpy(float, na_value=np.nan))
        elif pd.api.types.is_string_dtype(kind):
            column = frame.iloc[:, place]
            if len(head := column.head(100).dropna()) and all(
                _ISO_DATE.fullmatch(str(cell)) for cell in head
            ):
                with suppress(ValueError):
                    frame.isetitem(place, pd.to_datetime(column, format="ISO8601").array)
    return frame


def _with_kinds_of(first: pd.DataFrame, frame: pd.DataFrame) -> pd.DataFrame:
    frame = table_from_frame(
        _as_meant(frame, [name for name in first if kind_of(first[name]) == "text"])
    ).frame
    for name in first.columns.intersection(frame.columns):
        column, kind = frame[name], kind_of(first[name])
        try:
            if kind == "text":
                frame[name] = _spelt_like(first[name], column)
            elif kind == "number":
                frame[name] = column.astype(float)
            else:
                frame[name] = pd.to_datetime(column, format="ISO8601")
        except (TypeError, ValueError):
            raise ModelError(f"not_{kind}", text=name, within="DataFrame") from None
    return frame


def _spelt_like(first: pd.Series, column: pd.Series) -> pd.Series:
    """A level may come as 1, 1.0 or "1", and pandas reads a file's TRUE as True."""

    def meaning(cell: object) -> object:
        with suppress(ValueError):
            return float({"true": "1", "false": "0"}.get(str(cell).lower(), str(cell)))
        return cell

    levels = list(first.dropna().unique()[: MAX_LEVELS + 1])
    spellings = {meaning(level): level for level in levels} | {level: level for level in levels}
    found = {
        cell: spellings.get(cell, spellings.get(meaning(cell), level_name(cell)))
        for cell in column.dropna().unique()
    }
    return column.map(found).astype("str")


def _require_settled(table: Table, reading: ReadOptions | None) -> None:
    if not table.questions:
        return
    t, question, usual = Texts(), table.questions[0], ReadOptions()

    def spelled(options: ReadOptions) -> str:
        given = {f.name: getattr(options, f.name) for f in fields(options)}
        return ", ".join(
            f"{name}={value!r}" for name, value in given.items() if value != getattr(usual, name)
        )

    choices = (
        f"\n  {choice.words(t)}: reading=ReadOptions({spelled(choice.apply(reading))})"
        for choice in question.choices
    )
    raise ModelError("open_question", question=question.words(t), choices="".join(choices))
