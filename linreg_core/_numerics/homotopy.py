"""Following the lasso's solution as its threshold t = α/2 falls.

w is optimal when the correlation c = xy − gram·w equals t·sign(wⱼ) for each active weight (wⱼ ≠ 0), and
lies within ±t for the others. While the active set stays the same, w and c are straight lines in t. They
bend at a knot: where a correlation reaches ±t and its weight enters, or a weight reaches 0 and leaves.
"""

import math

import numpy as np

from ..arrays import EPS, Array
from ..penalty import Problem

INF = math.inf


class Homotopy:
    """A walk down the path. `events` lists each knot passed: its threshold, and the column concerned.

    Each active weight has a slot. The quantities followed are the p correlations, then −w of each slot.
    Each is line[0] + t·line[1], and causes no knot if at t = 0 it would lie between `low` and `high`.

    A row of `basis` is a unit vector in the span of the active columns, orthogonal to the other rows.
    It is stored as its products with all columns (for wide data: as itself, which is shorter), followed
    by its recipe: how much it takes of the column in each slot.
    """

    def __init__(self, problem: Problem) -> None:
        p = self.p = len(problem.xy)
        slots = min(p, problem.moments.rows - 1 + problem.penalize_intercept)
        self.rows = None if problem.rows is None else np.ascontiguousarray(problem.rows.matrix)
        self.vectors = problem.gram if self.rows is None else self.rows.T
        self.width, self.count = self.vectors.shape[1], 0
        self.basis = np.zeros((slots, self.width + slots))
        self.diagonal = problem.diagonal
        self.state = np.zeros((4, p + slots))  # the line, then each slot's sign and column
        self.line, self.signs, self.columns = self.state[:2], self.state[2, p:], self.state[3, p:]
        self.line[0, :p], self.columns[:] = problem.xy, p
        self.free = list(range(slots))[::-1]
        self.noise = 16 * EPS * problem.target_size * np.sqrt(problem.diagonal)
        self.negligible = np.zeros(p + 1)  # weights too small to change any prediction
        np.divide(4 * self.noise, problem.diagonal, out=self.negligible[:p], where=problem.diagonal > 0)
        self.high = np.concatenate([self.noise, np.full(slots, INF)])
        self.low = -self.high
        self.blocked: list[int] = []
        self.events: list[tuple[float, int]] = []

    def follow(self, thresholds: Array) -> Array:
        """The weights at each of the falling `thresholds`, shape (k, p)."""
        p, (base, slope) = self.p, self.line
        bounded = np.zeros(len(base))  # a correlation meets ±t, a weight meets 0
        bounded[:p] = 1
        waiting, now = thresholds.tolist()[::-1], INF
        found = np.empty((len(waiting), 4, len(base) - p))
        with np.errstate(all="ignore"):
            # Rounding can make a nearly singular path go round in circles, so the knots are limited.
            for _ in range(50 * len(self.basis) + 50 if p else 0):
                wrong = (base > self.high) | (base < self.low)
                inverse_knots = np.where(wrong, (np.copysign(bounded, base) - slope) / base, INF)
                j = int(inverse_knots.argmin())
                if inverse_knots.item(j) * now > 1:
                    now = 1 / inverse_knots.item(j)
                else:  # of tied knots always take the first, which rules out a cycle (Murty's rule)
                    j = int((inverse_knots <= max(1 / now, inverse_knots[j])).argmax())
                first = len(found) - len(waiting)
                while waiting and waiting[-1] >= now:
                    waiting.pop()
                found[first : len(found) - len(waiting)] = self.state[:, p:]
                if not waiting:
                    break
                if (column := self._add(j) if j < p else self._remove(j - p)) is not None:
                    self.events.append((now, column))
        found[len(found) - len(waiting) :] = self.state[:, p:]
        heights, changes = -found[:, 0], thresholds[:, None] * found[:, 1]
        values = heights - changes
        # At its own knot, or all through a tie, a weight is zero whatever rounding has left of it.
        columns = found[:, 3].astype(np.intp)
        values[values * found[:, 2] <= 8 * EPS * np.abs(heights) + self.negligible[columns]] = 0
        weights = np.zeros((len(found), p + 1))
        weights[np.arange(len(found))[:, None], columns] = values
        return weights[:, :p]

    def _followed(self, row: Array) -> Array:
        """A row of `basis` as its products with all columns, then its recipe."""
        if self.rows is None:
            return row
        return np.concatenate([row[: self.width].dot(self.rows), row[self.width :]])

    def _add(self, j: int) -> int | None:
        """One step of Gram-Schmidt. A column that the active ones already span waits until one leaves."""
        basis, width, vector = self.basis[: self.count], self.width, self.vectors[j]
        shares = basis[:, j] if self.rows is None else basis[:, :width] @ vector
        row = (-shares).dot(basis)
        row[:width] += vector
        left = row.item(j) if self.rows is None else row[:width].dot(row[:width])
        self.low[j], self.high[j] = -INF, INF
        if not self.free or left <= 1e-14 * self.diagonal.item(j):
            self.blocked.append(j)
            return None
        slot, line = self.free.pop(), self.line
        sign = math.copysign(1, line.item(0, j))
        row[width + slot] = 1
        np.multiply(row, left**-0.5, out=self.basis[self.count])
        self.count += 1
        # Move along the new direction until column j's correlation is sign·t.
        line -= np.array([[line.item(0, j) / left], [(line.item(1, j) - sign) / left]]) * self._followed(row)
        self.signs[slot], self.columns[slot] = sign, j
        (self.high if sign > 0 else self.low)[self.p + slot] = 0
        return j

    def _remove(self, slot: int) -> int:
        """Reflect the basis so that only its last vector uses the slot, and drop that vector."""
        basis, j, place = self.basis[: self.count], int(self.columns[slot]), self.p + slot
        mirror = basis[:, self.width + slot].copy()
        length = math.copysign(math.sqrt(mirror.dot(mirror)), mirror[-1])
        mirror[-1] += length
        basis -= (mirror / (length * mirror[-1]))[:, None] * mirror.dot(basis)
        self.line += (self.line[:, place, None] / length) * self._followed(basis[-1])
        self.count -= 1
        basis[:, self.width + slot] = self.state[:3, place] = 0
        self.columns[slot], self.low[place], self.high[place] = self.p, -INF, INF
        self.free.append(slot)
        for column in (j, *self.blocked):
            self.low[column], self.high[column] = -self.noise[column], self.noise[column]
        self.blocked.clear()
        return j
