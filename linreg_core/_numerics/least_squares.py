"""Solving least squares to 11 digits, on a table of any shape."""

import numpy as np

from ..arrays import Array
from .cholesky import scatter
from .exact import Doubled
from .exact_pass import exact_residuals
from .gram import require_usable, typical_row
from .normal_equation import solve_normal_equation
from .solution import Solution
from .table import table_of

SPARE_COLUMNS = 100


def solve_least_squares(X: Array, y: Array, intercept: bool, weights: Array | None = None) -> Solution:
    """The θ that minimizes Σ weight·(y − θ₀ − x·w)², for arrays as `as_data` and `as_weights` give them."""
    m, n = X.shape
    origin = typical_row(X, y) if intercept else np.zeros(n + 1)
    if n > 2 * m + SPARE_COLUMNS:
        return _solve_wide(X, y, intercept, weights, origin)
    allowed = np.ones(n + 2, dtype=bool)
    allowed[0], allowed[-1] = intercept, False
    return solve_normal_equation(table_of(X, y, weights, origin), allowed)


def residuals_of(solution: Solution, X: Array, y: Array) -> Array:
    """y − ŷ on the rows that were fitted, with its digits kept even when the fit is very close."""
    if not solution.rss:
        return np.zeros(len(y))
    theta = solution.shifted.high
    if solution.rss < 1e-8 * (theta * solution.squares).dot(theta):  # y − ŷ cancels four digits
        return exact_residuals(X, y, solution.origin, solution.squares, solution.shifted)
    return (y - solution.origin[-1]) - solution.rise(X)


def _solve_wide(X: Array, y: Array, intercept: bool, weights: Array | None, origin: Array) -> Solution:
    """The Gram matrix would dwarf the rows. So columns join in batches, until as many are kept as rows."""
    (m, n), kept = X.shape, np.arange(0)
    shares = np.ones(m) if weights is None else weights
    with np.errstate(over="ignore", invalid="ignore"):
        shifted = np.column_stack([np.ones(m), X - origin[:-1], y - origin[-1]])
        sums, squares = shares @ shifted, shares @ shifted**2
    require_usable(squares[1:], X, y, origin)
    for start in range(0, n, m + SPARE_COLUMNS):
        columns = np.append(kept, np.arange(start, min(start + m + SPARE_COLUMNS, n)))
        part = solve_least_squares(X[:, columns], y, intercept, weights)
        kept = columns[part.unscaled_errors[1:] > 0]
        if len(part.effects) == m:
            break
    rows = np.append(0, columns + 1)
    return part._replace(
        origin=origin,
        shifted=Doubled(*(scatter(half, rows, n + 1) for half in part.shifted)),
        whitener=scatter(part.whitener, rows, n + 1),
        unscaled_errors=scatter(part.unscaled_errors, rows, n + 1),
        squares=squares[:-1],
        sums=sums[:-1],
    )
