"""How batch descent behaves at a learning rate, and how a run ended."""

from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..descent import Descent, is_unstable
from ..loss import Loss, quadratic_loss
from ..moments import Moments

READABLE_CONDITION = 40  # past this, raw features make a ravine that takes hundreds of steps
CRAWLING_GAIN = 0.04  # the share of the remaining way that one step covers, in the slowest direction


def regime(loss: Loss, rate: float) -> str:
    """Each step multiplies the error along a curvature λ by 1 − rate·λ.

    Hence "diverging" below −1, "zigzag" below 0, "crawling" near 1, and otherwise "smooth".
    """
    curved = loss.eigenvalues[loss.eigenvalues > 0]
    if is_unstable(loss, rate):
        return "diverging"
    if rate * curved[-1] > 1.005:
        return "zigzag"
    return "crawling" if rate * curved[0] < CRAWLING_GAIN else "smooth"


def lands_at_once(loss: Loss, rate: float) -> bool:
    """Whether one step removes the error, as far as a rate of three digits can."""
    return bool(np.abs(1 - rate * loss.eigenvalues).max() < 0.005)


def ending(loss: Loss, run: Descent) -> str:
    """The run's status, or "stalled" if its steps fell below tol while it was still far from the bottom."""
    first, last = run.losses[[0, -1]] - loss.minimum_value
    return (
        "stalled"
        if run.status == "converged" and last > 1e-3 * max(first, loss.minimum_value)
        else run.status
    )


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


def leap(loss: Loss, rate: float, start: Array, steps: Array) -> Array:
    """θ after each number of `steps`, in closed form, since a ravine can need billions."""
    _, axes = np.linalg.eigh(loss.hessian)
    signs = np.where((rate * loss.eigenvalues > 1) & (steps[:, None] % 2 == 1), -1, 1)
    left = signs * np.exp(np.multiply.outer(steps, _log_factors(loss, rate)))
    return loss.minimum + (left * ((start - loss.minimum) @ axes)) @ axes.T
