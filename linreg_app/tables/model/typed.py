"""Dates and row numbers as people type them."""

import re

import numpy as np

from linreg_app.tables import ONE_COLUMN, ReadOptions, TableError, read_table
from linreg_app.tables.model.limits import ModelError, require_within

_ROWS = re.compile(r"(?<![\d.])(\d{1,9})(?:\s*(?:[-–~至到]|to)\s*(\d{1,9}))?(?![\d.])")
_BETWEEN_ROWS = re.compile(r"(?i)[\s,;，；、]|\band\b|\brows?\b|[和第行]")
_ONE_DATE = ReadOptions(encoding="utf-8", separator=ONE_COLUMN, header_row=1, types=(("date", "date"),))


def typed_date(text: str) -> np.datetime64:
    """In any spelling that a file may use; NaT if it is none, or reads in two ways."""
    try:
        table = read_table(f"date\n{text}".encode(errors="replace"), "", _ONE_DATE)
    except TableError:
        return np.datetime64("NaT")
    return np.datetime64("NaT") if table.questions else table.frame["date"].to_numpy()[0]


def typed_rows(text: str, most: int) -> list[int]:
    """Numbers and ranges, as in "3, 10-20". Commas always separate. Anything else is refused."""
    if _BETWEEN_ROWS.sub("", _ROWS.sub(" ", text)):
        raise ModelError("not_rows", text=text[:60])
    rows: list[int] = []
    for first, last in _ROWS.findall(text):
        low, high = sorted((int(first), int(last or first)))
        require_within("too_many_left_out", len(rows) + high - low + 1, most)
        rows += range(low, high + 1)
    return rows
