"""Polynomials of every degree on one split of a few rows, with and without a ridge penalty."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..moments import moments
from ..polynomial import polynomial_basis
from ..ridge import ridge_from_moments
from ..validation import Split

HIGHEST_DEGREE = 15


@dataclass(frozen=True, eq=False)
class Polynomials:
    """Row d is for degree d + 1."""

    curves: Array  # (degrees, α, grid)
    train_r2: Array  # (degrees, α)
    test_r2: Array

    def best_degree(self, alpha: int) -> int:
        """The lowest degree whose test R² is within 0.02 of the highest, at that position of α."""
        scores = np.nan_to_num(self.test_r2[:, alpha], nan=-np.inf)
        return int(np.argmax(scores >= scores.max() - 0.02)) + 1

    def verdict(self, degree: int, alpha: int) -> str:
        """One of "undefined", "overfit", "underfit" and "good"."""
        score, best = self.test_r2[degree - 1, alpha], self.best_degree(alpha)
        if np.isnan(score):
            return "undefined"
        if score >= self.test_r2[best - 1, alpha] - 0.05:
            return "good"
        return "overfit" if degree > best else "underfit"


def polynomials(x: Array, y: Array, split: Split, alphas: Array, grid: Array) -> Polynomials:
    """Fit on `split.train` alone. The penalty falls hardest on the highest degrees."""
    basis = polynomial_basis(x[split.train], HIGHEST_DEGREE)
    columns = basis.transform(np.concatenate([x, grid])) * basis.sizes
    train = moments(columns[split.train], y[split.train])
    paths = [
        ridge_from_moments(train.select(np.arange(d + 1)), alphas, standardize=False)
        for d in range(HIGHEST_DEGREE)
    ]
    predicted = np.array([path.predict(columns[:, : d + 1]).T for d, path in enumerate(paths)])

    def r2(rows: np.ndarray) -> Array:
        total = moments(x[rows, None], y[rows]).yy or np.nan
        return 1 - np.square(predicted[..., rows] - y[rows]).sum(axis=-1) / total

    return Polynomials(predicted[..., len(x) :], r2(split.train), r2(split.test))


def with_noise(y: Array, size: float, seed: int) -> Array:
    """y plus normal noise of `size` times y's own σ."""
    return y + size * y.std() * np.random.default_rng([seed, 2]).normal(size=len(y))
