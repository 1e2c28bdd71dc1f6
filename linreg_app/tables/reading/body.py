"""Which rows under the header are no records."""

import re

import numpy as np

from linreg_app.tables.reading.blocks import Block
from linreg_app.tables.reading.grid import DATE, EMPTY, TEXT, after_gap
from linreg_app.tables.reading.strings import is_filled
from linreg_app.tables.reading.vocabulary import NOTE_START, statistic_named


def other_rows(table: Block) -> dict[str, np.ndarray]:
    """The positions of the rows to leave out, by reason. Of two reasons for one row, the later holds."""
    grid, header, has_values = table.grid, table.header, table.top.is_value.any()
    if grid.is_named or not len(table.body):
        return {}
    originals = (row for row in (*header.name_rows, *header.units) if has_values or grid.filled[row] > 1)
    repeats = np.concatenate([table.body[:0], *map(grid.repeats, originals)])
    found = {"long_rows": _long_rows(table), "comment_rows": _comments(table), "below_table": _foot(table)}
    return found | {"repeated_header": repeats[(repeats >= header.body) & (repeats <= table.rows[-1])]}


def _foot(table: Block) -> np.ndarray:
    """The closing rows that read as notes: each has three signs of one."""
    grid, is_value, tail = table.grid, table.top.is_value, table.body[-100:]
    look, filled, gaps = grid.looks(tail), grid.filled[tail], after_gap(tail)
    has_values = np.count_nonzero(look[:, is_value] >= DATE, axis=1) > 0
    has_words = (look[:, is_value] == TEXT).any(axis=1)
    usual, is_bare = np.median(filled[: len(tail) // 2 + 1]), ~has_values & is_value.any()
    signs = np.sum(
        [is_bare, has_words, gaps.cumsum() > 0, filled < usual, grid.cut_short(tail, usual)], axis=0
    )

    def is_note(row: int) -> bool:
        """One that has values, such as `Generated, 2024-01-01`, must show it in its first cell."""
        at = int((look[row] != EMPTY).argmax())
        *others, label = grid.columns[at].take(tail[[*range(row // 2 + 1), row]]).fill_null("").to_pylist()
        is_new_level = is_bare[row] and label not in others and 2 * len(set(others)) <= len(others)
        is_strange = is_value[at] or is_new_level or len(label) > 2 * max(map(len, others))
        wording = 2 if NOTE_START.match(label) else 1 if re.search(r"\D[:：]", label) else 0
        wording += is_strange and look[row, at] == TEXT
        return signs[row] + wording >= 3 and bool(is_bare[row] or (wording and not statistic_named(label)))

    # Whatever follows the last value and a gap is a legend, even if it is laid out as records.
    is_past_values = has_values.any() & (has_values[::-1].cumsum()[::-1] == 0)
    end = np.flatnonzero(gaps & is_past_values).min(initial=len(tail))
    while end > 1 and is_note(end - 1):
        end -= 1
    return tail[end:]


def _comments(table: Block) -> np.ndarray:
    """Comment lines, and headings that stand alone where a value or a whole record should be."""
    grid, is_value, body = table.grid, table.top.is_value, slice(table.header.body, table.rows[-1] + 1)
    is_alone = ((grid.filled == 1) & is_filled(grid.columns[grid.margin]))[body]
    are_headings = 2 * np.count_nonzero(is_alone) <= len(table.body)
    rows = body.start + np.flatnonzero(
        is_alone | grid.is_comment[body] if are_headings else grid.is_comment[body]
    )
    if not len(rows) or not is_value.any():
        return rows[:0]
    if is_value[grid.margin]:
        return rows[grid.looks(rows, [grid.margin])[:, 0] == TEXT]
    return rows[(grid.is_comment[rows] & grid.is_bare[rows]) | grid.cut_short(rows, 2)]


def _long_rows(table: Block) -> np.ndarray:
    """Rows that a stray separator has shifted: they have a field more than the header and the other rows."""
    grid, rows = table.grid, table.body
    last = max([table.top.used[-1], *(at for at, name in enumerate(table.names) if name)])
    if grid.widths is None or last + 1 == len(grid.columns):
        return rows[:0]
    rows = rows[grid.widths[rows] > np.median(grid.widths[rows])]
    own, extra = grid.looks(rows, [last, last + 1]).T
    # Words after a row's last value, such as "Provisional", are a remark and have shifted nothing.
    return rows[(extra != EMPTY) & ~(table.top.is_value[last] & (own != TEXT) & (extra < DATE))]
