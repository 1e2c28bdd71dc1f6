"""A DataFrame given from Python, as a table."""

import numpy as np
import pandas as pd
import pyarrow as pa

from linreg_app.tables.errors import TableError, check_size
from linreg_app.tables.notes import Note, Place, gather
from linreg_app.tables.options import ColumnRecord, Kind, ReadOptions, Record
from linreg_app.tables.reading.formats import parquet_table
from linreg_app.tables.reading.identifiers import is_identifier
from linreg_app.tables.reading.names import unique_names
from linreg_app.tables.table import Table

_NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal")


def table_from_frame(frame: pd.DataFrame) -> Table:
    """Each column keeps the kind that its values have; nothing is guessed from text.

    Rows are numbered from 1, and a named index becomes a column. Booleans and categories become text, and
    durations become hours.
    """
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = frame.reset_index(named) if named else frame
    if frame.empty:
        raise TableError("no_rows")
    check_size(*frame.shape)
    index = pd.RangeIndex(1, len(frame) + 1, name="row")
    labels = [
        " ".join(map(str, label)).strip() if isinstance(label, tuple) else str(label) for label in frame
    ]
    columns, records, notes = {}, [], []
    for at, name in enumerate(unique_names([label or f"Column {at + 1}" for at, label in enumerate(labels)])):
        kind, unit, column = _typed(frame.iloc[:, at].set_axis(index).rename(name))
        if kind == "number" and (infinite := np.isinf(column)).any():
            notes.append(Note("infinite", (Place(name, index[infinite].to_numpy()),), left_out=True))
            column = column.mask(infinite)
        columns[name] = column
        records.append(ColumnRecord(at + 1, name, kind, unit, is_identifier(column, False)))
    return Table(pd.DataFrame(columns), gather(notes), ReadOptions(record=Record(tuple(records))), (), ())


def table_from_parquet(data: bytes) -> Table:
    """The table that the stored DataFrame itself gives, or a TableError."""
    table = parquet_table(data, "Parquet")
    try:
        return table_from_frame(table.to_pandas(ignore_metadata=True))
    except (pa.ArrowException, OverflowError, pd.errors.OutOfBoundsDatetime) as error:
        raise TableError("unreadable", name="Parquet") from error


def _typed(column: pd.Series) -> tuple[Kind, str, pd.Series]:
    held = pd.api.types.infer_dtype(column, skipna=True)
    if held in _NUMBERS:
        return (
            "number",
            "",
            pd.Series(column.to_numpy(float, na_value=np.nan), column.index, name=column.name),
        )
    if held in ("timedelta", "timedelta64"):
        return "number", "h", (pd.to_timedelta(column) / pd.Timedelta(hours=1)).astype(float)
    if held == "period":
        column = column.map(lambda period: period.start_time, na_action="ignore")
    if held in ("date", "datetime", "datetime64", "period"):
        moments = pd.to_datetime(column, utc=column.dtype == object)
        return "date", "", moments.dt.tz_localize(None).astype("datetime64[us]")
    return "text", "", (column.astype(object) if held == "categorical" else column).astype("str")
