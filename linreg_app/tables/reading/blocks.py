"""A sheet cut into blocks of rows, each of which may be a table."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from xlsxwriter.utility import xl_range

from linreg_app.tables.errors import TableError
from linreg_app.tables.options import Area, ReadOptions
from linreg_app.tables.questions import PREVIEW_COLUMNS, PREVIEW_ROWS, Choice
from linreg_app.tables.reading.grid import DATE, TEXT, Grid, after_gap
from linreg_app.tables.reading.header import SURE, Header, header_at, rank_headers
from linreg_app.tables.reading.names import combined
from linreg_app.tables.reading.profile import Profile
from linreg_app.tables.reading.vocabulary import statistic_named

_MOST_BLOCKS = 40


@dataclass(frozen=True, eq=False)
class Block:
    grid: Grid
    rows: np.ndarray  # the positions of those that hold anything
    top: Profile
    headers: list[Header]  # the best first
    choices: ReadOptions  # those that lead to it

    @property
    def header(self) -> Header:
        return self.headers[0]

    @property
    def names(self) -> list[str]:
        return combined(self.top.texts[self.top.rows.searchsorted(self.header.name_rows)])

    @property
    def body(self) -> np.ndarray:
        return self.rows[self.rows.searchsorted(self.header.body) :]

    @property
    def score(self) -> float:
        """About how many values it holds. Text counts for little, and a table without names for half."""
        per_row = self.top.values[self.top.is_record].mean() if self.top.is_record.any() else 0
        return len(self.body) * (per_row + 0.001 * len(self.top.used)) / (1 if self.header.name_rows else 2)

    def choice(self, code: str) -> Choice:
        """With a preview of its first rows and its last."""
        columns = np.union1d(self.top.used, np.flatnonzero(self.top.look[self.top.is_record].any(axis=0)))
        rows = np.union1d(self.body[: PREVIEW_ROWS + 1], self.body[-1:])
        preview = np.array([self.names, *self.grid.texts(rows)], object)[:, columns[:PREVIEW_COLUMNS]]
        preview[PREVIEW_ROWS + 1 : -1] = "⋮"
        cells = xl_range(self.rows[0], columns[0], self.rows[-1], columns[-1])
        fields = {"cells": cells, "row": (self.header.row or 0) + 1}
        return Choice(code, self.choices, self.choices.sheet or "", tuple(map(tuple, preview)), fields)

    def may_continue(self, before: "Block") -> bool:
        """It has no header, or the same one, or one that may be just a row of words among the records."""
        is_alike = bool(before.header.name_rows) and np.array_equal(before.top.used, self.top.used)
        follows = before.names == self.names or self.header.row == before.rows[-1] + 1
        return self.header.row is None or (is_alike and follows)


def block_at(grid: Grid, rows: np.ndarray, options: ReadOptions) -> Block:
    top, header_row = Profile(grid, rows), options.header_row
    if header_row is None and grid.is_named and not options.area:
        headers = [Header(body=1, score=SURE, row=0, name_rows=(0,))]
    elif header_row == 0:
        headers = [Header(body=int(rows[0 if options.area else top.first_wide]))]
    elif header_row and header_row - 1 in top.rows:
        headers = [header_at(top, int(rows.searchsorted(header_row - 1)))]
    else:
        headers = rank_headers(top)
    area = replace(options.area or Area(), top=int(rows[0]) + 1, bottom=int(rows[-1]) + 1)
    return Block(grid, rows, top, headers, ReadOptions(sheet=options.sheet, turned=options.turned, area=area))


def blocks_of(grid: Grid, options: ReadOptions) -> list[Block]:
    """If the options name a header row, the first block is the one that has it."""
    rows, area = np.flatnonzero(grid.filled > 0), options.area or Area()
    rows = rows[rows.searchsorted(area.top - 1) : rows.searchsorted(area.bottom or grid.height)]
    start = int(rows.searchsorted((options.header_row or 0) - 1))
    if options.header_row and options.header_row - 1 not in rows[start : start + 1]:
        raise TableError("no_such_row", row=options.header_row)
    if not len(rows):
        raise TableError("no_rows")
    rows, start = rows[max(start - 2, 0) :], min(start, 2)  # two rows of headings may stand over the header
    cuts = [] if area.bottom or grid.is_named else [start + cut for cut in _cuts(grid, rows[start:])]
    return [block_at(grid, part, options) for part in np.split(rows, cuts)]


def _cuts(grid: Grid, rows: np.ndarray) -> list[int]:
    """Where among `rows` a new table begins: after values, at a gap or at a row of words."""
    bare = grid.is_bare[rows[0] : rows[-1] + 1]
    if len(bare) == len(rows) and not bare[bare.argmin() :].any():
        return []
    bare, gaps = grid.is_bare[rows], after_gap(rows)
    valued, starts = np.flatnonzero(~bare), set((np.flatnonzero(gaps[1:] & ~bare[:-1]) + 1).tolist())
    wordy = np.flatnonzero((bare & (grid.filled > 1)[rows])[: valued.max(initial=0)])[:2000]
    wordy = wordy[~grid.is_comment[rows[wordy]]]
    following, seen = valued.searchsorted(wordy), set()
    over_values = (grid.looks(rows[wordy]) == TEXT) & (grid.looks(rows[valued[following]]) >= DATE)
    for at, count, cells, words in zip(wordy, following, grid.texts(rows[wordy]), over_values, strict=True):
        if tuple(cells) in seen and valued[count - 1] + 1 == at:  # a header repeated, as on a new page
            starts.discard(at)
        elif count > 1 and len(set(cells[words])) > 1:
            starts.add(valued[count - 1] + 1)
        seen.add(tuple(cells))

    def starts_anew(start: int, end: int) -> bool:
        """Whether these rows have a header, or follow a gap and differ from the rows before it."""
        top, before = Profile(grid, rows[start:end][:100]), rows[valued[: valued.searchsorted(start)][-20:]]
        key, records = top.used[0], top.look[top.is_record]
        if gaps[start] and len(records) > 1 and not statistic_named(top.texts[0, key]):
            kinds = [np.sort(look, axis=0)[len(look) // 2] for look in (grid.looks(before), records)]
            if (kinds[0] != kinds[1]).any() or (top.is_value[key] and top.look[0, key] == TEXT):
                return True
        return rank_headers(top)[0].score > SURE / 2

    spans = pairwise([*sorted(starts)[:_MOST_BLOCKS], len(rows)])
    return [start for start, end in spans if not bare[start:end].all() and starts_anew(start, end)]
