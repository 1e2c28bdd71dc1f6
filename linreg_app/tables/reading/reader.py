"""`read_table`: the steps from bytes to a table, in order."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from linreg_app.tables.notes import Note, Place, gather
from linreg_app.tables.options import ColumnRecord, ReadOptions, Record
from linreg_app.tables.questions import Question, joined
from linreg_app.tables.reading.candidates import find_table
from linreg_app.tables.reading.columns import Column, read_column
from linreg_app.tables.reading.decisions import Decisions
from linreg_app.tables.reading.grid import in_threads
from linreg_app.tables.reading.identifiers import is_identifier
from linreg_app.tables.reading.layout import Layout, find_layout, recorded_layout
from linreg_app.tables.reading.names import unique_names
from linreg_app.tables.reading.source import Source, open_source
from linreg_app.tables.reading.summaries import find_summaries
from linreg_app.tables.table import Table


def read_table(data: bytes, name: str, options: ReadOptions | None = None) -> Table:
    """Read a file, or raise TableError. The content decides the format; `name` only appears in messages."""
    source = open_source(data, name, options or ReadOptions())
    return replay(source, source.options.record) if source.options.record else decide(source, None)


def replay(source: Source, record: Record) -> Table:
    """The table that the record describes, with nothing guessed and nothing asked."""
    options = source.options
    layout = recorded_layout(source.grid(options.sheet).seen(ReadOptions(turned=options.turned)), record)

    def read(column: ColumnRecord) -> Column:
        decisions = Decisions(column.name, dict(column.answers), replaying=True)
        return read_column(layout.cells(column), column.kind, decisions)

    columns = list(in_threads(read, record.columns))
    notes = _notes(source, options, layout, columns)
    return Table(_frame(layout, columns), gather(notes), options, source.sheets, ())


def decide(source: Source, first: Record | None) -> Table:
    """Find the table and read it. The columns of a `first` file lend their names, types and conventions."""
    options = source.options
    table, questions = find_table(source, options)
    used = options.updated(replace(table.choices, encoding=source.encoding, separator=source.separator))
    whole = source.grid(used.sheet).seen(ReadOptions(turned=used.turned))
    found = find_layout(table, whole, options)
    layout = _renamed(found, options, first)
    columns = _read_columns(layout, source, first)
    numbers = [np.asarray(column.values) for column in columns if column.kind == "number"]
    labels = [
        layout.cells(each)
        for each, column in zip(layout.columns, columns, strict=True)
        if column.kind == "text"
    ]
    cells = [layout.cells(column) for column in layout.columns]
    summaries, doubts = find_summaries(whole, layout.rows, cells, numbers, labels, dict(options.rows))
    if len(summaries):
        layout = layout.without("summary_rows", summaries)
        columns = _read_columns(layout, source, first)

    frame = _frame(layout, columns)
    unnamed = {name for note in layout.remarks if note.code == "unnamed_columns" for name in note.columns}
    record = layout.record(
        tuple(
            replace(
                each,
                kind=column.kind,
                unit=column.unit or each.unit,
                identifier=is_identifier(
                    frame[each.name], each.name in unnamed and each is layout.columns[0]
                ),
                answers=tuple(column.decisions.answers.items()),
            )
            for each, column in zip(layout.columns, columns, strict=True)
        )
    )
    asked: tuple[Question, ...] = (*source.questions, *questions, *doubts)
    asked += joined(question for column in columns for question in column.decisions.questions)
    if first:  # what was inherited must outlast the record, as if the user had chosen it
        names = tuple(
            (old.name, new.name)
            for old, new in zip(found.columns, record.columns, strict=True)
            if old.name != new.name
        )
        answers = tuple((each.name, *pair) for each in record.columns for pair in each.answers)
        used = used.updated(
            ReadOptions(
                types=tuple((each.name, each.kind) for each in record.columns), answers=answers, names=names
            )
        )
    notes = gather(_notes(source, used, layout, columns))
    return Table(frame, notes, replace(used, record=record), source.sheets, asked)


def _renamed(layout: Layout, options: ReadOptions, first: Record | None) -> Layout:
    """With the names that the user gave, or else the spelling that the first file had."""
    given = dict(options.names)
    names = [given.get(column.name, column.name).strip() for column in layout.columns]
    spellings = (
        {column.name.casefold(): column.name for column in first.columns if column.name not in names}
        if first
        else {}
    )
    exact = {column.name for column in first.columns} if first else set()
    names = unique_names([name if name in exact else spellings.get(name.casefold(), name) for name in names])
    columns = tuple(replace(column, name=name) for column, name in zip(layout.columns, names, strict=True))
    return replace(
        layout, columns=columns, remarks=[note for note in layout.remarks if not given.keys() & note.columns]
    )


def _read_columns(layout: Layout, source: Source, first: Record | None) -> list[Column]:
    """Each column on its own evidence; then the undecided ones again, with what the others prove."""
    options = source.options
    earlier = {column.name: column for column in first.columns} if first else {}
    types = {name: column.kind for name, column in earlier.items()} | dict(options.types)
    answers: defaultdict[str, dict[str, str]] = defaultdict(
        lambda: {"decimal": options.decimal} if options.decimal else {}
    )
    for name, topic, answer in options.answers:
        answers[name][topic] = answer
    usual = {"usual_decimal": "," if source.separator == ";" else "."}
    usual |= _agreed(pair for column in earlier.values() for pair in column.answers)

    def read(column: ColumnRecord, proven: dict[str, str]) -> Column:
        name = column.name
        hints = usual | dict(earlier[name].answers if name in earlier else ())
        hints |= {"stored": "text"} if column.position - 1 in layout.grid.text_columns else {}
        hints |= {topic: proof if hints.get(topic, proof) == proof else "" for topic, proof in proven.items()}
        return read_column(layout.cells(column), types.get(name), Decisions(name, answers[name], hints))

    columns = list(in_threads(lambda column: read(column, {}), layout.columns))
    proofs = {pair for column in columns for pair in column.decisions.proven.items()}
    # A workbook's own numbers say nothing of how its text cells were typed.
    proven = _agreed(proofs - ({("decimal", ".")} if source.separator is None else set()))
    for at, column in enumerate(columns):
        made = column.decisions
        if any(
            made.questions or made.answers[topic] != proven[topic] for topic in made.open_topics & set(proven)
        ):
            columns[at] = read(layout.columns[at], proven)
    return columns


def _agreed(answers: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The decimal mark and the date order, where the columns know only one."""
    conventions = {pair for pair in answers if pair[0] in ("decimal", "order")}
    counts = Counter(topic for topic, _ in conventions)
    return {topic: answer for topic, answer in conventions if counts[topic] == 1}


def _frame(layout: Layout, columns: list[Column]) -> pd.DataFrame:
    values = {each.name: column.values for each, column in zip(layout.columns, columns, strict=True)}
    return pd.DataFrame(values, pd.Index(layout.rows + 1, name="row"), copy=False)


def _notes(source: Source, used: ReadOptions, layout: Layout, columns: list[Column]) -> Iterator[Note]:
    if len(source.sheets) > 1:
        yield Note("other_sheets", fields={"sheet": used.sheet, "total": len(source.sheets)})
    if used.turned:
        yield Note("turned")
    yield from layout.grid.notes
    yield from layout.notes()
    blanks: dict[str, int] = {}
    for each, column in zip(layout.columns, columns, strict=True):
        cells = layout.cells(each)
        blanks |= {each.name: cells.null_count} if cells.null_count else {}
        yield from column.decisions.notes
        yield from (question.note for question in column.decisions.questions)
        for code, positions in column.blanked.items():
            if len(positions):
                yield Note(code, (Place(each.name, layout.rows[positions] + 1, cells.take(positions)),), True)
    if blanks:
        yield Note("blank_cells", tuple(map(Place, blanks)), fields={"blanks": sum(blanks.values())})
