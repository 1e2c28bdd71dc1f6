from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose

import linreg_core as core
from linreg_core.stats import subset_search
from tests.core.reference import correlated

METHODS = ["forward", "best_subset"]


def refit(X, y, terms, subset, intercept=True):
    return core.fit_ols(X[:, [j for term in subset for j in terms[term]]], y, intercept=intercept)


def problem(kind, seed):
    """X, y, each term's columns, and the terms that each requires."""
    rng = np.random.default_rng(seed)
    X = correlated(7 if kind == "wide" else 40, 13, seed)[0]
    terms, requires = [[j] for j in range(9)], [[]] * 9
    if kind == "dependent":
        X[:, 2], X[:, 5], X[:, 7] = X[:, 0] + X[:, 1], 3, X[:, 8]
    if kind in ("groups", "prerequisites"):
        terms = [[0], [1, 12], [2], [3], [4, 11, 10, 9], [5], [6], [7], [8]]
    if kind == "prerequisites":
        requires = [[], [], [8], [], [0, 2], [], [1], [], []]
    return X, X @ rng.normal(size=13) + 8 * rng.normal(size=len(X)), terms, requires


@pytest.mark.parametrize("kind", ["plain", "dependent", "wide", "groups", "prerequisites"])
@pytest.mark.parametrize("intercept", [True, False])
def test_both_methods_agree_with_trying_every_subset(kind, intercept, monkeypatch):
    monkeypatch.setattr(subset_search, "_FEWEST_TO_BOUND", 2)
    monkeypatch.setattr(subset_search, "_STACK_CELLS", 400)
    X, y, terms, requires = problem(kind, seed=intercept)
    subsets = (set(subset) for size in range(10) for subset in combinations(range(9), size))
    allowed = [subset for subset in subsets if all(subset.issuperset(requires[term]) for term in subset)]
    rss = {frozenset(subset): refit(X, y, terms, subset, intercept).rss for subset in allowed}
    close = {"abs": 1e-9 * rss[frozenset()]}
    for method in METHODS:
        got = core.select_terms(
            core.moments(X, y), terms, method=method, requires=requires, intercept=intercept
        )
        assert list(map(len, got.terms)) == list(range(10))
        for size, subset in enumerate(got.terms):
            kept = subset[:-1] if method == "forward" else ()
            least = min(
                value for other, value in rss.items() if len(other) == size and other.issuperset(kept)
            )
            residuals = y - X @ got.coefs[size] - got.intercepts[size]
            assert [got.rss[size], rss[frozenset(subset)], residuals @ residuals] == pytest.approx(
                [least] * 3, **close
            )


def test_the_best_pair_need_not_hold_the_best_single_term():
    a, b, noise = np.random.default_rng(0).normal(size=(3, 100))
    sums = core.moments(np.column_stack([a, a + 0.1 * b, b + noise]), b)
    assert 2 in core.select_terms(sums, method="forward").terms[2]
    assert core.select_terms(sums, method="best_subset").terms[1:3] == ((2,), (0, 1))


def test_bounds_lose_no_best_subset_among_many_terms(monkeypatch):
    X, y = correlated(40, 18)
    sums = core.moments(X, y + 9 * np.random.default_rng(1).normal(size=40))
    bounded = core.select_terms(sums, method="best_subset")
    assert core.select_terms(sums, method="best_subset", max_size=5).terms == bounded.terms[:6]
    monkeypatch.setattr(subset_search, "_FEWEST_TO_BOUND", 99)
    assert core.select_terms(sums, method="best_subset").terms == bounded.terms


@pytest.mark.parametrize("method", METHODS)
def test_units_and_origins_change_no_choice(method):
    X, y = (np.round(64 * values) for values in correlated(50, 8))
    plain = core.select_terms(core.moments(X, y), method=method)
    moved = core.select_terms(
        core.moments((X + 1e12) * 2.0 ** np.arange(-40, 40, 10), y + 1e12), method=method
    )
    assert moved.terms == plain.terms
    assert_allclose(moved.rss, plain.rss, rtol=1e-9)


@pytest.mark.parametrize("method", METHODS)
def test_nothing_to_explain_or_nothing_to_choose(method):
    X, y = correlated()
    assert not core.select_terms(core.moments(X, np.ones(80)), method=method).rss.any()
    assert core.select_terms(core.moments(X[:, :0], y), method=method).terms == ((),)
    assert core.select_terms(core.moments(X, y), method=method, max_size=0).terms == ((),)
    assert core.select_terms(core.moments(X, y), [[], [1]], method=method).terms[1] == (1,)


@pytest.mark.parametrize("method", METHODS)
def test_each_fold_is_judged_by_terms_chosen_without_it(method):
    X, y, terms, requires = problem("prerequisites", 3)
    options = {"method": method, "requires": requires}
    got = core.cross_validate_selection(core.fold_moments(X, y, folds=4), terms, **options)
    for fold, errors in enumerate(got.fold_mse):
        held = core.fold_labels(40, 4) == fold
        chosen = core.select_terms(core.moments(X[~held], y[~held]), terms, **options)
        assert_allclose(
            errors, np.mean((X[held] @ chosen.coefs.T + chosen.intercepts - y[held, None]) ** 2, axis=0)
        )


def test_cross_validation_finds_the_true_size():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 10))
    got = core.cross_validate_selection(
        core.fold_moments(X, X[:, :3].sum(axis=1) + rng.normal(size=300)), method="forward"
    )
    assert got.size_1se == 3 <= got.size_min == got.mean_mse.argmin()


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"method": "backward"}, "bad_parameter"),
        ({"method": "best_subset"}, "too_many_terms"),
        ({"terms": [[0], [26]]}, "bad_parameter"),
        ({"terms": [[0], [1]], "requires": [[1], [0]]}, "bad_parameter"),
        ({"requires": [[]]}, "shape"),
        ({"max_size": -1}, "bad_parameter"),
    ],
)
def test_bad_settings_are_refused(options, code):
    with pytest.raises(core.DataError) as refusal:
        core.select_terms(core.moments(*correlated(80, 26)), **{"method": "forward"} | options)
    assert refusal.value.code == code
