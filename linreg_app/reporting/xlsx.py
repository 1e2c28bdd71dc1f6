"""Tables and sentences as an Excel workbook, made in memory. Text stays text: never a formula or a link."""

import io
import math
from collections.abc import Mapping, Sequence
from datetime import datetime
from numbers import Real
from typing import Any

import pandas as pd
import xlsxwriter

from linreg_app.figures.axes import width_of

Block = pd.DataFrame | Sequence[str]  # a table, or sentences with a row each

_FIRST_DATE = datetime(1900, 3, 1)  # Excel has no right dates before it
_NUMBER_WIDTH, _WIDEST, _PROSE_WIDTH = 13, 70, 100  # in characters
_LINE_HEIGHT, _TALLEST = 15, 400  # in points
_ROWS_MEASURED = 200
_STYLES: dict[str, dict[str, Any]] = {
    "text": {"num_format": "@"},
    "prose": {"text_wrap": True},
    "header": {"bold": True, "bottom": 1, "num_format": "@"},
    "number_header": {"bold": True, "bottom": 1, "num_format": "@", "align": "right"},
    "as_typed": {},
    "decimals": {"num_format": "0.0000"},
    "scientific": {"num_format": "0.000E+00"},
    "date": {"num_format": "yyyy-mm-dd"},
    "time": {"num_format": "yyyy-mm-dd hh:mm:ss"},
}


def to_xlsx(sheets: Mapping[str, Sequence[Block]]) -> bytes:
    """Each sheet's blocks stand one under another."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        styles = {name: book.add_format(style | {"valign": "top"}) for name, style in _STYLES.items()}
        for name, blocks in sheets.items():
            _Sheet(book.add_worksheet(name), styles).fill([block for block in blocks if len(block)])
    return file.getvalue()


def _number_style(value: float) -> str:
    """A computed number is shown short. The cell keeps every digit."""
    if float(f"{value:.10g}") == value or value % 1 == 0:
        return "as_typed"
    return "decimals" if 0.01 <= abs(value) < 1e7 else "scientific"


class _Sheet:
    def __init__(self, sheet: Any, styles: Mapping[str, Any]) -> None:
        self.sheet, self.styles, self.row = sheet, styles, 0
        self.widths: list[int] = []

    def fill(self, blocks: Sequence[Block]) -> None:
        for table in (block for block in blocks if isinstance(block, pd.DataFrame)):
            self._widen(table)
        for i, width in enumerate(self.widths):
            self.sheet.set_column(i, i, width)
        if len(blocks) == 1 and isinstance(blocks[0], pd.DataFrame):
            self.sheet.freeze_panes(1, 1)
        for block in blocks:
            if isinstance(block, pd.DataFrame):
                self._table(block)
            else:
                self._sentences(block)
            self.row += 1

    def _widen(self, table: pd.DataFrame) -> None:
        self.widths += [_NUMBER_WIDTH] * (table.shape[1] - len(self.widths))
        for i, (name, column) in enumerate(table.head(_ROWS_MEASURED).items()):
            texts = [str(cell) for cell in (name, *column) if not isinstance(cell, Real)]
            self.widths[i] = min(_WIDEST, max([self.widths[i], *(width_of(text) + 2 for text in texts)]))

    def _table(self, table: pd.DataFrame) -> None:
        for i, (name, column) in enumerate(table.items()):
            is_text = isinstance(column.iloc[0], str)
            self._text(self.row, i, str(name), "header" if is_text else "number_header")
            has_times = column.dtype.kind == "M" and not column.dt.normalize().equals(column)
            for row, cell in enumerate(column.tolist(), self.row + 1):
                if isinstance(cell, str):
                    self._text(row, i, cell, "prose" if len(cell) > _WIDEST / 2 else "text")
                elif isinstance(cell, float | int):
                    if math.isfinite(cell):
                        self.sheet.write_number(row, i, cell, self.styles[_number_style(cell)])
                elif isinstance(cell, pd.Timestamp):
                    self._date(row, i, cell, has_times)
        self.row += len(table) + 1

    def _date(self, row: int, column: int, date: pd.Timestamp, has_time: bool) -> None:
        if date < _FIRST_DATE:
            self._text(row, column, str(date if has_time else date.date()), "text")
        else:
            self.sheet.write_datetime(row, column, date, self.styles["time" if has_time else "date"])

    def _sentences(self, sentences: Sequence[str]) -> None:
        """Each runs across several columns. Excel does not fit the height of merged cells by itself."""
        widths = [*self.widths, *[9] * _PROSE_WIDTH]
        last = next(i for i in range(1, len(widths)) if sum(widths[: i + 1]) >= _PROSE_WIDTH)
        for sentence in sentences:
            self.sheet.merge_range(self.row, 0, self.row, last, "", self.styles["prose"])
            self._text(self.row, 0, sentence, "prose")
            lines = math.ceil(width_of(sentence) / _PROSE_WIDTH) or 1
            self.sheet.set_row(self.row, min(_LINE_HEIGHT * lines, _TALLEST))
            self.row += 1

    def _text(self, row: int, column: int, text: str, style: str) -> None:
        if text.startswith("<r>"):  # XlsxWriter would take it for its own XML, and not escape it
            self.sheet.write_rich_string(row, column, "<", "r", text[2:], self.styles[style])
        elif text:
            self.sheet.write_string(row, column, text, self.styles[style])
