"""Ridge and lasso side by side: one split, one slider for α."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from operator import add

import numpy as np

from .._numerics.penalty import Path, Problem
from ..arrays import Array
from ..lasso import LassoPath, lasso_from_moments
from ..lazy import cached_property
from ..moments import Moments, moments_of_rows
from ..ridge import ridge_from_moments
from ..validation import CrossValidation, cross_validate_moments, fold_labels, train_test_split

PENALTIES = ("ridge", "lasso")


@dataclass(frozen=True, eq=False)
class HeldOut:
    """The training rows, as folds, and the test rows."""

    folds: list[Moments]
    test: Moments

    @cached_property
    def train(self) -> Moments:
        return reduce(add, self.folds)

    def select(self, columns: list[int]) -> "HeldOut":
        return HeldOut([fold.select(columns) for fold in self.folds], self.test.select(columns))


def hold_out(X: Array, y: Array) -> HeldOut:
    """A quarter of the rows for testing, and ten folds of the rest."""
    split = train_test_split(len(y))
    labels = fold_labels(len(split.train))
    folds = [moments_of_rows(X, y, split.train[labels == fold]) for fold in range(labels.max() + 1)]
    return HeldOut(folds, moments_of_rows(X, y, split.test))


@dataclass(frozen=True, eq=False)
class Comparison:
    """Both paths on the training rows, at as many rising α each."""

    rows: HeldOut
    alphas: Mapping[str, Array]
    standardize: bool
    penalize_intercept: bool

    @cached_property
    def _options(self) -> dict[str, bool]:
        return {"standardize": self.standardize, "penalize_intercept": self.penalize_intercept}

    @cached_property
    def lasso(self) -> LassoPath:
        return lasso_from_moments(self.rows.train, self.alphas["lasso"], **self._options)

    @cached_property
    def paths(self) -> dict[str, Path]:
        return {
            "ridge": ridge_from_moments(self.rows.train, self.alphas["ridge"], **self._options),
            "lasso": self.lasso,
        }

    @cached_property
    def validations(self) -> dict[str, CrossValidation]:
        folds = self.rows.folds
        return {
            name: cross_validate_moments(folds, self.alphas[name], penalty=name, **self._options)
            for name in PENALTIES
        }

    @property
    def scale(self) -> Array:
        """What turns coefficients in the data's units into those that the penalty sees."""
        return Problem(self.rows.train, **self._options).scale

    def zeros(self, penalty: str) -> Array:
        """How many coefficients the penalty has zeroed. That of a constant column does not count."""
        return ((self.paths[penalty].coefs == 0) & (self.rows.train.x_scale > 0)).sum(axis=1)

    def r2(self, penalty: str, *, test: bool) -> Array:
        path = self.paths[penalty]
        return (self.rows.test if test else self.rows.train).r2(path.coefs, path.intercepts)

    def verdicts(self, penalty: str) -> list[str]:
        """For each α: "too_large" or "too_small" if cross-validation is clearly worse than at the best.

        Otherwise "good", or "idle" if α is so far below the best that it does next to nothing.
        """
        scores, alphas = self.validations[penalty], self.alphas[penalty]
        bearable = (scores.mean_mse + scores.std_error)[alphas == scores.alpha_min][0]
        below = alphas < scores.alpha_min
        cases = [
            alphas > scores.alpha_1se,
            below & (scores.mean_mse > bearable),
            alphas < scores.alpha_min / 20,
        ]
        return np.select(cases, ["too_large", "too_small", "idle"], "good").tolist()


def shared_alphas(train: Moments, standardize: bool, penalize_intercept: bool) -> dict[str, Array]:
    """Round, rising α that take both paths from nearly free to nearly flat together.

    Ridge's α is set against the features' variances, but the lasso's is in the units of y. Where those
    differ tenfold or more, the lasso's α is Ridge's times a power of ten.
    """
    problem = Problem(train, standardize, penalize_intercept)
    variances = problem.diagonal[problem.diagonal > 0] if problem.diagonal.any() else np.ones(1)
    all_zero = 2 * float(np.abs(problem.pull).max()) or float(variances.max())
    factor = 10 ** np.trunc(np.log10(all_zero / variances.max()))
    low = min(all_zero / factor / 10_000, variances.min() / 200)
    ridge = np.unique([float(f"{alpha:.2g}") for alpha in np.geomspace(low, 50 * variances.max(), 91)])
    return {"ridge": ridge, "lasso": ridge * factor}
