"""A sheet of an Excel or OpenDocument workbook to a grid."""

import datetime
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from itertools import islice
from zipfile import ZipFile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from python_calamine import CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

from linreg_app.tables.errors import TableError, check_extent, check_size
from linreg_app.tables.notes import Note, Place
from linreg_app.tables.reading.grid import Grid
from linreg_app.tables.reading.strings import in_threads, tidy
from linreg_app.tables.reading.workbook_xml import check_zipped_workbook, formatted_cells

WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # many files named .xls are text
_EMPTY_ZIP = b"PK\x05\x06" + bytes(18)  # stands in for an .xls, which is no archive
_ARROW_WRITES = re.compile(r"(?:large_)?string|u?int\d+|date.*|timestamp\[[mu]?s\]")  # as we would
_LIKE_THOUSANDS = r"^(-?[1-9]\d{0,2}\.\d{3})$"


class Workbook:
    """The names of the sheets, the visible ones first, and the cells of one at a time."""

    def __init__(self, data: bytes, name: str) -> None:
        with _refusing_damage():
            self._archive = ZipFile(io.BytesIO(data if data.startswith(b"PK") else _EMPTY_ZIP))
            check_zipped_workbook(self._archive, name)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.hidden = tuple(sheet.name for sheet in sheets if sheet.visible != SheetVisibleEnum.Visible)
        self.sheets = (*(sheet.name for sheet in sheets if sheet.name not in self.hidden), *self.hidden)

    def grid(self, name: str | None) -> Grid:
        if name is None or name not in self.sheets:
            raise TableError("no_such_sheet" if self.sheets else "no_rows", sheet=name)
        with _refusing_damage():
            position = self._book.sheet_names.index(name)
            formats = in_threads(formatted_cells, [self._archive], [name], [position])  # while calamine loads
            can_merge = "content.xml" not in self._archive.namelist()  # calamine gives no merges of an .ods
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=can_merge)
            percents, formulas = next(formats)
            if sheet.end is None:
                raise TableError("formulas" if formulas else "no_rows")
            check_extent(height := sheet.end[0] + 1, width := sheet.end[1] + 1)
            check_size(height, width)
            parts: list[list[pa.Array]] = [[] for _ in range(width)]
            rows, step = sheet.iter_rows(preserve_errors=True, empty_as_none=True), 30_000 // width + 1
            for top in range(0, height, step):
                batch = list(islice(rows, step))
                for at, cells in enumerate(zip(*batch, strict=True), width - len(batch[0])):
                    shown = _as_displayed(cells, top, percents[at]) if at in percents else cells
                    parts[at].append(as_text(shown))
        columns = [tidy(pa.concat_arrays(each)) if each else pa.nulls(height, pa.string()) for each in parts]
        merged: dict[int, np.ndarray] = {}  # the row from which each of a column's rows takes its cell
        for (top, left), (bottom, right) in sheet.merged_cell_ranges if can_merge else ():
            if left == right < width and top < min(bottom, height - 1) and columns[left][top].is_valid:
                merged.setdefault(left, np.arange(height))[top : bottom + 1] = top
        columns = [cells.take(merged[at]) if at in merged else cells for at, cells in enumerate(columns)]
        notes = [Note("merged_cells")] if merged else []
        notes += [Note("formulas", (Place(None, np.array(sorted(formulas))),))] if formulas else []
        return Grid(columns, notes=tuple(notes))


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (TableError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine's Rust is no Exception
        raise TableError("password" if isinstance(error, PasswordError) else "unopened_workbook") from error


def _as_displayed(cells: Sequence[object], top: int, percent_rows: set[int]) -> list[object]:
    shown = list(cells)
    for at, cell in enumerate(cells):
        if isinstance(cell, float) and top + at in percent_rows:
            shown[at] = f"{_cell_text(Decimal(repr(cell)).scaleb(2).normalize() + 0)}%"
    return shown


def as_text(values: pa.Array | Sequence[object]) -> pa.Array:
    """Typed values as text that reads back as the same values, whatever the decimal mark."""
    if not isinstance(values, pa.Array):
        types = set(map(type, values)) - {type(None)}
        if types not in ({float}, {str}, {datetime.date}):
            return pa.array([None if value is None else _cell_text(value) for value in values], pa.string())
        values = pa.array(values, {float: pa.float64(), str: pa.string()}.get(types.pop(), pa.date32()))
    if _ARROW_WRITES.fullmatch(str(values.type)):
        return values.cast(pa.string())
    if not pa.types.is_floating(values.type):
        return as_text(values.to_pylist())
    sizes = np.abs(values.fill_null(0).to_numpy()).astype(float).clip(max=1e300)
    if ((sizes == np.floor(sizes)) & (sizes <= 2**53)).all():
        return values.cast(pa.int64()).cast(pa.string())
    texts = values.cast(pa.string())
    has_thousandths = (np.abs(sizes * 100 - np.rint(sizes * 100)) > 0.01).any()
    return pc.replace_substring_regex(texts, _LIKE_THOUSANDS, r"\10") if has_thousandths else texts


def _cell_text(value: object) -> str:
    if isinstance(value, float | Decimal):
        return re.sub(_LIKE_THOUSANDS, r"\g<1>0", str(value).removesuffix(".0"))
    if isinstance(value, datetime.timedelta):
        return f"{_cell_text(value / datetime.timedelta(hours=1))} h"
    if isinstance(value, CellError):
        return value.value
    return str(value).upper() if isinstance(value, bool) else str(value)
