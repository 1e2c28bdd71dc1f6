"""Columns that look like measurements but play another part: they restate y, or they group the rows."""

import re
from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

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
_TIME = re.compile(
    r"(?i)(?<![a-z])(year|yr|date|time|wave|period|round|quarter|month|week|day|t)s?(?![a-z])|[年月日期]"
)
_GROUP = re.compile(
    r"(?i:(?<![a-z])(id|nr|subject|person|patient|participant|firm|company|household|family|school|cluster"
    r"|site|store|state|county|country|district|plot|batch)(?![a-z])|code$)|[a-z]I[dD]$|编号|代码|学号|工号"
)
_RANK = re.compile(r"(?i)rank|排名|名次")
_LEAST_GROUPS, _LEAST_UNNAMED_GROUPS = 5, 15


def _follows_from(column: Array, source: Array, form: Callable[[Array], Array]) -> bool:
    """Whether the column is a + b·form(source), up to rounding."""
    with np.errstate(all="ignore"):
        shaped = form(source)
        known = np.isfinite(shaped + column)
        if (
            known.sum() < max(6, 0.9 * np.isfinite(column + source).sum())
            or len(np.unique(shaped[known])) < 4
        ):
            return False
        return bool(abs(np.corrcoef(shaped[known], column[known])[0, 1]) > 1 - 1e-6)


def restates(column: pd.Series, target: Array) -> bool:
    """Whether the column is a monotone function of the target: its log, its rank, or a cut into classes."""
    if column.dtype.kind == "M":
        return False
    known = column.notna().to_numpy() & ~np.isnan(target)
    y = target[known]
    if column.dtype.kind == "f":
        x = column.to_numpy()[known]
    else:
        x = pd.Series(y).groupby(pd.factorize(column[known])[0]).transform("mean").to_numpy()
    order = y.argsort()
    rises, gaps = np.diff(x[order]), np.diff(y[order])
    if not rises.any() or rises[gaps == 0].any() or (rises.min() < 0 < rises.max()):
        return False
    if column.dtype.kind == "f":
        if _RANK.search(str(column.name)):
            return True
        # A column that runs with the file's order in even steps is a clock or a dial, however exact y is.
        if np.ptp(np.diff(x)) <= 1e-9 * np.ptp(x):
            return False
        if any(_follows_from(x, y, form) or _follows_from(y, x, form) for form in _FORMS):
            return True
        # Two series that both only grow are in the same order without being functions of each other.
        if np.count_nonzero(rises) >= _LEAST_TO_TELL and np.diff(y).min() < 0 < np.diff(y).max():
            return True
    # Classes cut from y meet with no gap, unlike groups that merely differ a lot.
    few = int(np.count_nonzero(rises)) < _LEAST_TO_TELL
    return few and len(y) >= 50 and bool(gaps[rises != 0].max() < 0.1 * y.std())


def groupings(frame: pd.DataFrame, least_text_levels: int) -> Iterator[str]:
    """Columns whose repeated values name a person, a firm or a place rather than measure anything."""
    for name, column in frame.items():
        if column.dtype.kind == "M" or _TIME.search(str(name)):
            continue
        is_number, named = column.dtype.kind == "f", bool(_GROUP.search(str(name)))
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
    periods = [other for other in frame if frame[other].dtype.kind == "M" or _TIME.search(str(other))][:3]
    repeated = (other for other in periods if 2 * frame[other].nunique() <= len(frame))
    if sizes.min() < sizes.max() and all(frame.duplicated([name, other]).any() for other in repeated):
        return False
    numbers = frame.select_dtypes("number").drop(columns=[name, *periods], errors="ignore").iloc[:, :30]
    means = numbers.groupby(frame[name]).mean()
    with np.errstate(all="ignore"):
        likeness = 1 - (means.diff() ** 2).mean() / (2 * means.var())
    # Along a dose or an age, the other columns change smoothly.
    return bool(likeness.notna().any() and likeness.dropna().median() < 0.4)
