"""The x at which a fitted line gives a measured y."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from linreg_app.analysis.errors import ModelError
from linreg_app.analysis.expressions import evaluate
from linreg_app.analysis.fitting import Fitted
from linreg_app.analysis.syntax import parse
from linreg_core.stats.calibration import calibrate
from linreg_core.stats.design import Factor
from linreg_core.stats.inference import Covariance


class Calibrated(NamedTuple):
    """In the data's own units. `reason` says why there is no interval."""

    y: float  # the mean of the readings; the geometric mean, if the target is logged
    x: float
    lower: float
    upper: float
    outside: bool
    reason: str | None
    weight: float | None  # of each reading, after a weighted fit


def line_of(fitted: Fitted) -> Covariance | None:
    """The covariance of a model that is a straight line in one number or its log; else None."""
    design = fitted.design
    is_line = (
        design.columns == ((Factor(0),),) and design.inputs[0].origin is None and design.target.origin is None
    )
    return fitted.covariance if is_line else None


def x_from_y(fitted: Fitted, readings: Sequence[float]) -> Calibrated:
    """`readings` are repeated measurements of one sample."""
    if not (covariance := line_of(fitted)):
        raise ModelError("not_a_line")
    design, made = fitted.design, fitted.design.inputs[0]
    if not len(readings) or (design.target.log and min(readings) <= 0):
        raise ModelError("bad_readings")
    y = float(np.mean(np.log(readings) if design.target.log else readings))
    measured = float(design.in_target_units(np.array(y)))

    def solve(weight: float | None) -> Calibrated:
        weights = None if weight is None else [weight]
        found = calibrate(covariance, y, replicates=len(readings), level=fitted.spec.level, weights=weights)
        with np.errstate(over="ignore"):
            x, lower, upper = (np.exp if made.log else np.array)([found.x[0], found.lower[0], found.upper[0]])
        return Calibrated(
            measured, float(x), float(lower), float(upper), bool(found.outside[0]), found.reason, weight
        )

    estimate = solve(None)
    if fitted.spec.weights:
        # The sample weighs what a standard at its own x and y would.
        sample = pd.DataFrame({made.name: [estimate.x], design.target.name: [measured]})
        try:
            weight = float(evaluate(parse(fitted.spec.weights), sample).iloc[0])
        except ModelError:
            return estimate
        return solve(weight) if weight > 0 else estimate
    return estimate
