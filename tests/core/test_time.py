import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import linreg_core as core


def noise(count, seed=0):
    return np.random.default_rng(seed).normal(size=count)


@pytest.mark.parametrize(
    ("frequency", "count", "is_high", "period", "level"),
    [
        ("MS", 60, lambda dates: dates.month == 12, "month", 12),
        ("D", 1200, lambda dates: dates.month == 7, "month", 7),
        ("QE", 24, lambda dates: dates.quarter == 3, "quarter", 3),
        ("MS", 120, lambda dates: dates.quarter == 4, "quarter", 4),
        ("D", 60, lambda dates: dates.day_of_week == 6, "weekday", 7),
        ("B", 60, lambda dates: dates.day_of_week == 0, "weekday", 1),
        ("h", 200, lambda dates: dates.hour == 0, "hour", 0),
    ],
)
@pytest.mark.parametrize("start", ["1949-01-01", "2021-05-01"])
def test_a_season_is_named_with_its_peak(frequency, count, is_high, period, level, start):
    dates = pd.date_range(start, periods=count, freq=frequency)
    residuals, order = noise(count) + 4 * is_high(dates), np.random.default_rng(0).permutation(count)
    season = core.find_season(residuals[order], dates[order])
    assert (season.period, season.levels[season.means.argmax()]) == (period, level)


@pytest.mark.parametrize(
    ("frequency", "count"), [("MS", 36), ("QS", 12), ("D", 1000), ("W", 150), ("h", 100)]
)
@pytest.mark.parametrize("shape", [np.asarray, np.cumsum])
def test_noise_and_random_walks_are_rarely_seasons(frequency, count, shape):
    dates = pd.date_range("2020-01-01", periods=count, freq=frequency).to_numpy()
    assert sum(core.find_season(shape(noise(count, seed)), dates) is not None for seed in range(100)) <= 3


def test_one_years_arch_and_a_tiny_pattern_are_no_seasons():
    year, long = (pd.date_range("2020-01-01", periods=count) for count in (365, 50_000))
    assert core.find_season(np.sin(np.arange(365) / 116) + noise(365) / 9, year) is None
    assert core.find_season(noise(50_000) + 0.2 * (long.day_of_week == 0), long) is None


def test_missing_values_and_constant_residuals_are_passed_over():
    dates = pd.date_range("2020-01-06", periods=70).to_numpy().copy()
    residuals = np.tile([1.0, 0, 0, 0, 0, 0, 0], 10)
    dates[3], residuals[9] = np.datetime64("NaT", "D"), np.nan
    assert core.find_season(residuals, dates).period == "weekday"
    assert core.find_season(np.zeros(70), dates) is core.find_season([], dates[:0]) is None


@pytest.mark.parametrize(
    ("frequency", "name"),
    {
        "h": "hourly",
        "bh": "hourly",
        "D": "daily",
        "B": "business_daily",
        pd.offsets.CustomBusinessDay(weekmask="Sun Mon Tue Wed Thu Fri"): "business_daily",
        "W-WED": "weekly",
        **dict.fromkeys(["MS", "ME", "BMS", "BME", pd.DateOffset(months=1)], "monthly"),
        **dict.fromkeys(["QS", "QE", "QS-FEB"], "quarterly"),
        **dict.fromkeys(["YS", "YE", "YE-FEB"], "yearly"),
        **dict.fromkeys(["15min", "250ms", "10D", "4W", "6MS", "2YS"], "other"),
    }.items(),
    ids=str,
)
@pytest.mark.parametrize("start", ["1950-03-15", "2023-12-28 09:00"])
def test_a_series_continues_as_pandas_would(frequency, name, start):
    dates = pd.date_range(start, periods=90, freq=frequency).to_numpy()
    untidy = np.concatenate([np.delete(dates[:60], [5, 6, 31])[::-1], dates[:3], [np.datetime64("NaT", "D")]])
    got = core.next_dates(untidy, 30)
    assert got.frequency == name
    assert_array_equal(got.dates, dates[60:])


@pytest.mark.parametrize(
    ("dates", "following"),
    [
        (["2024-01-03", "2024-01-04", "2024-01-05"], "2024-01-06"),
        (["2024-01-05", "2024-01-08", "2024-01-09", "2024-01-10", "2024-01-11", "2024-01-12"], "2024-01-15"),
        (["2023-11-30", "2023-12-30", "2024-01-30"], "2024-02-29"),
        (["2020", "2021", "2022"], "2023-01-01"),
    ],
)
def test_a_short_series_continues_too(dates, following):
    assert core.next_dates(np.array(dates, "datetime64"), 1).dates[0] == np.datetime64(following)


@pytest.mark.parametrize(
    ("dates", "count", "code"),
    [
        (np.array([0, 3, 4, 11, 30, 32], "M8[D]"), 1, "irregular_dates"),
        (np.array(["2024-01-05", "2024-02-20", "2024-03-11", "2024-04-28"], "M8[D]"), 1, "irregular_dates"),
        (np.array([0, 1, 1], "M8[D]"), 1, "too_few_dates"),
        ([1, 2, 3], 1, "not_dates"),
        (np.array([0, 1, 2], "M8[D]"), 0, "bad_parameter"),
        (np.array([0, 1, 2], "M8[D]"), 10**9, "bad_parameter"),
    ],
)
def test_what_cannot_be_continued_is_refused_by_name(dates, count, code):
    with pytest.raises(core.DataError) as refusal:
        core.next_dates(dates, count)
    assert refusal.value.code == code
