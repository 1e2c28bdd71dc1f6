"""A sheet of an Excel or OpenDocument workbook to a grid."""

import io
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice

import numpy as np
import pyarrow as pa
from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from linreg_app.tables.errors import TableError, check_size
from linreg_app.tables.notes import Note, Place
from linreg_app.tables.reading.cell_formats import formatted_cells
from linreg_app.tables.reading.grid import Grid, as_text, cell_text, tidy
from linreg_app.tables.reading.workbook_size import check_extent, check_zipped_workbook

_Range = tuple[tuple[int, int], tuple[int, int]]

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_BATCH_CELLS = 30_000


@dataclass(frozen=True)
class Workbook:
    """The names of the sheets, and the cells of one at a time."""

    sheets: tuple[str, ...]  # the visible ones first
    hidden: tuple[str, ...]
    _book: CalamineWorkbook
    _data: bytes

    def grid(self, name: str | None) -> Grid:
        if name is None or name not in self.sheets:
            raise TableError("no_such_sheet", sheet=name)
        with _refusing_damage(), ThreadPoolExecutor(1) as beside:
            formats = beside.submit(formatted_cells, self._data, name, self._book.sheet_names.index(name))
            sheet, merged = self._load(name)
            percents, formulas = formats.result()
            if sheet.start is None or sheet.end is None:
                raise TableError("formulas" if len(formulas) else "no_rows")
            height, width = sheet.end[0] + 1, sheet.end[1] + 1
            check_extent(height, width)
            check_size(height, width)
            parts: list[list[pa.Array]] = [[] for _ in range(width)]
            rows, step = sheet.iter_rows(preserve_errors=True, empty_as_none=True), _BATCH_CELLS // width + 1
            for top in range(0, height, step):
                batch = list(islice(rows, step))
                for at, cells in enumerate(zip(*batch, strict=True), width - len(batch[0])):
                    parts[at].append(
                        as_text(_as_displayed(cells, top, percents[at]) if at in percents else cells)
                    )
        columns = [tidy(pa.concat_arrays(each)) if each else pa.nulls(height, pa.string()) for each in parts]
        notes = [Note("merged_cells")] if _fill_merged(columns, merged) else []
        notes += [Note("formulas", (Place(None, formulas + 1),))] if len(formulas) else []
        return Grid(columns, notes=tuple(notes))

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
    hidden = tuple(sheet.name for sheet in sheets if sheet.visible != SheetVisibleEnum.Visible)
    if not sheets:
        raise TableError("no_rows")
    return Workbook(tuple(sheet.name for sheet in sheets), hidden, book, data)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (TableError, KeyboardInterrupt, SystemExit):
        raise
    except PasswordError as error:
        raise TableError("password") from error
    except BaseException as error:  # a panic in calamine's Rust is no Exception
        raise TableError("unopened_workbook") from error


def _as_displayed(cells: Sequence[object], top: int, percent_rows: set[int]) -> list[object]:
    return [
        f"{cell_text(Decimal(repr(cell)).scaleb(2).normalize() + 0)}%"
        if isinstance(cell, float) and row in percent_rows
        else cell
        for row, cell in enumerate(cells, top)
    ]


def _fill_merged(columns: list[pa.Array], ranges: list[_Range]) -> bool:
    """Copy each cell that is merged downwards into the rows that it spans."""
    sources: dict[int, np.ndarray] = {}
    for (top, left), (bottom, right) in ranges:
        if (
            left == right < len(columns)
            and top < min(bottom, len(columns[0]) - 1)
            and columns[left][top].is_valid
        ):
            sources.setdefault(left, np.arange(len(columns[0])))[top : bottom + 1] = top
    for at, rows in sources.items():
        columns[at] = columns[at].take(rows)
    return bool(sources)
