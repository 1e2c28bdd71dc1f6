"""Polynomials of every degree on one split of a few rows, with and without a ridge penalty."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Indices
from ..lazy import cached_property
from ..moments import moments
from ..polynomial import polynomial_basis
from ..ridge import ridge_from_moments
from ..validation import Split

HIGHEST_DEGREE = 15
AS_GOOD = 0.05  # R² that differ by less are not told apart


class Verdict(NamedTuple):
    """A finding about one fit, and the fit that it is measured against."""

    finding: str
    rival: tuple[int, int]  # its row and column in the tables of `Polynomials`


@dataclass(frozen=True, eq=False)
class Polynomials:
    """Row d is for degree d + 1. The first α is 0."""

    curves: Array  # (degrees, α, grid)
    train_r2: Array  # (degrees, α)
    validation_r2: Array
    test_r2: Array  # nan without test rows. No verdict looks at it.

    @cached_property
    def _best(self) -> tuple[list[float], list[int]]:
        """For each α, the highest validation R² and the best degree."""
        scores = np.nan_to_num(self.validation_r2, nan=-np.inf)
        tops = scores.max(axis=0)
        return tops.tolist(), (np.argmax(scores >= tops - 0.02, axis=0) + 1).tolist()

    def best_degree(self, alpha: int) -> int:
        """The lowest degree whose validation R² is within 0.02 of the highest, at that position of α."""
        return self._best[1][alpha]

    def verdict(self, degree: int, alpha: int) -> Verdict:
        """Against every degree at this α and at none.

        The finding is "good", "overfit", "underfit", "no_signal" (nothing beats the mean) or "undefined".
        """
        own, tops = (degree - 1, alpha), self._best[0]
        if math.isnan(score := self.validation_r2.item(own)):
            return Verdict("undefined", own)
        top = max(tops[0], tops[alpha])
        if score >= top - AS_GOOD:
            return Verdict("good" if top > 0 else "no_signal", own)
        column = alpha if tops[alpha] >= top - 0.02 else 0
        rival = self.best_degree(column) - 1, column
        return Verdict("overfit" if self.train_r2[own] >= self.train_r2[rival] else "underfit", rival)


def polynomials(
    x: Array, y: Array, split: Split, alphas: Array, grid: Array, test: tuple[Array, Array] | None = None
) -> Polynomials:
    """Fit on `split.train` alone, validate on `split.test`, and score on the x and y of `test`.

    The penalty falls hardest on the highest degrees.
    """
    test_x, test_y = test or (np.empty(0), np.empty(0))
    basis = polynomial_basis(x[split.train], HIGHEST_DEGREE)
    columns = basis.transform(np.concatenate([x, test_x, grid])) * basis.sizes
    train = moments(columns[split.train], y[split.train])
    paths = [
        ridge_from_moments(train.select(np.arange(d + 1)), alphas, standardize=False)
        for d in range(HIGHEST_DEGREE)
    ]
    predicted = np.array([path.predict(columns[:, : d + 1]).T for d, path in enumerate(paths)])
    y = np.append(y, test_y)

    def r2(rows: Indices) -> Array:
        total = len(rows) and moments(np.empty((len(rows), 0)), y[rows]).yy
        return 1 - np.square(predicted[..., rows] - y[rows]).sum(axis=-1) / (total or np.nan)

    return Polynomials(
        predicted[..., len(y) :], *map(r2, [split.train, split.test, np.arange(len(x), len(y))])
    )


def with_noise(y: Array, spread: float, seed: int) -> Array:
    """y plus normal noise with that σ."""
    return y + spread * np.random.default_rng([seed, 2]).normal(size=len(y))


def spare_rows(rows: int, used: Indices, most: int = 500) -> Indices:
    """At most `most` of the rows that are not `used`, evenly spaced; none if they are too few to score on."""
    spare = np.delete(np.arange(rows), used)
    return spare[:: len(spare) // most + 1] if len(spare) >= 5 else spare[:0]
