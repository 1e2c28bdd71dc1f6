"""Calibration: reading x from a measured y on a fitted straight line.

The interval is Fieller's: every x whose prediction interval, for the mean of the measurements, holds y.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Mask, as_count, as_floats, as_vector, require_finite
from ..distributions import t_critical
from ..errors import DataError
from .inference import Covariance


@dataclass(frozen=True, eq=False)
class Calibration:
    """One entry for each measured y. `reason` says why the interval is nan, if it is."""

    x: Array
    std_errors: Array  # to first order, as chemistry texts give it
    lower: Array
    upper: Array
    outside: Mask  # x lies beyond the rows that the line was fitted to
    reason: str | None


def calibrate(
    covariance: Covariance,
    y: ArrayLike,
    *,
    replicates: int = 1,
    level: float = 0.95,
    weights: ArrayLike | None = None,
) -> Calibration:
    """x for each y, which is the mean of `replicates` measurements with the given weight each."""
    fit = covariance.fit
    if fit.X.shape[1] != 1:
        raise DataError("not_a_line", f"calibration needs a model of one column, not {fit.X.shape[1]}")
    y = require_finite(as_vector(np.atleast_1d(as_floats(y, "y")), "y"), "y")
    noise = fit.sigma**2 * fit.relative_variances(len(y), weights) / as_count(replicates, "replicates", 1)

    centre, slope = fit.solution.origin[0], float(fit.coef[0])
    height_and_slope = [[1, centre], [0, 1]] if fit.has_intercept else [[0], [1]]
    (height_variance, shared), (_, slope_variance) = covariance.matrix(height_and_slope)
    offset = (y - fit.predict([centre])) / (slope or math.nan)
    # At a distance u from the estimate, y − ŷ has variance `variance` + 2·`tilt`·u + `slope_variance`·u².
    tilt = shared + slope_variance * offset
    variance = noise + np.maximum(height_variance + (shared + tilt) * offset, 0)
    t_squared = t_critical(level, covariance.df) ** 2
    strength = slope**2 / t_squared - slope_variance

    reason = None
    if not fit.df_resid:
        reason = "no_residual_df"
    elif not slope or strength <= 0:
        reason, strength = "weak_slope", math.nan
    elif math.isnan(strength + height_variance):
        reason = covariance.inference().undefined["std_errors"]
    elif np.isnan(noise).any():
        reason = "no_weights"
    x, middle = centre + offset, tilt / strength
    half_width = np.sqrt(middle**2 + variance / strength)
    outside = (x < fit.X.min()) | (x > fit.X.max())
    errors = np.sqrt(variance) / (abs(slope) or math.nan)
    return Calibration(x, errors, x + middle - half_width, x + middle + half_width, outside, reason)
