"""`read_table`: the steps from bytes to a table, in order."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from linreg_app.tables import limits
from linreg_app.tables.errors import TableError
from linreg_app.tables.notes import Note, Place, gather
from linreg_app.tables.options import DATE_ORDERS, DECIMALS, ReadOptions
from linreg_app.tables.reading.body import find_body
from linreg_app.tables.reading.columns import Column, Hints, read_column
from linreg_app.tables.reading.decoding import to_utf8
from linreg_app.tables.reading.delimited import split_text
from linreg_app.tables.reading.grid import Grid, in_threads
from linreg_app.tables.reading.header import find_header
from linreg_app.tables.reading.identifiers import is_identifier
from linreg_app.tables.reading.names import RawColumn, name_columns
from linreg_app.tables.reading.summaries import ends_in_bare_total, find_summaries
from linreg_app.tables.reading.workbook import is_workbook, open_workbook
from linreg_app.tables.table import Table

Progress = Callable[[float], None]

_ARCHIVES = (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ")
_DECODED, _SPLIT, _TYPED = 0.2, 0.5, 0.95


def read_table(
    data: bytes, name: str, options: ReadOptions | None = None, progress: Progress | None = None
) -> Table:
    """Read a delimited text or a workbook, or raise TableError.

    The content decides the format; `name` only appears in messages. `progress` is called in the caller's
    thread, with a share that rises to 1.
    """
    options, progress = options or ReadOptions(), progress or (lambda share: None)
    if unknown := options.unknown_choices():
        raise TableError("bad_option", value=unknown[0])
    if len(data) > limits.MAX_BYTES:
        size = math.ceil(len(data) / limits.MEGABYTE)
        raise TableError("too_large", size=size, limit=limits.MAX_BYTES // limits.MEGABYTE)
    if data.startswith(_ARCHIVES):
        raise TableError("archive", name=name)
    progress(0.0)
    if is_workbook(data):
        table = _read_workbook(data, name, replace(options, encoding=None, separator=None), progress)
    else:
        # DOS programs close a text with Ctrl-Z.
        text, encoding = to_utf8(data.removesuffix(b"\x1a"), name, options.encoding)
        progress(_DECODED)
        grid, separator = split_text(text, name, options.separator)
        table = _read_grid(
            grid, replace(options, encoding=encoding, separator=separator, sheet=None), progress
        )
    progress(1.0)
    return table


def _read_workbook(data: bytes, name: str, options: ReadOptions, progress: Progress) -> Table:
    """The chosen sheet, or else the first with a table of numbers: a cover sheet has none."""
    workbook = open_workbook(data, name)
    progress(_DECODED)
    tables: list[Table] = []
    refusals: list[TableError] = []
    for sheet in workbook.sheets if options.sheet is None else [options.sheet]:
        try:
            grid, notes = workbook.grid(sheet)
            table = _read_grid(
                grid, replace(options, sheet=sheet), progress if not tables else lambda _: None
            )
        except TableError as error:
            if error.code not in ("no_rows", "no_such_row"):
                raise
            refusals.append(error)
            continue
        if len(workbook.sheets) > 1:
            notes.append(Note("other_sheets", fields={"sheet": sheet, "total": len(workbook.sheets)}))
        tables.append(replace(table, sheets=workbook.sheets, notes=(*notes, *table.notes)))
        if "number" in table.kinds.values() and min(table.frame.shape) > 1:
            return tables[-1]
    if not tables:
        raise refusals[0] if refusals else TableError("no_rows")
    return max(tables, key=lambda table: table.frame.size)


def _read_grid(grid: Grid, options: ReadOptions, progress: Progress) -> Table:
    progress(_SPLIT)
    header = find_header(grid, options.header_row)
    rows, row_notes = find_body(grid, header)
    if not len(rows):
        raise TableError("no_rows")
    raws, name_notes = name_columns(grid, header, rows)
    if not raws:
        raise TableError("no_rows")
    columns = _read_columns(raws, options, progress)
    pairs = list(zip(raws, columns, strict=True))

    summaries, summary_notes = _summaries(grid, rows, pairs)
    index = pd.Index(rows + 1, name="row")
    frame = pd.DataFrame({raw.name: column.values for raw, column in pairs}, index, copy=False)
    if len(summaries):
        frame = frame.drop(index[summaries])

    cell_notes = [note for raw, column in pairs for note in _column_notes(raw, column, rows, summaries)]
    decimals = Counter(column.decimal for column in columns if column.decimal)
    return Table(
        frame=frame,
        notes=gather([*row_notes, *summary_notes, *name_notes, *cell_notes]),
        reading=replace(
            options,
            decimal=options.decimal or (decimals.most_common(1)[0][0] if decimals else "."),
            header_row=0 if header.names is None else header.names + 1,
        ),
        sheets=(),
        kinds={raw.name: column.kind for raw, column in pairs},
        units={raw.name: unit for raw, column in pairs if (unit := column.unit or raw.unit)},
        identifiers=tuple(
            raw.name for raw in raws if is_identifier(frame[raw.name], raw.unnamed and raw is raws[0])
        ),
        questions=tuple(column.question for column in columns if column.question),
    )


def _read_columns(raws: list[RawColumn], options: ReadOptions, progress: Progress) -> list[Column]:
    """Each column on its own evidence; then the ambiguous ones again, if the others agree on a convention."""
    types, answers = dict(options.types), dict(options.answers)

    def read(raw: RawColumn, decimal: str | None = options.decimal, order: str | None = None) -> Column:
        answer = answers.get(raw.name)
        decimal = answer if answer in DECIMALS else decimal
        order = answer if answer in DATE_ORDERS else order
        return read_column(raw, Hints(types.get(raw.name), decimal, order, options.separator))

    columns = []
    for column in in_threads(read, raws):
        columns.append(column)
        progress(_SPLIT + (_TYPED - _SPLIT) * len(columns) / len(raws))
    # A workbook's own numbers say nothing of how its text cells were typed.
    shown = {column.shown for column in columns} - ({"."} if options.sheet is not None else set())
    decimal, order = (
        agreed[0] if len(agreed := [choice for choice in choices if choice in shown]) == 1 else None
        for choices in (DECIMALS, DATE_ORDERS)
    )
    for at, column in enumerate(columns):
        hint = order if column.kind == "date" else decimal
        offered = [choice.answer for choice in column.question.choices] if column.question else DECIMALS
        if column.open_to_hints and hint in offered and (column.question or hint != column.decimal):
            columns[at] = read(raws[at], options.decimal or decimal, order)
    return columns


def _summaries(
    grid: Grid, rows: np.ndarray, pairs: list[tuple[RawColumn, Column]]
) -> tuple[np.ndarray, list[Note]]:
    cells = [raw.cells for raw, _ in pairs]
    numbers = [np.asarray(column.values) for _, column in pairs if column.kind == "number"]
    labels = [raw.cells for raw, column in pairs if column.kind == "text"]
    summaries, doubted = find_summaries(cells, numbers, labels)
    notes = grid.left_out("summary_rows", rows[summaries])
    if len(doubted):
        notes.append(Note("summary_kept", (grid.place(rows[doubted]),)))
    elif not len(summaries) and ends_in_bare_total(cells, numbers):
        notes.append(Note("unlabelled_total", (grid.place(rows[-1:]),)))
    return summaries, notes


def _column_notes(raw: RawColumn, column: Column, rows: np.ndarray, dropped: np.ndarray) -> Iterator[Note]:
    yield from column.notes
    if column.question:
        yield column.question.note
    for code, positions in (("missing_marks", column.marks), (f"not_{column.kind}s", column.strays)):
        if len(positions := np.setdiff1d(positions, dropped, assume_unique=True)):
            yield Note(
                code, (Place(raw.name, rows[positions] + 1, raw.cells.take(positions)),), left_out=True
            )
