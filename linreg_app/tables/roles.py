"""Columns that look like measurements but play another part: they restate y, or they group the rows."""

import re
from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from linreg_core import spearman
from linreg_core.arrays import Array

_FORMS: tuple[Callable[[Array], Array], ...] = (
    np.positive,
    np.log,
    np.log1p,
    np.sqrt,
    np.square,
    np.reciprocal,
)
_LEAST_TO_TELL = 20  # distinct values that do not fall into the same order by chance
TIME_NAME = re.compile(
    r"(?i)(?<![a-z])(year|yr|date|time|wave|period|round|quarter|month|week|day|t)s?(?![a-z])|[年月日期]"
)
_UNIT = (
    "subject|person|individual|patient|participant|respondent|student|worker|employee|customer|animal|firm"
    "|company|household|family|school|class|hospital|cluster|site|store|state|county|country|district|plot|batch"
)
# The whole name: a "household size" is a measurement.
_GROUP = re.compile(
    rf"(?i:nr|id|{_UNIT}|({_UNIT}|[psu]|hh|fam|case)[ _.]?(id|no|nr|code)|.*[ _.](id|code)|id[ _.].*)"
    r"|.*([a-z]I[dD]|编号|代码|学号|工号)"
)
_RANK = re.compile(r"(?i)rank|排名|名次")
_LEAST_GROUPS, _LEAST_UNNAMED_GROUPS = 5, 10
_MOST_DOSES = 50  # values that an experiment would try equally often


def restates(column: pd.Series, target: Array) -> bool:
    """Whether the column is a monotone function of the target: its log, its rank, or a cut into classes."""
    if column.dtype.kind == "M":
        return False
    known, is_number = column.notna().to_numpy() & ~np.isnan(target), column.dtype.kind == "f"
    y = target[known]
    if is_number:
        x = column.to_numpy()[known]
    else:
        x = pd.Series(y).groupby(pd.factorize(column[known])[0]).transform("mean").to_numpy()
    order = y.argsort(kind="stable")
    rises, gaps = np.diff(x[order]), np.diff(y[order])
    # Rounding or a wrong cell turns a few steps back. Between unrelated columns half of them do.
    if not rises.any() or 4 * min(
        np.sum(rises[gaps > 0] < 0), np.sum(rises[gaps > 0] > 0)
    ) > np.count_nonzero(gaps):
        return False
    if is_number:
        if _RANK.search(str(column.name)):
            return abs(spearman(x, y).r) > 0.99
        # A column that runs with the file's order in even steps is a clock or a dial, however exact y is.
        if np.ptp(np.diff(x)) <= 1e-9 * np.ptp(x):
            return False
        if any(_follows_from(x, y, form) or _follows_from(y, x, form) for form in _FORMS):
            return True
    if rises[gaps == 0].any() or rises.min() < 0 < rises.max():
        return False
    if np.count_nonzero(rises) < _LEAST_TO_TELL:
        return _is_cut(rises, gaps)
    # Two series that both only grow are in the same order without being functions of each other.
    return is_number and bool(np.diff(y).min() < 0 < np.diff(y).max()) and _is_smooth(x[order], y[order])


def _follows_from(column: Array, source: Array, form: Callable[[Array], Array]) -> bool:
    """Whether the column is a + b·form(source), up to rounding, in all but one row in a hundred."""
    with np.errstate(all="ignore"):
        shaped = form(source)
        known = np.isfinite(shaped)
        if known.sum() < max(6, 0.9 * len(source)) or len(np.unique(shaped[known])) < 4:
            return False
        shaped, column = shaped[known], column[known]
        # Two columns that were rounded from one figure differ by less than the step that it was rounded to.
        steps = np.diff(np.unique(source))
        step = steps.min() if form is np.positive and steps.min() < 0.01 * source.std() else 0
        kept = np.abs(_residuals(shaped, column)).argsort()[: len(column) - len(column) // 100]
        return bool(
            abs(np.corrcoef(shaped[kept], column[kept])[0, 1]) > 1 - 1e-6
            or np.abs(_residuals(column[kept], shaped[kept])).max() < 0.6 * step
        )


def _residuals(x: Array, y: Array) -> Array:
    x, y = x - x.mean(), y - y.mean()
    return y - x * (x @ y / (x @ x))


def _is_smooth(x: Array, y: Array) -> bool:
    """For rows in order: a curve leaves its straight line in long runs, and noise does so at random."""
    with np.errstate(all="ignore"):
        left = _residuals(x, y)
        return bool(left[1:] @ left[:-1] > 0.5 * left @ left)


def _is_cut(rises: Array, gaps: Array) -> bool:
    """Classes that were cut from y meet with no unusual gap, unlike groups that merely differ a lot."""

    def is_usual(cut: int) -> bool:
        return bool(gaps[cut] <= 3 * np.r_[gaps[max(0, cut - 10) : cut], gaps[cut + 1 : cut + 11]].max())

    return len(gaps) >= 30 and all(map(is_usual, np.flatnonzero(rises).tolist()))


def groupings(frame: pd.DataFrame, least_text_levels: int) -> Iterator[str]:
    """Columns whose repeated values name a person, a firm or a place rather than measure anything."""
    for name, column in frame.items():
        if column.dtype.kind == "M" or TIME_NAME.search(str(name)):
            continue
        is_number, named = column.dtype.kind == "f", bool(_GROUP.fullmatch(str(name)))
        if is_number and (column.to_numpy()[:200] % 1 > 0).any():
            continue
        sizes = column.value_counts()
        if len(sizes := sizes[sizes > 0]) < _LEAST_GROUPS or sizes.sum() < 2 * len(sizes):
            continue
        if is_number:
            unnamed_panel = (
                len(sizes) >= _LEAST_UNNAMED_GROUPS and not named and _is_panel(frame, str(name), sizes)
            )
            if named or unnamed_panel:
                yield str(name)
        elif len(sizes) >= least_text_levels:
            yield str(name)


def _is_panel(frame: pd.DataFrame, name: str, sizes: pd.Series) -> bool:
    """Each value is seen once in each period, or equally often, and neighbouring values are not alike."""
    periods = [other for other in frame if frame[other].dtype.kind == "M" or TIME_NAME.search(str(other))][:3]
    repeated = (other for other in periods if 2 * frame[other].nunique() <= len(frame))
    is_balanced = sizes.min() == sizes.max() and len(sizes) > _MOST_DOSES
    if not is_balanced and all(frame.duplicated([name, other]).any() for other in repeated):
        return False
    numbers = frame.select_dtypes("number").drop(columns=[name, *periods], errors="ignore").iloc[:, :30]
    means = numbers.groupby(frame[name]).mean()
    with np.errstate(all="ignore"):
        likeness = 1 - (means.diff() ** 2).mean() / (2 * means.var())
    # Along a dose or an age, the other columns change smoothly.
    return bool(likeness.notna().any() and likeness.dropna().median() < 0.4)
