"""The elastic net by block pivoting: guess each coefficient's sign, solve, and correct the guess.

With the signs s known, the active coefficients solve (gram + ridge·I)·w = xy − threshold·s. A coefficient
that comes out with the wrong sign leaves, and a column whose correlation exceeds the threshold enters.
"""

import numpy as np

from ..arrays import EPS, Array
from .cholesky import submatrix
from .quadratic import Quadratic

# Guesses can go round in circles. What has not settled after this many is left to `make_optimal`.
MOST_GUESSES = 20
# Small systems are solved for many α in one call, up to this many numbers in all.
BATCH_CELLS = 30_000


def solve_by_pivoting(loss: Quadratic, thresholds: Array, ridges: Array, start: Array) -> Array:
    """w at each of the falling `thresholds`, shape (k, p). Each batch starts from the solution before it."""
    coefs, done = np.zeros((len(thresholds), len(start))), 0
    while done < len(coefs):
        expected = min(len(start) + 1, int(np.count_nonzero(start)) + 40)  # columns in a system
        batch = slice(done, done + 1 + BATCH_CELLS // expected**2)
        coefs[batch] = _settle(loss, thresholds[batch, None], ridges[batch, None], start)
        start, done = coefs[batch][-1], batch.stop
    return coefs


def _settle(loss: Quadratic, thresholds: Array, ridges: Array, start: Array) -> Array:
    coefs = np.tile(start, (len(thresholds), 1))
    signs, unsettled = np.sign(coefs), np.arange(len(coefs))
    for guess in range(MOST_GUESSES):
        old, found = signs[unsettled], coefs[unsettled]
        correlations = loss.correlations(found)
        entering = np.sign(correlations) * (np.abs(correlations) > thresholds[unsettled])
        signs[unsettled] = new = np.where(old, old * (old * found > 0), entering)
        if guess and not len(unsettled := unsettled[(new != old).any(axis=1)]):
            break
        coefs[unsettled] = _solve(loss, thresholds[unsettled], ridges[unsettled], signs[unsettled])
    return coefs


def _solve(loss: Quadratic, thresholds: Array, ridges: Array, signs: Array) -> Array:
    """One system for each row of `signs`, over all columns that any row uses. The others get w = 0."""
    columns = np.flatnonzero(signs.any(axis=0))
    coefs, signs, diagonal = np.zeros(signs.shape), signs[:, columns], np.arange(len(columns))
    active = np.abs(signs)
    # An inactive column's equation becomes wⱼ = 0, which also takes it out of the others.
    systems = submatrix(loss.gram, columns) * active[:, :, None]
    systems[:, diagonal, diagonal] += ridges + (1 - active + 32 * EPS) * loss.gram.diagonal()[columns]
    sides = (loss.xy[columns] - thresholds * signs) * active
    coefs[:, columns] = np.linalg.solve(systems, sides[..., None])[..., 0] * active
    return coefs
