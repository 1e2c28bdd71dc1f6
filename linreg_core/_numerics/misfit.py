"""Measuring on the rows how far θ is from the least-squares solution.

At the solution the residuals r are orthogonal to every column of D = [1, X − origin]: Dᵀr = 0.
"""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import EPS, Array, row_blocks
from .exact import power_of_two_above, round_to
from .gram import shifted_blocks, tiled

# Two numbers of 25 bits multiply, and add up, without rounding.
HALF_PRECISION = 2.0**-25
RUN = 128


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
    return 2.5 * EPS * math.sqrt((lengths.item(-1) ** 2 + terms.dot(terms)) / rows)


def measure(X: Array, y: Array, origin: Array, theta: Array, lengths: Array) -> Measurement:
    """In ordinary arithmetic."""
    m = len(y)
    parts, rss, distinct = [], 0.0, 0
    for _, features, residuals in shifted_blocks(X, y, origin):
        rise = features.dot(theta[1:])
        distinct = distinct or _independent_roundings(features[:48], rise[:48], m)
        residuals -= rise
        residuals -= theta[0]
        rss += float(residuals.dot(residuals))
        parts.append(_sums_by_run(features, residuals))
    # Every partial sum is rounded, and in sorted data they grow large before they cancel.
    runs = np.concatenate(parts).T.copy()
    shares = runs / lengths[:-1, None]
    swings = float(np.vecdot(shares, shares).max()) * RUN / 10 + rss / distinct
    if len(parts) > 1:
        swings += 4 * float(np.abs(shares.cumsum(axis=1)).max()) ** 2
    noise = residual_noise(theta, lengths, distinct)
    return Measurement(theta, runs.sum(axis=1), rss, noise, EPS * math.sqrt(swings))


def _independent_roundings(features: Array, rise: Array, rows: int) -> int:
    """Judged from a few rows. Equal numbers round alike, so their errors do not average out."""
    if (distinct := len(set(rise.tolist()))) < len(rise):
        return distinct
    # The origin is a data value, so columns with few levels show as zeros.
    return min(rows, 1000) if np.count_nonzero(features) < 0.9 * features.size else rows


def _sums_by_run(features: Array, residuals: Array) -> Array:
    """Dᵀr for each RUN rows of a block, and for the rest. Short sums round less than long ones."""
    count, n = len(residuals) // RUN, features.shape[1]
    whole, starts = count * RUN, np.arange(0, len(residuals), RUN)
    sums = np.empty((len(starts), n + 1))
    np.vecmat(
        residuals[:whole].reshape(count, RUN), features[:whole].reshape(count, RUN, n), out=sums[:count, 1:]
    )
    sums[count:, 1:] = residuals[whole:].dot(features[whole:])
    sums[:, 0] = np.add.reduceat(residuals, starts)
    return sums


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
