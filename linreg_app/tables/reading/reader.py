"""`read_table`: the steps from bytes to a table, in order."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from linreg_app.tables import limits
from linreg_app.tables.errors import TableError
from linreg_app.tables.notes import Note, Place, gather
from linreg_app.tables.options import ColumnRecord, ReadOptions, Record
from linreg_app.tables.questions import joined
from linreg_app.tables.reading.body import find_body
from linreg_app.tables.reading.columns import Column, read_column
from linreg_app.tables.reading.decisions import Decisions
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
    return read_after(None, data, name, options or ReadOptions(), progress or (lambda share: None))


def read_after(
    first: Record | None, data: bytes, name: str, options: ReadOptions, progress: Progress
) -> Table:
    """`read_table`, taking the names, types and conventions of the `first` file's columns as hints."""
    for value in options.bad_values():
        raise TableError("bad_option", value=value)
    if len(data) > limits.MAX_BYTES:
        size = math.ceil(len(data) / limits.MEGABYTE)
        raise TableError("too_large", size=size, limit=limits.MAX_BYTES // limits.MEGABYTE)
    if data.startswith(_ARCHIVES):
        raise TableError("archive", name=name)
    progress(0.0)
    if is_workbook(data):
        table = _read_workbook(data, name, replace(options, encoding=None, separator=None), progress, first)
    else:
        # DOS programs close a text with Ctrl-Z.
        text, encoding = to_utf8(data.removesuffix(b"\x1a"), name, options.encoding)
        progress(_DECODED)
        grid, separator = split_text(text, name, options.separator)
        table = _read_grid(
            grid, replace(options, encoding=encoding, separator=separator, sheet=None), progress, first
        )
    progress(1.0)
    return table


def _read_workbook(
    data: bytes, name: str, options: ReadOptions, progress: Progress, first: Record | None
) -> Table:
    """The chosen sheet, or else the first with a table of numbers: a cover sheet has none."""
    workbook = open_workbook(data, name)
    progress(_DECODED)
    tables: list[Table] = []
    refusals: list[TableError] = []
    for sheet in workbook.sheets if options.sheet is None else [options.sheet]:
        try:
            grid, notes = workbook.grid(sheet)
            table = _read_grid(
                grid, replace(options, sheet=sheet), progress if not tables else lambda _: None, first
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


def _read_grid(grid: Grid, options: ReadOptions, progress: Progress, first: Record | None) -> Table:
    progress(_SPLIT)
    header = find_header(grid, options.header_row)
    rows, row_notes = find_body(grid, header)
    if not len(rows):
        raise TableError("no_rows")
    raws, name_notes = name_columns(grid, header, rows)
    if not raws:
        raise TableError("no_rows")
    earlier = {column.name.casefold(): column.name for column in first.columns} if first else {}
    taken = {raw.name for raw in raws}
    for at, raw in enumerate(raws):
        if (name := earlier.get(raw.name.casefold(), raw.name)) not in taken:
            raws[at] = replace(raw, name=name)
            taken.add(name)
    columns = _read_columns(raws, options, first)
    summaries, summary_notes = _summaries(grid, rows, list(zip(raws, columns, strict=True)))
    if len(summaries):
        kept = np.delete(np.arange(len(rows)), summaries)
        rows, raws = rows[kept], [replace(raw, cells=raw.cells.take(kept)) for raw in raws]
        columns = _read_columns(raws, options, first)
    progress(_TYPED)
    pairs = list(zip(raws, columns, strict=True))
    index = pd.Index(rows + 1, name="row")
    frame = pd.DataFrame({raw.name: column.values for raw, column in pairs}, index, copy=False)
    cell_notes = [note for raw, column in pairs for note in _column_notes(raw, column, rows)]
    record = Record(
        tuple(
            ColumnRecord(
                at + 1,
                raw.name,
                column.kind,
                column.unit or raw.unit,
                is_identifier(frame[raw.name], raw.unnamed and not at),
                tuple(column.decisions.answers.items()),
            )
            for at, (raw, column) in enumerate(pairs)
        )
    )
    return Table(
        frame=frame,
        notes=gather([*row_notes, *summary_notes, *name_notes, *cell_notes]),
        reading=replace(options, header_row=0 if header.names is None else header.names + 1),
        sheets=(),
        questions=joined(question for column in columns for question in column.decisions.questions),
        record=record,
    )


def _read_columns(raws: list[RawColumn], options: ReadOptions, first: Record | None) -> list[Column]:
    """Each column on its own evidence; then the undecided ones again, with what the others prove."""
    earlier = {column.name: column for column in first.columns} if first else {}
    types = {name: column.kind for name, column in earlier.items()} | dict(options.types)
    answers: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for name, topic, answer in options.answers:
        answers[name][topic] = answer
    usual = {"usual_decimal": "," if options.separator == ";" else "."}
    usual |= _agreed(pair for column in earlier.values() for pair in column.answers)

    def read(raw: RawColumn, proven: dict[str, str]) -> Column:
        hints = usual | dict(earlier[raw.name].answers if raw.name in earlier else ())
        hints |= {topic: proof if hints.get(topic, proof) == proof else "" for topic, proof in proven.items()}
        chosen = {"decimal": options.decimal} if options.decimal else {}
        return read_column(
            raw.cells, types.get(raw.name), Decisions(raw.name, chosen | answers[raw.name], hints)
        )

    columns = list(in_threads(lambda raw: read(raw, {}), raws))
    proofs = {pair for column in columns for pair in column.decisions.proven.items()}
    # A workbook's own numbers say nothing of how its text cells were typed.
    proven = _agreed(proofs - ({("decimal", ".")} if options.sheet is not None else set()))
    for at, column in enumerate(columns):
        made = column.decisions
        if any(
            made.questions or made.answers[topic] != proven[topic] for topic in made.open_topics & set(proven)
        ):
            columns[at] = read(raws[at], proven)
    return columns


def _agreed(answers: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The decimal mark and the date order, where the columns know only one."""
    conventions = {pair for pair in answers if pair[0] in ("decimal", "order")}
    counts = Counter(topic for topic, _ in conventions)
    return {topic: answer for topic, answer in conventions if counts[topic] == 1}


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


def _column_notes(raw: RawColumn, column: Column, rows: np.ndarray) -> Iterator[Note]:
    yield from column.decisions.notes
    yield from (question.note for question in column.decisions.questions)
    for code, positions in column.blanked.items():
        if len(positions):
            yield Note(
                code, (Place(raw.name, rows[positions] + 1, raw.cells.take(positions)),), left_out=True
            )
