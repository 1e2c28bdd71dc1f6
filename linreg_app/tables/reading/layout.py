"""Where the table lies in its sheet: a record of its rows and columns, and what a record selects."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg_app.tables.errors import TableError
from linreg_app.tables.notes import Note, Place
from linreg_app.tables.options import REASONS, ColumnRecord, ReadOptions, Record
from linreg_app.tables.reading.blocks import Block
from linreg_app.tables.reading.body import other_rows
from linreg_app.tables.reading.grid import TEXT, Grid, looks
from linreg_app.tables.reading.identifiers import ID_NAME
from linreg_app.tables.reading.names import combined, unique_names
from linreg_app.tables.reading.strings import is_filled, take
from linreg_app.tables.reading.vocabulary import MISSING_VALUE

_DATA, _NOTHING = -1, -2  # what a row is, when it is not left out for one of the REASONS


class Layout:
    """The rows that a record selects in a grid, as positions."""

    def __init__(self, grid: Grid, record: Record) -> None:
        self.grid, self.record = grid, record
        last_row = max(record.last_row, *record.header_rows, *(run[2] for run in record.left_out), 1)
        if last_row > grid.height or max(each.position for each in record.columns) > len(grid.columns):
            raise TableError("other_file")
        self._roles = np.full(grid.height, _NOTHING, np.int8)
        self._roles[record.first_row - 1 : record.last_row] = _DATA
        self._roles[_lacks(grid, record.columns)] = _NOTHING
        self._roles[[row - 1 for row in record.header_rows]] = _NOTHING
        for reason, first, last, step in record.left_out:
            self._roles[first - 1 : last : step] = REASONS.index(reason)
        self.rows = np.flatnonzero(self._roles == _DATA)
        if not len(self.rows):
            raise TableError("other_file")

    def cells(self, column: ColumnRecord) -> pa.Array:
        return take(self.grid.columns[column.position - 1], self.rows)

    def without(self, reason: str, rows: np.ndarray) -> "Layout":
        first, last = (np.setdiff1d(self.rows, rows, assume_unique=True)[[0, -1]] + 1).tolist()
        left_out = (*self.record.left_out, *_runs(reason, rows))
        return Layout(self.grid, replace(self.record, first_row=first, last_row=last, left_out=left_out))

    def notes(self) -> Iterator[Note]:
        grid, rows, header_rows = self.grid, self.rows, np.array(self.record.header_rows, int)
        for reason in dict.fromkeys(run[0] for run in self.record.left_out):
            if len(left_out := np.flatnonzero((self._roles == REASONS.index(reason)) & (grid.filled > 0))):
                yield Note(reason, (grid.place(left_out),), left_out=True)
        if len(empty := rows[0] + np.flatnonzero(grid.filled[rows[0] : rows[-1]] == 0)):
            yield Note("empty_rows", (Place(None, empty + 1),))
        if len(header_rows) != 1:
            yield Note("header_rows" if len(header_rows) else "no_header", (Place(None, header_rows),))
        positions = {column.position for column in self.record.columns}
        for at, cells in enumerate(grid.columns, 1):
            if at not in positions and (cells := take(cells, rows)).null_count < len(rows):
                place = Place(f"Column {at}", rows[is_filled(cells)] + 1, cells.drop_null())
                yield Note("beside_table", (place,), left_out=True)
        if grid.widths is not None and len(short := rows[grid.cut_short(rows, max(positions))]):
            yield Note("short_rows", (Place(None, short + 1),))


def find_record(table: Block, whole: Grid, options: ReadOptions) -> tuple[Record, list[Note]]:
    """With notes on the names. `whole` is the table's grid with any cells outside the chosen area."""
    header, roles = table.header, np.full(whole.height, _DATA, np.int8)
    roles[: header.body] = REASONS.index("above_table")
    roles[table.rows[-1] + 1 :] = REASONS.index("outside_area" if options.area else "another_table")
    for reason, rows in other_rows(table).items():
        roles[rows] = REASONS.index(reason)
    for row, is_kept in options.rows:
        roles[row - 1 : row] = _DATA if is_kept else REASONS.index("chosen_rows")
    header_rows = sorted((*header.name_rows, *header.units))
    roles[header_rows] = roles[whole.filled == 0] = _NOTHING
    has_edges = bool(options.area and options.area.right)
    columns, notes = _columns(table, np.flatnonzero(roles == _DATA), has_edges)
    if not columns:
        raise TableError("no_rows")
    roles[_lacks(whole, columns) & (roles == _DATA)] = REASONS.index("beside_table")
    by_reason = (_runs(REASONS[role], np.flatnonzero(roles == role)) for role in np.unique(roles[roles >= 0]))
    is_data = roles == _DATA
    first, last = int(is_data.argmax()) + 1, len(roles) - int(is_data[::-1].argmax())
    return Record(
        columns, tuple(row + 1 for row in header_rows), first, last, tuple(chain(*by_reason))
    ), notes


def _lacks(grid: Grid, columns: tuple[ColumnRecord, ...]) -> np.ndarray:
    """Whether each row is empty in all these columns."""
    return Grid([grid.columns[column.position - 1] for column in columns]).filled == 0


def _runs(reason: str, rows: np.ndarray) -> Iterator[tuple[str, int, int, int]]:
    """Ascending positions as evenly spaced runs of row numbers: the first, the last and the step."""
    steps, start = np.append(np.diff(rows), 1), 0
    ends = np.append(np.flatnonzero(np.diff(steps)) + 1, len(rows) - 1)  # where the step changes
    while start < len(rows):
        end = ends[ends.searchsorted(min(start + 1, len(rows) - 1))]
        yield reason, int(rows[start]) + 1, int(rows[end]) + 1, int(steps[start])
        start = end + 1


def _columns(table: Block, rows: np.ndarray, chosen: bool) -> tuple[tuple[ColumnRecord, ...], list[Note]]:
    """`chosen` says that the user has set the table's edges."""
    grid, header, names, notes = table.grid, table.header, table.names, []
    counts = [len(rows) - take(cells, rows).null_count for cells in grid.columns]
    units = [_unit(text) for text in combined(grid.texts(np.array(header.units, int)))]
    units = [unit if is_value else "" for unit, is_value in zip(units, table.top.is_value, strict=True)]
    if table.top.is_value[0] or names[0].startswith("# "):
        names[0] = re.sub(r"^# ?(?=[^\W\d])(?!of )", "", names[0])  # a header written as a comment
    width = len(names) if grid.widths is None or not len(rows) else int(np.median(grid.widths[rows[:1000]]))
    if header.row is not None and grid.widths is not None and (surplus := width - grid.widths[header.row]):
        if surplus == 1 and 2 * counts[width - 1] > len(rows) and _has_row_labels(table, rows):
            names, units = ["", *names[:-1]], ["", *units[:-1]]  # R writes no name over its row labels
            notes.append(Note("row_names"))
        elif surplus == -1 and names[0].endswith(":"):
            names = [*names[1:], ""]  # `Data: y x` heads two columns
        elif 2 * max(counts[width - surplus :], default=0) > len(rows):
            notes.append(Note("short_header"))
    kept: list[int] = []
    past_table = False  # a blank name has been passed, so what follows may be a side table
    for at, (name, count) in enumerate(zip(names, counts, strict=True)):
        past_table |= bool(kept and not name and not chosen and (header.name_rows or not count))
        if name and not count:
            notes.append(Note("empty_columns", (Place(name),)))
        elif count and (name or at < width) and not (past_table and count < len(rows) / 5):
            kept, past_table = [*kept, at], False
    unique = dict(zip(kept, unique_names([names[at] or f"Column {at + 1}" for at in kept]), strict=True))
    for at in (at for at in kept if header.name_rows and unique[at] != names[at]):
        notes.append(Note("renamed_columns" if names[at] else "unnamed_columns", (Place(unique[at]),)))
    return tuple(ColumnRecord(at + 1, name, "text", units[at]) for at, name in unique.items()), notes


def _unit(text: str) -> str:
    return "" if MISSING_VALUE.fullmatch(text) else re.sub(r"^[(\[（](.*)[)\]）]$", r"\1", text.lstrip("#"))


def _has_row_labels(table: Block, rows: np.ndarray) -> bool:
    """The first column holds distinct words, or counts from the top as a data frame's rows do."""
    name, cells = table.names[0], take(table.grid.columns[0], rows)
    are_counts = pc.all(pc.ascii_is_decimal(cells)).as_py() and pc.min(pc.utf8_length(cells)).as_py() < 4
    are_labels = (are_counts or (looks(cells[:1000]) == TEXT).all()) and len(pc.unique(cells)) == len(cells)
    return bool(are_labels and name and not ID_NAME.search(name))
