"""What happens to θ as a second feature comes to copy the first."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Mask
from ..loss import quadratic_loss
from ..moments import moments
from ..ols import fit_ols
from ..ridge import ridge_from_moments


@dataclass(frozen=True, eq=False)
class Resamples:
    """All in standardized units. r is the correlation of the two features."""

    correlations: Array
    alphas: Array  # the first is 0
    first: Array  # (m,)
    second: Array  # (r, m)
    coefs: Array  # (r, α, resamples, 2); at α = 0 and r = 1 the shortest of endless answers
    conditions: Array  # (r,) of XᵀX

    @property
    def is_singular(self) -> Mask:
        """For each r, whether least squares has no single answer."""
        return self.correlations == 1

    @property
    def spreads(self) -> Array:
        """σ of θ₁ between resamples, shape (r, α); infinite where any θ₁ would do."""
        spreads = self.coefs[..., 0].std(axis=-1, ddof=1)
        spreads[self.is_singular, 0] = np.inf
        return spreads


def resample_fits(x: Array, y: Array, correlations: Array, alphas: Array, resamples: int) -> Resamples:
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
    conditions = np.where(
        correlations == 1, np.inf, [quadratic_loss(moments(X, y)).condition for X in tables]
    )
    return Resamples(correlations, alphas, first, second, np.swapaxes(coefs, 1, 2), conditions)


def _standardized(values: Array) -> Array:
    centred = values - values.mean()
    return centred / (centred.std() or 1.0)
