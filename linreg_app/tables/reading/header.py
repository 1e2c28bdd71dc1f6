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
from linreg_app.tables.reading.vocabulary import FLAG, FOOTNOTES, STRAY_WORD, UNIT, UNITS_ROW_CELL

COMMENT = r"^(?:#[^\d]|#\d*[^\d.]|//|% )"

_TOP_ROWS = 1200
_TOP_CELLS = 60_000
_LONGEST_PREAMBLE = 100  # rows of `name, value` settings that may pass for data
_YEAR = re.compile(rf"(?:1[89]|20)\d\d(?:\.0)?年?(?:{FLAG}|{FOOTNOTES})?")
_WITH_UNIT = re.compile(rf".*\d ?(?:{UNIT})")
_MACHINE_CODE = re.compile(r'[A-Z]*\d{6,}[A-Z]*|\{".*\}')
_RULE = re.compile(r"[-=_+–—:]*")
_FREE_NUMBER = re.compile(r"(?:^|[ <>~≈])\d+(?:[.,]\d+)?(?:$|[ ?*+])")


@dataclass(frozen=True)
class Header:
    """Positions in the grid."""

    names: int | None
    groups: tuple[int, ...]  # headings over several columns, nearest first
    units: int | None
    label_names: int | None  # a row of its own that names the columns of row labels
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
        return Header(None, (), None, None, int(top.rows[first]), top.value_columns)
    units = names + 1 if top.is_units(names + 1) else None
    groups = top.groups_above(names)
    last = units or names
    label_names = last + 1 if (groups or units) and top.names_labels(last + 1, names) else None
    last = max(label_names or last, top.description[-1] if names in top.description else 0)
    while last + 1 < len(top.rows) and top.is_decoration(last + 1):
        last += 1
    return Header(
        names=int(top.rows[names]),
        groups=tuple(int(top.rows[row]) for row in groups),
        units=int(top.rows[units]) if units else None,
        label_names=int(top.rows[label_names]) if label_names else None,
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

        valued = (look >= DATE).any(axis=1)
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
        self.cut_short = np.zeros(len(rows), bool) if grid.widths is None else grid.widths[rows] < usual
        # A word where the first column has values is the key of a `key, value` row.
        self.keyed = (look[:, self.used.argmax()] == TEXT) & (self.used.argmax() in self.value_columns)
        self.first_record = int((self.data & ~self.keyed).argmax())
        self.description = self._description()

    def _has_only_settings(self) -> bool:
        """Whether `key, value` rows lead straight into the data, so that there is no header.

        Under a single row of names they are records, as in `dose, effect` over `control, 0`.
        """
        end = self.first_record
        labels = np.flatnonzero(self.labels[:end])
        start = labels[-1] if len(labels) else 0
        count = (self.keyed & (self.values > 0))[start:end].sum()
        if not count or self.filled[start:end].max() > 2:
            return False
        is_narrow = self.cut_short[start:end].all()
        return bool(
            is_narrow or (len(labels) != 1 and (count > 1 or self.after_gap[end] > self.after_gap[end - 1]))
        )

    def _description(self) -> range:
        """A header and the `key, value` rows under it, with which statistics offices describe a series.

        Settings above a header look the same, but end in names. These end in dates or codes.
        """
        first, *others = np.flatnonzero(self.used).tolist() or [0]
        start = end = self.first_record
        while start and self.keyed[start - 1] and not self.after_gap[start]:
            start -= 1
        start -= bool(start and self.look[start - 1, first] == EMPTY and not self.after_gap[start])
        labels = start + np.flatnonzero(self.labels[start:end] & ~self.comment[start:end])
        if len(labels) < 2:
            return range(0)
        last = zip(self.look[labels[-1], others], self.texts[labels[-1], others], strict=True)
        if any(look == TEXT and not _MACHINE_CODE.fullmatch(text) for look, text in last):
            return range(0)
        return range(next((row for row in labels if (self.look[row, others] == TEXT).all()), end), end)

    def first_wide_row(self) -> int:
        return int((self.wide & ~self.comment).argmax())

    def first_unnamed_row(self) -> int:
        if self._has_only_settings():
            return self.first_record
        # A short line of numbers states the table's size or its range of years.
        possible = (self.values > 0) & ~self.comment & (self.wide | ~self.cut_short)
        first = int((possible & (self.values > self.words) | self.data).argmax())
        while first and possible[first - 1] and self._is_like_data(first - 1):
            first -= 1
        return first

    def names_row(self) -> int | None:
        if not self.data.any():
            return self.first_wide_row()
        if self.description:
            return self.description[0]
        if self._has_only_settings():
            return None
        start = self._data_start()
        above = self._best_labels(start)
        if above is not None and self._is_complete(above):
            return above
        credible = above is not None and self._may_be_names(above)
        for row in range(start, -1 if above is None else above, -1):
            named = not (credible or self._is_like_data(row)) and (self.coverage[row] >= 0.75 or row == start)
            if self.wide[row] and (named or self._is_numbered_header(row)):
                return row
        return above if credible else None

    def _may_be_names(self, row: int) -> bool:
        """A comment, or a short line that stands apart, is likely prose and must name more of the columns."""
        apart = self.cut_short[row] and self.after_gap[row + 1]
        return bool(self.coverage[row] >= (1 if self.comment[row] else 0.75 if apart else 0.5))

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
        return bool(self.words[row] < len(self.value_columns) / 2 or self._is_like_data(row))

    def _is_like_data(self, row: int) -> bool:
        """A word recurs in the data below, or the value columns hold at most one, and it is no name."""
        same = (self.texts[row + 1 :] == self.texts[row])[self.data[row + 1 :]]
        if (same[~same.all(axis=1)] & (self.look[row] == TEXT)).any():
            return True
        words = self.texts[row, self.value_columns][self.look[row, self.value_columns] == TEXT]
        strays = sum(bool(_FREE_NUMBER.search(word) or STRAY_WORD.fullmatch(word)) for word in words)
        return bool(self.words[row] == strays <= 1)

    def _is_complete(self, row: int) -> bool:
        """Every column has a name of its own, but perhaps the first."""
        names = self.texts[row, self.used]
        names = names[1:] if len(names) > 1 and not names[0] else names
        return all(names) and len(set(names)) == len(names)

    def _is_numbered_header(self, row: int) -> bool:
        """Years, amounts with a unit or an even series, where the next rows hold nothing of the kind."""
        named = self.value_columns[self.look[row, self.value_columns] == NUMBER]
        cells, below = self.texts[row, named], self.texts[row + 1 : row + 21, named]
        if not len(cells) or not len(below):
            return False
        labelled = len(named) < self.used.sum()
        if all(map(_YEAR.fullmatch, cells)) and (labelled or len(cells) > 2):
            ordered = list(cells) in (sorted(set(cells)), sorted(set(cells), reverse=True))
            return ordered and 2 * sum(bool(_YEAR.fullmatch(cell)) for cell in below.flat) < below.size
        if len(cells) > 1 and all(map(_WITH_UNIT.fullmatch, cells)) and row == 0 and labelled:
            return not any(map(_WITH_UNIT.fullmatch, below.flat))
        from_zero = list(cells) == [str(count) for count in range(len(cells))]
        if from_zero and not self.texts[row, 0] and self.texts[row + 1, 0] == "0":  # a data frame's defaults
            return True
        from_one = row == 0 and labelled and list(cells) == [str(count + 1) for count in range(len(cells))]
        long_enough = len(cells) >= (3 if from_zero or from_one else 5)
        return long_enough and _is_even_series(cells) and not any(map(_is_even_series, below))

    def is_units(self, row: int) -> bool:
        if row >= len(self.rows) or self.values[row] or not self.words[row]:
            return False
        if self.comment[row] and not (self.comment[row - 1] and self.coverage[row] == 1):
            return False
        cells = self.texts[row, self.value_columns][self.look[row, self.value_columns] >= TEXT]
        known = sum(bool(UNITS_ROW_CELL.fullmatch(cell.lstrip("#"))) for cell in cells)
        if 2 * known > len(cells) or (2 * known == len(cells) > 2):
            return True
        # Units in words that are not listed: under a full header, they name no label column, or repeat.
        labels = np.delete(self.look[row], self.value_columns)[np.delete(self.used, self.value_columns)]
        unfit_as_names = (labels < TEXT).all() and (len(labels) > 0 or len(set(cells)) < len(cells))
        above = self.texts[row - 1, self.used]
        return bool(row and unfit_as_names and all(above) and self._is_complete(row - 1))

    def names_labels(self, row: int, names: int) -> bool:
        """pandas names its index in a last header row, where a level's name or nothing stands above."""
        if row >= len(self.rows) or self.after_gap[row]:
            return False
        count = self.filled[row]
        unnamed = self.look[names, :count] == EMPTY
        dated = self.look[row + 1 : row + 2, :count] == DATE
        return bool(
            count < self.used.sum()
            and ((self.look[row, :count] == TEXT) & (unnamed | dated).any(axis=0)).all()
        )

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
