"""Finding a pattern in the residuals that repeats with the calendar.

Residuals are averaged for each month (or quarter, day or hour) that occurs, and the test asks whether the
same month of different years agrees. A slow drift or one odd year is therefore not taken for a season.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Indices, as_vector
from ..distributions import f_sf
from ..errors import DataError
from .dates import as_dates

SIGNIFICANT = 0.0025  # 1%, shared among the four periods
LEAST_SHARE = 0.05  # of the residuals' scatter


class _Period(NamedTuple):
    unit: str  # numpy's name for one step
    cycle: int  # steps until it repeats
    at_epoch: int  # the position of 1970-01-01 00:00, counting from 0
    first: int  # what people call the first position


_PERIODS = {
    "quarter": _Period("3M", 4, 0, 1),
    "month": _Period("M", 12, 0, 1),
    "weekday": _Period("D", 7, 3, 1),
    "hour": _Period("h", 24, 0, 0),
}


@dataclass(frozen=True, eq=False)
class Season:
    period: str  # "quarter", "month", "weekday" or "hour"
    share: float  # of the residuals' scatter, less what chance would explain
    p_value: float
    levels: Indices  # those that occur: quarters 1 to 4, months 1 to 12, Monday 1 to Sunday 7, hours 0 to 23
    means: Array  # the mean residual at each level


def find_season(residuals: ArrayLike, dates: ArrayLike) -> Season | None:
    """The strongest pattern that is significant and large enough to matter. Missing values are skipped."""
    residuals, times = as_vector(residuals, "residuals"), as_dates(dates)
    if len(times) != len(residuals):
        raise DataError("shape", f"there are {len(residuals)} residuals but {len(times)} dates")
    known = np.isfinite(residuals) & ~np.isnat(times)
    residuals, times = residuals[known], times[known]
    if not len(residuals) or not np.ptp(residuals):
        return None
    found = {name: season for name in _PERIODS if (season := _season(name, residuals, times))}
    if {"quarter", "month"} <= found.keys():  # months must earn their eight further terms
        del found["month" if found["month"].share < found["quarter"].share + LEAST_SHARE else "quarter"]
    return max(found.values(), key=lambda season: season.share, default=None)


def _season(name: str, residuals: Array, times: np.ndarray) -> Season | None:
    period = _PERIODS[name]
    steps = times.astype(f"datetime64[{period.unit}]").astype(np.int64) + period.at_epoch
    positions = steps % period.cycle
    counts = np.bincount(positions)
    levels = np.flatnonzero(counts)
    if not 2 <= len(levels) <= len(residuals) / 2:
        return None
    share = 1 - _variance_within(residuals, positions) / residuals.var(ddof=1)
    if share < LEAST_SHARE:
        return None
    distinct, places = np.unique(steps, return_inverse=True)
    cycles = len(np.unique(distinct // period.cycle))
    if len(distinct) < max(
        2 * len(levels), 1.5 * cycles
    ):  # too short to repeat, or too sparse to show a cycle
        return None
    p_value = _p_value(_means(residuals, places), distinct % period.cycle)
    if not p_value < SIGNIFICANT:
        return None
    return Season(name, float(share), p_value, levels + period.first, _means(residuals, positions)[levels])


def _p_value(series: Array, positions: Indices) -> float:
    """A one-way analysis of variance, after taking out what each value carries over from the one before."""
    rest = series - _means(series, positions)[positions]
    carry_over = np.clip(rest[1:] @ rest[:-1] / (rest[:-1] @ rest[:-1] or 1), 0, 1)
    series, positions = series[1:] - carry_over * series[:-1], positions[1:]
    df = len(np.unique(positions)) - 1
    df_resid = len(series) - df - 2
    if df < 1 or df_resid < 1:
        return np.nan
    left = _variance_within(series, positions) * (df_resid + 1)
    explained = series.var() * len(series) - left
    return float(f_sf(explained / df / (left / df_resid), df, df_resid)) if left else 0.0


def _variance_within(values: Array, groups: Indices) -> float:
    rest = values - _means(values, groups)[groups]
    return float(rest @ rest) / (len(values) - np.count_nonzero(np.bincount(groups)))


def _means(values: Array, groups: Indices) -> Array:
    return np.bincount(groups, values) / np.maximum(np.bincount(groups), 1)
