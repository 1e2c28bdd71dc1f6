import numpy as np
import pytest
from numpy.testing import assert_allclose

import linreg_core as core
from tests.core.reference import exact_gram, exact_inverse, rational

RNG = np.random.default_rng(0)
POINTS = {
    "even": np.linspace(0, 1, 16),
    "near 1e12": 1e12 + np.arange(40.0),
    "skewed": RNG.lognormal(sigma=2, size=5000),
    "outlier": np.append(RNG.normal(size=40), 1e4),
}


@pytest.mark.parametrize("name", POINTS)
def test_fifteen_degrees_stay_orthonormal(name):
    x = POINTS[name]
    columns = core.polynomial_basis(x, 15).transform(x)
    assert_allclose(columns.T @ columns / len(x), np.eye(15), atol=1e-12)
    assert_allclose(columns.mean(axis=0), 0, atol=1e-12)


@pytest.mark.parametrize("degree", [1, 2, 7, 15])
@pytest.mark.parametrize("shift", [0, 1e12])
def test_the_first_columns_fit_the_same_curve_as_exact_powers(degree, shift):
    x, new = np.arange(-9.0, 10), np.array([-10, -8.5, 0.25, 7.75])
    y, powers = np.random.default_rng(degree).normal(size=19), np.arange(degree + 1)
    gram = exact_gram(np.column_stack([x[:, None] ** powers, y]))
    want = rational(new)[:, None] ** powers.astype(object) @ exact_inverse(gram[:-1, :-1]) @ gram[-1, :-1]
    basis = core.polynomial_basis(x + shift, 15)
    fit = core.fit_ols(basis.transform(x + shift)[:, :degree], y)
    assert_allclose(fit.predict(basis.transform(new + shift)[:, :degree]), want.astype(float), rtol=1e-10)


@pytest.mark.parametrize("distinct", [1, 2, 4])
def test_degrees_that_the_points_cannot_support_are_zero(distinct):
    basis = core.polynomial_basis(np.arange(12) % distinct, 6)
    supported = [True] * (distinct - 1) + [False] * (7 - distinct)
    assert basis.transform([0.3, 9]).any(axis=0).tolist() == (basis.sizes > 0).tolist() == supported


def test_sizes_let_a_small_penalty_tame_degree_fifteen():
    rng = np.random.default_rng(1)
    x, grid = rng.uniform(size=20), np.linspace(0.05, 0.95, 50)
    basis, y = core.polynomial_basis(x, 15), np.sin(6 * x) + 0.2 * rng.normal(size=20)
    path = core.ridge_path(basis.transform(x) * basis.sizes, y, [0, 1e-3], standardize=False)
    free, tamed = np.abs(path.predict(basis.transform(grid) * basis.sizes).T - np.sin(6 * grid)).max(axis=1)
    assert tamed < 0.5 < free
