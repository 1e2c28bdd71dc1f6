"""The ways in which a block could be headed, each with a score.

A row scores as a header by naming every column, with words where the records have values. It loses for
each record that would be left out above it, and for leaving other rows between it and the records.
"""

import re
from dataclasses import dataclass

import numpy as np

from linreg_app.tables.reading.cells import DATE, EMPTY, NUMBER, TEXT
from linreg_app.tables.reading.names import combined
from linreg_app.tables.reading.profile import Profile
from linreg_app.tables.reading.vocabulary import FLAG, FOOTNOTES, UNITS_ROW_CELL

SURE = 2.0  # the score of a full row of names right above the records; no header at all scores 0
CLOSE = 0.5  # a smaller lead than this is no clear win
_SLIGHT = 0.3
_MOST_CANDIDATES = 60
_YEAR = re.compile(rf"(?:1[89]|20)\d\d(?:\.0)?年?(?:{FLAG}|{FOOTNOTES})?")
_MACHINE_CODE = re.compile(r"[A-Z]*\d{6,}[A-Z]*|\{.*\}|\d+[a-z]")
_RULE = re.compile(r"[-=_+–—:]*|[(（]\d\d?[)）]")


@dataclass(frozen=True)
class Header:
    """Positions in the grid."""

    row: int | None  # None for a table without a header
    name_rows: tuple[int, ...]  # with those above or below it that complete its names
    units: int | None
    body: int  # where the records begin
    score: float


def rank_headers(top: Profile) -> list[Header]:
    """The best reading of the block, then any that come close to it."""
    if not top.is_record.any():
        return [header_at(top, first_wide_row(top))]
    rows = [row for row in range(min(top.first_record + 3, len(top.rows))) if _may_be_names(top, row)]
    headers = [no_header(top), *(header_at(top, row) for row in rows[-_MOST_CANDIDATES:])]
    best = max(headers, key=lambda header: header.score)
    close = [header for header in headers if best.score - header.score < CLOSE]
    # A full row of words right above the records is never passed over in silence.
    nearest = [
        header
        for row, header in zip(rows[-2:], headers[-len(rows[-2:]) :], strict=False)
        if best.row is None
        and row >= top.first_record - 2
        and top.words[row] > max(1, 0.7 * top.is_value.sum())
    ]
    ranked = [best]
    for header in [*sorted(close, key=lambda header: -header.score)[:3], *nearest]:
        is_new = not any(
            header is other or {*header.name_rows} & {*other.name_rows, other.units} for other in ranked
        )
        if is_new and header.body <= top.rows[-1]:
            ranked.append(header)
    return ranked + [headers[0]] * (len(ranked) > 1 and headers[0] not in ranked)


def first_wide_row(top: Profile) -> int:
    return int((top.wide & ~top.comment).argmax())


def no_header(top: Profile) -> Header:
    start = top.first_record
    while (
        top.cut_short[start] and top.is_record[start + 1 : start + 2].any() and not top.cut_short[start + 1]
    ):
        start += 1  # a short line of numbers states the table's size or its range of years
    while start and _is_joined(top, start - 1) and top.values[start - 1] and top.likeness(start - 1) >= 0:
        start -= 1
    has_words = any(top.likeness(row) < 0 for row in range(start, min(top.first_record + 3, len(top.rows))))
    return Header(None, (), None, int(top.rows[start]), -_SLIGHT * has_words)


def header_at(top: Profile, row: int) -> Header:
    stack = _with_headings(top, row)
    units = stack[-1] + 1 if _is_units(top, stack[-1] + 1) else None
    start = (units or stack[-1]) + 1
    # Rows that describe the columns may follow: all up to the last that is plainly no record.
    record = start + int(top.is_record[start : len(top.texts)].argmax()) if start < len(top.texts) else start
    unkeyed = [at for at in range(start, record) if not top.fits[at, top.used[0]] and not _is_rule(top, at)]
    unlike = [at for at in unkeyed if top.likeness(at) < 0]
    if top.after_gap[start + 1 : record + 1].any() and not _is_rule(top, record - 1):
        unlike.append(record - 1)
    end = unlike[-1] + 1 if unlike else start
    if unlike and top.look[end - 1, top.used[0]] == TEXT and (top.look[end - 1] != EMPTY).sum() == 1:
        stack += [end - 1] * bool(top.look[record, top.used[0]] == DATE)  # pandas names its index there
    while end < len(top.texts) - 1 and _is_rule(top, end):
        end += 1

    score = max(
        _series_score(top, row) or -SURE, _names_score(top, row, stack) if _has_words(top, row) else -SURE
    )
    score -= sum(max(top.likeness(at), 0) for at in range(top.first_record, stack[0]) if top.is_record[at])
    if unlike:
        score -= _SLIGHT + (SURE - _SLIGHT) * top.after_gap[start : record + 1].any()
        score -= SURE * top.look[row, ~top.look[record:].any(axis=0)].any()  # wider than the table: prose
    name_rows = tuple(top.rows[stack].tolist())
    units_row = int(top.rows[units]) if units else None
    return Header(int(top.rows[row]), name_rows, units_row, int(top.rows[end - 1]) + 1, score)


def _may_be_names(top: Profile, row: int) -> bool:
    is_title = len(top.used) > 1 and not top.look[row, top.used[0] + 1 :].any()
    if is_title or (row and _is_units(top, row) and _lacking(top, [row - 1]) == 0):
        return False
    return bool(_has_words(top, row) or _series_score(top, row))


def _has_words(top: Profile, row: int) -> bool:
    """Over the values; or over text, where the only values are row numbers without a name."""
    return bool(top.words[row] or not (top.is_value[top.used[1:]].any() or top.look[row, top.used[0]]))


def _is_joined(top: Profile, row: int) -> bool:
    """Whether the row and the next could belong to one table."""
    return not (top.after_gap[row + 1] or top.comment[row] or top.cut_short[row])


def _names(top: Profile, stack: list[int]) -> list[str]:
    names = combined(top.texts[stack].tolist())
    return [names[at] for at in top.used]


def _lacking(top: Profile, stack: list[int]) -> int:
    """How many columns have no name of their own. The first, which labels the rows, needs none."""
    names = _names(top, stack)
    return len(names) - len(set(filter(None, names))) - (len(names) > 1 and not names[0])


def _with_headings(top: Profile, row: int) -> list[int]:
    """The row, and its neighbours as far as they supply names that it lacks or repeats."""
    stack = [row]
    while len(stack) < 3 and (above := stack[0] - 1) >= 0 and _is_joined(top, above):
        corner = not _names(top, stack)[0] and top.texts[above, top.used[0]]
        if not (_lacking(top, stack) or corner) or not top.look[above, top.used[0] + 1 :].any():
            break
        if len(top.used) > 2 and not _lacking(top, [above]) and not top.values[above]:
            break  # that row is a header in its own right
        stack.insert(0, above)
    while (below := stack[-1] + 1) < len(top.texts) - 1 and len(stack) < 4 and _is_joined(top, below - 1):
        is_record = top.values[below] or 2 * top.recurring(below).sum() >= (top.look[below] != EMPTY).sum()
        if is_record or _lacking(top, [*stack, below]) >= _lacking(top, stack):
            break
        stack.append(below)
    return stack


def _names_score(top: Profile, row: int, stack: list[int]) -> float:
    names = _names(top, stack)
    # A number, a word of the records, a repeated name or a machine's code is half a name.
    weak = (top.fits[row] | top.recurring(row))[top.used] | [
        bool(_MACHINE_CODE.fullmatch(own)) or names.index(name) < at
        for at, (name, own) in enumerate(zip(names, top.texts[row, top.used], strict=True))
    ]
    worth = np.array([bool(name) for name in names]) * np.where(weak, 0.5, 1)
    named = worth[1:].mean() if len(names) > 1 and not names[0] else worth.mean()
    likeness = top.likeness(row)
    score = SURE * (2 * named - 1.02) * np.sqrt((1 - likeness) / 2) - max(likeness, 0)
    # Of the rows of one stack, the fullest and then the lowest is the header proper.
    score += 1e-3 * (top.look[row, top.used] != EMPTY).mean() + 1e-5 * stack.index(row)
    if top.comment[row]:
        return score - SURE / 2 + _SLIGHT
    if (top.cut_short[row] or top.values[row]) and not (top.is_record & ~top.after_gap & ~top.cut_short)[
        row + 1 : row + 2
    ].any():
        return score - SURE / 2
    return max(score, -_SLIGHT) if likeness == -1 and top.words[row] > 1 else score


def _series_score(top: Profile, row: int) -> float:
    """Numbers can be names when they run in order, as years or doses do, and the next rows' do not."""
    columns = np.flatnonzero((top.look[row] >= NUMBER) & top.is_value)
    cells, below = top.texts[row, columns], top.texts[row + 1 : row + 21, columns]
    if (
        not len(cells)
        or not top.wide[row]
        or not top.values[row + 1 : row + 3].any()
        or top.words[row + 1 : row + 2].sum() > top.values[row + 1 : row + 2].sum()
    ):
        return 0
    labelled = len(cells) < len(top.used)
    if all(map(_YEAR.fullmatch, cells)) and (labelled or len(cells) > 2):
        ordered = list(cells) in (sorted(set(cells)), sorted(set(cells), reverse=True))
        unlike = 2 * sum(bool(_YEAR.fullmatch(cell)) for cell in below.flat) < below.size
        return (SURE if len(cells) > 1 and ordered else _SLIGHT) * unlike
    steps = _steps(cells)
    open_corner = not row and not top.look[0, top.used[0]] and top.look[1:, top.used[0]].all()
    if not len(steps) or not ((steps > 0).all() or (steps < 0).all()):
        return _SLIGHT * open_corner
    if open_corner:  # as a data frame is saved
        return SURE if len(cells) > 3 or cells[0] in ("0", "1") else _SLIGHT
    even = np.allclose(steps, steps[0])
    others = [other for other in map(_steps, below) if len(other)]
    alike = [
        other[0] and np.allclose(other, other[0]) if even else (other * steps > 0).all() for other in others
    ]
    if len(cells) < (3 if even or labelled else 5) or 3 * sum(alike) >= max(len(alike), 1):
        return 0
    if len(cells) > 7 and len(others) > 1:
        return SURE
    return _SLIGHT if (labelled or cells[0] == "0") and (even or len(cells) > 3) else -_SLIGHT


def _steps(cells: np.ndarray) -> np.ndarray:
    try:
        with np.errstate(all="ignore"):
            return np.clip(np.diff(cells.astype(float)), -1e100, 1e100)
    except ValueError:
        return np.empty(0)


def _is_units(top: Profile, row: int) -> bool:
    if not 0 < row < len(top.texts) or top.values[row] or not top.words[row]:
        return False
    cells = top.texts[row, top.misfits[row]]
    known = sum(bool(UNITS_ROW_CELL.fullmatch(cell.lstrip("#"))) for cell in cells)
    if 2 * known > len(cells) or 2 * known == len(cells) > 2:
        return not top.comment[row] or bool(top.comment[row - 1])
    # Units in words that are not listed: under a full header, they name no column of labels.
    labels = top.look[row, top.used][~top.is_value[top.used]]
    return bool(
        len(labels)
        and (labels < TEXT).all()
        and all(top.texts[row - 1, top.used])
        and not _lacking(top, [row - 1])
    )


def _is_rule(top: Profile, row: int) -> bool:
    """A ruled line under the header, or the columns' numbers: (1), (2), (3)."""
    cells = top.texts[row, top.is_value] if top.values[row] else top.texts[row]
    counted = [cell[1:-1] for cell in cells if cell[1:-1].isdigit()]
    in_order = counted == [str(count + 1) for count in range(len(counted))] and len(counted) != 1
    return in_order and all(map(_RULE.fullmatch, cells))
