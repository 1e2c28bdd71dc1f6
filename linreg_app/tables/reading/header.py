"""Where a table starts.

A value column is one that holds numbers or dates. Data rows have values there, and the header is the
nearest row above the data that has names there instead.
"""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from linreg_app.tables.errors import TableError
from linreg_app.tables.reading.cells import DATE, EMPTY, NUMBER, TEXT, looks
from linreg_app.tables.reading.grid import Grid, take
from linreg_app.tables.reading.vocabulary import STRAY_WORD, UNITS_ROW_CELL

COMMENT = r"^(?:#[^\d]|#\d*[^\d.]|//|% )"

_TOP_ROWS = 1200
_TOP_CELLS = 60_000
_LONGEST_PREAMBLE = 100  # rows of `name, value` settings that may pass for data
_YEAR = re.compile(r"(?:1[89]|20)\d\d(?:\.0)?年?")
_RULE = re.compile(r"[-=_+–—:]*")
_FREE_NUMBER = re.compile(r"(?:^|[ <>~≈])\d+(?:[.,]\d+)?(?:$|[ ?*+])")


@dataclass(frozen=True)
class Header:
    """Positions in the grid."""

    names: int | None
    groups: tuple[int, ...]  # headings over several columns, nearest first
    units: int | None
    body: int  # the first row under all of these
    value_columns: np.ndarray


def find_header(grid: Grid, header_row: int | None) -> Header:
    """`header_row` is the user's choice: counted from 1, or 0 for none."""
    rows = np.flatnonzero(grid.filled)
    if header_row:
        rows = rows[rows >= header_row - 1]
        if not len(rows) or rows[0] != header_row - 1:
            raise TableError("no_such_row", row=header_row)
    if not len(rows):
        raise TableError("no_rows")
    top = _Top(grid, rows[: min(_TOP_ROWS, max(_TOP_CELLS // len(grid.columns), 40))])
    names = top.names_row() if header_row is None else 0 if header_row else None
    if names is None:
        first = top.first_unnamed_row() if header_row is None else top.first_wide_row()
        return Header(None, (), None, int(top.rows[first]), top.value_columns)
    units = names + 1 if top.is_units(names + 1) else None
    last = units or names
    while last + 1 < len(top.rows) and top.is_decoration(last + 1):
        last += 1
    return Header(
        names=int(top.rows[names]),
        groups=tuple(int(top.rows[row]) for row in top.groups_above(names)),
        units=int(top.rows[units]) if units else None,
        body=int(top.rows[last]) + 1,
        value_columns=top.value_columns,
    )


class _Top:
    """The first rows that hold anything. Its methods count rows within these."""

    def __init__(self, grid: Grid, rows: np.ndarray) -> None:
        self.rows = rows
        self.texts = grid.texts(rows)
        look = looks(pa.concat_arrays([take(cells, rows) for cells in grid.columns]))
        self.look = look = look.reshape(-1, len(rows)).T
        self.filled = grid.filled[rows]
        self.comment = np.array([bool(re.match(COMMENT, text)) for text in self.texts[:, 0]])
        self.after_gap = np.diff(rows, prepend=rows[0]) > 1

        valued = (look >= NUMBER).any(axis=1)
        valued = valued & ~self.comment if (valued & ~self.comment).any() else valued
        usual = np.percentile(self.filled[valued] if valued.any() else self.filled, 75, method="lower")
        self.wide = (self.filled >= max(usual / 2, min(usual, 2))) & (self.filled > 0)
        typical = look[valued & self.wide] if valued.any() else look[self.wide]
        numbers, dates, words = ((typical == kind).sum(axis=0) for kind in (NUMBER, DATE, TEXT))
        self.value_columns = np.flatnonzero(np.maximum(numbers, dates) > words)
        self.used = (typical != EMPTY).mean(axis=0) >= 0.5

        in_value_columns = look[:, self.value_columns]
        fits = in_value_columns == np.where(dates > numbers, DATE, NUMBER)[self.value_columns]
        self.values = fits.sum(axis=1)
        self.words = ((in_value_columns >= TEXT) & ~fits).sum(axis=1)
        self.data = self.wide & (self.values > self.words) & ~(self.comment & (self.words > 0))
        self.coverage = (look[:, self.used] != EMPTY).sum(axis=1) / max(self.used.sum(), 1)
        # A title fills the first cell only.
        beyond_first = (look[:, self.used.argmax() + 1 :] != EMPTY).any(axis=1) | (self.used.sum() <= 1)
        self.labels = (self.values == 0) & (self.words > 0) & beyond_first

    def first_wide_row(self) -> int:
        return int((self.wide & ~self.comment).argmax())

    def first_unnamed_row(self) -> int:
        first = int(((self.values > self.words) & ~self.comment | self.data).argmax())
        after_stray = first and self.values[first - 1] and self._has_only_strays(first - 1)
        return first - 1 if after_stray and not self.comment[first - 1] else first

    def names_row(self) -> int | None:
        if not self.data.any():
            return self.first_wide_row()
        start = self._data_start()
        above = self._best_labels(start)
        if above is not None and self._is_complete(above):
            return above
        credible = above is not None and self.coverage[above] >= 0.5
        credible &= above is not None and not (self.comment[above] and self.coverage[above] < 1)
        for row in range(start, -1 if above is None else above, -1):
            named = not (credible or self._has_only_strays(row)) and (
                self.coverage[row] >= 0.75 or row == start
            )
            if self.wide[row] and (named or self._is_numbered_header(row)):
                return row
        return above if credible else None

    def _data_start(self) -> int:
        """The first data row, passing over settings and side tables that stand above a larger table."""
        start = int(self.data.argmax())
        for row in np.flatnonzero(self.labels & (self.coverage >= 0.5) & ~self.comment).tolist():
            before = start + np.flatnonzero(self.data[start:row])
            if not 0 < len(before) <= min(_LONGEST_PREAMBLE, self.data[row:].sum()):
                continue
            earlier = self._best_labels(start)
            set_apart = self.after_gap[before[-1] + 1 : row + 1].any() and self.after_gap.mean() < 0.5
            is_repeat = (self.texts[:row] == self.texts[row]).all(axis=1).any()
            if not is_repeat and (
                set_apart
                or self.filled[row] > self.filled[start:row].max()
                or (earlier is None and len(before) <= 2 and not (self.is_units(row) or self._is_record(row)))
            ):
                start = int(row + self.data[row:].argmax())
        return start

    def _best_labels(self, start: int) -> int | None:
        """The nearest row above `start` that names about as many columns as any does."""
        rows = np.flatnonzero(self.labels[:start])
        uncommented = rows[~self.comment[rows]]
        if len(uncommented) and self.coverage[uncommented].max() >= self.coverage[rows].max():
            rows = uncommented
        if not len(rows):
            return None
        rows = rows[self.coverage[rows] >= 0.6 * self.coverage[rows].max()]
        best = int(rows[-1])
        if best - 1 in rows and self.is_units(best) and self.coverage[best - 1] >= self.coverage[best]:
            return best - 1
        while best - 1 in rows and self._is_complete(best - 1) and self._is_record(best):
            best -= 1
        return best

    def _is_record(self, row: int) -> bool:
        """Whether a row without values is like the data all the same: `Male, absent` or `Ann, about 14`."""
        recurs = (self.texts[row + 1 :] == self.texts[row])[self.data[row + 1 :]] & (self.look[row] == TEXT)
        return bool(
            recurs.any() or self.words[row] < len(self.value_columns) / 2 or self._has_only_strays(row)
        )

    def _has_only_strays(self, row: int) -> bool:
        """No word in the value columns, or a single one that no column would be called."""
        words = self.texts[row, self.value_columns][self.look[row, self.value_columns] == TEXT]
        strays = sum(bool(_FREE_NUMBER.search(word) or STRAY_WORD.fullmatch(word)) for word in words)
        return bool(self.words[row] == strays <= 1)

    def _is_complete(self, row: int) -> bool:
        """Every column has a name of its own, but perhaps the first."""
        names = self.texts[row, self.used]
        names = names[1:] if len(names) > 1 and not names[0] else names
        return all(names) and len(set(names)) == len(names)

    def _is_numbered_header(self, row: int) -> bool:
        """Years over columns that do not hold years, or an even series that the next rows do not follow."""
        named = self.value_columns[self.look[row, self.value_columns] == NUMBER]
        cells, below = self.texts[row, named], self.texts[row + 1 : row + 21, named]
        if not len(cells) or not len(below):
            return False
        labelled = len(named) < self.used.sum()
        if all(map(_YEAR.fullmatch, cells)) and (labelled or len(cells) > 2):
            ordered = list(cells) in (sorted(set(cells)), sorted(set(cells), reverse=True))
            return ordered and 2 * sum(bool(_YEAR.fullmatch(cell)) for cell in below.flat) < below.size
        from_zero = list(cells) == [str(count) for count in range(len(cells))]
        if from_zero and not self.texts[row, 0] and self.texts[row + 1, 0] == "0":  # a data frame's defaults
            return True
        long_enough = len(cells) >= (3 if from_zero else 5)
        return long_enough and _is_even_series(cells) and not any(map(_is_even_series, below))

    def is_units(self, row: int) -> bool:
        if row >= len(self.rows) or self.values[row] or not self.words[row] or self.comment[row]:
            return False
        cells = self.texts[row, self.value_columns][self.look[row, self.value_columns] >= TEXT]
        known = sum(bool(UNITS_ROW_CELL.fullmatch(cell)) for cell in cells)
        if 2 * known > len(cells) or (2 * known == len(cells) > 2):
            return True
        # Units in words that are not listed: under a full header, they name no label column, or repeat.
        labels = np.delete(self.look[row], self.value_columns)[np.delete(self.used, self.value_columns)]
        unfit_as_names = (labels < TEXT).all() and (len(labels) > 0 or len(set(cells)) < len(cells))
        above = self.texts[row - 1, self.used]
        return bool(row and unfit_as_names and all(above) and self._is_complete(row - 1))

    def is_decoration(self, row: int) -> bool:
        """A ruled line under the header, or the columns' numbers: (1), (2), (3)."""
        numbered = [text.strip("()（）") for text in self.texts[row] if re.fullmatch(r"[(（]\d+[)）]", text)]
        if len(numbered) >= max(self.values[row], 2):
            return numbered == [str(count + 1) for count in range(len(numbered))]
        return all(map(_RULE.fullmatch, self.texts[row]))

    def groups_above(self, names: int) -> list[int]:
        """The rows right above the header, when its names are blank or repeated without them."""
        groups: list[int] = []
        columns = np.flatnonzero(self.used)
        for row in range(names - 1, max(names - 3, -1), -1):
            spelled = {tuple(self.texts[row + 1 : names + 1, at]) for at in columns}
            lacking = len(spelled) < len(columns) or (~self.texts[names].astype(bool) & self.used).any()
            heads_columns = (self.look[row, columns[0] + 1 :] != EMPTY).any() if len(columns) else False
            if self.after_gap[row + 1] or self.comment[row] or not lacking or not heads_columns:
                break
            groups.append(row)
        return groups


def _is_even_series(cells: np.ndarray) -> bool:
    try:
        steps = np.diff(cells.astype(float))
    except ValueError:
        return False
    return bool(np.isfinite(steps).all() and steps[0] and np.allclose(steps, steps[0]))
