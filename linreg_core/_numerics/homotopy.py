"""Following the lasso's solution as its threshold t = α/2 falls.

w is optimal when the correlation c = xy − gram·w equals t·sign(wⱼ) for each active column (wⱼ ≠ 0), and lies
within ±t for the others. While the active set stays the same, w and c are straight lines in t. They bend at
a knot: where a correlation reaches ±t and its column enters, or a coefficient reaches 0 and it leaves.
"""

import math

import numpy as np

from ..arrays import EPS, Array, Indices
from .cholesky import inverse_factor, submatrix
from .optimality import make_optimal
from .quadratic import Quadratic

INF = math.inf
# This many sweeps are applied to the whole matrix together, as one matrix product.
PENDING_SWEEPS = 128


class Tableau:
    """The Gram matrix G, swept on the active columns A, as in stepwise regression.

    With H the inverse of G's active part, it holds −H between active columns, H·G between an active column
    and another, and G − G·H·G between two others. A sweep subtracts one outer product. These are kept in a
    list, since a knot reads only one row.
    """

    def __init__(self, gram: Array, active: Indices, factor: Array) -> None:
        """`factor` is a W with H = W·Wᵀ."""
        self.matrix, self.current = gram, np.ones(len(gram))  # 0 where `matrix` is out of date
        self.count = len(active)
        self.vectors = np.empty((self.count + PENDING_SWEEPS, len(gram)))
        self.scales = np.ones(len(self.vectors))
        if self.count:
            np.matmul(factor.T, gram[active], out=self.vectors[: self.count])
            self.vectors[: self.count, active], self.current[active] = -factor.T, 0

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

    It follows wⱼ for an active column and cⱼ for any other, each as base + t·slope. A column causes no
    knot if at t = 0 that would lie between `low` and `high`.
    """

    def __init__(self, loss: Quadratic, start: Array | None = None, threshold: float = INF) -> None:
        """From the top of the path, or from its solution `start` at `threshold`."""
        p = len(loss.xy)
        active, factor = np.arange(0) if start is None else start.nonzero()[0], None
        if len(active):
            factor = inverse_factor(submatrix(loss.gram, active))
        if factor is None:
            active, factor, threshold = active[:0], np.empty((0, 0)), INF
        self.tableau, self.now, self.room = Tableau(loss.gram, active, factor), threshold, loss.largest_rank
        self.squares, self.noise = loss.gram.diagonal(), 16 * EPS * loss.target_size * loss.sizes
        self.state = np.zeros((3, p))
        self.base, self.slope, self.signs = self.state
        self.base[:], self.inactive = loss.xy, np.ones(p)
        self.low, self.high = -self.noise, self.noise.copy()
        if start is not None and len(active):
            signs = self.signs[active] = np.sign(start[active])
            self.inactive[active], self.room = 0, self.room - len(active)
            self.state[:2] *= self.inactive
            self.state[:2] -= (
                np.array([loss.xy[active], -signs]) @ factor @ self.tableau.vectors[: len(active)]
            )
            self.low[active], self.high[active] = np.where(signs > 0, 0, -INF), np.where(signs > 0, INF, 0)
        self.blocked: list[int] = []
        self.events: list[tuple[float, int]] = []

    def follow(self, thresholds: Array) -> Array:
        """w at each of the falling `thresholds`, shape (k, p)."""
        base, slope, now = self.base, self.slope, self.now
        waiting, done = [-INF, *thresholds.tolist()[::-1]], 0
        found = np.empty((len(thresholds), *self.state.shape))
        with np.errstate(all="ignore"):
            # Rounding can make a nearly singular path go round in circles, so the knots are limited.
            for _ in range(50 * len(base)):
                inverse_knots = np.copysign(self.inactive, base)  # a correlation meets ±t, a coefficient 0
                inverse_knots -= slope
                inverse_knots /= base
                np.putmask(inverse_knots, (base <= self.high) & (base >= self.low), INF)
                j = int(inverse_knots.argmin())
                if inverse_knots.item(j) * now > 1:
                    now = 1 / inverse_knots.item(j)
                else:  # of tied knots always take the first, which rules out a cycle (Murty's rule)
                    j = int((inverse_knots <= max(1 / now, inverse_knots[j])).argmax())
                while waiting[-1] >= now:
                    found[done], done = self.state, done + 1
                    waiting.pop()
                if done == len(found):
                    break
                if self._enter(j) if self.inactive.item(j) else self._leave(j):
                    self.events.append((now, j))
        found[done:] = self.state
        heights, signs = found[:, 0], found[:, 2]
        values = heights + thresholds[:, None] * found[:, 1]
        # At its own knot, or all through a tie, a coefficient is zero whatever rounding has left of it.
        negligible = 4 * self.noise / (self.squares + (self.squares == 0))
        return np.where(values * signs > 8 * EPS * np.abs(heights) + negligible, values, 0)

    def _enter(self, j: int) -> bool:
        """A column that the active ones already span waits until one of them leaves."""
        row = self.tableau.row(j)
        self.low[j], self.high[j] = -INF, INF
        if not (self.room > 0 and row.item(j) > 1e-14 * self.squares.item(j)):
            self.blocked.append(j)
            return False
        sign = math.copysign(1, self.base.item(j))
        self._move(j, row, sign, True)
        self.signs[j], self.inactive[j], self.room = sign, 0, self.room - 1
        (self.low if sign > 0 else self.high)[j] = 0
        return True

    def _leave(self, j: int) -> bool:
        self._move(j, self.tableau.row(j), 0, False)
        self.slope[j] += self.signs.item(j)
        self.signs[j], self.inactive[j], self.room = 0, 1, self.room + 1
        for column in (j, *self.blocked):
            self.low[column], self.high[column] = -self.noise[column], self.noise[column]
        self.blocked.clear()
        return True

    def _move(self, j: int, row: Array, goal: float, entering: bool) -> None:
        """Move along the tableau's row until what is followed for column j equals goal·t."""
        base, slope, pivot = self.base, self.slope, row.item(j)
        height, gradient = base.item(j) / pivot, (slope.item(j) - goal) / pivot
        self.tableau.sweep(j, entering)
        base[j] = slope[j] = 0
        base -= height * row
        slope -= gradient * row


def follow_path(loss: Quadratic, thresholds: Array, start: Array | None = None, above: float = INF) -> Array:
    """The lasso's w at each of the falling `thresholds`: read off the path, then checked."""
    return make_optimal(loss, thresholds, 0 * thresholds, Homotopy(loss, start, above).follow(thresholds))
