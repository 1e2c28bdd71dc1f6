"""Taking the last step from a θ close to the solution, and judging whether the result is accurate."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import EPS, Array
from .exact import Doubled
from .solution import Solution
from .table import Table


class Noise(NamedTuple):
    """Generous estimates of a pass's rounding. The first two are the σ of noise in y that does as much."""

    residuals: float
    sums: Array | float  # in Dᵀr, for each coefficient: correlation between the columns magnifies it
    intercept: float = 0.0


class Estimate(NamedTuple):
    """What a pass has measured at θ. Vectors over [D y] end with y, for which θ has −1."""

    theta: Array
    intercept: float
    rss: float
    step: Array  # the residuals in the orthonormal columns: what θ has yet to explain
    whitener: Array
    intercept_whitener: Array
    errors: Array  # `unscaled_errors` of these two
    effects: Array
    condition: float  # how much rounding was magnified in `whitener`
    low: Array | float = 0.0  # what float64 cannot hold of θ


def unscaled_errors(whitener: Array, intercept_whitener: Array) -> Array:
    """Noise of σ in y moves the intercept and each coefficient by σ times this."""
    errors = np.sqrt(np.vecdot(whitener, whitener))
    errors[0] = math.sqrt(intercept_whitener.dot(intercept_whitener))
    return errors


def corrected(table: Table, found: Estimate, noise: Noise, careful: bool = False) -> Solution | None:
    """The estimate after its last step, if what rounding is expected to leave is within the tolerance.

    No pass is finer than a `careful` one. So its noise is accepted, and what lies within it counts as zero.
    """
    gain, tolerance = float(found.step.dot(found.step)), table.tolerance
    rss, step_noise = found.rss - gain, 8 * EPS * found.condition * math.sqrt(gain)
    rss_error = step_noise * math.sqrt(gain) + (0 if careful else 2 * noise.residuals * math.sqrt(abs(rss)))
    if len(found.step) == len(table.y) or (careful and rss + rss_error <= (100 * noise.residuals) ** 2):
        rss = 0.0
    elif not rss_error < tolerance * rss:
        return None
    change = found.whitener.dot(found.step) + found.low
    high, intercept = found.theta + change, found.intercept + float(found.intercept_whitener.dot(found.step))
    low, sizes = (found.theta - high) + change, np.abs(high)
    sizes[0] = abs(intercept) - noise.intercept / tolerance
    expected = step_noise + noise.residuals + noise.sums
    if careful:
        expected = step_noise - noise.residuals / 100  # only the step's error could be made smaller
        zeros = sizes <= (noise.residuals + noise.sums) / 10 * found.errors
        intercept, zeros[0] = 0.0 if zeros[0] else intercept, False
        high[zeros] = low[zeros] = 0
    if not all((expected / tolerance * found.errors <= sizes).tolist()):
        return None
    return Solution(
        route="careful" if careful else "fast",
        origin=table.origin,
        shifted=Doubled(high[:-1], low[:-1]),
        intercept=intercept,
        whitener=found.whitener[:-1],
        intercept_whitener=found.intercept_whitener,
        unscaled_errors=found.errors[:-1],
        effects=found.effects,
        squares=table.squares[:-1],
        sums=table.sums[:-1],
        rss=rss,
    )
