import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from statsmodels.stats import diagnostic, stattools

import linreg_core as core
from linreg_core.stats.diagnostics import cooks_distance, standardized_residuals
from tests.core.reference import correlated, with_ones

pytestmark = pytest.mark.usefixtures("either_size")


def weights_for(rows):
    return np.random.default_rng(3).lognormal(size=rows)


@pytest.fixture(params=[(60, True), (60, False), (5000, True)], ids=str)
def fits(request):
    rows, intercept = request.param
    (X, y), weights = correlated(rows), weights_for(rows)
    fit = core.fit_ols(X, y, intercept=intercept, weights=weights)
    return fit, sm.WLS(y, with_ones(X, intercept), weights).fit()


def test_the_summary_matches_statsmodels(fits):
    fit, want = fits
    names = {
        "theta": "params",
        "std_errors": "bse",
        "p_values": "pvalues",
        "r2": "rsquared",
        "adjusted_r2": "rsquared_adj",
        "f_statistic": "fvalue",
        "rss": "ssr",
        "residuals": "resid",
        "weighted_residuals": "wresid",
        "aic": "aic",
        "bic": "bic",
    }
    for ours, theirs in names.items():
        assert_allclose(getattr(fit, ours), getattr(want, theirs), rtol=1e-8, atol=1e-300, err_msg=ours)


def test_a_new_row_needs_its_weight_for_a_prediction_interval(fits):
    (fit, want), new, weights = fits, correlated(7, seed=1)[0], weights_for(7)
    got = fit.intervals(new, 0.9, weights=weights)
    frame = want.get_prediction(with_ones(new, fit.has_intercept), weights=weights)
    assert_allclose([got.prediction_lower, got.prediction_upper], frame.conf_int(obs=True, alpha=0.1).T)
    unweighted = fit.intervals(new, 0.9)
    assert_allclose([unweighted.confidence_lower, unweighted.confidence_upper], frame.conf_int(alpha=0.1).T)
    assert np.isnan([unweighted.prediction_lower, unweighted.prediction_upper]).all()


def test_the_checks_are_those_of_the_rescaled_rows(fits):
    fit, want = fits
    got, influence = core.diagnose(fit), sm.OLS(want.model.wendog, want.model.wexog).fit().get_influence()
    assert_allclose(got.leverage, influence.hat_matrix_diag)
    assert_allclose(fit.leverage(fit.X[:5], fit.weights[:5]), got.leverage[:5])
    assert_allclose(np.sum(fit.orthonormal_at(np.array([7, 2])) ** 2, axis=1), got.leverage[[7, 2]])
    assert_allclose(got.standardized, influence.resid_studentized_internal)
    assert_allclose(got.cooks_distance, influence.cooks_distance[0])
    assert got.durbin_watson == pytest.approx(stattools.durbin_watson(want.wresid))
    assert got.jarque_bera.statistic == pytest.approx(stattools.jarque_bera(want.wresid)[0])
    assert got.breusch_pagan.statistic == pytest.approx(
        diagnostic.het_breuschpagan(want.wresid, with_ones(fit.X))[0]
    )
    curved = np.column_stack([want.model.exog, fit.fitted**2, fit.fitted**3])
    assert got.reset.statistic == pytest.approx(
        sm.WLS(fit.y, curved, fit.weights).fit().compare_f_test(want)[0]
    )


def test_whole_weights_give_the_fit_of_repeated_rows():
    (X, y), counts = correlated(), np.arange(80) % 4 + 1
    weighted, repeated = (
        core.fit_ols(X, y, weights=counts),
        core.fit_ols(X.repeat(counts, 0), y.repeat(counts)),
    )
    assert_allclose(
        [*weighted.theta, weighted.r2, weighted.mse], [*repeated.theta, repeated.r2, repeated.mse]
    )
    assert_allclose(core.diagnose(weighted).vif, core.diagnose(repeated).vif)


@pytest.mark.parametrize("unit", [1e-30, 1e30])
def test_the_unit_of_the_weights_changes_no_test(unit):
    (X, y), weights = correlated(), weights_for(80)
    one, other = (core.fit_ols(X, y, weights=weights * k) for k in (1, unit))
    assert other.undefined == {}
    assert_allclose([*other.t_values, other.aic, other.mse], [*one.t_values, one.aic, one.mse])
    assert_allclose(other.inference(robust=True).std_errors, one.inference(robust=True).std_errors)
    assert core.diagnose(other).reset.statistic == pytest.approx(core.diagnose(one).reset.statistic)


@pytest.mark.parametrize("weights", [[1, -1, 1], [1, 0, 1], [1, np.nan, 1], [1, np.inf, 1], [1, 1], "abc"])
def test_bad_weights_are_refused(weights):
    with pytest.raises(core.DataError, match="weights"):
        core.fit_ols([1, 2, 4], [1, 2, 3], weights=weights)
    with pytest.raises(core.DataError, match="weights"):
        core.fit_ols([1, 2, 4], [1, 2, 3]).intervals([1, 2, 3], weights=weights)


def test_influence_is_undefined_at_full_leverage_or_without_noise():
    residuals, leverage = np.array([3.0, 0.0]), np.array([0.75, 1.0])
    standardized = standardized_residuals(residuals, leverage, 2.0)
    assert_allclose([standardized, cooks_distance(standardized, leverage, 1.5)], [[3, np.nan], [18, np.nan]])
    assert np.isnan(standardized_residuals(residuals, leverage, 0.0)).all()
