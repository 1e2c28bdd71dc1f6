"""Total and average rows. One is left out only when its label and its numbers agree that it is one."""

import re
from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg_app.tables.reading.cells import where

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
_TOLERANCE = 0.002  # published totals add up figures that were rounded afterwards


def statistic_named(label: str) -> str | None:
    if len(label) > _LONGEST_LABEL:
        return None
    return next((name for name, pattern in _PATTERNS.items() if pattern.search(label)), None)


def find_summaries(
    columns: Sequence[pa.Array], numbers: Sequence[np.ndarray], labels: Sequence[pa.Array]
) -> tuple[np.ndarray, np.ndarray]:
    """The positions of the summaries, and of closing rows that only their label calls one.

    `columns` are the table's cells, `numbers` its number columns and `labels` its text columns.
    """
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
        return np.empty(0, int), np.empty(0, int)
    records = np.delete(np.arange(height), list(labelled))
    found, section = [], 0
    for at in sorted(labelled):
        claims = [(labelled[at], np.arange(section, at))]
        if at in closing or at == 0:
            claims.append((labelled[at], records))
            if (
                labelled[at] == "sum"
            ):  # a total of rates is their mean, and a total may count the subtotals too
                claims += [("mean", records), ("sum", np.arange(at))]
        if any(_agrees(statistic, at, scope, numbers) for statistic, scope in claims):
            found.append(at)
        section = at + 1
    doubted = [at for at in sorted(closing) if at not in found and closing[at] in ("sum", "mean")]
    return np.array(found, int), np.array(doubted, int)


def ends_in_bare_total(columns: Sequence[pa.Array], numbers: Sequence[np.ndarray]) -> bool:
    """Whether the last row has no first cell, and adds up the others."""
    last = len(columns[0]) - 1
    return last > 2 and not columns[0][last].is_valid and _agrees("sum", last, np.arange(last), numbers)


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
        with np.errstate(all="ignore"):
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
