import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import linreg_core as core
from tests.core.reference import correlated, with_ones


@pytest.mark.parametrize("weighted", [False, True])
def test_the_joint_test_matches_statsmodels(weighted):
    X, y = correlated(5000, 30)
    weights = 1 + weighted * (np.arange(5000) % 5)
    # The smaller model's columns are mixtures of the larger's first two.
    smaller = core.fit_ols(X[:, :2] @ [[1, 2], [3, -1]] + 100, y, weights=weights)
    larger = core.fit_ols(X, y, weights=weights)
    want, restricted = (sm.WLS(y, with_ones(columns), weights) for columns in (X, X[:, :2]))
    got = core.compare_nested(smaller, larger.covariance())
    assert_allclose(
        [got.test.statistic, got.test.p_value, got.test.df], want.fit().compare_f_test(restricted.fit())
    )
    assert got.r2_change == pytest.approx(larger.r2 - smaller.r2)
    robust = core.compare_nested(smaller, larger.covariance(core.HC1())).test
    assert robust.statistic == pytest.approx(want.fit(cov_type="HC1").f_test(np.eye(31)[3:]).fvalue)


def test_nesting_is_of_spans_on_the_same_rows():
    year, y = 2000.1 + np.arange(80) % 20, correlated()[1]
    cubic = core.fit_ols((year[:, None] - 2010) ** [1, 2, 3], y)
    assert core.is_nested(core.fit_ols(year[:, None] ** [1, 2], y), cubic)
    assert core.is_nested(core.fit_ols(year, y, intercept=False, weights=np.ones(80)), cubic)
    line = core.fit_ols(year, y)
    for other in [
        core.fit_ols(np.log(year), y),
        core.fit_ols(year, -y),
        core.fit_ols(year, y, weights=year),
        core.fit_ols(year[1:], y[1:]),
        cubic,
    ]:
        assert not core.is_nested(other, line)
        with pytest.raises(core.DataError) as refusal:
            core.compare_nested(other, line.covariance())
        assert refusal.value.code == "not_nested"


def test_the_same_model_twice_leaves_nothing_to_test():
    X, y = correlated()
    got = core.compare_nested(core.fit_ols(X, y), core.fit_ols(np.hstack([X[:, ::-1], X]), y).covariance())
    assert (got.r2_change, got.test.df, got.test.reason) == (0, 0, "nothing_to_test")
