"""Checking lasso solutions against their optimality conditions, and mending the ones that miss.

Following the path piles up rounding where columns are nearly dependent. Here each step starts from a
freshly computed gradient and lowers the objective, so nothing piles up.
"""

import numpy as np

from ..arrays import EPS, Array
from ..errors import DataError
from .penalty import Problem

TOLERANCE = 1e-10  # of the threshold α/2


def make_optimal(problem: Problem, thresholds: Array, weights: Array) -> Array:
    """`weights` (k, p) for falling `thresholds`, with each row that is not optimal mended in place."""
    for i in np.flatnonzero((_misses(problem, thresholds[:, None], weights)[1] > 0).any(axis=1)):
        # The solution for the α above is the safer start: it is known to be right.
        weights[i] = _mend(
            problem, thresholds[i], weights[i - 1].copy() if i else _nearer(problem, weights[0])
        )
    return weights


def _nearer(problem: Problem, weights: Array) -> Array:
    """The weights if they fit better than none at all, else zeros."""
    gain = weights @ (problem.pull + problem.correlations(weights))
    return weights.copy() if gain > 0 else np.zeros(len(weights))


def _misses(problem: Problem, threshold: Array, weights: Array) -> tuple[Array, Array]:
    """Each column's correlation, and by how much more than rounding it misses its condition."""
    correlations, sizes = problem.correlations(weights), np.sqrt(problem.diagonal)
    misses = np.abs(correlations - threshold * np.sign(weights))
    misses -= threshold * ((weights == 0) + TOLERANCE)
    misses -= (8 * EPS * (np.abs(weights).dot(sizes) + problem.target_size))[..., None] * sizes
    return correlations, misses


def _mend(problem: Problem, threshold: Array, weights: Array) -> Array:
    """An active-set method: Newton steps on the active weights, letting in one column when they are done."""
    sizes = np.sqrt(problem.diagonal)
    for _ in range(50 * len(weights) + 200):
        correlations, misses = _misses(problem, threshold, weights)
        if not (misses > 0).any():
            return weights
        signs = np.sign(weights)
        if not (misses[weights != 0] > 0).any():
            entering = np.argmax(misses / (sizes + (sizes == 0)))
            signs[entering] = np.sign(correlations[entering])
        active = np.flatnonzero(signs)
        scale, current = sizes[active], weights[active]
        # The sliver on the diagonal turns a singular system into a long step that swaps two columns.
        curvature = problem.products(active) / scale / scale[:, None] + 32 * EPS * np.eye(len(active))
        slopes = (correlations - threshold * signs)[active] / scale
        if not current.all():  # the others are done: their rounding must not turn the newcomer around
            slopes[current != 0] = 0
        step = np.linalg.solve(curvature, slopes) / scale
        step *= np.sign(step @ (slopes * scale))
        # Go no further than the first weight that reaches zero.
        with np.errstate(divide="ignore", invalid="ignore"):
            limits = np.where(step * signs[active] < 0, -current / step, np.inf)
        length = min(1.0, limits.min())
        weights[active] = np.where(limits <= length, 0, current + length * step)
    raise DataError(
        "ill_conditioned", "the columns are too nearly dependent for the lasso at so small an alpha"
    )
