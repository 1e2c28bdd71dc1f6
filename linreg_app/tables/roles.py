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
_LEAST_TO_TELL_CUTS = 100  # rows; in fewer, a strong treatment can look the same
_LEAST_TO_TELL = 20  # distinct values that do not fall into the same order by chance
TIME_NAME = re.compile(
    r"(?i)(?<![a-z])(year|yr|date|time|wave|period|round|quarter|month|week|day|t)s?(?![a-z])|[年月日期]"
)
_UNIT = (
    "subject|person|individual|patient|participant|respondent|student|worker|employee|customer|animal|firm"
    "|company|household|family|school|class|hospital|cluster|site|store|state|county|country|district|plot|batch"
)
# The whole name: a "household size" is a measurement.
GROUP_NAME = re.compile(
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
    if np.count_nonzero(gaps) < 3:
        return False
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
    is_shuffled = bool(np.diff(y).min() < 0 < np.diff(y).max())
    if np.count_nonzero(rises) < _LEAST_TO_TELL:
        # Rows that come in blocks were laid out by an experiment, unless they are simply sorted by y.
        in_blocks = is_shuffled and np.count_nonzero(np.diff(x)) == np.count_nonzero(rises)
        return not in_blocks and _is_cut(rises, gaps)
    # Two series that both only grow are in the same order without being functions of each other.
    return is_number and is_shuffled and _is_smooth(x[order], y[order])


def is_derived(column: Array, source: Array) -> bool:
    """Whether the column follows the source's log, its cube, or its square about any centre."""
    known = np.isfinite(column + source)
    column, source = column[known], source[known]
    if len(np.unique(source)) < 6 or not np.ptp(column):
        return False
    with np.errstate(all="ignore"):
        off_line, z = _residuals(source, column), (source - source.mean()) / source.std()
        curves = (
            _residuals(_residuals(z, z * z), off_line),
            *(_residuals(form, column) for form in (np.log(source), source**3)),
        )
        return any(left.std() < min(2e-3 * column.std(), 0.05 * off_line.std()) for left in curves) and bool(
            off_line.std() > 1e-9 * column.std()
        )


def _follows_from(column: Array, source: Array, form: Callable[[Array], Array]) -> bool:
    """Whether the column is a + b·form(source) to within their rounding, in all but one row in a hundred.

    An instrument can come as close, but its misses are larger than the digits that it prints.
    """
    with np.errstate(all="ignore"):
        shaped = form(source)
        known = np.isfinite(shaped)
        if known.sum() < max(6, 0.9 * len(source)) or len(np.unique(shaped[known])) < 4:
            return False
        blur = np.abs(form(source + _last_digit(source)) - shaped)[known]
        shaped, column = shaped[known], column[known]
        kept = np.abs(_residuals(shaped, column)).argsort()[: len(column) - len(column) // 100]
        shaped, column = shaped[kept], column[kept]
        misses = np.abs(_residuals(shaped, column))
        rounding = _last_digit(column) + blur[kept] * column.std() / shaped.std()
        return bool(
            misses.mean() < 0.01 * column.std() and (misses <= 0.6 * rounding + 0.02 * rounding.max()).all()
        )


def _last_digit(values: Array) -> Array:
    """The size of one unit in each value's last digit, for no more than six significant digits."""
    decimals = next((d for d in range(7) if np.allclose(values, values.round(d), rtol=1e-9, atol=0)), 300)
    return np.maximum(10.0**-decimals, 1e-5 * np.abs(values))


def _residuals(x: Array, y: Array) -> Array:
    x, y = x - x.mean(), y - y.mean()
    return y - x * (x @ y / (x @ x))


def _is_smooth(x: Array, y: Array) -> bool:
    """For rows in order: a curve leaves its straight line in long runs, and noise does so at random."""
    with np.errstate(all="ignore"):
        left = _residuals(x, y)
        return bool(left[1:] @ left[:-1] > 0.5 * left @ left)


def _is_cut(rises: Array, gaps: Array) -> bool:
    """Classes cut from y meet where its values lie as densely as beside them. Real groups thin out."""

    def is_dense(cut: int) -> bool:
        start, stop = max(0, cut - 3), cut + 4
        beside = [
            part.mean() for part in (gaps[max(0, start - 15) : start], gaps[stop : stop + 15]) if len(part)
        ]
        return bool(gaps[start:stop].mean() <= 2 * max(beside))

    cuts = np.flatnonzero(rises).tolist()
    return len(gaps) >= max(_LEAST_TO_TELL_CUTS, 9 * len(cuts)) and all(map(is_dense, cuts))


def groupings(frame: pd.DataFrame, least_levels: int) -> Iterator[str]:
    """Columns whose repeated values name a person, a firm or a place rather than measure anything.

    With fewer than `least_levels` values, only a panel's units count.
    """
    for name, column in frame.items():
        if column.dtype.kind == "M" or TIME_NAME.search(str(name)):
            continue
        is_number, named = column.dtype.kind == "f", bool(GROUP_NAME.fullmatch(str(name)))
        if is_number and (column.to_numpy()[:200] % 1 > 0).any():
            continue
        sizes = column.value_counts()
        if len(sizes := sizes[sizes > 0]) < _LEAST_GROUPS or sizes.sum() < 2 * len(sizes):
            continue
        if is_number:
            may_be_panel = named or len(sizes) >= _LEAST_UNNAMED_GROUPS
            if (named and len(sizes) >= least_levels) or (
                may_be_panel and _is_panel(frame, str(name), sizes, named)
            ):
                yield str(name)
        elif len(sizes) >= least_levels:
            yield str(name)


def _is_panel(frame: pd.DataFrame, name: str, sizes: pd.Series, named: bool) -> bool:
    """Each value is seen once in each period, or equally often, and neighbouring values are not alike."""
    periods = [other for other in frame if frame[other].dtype.kind == "M" or TIME_NAME.search(str(other))][:3]
    repeated = (other for other in periods if 2 * frame[other].nunique() <= len(frame))
    is_balanced = sizes.min() == sizes.max() and len(sizes) > _MOST_DOSES
    if not is_balanced and all(frame.duplicated([name, other]).any() for other in repeated):
        return False
    if named:
        return True
    numbers = frame.select_dtypes("number").drop(columns=[name, *periods], errors="ignore").iloc[:, :30]
    means = numbers.groupby(frame[name]).mean()
    with np.errstate(all="ignore"):
        likeness = 1 - (means.diff() ** 2).mean() / (2 * means.var())
    # Along a dose or an age, the other columns change smoothly.
    return bool(likeness.notna().any() and likeness.dropna().median() < 0.4)
