"""The fast route to least squares: solve DᵀD·θ = Dᵀy, correct θ on the rows, and judge the result."""

import math
from collections.abc import Iterator

import numpy as np

from ..arrays import EPS, Array
from .exact import Doubled, power_of_two_above, two_sum
from .misfit import Measurement, measure, measure_precisely, residual_noise
from .solution import Solution


def whiten(gram: Array) -> tuple[Array, Array]:
    """Upper triangular W with Wᵀ·gram·W = I, and how much each column of W·Wᵀ magnifies rounding."""
    try:
        whitener = _invert_triangle(np.asarray(np.linalg.cholesky(gram), dtype=float).T)
    except np.linalg.LinAlgError:
        return gram, np.full(len(gram), np.inf)
    unit_free = whitener * np.sqrt(gram.diagonal())[:, None]
    if not np.vdot(unit_free, unit_free) < 1e40:
        return gram, np.full(len(gram), np.inf)
    inverse = unit_free.dot(unit_free.T)
    return whitener, np.vecdot(inverse, inverse) / inverse.diagonal()


def solve_normal_equation(
    X: Array, y: Array, origin: Array, gram: Array, intercept: bool, tolerance: float
) -> Solution | None:
    """The solution from `gram` of [1, X − origin, y − origin].

    None unless every coefficient and standard error is expected to be within `tolerance` of its size.
    """
    used = slice(0 if intercept else 1, -1)
    whitener, magnified = whiten(gram[used, used])
    worst = float(magnified.max(initial=1))
    if min(4 + len(y) / 50, 28) * EPS * worst > tolerance:  # long sums of equal terms round the most
        return None
    if not intercept:
        whitener = np.concatenate([np.zeros((1, len(whitener))), whitener])
        magnified = np.append(0, magnified)
    zero_row = whitener[0] - origin[:-1].dot(whitener[1:])
    # Noise of σ in y moves the intercept and each coefficient by σ times this.
    unscaled_errors = np.sqrt(np.vecdot(whitener, whitener))
    unscaled_errors[0], magnified[0] = math.sqrt(zero_row.dot(zero_row)), worst
    effects, squares = gram[-1, :-1].dot(whitener), gram.diagonal()
    rough, lengths = whitener.dot(effects), np.sqrt(squares)

    def looks_easy(rss: float) -> bool:
        noise = residual_noise(rough, lengths, len(y)) + 5 * EPS * np.sqrt(rss / len(y) * magnified)
        estimates = np.append(_intercept(origin, Doubled.of(rough), precise=False)[0], rough[1:])
        return bool((noise * unscaled_errors <= tolerance * np.abs(estimates)).all())

    def attempts() -> Iterator[tuple[Measurement, bool]]:
        """The precise pass is needed if a coefficient is tiny beside the others, or the fit very close."""
        rss = abs(squares[-1] - effects.dot(effects)) + 64 * EPS * worst * squares[-1]
        if len(y) < 10_000 or looks_easy(rss):  # on few rows, trying is cheaper than looking ahead
            yield measure(X, y, origin, rough, lengths), False
        yield measure_precisely(X, y, origin, rough, lengths, rss), True

    for found, precise in attempts():
        step = found.pull.dot(whitener)
        change, gain = whitener.dot(step), float(step.dot(step))
        shifted = two_sum(found.theta, change) if precise else Doubled.of(found.theta + change)
        height, height_rounding = _intercept(origin, shifted, precise)
        allowed = tolerance * np.abs(shifted.high)
        allowed[0] = tolerance * abs(height) - height_rounding
        noise = found.residual_noise + (found.sum_noise + 4 * EPS * math.sqrt(worst * gain)) * np.sqrt(
            magnified
        )
        rss_error = 2 * found.residual_noise * math.sqrt(found.rss) + 8 * EPS * worst * gain
        if rss_error < tolerance * (rss := found.rss - gain) and (noise * unscaled_errors <= allowed).all():
            sums = gram[0, :-1]
            return Solution(
                "fast",
                origin,
                shifted,
                height,
                whitener,
                zero_row,
                unscaled_errors,
                effects,
                squares[:-1],
                sums,
                rss,
            )
    return None


def _intercept(origin: Array, shifted: Doubled, precise: bool) -> tuple[float, float]:
    """The fit's height at x = 0, and a bound on the rounding in that sum."""
    theta = shifted.high
    terms = [origin.item(-1), theta.item(0), *(-origin[:-1] * theta[1:]).tolist()]
    rounding = EPS * sum(map(abs, terms))
    if not precise:
        return math.fsum(terms), rounding
    sizes = power_of_two_above(np.abs(theta))
    rise = Doubled.of((np.append(1, -origin[:-1]) * sizes)[None]) @ shifted.times(1 / sizes)[:, None]
    return math.fsum([origin[-1], rise.high.item(), rise.low.item()]), EPS * rounding


def _invert_triangle(upper: Array) -> Array:
    """numpy has only a general inverse: working by halves spares it most of the zeros."""
    if len(upper) <= 48:
        return np.asarray(np.linalg.inv(upper), dtype=float)
    half, inverse = len(upper) // 2, np.zeros(upper.shape)
    first = inverse[:half, :half] = _invert_triangle(upper[:half, :half])
    second = inverse[half:, half:] = _invert_triangle(upper[half:, half:])
    inverse[:half, half:] = -(first @ upper[:half, half:]) @ second
    return inverse
