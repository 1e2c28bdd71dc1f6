import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from statsmodels.stats import diagnostic, outliers_influence, stattools

import linreg_core as core
from tests.core.reference import correlated, with_ones


@pytest.fixture(params=[(60, True), (60, False), (5000, True)], ids=str)
def fits(request):
    rows, intercept = request.param
    X, y = correlated(rows)
    return core.fit_ols(X, y, intercept=intercept), sm.OLS(y, with_ones(X, intercept))


def test_summary_matches_statsmodels(fits):
    fit, want = fits[0], fits[1].fit()
    names = {
        "theta": "params",
        "std_errors": "bse",
        "t_values": "tvalues",
        "p_values": "pvalues",
        "r2": "rsquared",
        "adjusted_r2": "rsquared_adj",
        "f_statistic": "fvalue",
        "f_p_value": "f_pvalue",
        "rss": "ssr",
        "fitted": "fittedvalues",
    }
    for ours, theirs in (names | {name: name for name in ["aic", "bic", "ess", "df_resid"]}).items():
        assert_allclose(getattr(fit, ours), getattr(want, theirs), rtol=1e-9, atol=1e-300, err_msg=ours)


@pytest.mark.parametrize("robust", [False, True])
def test_tests_and_intervals_match_statsmodels(fits, robust):
    fit, want = fits[0], fits[1].fit(cov_type="HC3" if robust else "nonrobust", use_t=True)
    got = fit.inference(robust, level=0.9)
    assert_allclose([got.std_errors, got.t_values], [want.bse, want.tvalues], rtol=1e-10)
    assert_allclose(got.p_values, want.pvalues, rtol=1e-8, atol=1e-300)
    assert_allclose([got.lower, got.upper], want.conf_int(0.1).T, rtol=1e-9)
    assert_allclose([got.f_statistic, got.f_p_value], [want.fvalue, want.f_pvalue], rtol=1e-8, atol=1e-300)

    new = correlated(7, seed=1)[0]
    bands, frame = fit.intervals(new, 0.9, robust), want.get_prediction(with_ones(new, fit.has_intercept))
    assert_allclose(bands.prediction, frame.predicted_mean)
    assert_allclose([bands.confidence_lower, bands.confidence_upper], frame.conf_int(alpha=0.1).T)
    assert_allclose([bands.prediction_lower, bands.prediction_upper], frame.conf_int(obs=True, alpha=0.1).T)


def test_diagnostics_match_statsmodels(fits):
    fit, want = fits[0], fits[1].fit()
    got, influence = core.diagnose(fit), want.get_influence()
    assert_allclose(got.leverage, influence.hat_matrix_diag)
    assert_allclose(got.standardized, influence.resid_studentized_internal)
    assert_allclose(got.cooks_distance, influence.cooks_distance[0])
    assert got.durbin_watson == pytest.approx(stattools.durbin_watson(want.resid))
    reset = diagnostic.linear_reset(want, power=3, use_f=True)
    for check, expected in [
        (got.breusch_pagan, diagnostic.het_breuschpagan(want.resid, with_ones(fit.X))[:2]),
        (got.jarque_bera, stattools.jarque_bera(want.resid)[:2]),
        (got.reset, (reset.fvalue, reset.pvalue)),
    ]:
        assert_allclose([check.statistic, check.p_value], expected, atol=1e-300)


def test_vif_and_studentized_residuals_match_statsmodels():
    X, y = correlated()
    got, design = core.diagnose(core.fit_ols(np.column_stack([X, X[:, 0]]), y)), with_ones(X)
    want = [outliers_influence.variance_inflation_factor(design, j) for j in range(1, 5)]
    assert_allclose(got.vif, [*want, np.nan])
    assert_allclose(got.studentized, sm.OLS(y, design).fit().get_influence().resid_studentized_external)


def test_a_shift_to_1e12_changes_no_diagnostic():
    X, y = (np.round(values * 64) for values in correlated())
    near, far = core.fit_ols(X, y), core.fit_ols(X + 1e12, y + 1e12)
    assert_allclose(far.inference(robust=True).std_errors[1:], near.inference(robust=True).std_errors[1:])
    for name in ["leverage", "studentized", "vif", "durbin_watson"]:
        assert_allclose(getattr(core.diagnose(far), name), getattr(core.diagnose(near), name), rtol=1e-9)
    assert core.diagnose(far).reset.statistic == pytest.approx(core.diagnose(near).reset.statistic, rel=1e-9)


def test_a_level_seen_once_spoils_only_its_own_robust_error():
    X, y = correlated(30, 2)
    fit = core.fit_ols(np.column_stack([X, np.arange(30) == 0]), y)
    robust, checks = fit.inference(robust=True), core.diagnose(fit)
    assert_allclose(
        robust.std_errors, [*core.fit_ols(X[1:], y[1:]).inference(robust=True).std_errors, np.nan]
    )
    assert robust.undefined["f_statistic"] == "leverage_one"
    assert checks.leverage[0] == 1
    assert np.isnan(checks.cooks_distance).tolist() == [True] + [False] * 29


def test_two_groups_have_no_curvature_to_test():
    fit = core.fit_ols(np.arange(20) % 2, correlated(20)[1])
    assert core.diagnose(fit).reset.reason == "no_curvature_to_test"


def test_the_one_row_off_an_exact_line_is_infinitely_unusual():
    assert core.diagnose(core.fit_ols([1, 2, 3, 4, 5], [1, 2, 9, 4, 5])).studentized[2] == np.inf
