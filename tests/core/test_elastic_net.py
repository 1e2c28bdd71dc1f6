import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.linalg import hadamard
from sklearn.linear_model import ElasticNet

import linreg_core as core
from linreg_core._numerics.active_factor import ActiveFactor
from tests.core.reference import AWKWARD, awkward, correlated

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("shape", [(80, 6), (20, 50)])
@pytest.mark.parametrize("l1_ratio", [0.1, 0.5, 0.95])
@pytest.mark.parametrize("weighted", [False, True])
def test_scikit_learn_gives_the_same_fit_with_the_translated_parameters(shape, l1_ratio, weighted):
    X, y = correlated(*shape)
    weights = np.random.default_rng(0).lognormal(size=len(y)) if weighted else None
    path = core.elastic_net_path(X, y, [0.3, 4], l1_ratio=l1_ratio, weights=weights, standardize=False)
    for alpha, coefs, intercept in zip(path.alphas, path.coefs, path.intercepts, strict=True):
        peer = ElasticNet(
            core.sklearn_alpha("elastic_net", alpha, len(y), l1_ratio),
            l1_ratio=core.sklearn_l1_ratio(l1_ratio),
            tol=1e-13,
            max_iter=100_000,
        ).fit(X, y, sample_weight=weights)
        assert_allclose([intercept, *coefs], [peer.intercept_, *peer.coef_], atol=1e-7)


def test_orthogonal_columns_are_soft_thresholded_then_shrunk():
    X, true = hadamard(8)[:, 1:5], np.array([1.0, -3, 3, 0])
    path = core.elastic_net_path(X, 5 + X @ true, [0, 13, 8, 2, 4])
    alphas = path.alphas[:, None]
    assert_allclose(path.coefs, np.sign(true) * np.maximum(np.abs(true) - alphas / 4, 0) / (1 + alphas / 2))


@pytest.mark.parametrize(("l1_ratio", "other"), [(0, core.ridge_path), (1, core.lasso_path)])
def test_the_ends_are_ridge_and_the_lasso(l1_ratio, other):
    X, y = correlated()
    assert_array_equal(core.elastic_net_path(X, y, l1_ratio=l1_ratio).coefs, other(X, y).coefs)


def test_equal_columns_share_their_effect():
    X, y = correlated()
    coefs = core.elastic_net_path(np.hstack([X, X]), y).coefs
    assert_allclose(coefs[:, :4], coefs[:, 4:], atol=1e-10)


@pytest.mark.parametrize("unit", [1e-4, 1, 1e6])
def test_the_default_grid_runs_from_nothing_to_least_squares_in_any_unit_of_y(unit):
    X, y = correlated()
    path = core.elastic_net_path(X, unit * y)
    assert not path.coefs[0].any()
    assert path.coefs[1].any()
    assert_allclose(path.coefs[-1] / unit, core.fit_ols(X, y).coef, atol=5e-3)


def assert_optimal(X, y, alphas, standardize):
    path = core.elastic_net_path(X, y, alphas, standardize=standardize)
    Z = (X - X[0]) - (X - X[0]).mean(axis=0)
    Z /= np.where(Z.any(axis=0) & standardize, Z.std(axis=0), 1)
    w, alphas, sizes = path.scaled_coefs, path.alphas[:, None], Z.std(axis=0)
    slopes = (y - y.mean() - w @ Z.T) @ Z / len(y) - alphas / 2 * w
    misses = np.where(w, np.abs(slopes - alphas / 4 * np.sign(w)), np.abs(slopes) - alphas / 4)
    assert (misses <= 1e-8 * alphas + 2e-14 * np.outer(np.abs(w) @ sizes + y.std(), sizes)).all()


@pytest.mark.parametrize("kind", [*AWKWARD, "wide enough to screen"])
@pytest.mark.parametrize("standardize", [True, False])
def test_optimal_on_awkward_tables(kind, standardize):
    for X, y in [awkward(kind, seed) for seed in range(8)] if kind in AWKWARD else [correlated(15, 330)]:
        alphas = [*core.elastic_net_path(X, y, standardize=standardize).alphas[::9], 0]
        assert_optimal(X, y, alphas, standardize)


@pytest.mark.parametrize("kind", ["tall", "wide", "equal columns", "full dummy sets"])
@pytest.mark.parametrize(("unit", "standardize"), [(1, True), (1e4, False), (1e-4, True)])
def test_optimal_with_hundreds_of_active_columns(kind, unit, standardize):
    X, y = correlated(140 if kind == "wide" else 500, 200)
    rng = np.random.default_rng(0)
    if kind == "equal columns":
        X[:, 100:] = X[:, :100]
    if kind == "full dummy sets":
        X = np.eye(100)[rng.integers(100, size=(500, 2))].reshape(500, 200)
    y = unit * (y + y.std() * rng.normal(size=len(y)))
    alphas = core.elastic_net_path(X, y, standardize=standardize).alphas
    assert_optimal(X, y, [*alphas[::2], alphas[-2], alphas[-2], 0], standardize)


@pytest.mark.parametrize("shape", [(20, 50), (60, 180), (150, 200)])
def test_a_ridge_lost_in_rounding_leaves_the_lassos_fit(shape):
    X, y = correlated(*shape)
    y = 1e-30 * y
    lasso = core.lasso_path(X, y)
    path = core.elastic_net_path(X, y, 2 * lasso.alphas[::9])
    assert_allclose(path.predict(X), lasso.predict(X)[:, ::9], atol=1e-8 * y.std())


def test_one_factor_solves_for_changing_columns_and_ridges():
    rng = np.random.default_rng(0)
    X, active = rng.normal(size=(40, 60)), rng.random(60) < 0.5
    gram, sides = X.T @ X / 40, rng.normal(size=60)
    factor = ActiveFactor(gram)
    for ridge in np.geomspace(10, 1e-3, 40):
        active ^= rng.random(60) < 0.05
        want = np.zeros(60)
        want[active] = np.linalg.solve((gram + ridge * np.eye(60))[np.ix_(active, active)], sides[active])
        assert_allclose(factor.solve(active, ridge, sides), want, atol=1e-5 * np.abs(want).max())


@pytest.mark.parametrize("l1_ratio", [-0.1, 1.5, np.nan, "half"])
def test_a_ratio_outside_0_to_1_is_refused(l1_ratio):
    with pytest.raises(core.DataError, match="l1_ratio"):
        core.elastic_net_path(*correlated(), l1_ratio=l1_ratio)
