from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose

import linreg_core as core
from tests.core.reference import awkward, correlated, exact_gram, exact_inverse, with_ones


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("standardize", [True, False])
def test_the_loss_is_rss_over_2m_in_its_own_coordinates(intercept, standardize):
    X, y = correlated()
    loss = core.quadratic_loss(core.moments(X, y), intercept=intercept, standardize=standardize)
    design = with_ones((X - intercept * X.mean(axis=0)) / X.std(axis=0) if standardize else X, intercept)
    thetas = np.random.default_rng(1).normal(size=(2, 3, design.shape[1]))
    residuals, hessian = thetas @ design.T - y, design.T @ design / len(y)
    assert_allclose(loss.value(thetas), (residuals**2).mean(axis=-1) / 2)
    assert_allclose(loss.gradient(thetas), residuals @ design / len(y))
    assert_allclose(loss.hessian, hessian, atol=1e-13)
    assert_allclose(loss.to_original(thetas) @ with_ones(X, intercept).T, thetas @ design.T)
    assert_allclose(loss.from_original(loss.to_original(thetas)), thetas)

    fit, (low, *_, high) = core.fit_ols(X, y, intercept=intercept), np.linalg.eigvalsh(hessian)
    assert_allclose(loss.to_original(loss.minimum), fit.theta)
    assert loss.minimum_value == pytest.approx(fit.mse / 2)
    assert_allclose(
        [loss.max_stable_rate, loss.best_rate, loss.condition], [2 / high, 2 / (low + high), high / low]
    )
    assert core.max_stable_rate(X, intercept=intercept, standardize=standardize) == pytest.approx(2 / high)


@pytest.mark.parametrize("kind", ["ties", "dummies", "duplicates", "averages", "low rank"])
@pytest.mark.parametrize("intercept", [True, False])
def test_a_flat_valley_gives_its_shortest_point(kind, intercept):
    for seed in range(25):
        X, y = awkward(kind, seed)
        loss, design = core.quadratic_loss(core.moments(X, y), intercept=intercept), with_ones(X, intercept)
        shortest, _, rank, _ = np.linalg.lstsq(design, y, rcond=1e-10)
        assert np.count_nonzero(loss.eigenvalues) == rank
        assert_allclose(loss.minimum, shortest, atol=1e-8)
        assert loss.minimum_value == pytest.approx(np.mean((design @ shortest - y) ** 2) / 2, abs=1e-10)


def test_x_near_1e12():
    X, y = correlated(30, 1)
    X += 1e12
    loss, fit = core.quadratic_loss(core.moments(X, y)), core.fit_ols(X, y)
    assert_allclose(loss.minimum, fit.theta, rtol=1e-12)
    assert_allclose(loss.value([loss.minimum, [0, 0]]), [fit.mse / 2, np.mean(y**2) / 2], rtol=1e-12)
    assert not loss.gradient(loss.minimum).any()
    flattest = 1 / exact_inverse(exact_gram(with_ones(X)) / Fraction(30)).trace()
    assert_allclose(loss.eigenvalues[0], float(flattest), rtol=1e-9)


def test_a_repeated_column_near_1e12_shares_its_coefficient():
    X, y = correlated(30, 1)
    X += 1e12
    intercept, slope = core.fit_ols(X, y).theta
    loss = core.quadratic_loss(core.moments(np.hstack([X, X]), y))
    assert_allclose(loss.minimum, [intercept, slope / 2, slope / 2], rtol=1e-9)


@pytest.mark.parametrize("at", [None, [1, 2, 3, 4, 5]])
@pytest.mark.parametrize("rows", [1, 2, 80])
def test_the_surface_is_a_slice_with_rows_following_j(at, rows):
    loss = core.quadratic_loss(core.moments(*correlated(rows)))
    across, down = np.linspace(-2, 2, 5), np.linspace(0, 9, 3)
    grid = np.tile(loss.minimum if at is None else np.array(at, dtype=float), (3, 5, 1))
    grid[..., 3], grid[..., 0] = across, down[:, None]
    assert_allclose(loss.surface(3, 0, across, down, at), loss.value(grid))
