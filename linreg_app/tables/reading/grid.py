"""A whole file or sheet as a rectangle of text cells."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg_app.tables.notes import Note, Place
from linreg_app.tables.reading.cells import is_filled
from linreg_app.tables.reading.shapes import offsets_and_bytes
from linreg_core.lazy import cached_property

Item = TypeVar("Item")
Result = TypeVar("Result")

# Quotes that outlive the CSV parser: after a space, or in Excel's ="007".
_QUOTED = r'^=?"([^"]*)"$'
_BLANKS = " \t\r\n\u00a0\u2009\u202f\u3000\u200b\u200e\u200f\ufeff"


def in_threads(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """`map`, on every core: Arrow and numpy release the interpreter while they work."""
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        yield from pool.map(work, items)


def tidy(cells: pa.Array) -> pa.Array:
    """Cells without the blanks and quotes around them, null where that leaves nothing."""
    text = offsets_and_bytes(cells)[1]
    if text.view(np.int8).min(initial=127) > ord('"'):  # no blank, no quote, nothing beyond ASCII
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


def take(cells: pa.Array, rows: np.ndarray) -> pa.Array:
    """The cells at ascending `rows`, without a copy when they are adjacent."""
    if len(rows) and rows[-1] - rows[0] + 1 == len(rows):
        return cells.slice(rows[0], len(rows))
    return cells.take(rows)


@dataclass(frozen=True)
class Grid:
    """Position 0 is the file's row 1. An empty cell is null."""

    columns: list[pa.Array]
    widths: np.ndarray | None = None  # the fields on each line of a text file, when they differ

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

    def texts(self, rows: np.ndarray) -> np.ndarray:
        """A few rows as a matrix of str."""
        return np.array([take(cells, rows).fill_null("").to_pylist() for cells in self.columns], object).T

    def left_out(self, code: str, rows: np.ndarray) -> list[Note]:
        """A note, if there are any `rows`, that quotes them as left out."""
        rows = rows[self.filled[rows] > 0]
        return [Note(code, (self.place(rows),), left_out=True)] if len(rows) else []

    def place(self, rows: np.ndarray) -> Place:
        parts = [take(cells, rows).fill_null("") for cells in self.columns]
        return Place(None, rows + 1, pc.utf8_trim(pc.binary_join_element_wise(*parts, " "), " "))
