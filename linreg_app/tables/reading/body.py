"""Which rows under the header are data."""

import numpy as np
import pyarrow.compute as pc

from linreg_app.tables.notes import Note, Place
from linreg_app.tables.reading.cells import DATE, TEXT, is_filled, looks, where
from linreg_app.tables.reading.grid import Grid, take
from linreg_app.tables.reading.header import COMMENT, Header
from linreg_app.tables.reading.shapes import offsets_and_bytes
from linreg_app.tables.reading.summaries import statistic_named
from linreg_app.tables.reading.vocabulary import NOTE_START

_FOOT_ROWS = 300
_LONGEST_LABEL = 60


def find_body(grid: Grid, header: Header) -> tuple[np.ndarray, list[Note]]:
    """The positions of the data rows, and notes on all the other rows."""
    own_rows = [
        row for row in (header.names, header.units, header.label_names, *header.groups) if row is not None
    ]
    notes = grid.left_out("above_table", np.setdiff1d(np.arange(header.body), own_rows))
    rows = np.flatnonzero(grid.filled > 0)
    rows = rows[rows.searchsorted(header.body) :]
    for code, find in (
        ("repeated_header", _repeated_header),
        ("another_table", _another_table),
        ("below_table", _foot),
        ("comment_rows", _comments),
        ("long_rows", _long_rows),
    ):
        if len(rows) and len(found := find(grid, header, rows)):
            notes += grid.left_out(code, found)
            rows = rows[np.isin(rows, found, invert=True)]
    if len(rows) and len(empty := rows[0] + np.flatnonzero(grid.filled[rows[0] : rows[-1]] == 0)):
        notes.append(Note("empty_rows", (Place(None, empty + 1),)))
    return rows, notes


def _without_values(grid: Grid, header: Header, rows: np.ndarray) -> np.ndarray:
    for at in header.value_columns:
        if len(rows):
            rows = rows[looks(take(grid.columns[at], rows)) < DATE]
    return rows


def _words_for_values(grid: Grid, header: Header, rows: np.ndarray) -> np.ndarray:
    """How many value columns hold a word, in each row."""
    counts = np.zeros(len(rows), int)
    for at in header.value_columns if len(rows) else ():
        counts += looks(take(grid.columns[at], rows)) == TEXT
    return counts


def _repeated_header(grid: Grid, header: Header, rows: np.ndarray) -> np.ndarray:
    repeats = [rows[:0]]
    for original in (header.names, header.units, *header.groups):
        if original is None or (grid.filled[original] == 1 and not len(header.value_columns)):
            continue
        same = rows
        for cells in grid.columns:
            if len(same) and cells[original].is_valid:
                same = same[where(pc.equal(take(cells, same), cells[original]))]
        repeats.append(same[grid.filled[same] == grid.filled[original]])
    return np.unique(np.concatenate(repeats))


def _another_table(grid: Grid, header: Header, rows: np.ndarray) -> np.ndarray:
    """Everything from a gap on, when a header with other names follows the gap."""
    if rows[-1] - rows[0] + 1 == len(rows):
        return rows[:0]
    after_gap = rows[1:][grid.filled[rows[1:] - 1] == 0]
    if 2 * len(after_gap) >= len(rows) or not len(header.value_columns):  # a double-spaced file
        return rows[:0]
    titles = run = _without_values(grid, header, after_gap)
    for offset in range(4):
        words = _words_for_values(grid, header, run)
        heads = run[(grid.filled[run] > 1) & (words >= min(2, len(header.value_columns))) & (run < rows[-1])]
        if len(heads) and heads[0] - offset in titles:
            return rows[rows >= heads[0] - offset]
        run = _without_values(grid, header, np.intersect1d(run + 1, rows)) if len(run) else run
    return rows[:0]


def _foot(grid: Grid, header: Header, rows: np.ndarray) -> np.ndarray:
    """The closing rows that read as notes rather than as records."""
    tail = rows[-_FOOT_ROWS:]
    usual = np.median(grid.filled[tail[: len(tail) // 2 + 1]])
    gaps = tail[1:][np.diff(tail) > 1]
    last_block = gaps[0] if 0 < len(gaps) < max(len(tail) / 4, 2) else grid.height
    end = len(tail)
    if last_block < grid.height and len(valued := np.setdiff1d(tail, _without_values(grid, header, tail))):
        # Whatever follows the last value and a gap is a legend, even if it is laid out as records.
        end = int(np.searchsorted(tail, gaps[gaps > valued[-1]].min(initial=grid.height)))
    while end > 1 and _is_note(grid, header, tail[end - 1], usual, set_apart=tail[end - 1] >= last_block):
        end -= 1
    return tail[end:]


def _is_note(grid: Grid, header: Header, row: int, usual_filled: float, set_apart: bool) -> bool:
    one = np.array([row])
    cells = grid.texts(one)[0]
    first = int(cells.astype(bool).argmax())
    sparse = grid.filled[row] < usual_filled
    wordy = bool(NOTE_START.match(cells[first])) or len(cells[first]) > _LONGEST_LABEL
    if not len(header.value_columns):
        return sparse and (set_apart or wordy)
    starts_with_stray = first in header.value_columns and looks(take(grid.columns[first], one))[0] == TEXT
    if not len(_without_values(grid, header, one)):  # `Generated:, 2024-01-01`
        if (
            set_apart
            and starts_with_stray
            and 2 * _words_for_values(grid, header, one)[0] >= max(grid.filled[row], 4)
        ):
            return not statistic_named(cells[first])  # a sentence with a number in it
        follows_no_record = len(_without_values(grid, header, one - 1)) > 0
        return wordy and not statistic_named(cells[first]) and (starts_with_stray or follows_no_record)
    if starts_with_stray or (set_apart and _words_for_values(grid, header, one)[0]):
        return True
    if grid.filled[row] > 1 and usual_filled - len(header.value_columns) > 1:  # a record of labels alone
        return set_apart and wordy
    cut_short = grid.widths is not None and grid.widths[row] < usual_filled
    return wordy or (sparse and (set_apart or bool(cut_short)))


def _comments(grid: Grid, header: Header, rows: np.ndarray) -> np.ndarray:
    """Comment lines, and headings that stand alone where a value or a whole record should be."""
    if not len(header.value_columns):
        return rows[:0]
    first = take(grid.columns[0], rows)
    marked = rows[:0]
    for mark in "#", "//":
        if (offsets_and_bytes(first)[1] == ord(mark[0])).any():
            marked = np.union1d(marked, rows[where(pc.starts_with(first, mark))])
    if header.value_columns[0] == 0:
        comments = marked[looks(take(grid.columns[0], marked)) == TEXT]
    else:
        marked = marked[where(pc.match_substring_regex(take(grid.columns[0], marked), COMMENT))]
        comments = _without_values(grid, header, marked)
    alone = rows[grid.filled[rows] == 1]
    if 2 * len(alone) > len(rows):
        return comments
    alone = alone[is_filled(take(grid.columns[0], alone))]
    if header.value_columns[0] == 0:
        return np.union1d(comments, alone[looks(take(grid.columns[0], alone)) == TEXT])
    return comments if grid.widths is None else np.union1d(comments, alone[grid.widths[alone] == 1])


def _long_rows(grid: Grid, header: Header, rows: np.ndarray) -> np.ndarray:
    """Rows that a stray separator has shifted: they have a field more than the header and the other rows."""
    if grid.widths is None:
        return rows[:0]
    width = max(int(np.median(grid.widths[rows])), 0 if header.names is None else grid.widths[header.names])
    named = 0 if header.names is None else np.flatnonzero(grid.texts(np.array([header.names]))[0])[-1] + 1
    long = rows[grid.widths[rows] > width]
    overflows = np.zeros(len(long), bool)
    for cells in grid.columns[width:] if len(long) else ():
        overflows |= is_filled(take(cells, long))
    # With a separator closing every line, the shifted cell lands in the unnamed last column.
    if (
        len(long)
        and named
        and named < width
        and not is_filled(take(grid.columns[width - 1], rows)).mean() > 0.5
    ):
        overflows |= is_filled(take(grid.columns[width - 1], long))
    return long[overflows]
