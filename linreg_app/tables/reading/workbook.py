"""A sheet of an Excel or OpenDocument workbook to a grid."""

import datetime
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from linreg_app.tables.errors import TableError, check_size
from linreg_app.tables.notes import Note
from linreg_app.tables.reading.grid import Grid, text_columns, tidy
from linreg_app.tables.reading.percent_cells import percent_cells
from linreg_app.tables.reading.workbook_size import check_extent, check_zipped_workbook

_Range = tuple[tuple[int, int], tuple[int, int]]

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


@dataclass(frozen=True)
class Workbook:
    """The names of the sheets, and the cells of one at a time."""

    sheets: tuple[str, ...]  # the visible ones first
    _book: CalamineWorkbook
    _data: bytes

    def grid(self, name: str) -> tuple[Grid, list[Note]]:
        if name not in self.sheets:
            raise TableError("no_such_sheet", sheet=name)
        with _refusing_damage():
            sheet, merged = self._load(name)
            if sheet.end is None:
                raise TableError("no_rows")
            height, width = sheet.end[0] + 1, sheet.end[1] + 1
            check_extent(height, width)
            check_size(height, width)
            cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            rows = [[_text(cell) for cell in row] for row in cells]
            for row, column in percent_cells(self._data, name, self._book.sheet_names.index(name)):
                if row < height and column < width and isinstance(share := cells[row][column], float):
                    rows[row][column] = _text(float(Decimal(repr(share)).scaleb(2))) + "%"
        notes = [Note("merged_cells")] if _fill_merged(rows, merged) else []
        return Grid([tidy(column) for column in text_columns(rows, width)]), notes

    def _load(self, name: str) -> tuple[CalamineSheet, list[_Range]]:
        try:
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=True)
            return sheet, sheet.merged_cell_ranges
        except MergedCellsNotSupported:  # .ods
            return self._book.get_sheet_by_name(name, load_merged_cells=False), []


def is_workbook(data: bytes) -> bool:
    """By content, as many files named .xls are text."""
    return data.startswith((_ZIP, _OLE))


def open_workbook(data: bytes, name: str) -> Workbook:
    with _refusing_damage():
        if data.startswith(_ZIP):
            check_zipped_workbook(data, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    return Workbook(tuple(sheet.name for sheet in sheets), book, data)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (TableError, KeyboardInterrupt, SystemExit):
        raise
    except PasswordError as error:
        raise TableError("password") from error
    except BaseException as error:  # a panic in calamine's Rust is no Exception
        raise TableError("damaged_workbook") from error


def _text(cell: object) -> str:
    """A cell as text that reads back as the same value, whatever the decimal mark."""
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        return text + "0" if _LIKE_THOUSANDS.fullmatch(text) else text
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, datetime.timedelta):
        return f"{_text(cell / datetime.timedelta(hours=1))} h"
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def _fill_merged(rows: list[list[str]], ranges: list[_Range]) -> bool:
    """Copy each cell that is merged downwards into the rows that it spans."""
    tall = [
        (top, bottom, left)
        for (top, left), (bottom, right) in ranges
        if top < min(bottom, len(rows) - 1) and left == right < len(rows[top]) and rows[top][left]
    ]
    for top, bottom, left in tall:
        for row in rows[top + 1 : bottom + 1]:
            row[left] = rows[top][left]
    return bool(tall)
