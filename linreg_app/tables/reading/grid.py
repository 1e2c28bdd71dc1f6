"""A whole file or sheet as a rectangle of text cells."""

import datetime
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from python_calamine import CellError

from linreg_app.tables.errors import check_size
from linreg_app.tables.notes import Note, Place
from linreg_app.tables.options import Area, ReadOptions
from linreg_app.tables.reading.cells import DATE, is_filled, looks, where
from linreg_app.tables.reading.shapes import offsets_and_bytes
from linreg_app.tables.reading.vocabulary import COMMENT
from linreg_core.lazy import cached_property

Item = TypeVar("Item")
Result = TypeVar("Result")

# Quotes that outlive the CSV parser: after a space, or in Excel's ="007".
_QUOTED = r'^=?"([^"]*)"$'
_LIKE_THOUSANDS = r"^(-?[1-9]\d{0,2}\.\d{3})$"
_MANY_ROWS = 2000
_BLANKS = " \t\r\n\u00a0\u2009\u202f\u3000\u200b\u200e\u200f\ufeff"
_AT_EDGE = np.isin(np.arange(256), [mark.encode()[end] for mark in _BLANKS + '"' for end in (0, -1)])


def in_threads(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """`map`, on every core: Arrow and numpy release the interpreter while they work."""
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        yield from pool.map(work, items)


def tidy(cells: pa.Array) -> pa.Array:
    """Cells without the blanks and quotes around them, null where that leaves nothing."""
    starts, text = offsets_and_bytes(cells)
    if text.view(np.int8).min(initial=127) > ord('"'):  # no blank, no quote, nothing beyond ASCII
        return cells
    if not any(_AT_EDGE[text.take(edge, mode="clip")].any() for edge in (starts[:-1], starts[1:] - 1)):
        return cells
    if (text == ord('"')).any():
        cells = pc.replace_substring_regex(pc.utf8_trim(cells, _BLANKS), _QUOTED, r"\1")
    cells = pc.utf8_trim(cells, _BLANKS)
    return pc.if_else(pc.equal(cells, ""), None, cells)


def text_columns(rows: Sequence[Sequence[str]], width: int) -> list[pa.Array]:
    """Rows of any length as `width` columns, null where empty."""
    return [
        pa.array([row[at] or None if at < len(row) else None for row in rows], pa.string())
        for at in range(width)
    ]


def as_text(values: pa.Array | Sequence[object]) -> pa.Array:
    """Typed values as text that reads back as the same values, whatever the decimal mark."""
    if not isinstance(values, pa.Array):
        types = set(map(type, values)) - {type(None)}
        if float in types and len(types) > 1:
            floats = as_text([value if type(value) is float else None for value in values])
            return pc.coalesce(floats, as_text([None if type(value) is float else value for value in values]))
        if types not in ({float}, {str}, {datetime.date}):
            return pa.array([None if value is None else cell_text(value) for value in values], pa.string())
        values = pa.array(values, {float: pa.float64(), str: pa.string()}.get(types.pop(), pa.date32()))
    if pa.types.is_floating(values.type):
        numbers = np.abs(values.to_numpy(zero_copy_only=False)).astype(float).clip(max=1e300)
        if not ((numbers != np.floor(numbers)) | (numbers > 2**53)).sum() > values.null_count:
            return values.cast(pa.int64(), safe=False).cast(pa.string())
        texts = values.cast(pa.string())
        numbers = np.where(np.abs(numbers * 100 - np.rint(numbers * 100)) > 0.01, numbers, 0)
        doubtful = ((numbers >= 1) & (numbers < 1000) & (np.diff(offsets_and_bytes(texts)[0]) < 9)).nonzero()[
            0
        ]
        if pc.any(pc.match_substring_regex(texts.take(doubtful), _LIKE_THOUSANDS)).as_py():
            return pc.replace_substring_regex(texts, _LIKE_THOUSANDS, r"\10")
        return texts
    if pa.types.is_string(values.type) or pa.types.is_integer(values.type) or pa.types.is_date(values.type):
        return values.cast(pa.string())
    return as_text(values.to_pylist())


def cell_text(value: object) -> str:
    if isinstance(value, float | Decimal):
        return re.sub(_LIKE_THOUSANDS, r"\g<1>0", str(value).removesuffix(".0"))
    if isinstance(value, datetime.timedelta):
        return f"{cell_text(value / datetime.timedelta(hours=1))} h"
    return (
        str(value).upper()
        if isinstance(value, bool)
        else value.value
        if isinstance(value, CellError)
        else str(value)
    )


def column_letters(position: int) -> str:
    """A for 0, and AA for 26."""
    return (column_letters(position // 26 - 1) if position >= 26 else "") + chr(ord("A") + position % 26)


def take(cells: pa.Array, rows: np.ndarray) -> pa.Array:
    """The cells at `rows`, which ascend if they are many, without a copy when they are adjacent."""
    if (
        len(rows)
        and rows[-1] - rows[0] + 1 == len(rows)
        and (len(rows) > _MANY_ROWS or (np.diff(rows) == 1).all())
    ):
        return cells.slice(rows[0], len(rows))
    return cells.take(rows)


def _first_bytes(cells: pa.Array) -> np.ndarray:
    """0 for an empty cell."""
    starts, text = offsets_and_bytes(cells)
    return (
        text.take(starts[:-1], mode="clip") * (starts[1:] > starts[:-1])
        if len(text)
        else np.zeros(len(cells), np.uint8)
    )


@dataclass(frozen=True)
class Grid:
    """Position 0 is the file's row 1. An empty cell is null."""

    columns: list[pa.Array]
    widths: np.ndarray | None = None  # the fields on each line of a text file, when they differ
    is_named: bool = False  # the format says that row 1 holds the names, and the rest records
    text_columns: frozenset[int] = frozenset()  # those that the format says are no numbers
    notes: tuple[Note, ...] = ()

    @property
    def height(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    @cached_property
    def filled(self) -> np.ndarray:
        """How many cells of each row hold something."""
        counts = np.full(self.height, sum(not cells.null_count for cells in self.columns), np.int16)
        for cells in self.columns:
            if cells.null_count:
                counts += is_filled(cells)
        return counts

    def seen(self, options: ReadOptions) -> "Grid":
        """Turned if the options say so, and with the columns outside their area emptied."""
        grid, area = self, options.area or Area()
        if options.turned:
            check_size(len(self.columns), self.height)
            cells, starts = pa.concat_arrays(self.columns), np.arange(len(self.columns)) * self.height
            grid = Grid([cells.take(starts + row) for row in range(self.height)], notes=self.notes)
        inside = range(len(grid.columns))[area.left - 1 : area.right]
        if len(inside) == len(grid.columns):
            return grid
        empty = pa.nulls(grid.height, pa.string())
        return replace(
            grid,
            columns=[cells if at in inside else empty for at, cells in enumerate(grid.columns)],
            widths=None,
        )

    def _gathered(self, rows: np.ndarray, columns: Iterable[int] | None) -> tuple[pa.Array, tuple[int, int]]:
        parts = [
            take(self.columns[at], rows) for at in (range(len(self.columns)) if columns is None else columns)
        ]
        return pa.concat_arrays(parts), (len(parts), len(rows))

    def texts(self, rows: np.ndarray, columns: Iterable[int] | None = None) -> np.ndarray:
        """A few rows as a matrix of str."""
        cells, shape = self._gathered(rows, columns)
        return cells.fill_null("").to_numpy(zero_copy_only=False).reshape(shape).T

    def looks(self, rows: np.ndarray, columns: Iterable[int] | None = None) -> np.ndarray:
        """What each cell of a few rows looks like."""
        cells, shape = self._gathered(rows, columns)
        return looks(cells).reshape(shape).T

    def are_comments(self, rows: np.ndarray) -> np.ndarray:
        cells, found = take(self.columns[0], rows), np.zeros(len(rows), bool)
        first = _first_bytes(cells)
        suspects = np.flatnonzero((first == ord("#")) | (first == ord("/")) | (first == ord("%")))
        found[suspects[where(pc.match_substring_regex(cells.take(suspects), COMMENT))]] = True
        return found

    def without_values(self, rows: np.ndarray, columns: Iterable[int] | None = None) -> np.ndarray:
        """Whether each row lacks any number or date in these columns, or in all that usually have one."""
        if columns is None:
            counts = (self.looks(rows[:: len(rows) // 100 + 1]) >= DATE).sum(axis=0)
            columns = np.argsort(-counts)[: np.count_nonzero(counts)]
        bare = np.ones(len(rows), bool)
        for at in columns:
            if (
                np.count_nonzero(bare) > _MANY_ROWS
            ):  # what starts with a digit or a sign is as good as a value
                bare &= _first_bytes(take(self.columns[at], rows)) - np.uint8(ord("-")) > ord("9") - ord("-")
            if len(left := np.flatnonzero(bare)):
                bare[left] = looks(take(self.columns[at], rows[left])) < DATE
        return bare

    def left_out(self, code: str, rows: np.ndarray) -> list[Note]:
        """A note, if there are any `rows`, that quotes them as left out."""
        rows = rows[self.filled[rows] > 0]
        return [Note(code, (self.place(rows),), left_out=True)] if len(rows) else []

    def place(self, rows: np.ndarray) -> Place:
        parts = [take(cells, rows).fill_null("") for cells in self.columns]
        return Place(None, rows + 1, pc.utf8_trim(pc.binary_join_element_wise(*parts, " "), " "))
