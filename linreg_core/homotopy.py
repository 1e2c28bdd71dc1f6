"""Following the lasso's solution as its threshold t = α/2 falls.

w is optimal when the correlation c = pull − gram·w equals t·sign(wⱼ) for each active weight (wⱼ ≠ 0) and
lies within ±t for the others. While the active set stays the same, both w and c are straight lines in t.
The lines bend at a knot, where a correlation reaches ±t and its weight enters, or a weight reaches 0 and leaves.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .arrays import EPS, Array
from .penalty import Problem


class Segment(NamedTuple):
    """For thresholds down to `end`, w = line[0] + t·line[1]. At `end`, `column` enters or leaves."""

    end: float
    line: Array
    column: int


class ActiveSet:
    """The active columns, factorized so that one more or one fewer costs a single sweep.

    With any M such that MᵀM = (gram of the active columns)⁻¹, column j of `factor` is M's column if j is
    active, and M·gram[active, j] if not. Likewise column j of `line` describes wⱼ if j is active, else cⱼ.
    """

    def __init__(self, problem: Problem) -> None:
        size = len(problem.pull)
        self.problem = problem
        self.rows = None if problem.rows is None else np.ascontiguousarray(problem.rows.matrix)
        self.capacity = min(size, problem.moments.rows - 1 + problem.penalize_intercept)
        self.factor = np.zeros((self.capacity, size))
        self.count = 0
        self.signs, self.idle = np.zeros(size), np.ones(size)
        self.line = np.array([problem.pull, np.zeros(size)])

    def products(self, j: int) -> Array:
        return self.problem.gram[j] if self.rows is None else self.rows[:, j].dot(self.rows)

    def add(self, j: int, sign: float) -> bool:
        """Make column j active, unless it is a combination of the active ones."""
        factor = self.factor[: self.count]
        shares, products = factor[:, j].copy(), self.products(j)
        left = products.item(j) - shares.dot(shares)
        if self.count == self.capacity or left <= 1e-14 * products.item(j):
            return False
        factor[:, j] = 0
        row = products * self.idle
        row -= shares.dot(factor)
        row[j] = 1
        line = self.line
        base, slope = line.item(0, j) / left, (line.item(1, j) - sign) / left
        # Active weights gain what the row says, and idle correlations lose it.
        self.signs[j], self.idle[j] = sign, 0
        line[0, j] = line[1, j] = 0
        line += np.array([[base], [slope]]) * (row * (1 - 2 * self.idle))
        self.factor[self.count] = row / math.sqrt(left)
        self.count += 1
        return True

    def remove(self, j: int) -> None:
        factor = self.factor[: self.count]
        # A reflection gathers column j in the last row, which is then the row that `add` would have made.
        mirror = factor[:, j].copy()
        length = math.copysign(math.sqrt(mirror.dot(mirror)), mirror[-1])
        mirror[-1] += length
        factor -= (mirror / (length * mirror[-1]))[:, None] @ mirror.dot(factor)[None]
        row = factor[-1] / -length
        base, slope = self.line[:, j]
        self.line -= np.array([[base], [slope]]) * (row * (1 - 2 * self.idle))
        self.line[:, j] = base / length**2, slope / length**2 + self.signs[j]
        self.signs[j], self.idle[j] = 0, 1
        self.count -= 1
        factor[:-1, j] = factor[:-1].dot(self.products(j) * (1 - self.idle))


def segments(problem: Problem) -> Iterator[Segment]:
    """The whole path, from w = 0 down to t = 0."""
    active = ActiveSet(problem)
    y_size = math.sqrt(
        problem.moments.yy / problem.moments.rows + problem.penalize_intercept * problem.moments.y_mean**2
    )
    noise = 16 * EPS * y_size * np.sqrt(problem.diagonal)
    blocked = np.zeros(len(noise), dtype=bool)
    threshold = math.inf
    for _ in range(100 * len(noise) + 100):
        if not len(noise):
            break
        base, slope = active.line
        side = np.sign(base)
        # Only what would be wrong at t = 0 can cause a knot: a correlation left over, or a weight past zero.
        wrong = np.where(active.idle, np.abs(base) > noise, side * active.signs < 0) & ~blocked
        with np.errstate(all="ignore"):
            knots = np.where(wrong, np.abs(base) / np.maximum(active.idle - side * slope, 0), 0)
        j = int(np.minimum(knots, threshold).argmax())
        if not knots[j]:
            break
        line = active.line * (1 - active.idle)
        if active.signs[j]:
            active.remove(j)
            blocked[:] = False
        elif not active.add(j, side[j]):
            blocked[j] = True
            continue
        threshold = min(threshold, knots[j])
        yield Segment(threshold, line, j)
    yield Segment(0.0, active.line * (1 - active.idle), -1)
