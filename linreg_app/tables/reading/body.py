"""Which rows under the header are no records."""

from collections.abc import Iterator

import numpy as np
import pyarrow.compute as pc

from linreg_app.tables.reading.candidates import Candidate
from linreg_app.tables.reading.cells import DATE, EMPTY, TEXT, is_filled, where
from linreg_app.tables.reading.grid import take
from linreg_app.tables.reading.summaries import statistic_named
from linreg_app.tables.reading.vocabulary import NOTE_START

_FOOT_ROWS = 100
_LONGEST_LABEL = 60


def other_rows(table: Candidate) -> Iterator[tuple[str, np.ndarray]]:
    """The positions of the rows to leave out, by reason."""
    rows = table.body
    for reason, find in (
        ("repeated_header", _repeated_header),
        ("below_table", _foot),
        ("comment_rows", _comments),
        ("long_rows", _long_rows),
    ):
        if len(rows) and not table.grid.is_named and len(found := find(table, rows)):
            yield reason, found
            rows = rows[np.isin(rows, found, invert=True)]


def _repeated_header(table: Candidate, rows: np.ndarray) -> np.ndarray:
    grid, header, repeats = table.grid, table.header, [rows[:0]]
    for original in (*header.name_rows, header.units):
        if original is None or (grid.filled[original] == 1 and not table.top.is_value.any()):
            continue
        same = rows
        for cells in grid.columns:
            if len(same) and cells[original].is_valid:
                same = same[where(pc.equal(take(cells, same), cells[original]))]
        repeats.append(same[grid.filled[same] == grid.filled[original]])
    return np.unique(np.concatenate(repeats))


def _foot(table: Candidate, rows: np.ndarray) -> np.ndarray:
    """The closing rows that read as notes rather than as records."""
    grid, is_value, tail = table.grid, table.top.is_value, rows[-_FOOT_ROWS:]
    if table.grid.filled[tail[-1]] >= len(table.top.used) and _is_record(table, tail[-1:]):
        return tail[:0]
    look, texts, filled = grid.looks(tail), grid.texts(tail), grid.filled[tail]
    values, words = (look[:, is_value] >= DATE).sum(axis=1), (look[:, is_value] == TEXT).sum(axis=1)
    usual = np.median(filled[: len(tail) // 2 + 1])
    gaps = np.diff(tail, prepend=tail[0]) > 1
    gaps &= gaps.sum() < max(len(tail) / 4, 2)
    set_apart = gaps.cumsum() > 0

    def is_note(row: int) -> bool:
        first = int((look[row] != EMPTY).argmax())
        label, sparse = texts[row, first], filled[row] < usual
        wordy = bool(NOTE_START.match(label)) or len(label) > _LONGEST_LABEL
        displaces_value = is_value[first] and look[row, first] == TEXT
        if not is_value.any():
            return sparse and (set_apart[row] or wordy)
        if values[row]:  # `Generated:, 2024-01-01`, or a sentence with a number in it
            is_prose = set_apart[row] and displaces_value and 2 * words[row] >= max(filled[row], 4)
            stands_out = displaces_value or gaps[row] or not values[row - 1]
            return (is_prose or (wordy and stands_out)) and not statistic_named(label)
        if filled[row] > 1 and usual - is_value.sum() > 1 and not displaces_value:  # a record of labels alone
            return set_apart[row] and (wordy or words[row] > 0)
        cut_short = grid.widths is not None and grid.widths[tail[row]] < usual
        return (
            displaces_value
            or wordy
            or (set_apart[row] and words[row] > 0)
            or (sparse and (set_apart[row] or cut_short))
        )

    # Whatever follows the last value and a gap is a legend, even if it is laid out as records.
    legend = np.flatnonzero(gaps & (values[::-1].cumsum()[::-1] == 0) & values.any())
    end = legend[0] if len(legend) else len(tail)
    while end > 1 and is_note(end - 1):
        end -= 1
    return tail[end:]


def _is_record(table: Candidate, row: np.ndarray) -> bool:
    """A full row with values throughout, right under another."""
    is_value = table.top.is_value
    return (
        is_value.any()
        and table.grid.filled[row[0] - 1] > 1
        and (table.grid.looks(row)[0, is_value] >= DATE).all()
    )


def _comments(table: Candidate, rows: np.ndarray) -> np.ndarray:
    """Comment lines, and headings that stand alone where a value or a whole record should be."""
    grid, is_value = table.grid, table.top.is_value
    if not is_value.any():
        return rows[:0]
    marked = rows[grid.are_comments(rows)]
    alone = rows[grid.filled[rows] == 1]
    alone = alone[is_filled(take(grid.columns[0], alone))] if 2 * len(alone) <= len(rows) else alone[:0]
    if is_value[0]:
        suspects = np.union1d(marked, alone)
        return suspects[grid.looks(suspects, [0])[:, 0] == TEXT]
    alone = alone[:0] if grid.widths is None else alone[grid.widths[alone] == 1]
    return np.union1d(marked[grid.without_values(marked, np.flatnonzero(is_value))], alone)


def _long_rows(table: Candidate, rows: np.ndarray) -> np.ndarray:
    """Rows that a stray separator has shifted: they have a field more than the header and the other rows."""
    grid, header = table.grid, table.header
    if grid.widths is None:
        return rows[:0]
    width = max(int(np.median(grid.widths[rows])), 0 if header.row is None else grid.widths[header.row])
    long = rows[grid.widths[rows] > width]
    # With a separator closing every line, the shifted cell lands in the unnamed last column.
    if header.row is not None and not grid.columns[width - 1][header.row].is_valid:
        width -= width - 1 not in table.top.used and width > 1
    look = grid.looks(long, range(width - 1, len(grid.columns)))
    # Words after a row's last value, such as "Provisional", are a remark and have shifted nothing.
    is_remark = table.top.is_value[width - 1] & (look[:, 0] != TEXT) & (look[:, 1:] < DATE).all(axis=1)
    return long[look[:, 1:].any(axis=1) & ~is_remark]
