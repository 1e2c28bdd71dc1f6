"""Choosing which terms to keep: forward selection, the exact best subset, and cross-validation of the size.

A term is a group of columns that enter together, such as a category's dummies. Everything starts from
`Moments`, so the cost does not depend on the number of rows.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

import numpy as np

from ..arrays import Array, as_count
from ..errors import DataError
from ..moments import Moments
from ..validation import CrossValidation, training_sets
from .subset_search import Candidates, Cholesky, Subset, best_subsets, forward_order

MOST_SUBSET_TERMS = 24  # if no branch can be cut, about 1.5 s

Groups = Sequence[Sequence[int]]


@dataclass(frozen=True, eq=False)
class Selection:
    """The chosen model of each size, from no terms upward. Entry k has k terms."""

    terms: tuple[Subset, ...]
    rss: Array  # (sizes,)
    coefs: Array  # (sizes, n)
    intercepts: Array  # (sizes,)


@dataclass(frozen=True, eq=False)
class SizeValidation:
    """The held-out error of each size, from no terms upward."""

    fold_mse: Array  # (folds, sizes): each fold's error under the terms chosen and fitted on the others

    @property
    def mean_mse(self) -> Array:
        return self._as_penalty.mean_mse

    @property
    def std_error(self) -> Array:
        return self._as_penalty.std_error

    @property
    def size_min(self) -> int:
        """The size with the least error; of equals, the smallest."""
        return -int(self._as_penalty.alpha_min)

    @property
    def size_1se(self) -> int:
        """The smallest size whose error is within one standard error of the least."""
        return -int(self._as_penalty.alpha_1se)

    @property
    def _as_penalty(self) -> CrossValidation:
        """Fewer terms play the part of a larger α."""
        return CrossValidation(-np.arange(float(self.fold_mse.shape[1])), self.fold_mse)


def select_terms(
    moments: Moments,
    terms: Groups | None = None,
    *,
    method: str,
    requires: Groups | None = None,
    intercept: bool = True,
    max_size: int | None = None,
) -> Selection:
    """The terms with the least RSS at each size, by "forward" selection or as the exact "best_subset".

    `terms` lists each term's columns (by default, one each), and `requires` the terms that each may only
    enter with. Forward selection lists terms in their order of entry.
    """
    if method not in ("forward", "best_subset"):
        raise DataError("bad_parameter", 'method must be "forward" or "best_subset"')
    columns, needs = _checked_terms(moments.features, terms, requires)
    if method == "best_subset" and len(columns) > MOST_SUBSET_TERMS:
        limit = f"best subset takes at most {MOST_SUBSET_TERMS} terms, not {len(columns)}"
        raise DataError("too_many_terms", limit)
    largest = len(columns) if max_size is None else min(as_count(max_size, "max_size", 0), len(columns))

    means = np.append(moments.x_mean, moments.y_mean)
    products = (
        moments.products if intercept else moments.products + moments.total_weight * np.outer(means, means)
    )
    lengths = np.sqrt(products.diagonal())
    lengths[lengths == 0] = 1
    candidates = Candidates(products / lengths / lengths[:, None], columns, needs)

    if method == "best_subset":
        subsets = best_subsets(candidates, largest)
    else:
        order = forward_order(candidates, largest)[0]
        subsets = [order[:size] for size in range(largest + 1)]
    coefs, rss = _fit_each(candidates, subsets)
    coefs *= lengths[-1] / lengths[:-1]
    intercepts = means[-1] - coefs @ means[:-1] if intercept else np.zeros(len(subsets))
    return Selection(tuple(subsets), rss * lengths[-1] ** 2, coefs, intercepts)


def cross_validate_selection(
    folds: Sequence[Moments],
    terms: Groups | None = None,
    *,
    method: str,
    requires: Groups | None = None,
    intercept: bool = True,
    max_size: int | None = None,
) -> SizeValidation:
    """The held-out error of `select_terms` at each size. The terms are chosen afresh without each fold."""
    errors = []
    for fold, training in zip(folds, training_sets(folds), strict=True):
        chosen = select_terms(
            training, terms, method=method, requires=requires, intercept=intercept, max_size=max_size
        )
        errors.append(fold.mse(chosen.coefs, chosen.intercepts))
    return SizeValidation(np.array(errors))


def _fit_each(candidates: Candidates, subsets: Sequence[Subset]) -> tuple[Array, Array]:
    """Coefficients and RSS of each subset. One that extends the last carries on from its factor."""
    coefs, rss = np.zeros((len(subsets), len(candidates.products) - 1)), np.zeros(len(subsets))
    factor, entered = Cholesky(candidates.products), set[int]()
    for size, subset in enumerate(subsets):
        if not entered.issubset(subset):
            factor, entered = Cholesky(candidates.products), set()
        for term in sorted(set(subset) - entered):
            factor.enter(candidates.columns[term])
        entered.update(subset)
        coefs[size], rss[size] = factor.coefs(), factor.rss
    return coefs, rss


def _checked_terms(
    features: int, terms: Groups | None, requires: Groups | None
) -> tuple[list[Subset], list[Subset]]:
    columns = _indices([[j] for j in range(features)] if terms is None else terms, features, "terms")
    needs = _indices([[]] * len(columns) if requires is None else requires, len(columns), "requires")
    if len(needs) != len(columns):
        raise DataError("shape", f"requires must have one entry for each of {len(columns)} terms")
    try:
        TopologicalSorter(dict(enumerate(needs))).prepare()
    except CycleError as error:
        raise DataError("bad_parameter", "terms must not require one another in a circle") from error
    return columns, needs


def _indices(groups: Groups, count: int, name: str) -> list[Subset]:
    if not all(index in range(count) for group in groups for index in group):
        raise DataError("bad_parameter", f"{name} must hold indices below {count}")
    return [tuple(map(int, group)) for group in groups]
