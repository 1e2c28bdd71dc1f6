"""The tables that a file might hold: which sheet, which block of rows, which way up and with which header.

Each of these is settled by a score. A clear winner is taken, and close rivals make a question.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from linreg_app.tables.errors import TableError
from linreg_app.tables.options import Area, ReadOptions
from linreg_app.tables.questions import PREVIEW_COLUMNS, PREVIEW_ROWS, Choice, Question
from linreg_app.tables.reading.cells import DATE, TEXT
from linreg_app.tables.reading.grid import Grid, column_letters
from linreg_app.tables.reading.header import SURE, Header, first_wide_row, header_at, rank_headers
from linreg_app.tables.reading.names import header_names
from linreg_app.tables.reading.profile import Profile
from linreg_app.tables.reading.source import Source
from linreg_app.tables.reading.summaries import statistic_named

_MOST_SHEETS = 12
_MOST_BLOCKS = 40
_MOST_CHOICES = 5
_CLEAR_LEAD = 4  # a table with this many times the values of the next
_PLENTY = 20_000  # values; after a sheet with one such table, no other is opened
_ROW_VARIABLES = re.compile(r"indicator|item|variable|series|year|指标|项目|年份", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Candidate:
    """A block of a sheet's rows, taken as a table."""

    grid: Grid
    rows: np.ndarray  # the positions of those that hold anything
    top: Profile
    headers: list[Header]  # the best first
    choices: ReadOptions  # those that lead to it

    @property
    def header(self) -> Header:
        return self.headers[0]

    @property
    def body(self) -> np.ndarray:
        return self.rows[self.rows.searchsorted(self.header.body) :]

    @property
    def score(self) -> float:
        """About how many values it holds. Text counts for little, and a table without names for half."""
        per_row = self.top.values[self.top.is_record].mean() if self.top.is_record.any() else 0
        return len(self.body) * (per_row + 0.001 * len(self.top.used)) / (1 + (self.header.row is None))

    def choice(self, code: str) -> Choice:
        spanned = np.union1d(self.top.used, np.flatnonzero(self.top.look[self.top.is_record].any(axis=0)))
        columns = spanned[:PREVIEW_COLUMNS]
        names = header_names(self.grid, self.header.name_rows)
        preview = [[names[at] for at in columns], *self.grid.texts(self.body[:PREVIEW_ROWS], columns)]
        if len(self.body) > PREVIEW_ROWS:
            gap = [["⋮"] * len(columns)] * (len(self.body) > PREVIEW_ROWS + 1)
            preview += [*gap, *self.grid.texts(self.body[-1:], columns)]
        corners = (self.rows[0], spanned[0]), (self.rows[-1], spanned[-1])
        fields = {
            "cells": ":".join(f"{column_letters(at)}{row + 1}" for row, at in corners),
            "row": (self.header.row or 0) + 1,
        }
        return Choice(code, self.choices, self.choices.sheet or "", tuple(map(tuple, preview)), fields)


def find_table(source: Source, options: ReadOptions) -> tuple[Candidate, list[Question]]:
    questions = []

    def settle(code: str, rivals: Sequence[tuple[str, Candidate]]) -> Candidate:
        if len(rivals) > 1:
            questions.append(
                Question(code, tuple(each.choice(kind) for kind, each in rivals[:_MOST_CHOICES]))
            )
        return rivals[0][1]

    kind = "table_on_sheet" if len(source.sheets) > 1 else "table"
    table = settle("table", [(kind, each) for each in _rival_tables(source, options)])
    if options.turned is None and options.header_row is None and not table.grid.is_named:
        table = settle("turn", _ways_up(table))
    return settle("header", [_headed(table, header) for header in table.headers]), questions


def _candidate(grid: Grid, rows: np.ndarray, choices: ReadOptions, options: ReadOptions) -> Candidate:
    top = Profile(grid, rows)
    if options.header_row is None and grid.is_named and not (options.area or options.turned):
        headers = [Header(0, (0,), None, 1, SURE)]
    elif options.header_row is None:
        headers = rank_headers(top)
    elif options.header_row:
        headers = [header_at(top, int(rows.searchsorted(options.header_row - 1)))]
    else:
        headers = [Header(None, (), None, int(rows[0 if options.area else first_wide_row(top)]), 0)]
    return Candidate(grid, rows, top, headers, choices)


def _rival_tables(source: Source, options: ReadOptions) -> list[Candidate]:
    """The best table of the file, then those that come close to it."""
    sheets: list[tuple[float, list[Candidate]]] = []
    for sheet in [options.sheet] if options.sheet is not None else source.sheets[:_MOST_SHEETS] or [None]:
        try:
            grid = source.grid(sheet).seen(options)
            rivals, count = _rivals_on_sheet(grid, replace(options, sheet=sheet))
            rivals = _side_by_side(grid, replace(options, sheet=sheet)) or rivals
        except TableError as error:
            if error.code not in ("no_rows", "no_such_row") or options.sheet or len(source.sheets) < 2:
                raise
            continue
        # A sheet of many small tables is a report, and a hidden one is seldom meant.
        weight = rivals[0].score / count / (100 if sheet in source.hidden else 1)
        sheets.append((weight, rivals))
        if count == 1 and weight > _PLENTY:
            break
    if not sheets:
        raise TableError("no_rows")
    best = max(weight for weight, _ in sheets)
    is_sound = [
        weight * _CLEAR_LEAD >= best or _is_plain_table(rivals[0], weight) for weight, rivals in sheets
    ]
    sheets = [each for each, sound in zip(sheets, is_sound, strict=True) if sound]
    if sheets[0][0] * 1.5 >= best:  # people put their data first
        return sheets[0][1]
    return [rivals[0] for _, rivals in sorted(sheets, key=lambda each: -each[0])]


def _side_by_side(grid: Grid, options: ReadOptions) -> list[Candidate]:
    """Each table, and then all as one, where empty columns part tables that end in different rows."""
    empty = [at for at, cells in enumerate(grid.columns) if cells.null_count == len(cells)]
    spans = [
        (left + 2, right) for left, right in pairwise([-1, *empty, len(grid.columns)]) if right - left > 2
    ]
    tables = []
    for left, right in spans[:_MOST_CHOICES] if len(spans) > 1 and not options.area else ():
        part = replace(options, area=Area(left=left, right=right))
        with suppress(TableError):
            tables.append(_rivals_on_sheet(grid.seen(ReadOptions(area=part.area)), part)[0][0])
    tables = [each for each in tables if len(each.body) > max(1, *(len(other.body) / 5 for other in tables))]
    if len({each.rows[-1] for each in tables}) < 2:
        return []
    return [*sorted(tables, key=lambda each: -each.score), _rivals_on_sheet(grid, options)[0][0]]


def _is_plain_table(table: Candidate, weight: float) -> bool:
    return weight == table.score and len(table.body) > 4 and table.top.is_value.sum() > 1


def _rivals_on_sheet(grid: Grid, options: ReadOptions) -> tuple[list[Candidate], int]:
    """The sheet's best table and its close rivals, and how many tables it has."""
    rows, area = np.flatnonzero(grid.filled), options.area or Area()
    rows = rows[rows.searchsorted(area.top - 1) : rows.searchsorted(area.bottom or grid.height)]
    start = int(rows.searchsorted((options.header_row or 0) - 1))
    if options.header_row and rows[start : start + 1].tolist() != [options.header_row - 1]:
        raise TableError("no_such_row", row=options.header_row)
    if not len(rows):
        raise TableError("no_rows")
    rows, start = rows[max(start - 2, 0) :], min(start, 2)  # two rows of headings may stand over the header

    def block(part: np.ndarray) -> Candidate:
        extent = replace(area, top=int(part[0]) + 1, bottom=int(part[-1]) + 1)
        chosen = options if part[0] == rows[0] else replace(options, header_row=None)
        return _candidate(
            grid, part, ReadOptions(sheet=options.sheet, turned=options.turned, area=extent), chosen
        )

    cuts = [] if area.bottom or grid.is_named else [start + cut for cut in _cuts(grid, rows[start:])]
    blocks = [block(part) for part in np.split(rows, cuts)]
    tables = [each for each in blocks[: 1 if options.header_row is not None else None] if len(each.body)]
    if not tables:
        raise TableError("no_rows")
    best = max(tables, key=lambda each: each.score)
    rivals = [
        each
        for each in tables
        if each is best
        or (
            len(each.body) > 1
            and each.score * _CLEAR_LEAD > best.score
            and (each.header.row is not None or len(each.body) > 4)
        )
    ]
    rivals.sort(key=lambda each: each.score * 1.5 < best.score)  # of near equals, the first
    best = rivals[0]
    # Blocks of one shape may be sections of one table, or a row of words may be no header after all.
    runs = [[blocks[0]]]
    for before, after in pairwise(blocks):
        runs += [[*runs.pop(), after]] if _may_continue(before, after) else [[after]]
    run = next(each for each in runs if best in each)
    if len(run) > 1:
        whole = block(np.concatenate([each.rows for each in run]))
        set_apart = any(after.rows[0] - before.rows[-1] > 1 for before, after in pairwise(run))
        rivals += [
            each for each in run if each in tables and each not in rivals and each.header.row is not None
        ]
        rivals.insert(int(set_apart and best.header.row is not None), whole)
    return rivals, len(tables)


def _may_continue(before: Candidate, after: Candidate) -> bool:
    if after.header.row is None:
        return True
    if before.header.row is None or not np.array_equal(before.top.used, after.top.used):
        return False
    names = [header_names(each.grid, each.header.name_rows) for each in (before, after)]
    return names[0] == names[1] or after.header.row == before.rows[-1] + 1


def _cuts(grid: Grid, rows: np.ndarray) -> list[int]:
    """Where among `rows` a new table begins: after values, at a gap or at a row of words."""
    bare = grid.without_values(rows)
    if rows[-1] - rows[0] < len(rows) and not bare[bare.argmin() :].any():
        return []
    valued = np.flatnonzero(~bare)
    gaps = np.diff(rows, prepend=rows[0]) > 1
    gaps &= gaps.mean() < 0.4
    # A row of words has two different ones where the next row with values has those.
    wordy = np.flatnonzero(bare[: valued.max(initial=0)])
    wordy = wordy[grid.filled[rows[wordy]] > 1]
    wordy = wordy[wordy > valued[:2].max(initial=0)][:2000]
    starts = set((np.flatnonzero(gaps[1:] & ~bare[:-1]) + 1).tolist())
    if len(wordy):
        below = valued.searchsorted(wordy)
        over_values = (grid.looks(rows[wordy]) == TEXT) & (grid.looks(rows[valued[below]]) >= DATE)
        seen = set(map(tuple, grid.texts(rows[: valued[0]][-5:])))
        for at, cells, words in zip(wordy, grid.texts(rows[wordy]), over_values, strict=True):
            start = int(valued[valued.searchsorted(at) - 1]) + 1
            if tuple(cells) in seen and start == at:  # the header, repeated as on a new page
                starts.discard(start)
            elif len(set(cells[words])) > 1:
                starts.add(start)
    cuts = []
    for start, end in pairwise([*sorted(starts)[:_MOST_BLOCKS], len(rows)]):
        before = rows[valued[: valued.searchsorted(start)][-20:]]
        if not bare[start:end].all() and _starts_anew(
            Profile(grid, rows[start:end][:100]), grid, before, gaps[start]
        ):
            cuts.append(start)
    return cuts


def _starts_anew(top: Profile, grid: Grid, before: np.ndarray, after_gap: bool) -> bool:
    """Whether these rows have a header, or follow a gap and differ from the rows before it."""
    if rank_headers(top)[0].score > SURE / 2:
        return True
    if (
        not after_gap
        or top.is_record.sum() < 2
        or len(before) < 3
        or statistic_named(top.texts[0, top.used[0]])
    ):
        return False
    kinds = [np.sort(look, axis=0)[len(look) // 2] for look in (grid.looks(before), top.look[top.is_record])]
    has_title = top.is_value[top.used[0]] and top.look[0, top.used[0]] == TEXT
    return bool(has_title or (kinds[0] != kinds[1]).any())


def _ways_up(table: Candidate) -> list[tuple[str, Candidate]]:
    """A table may run sideways if each of its few rows starts with a name and holds one kind of cell."""
    top, header = table.top, table.header
    upright = "upright", replace(table, choices=replace(table.choices, turned=False))
    if len(table.rows) > len(top.texts) or len(header.name_rows) > 1 or len(top.used) < 4:
        return [upright]
    lines = np.flatnonzero(top.wide & (top.rows >= (header.body if header.row is None else header.row)))
    look, labels = top.look[lines][:, top.used], top.texts[lines, top.used[0]]
    height, width = len(lines), len(top.used) - 1
    named = height > 1 and len(set(labels)) == height and (look[1:, 0] == TEXT).all()
    is_value, is_word = look[:, 1:] >= DATE, look[:, 1:] == TEXT
    if height < 2 or (is_value.any(axis=1) & is_word.any(axis=1)).any() or not is_value[1:].any():
        return [upright]
    mixed = named and is_word[1:].all(axis=1).any()  # so that no column would hold one kind
    series = is_value[0].all() and width > height and (named or height == 2)
    possible = named and (
        (is_value[0].all() and _ROW_VARIABLES.fullmatch(labels[0])) or 2 < height < min(5, width / 1.5)
    )
    if not (mixed or series or possible):
        return [upright]
    area = Area(int(top.used[0]) + 1, int(top.rows[lines[0]]) + 1, None, int(top.rows[lines[-1]]) + 1)
    choices = ReadOptions(
        sheet=table.choices.sheet, turned=True, area=area, header_row=area.top * bool(named)
    )
    grid = table.grid.seen(choices)
    rows = np.flatnonzero(grid.filled)
    turned = "turned", _candidate(grid, rows[rows >= area.top - 1], choices, choices)
    if series and named and (height == 2 or (height == 3 and header.row is None)):
        return [turned]
    return [turned, upright] if mixed or series else [upright, turned]


def _headed(table: Candidate, header: Header) -> tuple[str, Candidate]:
    sheet, turned, area = table.choices.sheet, table.choices.turned, table.choices.area
    if header.row is None:
        area = replace(area or Area(), top=header.body + 1, bottom=int(table.rows[-1]) + 1)
        code, choices = "no_header", ReadOptions(header_row=0, area=area)
    else:
        code, choices = "header", ReadOptions(header_row=header.row + 1, area=area if turned else None)
    return code, replace(table, headers=[header], choices=replace(choices, sheet=sheet, turned=turned))
