"""Least squares boiled down to at most n equations: MSE of w = ‖matrix·w − target‖² + floor.

This form stays accurate where the Gram matrix does not: with columns of very different scale,
dependent columns, or means far from zero.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import EPS, Array
from ..lazy import cached_property
from ..moments import Moments

# Moments resolve a column's variance to a few times 1e-16. With less than this left, it is dependent.
DEPENDENT_VARIANCE = 2e-14


@dataclass(frozen=True, eq=False)
class SquareRoot:
    matrix: Array  # (equations, unknowns)
    target: Array  # (equations,)
    floor: float
    pivots: tuple[int, ...] = ()  # the features whose centred equations form a triangle

    def with_means(self, x_mean: Array, y_mean: float) -> "SquareRoot":
        """Add the equation for the means, θ₀ + x̄·w = ȳ. The intercept θ₀ becomes the first unknown."""
        matrix = np.zeros((len(self.matrix) + 1, len(x_mean) + 1))
        matrix[0, 0], matrix[0, 1:], matrix[1:, 1:] = 1, x_mean, self.matrix
        return SquareRoot(matrix, np.append(y_mean, self.target), self.floor, self.pivots)

    def without_intercept(self) -> "SquareRoot":
        """Fix θ₀ at 0. If one equation is then too many, what it misses joins the floor."""
        matrix, (shares, remainder) = self.matrix[:, 1:], self._explain_means()
        if remainder.any():
            return SquareRoot(matrix, self.target, self.floor)
        basis = np.linalg.qr(np.vstack([shares, np.eye(len(shares))]))[0]
        missed = (self.target[0] - shares @ self.target[1:]) ** 2 / (1 + shares @ shares)
        return SquareRoot(basis.T @ matrix, self.target @ basis, self.floor + float(missed))

    def _explain_means(self) -> tuple[Array, Array]:
        """x̄ as a combination of the centred equations, and what they leave of it beyond rounding."""
        means, others, taken = self.matrix[0, 1:], self.matrix[1:, 1:], list(self.pivots)
        shares = _solve_transposed(others[:, taken], means[taken])
        remainder = means - shares @ others
        return shares, remainder * (np.abs(remainder) > (1e-9 + 1e-13 * np.abs(shares)) @ np.abs(others))

    @cached_property
    def _span(self) -> Array | None:
        """With an intercept and dependent columns: an orthonormal basis of where solutions can lie.

        Outside it, rounding in means near 1e12 would offer to trade θ₀ for huge coefficients that cancel.
        """
        if not (self.pivots and len(self.pivots) < len(self.matrix) < self.matrix.shape[1]):
            return None
        remainder = self._explain_means()[1]
        directions = np.vstack([self.matrix[1:, 1:], remainder]) if remainder.any() else self.matrix[1:, 1:]
        span = np.pad(_sorted_qr(directions.T)[0], (1, 0))
        span[0, 0] = 1
        return span

    def solve(self, alpha: float = 0.0) -> Array:
        """The w that minimizes ‖matrix·w − target‖² + α·‖w‖²; at α = 0, the shortest exact solution.

        That is the start of the shortest solution of [matrix, √α·I]·v = target, which QR finds.
        """
        matrix = self.matrix if self._span is None else self.matrix @ self._span
        equations, unknowns = matrix.shape
        if not equations:
            return np.zeros(unknowns)
        q, r = _sorted_qr(np.vstack([matrix.T, np.sqrt(alpha) * np.eye(equations)]) if alpha else matrix.T)
        solution = q[:unknowns] @ _solve_transposed(r, self.target)
        return solution if self._span is None else self._span @ solution


def _sorted_qr(tall: Array) -> tuple[Array, Array]:
    """QR that works on the large rows first, so that they do not drown the rest."""
    order = np.argsort(-np.abs(tall).max(axis=1), kind="stable")
    q, r = np.linalg.qr(tall[order])
    return q[np.argsort(order)], r


def _solve_transposed(upper: Array, values: Array) -> Array:
    """x with upperᵀ·x = values. Reversed, that is upper triangular: numpy then exchanges no rows."""
    return np.asarray(np.linalg.solve(upper.T[::-1, ::-1], values[::-1])[::-1], dtype=float)


def square_root(moments: Moments, scale: Array) -> SquareRoot:
    """The equations for centred features divided by `scale`, by Cholesky with the largest column first."""
    n, m = moments.features, moments.rows
    units = np.append(scale, 1) * np.sqrt(moments.total_weight)
    table = moments.stored / units if moments.is_wide else moments.stored / units / units[:, None]
    left = moments.squares / units**2  # each column's variance that the rows so far do not explain
    total = left[-1]
    noise = (DEPENDENT_VARIANCE * left + (EPS * np.sqrt(moments.total_weight) * moments.origin / units) ** 2)[
        :-1
    ]
    size = min(n, m - 1)
    rows, inverse = np.zeros((size, n + 1)), np.zeros((size, size))
    pivots: list[int] = []
    open_columns = np.append(left[:-1] > noise, True)
    while (k := len(pivots)) < size and open_columns[:-1].any():
        j = int(np.where(open_columns, left, 0)[:-1].argmax())
        # A column inherits the noise of those that it is nearly a combination of.
        combination = inverse[:k, :k] @ rows[:k, j]
        if left[j] > noise[j] + combination**2 @ noise[pivots]:
            products = table[:, j] @ table if moments.is_wide else table[j]
            length = np.sqrt(left[j])
            rows[k] = (products - rows[:k, j] @ rows[:k]) * open_columns / length
            inverse[:k, k], inverse[k, k] = -combination / length, 1 / length
            left = left - rows[k] ** 2
            open_columns[:-1] &= left[:-1] > noise
            pivots.append(j)
        open_columns[j] = False
    floor = float(left[-1]) if left[-1] > 8 * EPS * total and k < m - 1 else 0.0
    return SquareRoot(rows[:k, :-1], rows[:k, -1], floor, tuple(pivots))
