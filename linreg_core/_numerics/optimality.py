"""Checking solutions against their optimality conditions, and mending the ones that miss.

The objective is J + threshold·‖w‖₁ + (ridge/2)·‖w‖₂², where the lasso has ridge = 0. Following
the path piles up rounding where columns are nearly dependent. Here each step starts from a freshly computed
gradient and lowers the objective, so nothing piles up.
"""

import numpy as np

from ..arrays import EPS, Array
from ..errors import DataError
from .cholesky import submatrix
from .quadratic import Quadratic

TOLERANCE = 1e-10  # of the threshold α/2


def make_optimal(
    loss: Quadratic, thresholds: Array, ridges: Array, coefs: Array, above: Array | None = None
) -> Array:
    """`coefs` (k, p) for falling `thresholds`, with each row that is not optimal mended in place.

    Mending starts from the solution for the α before, which is known to be right. `above` is the first row's.
    """
    misses = misses_of(loss, thresholds[:, None], ridges[:, None], coefs)[1]
    for i in np.flatnonzero((misses > 0).any(axis=1)):
        start = coefs[i - 1] if i else _nearer(loss, coefs[0]) if above is None else above
        coefs[i] = _mend(loss, thresholds[i], ridges[i], start.copy())
    return coefs


def rounding_of(loss: Quadratic, coefs: Array) -> Array:
    """How far rounding can move the correlation of a column of size 1, at each solution."""
    return np.asarray(8 * EPS * (np.abs(coefs).dot(loss.sizes) + loss.target_size))


def _nearer(loss: Quadratic, coefs: Array) -> Array:
    """The coefficients if they fit better than none at all, else zeros."""
    gain = coefs @ (loss.xy + loss.correlations(coefs))
    return coefs if gain > 0 else np.zeros(len(coefs))


def misses_of(loss: Quadratic, threshold: Array, ridge: Array, coefs: Array) -> tuple[Array, Array]:
    """Each column's correlation, and by how much more than rounding it misses its condition."""
    correlations, sizes = loss.correlations(coefs) - ridge * coefs, loss.sizes
    misses = np.abs(correlations - threshold * np.sign(coefs))
    misses -= threshold * ((coefs == 0) + TOLERANCE)
    misses -= rounding_of(loss, coefs)[..., None] * sizes
    return correlations, misses


def _mend(loss: Quadratic, threshold: Array, ridge: Array, coefs: Array) -> Array:
    """An active-set method: Newton steps on the active coefficients, then one more column enters."""
    sizes = np.sqrt(loss.gram.diagonal() + ridge)
    for _ in range(50 * len(coefs) + 200):
        correlations, misses = misses_of(loss, threshold, ridge, coefs)
        if not (misses > 0).any():
            return coefs
        signs = np.sign(coefs)
        if not (misses[coefs != 0] > 0).any():
            entering = np.argmax(misses / (sizes + (sizes == 0)))
            signs[entering] = np.sign(correlations[entering])
        active = np.flatnonzero(signs)
        scale, current = sizes[active], coefs[active]
        # The sliver on the diagonal turns a singular system into a long step that swaps two columns.
        curvature = submatrix(loss.gram, active) / scale / scale[:, None]
        curvature += np.diag(ridge / scale**2 + 32 * EPS)
        slopes = (correlations - threshold * signs)[active] / scale
        if not current.all():  # the others are done: their rounding must not turn the newcomer around
            slopes[current != 0] = 0
        step = np.linalg.solve(curvature, slopes) / scale
        step *= np.sign(step @ (slopes * scale))
        # Go no further than the first coefficient that reaches zero.
        with np.errstate(divide="ignore", invalid="ignore"):
            limits = np.where(step * signs[active] < 0, -current / step, np.inf)
        length = min(1.0, limits.min())
        coefs[active] = np.where(limits <= length, 0, current + length * step)
    raise DataError("ill_conditioned", "the columns are too nearly dependent at so small an alpha")
