from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Lasso, Ridge
from sklearn.preprocessing import StandardScaler

import linreg_core as core
from tests.core.reference import correlated, exact_gram, exact_inverse, with_ones

PATHS = {"ridge": core.ridge_path, "lasso": core.lasso_path}
both = pytest.mark.parametrize("penalty", PATHS)


@both
@pytest.mark.parametrize("shape", [(80, 5), (12, 30)])
@pytest.mark.parametrize("standardize", [True, False])
def test_the_translated_alpha_gives_scikit_learns_fit(penalty, shape, standardize):
    X, y = correlated(*shape)
    alphas = [0.3, 5, 0.05]
    path = PATHS[penalty](X, y, alphas, standardize=standardize)
    Z = StandardScaler(with_std=standardize).fit_transform(X)
    assert_array_equal(path.alphas, alphas)
    for i, alpha in enumerate(alphas):
        model = Ridge() if penalty == "ridge" else Lasso(tol=1e-14, max_iter=10**6)
        model.set_params(alpha=core.sklearn_alpha(penalty, alpha, len(y))).fit(Z, y)
        assert_allclose(path.scaled_coefs[i], model.coef_, atol=1e-9)
        assert_allclose(path.predict(X)[:, i], model.predict(Z), atol=1e-9)


@both
@pytest.mark.parametrize("penalize_intercept", [True, False])
def test_alpha_zero_is_least_squares(penalty, penalize_intercept):
    X, y = correlated()
    path = PATHS[penalty](
        X * [1e7, 1, 1e-7, 1], y, 0, standardize=False, penalize_intercept=penalize_intercept
    )
    assert_allclose(
        [*path.intercepts, *path.coefs[0] * [1e7, 1, 1e-7, 1]], core.fit_ols(X, y).theta, rtol=1e-10
    )


@both
def test_only_a_penalized_intercept_lets_a_shift_of_y_change_the_slopes(penalty):
    X, y = correlated()
    for penalized in (False, True):
        before, after = (
            PATHS[penalty](X, y + shift, 1, standardize=False, penalize_intercept=penalized)
            for shift in (0, 1000)
        )
        assert np.allclose(before.coefs, after.coefs) != penalized


@both
def test_standardized_fits_ignore_units(penalty):
    X, y = correlated()
    X = np.round(X * 1024) / 1024
    moved = (X + np.array([1e12, 0, 0, -5])) * [1, 1e-9, 1e9, 1]
    assert_allclose(PATHS[penalty](moved, y).scaled_coefs, PATHS[penalty](X, y).scaled_coefs, atol=1e-12)


@both
@pytest.mark.parametrize("X", [[[1, 2]], [[1, 2]] * 4, np.empty((4, 0))])
@pytest.mark.filterwarnings("error")
def test_with_nothing_to_go_on_the_fit_is_the_mean(penalty, X):
    y = [1, 2, 3, 6][: len(X)]
    path = PATHS[penalty](X, y)
    assert not path.coefs.any()
    assert_allclose(path.predict(X), np.mean(y))


def exact_ridge(X, y, alpha, penalize_intercept):
    gram = exact_gram(np.column_stack([with_ones(X), y])) / len(y)
    weights = np.diag([int(penalize_intercept)] + [1] * X.shape[1]).astype(object)
    # A vanishing α picks the shortest of the least-squares solutions.
    penalty = (Fraction(alpha) or Fraction(1, 10**100)) * weights
    return (exact_inverse(gram[:-1, :-1] + penalty) @ gram[-1, :-1]).astype(float)


@pytest.mark.parametrize("penalize_intercept", [False, True])
@pytest.mark.parametrize("rows", [3, 25])
@pytest.mark.parametrize(
    "change",
    [
        lambda X: X,
        lambda X: X * 2.0 ** np.array([24, 0, -24, 0]),
        lambda X: X[:, [0, 1, 1, 2]] * 2.0 ** np.array([-10, 20, 20, 0]),
        lambda X: np.column_stack([X, X.sum(axis=1), np.full(len(X), 7)]),
        lambda X: X[:, [0, 0, 1]] + np.array([1e8, 1e8, 2000]),
    ],
    ids=["plain", "scales", "duplicates", "dependent", "far"],
)
def test_ridge_matches_exact_arithmetic(change, rows, penalize_intercept):
    X, y = correlated(rows)
    X, alphas = change(np.round(8 * X)), [0, 1e-9, 1e-3, 1, 1e6]
    path = core.ridge_path(X, y, alphas, standardize=False, penalize_intercept=penalize_intercept)
    for alpha, coef, intercept in zip(alphas, path.coefs, path.intercepts, strict=True):
        want, sizes = exact_ridge(X, y, alpha, penalize_intercept), np.linalg.norm(with_ones(X), axis=0)
        assert_allclose([intercept, *coef] * sizes, want * sizes, atol=1e-7 * np.abs(want * sizes).max())


def test_the_default_ridge_grid_runs_from_flat_to_free():
    X, y = correlated()
    path, free = core.ridge_path(X, y), core.fit_ols(X, y).coef
    assert np.abs(path.coefs[0]).max() < 0.02 * np.abs(free).max()
    assert_allclose(path.coefs[-1], free, rtol=0.01)
