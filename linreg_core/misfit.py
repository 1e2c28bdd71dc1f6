"""Measuring on the rows how far θ is from the least-squares solution.

At the solution the residuals r are orthogonal to every column of D = [1, X − origin]: Dᵀr = 0.
"""

import math
from typing import NamedTuple

import numpy as np

from .arrays import EPS, Array, block_rows, row_blocks
from .exact import power_of_two_above, round_to
from .gram import shifted_blocks, tiled

# Two numbers of 25 bits multiply, and add up, without rounding.
HALF_PRECISION = 2.0**-25


class Measurement(NamedTuple):
    """Dᵀr and rᵀr at θ, and generous estimates of their rounding, as the σ of noise in y that does as much.

    Rounding in the sums, unlike that in the residuals, is magnified by correlation between the columns.
    """

    theta: Array
    pull: Array
    rss: float
    residual_noise: float
    sum_noise: float


def residual_noise(theta: Array, lengths: Array, rows: int) -> float:
    """What rounding y − D·θ comes to, if it averages out over `rows`. `lengths` are the norms of [D y]."""
    terms = theta * lengths[:-1]
    return 2 * EPS * math.sqrt((lengths.item(-1) ** 2 + terms.dot(terms)) / rows)


def measure(X: Array, y: Array, origin: Array, theta: Array, lengths: Array) -> Measurement:
    """In ordinary arithmetic."""
    m, size = len(y), min(len(y), block_rows(X.shape[1]))
    pulls, rss, echo, distinct = np.empty((-(-m // size), len(theta))), 0.0, 0.0, 0
    for i, (features, residuals) in enumerate(shifted_blocks(X, y, origin)):
        rise = features.dot(theta[1:])
        if not i:  # equal rows round alike, so their errors do not average out
            sample = rise[:64].tolist()
            distinct = m if (found := len(set(sample))) == len(sample) else found
        residuals -= rise
        residuals -= theta[0]
        pulls[i, 0], pulls[i, 1:] = residuals.sum(), residuals.dot(features)
        rss += float(residuals.dot(residuals))
        echo += float(residuals[1:].dot(residuals[:-1]))
    # Every partial sum of Dᵀr is rounded. They grow large if neighbouring residuals agree, as along a curve.
    swings = (rss * size / 50 + max(abs(echo) - 3 * rss / math.sqrt(m), 0) * size**3 / (50 * m)) / distinct
    if len(pulls) > 1:
        pulls = pulls.cumsum(axis=0)
        swings += float(((pulls / lengths[:-1]) ** 2).sum(axis=0).max())
    return Measurement(
        theta, pulls[-1], rss, residual_noise(theta, lengths, distinct), EPS * math.sqrt(swings)
    )


def measure_precisely(
    X: Array, y: Array, origin: Array, theta: Array, lengths: Array, rss: float
) -> Measurement:
    """With about seven more digits, at a θ close to the one given. `rss` must not understate rᵀr.

    Data, θ and residuals are each cut into a head of 25 bits and a tail. Products of heads are exact, and
    the others are too small for their rounding to matter.
    """
    (m, n), norms = X.shape, power_of_two_above(lengths[:-1])
    total = float(power_of_two_above(np.abs(theta).dot(lengths[:-1]) + lengths[-1]))
    grid = HALF_PRECISION * total
    theta = round_to(theta, grid / norms)
    residual_grid = HALF_PRECISION * power_of_two_above(np.sqrt(rss) + (n + 1) * grid)
    # Adding `lift` shifts a column and rounds it to its grid in one go. It moves the origin by `nudge`.
    rounders = 1.5 * 2.0**52 * HALF_PRECISION * np.append(norms[1:], total)
    lift = rounders - origin
    nudge = (rounders - lift) - origin
    lifts, drops = tiled(lift[:-1], X), tiled(rounders[:-1], X)
    heads, tails, coef = np.empty_like(lifts), np.empty_like(lifts), theta[1:]
    large, small, rss = np.zeros(n + 1), np.zeros(n + 1), 0.0
    for block in row_blocks(m, n):
        size = block.stop - block.start
        head, tail = np.add(X[block], lifts[:size], out=heads[:size]), tails[:size]
        np.subtract(X[block], np.subtract(head, lifts[:size], out=tail), out=tail)
        head -= drops[:size]
        lifted = y[block] + lift[-1]
        exact = (lifted - rounders[-1]) - head.dot(coef) - theta[0]
        rest = (y[block] - (lifted - lift[-1])) - tail.dot(coef) + (nudge[-1] - nudge[:-1].dot(coef))
        residuals = exact + rest
        residual_head = round_to(residuals, residual_grid)
        residual_tail = (exact - residual_head) + rest
        large[0] += residual_head.sum()
        large[1:] += residual_head.dot(head)
        small[0] += residual_tail.sum()
        small[1:] += residual_tail.dot(head) + residuals.dot(tail)
        rss += float(residuals.dot(residuals))
    pull = large + small
    pull[1:] += nudge[:-1] * pull[0]
    return Measurement(theta, pull, rss, 4 * EPS * grid * math.sqrt(m + n), EPS * grid * math.sqrt(m + n))
