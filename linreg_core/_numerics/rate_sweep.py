"""How batch descent ends at many learning rates, without taking the steps.

Along an eigenvector of the Hessian with eigenvalue λ, each step multiplies the gradient by 1 − rate·λ.
So step k is known in closed form, and the last step can be searched for.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Indices, Mask, as_count, as_nonnegative
from ..descent import is_unstable, starting_point
from ..errors import DataError
from ..loss import Loss
from .stopping import LARGEST_LOSS, Status, has_blown_up, safe_tol, usual_loss


@dataclass(frozen=True, eq=False)
class RateSweep:
    """For each rate, what `descend` gives: how many updates it made, why it ended, and J at the end."""

    rates: Array
    steps: Indices
    statuses: tuple[Status, ...]
    final_losses: Array


def sweep_rates(
    loss: Loss, rates: ArrayLike, *, steps: int, start: ArrayLike | None = None, tol: float | None = None
) -> RateSweep:
    """Run batch descent without momentum at each of `rates`, for at most `steps` updates."""
    rates, steps = as_nonnegative(rates, "rates"), as_count(steps, "steps", 0)
    if not rates.all():
        raise DataError("bad_parameter", "rates must be above 0")
    theta = starting_point(loss, start)
    usual = usual_loss(loss, theta)
    tols = safe_tol(loss, theta, rates) if tol is None else np.full(len(rates), as_nonnegative(tol, "tol")[0])
    curvatures, axes = np.linalg.eigh(loss.hessian)
    unstable = is_unstable(loss, rates)

    with np.errstate(all="ignore"):
        first_moves = rates[:, None] * (loss.gradient(theta) @ axes)
        shrink = np.maximum(rates[:, None] * curvatures, 1e-300)
        log_factors = np.maximum(np.where(shrink < 1, np.log1p(-shrink), np.log(shrink - 1)), -745)
        flips = shrink > 1

        def moves(k: Indices, which: Indices | slice = slice(None)) -> Array:
            """rate·∇J after k steps, along the eigenvectors, in units of tol."""
            sizes = first_moves[which] * np.exp(np.minimum(k[:, None] * log_factors[which], 700))
            sizes /= tols[which, None]
            return np.where(flips[which] & (k[:, None] % 2 == 1), -sizes, sizes)

        def losses(k: Indices) -> Array:
            # The moves so far are a geometric series: first·(1 − factorᵏ) / (1 − factor).
            grown = np.expm1(np.minimum(k[:, None] * log_factors, 700))
            series = np.where(flips & (k[:, None] % 2 == 1), 2 + grown, -grown) / shrink
            return loss.value(theta - (first_moves * series) @ axes.T)

        def is_short(k: Indices) -> Mask:
            """Whether the move is short enough that all its components may be below tol, or never will be."""
            squares = moves(k) ** 2
            return (squares.sum(axis=1) < len(theta)) | ~(np.vecdot(squares, log_factors) < 0)

        blown = _first(lambda k: has_blown_up(losses(k), k, usual), len(rates), steps)
        last = np.minimum(blown, steps)
        # The move's length is convex in k, so bisection finds where to begin looking at its components.
        begin, ends = _first(is_short, len(rates), steps), last.copy()
        converged, todo, width = np.zeros(len(rates), dtype=bool), np.flatnonzero(begin <= last), 8
        while len(todo):
            k = begin[todo, None] + np.arange(width)
            ahead = moves(k.ravel(), todo.repeat(width))
            settled = (np.abs(ahead @ axes.T) < 1).all(axis=1).reshape(k.shape) & (k <= last[todo, None])
            found = settled.any(axis=1)
            converged[todo], ends[todo[found]] = found, (begin[todo] + settled.argmax(axis=1))[found]
            hopeful = np.vecdot(ahead, ahead)[width - 1 :: width] < len(theta)
            begin[todo] += width
            todo = todo[~found & hopeful & (begin[todo] <= last[todo])]
            width = min(2 * width, max(8, 200_000 // (len(theta) * max(len(todo), 1))))
        ends -= ~(losses(ends) < LARGEST_LOSS) & (ends > 0)
        final = np.where(ends > 0, losses(ends), loss.value(theta))
    statuses = np.select([converged, unstable], ["converged", "diverged"], "max_steps")
    return RateSweep(rates, ends, tuple(statuses.tolist()), final)


def _first(holds: Callable[[Indices], Mask], count: int, steps: int) -> Indices:
    """The first k ≤ steps (else steps + 1) at which each of `count` conditions holds, and then stays."""
    low, high = np.zeros(count, dtype=np.intp), np.full(count, steps + 1)
    while (low < high).any():
        middle = (low + high) // 2
        true = holds(middle) | (low == high)
        low, high = np.where(true, low, middle + 1), np.where(true, middle, high)
    return low
