import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from linreg_core import distributions as ours

DEGREES = [1, 2, 5, 30, 199, 201, 5000, 10**6]
PROBABILITIES = np.array([1e-30, 1e-6, 0.025, 0.4, 0.6, 0.975, 1 - 1e-12])


def assert_tail(got, want):
    assert_allclose(got, want, rtol=2e-9, atol=1e-250)


@pytest.mark.parametrize("df", DEGREES)
def test_tails_match_scipy_down_to_1e_minus_250(df):
    x = np.concatenate([[-2, 0], np.geomspace(1e-5, 1e6, 80), df * np.linspace(0.95, 1.05, 9)])
    assert_tail(ours.t_sf(x, df), stats.t.sf(x, df))
    assert_tail(ours.chi2_sf(x, df), stats.chi2.sf(x, df))
    assert_tail(ours.normal_sf(x), stats.norm.sf(x))
    for numerator in (1, 3, 50, 2000):
        assert_tail(ours.f_sf(x, numerator, df), stats.f.sf(x, numerator, df))


@pytest.mark.parametrize("df", DEGREES)
def test_quantiles_match_scipy(df):
    assert_allclose(ours.t_quantile(PROBABILITIES, df), stats.t.ppf(PROBABILITIES, df), rtol=1e-9)
    assert_allclose(ours.chi2_quantile(PROBABILITIES, df), stats.chi2.ppf(PROBABILITIES, df), rtol=1e-9)
    assert_allclose(ours.f_quantile(PROBABILITIES, 4, df), stats.f.ppf(PROBABILITIES, 4, df), rtol=1e-9)


def test_cauchy_tail_in_closed_form():
    t = np.geomspace(1e-12, 1e200, 50)
    assert_allclose(ours.t_sf(t, 1), np.arctan(1 / t) / np.pi, rtol=1e-12)


def test_cauchy_quantiles_in_closed_form():
    p = np.geomspace(1e-250, 0.49, 50)
    assert_allclose(ours.t_quantile(p, 1), -1 / np.tan(np.pi * p), rtol=1e-12)


def test_edges():
    assert_array_equal(ours.t_sf([np.inf, -np.inf, np.nan], 3), [0, 1, np.nan])
    assert_array_equal(ours.t_quantile([0, 0.5, 1, 2], 3), [-np.inf, 0, np.inf, np.nan])
    assert_array_equal(ours.normal_quantile([0, 0.5, 1, 2]), [-np.inf, 0, np.inf, np.nan])
    assert_array_equal([ours.f_sf(np.inf, 2, 3), ours.chi2_sf(np.inf, 2), ours.t_sf(1, 0)], [0, 0, np.nan])


@pytest.mark.parametrize("m", [0, 1, 2, 7, 10_000])
def test_normal_quantiles_for_a_qq_plot(m):
    assert_allclose(ours.normal_quantiles(m), stats.norm.ppf((np.arange(m) + 0.5) / max(m, 1)), atol=1e-11)
