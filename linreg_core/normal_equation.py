"""The fast route to least squares: solve DᵀD·θ = Dᵀy, and judge whether the answer can be trusted."""

import numpy as np

from .arrays import EPS, Array
from .exact import Doubled
from .gram import shifted_blocks
from .solution import Solution

# The route is taken only if it expects every coefficient and standard error to be this accurate.
TOLERANCE = 2e-12


def whiten(gram: Array) -> tuple[Array, float]:
    """Upper triangular W with Wᵀ·gram·W = I, and by how much rounding in `gram` is magnified in W·Wᵀ."""
    norms = np.sqrt(gram.diagonal())
    if not norms.all():
        return gram, np.inf
    try:
        whitener = invert_triangle(np.linalg.cholesky(gram / norms / norms[:, None]).T)
    except np.linalg.LinAlgError:
        return gram, np.inf
    inverse = whitener @ whitener.T
    return whitener / norms[:, None], float((np.vecdot(inverse, inverse) / inverse.diagonal()).max(initial=1))


def invert_triangle(upper: Array) -> Array:
    """numpy has only a general inverse: working by halves spares it most of the zeros."""
    if len(upper) <= 48:
        return np.linalg.inv(upper)
    half, inverse = len(upper) // 2, np.zeros(upper.shape)
    first = inverse[:half, :half] = invert_triangle(upper[:half, :half])
    second = inverse[half:, half:] = invert_triangle(upper[half:, half:])
    inverse[:half, half:] = -(first @ upper[:half, half:]) @ second
    return inverse


def solve_normal_equation(X: Array, y: Array, origin: Array, gram: Array, intercept: bool) -> Solution | None:
    """The solution from `gram` of [1, X − origin, y − origin], or None if it would not keep 11 digits."""
    used = slice(0 if intercept else 1, -1)
    triangle, magnification = whiten(gram[used, used])
    if 4 * EPS * magnification > TOLERANCE:
        return None
    whitener = triangle if intercept else np.concatenate([np.zeros((1, len(triangle))), triangle])
    effects = gram[-1, :-1] @ whitener
    theta = whitener @ effects

    # One step of refinement on the rows removes the error that forming DᵀD brought in.
    pull, rss = np.zeros(len(theta)), 0.0
    for features, residuals in shifted_blocks(X, y, origin):
        residuals -= features @ theta[1:]
        residuals -= theta[0]
        pull[0] += residuals.sum()
        pull[1:] += residuals @ features
        rss += float(residuals @ residuals)
    theta += whitener @ (pull @ whitener)
    height = float(origin[-1] + theta[0] - origin[:-1] @ theta[1:])
    height_whitener = whitener[0] - origin[:-1] @ whitener[1:]

    # What remains is the rounding of each residual. It acts on θ just as noise in y does.
    squares = gram.diagonal()
    noise = EPS * np.sqrt((squares[-1] + theta**2 @ squares[:-1]) / len(y))
    errors = (
        2 * (noise + EPS * np.sqrt(rss * magnification / len(y))) * np.sqrt(np.vecdot(whitener, whitener))
    )
    height_error = 2 * noise * np.sqrt(height_whitener @ height_whitener)
    height_error += EPS * (abs(origin[-1]) + np.abs(origin[:-1]) @ np.abs(theta[1:]))
    if (
        (errors[1:] > TOLERANCE * np.abs(theta[1:])).any()
        or height_error > TOLERANCE * abs(height)
        or 2 * noise > TOLERANCE * np.sqrt(rss)
    ):
        return None
    return Solution(
        "fast",
        origin,
        Doubled.of(theta),
        height,
        whitener,
        height_whitener,
        effects,
        squares[:-1],
        gram[0, :-1],
        rss,
    )
