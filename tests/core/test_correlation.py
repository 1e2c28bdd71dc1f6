import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from scipy import stats

import linreg_core as core
from tests.core.reference import correlated, seeded, seeds


@seeded
@given(seeds)
def test_pearson_matches_scipy_wherever_the_data_sits(seed):
    X, y = correlated(5 + seed % 200, 1, seed)
    x = np.round(X[:, 0] * 1024) / 1024
    got, want = core.pearson(x + 1e12, y), stats.pearsonr(x, y)
    assert_allclose([got.r, got.p_value], [want.statistic, want.pvalue], rtol=1e-9)
    assert_allclose(got.interval(0.9), want.confidence_interval(0.9), rtol=1e-9)
    assert_allclose([got.covariance, got.sd_x, got.sd_y], [np.cov(x, y)[0, 1], x.std(ddof=1), y.std(ddof=1)])
    assert_allclose([got.mean_x, got.mean_y], [x.mean() + 1e12, y.mean()], rtol=1e-13)


def test_spearman_averages_ties():
    x, y = np.round(correlated(50, 2)[0]).T
    got, want = core.spearman(x, y), stats.spearmanr(x, y)
    assert_allclose([got.r, got.p_value], [want.statistic, want.pvalue])


def test_a_line_has_r_of_exactly_one():
    x = np.random.default_rng(0).normal(size=30)
    assert core.pearson(x, 0.3 - 0.7 * x).r == -1
    assert core.pearson(x, 2 * x).interval() == (1, 1)


def test_the_p_value_of_a_near_line_is_that_of_its_slope():
    x = np.arange(6.0)
    y = x + 1e-9 * np.random.default_rng(0).normal(size=6)
    assert_allclose(core.pearson(x, y).p_value, core.fit_ols(x, y).p_values[1], rtol=1e-5)


@pytest.mark.parametrize(
    ("x", "missing", "reason"),
    [
        ([1], {"covariance", "r", "p_value", "interval"}, "too_few_rows"),
        ([1, 2], {"p_value", "interval"}, "too_few_rows"),
        ([1, 2, 5], {"interval"}, "too_few_rows"),
        ([0.1] * 5, {"r", "p_value", "interval"}, "constant_column"),
    ],
)
def test_what_is_undefined_has_a_reason(x, missing, reason):
    got = core.pearson(x, np.arange(len(x)))
    values = {"covariance": got.covariance, "r": got.r, "p_value": got.p_value, "interval": got.interval()[0]}
    assert {name for name, value in values.items() if np.isnan(value)} == missing
    assert got.undefined == dict.fromkeys(missing, reason)


@pytest.mark.parametrize("rows", [6, 5000])
@pytest.mark.parametrize("gaps", [0, 0.3])
def test_the_matrix_is_pearson_on_each_pairs_complete_rows(rows, gaps):
    table = correlated(rows, 6)[0]
    table[:, 0] += 1e12
    table[:, 1] = 0.1
    table[0, 2:4] = 1e9, np.nan  # an outlier that one pair does not see
    table[np.random.default_rng(1).random(table.shape) < gaps] = np.nan
    table[:, 5] = np.nan
    want = np.full((6, 6), np.nan)
    for i, j in np.ndindex(6, 6):
        pair = table[:, [i, j]]
        pair = pair[~np.isnan(pair).any(axis=1)]
        if len(pair):
            want[i, j] = core.pearson(*pair.T).r
    assert_allclose(core.correlation_matrix(table), want, atol=1e-11)
