"""A second file, read as the first one was."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from linreg_app.tables.errors import TableError
from linreg_app.tables.options import ColumnRecord, ReadOptions
from linreg_app.tables.questions import Choice, Question, joined
from linreg_app.tables.reading.candidates import MOST_SHEETS
from linreg_app.tables.reading.decisions import Decisions
from linreg_app.tables.reading.quantities import ask_if_code
from linreg_app.tables.reading.reader import decide, read_table
from linreg_app.tables.reading.source import open_source
from linreg_app.tables.reading.vocabulary import CURRENCY, POWERS, UNIT
from linreg_app.tables.table import Table

# Each unit's size, among those that measure the same thing.
_SIZES: tuple[dict[str, float], ...] = (
    {"mg": 1e-6, "g": 1e-3, "kg": 1, "oz": 0.028349523125, "lb": 0.45359237, "lbs": 0.45359237}
    | {"克": 1e-3, "斤": 0.5, "公斤": 1, "千克": 1, "吨": 1e3},
    {"mm": 1e-3, "cm": 0.01, "m": 1, "km": 1e3, "ft": 0.3048, "厘米": 0.01, "米": 1, "公里": 1e3},
    {"ms": 1e-3, "s": 1, "min": 60, "h": 3600, "hr": 3600, "hrs": 3600, "分钟": 60, "小时": 3600},
    {"m²": 1, "㎡": 1, "平方米": 1, "平米": 1, "sqft": 0.09290304, "sq ft": 0.09290304},
    {"km/h": 1, "m/s": 3.6, "mph": 1.609344},
    {"": 1, "%": 0.01, "‰": 0.001},
    *(
        {prefix + unit: 10.0**power for prefix, power in {"": 0, **POWERS}.items()}
        for unit in ("", "元", "人")
    ),
)


@np.errstate(all="ignore")
def read_like(first: Table, data: bytes, name: str, options: ReadOptions | None = None) -> Table:
    """Read a file that has some of the `first` table's columns, which get its names, types and conventions.

    Where the two disagree, the table has a question. Answer it by calling this again with `choice.apply`.
    """
    options = options or ReadOptions()
    table, sheet_question = _best_reading(first, data, name, options)
    earlier = {column.name: column for column in first.record.columns if column.kind == "number"}
    mismatches = [
        question
        for column in table.record.columns
        if column.name in earlier and column.kind == "number" and not options.record
        for question in _mismatches(first, earlier[column.name], table, column)
    ]
    return replace(table, questions=(*sheet_question, *table.questions, *joined(mismatches)))


def _best_reading(
    first: Table, data: bytes, name: str, options: ReadOptions
) -> tuple[Table, tuple[Question, ...]]:
    """The reading that finds most of the first table's columns, with as few open questions as can be."""

    def read(changes: ReadOptions) -> Table:
        table = decide(open_source(data, name, changes.updated(options)), first.record.columns)
        # What was inherited must outlast the record, as if the user had chosen it.
        answers = tuple((each.name, *pair) for each in table.record.columns for pair in each.answers)
        chosen = table.reading.updated(ReadOptions(types=tuple(table.kinds.items()), answers=answers))
        return replace(table, reading=replace(chosen, record=table.record))

    def found(table: Table) -> int:
        return len(table.kinds.keys() & first.kinds.keys())

    if options.record:
        return read_table(data, name, options), ()
    was, inherited = first.reading, ReadOptions(names=first.reading.names)
    table = read(inherited)
    asked: tuple[Question, ...] = ()
    if len(table.sheets) > 1 and options.sheet is None:
        sheets = {}
        for sheet in dict.fromkeys([was.sheet] * (was.sheet in table.sheets) + [*table.sheets[:MOST_SHEETS]]):
            with suppress(TableError):
                sheets[sheet] = read(replace(inherited, sheet=sheet))
        # A sheet of rows to predict lacks the target.
        enough = max(max(map(found, sheets.values()), default=0) - 1, 1)
        fitting = {sheet: each for sheet, each in sheets.items() if found(each) >= enough}
        if fitting:
            sheet, table = next(iter(fitting.items()))
            inherited = replace(inherited, sheet=sheet)
        if len(fitting) > 1 and was.sheet not in fitting:
            choices = (
                Choice("sheet", ReadOptions(sheet=key), str(key), each.preview)
                for key, each in fitting.items()
            )
            asked = (Question("sheet", tuple(choices)),)
    for changes in (
        ReadOptions(encoding=was.encoding),
        ReadOptions(turned=was.turned),
        ReadOptions(header_row=was.header_row, separator=was.separator),
    ):
        if found(table) == len(first.kinds) and not table.questions:
            break
        with suppress(TableError):
            other = read(inherited.updated(changes))
            if (found(other), -len(other.questions)) > (found(table), -len(table.questions)):
                table, inherited = other, inherited.updated(changes)
    return table, asked


def _mismatches(first: Table, before: ColumnRecord, table: Table, column: ColumnRecord) -> Iterator[Question]:
    old, new = first.frame[before.name].to_numpy(), table.frame[column.name].to_numpy()
    decisions = Decisions(column.name, dict(column.answers))
    known = new[~np.isnan(new)]
    if not len(known):
        return
    for end in sorted({known.min(), known.max()}):
        if end not in old:
            ask_if_code(end, np.append(old, [end, end]), decisions)
    # Without a unit in its cells, the first file's column may state one in its name.
    named = [word for word in re.findall(r"[^\s_()（）\[\],]+", before.name)[1:] if re.fullmatch(UNIT, word)]
    unit = before.unit or (named[-1] if named and column.unit else "")
    factors = (sizes[column.unit] / sizes[unit] for sizes in _SIZES if {column.unit, unit} <= sizes.keys())
    factor = next(factors, np.nan)
    if column.unit:
        differs = (
            column.unit != unit and factor != 1 and bool(unit or not re.fullmatch(CURRENCY, column.unit))
        )
    else:  # a bare number is in the first file's unit, unless it would fit better once converted
        sizes = [np.abs(values[np.abs(values) > 0]) for values in (old, known)]
        gap = np.log(np.median(sizes[1]) / np.median(sizes[0])) if all(map(len, sizes)) else 0
        differs = factor != 1 and abs(gap + np.log(factor)) < abs(gap) + 1
    yield from decisions.questions
    if differs and "factor" not in decisions.answers:
        value = known[np.abs(known).argmax()]
        choices = tuple(
            Choice(
                "blank" if np.isnan(each) else "factor",
                ReadOptions(answers=((column.name, "factor", f"{each:.12g} {unit}".strip()),)),
                f"{value * each:.6g} {unit}".strip(),
            )
            for each in (1, factor)
        )
        yield Question("factor", choices, (column.name,), f"{value:.12g} {column.unit}".strip())
