"""The dates that continue a series, for a forecast.

A series is regular if at least half of its steps are the same and the rest are multiples of that step, so
holidays and missing rows do no harm.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import as_count
from ..errors import DataError

Dates = NDArray[np.datetime64]

MOST_PERIODS = 10_000
_MINUTE, _HOUR, _DAY, _WEEK = (np.timedelta64(1, unit) for unit in ("m", "h", "D", "W"))
_MONTHLY = {1: "monthly", 3: "quarterly", 12: "yearly"}


@dataclass(frozen=True, eq=False)
class NextDates:
    dates: Dates
    frequency: (
        str  # "hourly", "daily", "business_daily", "weekly", "monthly", "quarterly", "yearly" or "other"
    )


def as_dates(values: ArrayLike) -> Dates:
    """A vector in microseconds, which unlike nanoseconds reach past the year 2262."""
    dates = np.asarray(values)
    if dates.dtype.kind != "M" or dates.ndim != 1:
        raise DataError("not_dates", "dates must be one column of datetime64 values")
    return dates.astype("datetime64[us]", copy=False)


def next_dates(dates: ArrayLike, count: int) -> NextDates:
    """The `count` dates after the latest. Order, repeats and missing values among `dates` do not matter."""
    if (count := as_count(count, "count", 1)) > MOST_PERIODS:
        raise DataError("bad_parameter", f"count must be at most {MOST_PERIODS}")
    times = as_dates(dates)
    times = np.unique(times[~np.isnat(times)])
    if len(times) < 3:
        raise DataError("too_few_dates", "at least three different dates are needed to tell their spacing")
    if found := _by_months(times, count) or _by_fixed_steps(times, count):
        return found
    raise DataError("irregular_dates", "the dates are not evenly spaced, so the next ones are unknown")


def is_regular(dates: ArrayLike) -> bool:
    times = np.unique(as_dates(dates))
    return len(times) >= 3 and bool(_by_months(times, 1) or _by_fixed_steps(times, 1))


def usual_gap(gaps: np.ndarray) -> Any:
    """The gap between at least half of a series' neighbours. None if there is none, or if a time repeats."""
    sizes, counts = np.unique(gaps, return_counts=True)
    return sizes[counts.argmax()] if sizes[0] and 2 * counts.max() >= len(gaps) else None


def _common_step(times: Dates) -> np.timedelta64 | None:
    step: np.timedelta64 | None = usual_gap(gaps := np.diff(times))
    return None if step is None or (gaps % step).any() else step


def _by_months(times: Dates, count: int) -> NextDates | None:
    months, days = times.astype("datetime64[M]"), times.astype("datetime64[D]")
    if (step := _common_step(months)) is None:
        return None
    every_month = np.append(months, months[-1] + step * np.arange(1, count + 1))
    first, last = (
        every_month.astype(days.dtype),
        (every_month + np.timedelta64(1, "M")).astype(days.dtype) - _DAY,
    )
    same_day = np.minimum(first + _DAY * np.bincount((days - months).astype(int)).argmax(), last)
    working = np.busday_offset(first, 0, roll="forward"), np.busday_offset(last, 0, roll="backward")
    # A holiday may move a few dates off their rule.
    rule = max([last, same_day, *working], key=lambda rule: np.sum(rule[: len(days)] == days))
    misses = np.abs(rule[: len(days)] - days)
    if misses.max() > 4 * _DAY or 2 * np.count_nonzero(misses) >= len(days):
        return None
    return NextDates(rule[len(days) :] + (times[-1] - days[-1]), _MONTHLY.get(int(step.astype(int)), "other"))


def _by_fixed_steps(times: Dates, count: int) -> NextDates | None:
    if (step := _common_step(times)) is None:
        return None
    frequency = (
        "hourly" if step == _HOUR else "daily" if step == _DAY else "weekly" if step == _WEEK else "other"
    )
    if step < _MINUTE or _DAY % step:
        return NextDates(times[-1] + step * np.arange(1, count + 1), frequency)
    week = times[-1] + step * np.arange(1, _WEEK // step + 1)
    kept = week[_is_open(week, times)]
    if frequency == "daily" and len(kept) < 7:
        frequency = "business_daily"
    weeks, places = np.divmod(np.arange(count), len(kept))
    return NextDates(kept[places] + weeks * _WEEK, frequency)


def _is_open(future: Dates, past: Dates) -> NDArray[np.bool_]:
    """False on the weekdays, and at the times of day, that the series has always skipped."""
    future_days, past_days = future.astype("datetime64[D]"), past.astype("datetime64[D]")
    span, is_open = past_days[-1] - past_days[0], np.ones(len(future), bool)
    if span >= 3 * _WEEK:
        is_open = np.isin(future_days.astype(int) % 7, past_days.astype(int) % 7)
    elif np.is_busday(past_days).all() and np.busday_count(past_days[0], past_days[-1]) * _DAY < span:
        is_open = np.is_busday(future_days)
    return is_open & np.isin(future - future_days, past - past_days) if span >= 2 * _DAY else is_open
