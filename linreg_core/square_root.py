"""Least squares boiled down to at most n equations: MSE of w = ‖matrix·w − target‖² + floor.

This form stays accurate where the Gram matrix does not: with columns of very different scale,
dependent columns, or means far from zero.
"""

from dataclasses import dataclass

import numpy as np

from .arrays import EPS, Array
from .sums import Moments

# Moments resolve a column's variance to a few times 1e-16. With less than this left, it is dependent.
DEPENDENT_VARIANCE = 1e-13


@dataclass(frozen=True, eq=False)
class SquareRoot:
    matrix: Array  # (rank, n)
    target: Array  # (rank,)
    floor: float

    def with_means(self, x_mean: Array, y_mean: float) -> "SquareRoot":
        """Add the equation for the means, θ₀ + x̄·w = ȳ. The intercept θ₀ becomes the first unknown."""
        matrix = np.zeros((len(self.matrix) + 1, len(x_mean) + 1))
        matrix[0, 0], matrix[0, 1:], matrix[1:, 1:] = 1, x_mean, self.matrix
        return SquareRoot(matrix, np.append(y_mean, self.target), self.floor)

    def without_intercept(self) -> "SquareRoot":
        """Fix the first unknown at 0. If that leaves one equation too many, what it misses joins the floor."""
        matrix = self.matrix[:, 1:]
        sizes = np.abs(matrix).max(axis=0, initial=0)
        # The rows are dependent if the equation for the means is a combination of the others.
        units = sizes + (sizes == 0)
        spread = np.abs(matrix[1:]).max(axis=0, initial=0)
        units = np.where(spread > 0, spread, units)
        means, others = matrix[0] / units, matrix[1:] / units
        shares = np.linalg.lstsq(others.T, means, rcond=0)[0]
        if np.linalg.norm(means - shares @ others) > 1e-10 * max(np.linalg.norm(means), 1e-5):
            return SquareRoot(matrix, self.target, self.floor)
        basis = np.linalg.qr(np.vstack([shares, np.eye(len(shares))]))[0]
        missed = (self.target[0] - shares @ self.target[1:]) ** 2 / (1 + shares @ shares)
        return SquareRoot(basis.T @ matrix, self.target @ basis, self.floor + float(missed))

    def solve(self, alpha: float = 0.0) -> Array:
        """The w that minimizes ‖matrix·w − target‖² + α·‖w‖²; at α = 0, the shortest exact solution.

        That is the start of the shortest solution of [matrix, √α·I]·v = target, which QR finds.
        """
        rank, n = self.matrix.shape
        if not rank:
            return np.zeros(n)
        tall = np.concatenate([self.matrix.T, np.sqrt(alpha) * np.eye(rank)]) if alpha else self.matrix.T
        order = np.argsort(
            -np.abs(tall).max(axis=1), kind="stable"
        )  # large rows first, or they drown the rest
        q, r = np.linalg.qr(tall[order])
        solution = np.empty(len(tall))
        # Reversed, Rᵀ is upper triangular, which numpy solves without exchanging rows.
        solution[order] = q @ np.linalg.solve(r.T[::-1, ::-1], self.target[::-1])[::-1]
        return solution[:n]


def square_root(moments: Moments, scale: Array) -> SquareRoot:
    """The equations for centred features divided by `scale`, by Cholesky with the largest column first."""
    n, m = moments.features, moments.rows
    units = np.append(scale, 1) * np.sqrt(m)
    table = moments.stored / units if moments.is_wide else moments.stored / units / units[:, None]
    left = moments.squares / units**2  # each column's variance that the rows so far do not explain
    total = left[-1]
    noise = (DEPENDENT_VARIANCE * left + (EPS * np.sqrt(m) * moments.origin / units) ** 2)[:-1]
    rows, rank = np.zeros((min(n, m - 1), n + 1)), 0
    open_columns = np.append(left[:-1] > noise, True)
    while rank < len(rows) and open_columns[:-1].any():
        j = int(np.where(open_columns, left, 0)[:-1].argmax())
        products = table[:, j] @ table if moments.is_wide else table[j]
        rows[rank] = (products - rows[:rank, j] @ rows[:rank]) * open_columns / np.sqrt(left[j])
        left = left - rows[rank] ** 2
        open_columns[:-1] &= left[:-1] > noise
        open_columns[j] = False
        rank += 1
    floor = float(left[-1]) if left[-1] > 8 * EPS * total and rank < m - 1 else 0.0
    return SquareRoot(rows[:rank, :-1], rows[:rank, -1], floor)
