"""Tails and quantiles of the normal, t, F and chi² distributions.

`*_sf` is the upper tail P(X > x), computed directly so that a p-value of 1e-200 keeps its digits.
`*_quantile` inverts the distribution function. Arguments broadcast, and nan gives nan.
"""

import math
from collections.abc import Callable
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from .arrays import EPS, Array, as_count, as_floats, as_fraction

Tails = tuple[float, float]  # P(X ≤ x) and P(X > x)


def normal_sf(z: ArrayLike) -> Array:
    return _elementwise(lambda z: math.erfc(z / math.sqrt(2)) / 2, z)


def t_sf(t: ArrayLike, df: ArrayLike) -> Array:
    return _elementwise(_t_tail, t, df)


def t_two_sided(t: ArrayLike, df: ArrayLike) -> Array:
    """P(|T| > |t|): the p-value of a t statistic."""
    return 2 * t_sf(np.abs(as_floats(t, "t")), df)


def f_sf(f: ArrayLike, df_model: ArrayLike, df_resid: ArrayLike) -> Array:
    return _elementwise(_f_tail, f, df_model, df_resid)


def chi2_sf(x: ArrayLike, df: ArrayLike) -> Array:
    return _elementwise(lambda x, df: _gamma_tails(df / 2, x / 2)[1], x, df)


def normal_quantile(p: ArrayLike) -> Array:
    p = as_floats(p, "p")
    inside = (p > 0) & (p < 1)
    result = np.select([p == 0, p == 1], [-np.inf, np.inf], np.nan)
    result[inside] = np.fromiter(map(NormalDist().inv_cdf, p[inside].tolist()), float)
    return result[()]


def t_quantile(p: ArrayLike, df: ArrayLike) -> Array:
    return _elementwise(_t_quantile, p, df)


def f_quantile(p: ArrayLike, df_model: ArrayLike, df_resid: ArrayLike) -> Array:
    return _elementwise(_f_quantile, p, df_model, df_resid)


def chi2_quantile(p: ArrayLike, df: ArrayLike) -> Array:
    return _elementwise(lambda p, df: _invert(lambda x: _gamma_tails(df / 2, x / 2), p, 1 - p, df), p, df)


def t_critical(level: float, df: float) -> float:
    """How many standard errors an interval of this level extends to either side."""
    return -float(t_quantile((1 - as_fraction(level, "level")) / 2, df))


def normal_quantiles(m: int) -> Array:
    """Where m sorted normal values are expected, for a Q-Q plot: the quantiles at (i − ½) / m."""
    m = as_count(m, "m", 0)
    lower = normal_quantile((np.arange(m // 2) + 0.5) / max(m, 1))
    return np.concatenate([lower, np.zeros(m % 2), -lower[::-1]])


def _elementwise(function: Callable[..., float], x: ArrayLike, *dfs: ArrayLike) -> Array:
    def guarded(x: float, *dfs: float) -> float:
        return function(x, *dfs) if x == x and all(0 < df < math.inf for df in dfs) else math.nan

    arguments = np.broadcast(*(as_floats(value, "argument") for value in (x, *dfs)))
    return np.array([guarded(*map(float, row)) for row in arguments]).reshape(arguments.shape)[()]


def _t_tail(t: float, df: float) -> float:
    if t < 0:
        return 1 - _t_tail(-t, df)
    return _beta_tails(0.5, df / 2, 2 * math.log(t) - math.log(df))[1] / 2 if t else 0.5


def _f_tail(f: float, df_model: float, df_resid: float) -> float:
    if f <= 0:
        return 1.0
    return _beta_tails(df_model / 2, df_resid / 2, math.log(f) + math.log(df_model / df_resid))[1]


def _t_quantile(p: float, df: float) -> float:
    def tails(t: float) -> Tails:  # of |T|
        return _beta_tails(0.5, df / 2, 2 * math.log(t) - math.log(df))

    return math.copysign(_invert(tails, abs(2 * p - 1), 2 * min(p, 1 - p), 2.0), p - 0.5)


def _f_quantile(p: float, df_model: float, df_resid: float) -> float:
    odds = _invert(
        lambda odds: _beta_tails(df_model / 2, df_resid / 2, math.log(odds)), p, 1 - p, df_model / df_resid
    )
    return odds * df_resid / df_model


def _invert(tails: Callable[[float], Tails], below: float, above: float, guess: float) -> float:
    """The x ≥ 0 with these two tails, by the secant method on the logarithms of x and of the smaller tail.

    A step that would leave the interval known to hold x is replaced by bisection.
    """
    if min(below, above) <= 0:
        return 0.0 if below == 0 else math.inf if above == 0 else math.nan

    def excess(log_x: float) -> float:
        lower, upper = tails(math.exp(log_x))
        tail, wanted, sign = (lower, below, 1) if below < above else (upper, above, -1)
        return sign * (math.log(tail) - math.log(wanted) if tail > 0 else -math.inf)

    low, high, now = -690.0, 690.0, math.log(guess)
    before, error_before = now + 1e-3, excess(now + 1e-3)
    for _ in range(200):
        error = excess(now)
        low, high = (now, high) if error < 0 else (low, now)
        change = error - error_before
        step = error * (before - now) / change if 0 < abs(change) < math.inf else math.inf
        if abs(error) < 1e-9 and abs(step) < 1e-8:
            return math.exp(now + step)
        before, error_before = now, error
        if (now := now + step if low < now + step < high else (low + high) / 2) == before:
            break
    return math.exp(now)


def _beta_tails(a: float, b: float, log_odds: float) -> Tails:
    """Of Beta(a, b) at x. Giving x as log(x / (1 − x)) keeps both x and 1 − x accurate."""
    if math.isinf(log_odds):
        return float(log_odds > 0), float(log_odds < 0)
    excess = math.log1p(math.exp(-abs(log_odds)))
    log_x, log_rest = min(log_odds, 0) - excess, min(-log_odds, 0) - excess
    front = math.exp(a * log_x + b * log_rest - _log_beta(a, b))
    if math.exp(log_x) < (a + 1) / (a + b + 2):
        lower = front * _beta_fraction(a, b, math.exp(log_x))
        return lower, 1 - lower
    upper = front * _beta_fraction(b, a, math.exp(log_rest))
    return 1 - upper, upper


def _beta_fraction(a: float, b: float, x: float) -> float:
    """The continued fraction of the incomplete beta function, which converges left of the mean."""

    def term(i: int) -> tuple[float, float]:
        k = i // 2
        top = -(a + k) * (a + b + k) if i % 2 else k * (b - k)
        return top * x / ((a + i - 1) * (a + i)), 1.0

    return 1 / (a * _continued_fraction(1.0, term))


def _log_beta(a: float, b: float) -> float:
    small, large = sorted((a, b))
    if large < 100:
        return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)

    def stirling(z: float) -> float:
        return (1 / 12 - (1 / 360 - 1 / (1260 * z * z)) / (z * z)) / z

    # lgamma(a + b) − lgamma(large) by Stirling's series, with the huge terms cancelled on paper.
    rise = (large - 0.5) * math.log1p(small / large) + small * (math.log(a + b) - 1)
    return math.lgamma(small) - rise - (stirling(a + b) - stirling(large))


def _gamma_tails(a: float, x: float) -> Tails:
    """Of Gamma(a) at x: a series left of the mean, a continued fraction right of it."""
    if x <= 0 or math.isinf(x):
        return float(x > 0), float(x <= 0)
    front = math.exp(a * math.log(x) - x - math.lgamma(a))
    if x > a + 1:
        upper = front and front / _continued_fraction(x + 1 - a, lambda i: (i * (a - i), x + 1 - a + 2 * i))
        return 1 - upper, upper
    total = term = 1 / a
    while term > EPS * total:
        a += 1
        term *= x / a
        total += term
    return front * total, 1 - front * total


def _continued_fraction(first: float, term: Callable[[int], tuple[float, float]]) -> float:
    """first + a₁/(b₁ + a₂/(b₂ + …)) with (aᵢ, bᵢ) = term(i), by Lentz's method."""
    value, upper, lower, previous = first, first, 0.0, 0.0
    for i in range(1, 1_000_000):
        a, b = term(i)
        lower = 1 / (b + a * lower or 1e-300)
        upper = b + a / upper or 1e-300
        value *= upper * lower
        # Even and odd terms can differ greatly in size, so both must have settled.
        if abs(upper * lower - 1) + abs(previous - 1) <= 4 * EPS:
            break
        previous = upper * lower
    return value
