"""Total and average rows: left out when label and numbers agree, and asked about when only one says so."""

from collections.abc import Callable, Sequence
from itertools import pairwise, takewhile

import numpy as np
import pyarrow.compute as pc

from linreg_app.tables.options import ReadOptions
from linreg_app.tables.questions import Choice, Question
from linreg_app.tables.reading.columns import Column
from linreg_app.tables.reading.layout import Layout
from linreg_app.tables.reading.shapes import Shapes
from linreg_app.tables.reading.strings import where
from linreg_app.tables.reading.vocabulary import SUBTOTAL, statistic_named

_STATISTICS: dict[str, Sequence[Callable[[np.ndarray], float]]] = {
    **{name: [getattr(np, name)] for name in ("sum", "mean", "median", "min", "max")},
    "sd": [np.std, lambda values: values.std(ddof=min(1, len(values) - 1))],
    "count": [len],
}
_TOLERANCE = 0.002  # published totals add up figures that were rounded afterwards
_CLOSING_ROWS = 8
_SMALL_TABLE = 5000  # rows; in a larger one, sections and means are sought only by their labels


@np.errstate(all="ignore")
def find_summaries(
    layout: Layout, columns: Sequence[Column], options: ReadOptions
) -> tuple[np.ndarray, list[Question]]:
    """The positions of the rows to leave out, and a question about any that are in doubt."""
    numbers = [np.asarray(column.values) for column in columns if column.kind == "number"][:30]
    labelled, height = _labelled(layout, columns) if numbers else {}, len(layout.rows)
    records, found = np.delete(np.arange(height), [*labelled]) if labelled else np.arange(height), []
    outer = [0, *takewhile(lambda at: at in labelled, range(height - 1, 1, -1))]
    for before, at in pairwise([-1, *sorted(labelled)]):
        claims = [(labelled[at], np.arange(before + 1, at))]
        if at in outer:
            claims.append((labelled[at], records))
            if labelled[at] == "sum":  # a total of rates is their mean, and a total may count subtotals too
                claims += [("mean", records), ("sum", np.arange(at))]
        if any(_agrees(statistic, at, scope, numbers) for statistic, scope in claims):
            found.append(at)
    doubted = [at for at in outer if labelled.get(at) in ("sum", "mean") and at not in found]
    trailing = [at for at in _trailing(layout, columns, found) if at not in found + doubted]
    doubts = {"total_label": doubted, "total_numbers": _unlabelled(records, numbers), "trailing": trailing}
    questions, chosen = [], {row for row, _ in options.rows}
    for code, positions in doubts.items():
        if rows := sorted({*(layout.rows[positions] + 1).tolist()} - chosen):
            kept, left_out = (ReadOptions(rows=tuple((row, keep) for row in rows)) for keep in (True, False))
            choices = Choice("rows_kept", kept), Choice("rows_left_out", left_out)
            questions.append(Question(code, choices, place=layout.grid.place(np.array(rows) - 1)))
    return layout.rows[[at for at in found if layout.rows[at] + 1 not in chosen]], questions


def _trailing(layout: Layout, columns: Sequence[Column], summaries: list[int]) -> range:
    """Last rows that may be results too: after a summary, or after the only gap and written in a new way."""
    height, is_empty = len(layout.rows), layout.grid.filled[layout.rows[0] : layout.rows[-1]] == 0
    if summaries and summaries[0] >= max(height - _CLOSING_ROWS, height / 2 + 1):
        return range(summaries[-1], height)
    first_gap = layout.rows[0] + is_empty.argmax() if is_empty.any() else layout.grid.height
    count = height - int(layout.rows.searchsorted(first_gap))
    for each, column in zip(layout.record.columns, columns, strict=True):
        if column.kind == "number" and 0 < count <= min(_CLOSING_ROWS, height / 4):
            shapes = Shapes(layout.cells(each)[-_SMALL_TABLE:]).codes
            if not np.isin(shapes[-count:], shapes[:-count]).any():
                return range(height - count, height)
    return range(0)


def _labelled(layout: Layout, columns: Sequence[Column]) -> dict[int, str]:
    """Each labelled row's statistic: subtotals, a total near an end, a late mean, and any closing rows."""
    height, cells = len(layout.rows), [layout.cells(column) for column in layout.record.columns]

    def statistic_of(at: int) -> str:
        """A label that other rows have too is a category."""
        labelled = ((each, name) for each in cells if (name := statistic_named(each[at].as_py() or "")))
        return next(
            (name if len(where(pc.equal(each, each[at]))) == 1 else "" for each, name in labelled), ""
        )

    last = range(height - 1, max(height - _CLOSING_ROWS, 1), -1)
    named = {at: statistic_of(at) for at in (0, *last)}
    totals = {at: name for at, name in named.items() if name == "sum" and height > 3}
    totals |= {at: name for at, name in named.items() if name == "mean" and at > max(3, height / 2)}
    for each in [each for each, column in zip(cells, columns, strict=True) if column.kind == "text"][:3]:
        if len(where(pc.match_substring_regex(pc.unique(each[:_SMALL_TABLE]), SUBTOTAL))):
            subtotals = where(pc.match_substring_regex(each, SUBTOTAL)).tolist()
            totals |= dict.fromkeys(subtotals if len(subtotals) <= min(2000, height / 2) else [], "sum")
    return totals | {at: named[at] for at in takewhile(named.get, last)}


def _unlabelled(rows: np.ndarray, numbers: Sequence[np.ndarray]) -> list[int]:
    """Those of `rows` that add up all the others, or each their own section, or average them."""
    for column in numbers[:6] if len(rows) > 3 else ():
        column = column if len(column) == len(rows) else column[rows]
        # A total is the largest of a column of amounts, and half of its sum.
        top = np.fmax.reduce(column)
        may_be_total = np.nansum(np.abs(column[:1000])) < 10 * top and 0 < np.nansum(column) < 2.1 * top
        if may_be_total and _adds_up(rows[at := np.argmax(column == top)], np.delete(rows, at), numbers):
            return [rows[at]]
        for step in (1, -1) if len(rows) <= _SMALL_TABLE else ():
            if len(found := _section_sums(rows[::step], column[::step], numbers)) > 1:
                return found
    if not 3 < len(rows) <= _SMALL_TABLE or len(numbers) < 2:
        return []
    are_means = all(_is_mean(column[rows[-1]], column[rows[:-1]]) for column in numbers)
    return [rows[-1]] if are_means and any(column[rows[-1]] != column[rows[-2]] for column in numbers) else []


def _is_mean(value: float, others: np.ndarray) -> bool:
    others = others[~np.isnan(others)]
    return len(others) > 2 and abs(value - others.mean()) < min(0.05 * others.std(), _rounding(value))


def _section_sums(rows: np.ndarray, values: np.ndarray, numbers: Sequence[np.ndarray]) -> list[int]:
    """If the rows in that order fall into sections that each end in their sum, those ends."""
    found: list[int] = []
    while len(rows) > 2:
        ends = 2 + np.flatnonzero(np.abs(np.nancumsum(values)[1:-1] - values[2:]) < _TOLERANCE * values[2:])
        if not (end := next((end for end in ends[:3] if _adds_up(rows[end], rows[:end], numbers)), None)):
            return []
        found, rows, values = [*found, rows[end]], rows[end + 1 :], values[end + 1 :]
    return found + [at for at in rows if found and _adds_up(at, np.array(found), numbers)]


def _adds_up(at: int, scope: np.ndarray, numbers: Sequence[np.ndarray]) -> bool:
    """With no label to go by, a third of the numbers must be sums, and all if few rows are added."""
    filled = [column for column in numbers if not np.isnan(column[at])]
    sums = sum(_agrees("sum", at, scope, [each]) and each[at] > np.nanmax(each[scope]) for each in filled)
    return (3 if len(scope) > 3 else 1) * sums >= len(filled) > 0 and _agrees("sum", at, scope, numbers)


def _agrees(statistic: str, at: int, scope: np.ndarray, numbers: Sequence[np.ndarray]) -> bool:
    """Whether the row's numbers are that statistic of the rows in `scope`.

    Half of them will do for a total or a mean. The rest need all: Max may well be as old as the oldest.
    """
    verdicts = []
    for column in numbers:
        value, others = column[at], column[scope][~np.isnan(column[scope])]
        # A number that every row has, such as the year, proves nothing.
        if np.isnan(value) or not len(others) or (len(scope) > 1 and (others == value).all()):
            continue
        scale = abs(value) if statistic == "sum" else min(abs(value), 10 * others.std())
        miss = min(abs(value - compute(others)) for compute in _STATISTICS[statistic])
        is_close = miss <= max(_rounding(value), _TOLERANCE * scale)
        # A rate in a total row is a weighted mean, which could be anything within its column's range.
        if is_close or statistic != "sum" or not others.min() <= value <= others.max():
            verdicts.append(is_close)
    return any(verdicts) and np.mean(verdicts) >= (0.5 if statistic in ("sum", "mean") else 1)


def _rounding(shown: float) -> float:
    return 0.5001 * 10.0 ** -len(np.format_float_positional(shown).partition(".")[2])
