"""Sparse paths on a table with more columns than rows, where most columns never enter.

Each stretch of the path is solved on a working set: the active columns and those closest to entering. One
matrix product then checks the others, and the stretch is kept as far as none of them should have entered.
"""

import math
from collections.abc import Callable

import numpy as np

from ..arrays import Array, Indices, Mask
from ..penalty import Problem
from .homotopy import Homotopy, follow_path
from .optimality import TOLERANCE, rounding_of
from .quadratic import Quadratic
from .square_root import SquareRoot

# Takes the loss, falling thresholds, and the solution at a threshold above them. Gives w at each.
Solver = Callable[[Quadratic, Array, Array, float], Array]

# Up to this many columns, or this many for each row, it is quicker to solve on all of them.
FEW_COLUMNS, FEW_FOR_A_ROW = 300, 3
# How close a column is to entering tells little about a far smaller threshold, so stops are put between.
LARGEST_FALL, DEEPEST_STOP = 0.8, 1e-4
FIRST_STRETCH = 16


class WorkingSet:
    """Some columns of a wide problem, with the others held at 0."""

    def __init__(self, problem: Problem, rows: SquareRoot, columns: Indices) -> None:
        self.rows, self.columns, self.picked = rows, columns, rows.matrix[:, columns]
        self.sizes = np.sqrt(problem.diagonal)
        self.loss = Quadratic(
            self.picked.T @ self.picked, problem.xy[columns], problem.target_size, problem.largest_rank
        )

    def check(self, thresholds: Array, found: Array) -> tuple[Array, Mask]:
        """The size of all columns' correlations at the solutions `found`, and which should have entered."""
        correlations = (self.rows.target - found @ self.picked.T) @ self.rows.matrix
        missed = np.abs(correlations, out=correlations) > thresholds[:, None] * (1 + TOLERANCE)
        missed[:, self.columns] = False
        suspects = np.flatnonzero(missed.any(axis=0))
        rounding = np.outer(4 * rounding_of(self.loss, found), self.sizes[suspects])
        missed[:, suspects] &= correlations[:, suspects] > thresholds[:, None] + rounding
        return correlations, missed


def solve_screened(problem: Problem, thresholds: Array, solve: Solver) -> Array:
    """w at each of the `thresholds`, shape (k, p)."""
    if (thresholds[1:] > thresholds[:-1]).any():
        order = np.argsort(-thresholds)
        return solve_screened(problem, thresholds[order], solve)[np.argsort(order)]
    scores = np.abs(problem.xy)
    start, now = np.zeros(len(scores)), float(scores.max(initial=0))
    if (rows := _rows_to_screen(problem)) is None:
        return solve(problem.quadratic, thresholds, start, now)
    stops, wanted = _with_stops_between(thresholds, now)
    coefs, needed, done, length = np.zeros((len(stops), len(start))), start != 0, 0, FIRST_STRETCH
    while done < len(stops):
        count = min(len(start), 4 * math.isqrt(len(start)) + int(np.count_nonzero(needed)))
        columns = np.sort(np.argpartition(np.where(needed, -np.inf, -scores), count - 1)[:count])
        working, stretch = WorkingSet(problem, rows, columns), stops[done : done + length]
        found = solve(working.loss, stretch, start[columns], now)
        correlations, missed = working.check(stretch, found)
        good = int(np.append(missed.any(axis=1), True).argmax())
        coefs[done : done + good, columns] = found[:good]
        done += good
        if good:
            start, now = coefs[done - 1], min(now, stops.item(done - 1))
            needed = start != 0
        else:
            needed[columns] = True
        if good < len(stretch):
            needed |= missed[good]
        else:
            length += length // 3
        scores = correlations[min(good + 4, len(stretch) - 1)]  # what was not kept still shows what is coming
    return coefs if len(stops) == len(thresholds) else coefs[wanted]


def lasso_events(problem: Problem) -> list[tuple[float, int]]:
    """Each knot of the whole lasso path: its threshold and its column.

    Correlations are straight between knots, so a column that stays out at every knot never enters.
    """
    if (rows := _rows_to_screen(problem)) is None:
        return _events(problem.quadratic)
    grid = np.abs(problem.xy).max() * np.append(0.9 ** np.arange(100), 0)
    chosen = solve_screened(problem, grid, follow_path).any(axis=0)
    while True:
        columns = np.flatnonzero(chosen)
        working = WorkingSet(problem, rows, columns)
        events = _events(working.loss)
        knots = np.array([*(threshold for threshold, _ in events), 0])
        missed = working.check(knots, follow_path(working.loss, knots))[1].any(axis=0)
        if not missed.any():
            return [(threshold, int(columns[j])) for threshold, j in events]
        chosen |= missed


def _rows_to_screen(problem: Problem) -> SquareRoot | None:
    return problem.rows if len(problem.xy) > max(FEW_COLUMNS, FEW_FOR_A_ROW * problem.moments.rows) else None


def _events(loss: Quadratic) -> list[tuple[float, int]]:
    walk = Homotopy(loss)
    walk.follow(np.zeros(1))
    return walk.events


def _with_stops_between(thresholds: Array, top: float) -> tuple[Array, Indices]:
    """Falling thresholds with no long fall between two, and where the given ones are among them."""
    stops, wanted, last = [], [], top
    for threshold in thresholds.tolist():
        while (last := last * LARGEST_FALL) > threshold and last > top * DEEPEST_STOP:
            stops.append(last)
        wanted.append(len(stops))
        stops.append(threshold)
        last = min(threshold, top)
    return np.array(stops), np.array(wanted)
