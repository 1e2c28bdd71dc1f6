"""Dates as numbers: days, with fractions, since an origin."""

import numpy as np
from numpy.typing import ArrayLike

from linreg_core.arrays import Array

_SECONDS_A_DAY = 86_400


def days_since(origin: np.datetime64, dates: ArrayLike) -> Array:
    """NaN for a missing date."""
    return (np.asarray(dates, "datetime64[us]") - origin) / np.timedelta64(1, "D")


def date_after(origin: np.datetime64, days: float) -> np.datetime64:
    """To the second, and no further than any calendar goes."""
    return origin + np.timedelta64(round(min(max(days, -1e7), 1e7) * _SECONDS_A_DAY), "s")
