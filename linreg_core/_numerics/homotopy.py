"""Following the lasso's solution as its threshold t = α/2 falls.

w is optimal when the correlation c = xy − gram·w equals t·sign(wⱼ) for each active column (wⱼ ≠ 0), and lies
within ±t for the others. While the active set stays the same, w and c are straight lines in t. They bend at
a knot: where a correlation reaches ±t and its column enters, or a coefficient reaches 0 and it leaves.
"""

import math

import numpy as np

from ..arrays import EPS, Array
from .cholesky import inverse_factor
from .optimality import make_optimal
from .quadratic import Quadratic

INF = math.inf
# This many sweeps are applied to the whole matrix together, as one matrix product.
PENDING_SWEEPS = 128
# What is followed for a column, divided by t, stays within these bounds, which are listed by its sign.
BOUNDS = {0: (-1.0, 1.0), 1: (0.0, INF), -1: (-INF, 0.0)}


class Tableau:
    """The Gram matrix G, swept on the active columns A, as in stepwise regression.

    With H the inverse of G's active part, it holds −H between active columns, H·G between an active column
    and another, and G − G·H·G between two others. A sweep subtracts one outer product. These are kept in a
    list, since a knot reads only one row.
    """

    def __init__(self, gram: Array, factor: Array) -> None:
        """The first columns are active, and `factor` is a W with H = W·Wᵀ."""
        self.matrix, self.current = gram, np.ones(len(gram))  # 0 where `matrix` is out of date
        count = self.count = len(factor)
        self.vectors = np.empty((count + PENDING_SWEEPS, len(gram)))
        self.scales = np.ones(len(self.vectors))
        self.vectors[:count, :count], self.current[:count] = -factor.T, 0
        np.matmul(factor.T, gram[:count, count:], out=self.vectors[:count, count:])

    def row(self, j: int) -> Array:
        """Row j. It is written where `sweep` needs it."""
        if self.count == len(self.vectors):
            self._apply_sweeps()
        count, vectors = self.count, self.vectors
        row = (vectors[:count, j] * self.scales[:count]).dot(vectors[:count], out=vectors[count])
        if self.current.item(j):
            return np.subtract(self.matrix[j] * self.current, row, out=row)
        return np.negative(row, out=row)

    def sweep(self, j: int, entering: bool) -> None:
        """Make column j active or inactive, with the row that was just read."""
        count, vectors = self.count, self.vectors
        self.scales[count] = 1 / vectors.item(count, j)
        vectors[:count, j] = self.current[j] = 0
        vectors[count, j] = -1 if entering else 1
        self.count += 1

    def _apply_sweeps(self) -> None:
        swept = (self.vectors.T * -self.scales) @ self.vectors
        outdated = np.flatnonzero(self.current == 0)
        rows = swept[outdated]
        swept += self.matrix
        swept[outdated], swept[:, outdated] = rows, rows.T
        self.matrix, self.current[:], self.count = swept, 1, 0


class Homotopy:
    """A walk down the path. `events` lists each knot passed: its threshold, and the column concerned.

    It follows wⱼ for an active column and cⱼ for any other, each as base + t·slope.
    """

    def __init__(self, loss: Quadratic, start: Array | None = None, threshold: float = INF) -> None:
        """From the top of the path, or from its solution `start` at `threshold`, whose zeros come last."""
        self.state = np.zeros((6, len(loss.xy)))
        self.signs, self.base, self.slope, self.row, self.low, self.high = self.state
        # One small product with `move` adds multiples of `row` to both lines.
        self.lines, self.lines_and_row, self.move = self.state[1:3], self.state[1:4], np.eye(2, 3)
        self.base[:], (self.low[:], self.high[:]) = loss.xy, BOUNDS[0]
        count = 0 if start is None else int(np.count_nonzero(start))
        factor = inverse_factor(loss.gram[:count, :count]) if count else None
        if start is None or factor is None:
            self.tableau, self.now = Tableau(loss.gram, np.empty((0, 0))), INF
        else:
            self.tableau, self.now = Tableau(loss.gram, factor), threshold
            self.signs[:], self.base[:count] = np.sign(start), 0
            sides = np.array([loss.xy[:count], -self.signs[:count]])
            self.lines -= sides.dot(factor).dot(self.tableau.vectors[:count])
            self.state[4:, :count] = np.where(start[:count, None] > 0, BOUNDS[1], BOUNDS[-1]).T
        self.room = loss.largest_rank - self.tableau.count
        self.squares, self.noise = loss.gram.diagonal(), 16 * EPS * loss.target_size * loss.sizes
        self.blocked: list[int] = []
        self.events: list[tuple[float, int]] = []

    def follow(self, thresholds: Array) -> Array:
        """w at each of the falling `thresholds`, shape (k, p)."""
        signs, base, slope, _, low, high = self.state
        waiting, now, piece = [-INF, *thresholds.tolist()[::-1]], self.now, self.state[:3]
        found, done = np.empty((len(thresholds), *piece.shape)), 0
        with np.errstate(all="ignore"):
            # Rounding can make a nearly singular path go round in circles, so the knots are limited.
            for _ in range(50 * len(base)):
                # The 1/t at which each line leaves its bounds.
                inverse_knots = np.maximum((low - slope) / base, (high - slope) / base)
                j = int(inverse_knots.argmin())
                if inverse_knots.item(j) * now > 1 and abs(base.item(j)) > self.noise.item(j):
                    now = 1 / inverse_knots.item(j)
                else:
                    inverse_knots[np.abs(base) <= self.noise * (signs == 0)] = INF  # rounding makes no knot
                    first = float(inverse_knots.min())
                    now = 1 / first if first * now > 1 else now
                    # Of tied knots always take the first, which rules out a cycle (Murty's rule).
                    j = int((inverse_knots <= max(1 / now if now else INF, first)).argmax())
                while waiting[-1] >= now:
                    found[done], done = piece, done + 1
                    waiting.pop()
                if done == len(found):
                    break
                if self._switch(j):
                    self.events.append((now, j))
        found[done:] = piece
        signs, heights, slopes = found.transpose(1, 0, 2)
        values = heights + thresholds[:, None] * slopes
        # At its own knot, or all through a tie, a coefficient is zero whatever rounding has left of it.
        negligible = 4 * self.noise / (self.squares + (self.squares == 0))
        return np.where(values * signs > 8 * EPS * np.abs(heights) + negligible, values, 0)

    def _switch(self, j: int) -> bool:
        """Let column j enter or leave. One that the active columns already span waits until one leaves."""
        row = self.tableau.row(j)
        pivot, height, old_sign = row.item(j), self.base.item(j), self.signs.item(j)
        if old_sign:
            sign, self.room = 0, self.room + 1
            while self.blocked:
                self.state[4:, self.blocked.pop()] = BOUNDS[0]
        elif self.room > 0 and pivot > 1e-14 * self.squares.item(j):
            sign, self.room = 1 if height > 0 else -1, self.room - 1
        else:
            self.low[j], self.high[j] = -INF, INF
            self.blocked.append(j)
            return False
        # The lines move along the row, until what was followed for column j equals sign·t.
        self.move[0, 2], self.move[1, 2] = -height / pivot, (sign - self.slope.item(j)) / pivot
        self.tableau.sweep(j, entering=not old_sign)
        self.signs[j], self.base[j], self.slope[j], self.row[...] = sign, 0, old_sign, row
        self.low[j], self.high[j] = BOUNDS[sign]
        self.lines[...] = self.move.dot(self.lines_and_row)
        return True


def follow_path(loss: Quadratic, thresholds: Array, start: Array | None = None, above: float = INF) -> Array:
    """The lasso's w at each of the falling `thresholds`: read off the path, then checked."""
    return make_optimal(loss, thresholds, 0 * thresholds, Homotopy(loss, start, above).follow(thresholds))
