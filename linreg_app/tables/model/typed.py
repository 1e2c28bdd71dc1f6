"""Dates and row numbers as people type them."""

import re

import numpy as np

from linreg_app.tables import ONE_COLUMN, ReadOptions, TableError, read_table

_ONE_DATE = ReadOptions(encoding="utf-8", separator=ONE_COLUMN, header_row=1, types=(("date", "date"),))


def typed_date(text: str) -> np.datetime64:
    """In any spelling that a file may use; NaT if it is none, or reads in two ways."""
    try:
        table = read_table(f"date\n{text}".encode(errors="replace"), "", _ONE_DATE)
    except TableError:
        return np.datetime64("NaT")
    return np.datetime64("NaT") if table.questions else table.frame["date"].to_numpy()[0]


def typed_rows(text: str, most: int) -> list[int]:
    """The first `most` of numbers and ranges, as in "3, 10-20". Commas always separate."""
    rows: list[int] = []
    for first, last in re.findall(r"(\d{1,9})(?:\s*[-–~至到]\s*(\d{1,9}))?", text):
        low, high = sorted((int(first), int(last or first)))
        rows += range(low, high + 1)[: most - len(rows)]
    return rows
