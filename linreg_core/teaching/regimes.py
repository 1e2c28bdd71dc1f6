"""How batch descent behaves at a learning rate, at each step, and by the end of a run."""

from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..descent import Descent, is_unstable
from ..loss import Loss, quadratic_loss
from ..moments import Moments
from .bowl import y_spread

READABLE_CONDITION = 40  # past this, raw features make a ravine that takes hundreds of steps
CRAWLING_GAIN = 0.04  # the share of the remaining way that one step covers, in the slowest direction


def regime(loss: Loss, rate: float) -> str:
    """Each step multiplies the error along a curvature λ by 1 − rate·λ.

    Hence "diverging" below −1, "zigzag" below 0, "crawling" near 1, and otherwise "smooth".
    """
    if is_unstable(loss, rate):
        return "diverging"
    if rate * loss.eigenvalues[-1] > 1.005:
        return "zigzag"
    return "crawling" if least_gain(loss, rate) < CRAWLING_GAIN else "smooth"


def behaviour(loss: Loss, rate: float) -> str:
    """The regime, or one of its borders: "direct" lands on the bottom at once, "endless" never settles."""
    if np.abs(1 - rate * loss.eigenvalues).max() < 0.005:  # as near as a rate of three digits can get
        return "direct"
    return "endless" if _is_at_limit(loss, rate) else regime(loss, rate)


def _is_at_limit(loss: Loss, rate: float) -> bool:
    return abs(rate / loss.max_stable_rate - 1) <= 1e-12


def least_gain(loss: Loss, rate: float) -> float:
    """The share of the remaining way that a step covers along the flattest direction."""
    return float(rate * loss.eigenvalues[loss.eigenvalues > 0][0])


def outcome(loss: Loss, rate: float, losses: Array) -> str:
    """Where a run with these losses has got to.

    Below the limit: "arrived" or "underway", or "ravine" if the best rate would not have arrived either.
    Above it: "rose", "fell_then_rose", or "not_yet_risen" if the error across the valley is still small.
    """
    if is_unstable(loss, rate):
        lowest = int(losses.argmin())
        if losses[-1] <= 1.001 * losses[lowest]:
            return "not_yet_risen"
        return "fell_then_rose" if lowest else "rose"
    if not _is_far(loss, losses):
        return "arrived"
    hopeless = (1 - least_gain(loss, loss.best_rate)) ** (2 * (len(losses) - 1)) > 1e-3
    return "ravine" if hopeless else "underway"


def _is_far(loss: Loss, losses: Array) -> bool:
    """Whether J ends over 1% above its minimum. Where that is about 0, y's variance sets the scale."""
    return bool(losses[-1] - loss.minimum_value > max(0.01 * loss.minimum_value, 1e-4 * y_spread(loss) ** 2))


def step_findings(loss: Loss, run: Descent, rate: float) -> list[str]:
    """What each step did, after "start": "flatter", or at an unstable rate "steeper" or "higher".

    "flatter" lowered J, and the next step is shorter. "steeper" lowered J, but the next is longer.
    At the very limit every step is "endless".
    """
    if not is_unstable(loss, rate):
        return ["start", *["endless" if _is_at_limit(loss, rate) else "flatter"] * run.steps]
    lengths = np.hypot.reduce(loss.gradient(run.path), axis=1, initial=0)
    cases = [np.diff(run.losses) > 0, np.diff(lengths) > 0]
    return ["start", *np.select(cases, ["higher", "steeper"], "flatter").tolist()]


def ending(loss: Loss, run: Descent) -> str:
    """The run's status, or "stalled" if its steps fell below tol while it was still far from the bottom."""
    return "stalled" if run.status == "converged" and _is_far(loss, run.losses) else run.status


def remedy(loss: Loss, run: Descent) -> str | None:
    """What held back a stable run that ended far from the bottom: "ravine", "collinear" or "hurry"."""
    if run.status == "diverged" or not _is_far(loss, run.losses):
        return None
    if loss.condition <= 10 * READABLE_CONDITION:
        return "hurry" if run.status == "converged" else None
    is_standardized = np.allclose(loss.hessian.diagonal(), 1)
    return "collinear" if is_standardized else "ravine"


def slope_loss(moments: Moments, *, standardize: bool = False) -> Loss:
    """J over the coefficients alone, for lines that pass through the means."""
    zeros = np.zeros_like(moments.origin)
    return quadratic_loss(
        replace(moments, origin=zeros, offset=zeros), intercept=False, standardize=standardize
    )


def _log_factors(loss: Loss, rate: float) -> Array:
    gains = rate * loss.eigenvalues
    with np.errstate(all="ignore"):
        return np.maximum(np.where(gains < 1, np.log1p(-gains), np.log(gains - 1)), -700)


def steps_to_settle(loss: Loss, rate: float, share: float = 1e-6) -> float:
    """How many steps shrink every part of the error to this share; infinite at an unstable rate."""
    slowest = _log_factors(loss, rate).max()
    return float(np.ceil(np.log(share) / slowest)) if slowest < 0 else np.inf


def path_at(loss: Loss, rate: float, start: Array, steps: Array) -> Array:
    """θ after each number of `steps`, in closed form, since a ravine can need billions."""
    _, axes = np.linalg.eigh(loss.hessian)
    signs = np.where((rate * loss.eigenvalues > 1) & (steps[:, None] % 2 == 1), -1, 1)
    left = signs * np.exp(np.multiply.outer(steps, _log_factors(loss, rate)))
    return loss.minimum + (left * ((start - loss.minimum) @ axes)) @ axes.T
