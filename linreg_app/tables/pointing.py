"""A file's cells with the part that each plays in its table, and the choices made by pointing at them."""

import re
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from xlsxwriter.utility import xl_col_to_name

from linreg_app.tables.errors import TableError
from linreg_app.tables.options import Area, ReadOptions
from linreg_app.tables.reading.source import open_source
from linreg_app.tables.reading.workbook_xml import column_number
from linreg_app.tables.table import Table

Role = Literal["names", "data", "out"]

SHOWN_ROWS, SHOWN_COLUMNS = 120, 50
_LAST_ROWS, _LAST_COLUMNS = 15, 3
_LONGEST_CELL = 120
_RANGE = re.compile(r"\$?([A-Z]{1,3})\$?([1-9]\d{0,7})[:：\-– ]+\$?([A-Z]{1,3})\$?([1-9]\d{0,7})?", re.ASCII)


@dataclass(frozen=True)
class Excerpt:
    """Some of a sheet's rows and columns, counted from 1, and always its last ones."""

    rows: list[int]
    columns: list[int]
    cells: list[list[str]]

    @property
    def letters(self) -> list[str]:
        return [xl_col_to_name(column - 1) for column in self.columns]

    def roles(self, table: Table | None) -> list[Role]:
        if table is None:
            return ["out"] * len(self.rows)
        is_data = table.frame.index.get_indexer(np.array(self.rows)) >= 0  # type: ignore[arg-type]
        return [
            "data" if data else "names" if row in table.record.header_rows else "out"
            for row, data in zip(self.rows, is_data, strict=True)
        ]


def cells_options(reading: ReadOptions) -> ReadOptions:
    """Only the choices that decide which cells there are."""
    return ReadOptions(
        reading.encoding, reading.separator, sheet=reading.sheet, turned=reading.turned or None
    )


def excerpt(data: bytes, name: str, reading: ReadOptions, first_row: int = 1) -> Excerpt:
    """Raises TableError if the file has no cells."""
    source = open_source(data, name, cells_options(reading))
    grid = source.grid(source.options.sheet or next(iter(source.sheets), None)).seen(source.options)
    height = int(np.flatnonzero(grid.filled).max(initial=0)) + 1
    width = len(grid.columns)
    rows = np.union1d(np.arange(height)[first_row - 1 :][:SHOWN_ROWS], np.arange(height)[-_LAST_ROWS:])
    columns = sorted({*range(width)[:SHOWN_COLUMNS], *range(width)[-_LAST_COLUMNS:]})
    cells = [[cell[:_LONGEST_CELL] for cell in row] for row in grid.texts(rows)[:, columns]]
    return Excerpt((rows + 1).tolist(), [column + 1 for column in columns], cells)


def afresh(options: ReadOptions, changes: ReadOptions) -> ReadOptions:
    """`options` with changes that move the table, so that its rows are found again."""
    return replace(options, header_row=None, area=None, rows=()).updated(changes)


def with_header(options: ReadOptions, row: int, turned: bool | None = None) -> ReadOptions:
    """The table keeps the chosen range's other edges, if the row lies within or above it. 0 is no header."""
    area = options.area
    if area and row:
        area = replace(area, top=row, bottom=area.bottom if (area.bottom or 0) > row else None)
    rows = tuple(choice for choice in options.rows if choice[0] > row)
    return afresh(options, ReadOptions(header_row=row, area=area, rows=rows, turned=turned))


def range_of(table: Table) -> str:
    """As a spreadsheet writes it: B3:F40."""
    record = table.record
    left, right = (xl_col_to_name(record.columns[at].position - 1) for at in (0, -1))
    return f"{left}{min((*record.header_rows, record.first_row))}:{right}{record.last_row}"


def typed_area(text: str) -> Area:
    """From B3:F40, or B3:F for all the rows from there on."""
    if not (match := _RANGE.fullmatch(text.strip().upper())):
        raise TableError("not_a_range", text=text)
    left, right = sorted(column_number(letters.encode()) for letters in match.group(1, 3))
    top, *bottom = sorted(int(row) for row in match.group(2, 4) if row)
    return Area(top, left, bottom[0] if bottom else None, right)
