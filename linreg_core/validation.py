"""Judging a model on rows that it has not seen: splits, scores and k-fold cross-validation."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from operator import add

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Indices, as_count, as_data, as_fraction, as_nonnegative, as_pair, as_weights
from .elastic_net import elastic_net_grid, solve_elastic_net
from .errors import DataError
from .moments import Moments, moments, moments_of_rows
from .penalty import Problem, l1_share

# A large table is dealt out in runs of neighbouring rows, at least this many to a fold.
RUNS_A_FOLD = 2000


@dataclass(frozen=True, eq=False)
class Split:
    """Row indices, each rising."""

    train: Indices
    test: Indices


@dataclass(frozen=True, eq=False)
class CrossValidation:
    alphas: Array  # (k,)
    fold_mse: Array  # (folds, k): each fold's error under the model fitted to the others

    @property
    def mean_mse(self) -> Array:
        return self.fold_mse.mean(axis=0)

    @property
    def std_error(self) -> Array:
        """The standard error of `mean_mse`, from the spread between folds."""
        unit = self.fold_mse.max() or 1.0  # squares of squared errors could overflow
        return unit * (self.fold_mse / unit).std(axis=0, ddof=1) / math.sqrt(len(self.fold_mse))

    @property
    def alpha_min(self) -> float:
        """The α with the least error; of equals, the largest."""
        return float(self.alphas[self._best])

    @property
    def alpha_1se(self) -> float:
        """The largest α whose error is within one standard error of the least."""
        return float(self.alphas[self.mean_mse <= (self.mean_mse + self.std_error)[self._best]].max())

    @property
    def _best(self) -> int:
        return int(np.lexsort([-self.alphas, self.mean_mse])[0])


def train_test_split(m: int, *, test_fraction: float = 0.25, seed: int = 0) -> Split:
    """Hold out that share of m rows at random, rounded, with at least one row on each side."""
    order = _shuffled(m, seed)
    size = min(max(round(m * as_fraction(test_fraction, "test_fraction")), 1), len(order) - 1)
    held_out = np.zeros(len(order), dtype=bool)
    held_out[order[:size]] = True
    return Split(np.flatnonzero(~held_out), np.flatnonzero(held_out))


def mean_squared_error(y: ArrayLike, predicted: ArrayLike) -> float:
    predicted, y = as_pair(predicted, y)
    return float(np.mean((y - predicted) ** 2))


def r2_score(y: ArrayLike, predicted: ArrayLike) -> float:
    """1 − RSS/TSS. Below 0 when the predictions are worse than y's own mean; nan for a constant y."""
    predicted, y = as_pair(predicted, y)
    tss = moments(np.empty((len(y), 0)), y).yy
    return 1 - mean_squared_error(y, predicted) * len(y) / tss if tss else math.nan


def fold_labels(m: int, folds: int = 10, seed: int = 0) -> Indices:
    """Each row's fold, at random and evenly. With fewer rows than folds, each row is a fold.

    From 40,000 rows on, short runs of rows stay together, which makes a fold far quicker to gather.
    """
    m, folds = as_count(m, "m", 0), as_count(folds, "folds", 2)
    run = max(1, m // (RUNS_A_FOLD * max(folds, 10)))
    return np.repeat(_shuffled(-(-m // run), seed) % folds, run)[:m]


def fold_moments(
    X: ArrayLike, y: ArrayLike, *, folds: int = 10, seed: int = 0, weights: ArrayLike | None = None
) -> list[Moments]:
    """The moments of each fold of `fold_labels`, which together cost one pass over the rows."""
    X, y = as_data(X, y)
    labels, weights = fold_labels(len(y), folds, seed), as_weights(weights, len(y))
    labels = labels.astype(np.min_scalar_type(labels.max()))
    return [moments_of_rows(X, y, np.flatnonzero(labels == k), weights) for k in range(int(labels.max()) + 1)]


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    alphas: ArrayLike | None = None,
    *,
    penalty: str,
    l1_ratio: float = 0.5,
    folds: int = 10,
    seed: int = 0,
    weights: ArrayLike | None = None,
    standardize: bool = True,
    penalize_intercept: bool = False,
) -> CrossValidation:
    """The held-out error of "ridge", "lasso" or "elastic_net" at each α.

    No fit sees its fold, even to standardize. With `weights`, a fold's error is its weighted mean.
    """
    return cross_validate_moments(
        fold_moments(X, y, folds=folds, seed=seed, weights=weights),
        alphas,
        penalty=penalty,
        l1_ratio=l1_ratio,
        standardize=standardize,
        penalize_intercept=penalize_intercept,
    )


def cross_validate_moments(
    folds: Sequence[Moments],
    alphas: ArrayLike | None = None,
    *,
    penalty: str,
    l1_ratio: float = 0.5,
    standardize: bool = True,
    penalize_intercept: bool = False,
) -> CrossValidation:
    """`cross_validate` at a cost that does not depend on m. By default, at the whole path's α."""
    share = l1_share(penalty, l1_ratio)
    options = standardize, bool(penalize_intercept)
    trainings = training_sets(folds)
    first = next(trainings)
    if alphas is None:
        alphas = elastic_net_grid(Problem(first + folds[0], *options), share)
    alphas, errors = as_nonnegative(alphas, "alphas"), []
    for training, fold in zip(chain([first], trainings), folds, strict=True):
        problem = Problem(training, *options)
        coefs, intercepts, _ = problem.models(solve_elastic_net(problem, alphas, share))
        errors.append(fold.mse(coefs, intercepts))
    return CrossValidation(alphas, np.array(errors))


def training_sets(folds: Sequence[Moments]) -> Iterator[Moments]:
    """For each fold, the sum of the others. Taking it from the total would leave its rounding behind."""
    if len(folds) < 2:
        raise DataError("too_few_rows", "cross-validation needs at least two folds")
    before, after = list(accumulate(folds[:-1])), list(accumulate(folds[:0:-1]))[::-1]
    return chain([after[0]], map(add, before[:-1], after[1:]), [before[-1]])


def _shuffled(m: int, seed: int) -> Indices:
    if as_count(m, "m", 0) < 2:
        raise DataError("too_few_rows", "holding rows out needs at least two of them")
    return np.random.default_rng(as_count(seed, "seed", 0)).permutation(int(m))
