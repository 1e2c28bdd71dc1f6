"""Sparse paths on a table with more columns than rows, where most columns never enter.

Each stretch of the path is solved on a working set: the active columns and those closest to entering. One
matrix product then checks the others, and the stretch is kept as far as none of them should have entered.
"""

import math
from collections.abc import Callable

import numpy as np

from ..arrays import Array, Indices
from ..penalty import Problem
from .homotopy import Homotopy, follow_path
from .optimality import TOLERANCE, rounding_of
from .quadratic import Quadratic

# Takes the loss, falling thresholds, and the solution at a threshold above them, with its zeros last.
Solver = Callable[[Quadratic, Array, Array, float], Array]

# Up to this many columns, or this many for each row, it is quicker to solve on all of them.
FEW_COLUMNS, FEW_FOR_A_ROW = 300, 3
# How close a column is to entering tells little about a far smaller threshold, so stops are put between.
LARGEST_FALL, DEEPEST_STOP = 0.8, 1e-4
FIRST_STRETCH = 16


class Screen:
    """A wide problem, and the working set to which it was last narrowed."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.sizes = problem, np.sqrt(problem.diagonal)
        self.matrix, self.units, self.target = problem.rows
        # Single precision rules out most columns in half the time. The largest is scaled to size 1.
        self.largest, self.rough = self.sizes.max() or 1.0, np.empty(self.matrix.shape, np.float32)
        np.multiply(self.matrix, self.units / self.largest, out=self.rough)

    def narrow(self, columns: Indices) -> Quadratic:
        """The loss over these columns, with the others held at 0."""
        problem, picked = self.problem, self.matrix[:, columns] * self.units[columns]
        self.loss = Quadratic(
            picked.T @ picked, problem.xy[columns], problem.target_size, problem.largest_rank
        )
        self.columns, self.picked = columns, picked
        return self.loss

    def check(self, thresholds: Array, found: Array) -> tuple[Array, Indices, Indices]:
        """How near each column is to entering, shape (k, p), and each miss: its solution and its column."""
        residuals = self.target - found @ self.picked.T
        lengths = np.sqrt(np.vecdot(residuals, residuals))[:, None] + 1e-300
        scores = np.abs((residuals / lengths).astype(np.float32) @ self.rough)
        # No score exceeds 1, and each of a score's terms can add one rounding.
        limits = np.minimum(thresholds[:, None], 2 * self.largest * lengths) / self.largest / lengths
        limits -= (len(self.target) + 4) * 2.0**-23
        close = (scores > limits.astype(np.float32)).any(axis=0)
        close[self.columns] = False
        suspects = close.nonzero()[0]
        excess = np.abs(residuals @ self.matrix[:, suspects]) * self.units[suspects]
        excess -= 4 * rounding_of(self.loss, found)[:, None] * self.sizes[suspects]
        solutions, missed = (excess > thresholds[:, None] * (1 + TOLERANCE)).nonzero()
        return scores, solutions, suspects[missed]


def solve_screened(problem: Problem, thresholds: Array, solve: Solver) -> Array:
    """w at each of the `thresholds`, shape (k, p)."""
    if (thresholds[1:] > thresholds[:-1]).any():
        order = np.argsort(-thresholds)
        return solve_screened(problem, thresholds[order], solve)[np.argsort(order)]
    scores = np.abs(problem.xy)
    start, now = np.zeros(len(scores)), float(scores.max(initial=0))
    if not _is_worth_screening(problem):
        return solve(problem.quadratic, thresholds, start, now)
    screen, (stops, wanted) = Screen(problem), _with_stops_between(thresholds, now)
    coefs, needed, done, length = np.zeros((len(stops), len(start))), start != 0, 0, FIRST_STRETCH
    candidates = problem.moments.rows // 2 + math.isqrt(2 * len(start))
    while done < len(stops):
        count = min(len(start), candidates + int(np.count_nonzero(needed)))
        scores[needed] = np.inf
        columns = np.argpartition(scores, -count)[-count:]
        columns = columns[np.lexsort([columns, start[columns] == 0])]  # the active ones first
        # A short remainder joins the last stretch.
        stretch = stops[done : done + length] if len(stops) - done > 1.4 * length else stops[done:]
        found = solve(screen.narrow(columns), stretch, start[columns], now)
        all_scores, solutions, missed = screen.check(stretch, found)
        good = solutions.item(0) if len(missed) else len(stretch)
        coefs[done : done + good, columns] = found[:good]
        done += good
        if good:
            start, now = coefs[done - 1], min(now, stops.item(done - 1))
            needed = start != 0
        else:
            needed[columns] = True
        needed[missed[solutions == good]] = True
        length += 0 if len(missed) else length // 3
        scores = all_scores[min(good + 4, len(stretch) - 1)]  # what was not kept still shows what is coming
    return coefs if len(stops) == len(thresholds) else coefs[wanted]


def lasso_events(problem: Problem) -> list[tuple[float, int]]:
    """Each knot of the whole lasso path: its threshold and its column.

    Correlations are straight between knots, so a column that stays out at every knot never enters.
    """
    if not _is_worth_screening(problem):
        return _events(problem.quadratic)
    grid = np.abs(problem.xy).max() * np.append(0.9 ** np.arange(100), 0)
    screen, columns = Screen(problem), np.flatnonzero(solve_screened(problem, grid, follow_path).any(axis=0))
    while True:
        events = _events(loss := screen.narrow(columns))
        knots = np.array([*(threshold for threshold, _ in events), 0])
        if not len(missed := screen.check(knots, follow_path(loss, knots))[2]):
            return [(threshold, int(columns[j])) for threshold, j in events]
        columns = np.union1d(columns, missed)


def _is_worth_screening(problem: Problem) -> bool:
    return len(problem.xy) > max(FEW_COLUMNS, FEW_FOR_A_ROW * problem.moments.rows)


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
