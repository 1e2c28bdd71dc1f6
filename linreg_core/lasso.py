"""The lasso: minimize J + (α/2)·‖w‖₁, which sets some coefficients to exactly zero.

At the solution, each feature's mean product with the residuals is (α/2)·sign(wⱼ), or lies within ±α/2 where
wⱼ = 0. `textbook.lasso` gets there by soft-thresholding. Here the solution is followed exactly as α falls.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ._numerics.homotopy import follow_path
from ._numerics.screening import lasso_events, solve_screened
from .arrays import Array, as_nonnegative
from .errors import DataError
from .lazy import cached_property
from .moments import Moments, moments
from .penalty import Path, Problem, falling_grid


@dataclass(frozen=True, eq=False)
class LassoPath(Path):
    """`knots` and `entry_order` describe the whole path down to α = 0, and are computed when first read."""

    problem: Problem = field(repr=False)

    @cached_property
    def _events(self) -> list[tuple[float, int]]:
        return [(2 * threshold, column) for threshold, column in lasso_events(self.problem)]

    @property
    def knots(self) -> Array:
        """The α, falling, at which a coefficient enters or leaves."""
        knots = np.array([alpha for alpha, _ in self._events])
        return knots[np.diff(knots, prepend=np.inf) < -1e-12 * knots]  # a tie is one knot

    @property
    def entry_order(self) -> tuple[int, ...]:
        """Columns of X in the order in which they first enter."""
        columns = dict.fromkeys(column - self.problem.penalize_intercept for _, column in self._events)
        return tuple(column for column in columns if column >= 0)


def lasso_path(
    X: ArrayLike,
    y: ArrayLike,
    alphas: ArrayLike | None = None,
    *,
    weights: ArrayLike | None = None,
    standardize: bool = True,
    penalize_intercept: bool = False,
) -> LassoPath:
    """Lasso fits of y (m,) on X (m, n) at each α ≥ 0; by default 100, falling from where all are zero."""
    sums = moments(X, y, weights=weights)
    return lasso_from_moments(sums, alphas, standardize=standardize, penalize_intercept=penalize_intercept)


def lasso_from_moments(
    moments: Moments,
    alphas: ArrayLike | None = None,
    *,
    standardize: bool = True,
    penalize_intercept: bool = False,
) -> LassoPath:
    """`lasso_path` at a cost that does not depend on m."""
    problem = Problem(moments, standardize, bool(penalize_intercept))
    alphas = lasso_grid(problem) if alphas is None else as_nonnegative(alphas, "alphas")
    return LassoPath(alphas, *problem.models(solve_lasso(problem, alphas)), problem)


def lasso_grid(problem: Problem) -> Array:
    """Down from the α at which the first coefficient enters: twice the largest |xy|."""
    top = 2 * float(np.abs(problem.xy).max(initial=0)) or 1.0
    return falling_grid(top, top * (1e-3 if problem.moments.is_wide else 1e-4))


def solve_lasso(problem: Problem, alphas: Array) -> Array:
    """w at each α, shape (k, p)."""
    require_resolvable(problem, alphas.min() / 2)
    return solve_screened(problem, alphas / 2, follow_path)


def require_resolvable(problem: Problem, threshold: float) -> None:
    """A penalized intercept keeps the means in `gram`, where huge ones swallow what a small α would fit."""
    if problem.penalize_intercept and not problem.standardize:
        scale = problem.moments.x_scale
        swallowed = scale[scale < 1e-6 * np.abs(problem.moments.x_mean)]
        if threshold < swallowed.max(initial=0) * problem.target_size:
            raise DataError(
                "ill_conditioned",
                "a column's mean is over a million times its σ: standardize, or leave the intercept free",
            )
