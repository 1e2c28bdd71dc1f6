"""`read_table`: the steps from bytes to a table, in order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import pandas as pd

from linreg_app.tables.notes import Note, Place, gather
from linreg_app.tables.options import ColumnRecord, ReadOptions, Record
from linreg_app.tables.questions import joined
from linreg_app.tables.reading.candidates import find_table
from linreg_app.tables.reading.columns import Column, read_column
from linreg_app.tables.reading.decisions import Decisions
from linreg_app.tables.reading.identifiers import is_identifier
from linreg_app.tables.reading.layout import Layout, find_record
from linreg_app.tables.reading.names import unique_names
from linreg_app.tables.reading.periods import ask_about_periods
from linreg_app.tables.reading.source import Source, open_source
from linreg_app.tables.reading.strings import in_threads
from linreg_app.tables.reading.summaries import find_summaries
from linreg_app.tables.table import Table


def read_table(data: bytes, name: str, options: ReadOptions | None = None) -> Table:
    """Read a file, or raise TableError. The content decides the format; `name` only appears in messages."""
    source = open_source(data, name, options or ReadOptions())
    return _replay(source, source.options.record) if source.options.record else decide(source)


def _replay(source: Source, record: Record) -> Table:
    """The table that the record describes, with nothing guessed and nothing asked."""
    layout = Layout(source.whole_sheet(source.options), record)

    def read(column: ColumnRecord) -> Column:
        decisions = Decisions(column.name, dict(column.answers), replaying=True)
        return read_column(layout.cells(column), column.kind, decisions)

    columns = list(in_threads(read, record.columns))
    notes = gather(_notes(source, source.options, layout, columns))
    return Table(_frame(layout, columns), notes, source.options, source.sheets, ())


def decide(source: Source, earlier: Sequence[ColumnRecord] = ()) -> Table:
    """Find the table and read it. An `earlier` file's columns lend their names, types and conventions."""
    options = source.options
    block, questions = find_table(source)
    grid = source.whole_sheet(block.choices)
    found, remarks = find_record(block, grid, options)
    names = _new_names([column.name for column in found.columns], dict(options.names), earlier)
    renamed = tuple(replace(column, name=names.get(column.name, column.name)) for column in found.columns)
    layout = Layout(grid, replace(found, columns=renamed))
    columns = _read_columns(layout, options, earlier)
    summaries, doubts = find_summaries(layout, columns, options)
    if len(summaries):
        layout = layout.without("summary_rows", summaries)
        columns = _read_columns(layout, options, earlier)

    frame, records = _frame(layout, columns), []
    unnamed = [note.columns[0] for note in remarks if note.code == "unnamed_columns"]
    for each, column in zip(renamed, columns, strict=True):
        identifier = is_identifier(frame[each.name], each is renamed[0] and each.name in unnamed)
        answers, unit = tuple(column.decisions.answers.items()), column.unit or each.unit
        records.append(ColumnRecord(each.position, each.name, column.kind, unit, identifier, answers))
    used = options.updated(replace(block.choices, names=tuple(names.items())))
    used = replace(used, record=replace(layout.record, columns=tuple(records)))
    remarks = [note for note in remarks if not names.keys() & note.columns]
    notes = gather([*_notes(source, used, layout, columns), *remarks])
    doubts += ask_about_periods(layout, options)
    doubts += joined(question for column in columns for question in column.decisions.questions)
    return Table(frame, notes, used, source.sheets, (*source.questions, *questions, *doubts))


def _new_names(found: list[str], given: dict[str, str], earlier: Sequence[ColumnRecord]) -> dict[str, str]:
    """Where they differ from the file's: the names that the user gave, or an earlier file's spellings."""
    names, exact = [given.get(name, name).strip() for name in found], {column.name for column in earlier}
    spellings = {name.casefold(): name for name in sorted(exact.difference(names))}
    names = unique_names([name if name in exact else spellings.get(name.casefold(), name) for name in names])
    return {old: new for old, new in zip(found, names, strict=True) if old != new}


def _read_columns(layout: Layout, options: ReadOptions, earlier: Sequence[ColumnRecord]) -> list[Column]:
    """Each column on its own evidence; then the undecided ones again, with what the others prove."""
    types = {column.name: column.kind for column in earlier} | dict(options.types)
    habits = {column.name: dict(column.answers) for column in earlier}
    usual = {"usual_decimal": "," if options.separator == ";" else "."}
    usual |= _agreed(pair for column in earlier for pair in column.answers)

    def read(column: ColumnRecord, proven: dict[str, str]) -> Column:
        answers = {"decimal": options.decimal} if options.decimal else {}
        answers |= {topic: answer for name, topic, answer in options.answers if name == column.name}
        hints = usual | habits.get(column.name, {})
        hints |= {"stored": "text"} if column.position - 1 in layout.grid.text_columns else {}
        hints |= {topic: proof if hints.get(topic, proof) == proof else "" for topic, proof in proven.items()}
        return read_column(
            layout.cells(column), types.get(column.name), Decisions(column.name, answers, hints)
        )

    columns = list(in_threads(lambda column: read(column, {}), layout.record.columns))
    proofs = {pair for column in columns for pair in column.decisions.proven.items()}
    # A workbook's own numbers say nothing of how its text cells were typed.
    proven = _agreed(proofs - ({("decimal", ".")} if options.separator is None else set()))
    for at, made in enumerate(column.decisions for column in columns):
        topics = made.open_topics & proven.keys()
        if any(made.questions or made.answers[topic] != proven[topic] for topic in topics):
            columns[at] = read(layout.record.columns[at], proven)
    return columns


def _agreed(answers: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The decimal mark and the date order, where the columns know only one."""
    conventions = {pair for pair in answers if pair[0] in ("decimal", "order")}
    topics = [topic for topic, _ in conventions]
    return {topic: answer for topic, answer in conventions if topics.count(topic) == 1}


def _frame(layout: Layout, columns: list[Column]) -> pd.DataFrame:
    values = {each.name: column.values for each, column in zip(layout.record.columns, columns, strict=True)}
    return pd.DataFrame(values, pd.Index(layout.rows + 1, name="row", copy=False), copy=False)


def _notes(source: Source, used: ReadOptions, layout: Layout, columns: list[Column]) -> Iterator[Note]:
    if len(source.sheets) > 1:
        yield Note("other_sheets", fields={"sheet": used.sheet, "total": len(source.sheets)})
    if used.turned:
        yield Note("turned")
    yield from (*layout.grid.notes, *layout.notes())
    blanks: dict[str, int] = {}
    for each, column in zip(layout.record.columns, columns, strict=True):
        cells, made = layout.cells(each), column.decisions
        blanks |= {each.name: cells.null_count} if cells.null_count else {}
        yield from (*made.notes, *(question.note for question in made.questions))
        for code, positions in made.blanked.items():
            if len(positions):
                yield Note(code, (Place(each.name, layout.rows[positions] + 1, cells.take(positions)),), True)
    if blanks:
        yield Note("blank_cells", tuple(map(Place, blanks)), fields={"blanks": sum(blanks.values())})
