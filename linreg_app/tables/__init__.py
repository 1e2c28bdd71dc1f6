"""From a user's file to a typed table."""

from linreg_app.tables import limits
from linreg_app.tables.errors import TableError
from linreg_app.tables.frames import table_from_frame, table_from_parquet
from linreg_app.tables.like import read_like
from linreg_app.tables.notes import Note
from linreg_app.tables.options import (
    DECIMALS,
    ENCODINGS,
    FILE_TYPES,
    KINDS,
    ONE_COLUMN,
    SEPARATORS,
    SPACES,
    Area,
    Kind,
    ReadOptions,
)
from linreg_app.tables.questions import Choice, Question
from linreg_app.tables.reading.reader import read_table
from linreg_app.tables.table import Table
from linreg_app.tables.values import read_date, read_number

__all__ = [
    "DECIMALS",
    "ENCODINGS",
    "FILE_TYPES",
    "KINDS",
    "ONE_COLUMN",
    "SEPARATORS",
    "SPACES",
    "Area",
    "Choice",
    "Kind",
    "Note",
    "Question",
    "ReadOptions",
    "Table",
    "TableError",
    "limits",
    "read_date",
    "read_like",
    "read_number",
    "read_table",
    "table_from_frame",
    "table_from_parquet",
]
