"""A whole file or sheet as a rectangle of text cells, and what each cell looks like."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg_app.tables.errors import check_size
from linreg_app.tables.notes import Note, Place
from linreg_app.tables.options import Area, ReadOptions
from linreg_app.tables.reading.dates import date_form
from linreg_app.tables.reading.numbers import PLAIN_NUMBER, number_form
from linreg_app.tables.reading.shapes import Shapes
from linreg_app.tables.reading.strings import first_bytes, is_filled, where
from linreg_app.tables.reading.vocabulary import COMMENT, CURRENCY, MISSING_VALUE
from linreg_core.lazy import cached_property

EMPTY, MISSING, TEXT, DATE, NUMBER, MEASURE = range(6)  # a measure is a number with a unit


def looks(cells: pa.Array) -> np.ndarray:
    return Shapes(cells).each_cell(look_of, np.int8)


def look_of(shape: str) -> int:
    if PLAIN_NUMBER.fullmatch(shape):
        return NUMBER if shape else EMPTY
    if "9" not in shape and "0" not in shape:
        return MISSING if MISSING_VALUE.fullmatch(shape) else TEXT
    if form := number_form(shape):
        return NUMBER if re.fullmatch(f"|{CURRENCY}", form.unit) else MEASURE
    return DATE if date_form(shape) else MISSING if MISSING_VALUE.fullmatch(shape) else TEXT


def after_gap(rows: np.ndarray) -> np.ndarray:
    """Which of these rows follow an empty one. In a double-spaced file, that means nothing."""
    gaps = np.diff(rows, prepend=rows[:1]) > 1
    return gaps & (np.count_nonzero(gaps) < max(0.45 * len(rows), 2))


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
        return len(self.columns[0])

    @cached_property
    def filled(self) -> np.ndarray:
        """How many cells of each row hold something."""
        counts = np.full(self.height, len(self.columns), np.int16)
        for cells in self.columns:
            if cells.null_count:
                counts -= ~is_filled(cells)
        return counts

    @cached_property
    def margin(self) -> int:
        """How many empty columns lie on the left."""
        return int(np.argmax([cells.null_count < len(cells) for cells in self.columns]))

    @cached_property
    def is_comment(self) -> np.ndarray:
        first = first_bytes(cells := self.columns[self.margin])
        found = (first == ord("#")) | (first == ord("/")) | (first == ord("%"))
        found[found] = pc.match_substring_regex(cells.take(np.flatnonzero(found)), COMMENT)
        return found

    @cached_property
    def is_bare(self) -> np.ndarray:
        """Whether each row holds something, but no number or date in the columns that have such."""
        bare = self.filled > 0
        counts = (self.looks(np.arange(0, len(bare), len(bare) // 50 + 1)) >= DATE).sum(axis=0)
        for at in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]:
            if np.count_nonzero(bare) > 2000:  # what starts with a digit or a sign is as good as a value
                bare &= first_bytes(self.columns[at]) - np.uint8(ord("-")) > ord("9") - ord("-")
            bare[bare] = self.looks(np.flatnonzero(bare), [at])[:, 0] < DATE
        return bare

    def cut_short(self, rows: np.ndarray, width: float) -> np.ndarray:
        return np.zeros(len(rows), bool) if self.widths is None else self.widths[rows] < width

    def seen(self, options: ReadOptions) -> "Grid":
        """Turned if the options say so, and with the columns outside their area emptied."""
        grid, area = self, options.area or Area()
        if options.turned:
            check_size(len(self.columns), self.height)
            cells, starts = pa.concat_arrays(self.columns), np.arange(len(self.columns)) * self.height
            grid = Grid([cells.take(starts + row) for row in range(self.height)], notes=self.notes)
        inside, empty = range(len(grid.columns))[area.left - 1 : area.right], pa.nulls(grid.height, "str")
        columns = [cells if at in inside else empty for at, cells in enumerate(grid.columns)]
        return grid if len(inside) == len(columns) else replace(grid, columns=columns, widths=None)

    def texts(self, rows: np.ndarray) -> np.ndarray:
        """A few rows as a matrix of str."""
        cells = pa.concat_arrays([cells.take(rows) for cells in self.columns]).fill_null("")
        return cells.to_numpy(zero_copy_only=False).reshape(len(self.columns), -1).T

    def looks(self, rows: np.ndarray, columns: Iterable[int] | None = None) -> np.ndarray:
        chosen = self.columns if columns is None else [self.columns[at] for at in columns]
        return looks(pa.concat_arrays([cells.take(rows) for cells in chosen])).reshape(len(chosen), -1).T

    def repeats(self, row: int) -> np.ndarray:
        """The later rows that hold the same cells as this one."""
        first, *others = (cells for cells in self.columns if cells[row].is_valid)
        same = where(pc.equal(first, first[row]))
        for cells in others:
            same = same[where(pc.equal(cells.take(same), cells[row]))]
        return same[(same > row) & (self.filled[same] == self.filled[row])]

    def place(self, rows: np.ndarray) -> Place:
        parts = [cells.take(rows).fill_null("") for cells in self.columns]
        return Place(None, rows + 1, pc.utf8_trim(pc.binary_join_element_wise(*parts, " "), " "))
