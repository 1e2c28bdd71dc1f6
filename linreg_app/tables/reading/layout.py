"""Where the table lies in its sheet: worked out from a candidate, or taken from a record."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg_app.tables.errors import TableError
from linreg_app.tables.notes import Note, Place
from linreg_app.tables.options import ColumnRecord, ReadOptions, Record
from linreg_app.tables.reading.body import other_rows
from linreg_app.tables.reading.candidates import Candidate
from linreg_app.tables.reading.cells import is_filled
from linreg_app.tables.reading.grid import Grid, take
from linreg_app.tables.reading.identifiers import ID_NAME, are_row_labels
from linreg_app.tables.reading.names import header_names, unique_names
from linreg_app.tables.reading.vocabulary import MISSING_VALUE

_SIDE_NOTE_SHARE = 0.2


@dataclass(frozen=True)
class Layout:
    """Rows are positions in the grid. The columns' kinds are settled only in a layout from a record."""

    grid: Grid
    header_rows: tuple[int, ...]
    rows: np.ndarray
    left_out: dict[str, np.ndarray]  # by reason
    columns: tuple[ColumnRecord, ...]
    remarks: list[Note] = field(default_factory=list)  # on how the names were found

    def cells(self, column: ColumnRecord) -> pa.Array:
        return take(self.grid.columns[column.position - 1], self.rows)

    def without(self, reason: str, rows: np.ndarray) -> "Layout":
        kept = self.rows[np.isin(self.rows, rows, invert=True)]
        return replace(self, rows=kept, left_out=self.left_out | {reason: rows})

    def record(self, columns: tuple[ColumnRecord, ...]) -> Record:
        runs = tuple((reason, *run) for reason, rows in self.left_out.items() for run in _runs(rows + 1))
        header_rows = tuple(row + 1 for row in self.header_rows)
        return Record(columns, header_rows, int(self.rows[0]) + 1, int(self.rows[-1]) + 1, runs)

    def notes(self) -> Iterator[Note]:
        grid, rows = self.grid, self.rows
        for reason, left_out in self.left_out.items():
            yield from grid.left_out(reason, left_out)
        if len(empty := rows[0] + np.flatnonzero(grid.filled[rows[0] : rows[-1]] == 0)):
            yield Note("empty_rows", (Place(None, empty + 1),))
        if len(self.header_rows) != 1:
            place = Place(None, np.array(self.header_rows, int) + 1)
            yield Note("header_rows" if self.header_rows else "no_header", (place,))
        yield from self.remarks
        positions = {column.position for column in self.columns}
        for at, cells in enumerate(grid.columns):
            if at + 1 not in positions and (cells := take(cells, rows)).null_count < len(rows):
                place = Place(f"Column {at + 1}", rows[is_filled(cells)] + 1, cells.drop_null())
                yield Note("beside_table", (place,), left_out=True)
        if grid.widths is not None and len(short := rows[grid.widths[rows] < max(positions)]):
            yield Note("short_rows", (Place(None, short + 1),))


def recorded_layout(grid: Grid, record: Record) -> Layout:
    lasts = [record.last_row, *record.header_rows, *(last for _, _, last, _ in record.left_out)]
    if max(lasts) > grid.height or max(column.position for column in record.columns) > len(grid.columns):
        raise TableError("other_file")
    masks: dict[str, np.ndarray] = {}
    is_data = Grid([grid.columns[column.position - 1] for column in record.columns]).filled > 0
    for reason, first, last, step in record.left_out:
        masks.setdefault(reason, np.zeros(grid.height, bool))[first - 1 : last : step] = True
        is_data[first - 1 : last : step] = False
    is_data[[row - 1 for row in record.header_rows]] = False
    rows = record.first_row - 1 + np.flatnonzero(is_data[record.first_row - 1 : record.last_row])
    if not len(rows):
        raise TableError("other_file")
    left_out = {reason: np.flatnonzero(mask) for reason, mask in masks.items()}
    return Layout(grid, tuple(row - 1 for row in record.header_rows), rows, left_out, record.columns)


def find_layout(table: Candidate, whole: Grid, options: ReadOptions) -> Layout:
    """`whole` is the candidate's grid with any cells that lie outside the chosen area."""
    header, body = table.header, table.body
    header_rows = tuple(sorted(row for row in (*header.name_rows, header.units) if row is not None))
    filled = np.flatnonzero(whole.filled)
    left_out = {
        "above_table": np.setdiff1d(filled[: filled.searchsorted(header.body)], header_rows),
        **dict(other_rows(table)),
        "outside_area" if options.area else "another_table": filled[
            filled.searchsorted(table.rows[-1] + 1) :
        ],
    }
    put_back, removed = (
        np.setdiff1d(
            [row - 1 for row, kept in options.rows if kept == wanted and row <= whole.height], header_rows
        ).astype(int)
        for wanted in (True, False)
    )
    is_data = np.zeros(whole.height, bool)
    is_data[body] = True
    for rows in left_out.values():
        is_data[rows] = False
    is_data[put_back], is_data[removed] = True, False
    left_out = {reason: rows[~is_data[rows] & ~np.isin(rows, removed)] for reason, rows in left_out.items()}
    columns, remarks = _columns(table, np.flatnonzero(is_data), bool(options.area and options.area.right))
    if not columns:
        raise TableError("no_rows")
    if len(columns) < len(whole.columns) or len(put_back):
        is_data_only = Grid([whole.columns[column.position - 1] for column in columns]).filled > 0
        left_out["beside_table"] = np.flatnonzero(is_data & ~is_data_only)
        is_data &= is_data_only
    left_out = {reason: rows for reason, rows in (left_out | {"chosen_rows": removed}).items() if len(rows)}
    return Layout(whole, header_rows, np.flatnonzero(is_data), left_out, columns, remarks)


def _columns(table: Candidate, rows: np.ndarray, chosen: bool) -> tuple[tuple[ColumnRecord, ...], list[Note]]:
    """The table's columns, and notes on their names. `chosen` says that the user has set its edges."""
    grid, header = table.grid, table.header
    body = [take(cells, rows) for cells in grid.columns]
    counts = [len(cells) - cells.null_count for cells in body]
    names = header_names(grid, header.name_rows)
    units = [
        re.sub(r"^[(\[（](.*)[)\]）]$", r"\1", unit.lstrip("#"))
        if is_value and not MISSING_VALUE.fullmatch(unit)
        else ""
        for unit, is_value in zip(
            header_names(grid, [header.units] if header.units else []), table.top.is_value, strict=True
        )
    ]
    if table.top.is_value[0] or names[0].startswith("# "):
        names[0] = re.sub(r"^# ?(?=[^\W\d])(?!of )", "", names[0])  # a header written as a comment
    notes = []
    if header.row is not None and grid.widths is not None and len(rows):
        width = grid.widths[header.row]
        surplus = set(np.unique(grid.widths[rows]) - width)
        if surplus == {1} and 2 * counts[width] > len(rows) and _are_labels(names[0], body[0]):
            names, units = ["", *names[:-1]], ["", *units[:-1]]  # R writes no name over its row labels
            notes.append(Note("row_names"))
        elif surplus == {-1} and names[0].endswith(":"):
            names = [*names[1:], ""]  # `Data: y x` heads two columns
        elif 2 * max(counts[width:], default=0) > len(rows):
            notes.append(Note("short_header"))
    kept: list[int] = []
    past_table = False  # a blank name has been passed, so what follows may be a side table
    for at, (name, count) in enumerate(zip(names, counts, strict=True)):
        past_table |= bool(kept and not name and header.row is not None and not chosen)
        is_remark = (
            grid.widths is not None and len(rows) and not name and at >= np.median(grid.widths[rows[:1000]])
        )
        if not count and name:
            notes.append(Note("empty_columns", (Place(name),)))
        elif count and not is_remark and not (past_table and count < _SIDE_NOTE_SHARE * len(rows)):
            kept.append(at)
            past_table = False
    columns = []
    for at, name in zip(kept, unique_names([names[at] or f"Column {at + 1}" for at in kept]), strict=True):
        columns.append(ColumnRecord(at + 1, name, "text", units[at]))
        if header.row is not None and name != names[at]:
            notes.append(Note("renamed_columns" if names[at] else "unnamed_columns", (Place(name),)))
    return tuple(columns), notes


def _are_labels(name: str, cells: pa.Array) -> bool:
    distinct = pc.count_distinct(cells).as_py() == len(cells)
    return bool(name) and not ID_NAME.search(name) and distinct and are_row_labels(cells)


def _runs(rows: np.ndarray) -> Iterator[tuple[int, int, int]]:
    """Ascending rows as evenly spaced runs: the first, the last and the step."""
    steps = np.diff(rows)
    changes = np.append(np.flatnonzero(np.diff(steps)) + 1, len(steps))
    start = 0
    while start < len(rows):
        end = changes[changes.searchsorted(start + 1)] if start < len(steps) else start
        yield int(rows[start]), int(rows[end]), int(steps[start]) if end > start else 1
        start = end + 1
