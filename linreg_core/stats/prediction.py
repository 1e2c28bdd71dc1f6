"""What a model says about new values of its inputs, in the target's own units."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Mask
from .design import Input
from .inference import Covariance
from .model import Model

UNSEEN = -1.0  # the value of a level that the fit never met
RISE = 0.1  # the relative step by which a logged input is explained
DAYS_A_YEAR = 365.25


class Caveat(NamedTuple):
    """Rows with no prediction ("missing", "unseen", "not_positive", "overflow"), or with a doubtful one
    ("outside" one input's range, or an "unusual" combination), or with "no_weight" for an interval."""

    code: str
    input: int | None
    rows: Mask


@dataclass(frozen=True, eq=False)
class Prediction:
    """nan where there is none. Under a logged target, `value` is a median rather than a mean."""

    value: Array  # (k,)
    mean_interval: Array  # (2, k)
    row_interval: Array  # (2, k)
    caveats: tuple[Caveat, ...]


def predict(
    model: Model,
    values: Sequence[Array],
    rows: int,
    covariance: Covariance | None = None,
    level: float = 0.95,
    weights: Array | None = None,
) -> Prediction:
    """`values` has an array for each input. Intervals need a covariance, and a new row's needs its weight."""
    design = model.design
    caveats, outside = [], []
    for i, (variable, x) in enumerate(zip(design.inputs, values, strict=True)):
        caveats.append(Caveat("missing", i, np.isnan(x)))
        if variable.levels:
            caveats.append(Caveat("unseen", i, x == UNSEEN))
        else:
            outside.append(Caveat("outside", i, (x < variable.span[0]) | (x > variable.span[1])))
        if variable.log:
            caveats.append(Caveat("not_positive", i, x <= 0))
    X = design.matrix(values, rows)
    caveats.append(Caveat("overflow", None, ~(np.abs(X) < 1e150).all(axis=1) & ~_any(caveats, rows)))
    usable = ~_any(caveats, rows)
    unweighted = np.full(rows, design.weights is not None) if weights is None else ~(weights > 0)
    results, unusual = np.full((5, rows), np.nan), np.zeros(rows, bool)
    if usable.any():
        X = X[usable]
        if covariance:
            found = covariance.intervals(
                X, level, np.where(unweighted, 1, 1 if weights is None else weights)[usable]
            )
            mean = found.confidence_lower, found.confidence_upper
            results[:, usable] = found.prediction, *mean, found.prediction_lower, found.prediction_upper
            results[3:, unweighted] = np.nan
        else:
            results[0, usable] = model.predict(X)
        unusual[usable] = (
            model.remoteness_of(X) > model.greatest_remoteness * (1 + 1e-6)
        ) | ~model.is_estimable(X)
    caveats += [caveat._replace(rows=caveat.rows & usable) for caveat in outside]
    caveats.append(Caveat("unusual", None, unusual & ~_any(outside, rows)))
    caveats.append(Caveat("no_weight", None, unweighted & usable & bool(covariance)))
    results = design.in_target_units(results)
    return Prediction(results[0], results[1:3], results[3:], tuple(c for c in caveats if c.rows.any()))


def _any(caveats: Sequence[Caveat], rows: int) -> Mask:
    return reduce(np.logical_or, (caveat.rows for caveat in caveats), np.zeros(rows, bool))


def natural_step(variable: Input) -> float:
    """A change worth talking about: 1, unless that is far from the input's scale."""
    if variable.log:
        return math.log1p(RISE)
    if variable.origin is not None:
        return DAYS_A_YEAR if variable.spread > DAYS_A_YEAR else 1.0
    if 0.2 <= variable.spread < 200 or not variable.spread:
        return 1.0
    return 10.0 ** math.floor(math.log10(variable.spread))


def change_in_target(model: Model, coefs: Array, step: float) -> Array:
    """What a step does to the target: a difference, or a percentage if the target is logged."""
    with np.errstate(over="ignore"):
        return 100 * np.expm1(coefs * step) if model.design.target.log else coefs * step
