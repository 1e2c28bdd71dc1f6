import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal
from scipy.linalg import hadamard
from sklearn.datasets import load_diabetes
from sklearn.linear_model import lars_path

import linreg_core as core
from linreg_core._numerics.optimality import make_optimal
from tests.core.reference import AWKWARD, awkward, correlated, seeded, seeds, with_ones

pytestmark = pytest.mark.filterwarnings("error")


def assert_optimal(X, y, path, standardize=True, penalize_intercept=False):
    """The optimality conditions on the rows: to 1e-8 of α/2, or to rounding where α is tinier than that."""
    weights, thresholds = path.scaled_coefs, path.alphas[:, None] / 2
    if penalize_intercept:
        Z, weights = with_ones(X), np.column_stack([path.intercepts, weights])
    else:
        Z, y = X - X[0], y - y.mean()
        Z -= Z.mean(axis=0)
        if standardize:
            Z /= np.where(Z.any(axis=0), Z.std(axis=0), 1)
    correlations, sizes = (y - weights @ Z.T) @ Z / len(y), np.sqrt((Z**2).mean(axis=0))
    misses = np.where(
        weights, np.abs(correlations - thresholds * np.sign(weights)), np.abs(correlations) - thresholds
    )
    rounding = 2e-14 * np.outer(np.abs(weights) @ sizes + np.sqrt((y**2).mean()), sizes)
    assert (misses <= 1e-8 * thresholds + rounding).all()


@pytest.mark.parametrize("kind", AWKWARD)
@pytest.mark.parametrize(
    "options", [{}, {"standardize": False}, {"standardize": False, "penalize_intercept": True}], ids=str
)
def test_optimal_on_the_grid_at_the_knots_between_them_and_at_zero(kind, options):
    for seed in range(25):
        X, y = awkward(kind, seed)
        path = core.lasso_path(X, y, **options)
        assert_optimal(X, y, path, **options)
        knots = path.knots
        assert (np.diff(knots) < 0).all()
        alphas = [*knots, *(knots[1:] + knots[:-1]) / 2, 1e-9 * path.alphas[0], 0]
        assert_optimal(X, y, core.lasso_path(X, y, alphas, **options), **options)


@pytest.mark.parametrize("kind", AWKWARD)
@pytest.mark.parametrize("options", [{}, {"standardize": False, "penalize_intercept": True}], ids=str)
def test_screening_a_wide_table_misses_no_column(kind, options):
    rng = np.random.default_rng(0)
    X = np.hstack([AWKWARD[kind](rng, 30, 330), AWKWARD["ties"](rng, 30, 300)])
    y = X[:, :3].sum(axis=1) + rng.normal(size=30)
    path = core.lasso_path(X, y, **options)
    assert_optimal(X, y, path, **options)
    for alphas in [0], [path.alphas[80], 2 * path.alphas[0], path.alphas[50]], path.knots:
        assert_optimal(X, y, core.lasso_path(X, y, alphas, **options), **options)


@pytest.mark.parametrize(
    "units", [1e-100, 1e100, 10.0 ** np.linspace(-60, 60, 600)], ids=["tiny", "huge", "mixed"]
)
def test_screening_sees_columns_that_single_precision_cannot_hold_or_tell_apart(units):
    X, y = correlated(30, 300)
    X = np.hstack([X, X * (1 + 1e-7 * np.random.default_rng(1).normal(size=X.shape))]) * units
    assert_optimal(X, 1e50 * y, core.lasso_path(X, 1e50 * y, standardize=False), standardize=False)


@pytest.mark.parametrize("shape", [(40, 900), (400, 300)])
def test_the_knots_of_a_long_path_match_least_angle_regression(shape):
    X, y = correlated(*shape)
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    knots = lars_path(Z, y - y.mean(), method="lasso", max_iter=2000)[0]
    assert_allclose(core.lasso_path(X, y).knots, 2 * knots[:-1], rtol=1e-6)


def test_a_constant_target_on_a_wide_table_has_no_knots():
    path = core.lasso_path(correlated(5, 400)[0], np.ones(5))
    assert (path.coefs.any(), len(path.knots)) == (False, 0)


def test_orthogonal_columns_are_soft_thresholded_and_tie_in_one_knot():
    X, true = hadamard(8)[:, 1:5], np.array([1.0, -3, 3, 0])
    path = core.lasso_path(X, 5 + X @ true, [7, 6, 4, 2, 1, 0])
    assert_allclose(path.coefs, np.sign(true) * np.maximum(np.abs(true) - path.alphas[:, None] / 2, 0))
    assert_allclose(path.knots, [6, 2])
    assert path.entry_order == (1, 2, 0)


def test_knots_match_least_angle_regression_with_its_one_exit():
    X, y = load_diabetes(return_X_y=True)
    knots, _, coefs = lars_path(X, y - y.mean(), method="lasso")
    path = core.lasso_path(X, y, [1.0], standardize=False)
    assert_allclose(path.knots, 2 * knots[:-1])
    assert path.entry_order == (2, 8, 3, 6, 1, 9, 4, 7, 5, 0)
    at_knots = core.lasso_path(X, y, path.knots, standardize=False).coefs
    assert_allclose(at_knots, coefs.T[:-1], atol=1e-8)
    assert_array_equal(at_knots != 0, np.abs(coefs.T[:-1]) > 1e-8)


def test_the_default_grid_starts_where_every_coefficient_is_zero():
    path = core.lasso_path(*correlated())
    assert not path.coefs[0].any()
    assert path.coefs[1].any()
    assert path.alphas[0] == pytest.approx(path.knots[0])


def test_of_two_equal_columns_only_one_is_used():
    X, y = correlated()
    path = core.lasso_path(np.hstack([X, X]), y)
    assert not (path.coefs[:, :4] * path.coefs[:, 4:]).any()
    assert_allclose(path.coefs[:, :4] + path.coefs[:, 4:], core.lasso_path(X, y).coefs, atol=1e-12)


@seeded
@given(seeds)
def test_row_and_column_order_do_not_matter(seed):
    rng = np.random.default_rng(seed)
    X, y = correlated(int(rng.choice([8, 60])), 15, seed)
    rows, columns = rng.permutation(len(y)), rng.permutation(15)
    path, shuffled = core.lasso_path(X, y), core.lasso_path(X[rows][:, columns], y[rows])
    assert_allclose(shuffled.coefs, path.coefs[:, columns], atol=1e-9)


@pytest.mark.parametrize("shape", [(60, 15), (8, 15)])
def test_the_safety_net_alone_finds_the_same_path(shape):
    path = core.lasso_path(*correlated(*shape))
    spoiled = np.random.default_rng(0).normal(size=path.coefs.shape)
    assert_allclose(
        make_optimal(path.problem.quadratic, path.alphas / 2, 0 * path.alphas, spoiled),
        path.scaled_coefs,
        atol=1e-8,
    )


def test_a_penalized_intercept_beside_huge_means_is_refused_only_where_it_cannot_be_resolved():
    X, y = correlated()
    options = {"standardize": False, "penalize_intercept": True}
    assert_optimal(X + 1e12, y, core.lasso_path(X + 1e12, y, **options), **options)
    with pytest.raises(core.DataError) as refusal:
        core.lasso_path(X + 1e12, y, [0.01], **options)
    assert refusal.value.code == "ill_conditioned"
