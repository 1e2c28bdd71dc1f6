from functools import reduce
from operator import add

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal

import linreg_core as core
from linreg_core._numerics.exact import power_of_two_above, product_of, sliced
from tests.core.reference import correlated, exact_gram, rational, seeded, seeds, with_ones

pytestmark = pytest.mark.usefixtures("either_size")


def assert_exact_moments(sums, X, y):
    gram = exact_gram(np.column_stack([with_ones(X), y]))
    means = gram[0, 1:] / len(y)
    want = (gram[1:, 1:] - len(y) * np.outer(means, means)).astype(float)
    sizes = np.sqrt(want.diagonal())
    assert sums.rows == len(y)
    assert (np.abs(sums.products - want) <= 1e-13 * np.outer(sizes, sizes)).all()
    assert_allclose([*sums.x_mean, sums.y_mean], means.astype(float), rtol=1e-12, atol=1e-14)
    assert_allclose(sums.x_scale, sizes[:-1] / np.sqrt(len(y)), rtol=1e-13)
    assert_allclose(sums.xy, sums.products[-1, :-1], atol=1e-12)


@seeded
@given(seeds)
def test_parts_merge_into_the_whole_even_near_1e12(seed):
    rng = np.random.default_rng(seed)
    X, y = correlated(int(rng.choice([4, 9, 60])), int(rng.choice([2, 12])), seed)
    X[:, 0] += 1e12
    X[:, 1] = 0.1
    parts = np.array_split(np.arange(len(y)), rng.integers(1, 5))
    assert_exact_moments(reduce(add, (core.moments(X[part], y[part]) for part in parts)), X, y)


def test_rows_that_mislead_the_sample_cost_no_digits():
    X, y = correlated(15_000, 2)
    X[::1000, 0] += 1e6
    assert_exact_moments(core.moments(X, y), X, y)


@pytest.mark.parametrize(("m", "n"), [(40, 6), (4, 6)])
@pytest.mark.parametrize("columns", [[], [3], [5, 0, 2, 1]])
def test_select(m, n, columns):
    X, y = correlated(m, n)
    assert_exact_moments(core.moments(X, y).select(columns), X[:, columns], y)


@pytest.mark.parametrize(("m", "n"), [(40, 6), (4, 6)])
def test_any_models_error_follows_from_the_moments(m, n):
    (X, y), rng = correlated(m, n), np.random.default_rng(1)
    coefs, intercepts = rng.normal(size=(2, 3, n)), rng.normal(size=(2, 3))
    want = ((coefs @ X.T + intercepts[..., None] - y) ** 2).mean(axis=-1)
    assert_allclose(core.moments(X, y).mse(coefs, intercepts), want)
    assert_allclose(core.moments(X, y).r2(coefs, intercepts), 1 - want / y.var())


def test_a_constant_target_has_no_r2():
    assert np.isnan(core.moments([1, 2, 3], [0.1] * 3).r2([1], 0))


def test_a_column_that_varies_only_by_rounding_is_constant():
    assert_array_equal(core.moments([0.3, 0.1 + 0.2, 0.3], [1, 2, 4]).xx, 0)


@pytest.mark.parametrize("terms", [1, 7, 3000])
def test_doubled_products_have_thirty_digits(terms):
    rng = np.random.default_rng(terms)
    high = rng.normal(size=(terms, 3)) * [1e-20, 1, 1e20]
    low = high * rng.uniform(-1e-17, 1e-17, high.shape)
    gram = exact_gram(np.hstack([high, low]))
    want = gram[:3, :3] + gram[:3, 3:] + gram[3:, :3] + gram[3:, 3:]
    sizes = np.linalg.norm(high, axis=0)
    slices = sliced(high.T, low.T, power_of_two_above(np.abs(high).max(axis=0))[:, None], terms)
    got = product_of(slices, slices.mT)
    error = (rational(got.high) + rational(got.low) - want).astype(float)
    assert (np.abs(error) < 1e-30 * np.outer(sizes, sizes)).all()
