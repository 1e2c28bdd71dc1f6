import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics

import linreg_core as core
from tests.core.reference import correlated


@pytest.mark.parametrize(("penalty", "fit"), [("ridge", core.ridge_path), ("lasso", core.lasso_path)])
@pytest.mark.parametrize(
    ("m", "n", "folds"), [(83, 5, 10), (30, 12, 7), (14, 40, 4), (5, 2, 10), (2, 1, 2), (9000, 2, 2)]
)
@pytest.mark.parametrize("options", [{}, {"standardize": False, "penalize_intercept": True}], ids=str)
def test_each_fold_is_judged_by_a_fit_that_never_saw_it(penalty, fit, m, n, folds, options):
    X, y = correlated(m, n)
    X[0, 0] *= 1000  # would show in the scales, if they leaked
    got = core.cross_validate(X, y, penalty=penalty, folds=folds, seed=3, **options)
    assert_allclose(got.alphas, fit(X, y, **options).alphas)
    labels, errors = core.fold_labels(m, folds, 3), []
    for held in labels == np.arange(min(m, folds))[:, None]:
        predicted = fit(X[~held], y[~held], got.alphas, **options).predict(X[held])
        errors.append(((predicted - y[held, None]) ** 2).mean(axis=0))
    assert_allclose(got.mean_mse, np.mean(errors, axis=0), rtol=1e-6)
    assert_allclose(got.std_error, np.std(errors, axis=0, ddof=1) / len(errors) ** 0.5, rtol=1e-6, atol=1e-9)


def test_the_one_standard_error_rule():
    means = np.array([3, 1, 1.4, 1.6, 2])
    result = core.CrossValidation(np.array([0.1, 1, 3, 4, 2]), np.array([means - 0.5, means + 0.5]))
    assert (result.alpha_min, result.alpha_1se) == (1, 3)


def test_folds_are_even_and_follow_the_seed():
    labels = core.fold_labels(23, 5, 1)
    assert sorted(np.bincount(labels)) == [4, 4, 5, 5, 5]
    assert_array_equal(labels, core.fold_labels(23, 5, 1))
    assert (labels != core.fold_labels(23, 5, 2)).any()


@pytest.mark.parametrize(("m", "fraction", "held"), [(100, 0.25, 25), (2, 0.01, 1), (3, 0.99, 2)])
def test_a_split_uses_each_row_once(m, fraction, held):
    split = core.train_test_split(m, test_fraction=fraction)
    assert len(split.test) == held
    assert sorted([*split.train, *split.test]) == list(range(m))


def test_scores():
    X, y = correlated()
    assert core.r2_score(y, X[:, 0]) == pytest.approx(metrics.r2_score(y, X[:, 0]))
    assert core.mean_squared_error(y, X[:, 0]) == pytest.approx(metrics.mean_squared_error(y, X[:, 0]))
    assert core.r2_score([1, 2, 3], [3, 2, 1]) == -3
    assert np.isnan(core.r2_score([0.1] * 3, [1, 2, 3]))


def test_a_large_sorted_table_is_dealt_evenly_and_its_labels_name_the_folds():
    x = np.arange(100_003.0)
    labels, folds = core.fold_labels(len(x)), core.fold_moments(x, x)
    assert [fold.rows for fold in folds] == np.bincount(labels).tolist()
    assert_allclose([fold.y_mean for fold in folds], np.bincount(labels, x) / np.bincount(labels))
    assert_allclose([fold.rows for fold in folds], 10_000, atol=5)
    assert_allclose([fold.y_mean for fold in folds], x.mean(), rtol=0.05)
