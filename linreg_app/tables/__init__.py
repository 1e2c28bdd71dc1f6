"""From a user's file to a typed table."""

from linreg_app.tables import limits
from linreg_app.tables.errors import TableError
from linreg_app.tables.notes import Note
from linreg_app.tables.options import (
    DATE_ORDERS,
    DECIMALS,
    ENCODINGS,
    FILE_TYPES,
    KINDS,
    ONE_COLUMN,
    SEPARATORS,
    SPACES,
    Kind,
    ReadOptions,
)
from linreg_app.tables.questions import Choice, Question
from linreg_app.tables.reading.reader import read_table
from linreg_app.tables.table import Table

__all__ = [
    "DATE_ORDERS",
    "DECIMALS",
    "ENCODINGS",
    "FILE_TYPES",
    "KINDS",
    "ONE_COLUMN",
    "SEPARATORS",
    "SPACES",
    "Choice",
    "Kind",
    "Note",
    "Question",
    "ReadOptions",
    "Table",
    "TableError",
    "limits",
    "read_table",
]
