"""Ridge regression: minimize J + (α/2)·‖w‖₂², whose solution is w = (gram + α·I)⁻¹·xy.

gram is XᵀX / m and xy is Xᵀy / m, with X and y centred. `textbook.ridge` solves that for one α.
"""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, as_nonnegative
from .moments import Moments, moments
from .penalty import Path, Problem, falling_grid

# Up to this condition number of gram + α·I, its eigenvalues give eight or more digits.
LARGEST_CONDITION = 2e7


def ridge_path(
    X: ArrayLike,
    y: ArrayLike,
    alphas: ArrayLike | None = None,
    *,
    weights: ArrayLike | None = None,
    standardize: bool = True,
    penalize_intercept: bool = False,
) -> Path:
    """Ridge fits of y (m,) on X (m, n) at each α ≥ 0; by default 100, from nearly flat to nearly free."""
    sums = moments(X, y, weights=weights)
    return ridge_from_moments(sums, alphas, standardize=standardize, penalize_intercept=penalize_intercept)


def ridge_from_moments(
    moments: Moments,
    alphas: ArrayLike | None = None,
    *,
    standardize: bool = True,
    penalize_intercept: bool = False,
) -> Path:
    """`ridge_path` at a cost that does not depend on m."""
    problem = Problem(moments, standardize, bool(penalize_intercept))
    alphas = ridge_grid(problem) if alphas is None else as_nonnegative(alphas, "alphas")
    return Path(alphas, *problem.models(solve_ridge(problem, alphas)))


def ridge_grid(problem: Problem) -> Array:
    """From far above the largest eigenvalue to far below the smallest variance."""
    variances = problem.diagonal[problem.diagonal > 0]
    return (
        falling_grid(100 * variances.sum(), 1e-4 * variances.min())
        if len(variances)
        else falling_grid(100, 1e-4)
    )


def solve_ridge(problem: Problem, alphas: Array) -> Array:
    """Along an eigenvector with eigenvalue λ, ridge divides by λ + α: one decomposition serves every α."""
    if not problem.diagonal.any():
        return np.zeros((len(alphas), len(problem.diagonal)))
    if not problem.moments.is_wide:
        curvatures, axes = np.linalg.eigh(problem.gram)
        projections, directions = problem.xy @ axes, axes.T
    else:  # (AᵀA + α·I)⁻¹·Aᵀ = Aᵀ·(A·Aᵀ + α·I)⁻¹, and A·Aᵀ is only m×m
        matrix, units, target = problem.rows
        matrix = matrix * units
        curvatures, axes = np.linalg.eigh(matrix @ matrix.T)
        projections, directions = target @ axes, axes.T @ matrix
    easy = (curvatures[0] + alphas) > (curvatures[-1] + alphas) / LARGEST_CONDITION
    coefs = (projections / np.where(easy[:, None], curvatures + alphas[:, None], np.inf)) @ directions
    for i in np.flatnonzero(~easy):
        coefs[i] = problem.root.solve(alphas[i])
    coefs[:, problem.diagonal == 0] = 0
    return coefs
