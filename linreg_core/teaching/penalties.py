"""Ridge and lasso side by side: one split, one slider for α."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import reduce
from operator import add

import numpy as np

from .. import textbook
from ..arrays import Array, Mask
from ..lasso import LassoPath, lasso_from_moments
from ..lazy import cached_property
from ..moments import Moments, moments_of_rows
from ..penalty import Path, Problem
from ..ridge import ridge_from_moments
from ..validation import CrossValidation, cross_validate_moments, train_test_split

PENALTIES = ("ridge", "lasso")


@dataclass(frozen=True, eq=False)
class HeldOut:
    """The training rows, as folds, and the test rows, if any are held out."""

    folds: list[Moments]
    test: Moments | None

    @cached_property
    def train(self) -> Moments:
        return reduce(add, self.folds)

    def select(self, columns: list[int]) -> "HeldOut":
        return HeldOut([fold.select(columns) for fold in self.folds], self.test and self.test.select(columns))


def hold_out(X: Array, y: Array, *, all_rows: bool = False) -> HeldOut:
    """A quarter of the rows for testing, unless `all_rows` are to be fitted, and ten folds of the rest."""
    split = None if all_rows else train_test_split(len(y))
    train = split.train if split else np.arange(len(y))
    labels = textbook.folds(len(train))
    folds = [moments_of_rows(X, y, train[labels == fold]) for fold in range(labels.max() + 1)]
    return HeldOut(folds, moments_of_rows(X, y, split.test) if split else None)


def decoys(rows: int, count: int) -> Array:
    """Features of pure noise, shape (rows, count). More of them keep the earlier ones."""
    return np.random.default_rng(0).normal(size=(count, rows)).T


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
    def factor(self) -> float:
        """The power of ten by which the lasso's α is larger than ridge's."""
        return float(10 ** np.round(np.log10(self.alphas["lasso"][0] / self.alphas["ridge"][0])))

    @property
    def telling_alpha(self) -> float:
        """Ridge's α where the lasso has just dropped a third of the features."""
        return float(self.alphas["ridge"][np.argmax(self.zeros("lasso") >= self.rows.train.features / 3)])

    def at(self, alphas: Array) -> "Comparison":
        """The same comparison at other α of ridge."""
        return replace(self, alphas={"ridge": alphas, "lasso": alphas * self.factor})

    def best_position(self, penalty: str) -> int:
        """Where among the α cross-validation has its least error."""
        return int(np.argmax(self.alphas[penalty] == self.validations[penalty].alpha_min))

    def standardized(self, penalty: str) -> Array:
        """The coefficients per σ of their features, which compare whatever the units."""
        return self.paths[penalty].coefs * self.rows.train.x_scale

    @property
    def varying(self) -> Mask:
        """The features that vary on the training rows. Any other has the coefficient 0 at every α."""
        return self.rows.train.x_scale > 0

    def zeros(self, penalty: str) -> Array:
        """How many coefficients the penalty has zeroed."""
        return ((self.paths[penalty].coefs == 0) & self.varying).sum(axis=1)

    def r2(self, penalty: str, *, test: bool) -> Array:
        path, rows = self.paths[penalty], self.rows.test if test else self.rows.train
        return rows.r2(path.coefs, path.intercepts) if rows else np.full(len(path.alphas), np.nan)

    def ridge_findings(self) -> list[tuple[str, int]]:
        """For each α, what ridge has done to single coefficients since the smallest α, and to which.

        One has "flipped" its sign or "grown" by a tenth, or else all have "shrunk" or stayed about the same.
        Coefficients too small to see in a picture of the paths are not judged.
        """
        coefs = self.standardized("ridge")
        first, visible = coefs[0], 1e-3 * np.abs(coefs).max()
        flipped = np.minimum(np.abs(coefs), np.abs(first)) * (coefs * first < 0)
        grown = np.abs(coefs) - 1.1 * np.abs(first)
        return [
            ("flipped", int(flips.argmax()))
            if flips.max() > visible
            else ("grown", int(growths.argmax()))
            if growths.max() > visible
            else ("shrunk", 0)
            for flips, growths in zip(flipped, grown, strict=True)
        ]

    def verdicts(self, penalty: str) -> list[str]:
        """For each α: "too_large" or "too_small" if its error is over one standard error above the least.

        Otherwise "good", or "idle" if α is far below the best and does as well as the smallest.
        """
        scores, alphas = self.validations[penalty], self.alphas[penalty]
        errors = scores.mean_mse
        worse = errors > (errors + scores.std_error)[self.best_position(penalty)]
        idle = (alphas < scores.alpha_min / 20) & (np.abs(errors - errors[0]) <= 0.02 * errors[0])
        cases = [worse & (alphas > scores.alpha_min), worse, idle]
        return np.select(cases, ["too_large", "too_small", "idle"], "good").tolist()

    def touching(self) -> list[str]:
        """For two features, where the loss meets the lasso's diamond: "edge", "corner" or "origin"."""
        return [("edge", "corner", "origin")[zeros] for zeros in (self.lasso.coefs == 0).sum(axis=1)]

    def budgets(self, penalty: str) -> Array:
        """The norm that the penalty measures, at each α."""
        return np.linalg.norm(self.paths[penalty].scaled_coefs, 2 if penalty == "ridge" else 1, axis=1)


def shared_alphas(train: Moments, standardize: bool, penalize_intercept: bool) -> dict[str, Array]:
    """Round, rising α that take both paths from nearly free to nearly flat together.

    Ridge's α is set against the features' variances, but the lasso's is in the units of y. Where those
    differ tenfold or more, the lasso's α is Ridge's times a power of ten.
    """
    problem = Problem(train, standardize, penalize_intercept)
    variances = problem.diagonal[problem.diagonal > 0] if problem.diagonal.any() else np.ones(1)
    all_zero = 2 * float(np.abs(problem.xy).max()) or float(variances.max())
    factor = 10 ** np.trunc(np.log10(all_zero / variances.max()))
    low = min(all_zero / factor / 10_000, variances.min() / 200)
    ridge = np.unique([float(f"{alpha:.2g}") for alpha in np.geomspace(low, 50 * variances.max(), 91)])
    return {"ridge": ridge, "lasso": ridge * factor}
