"""Solving least squares to 11 digits, by the cheapest route that reaches them."""

import math

import numpy as np

from ..arrays import EPS, Array
from .gram import require_usable, shifted_gram, typical_row
from .normal_equation import solve_normal_equation
from .refinement import exact_residuals, solve_carefully
from .solution import Solution

# The relative error that the fast route may expect, at most. On a small table the careful route takes
# about a millisecond, so more is asked there.
TOLERANCE, SMALL_TOLERANCE, SMALL_TABLE = 5e-12, 2e-14, 2000


def solve_least_squares(X: Array, y: Array, intercept: bool) -> Solution:
    """The θ that minimizes Σ (y − θ₀ − x·w)², for X (m, n) and y (m,) as `as_data` gives them."""
    m, n = X.shape
    origin = typical_row(X, y) if intercept else np.zeros(n + 1)
    gram = solution = None
    if m > n:
        gram = shifted_gram(X, y, origin)
        tolerance = TOLERANCE if X.size > SMALL_TABLE else SMALL_TOLERANCE
        # Columns that vary only in their last digits may differ from one another by rounding alone.
        coarse = np.sqrt(gram.diagonal()[1:]) <= (1e3 * EPS * math.sqrt(m)) * np.abs(origin)
        if m > n + intercept and not coarse.any():
            solution = solve_normal_equation(X, y, origin, gram, intercept, tolerance)
    else:
        with np.errstate(over="ignore", invalid="ignore"):
            require_usable(((np.column_stack([X, y]) - origin) ** 2).sum(axis=0), X, y, origin)
    return solution or solve_carefully(X, y, origin, gram, intercept)


def residuals_of(solution: Solution, X: Array, y: Array) -> Array:
    """y − ŷ on the rows that were fitted, with its digits kept even when the fit is very close."""
    if not solution.rss:
        return np.zeros(len(y))
    if solution.rss < 1e-8 * (solution.shifted.high**2 @ solution.squares):  # y − ŷ cancels four digits
        return exact_residuals(X, y, solution.origin, solution.shifted)
    return (y - solution.origin[-1]) - solution.rise(X)
