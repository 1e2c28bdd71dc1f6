"""Solving least squares to 11 digits, by the cheapest route that reaches them."""

import numpy as np

from ..arrays import Array
from .gram import require_usable, shifted_gram, typical_row
from .normal_equation import solve_normal_equation
from .refinement import exact_residuals, solve_carefully
from .solution import Solution
from .table import table_of

# The relative error that the fast route may expect, at most. On a few rows more digits cost next to nothing.
TOLERANCE, SMALL_TOLERANCE, FEW_ROWS = 5e-12, 2e-14, 100


def solve_least_squares(X: Array, y: Array, intercept: bool, weights: Array | None = None) -> Solution:
    """The θ that minimizes Σ weight·(y − θ₀ − x·w)², for arrays as `as_data` and `as_weights` give them."""
    m, n = X.shape
    origin = typical_row(X, y) if intercept else np.zeros(n + 1)
    if m <= n + intercept:  # the Gram matrix would be singular, and perhaps far larger than the rows
        return solve_carefully(
            table_of(X, y, weights, intercept, origin, *_sums(X, y, origin, weights)), None
        )
    gram = shifted_gram(X, y, origin, weights=weights)
    table = table_of(X, y, weights, intercept, origin, gram[0], gram.diagonal())
    tolerance = TOLERANCE if m >= FEW_ROWS else SMALL_TOLERANCE
    return solve_normal_equation(table, gram, tolerance) or solve_carefully(table, gram)


def residuals_of(solution: Solution, X: Array, y: Array) -> Array:
    """y − ŷ on the rows that were fitted, with its digits kept even when the fit is very close."""
    if not solution.rss:
        return np.zeros(len(y))
    theta = solution.shifted.high
    if solution.rss < 1e-8 * (theta * solution.squares).dot(theta):  # y − ŷ cancels four digits
        return exact_residuals(X, y, solution.origin, solution.shifted)
    return (y - solution.origin[-1]) - solution.rise(X)


def _sums(X: Array, y: Array, origin: Array, weights: Array | None) -> tuple[Array, Array]:
    """The first row and the diagonal of `shifted_gram`."""
    shares = np.ones(len(y)) if weights is None else weights
    with np.errstate(over="ignore", invalid="ignore"):
        columns = np.column_stack([np.ones(len(y)), X - origin[:-1], y - origin[-1]])
        sums, squares = shares @ columns, shares @ columns**2
    require_usable(squares[1:], X, y, origin)
    return sums, squares
