"""The tables that a file might hold: which sheet, which block of rows, which way up and with which header.

Each of these is settled by a score. A clear winner is taken, and close rivals make a question.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import numpy as np

from linreg_app.tables.errors import TableError
from linreg_app.tables.options import Area, ReadOptions
from linreg_app.tables.questions import Question
from linreg_app.tables.reading.blocks import Block, block_at, blocks_of
from linreg_app.tables.reading.grid import DATE, TEXT, Grid
from linreg_app.tables.reading.header import Header
from linreg_app.tables.reading.source import Source
from linreg_app.tables.reading.vocabulary import ROW_VARIABLES

MOST_SHEETS, _MOST_CHOICES = 12, 5
_CLEAR_LEAD, _EQUAL = 4, 1.5  # a table with so many times the values of another wins, or is as good as it
_PLENTY = 20_000  # values; after a sheet with one such table, no other is opened


def find_table(source: Source) -> tuple[Block, list[Question]]:
    options, questions = source.options, []

    def settle(code: str, rivals: list[tuple[str, Block]]) -> Block:
        if len(rivals) > 1:
            choices = tuple(block.choice(wording) for wording, block in rivals[:_MOST_CHOICES])
            questions.append(Question(code, choices))
        return rivals[0][1]

    wording = "table_on_sheet" if len(source.sheets) > 1 else "table"
    table = settle("table", [(wording, block) for block in _rivals_in_file(source)])
    if options.turned is None and options.header_row is None and not table.grid.is_named:
        table = settle("turn", _ways_up(table))
    return settle("header", [_headed(table, header) for header in table.headers]), questions


def _rivals_in_file(source: Source) -> list[Block]:
    """The best table of the file, then those that come close to it."""
    options, sheets = source.options, []
    for sheet in [options.sheet] if options.sheet is not None else source.sheets[:MOST_SHEETS] or [None]:
        chosen = replace(options, sheet=sheet)
        try:
            rivals, count = _rivals_on_sheet(source.grid(sheet).seen(options), chosen)
        except TableError as error:
            if error.code not in ("no_rows", "no_such_row") or options.sheet or len(source.sheets) < 2:
                raise
            continue
        # A sheet of many small tables is a report, and a hidden one is seldom meant.
        table = rivals[0]
        weight = table.score / count / (100 if sheet in source.hidden else 1)
        is_plain = weight == table.score and len(table.body) > 4 and table.top.is_value.sum() > 1
        sheets.append((weight, is_plain, _side_by_side(table, chosen) or rivals))
        if count == 1 and weight > _PLENTY:
            break
    if not sheets:
        raise TableError("no_rows")
    best = max(weight for weight, *_ in sheets)
    sound = [
        (weight, rivals) for weight, is_plain, rivals in sheets if is_plain or weight * _CLEAR_LEAD >= best
    ]
    if sound[0][0] * _EQUAL >= best:  # people put their data first
        return sound[0][1]
    return [rivals[0] for _, rivals in sorted(sound, key=lambda each: -each[0])]


def _rivals_on_sheet(grid: Grid, options: ReadOptions) -> tuple[list[Block], int]:
    """The sheet's best table and its close rivals, and how many tables it has."""
    blocks = blocks_of(grid, options)
    tables = [each for each in (blocks if options.header_row is None else blocks[:1]) if len(each.body)]
    if not tables:
        raise TableError("no_rows")
    best = max(tables, key=lambda each: each.score)
    sizable = [
        each for each in tables if each is best or len(each.body) > (1 if each.header.name_rows else 4)
    ]
    rivals = [each for each in sizable if each.score * _CLEAR_LEAD >= best.score]
    rivals.sort(key=lambda each: each.score * _EQUAL < best.score)  # of near equals, the first
    # The blocks that continue one another may be sections of one table.
    ends = [at for at in range(1, len(blocks)) if not blocks[at].may_continue(blocks[at - 1])]
    runs = (blocks[start:end] for start, end in pairwise([0, *ends, len(blocks)]))
    run = next(each for each in runs if rivals[0] in each)
    if len(run) > 1:
        rivals += [each for each in run if each in tables and each not in rivals and each.header.name_rows]
        whole = block_at(grid, np.concatenate([each.rows for each in run]), options)
        has_gap = any(before.rows[-1] + 1 < after.rows[0] for before, after in pairwise(run))
        rivals.insert(1 if has_gap and rivals[0].header.name_rows else 0, whole)
    return rivals, len(tables)


def _side_by_side(whole: Block, options: ReadOptions) -> list[Block]:
    """Each table, and then all as one, where empty columns part tables that end in different rows."""
    grid, tables = whole.grid, []
    empty = [at for at, cells in enumerate(grid.columns) if cells.null_count == len(cells)]
    spans = pairwise([-1, *empty, len(grid.columns)])
    areas = [Area(left=left + 2, right=right) for left, right in spans if right - left > 2]
    for area in areas[:_MOST_CHOICES] if len(areas) > 1 and not options.area else ():
        with suppress(TableError):
            rivals, _ = _rivals_on_sheet(grid.seen(ReadOptions(area=area)), replace(options, area=area))
            tables.append(rivals[0])
    tables = [each for each in tables if len(each.body) > max(1, *(len(other.body) / 5 for other in tables))]
    tables.sort(key=lambda each: -each.score)
    return [*tables, whole] if len({each.rows[-1] for each in tables}) > 1 else []


def _ways_up(table: Block) -> list[tuple[str, Block]]:
    """A table may run sideways if each of its few rows starts with a name and holds one kind of cell."""
    top, header = table.top, table.header
    upright = "upright", replace(table, choices=replace(table.choices, turned=False))
    lines = np.flatnonzero(top.wide & (top.rows >= (*header.name_rows, header.body)[0]))
    if len(table.rows) > len(top.texts) or len(header.name_rows) > 1 or len(top.used) < 4 or len(lines) < 2:
        return [upright]
    labels, look = top.texts[lines, top.used[0]], top.look[lines][:, top.used]
    is_value, is_word = look[:, 1:] >= DATE, look[:, 1:] == TEXT
    height, width = is_value.shape
    named = len(set(labels)) == height and bool((look[1:, 0] == TEXT).all())
    mixed = named and is_word[1:].all(axis=1).any()  # so that no column would hold one kind
    series = is_value[0].all() and width > height and (named or height == 2)
    hinted = (is_value[0].all() and ROW_VARIABLES.fullmatch(labels[0])) or 2 < height < min(5, width / 1.5)
    has_pure_rows = is_value[1:].any() and not (is_value.any(axis=1) & is_word.any(axis=1)).any()
    if not (has_pure_rows and (mixed or series or (named and hinted))):
        return [upright]
    area = Area(int(top.used[0]) + 1, int(top.rows[lines[0]]) + 1, None, int(top.rows[lines[-1]]) + 1)
    choices = ReadOptions(
        sheet=table.choices.sheet, turned=True, area=area, header_row=area.top if named else 0
    )
    rows = np.flatnonzero((grid := table.grid.seen(choices)).filled)
    turned = "turned", replace(block_at(grid, rows[rows >= area.top - 1], choices), choices=choices)
    if series and named and height <= (2 if header.name_rows else 3):
        return [turned]
    return [turned, upright] if mixed or series else [upright, turned]


def _headed(table: Block, header: Header) -> tuple[str, Block]:
    choices, area = table.choices, table.choices.area or Area()
    if header.row is None:
        choices = replace(choices, header_row=0, area=replace(area, top=header.body + 1))
    else:
        choices = replace(choices, header_row=header.row + 1, area=area if choices.turned else None)
    return "header" if header.name_rows else "no_header", replace(table, headers=[header], choices=choices)
