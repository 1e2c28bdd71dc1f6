"""What happens to θ as a second feature comes to copy the first."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..loss import quadratic_loss
from ..moments import moments
from ..ols import fit_ols
from ..ridge import ridge_from_moments


@dataclass(frozen=True, eq=False)
class Swings:
    """All in standardized units. r is the correlation of the two features."""

    first: Array  # (m,)
    second: Array  # (r, m)
    coefs: Array  # (r, α, resamples, 2); at α = 0 and r = 1 the shortest of endless answers
    conditions: Array  # (r,) of XᵀX

    @property
    def spreads(self) -> Array:
        """σ of θ₁ between resamples, shape (r, α)."""
        return self.coefs[..., 0].std(axis=-1, ddof=1)


def swings(x: Array, y: Array, correlations: Array, alphas: Array, resamples: int) -> Swings:
    """Fit y on x and a made-up twin of x, on bootstrap resamples of the rows."""
    generator = np.random.default_rng(0)
    first, y = _standardized(x), _standardized(y)
    unrelated = _standardized(fit_ols(first[:, None], generator.normal(size=len(x))).residuals)
    second = np.outer(correlations, first) + np.outer(np.sqrt(1 - correlations**2), unrelated)
    draws = generator.integers(len(x), size=(resamples, len(x)))
    tables = [np.column_stack([first, twin]) for twin in second]
    coefs = [
        [ridge_from_moments(moments(X[rows], y[rows]), alphas, standardize=False).coefs for rows in draws]
        for X in tables
    ]
    conditions = [quadratic_loss(moments(X, y)).condition for X in tables]
    return Swings(first, second, np.swapaxes(coefs, 1, 2), np.array(conditions))


def _standardized(values: Array) -> Array:
    centred = values - values.mean()
    return centred / (centred.std() or 1.0)
