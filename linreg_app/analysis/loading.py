"""A table from what a program passes: a DataFrame, or the path of a file."""

import os
from dataclasses import fields
from pathlib import Path

import pandas as pd

from linreg_app.analysis.design import level_name
from linreg_app.analysis.errors import ModelError
from linreg_app.analysis.expressions import kind_of
from linreg_app.analysis.project import File, Source
from linreg_app.tables import ReadOptions, Table, limits, read_like, read_table, table_from_frame
from linreg_app.tables.dataset import UPLOAD, Dataset
from linreg_app.texts import Texts

Data = pd.DataFrame | str | os.PathLike[str]


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """No more than is needed to tell that a file is too large."""
    with Path(path).open("rb") as file:
        return file.read(limits.MAX_BYTES + 1)


def origin_of(data: Data, reading: ReadOptions | None = None, like: Source | None = None) -> File | Dataset:
    """With `like`, its columns are read as that table's were."""
    if isinstance(data, pd.DataFrame):
        table = table_from_frame(_with_kinds_of(like.dataset.frame, data) if like else data)
        return Dataset(UPLOAD, table.frame, "", "", "DataFrame", table.units, table.identifiers)
    if not isinstance(data, str | os.PathLike):
        raise ModelError(
            "bad_option", option="data", value=type(data).__name__, allowed="DataFrame, str, Path"
        )
    content, name = read_bytes(data), Path(data).name
    table = read_like(like.table, content, name, reading) if like else read_table(content, name, reading)
    _require_settled(table, reading)
    return File.already_read(name, content, table.reading, table)


def rows_like(source: Source, data: Data, reading: ReadOptions | None = None) -> pd.DataFrame:
    if isinstance(data, pd.DataFrame):
        return _with_kinds_of(source.dataset.frame, data).reset_index(drop=True)
    return Source(origin_of(data, reading, source)).unprepared.frame


def _with_kinds_of(first: pd.DataFrame, frame: pd.DataFrame) -> pd.DataFrame:
    frame = frame.reset_index(drop=not any(name in first for name in frame.index.names)).rename(columns=str)
    for name in first.columns.intersection(frame.columns):
        column, kind = frame[name], kind_of(first[name])
        try:
            if kind == "text":
                frame[name] = column.map(level_name, na_action="ignore").astype("str")
            elif kind == "number":
                frame[name] = column.astype(float)
            else:
                frame[name] = pd.to_datetime(column, format="ISO8601").dt.tz_localize(None)
        except (TypeError, ValueError):
            raise ModelError(f"not_{kind}", text=name, within="DataFrame") from None
    return frame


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
