"""The elastic net: minimize J + (α/2)·(ρ·‖w‖₁ + (1 − ρ)·‖w‖₂²), where ρ is `l1_ratio`.

ρ = 0 is ridge and ρ = 1 is the lasso. In between, some coefficients are exactly zero, as in the lasso,
and correlated features share their effect, as in ridge.
"""

from numpy.typing import ArrayLike

from ._numerics.pivoting import solve_by_pivoting
from ._numerics.quadratic import Quadratic
from ._numerics.screening import solve_screened
from .arrays import Array, as_nonnegative
from .lasso import lasso_grid, require_resolvable, solve_lasso
from .moments import Moments, moments
from .penalty import Path, Problem, falling_grid, l1_share
from .ridge import ridge_grid, solve_ridge


def elastic_net_path(
    X: ArrayLike,
    y: ArrayLike,
    alphas: ArrayLike | None = None,
    *,
    l1_ratio: float = 0.5,
    weights: ArrayLike | None = None,
    standardize: bool = True,
    penalize_intercept: bool = False,
) -> Path:
    """Fits of y (m,) on X (m, n) at each α ≥ 0; by default 100, falling from where all are zero."""
    sums = moments(X, y, weights=weights)
    return elastic_net_from_moments(
        sums, alphas, l1_ratio=l1_ratio, standardize=standardize, penalize_intercept=penalize_intercept
    )


def elastic_net_from_moments(
    moments: Moments,
    alphas: ArrayLike | None = None,
    *,
    l1_ratio: float = 0.5,
    standardize: bool = True,
    penalize_intercept: bool = False,
) -> Path:
    """`elastic_net_path` at a cost that does not depend on m."""
    share = l1_share("elastic_net", l1_ratio)
    problem = Problem(moments, standardize, bool(penalize_intercept))
    alphas = elastic_net_grid(problem, share) if alphas is None else as_nonnegative(alphas, "alphas")
    return Path(alphas, *problem.models(solve_elastic_net(problem, alphas, share)))


def elastic_net_grid(problem: Problem, l1_ratio: float) -> Array:
    """From where every coefficient is zero, down to where neither part of the penalty does much.

    The lasso's α is in the units of y and ridge's is not, so either may be the last to let go.
    """
    if l1_ratio in (0, 1):
        return lasso_grid(problem) if l1_ratio else ridge_grid(problem)
    lasso, ridge = lasso_grid(problem), ridge_grid(problem)
    return falling_grid(lasso[0] / l1_ratio, min(lasso[-1] / l1_ratio, 10 * ridge[-1] / (1 - l1_ratio)))


def solve_elastic_net(problem: Problem, alphas: Array, l1_ratio: float) -> Array:
    """w at each α, shape (k, p)."""
    if l1_ratio in (0, 1):
        return solve_lasso(problem, alphas) if l1_ratio else solve_ridge(problem, alphas)
    require_resolvable(problem, alphas.min() * l1_ratio / 2)

    def solve(loss: Quadratic, thresholds: Array, start: Array, _: float) -> Array:
        ridges = thresholds * (2 * (1 - l1_ratio) / l1_ratio)
        return solve_by_pivoting(loss, thresholds, ridges, start)

    return solve_screened(problem, alphas * l1_ratio / 2, solve)
