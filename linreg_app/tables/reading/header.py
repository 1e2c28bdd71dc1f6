"""The ways in which a block could be headed, each with a score.

A row scores as a header by naming every column, with words where the records have values. It loses for
each record that would be left out above it, and for leaving other rows between it and the records.
"""

import math
import re
from typing import NamedTuple

import numpy as np

from linreg_app.tables.reading.grid import DATE, EMPTY, NUMBER, TEXT
from linreg_app.tables.reading.names import combined
from linreg_app.tables.reading.profile import Profile
from linreg_app.tables.reading.vocabulary import UNITS_ROW_CELL

SURE = 2.0  # the score of a full row of names right above the records; no header at all scores 0
_CLOSE, _SLIGHT = 0.5, 0.3  # a smaller lead than _CLOSE is no clear win
_MOST_CANDIDATES = 60
_LEADING_NUMBER = re.compile(r"-?\d{0,99}\.?\d{1,99}")
_MACHINE_CODE = re.compile(r"[A-Z]*\d{6,}[A-Z]*|\{.*\}|\d+[a-z]")


class Header(NamedTuple):
    """Positions in the grid."""

    body: int  # where the records begin
    score: float = 0
    row: int | None = None  # None for a table without a header
    name_rows: tuple[int, ...] = ()  # with those above or below it that complete its names
    units: tuple[int, ...] = ()  # the row that gives them, if any


def rank_headers(top: Profile) -> list[Header]:
    """The best reading of the block, then any that come close to it."""
    if not top.is_record.any():
        return [header_at(top, top.first_wide)]
    none, rows = _no_header(top), range(min(top.first_record + 3, len(top.rows)))[-_MOST_CANDIDATES:]
    headers = [none, *(header_at(top, row) for row in rows if _may_be_names(top, row))]
    best, *others = sorted(headers, key=lambda header: -header.score)
    ranked, wordy_records = [best], top.rows[(top.values == 0) & (top.rows >= best.body)].tolist()
    for header in others[:3]:
        is_new = not any({*header.name_rows} & {*other.name_rows, *other.units} for other in ranked)
        # A row of names among the best one's records is never passed over in silence.
        is_among_records = header.score > _CLOSE and header.row in wordy_records
        if (
            is_new
            and header.body <= top.rows[-1]
            and (is_among_records or best.score - header.score < _CLOSE)
        ):
            ranked.append(header)
    return [*ranked, none] if len(ranked) > 1 and none not in ranked else ranked


def _no_header(top: Profile) -> Header:
    start = top.first_record
    while top.cut_short[start] and (top.is_record & ~top.cut_short)[start + 1 : start + 2].any():
        start += 1  # a short line of numbers states the table's size or its range of years
    while start and top.is_joined(above := start - 1) and top.values[above]:
        if top.likeness(above) < (0 if top.look[above, top.used].all() else 0.5):
            break
        start = above
    has_words = (top.words > top.values)[start : start + 3].any()
    return Header(int(top.rows[start]), -_SLIGHT if has_words else 0)


def header_at(top: Profile, row: int) -> Header:
    stack = _with_headings(top, row)
    units = [stack[-1] + 1] if _is_units(top, stack[-1] + 1) else []
    # Rows that describe the columns may follow: all up to the last that is plainly no record.
    start, key = (units or stack)[-1] + 1, top.used[0]
    record = start + int(np.append(top.is_record[start : len(top.texts)], False).argmax())
    odd = [at for at in range(start, record) if not _is_rule(top, at)]
    unlike = [at for at in odd if (not top.fits[at, key] and top.likeness(at) < 0) or top.after_gap[at + 1]]
    end = unlike[-1] + 1 if unlike else start
    is_lone_name = 0 < end - start < 3 and top.look[end - 1].sum() == top.look[end - 1, key] == TEXT
    if is_lone_name and top.look[record, key] == DATE:
        stack.append(end - 1)  # pandas names its index there
    while end < len(top.texts) - 1 and _is_rule(top, end):
        end += 1

    score = max(_series_score(top, row), _names_score(top, row, stack) if _has_words(top, row) else -SURE)
    score -= sum(max(top.likeness(at), 0) for at in range(top.first_record, stack[0]) if top.is_record[at])
    if unlike:
        score -= SURE if top.after_gap[start : record + 1].any() else _SLIGHT
        score -= SURE * top.look[row, ~top.look[record:].any(axis=0)].any()  # wider than the table: prose
    if 0 < top.first_record - row < 3 and top.words[row] > max(1, 0.7 * top.is_value.sum()):
        score = max(score, -_SLIGHT)  # words right above the records at least raise a question
    name_rows, unit_rows = tuple(top.rows[stack].tolist()), tuple(top.rows[units].tolist())
    return Header(int(top.rows[end - 1]) + 1, score, int(top.rows[row]), name_rows, unit_rows)


def _may_be_names(top: Profile, row: int) -> bool:
    is_title = len(top.used) > 1 and not top.look[row, top.used[0] + 1 :].any()
    is_units = row and _is_units(top, row) and not _lacking(top, [row - 1])
    return not (is_title or is_units) and (_has_words(top, row) or _series_score(top, row) > -SURE)


def _has_words(top: Profile, row: int) -> bool:
    """Over the values; or over text, where the only values are row numbers without a name."""
    return bool(top.words[row] or not (top.is_value[top.used[1:]].any() or top.look[row, top.used[0]]))


def _names(top: Profile, stack: list[int]) -> list[str]:
    return np.array(combined(top.texts[stack]), object)[top.used].tolist()


def _lacking(top: Profile, stack: list[int]) -> int:
    """How many columns have no name of their own. The first, which labels the rows, needs none."""
    names = _names(top, stack)
    return len(names) - len(set(filter(None, names))) - (len(names) > 1 and not names[0])


def _with_headings(top: Profile, row: int) -> list[int]:
    """The row, and its neighbours as far as they supply names that it lacks or repeats."""
    stack, key = [row], top.used[0]
    while len(stack) < 3 and (above := stack[0] - 1) >= 0 and top.is_joined(above):
        helps = _lacking(top, stack) or (top.texts[above, key] and not _names(top, stack)[0])
        is_header = len(top.used) > 2 and not _lacking(top, [above]) and not top.values[above]
        if is_header or not helps or not top.look[above, key + 1 :].any():
            break
        stack.insert(0, above)
    while len(stack) < 4 and (below := stack[-1] + 1) < len(top.texts) - 1 and top.is_joined(below - 1):
        is_record = top.values[below] or 2 * top.recurring(below).sum() >= (top.look[below] != EMPTY).sum()
        if is_record or _lacking(top, [*stack, below]) >= _lacking(top, stack):
            break
        stack.append(below)
    return stack


def _names_score(top: Profile, row: int, stack: list[int]) -> float:
    names, likeness = _names(top, stack), top.likeness(row)
    # A number, a word of the records, a repeated name or a machine's code is half a name.
    is_weak = (top.fits[row] | top.recurring(row))[top.used]
    is_weak |= [names.index(name) < at for at, name in enumerate(names)]
    is_weak |= [bool(_MACHINE_CODE.fullmatch(text)) for text in top.texts[row, top.used]]
    worth = np.where(is_weak, 0.5, 1) * [bool(name) for name in names]
    named = worth[1:].mean() if len(names) > 1 and not names[0] else worth.mean()
    score = SURE * (2 * named - 1.02) * np.sqrt((1 - likeness) / 2) - max(likeness, 0)
    # Of the rows of one stack, the fullest and then the lowest is the header proper.
    score += 1e-3 * (top.look[row, top.used] != EMPTY).mean() + 1e-5 * stack.index(row)
    tops_records = (top.is_record & ~top.after_gap & ~top.cut_short)[row + 1 : row + 2].any()
    is_aside = (top.cut_short[row] or top.values[row]) and not tops_records
    return score - (SURE / 2 - _SLIGHT if top.comment[row] else SURE / 2 * is_aside)


def _series_score(top: Profile, row: int) -> float:
    """Numbers can be names when they are years, or run in order as doses do, and the next rows' do not."""
    columns, key = (top.look[row] >= NUMBER) & top.is_value, top.used[0]
    below = [at for at in range(row + 1, len(top.texts))[:10] if top.values[at] > top.words[at]]
    if not (columns.any() and top.wide[row] and below) or top.words[row + 1] > top.values[row + 1]:
        return -SURE
    found = [[_LEADING_NUMBER.match(cell) for cell in top.texts[at, columns][:30]] for at in (row, *below)]
    numbers = np.array([[float(each[0]) if each else np.nan for each in cells] for cells in found])
    steps, count = np.diff(numbers), numbers.shape[1]
    years = ((numbers >= 1800) & (numbers < 2100) & (numbers % 1 == 0)).all(axis=1)
    ordered = (steps > 0).all(axis=1) | (steps < 0).all(axis=1)
    even = ordered & (np.abs(steps - steps[:, :1]) <= 1e-6 * np.abs(steps)).all(axis=1)
    # How unlikely each sign is in a record, in bits. It counts only if the records lack it.
    signs = np.array([years, ordered, even])
    worth = [7 * count, math.log2(math.factorial(count) / 2), 2 * count - 4]
    is_labelled = bool(columns.sum() < len(top.used) or numbers[0, 0] == 0)
    bits = 2 * is_labelled + (signs[:, 0] & (signs[:, 1:].mean(axis=1) < 1 / 3)) @ np.array(worth)
    if not row and not top.look[0, key] and top.look[1:, key].all():  # an open corner, as in a data frame
        bits += 14 if signs[1, 0] else 7
    if bits >= 14 and len(below) > 1:
        return SURE
    return _SLIGHT if is_labelled and bits >= 4 else -_SLIGHT if bits > 3.5 else -SURE


def _is_units(top: Profile, row: int) -> bool:
    if not 0 < row < len(top.texts) or top.values[row] or not top.words[row] or top.after_gap[row]:
        return False
    known = sum(bool(UNITS_ROW_CELL.fullmatch(cell.lstrip("#"))) for cell in top.texts[row, top.misfits[row]])
    if 2 * known > top.words[row] or 2 * known == top.words[row] > 2:
        return not top.comment[row] or bool(top.comment[row - 1])
    # Units in words that are not listed: under a full header, they name no column of labels.
    labels = top.look[row, top.used][~top.is_value[top.used]]
    is_under_header = top.look[row - 1, top.used].all() and not _lacking(top, [row - 1])
    return bool(len(labels) and (labels < TEXT).all() and is_under_header)


def _is_rule(top: Profile, row: int) -> bool:
    """A ruled line under the header, or the columns' numbers: (1), (2), (3)."""
    cells = " ".join(top.texts[row, top.is_value] if top.values[row] else top.texts[row])
    return bool(re.fullmatch(r"[-=_+–—: ]*|[(（]1[)）] [(（]2[)）]( [(（]\d+[)）])*", cells))
