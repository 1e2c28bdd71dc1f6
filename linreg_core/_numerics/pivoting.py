"""The elastic net by block pivoting: guess each coefficient's sign, solve, and correct the guess.

With the signs s known, the active coefficients solve (gram + ridge·I)·w = xy − threshold·s. A coefficient
that comes out with the wrong sign leaves, and a column whose correlation exceeds the threshold enters.
Small systems are solved for many α at once. Large ones are solved in turn, and share a factorization.
"""

from contextlib import suppress

import numpy as np

from ..arrays import EPS, Array
from .active_factor import ActiveFactor
from .cholesky import submatrix
from .optimality import make_optimal, misses_of, rounding_of
from .quadratic import Quadratic

# Guesses can go round in circles. What has not settled after this many is left to `make_optimal`.
MOST_GUESSES = 20
# A batch of systems is planned to hold this many numbers, and is cut short if it grows past the second.
BATCH_CELLS, MOST_CELLS = 30_000, 200_000
# A singular guess gives huge coefficients, whose rounding would excuse any miss in the optimality check.
# A solution is discarded if its rounding exceeds this share of y.
MOST_ROUNDING = 1e-10


def solve_by_pivoting(loss: Quadratic, thresholds: Array, ridges: Array, start: Array) -> Array:
    """w at each of the falling `thresholds`, shape (k, p). Each batch starts from the solution before it."""
    coefs, done, factor = np.zeros((len(thresholds), len(start))), 0, ActiveFactor(loss.gram)
    while done < len(coefs):
        expected = min(len(start) + 1, int(np.count_nonzero(start)) + 40)  # columns in a system
        if count := BATCH_CELLS // expected**2:
            batch = slice(done, done + count + 1)
            found = _settle_batch(loss, thresholds[batch, None], ridges[batch, None], start)
        else:
            guess = _extrapolated(thresholds[: done + 1], coefs[:done]) if done > 1 else start
            found = _settle_large(loss, thresholds[done], ridges[done], guess, factor)[None]
        found[rounding_of(loss, found) > MOST_ROUNDING * loss.target_size] = start
        batch = slice(done, done + len(found))
        # Checked at once, because a wrong solution would spoil every guess after it.
        coefs[batch] = make_optimal(loss, thresholds[batch], ridges[batch], found, start if done else None)
        start, done = coefs[batch][-1], batch.stop
    return coefs


def _next_signs(signs: Array, coefs: Array, correlations: Array, thresholds: Array) -> Array:
    entering = np.sign(correlations) * (np.abs(correlations) > thresholds)
    return np.where(signs, signs * (signs * coefs > 0), entering)


def _extrapolated(thresholds: Array, coefs: Array) -> Array:
    """The line through the last two solutions, followed towards the last threshold for at most one step."""
    before, last = thresholds[-3:-1] - thresholds[-2:]
    guess = coefs[-1] + (coefs[-1] - coefs[-2]) * (last / before if last < before else 1)
    return np.where(guess * coefs[-1] > 0, guess, 0)


def _settle_large(loss: Quadratic, threshold: Array, ridge: Array, w: Array, factor: ActiveFactor) -> Array:
    """Each round corrects the signs, and solves for what the optimality conditions still miss."""
    signs = np.sign(w)
    with suppress(np.linalg.LinAlgError):
        for _ in range(MOST_GUESSES):
            correlations, misses = misses_of(loss, threshold, ridge, w)
            if not (misses > 0).any():
                break
            signs = _next_signs(signs, w, correlations, threshold)
            active = signs != 0
            leaving = np.flatnonzero(w * ~active)
            correlations += w[leaving] @ loss.gram[leaving]
            w = np.where(active, w + factor.solve(active, float(ridge), correlations - threshold * signs), 0)
    return w


def _settle_batch(loss: Quadratic, thresholds: Array, ridges: Array, start: Array) -> Array:
    """w at the first thresholds: at all of them, unless far more columns enter than were expected."""
    coefs = np.tile(start, (len(thresholds), 1))
    signs, unsettled = np.sign(coefs), np.arange(len(coefs))
    for guess in range(MOST_GUESSES):
        old, found = signs[unsettled], coefs[unsettled]
        signs[unsettled] = new = _next_signs(old, found, loss.correlations(found), thresholds[unsettled])
        if guess and not len(unsettled := unsettled[(new != old).any(axis=1)]):
            break
        while len(unsettled) > 1 and _cells(signs[unsettled]) > MOST_CELLS:
            coefs, unsettled = coefs[: unsettled[-1]], unsettled[:-1]
        coefs[unsettled] = _solve(loss, thresholds[unsettled], ridges[unsettled], signs[unsettled])
    return coefs


def _cells(signs: Array) -> int:
    return len(signs) * int(np.count_nonzero(signs.any(axis=0))) ** 2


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
