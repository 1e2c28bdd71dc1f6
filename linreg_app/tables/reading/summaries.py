"""Total and average rows: left out when label and numbers agree, and asked about when only one says so."""

import re
from collections.abc import Callable, Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg_app.tables.options import ReadOptions
from linreg_app.tables.questions import Choice, Question
from linreg_app.tables.reading.cells import where
from linreg_app.tables.reading.grid import Grid

_SUBTOTAL = r"(?i)sub-? ?total|zwischensumme|小计|汇总|\S total$|.合计$"
_LABELS = {
    "sum": r"\b(?:(?:sub-?)?tota(?:l|ls|le|al|ux|les)|sums?|summe|somme|suma|(?:ins)?gesamt\w*"
    r"|zwischensumme|overall|итого)\b|^(?:all|world)\b"
    r"|[合总小共累] *计|总和|求和|汇总|全 *国|全省|全市|合計|總計|^总数$|^Σ$",
    "mean": r"avg\b|\b(?:average|mean|mittel(?:wert)?|durchschnitt|moyenne|m[eé]dia|promedio)\b"
    r"|平均|均值|^Ø$",
    "median": r"^(?:median|中位数)\W*$",
    "min": r"^(?:min(?:imum)?|最小值?|最低分?)\W*$",
    "max": r"^(?:max(?:imum)?|最大值?|最高分?)\W*$",
    "sd": r"^(?:s\.?d|std?\.? ?dev|std|standard deviation|标准差)\W*$",
    "count": r"^(?:count|n|计数)\W*$",
}
_PATTERNS = {name: re.compile(pattern, re.IGNORECASE) for name, pattern in _LABELS.items()}
_STATISTICS: dict[str, Sequence[Callable[[np.ndarray], float]]] = {
    "sum": (np.sum,),
    "mean": (np.mean,),
    "median": (np.median,),
    "min": (np.min,),
    "max": (np.max,),
    "sd": (np.std, lambda values: values.std(ddof=min(1, len(values) - 1))),
    "count": (len,),
}
_LONGEST_LABEL = 40
_CLOSING_ROWS = 8
_LABEL_COLUMNS = 3
_MOST_SUBTOTALS = 2000
_SUMMED_COLUMNS = 6
_MOST_SECTIONED = 5000  # rows
_TOLERANCE = 0.002  # published totals add up figures that were rounded afterwards


def statistic_named(label: str) -> str | None:
    if len(label) > _LONGEST_LABEL:
        return None
    return next((name for name, pattern in _PATTERNS.items() if pattern.search(label)), None)


@np.errstate(all="ignore")
def find_summaries(
    grid: Grid,
    rows: np.ndarray,
    columns: Sequence[pa.Array],
    numbers: Sequence[np.ndarray],
    labels: Sequence[pa.Array],
    chosen: Mapping[int, bool],
) -> tuple[np.ndarray, list[Question]]:
    """Those of the table's `rows` to leave out, and a question about any that are in doubt.

    `columns` are its cells, `numbers` its number columns and `labels` its text columns. The user has
    settled the `chosen` rows.
    """
    found, doubted = _labelled(columns, numbers, labels)
    records = np.delete(np.arange(len(rows)), found + doubted)
    sums = records[_sums([column[records] for column in numbers] if found or doubted else numbers)].tolist()
    found, doubted, sums = (
        [at for at in each if rows[at] + 1 not in chosen] for each in (found, doubted, sums)
    )
    questions = []
    for code, group in ("total_label", doubted), ("total_numbers", sums):
        if group:
            place = grid.place(rows[group])
            choices = tuple(
                Choice(
                    "rows_kept" if kept else "rows_left_out",
                    ReadOptions(rows=tuple((row, kept) for row in place.rows.tolist())),
                )
                for kept in (True, False)
            )
            questions.append(Question(code, choices, place=place))
    return rows[found], questions


def _sums(numbers: Sequence[np.ndarray]) -> list[int]:
    """Rows that add up all the others, or each their own section, or average them, whatever their label."""
    height = len(numbers[0]) if numbers else 0
    if height < 4:
        return []
    # A total is the largest of a column of amounts, and half of its sum.
    largest = [(np.fmax.reduce(column), column) for column in numbers[:_SUMMED_COLUMNS]]
    halves = [column == top for top, column in largest if 0 < np.nansum(column) < 2.1 * top]
    for at in dict.fromkeys(int(half.argmax()) for half in halves):
        if _adds_up(at, np.delete(np.arange(height), at), numbers):
            return [at]
    is_mean = len(numbers) > 1 and all(_is_mean(column[-1], column[:-1]) for column in numbers)
    if is_mean and not all(column[-1] == column[-2] for column in numbers):
        return [height - 1]
    for order in (np.arange(height), np.arange(height)[::-1]) if height <= _MOST_SECTIONED else ():
        for column in numbers[:_SUMMED_COLUMNS]:
            if len(found := _section_sums(order, column, numbers)) > 1:
                return sorted(found)
    return []


def _is_mean(value: float, others: np.ndarray) -> bool:
    others = others[~np.isnan(others)]
    return (
        len(others) > 2
        and abs(value - others.mean()) < 0.05 * others.std()
        and _is_rounded(value, others.mean(), 0)
    )


def _section_sums(order: np.ndarray, column: np.ndarray, numbers: Sequence[np.ndarray]) -> list[int]:
    """If the rows in that order fall into sections that each end in their sum, those ends."""
    found: list[int] = []
    while len(order) > 2:
        values = column[order]
        ends = 2 + np.flatnonzero(np.abs(np.nancumsum(values)[1:-1] - values[2:]) < _TOLERANCE * values[2:])
        end = next((end for end in ends[:3] if _adds_up(order[end], order[:end], numbers)), None)
        if end is None:
            return []
        found, order = [*found, int(order[end])], order[end + 1 :]
    return found + [at for at in order.tolist() if found and _adds_up(at, np.array(found), numbers)]


def _adds_up(at: int, scope: np.ndarray, numbers: Sequence[np.ndarray]) -> bool:
    """With no label to go by, a third of the numbers must be sums, and all if few rows are added."""
    sums = sum(
        _agrees("sum", at, scope, [column]) and column[at] > np.nanmax(column[scope]) for column in numbers
    )
    return (3 if len(scope) > 3 else 1) * sums >= sum(
        not np.isnan(column[at]) for column in numbers
    ) > 0 and _agrees("sum", at, scope, numbers)


def _labelled(
    columns: Sequence[pa.Array], numbers: Sequence[np.ndarray], labels: Sequence[pa.Array]
) -> tuple[list[int], list[int]]:
    """The positions of the summaries, and of the first or closing rows that only their label calls one."""
    height = len(columns[0])
    closing: dict[int, str] = {}
    for at in range(height - 1, max(height - _CLOSING_ROWS, 1), -1):
        if not (statistic := _statistic_of_row(columns, at)):
            break
        closing[at] = statistic
    # A total may also open the table, or be followed by a few rows such as "of which" or a rank.
    ends = [0, *range(max(height - _CLOSING_ROWS, 2), height)] if height > 3 else []
    totals = [at for at in ends if _statistic_of_row(columns, at) == "sum"]
    labelled = dict.fromkeys(_subtotals(labels) + totals, "sum") | closing
    if not labelled:
        return [], []
    records = np.delete(np.arange(height), list(labelled))
    found, section = [], 0
    for at in sorted(labelled):
        claims = [(labelled[at], np.arange(section, at))]
        if at in closing or at == 0:
            claims.append((labelled[at], records))
            # A total of rates is their mean, and a total may count the subtotals too.
            if labelled[at] == "sum":
                claims += [("mean", records), ("sum", np.arange(at))]
        if any(_agrees(statistic, at, scope, numbers) for statistic, scope in claims):
            found.append(at)
        section = at + 1
    outer = closing | ({0: "sum"} if 0 in totals else {})
    return found, [at for at in sorted(outer) if at not in found and outer[at] in ("sum", "mean") and numbers]


def _statistic_of_row(columns: Sequence[pa.Array], at: int) -> str | None:
    """What a row's label calls it, unless that label is a category that other rows have too."""
    for cells in columns:
        label = cells[at].as_py()
        if label and (statistic := statistic_named(label)):
            repeats = len(where(pc.equal(cells, label)))
            return statistic if repeats == 1 else None
    return None


def _subtotals(labels: Sequence[pa.Array]) -> list[int]:
    found: set[int] = set()
    for cells in labels[:_LABEL_COLUMNS]:
        if len(where(pc.match_substring_regex(pc.unique(cells[:_MOST_SECTIONED]), _SUBTOTAL))):
            found.update(where(pc.match_substring_regex(cells, _SUBTOTAL)).tolist())
    return sorted(found) if found and len(found) <= min(_MOST_SUBTOTALS, len(labels[0]) / 2) else []


def _agrees(statistic: str, at: int, scope: np.ndarray, numbers: Sequence[np.ndarray]) -> bool:
    """Whether the row's numbers are that statistic of the rows in `scope`.

    Half of them will do for a total or a mean. The rest need all: Max may well be as old as the oldest.
    """
    matches = judged = 0
    for column in numbers:
        value, others = column[at], column[scope]
        others = others[~np.isnan(others)]
        # A number that every row has, such as the year, proves nothing.
        if np.isnan(value) or not len(others) or (len(scope) > 1 and (others == value).all()):
            continue
        scale = abs(value) if statistic == "sum" else min(abs(value), 10 * others.std())
        close = any(_is_rounded(value, compute(others), scale) for compute in _STATISTICS[statistic])
        # A rate in a total row is a weighted mean, which could be anything within its column's range.
        may_be_rate = statistic == "sum" and others.min() <= value <= others.max()
        matches += close
        judged += close or not may_be_rate
    return matches > 0 and matches >= (judged / 2 if statistic in ("sum", "mean") else judged)


def _is_rounded(shown: float, exact: float, scale: float) -> bool:
    decimals = len(np.format_float_positional(shown).partition(".")[2])
    return bool(abs(shown - exact) <= max(0.5001 * 10.0**-decimals, _TOLERANCE * scale))
