import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal

import linreg_core as core
from tests.core.reference import correlated, with_ones

KINDS = ["classical", "hc1", "hc3", "cluster", "hac", "bootstrap"]


def kind_for(name, rows):
    """Our kind of errors, and statsmodels' arguments for the same."""
    groups = np.random.default_rng(1).integers(rows // 4, size=rows)
    return {
        "classical": (core.Classical(), {}),
        "hc1": (core.HC1(), {"cov_type": "HC1"}),
        "hc3": (core.HC3(), {"cov_type": "HC3"}),
        "cluster": (core.Clustered(groups), {"cov_type": "cluster", "cov_kwds": {"groups": groups}}),
        "hac": (core.NeweyWest(5), {"cov_type": "HAC", "cov_kwds": {"maxlags": 5, "use_correction": True}}),
        "bootstrap": (core.Bootstrap(50), None),
    }[name]


@pytest.mark.parametrize("kind", KINDS[:-1])
@pytest.mark.parametrize(("rows", "intercept", "weighted"), [(60, 1, 0), (60, 0, 1), (9000, 1, 1)])
def test_each_kind_matches_statsmodels(kind, rows, intercept, weighted):
    (X, y), (errors, options) = correlated(rows), kind_for(kind, rows)
    rng = np.random.default_rng(2)
    weights = rng.lognormal(size=rows) if weighted else np.ones(rows)
    fit = core.fit_ols(X, y, intercept=intercept, weights=weights if weighted else None)
    covariance = fit.covariance(errors)
    want = sm.WLS(y, with_ones(X, intercept), weights).fit(use_t=True, **options)
    got = covariance.inference(0.9)
    assert_allclose([got.std_errors, got.lower, got.upper], [want.bse, *want.conf_int(0.1).T], rtol=1e-9)
    overall = want.f_test(np.eye(len(fit.theta))[intercept:])
    assert_allclose([*got.p_values, got.f_p_value], [*want.pvalues, overall.pvalue], rtol=1e-7, atol=1e-300)
    assert got.undefined == {}

    L = rng.normal(size=(3, len(fit.theta)))
    found, test = covariance.contrasts(L, 0.9), want.t_test(L)
    assert_allclose([found.estimates, found.std_errors, found.t_values], [test.effect, test.sd, test.tvalue])
    assert_allclose(
        [found.lower, found.upper, found.p_values], [*test.conf_int(0.1).T, test.pvalue], atol=1e-300
    )
    joint, test = covariance.wald(np.vstack([L, L[0] - 3 * L[1], 0 * L[0]])), want.f_test(L)
    assert_allclose([joint.statistic, joint.p_value], [test.fvalue, test.pvalue], atol=1e-300)
    assert (joint.df, joint.df_resid) == (3, test.df_denom)

    band, test = covariance.intervals(X[:3], 0.9), want.t_test(with_ones(X[:3], intercept))
    assert_allclose([band.confidence_lower, band.confidence_upper], test.conf_int(0.1).T)


@pytest.mark.parametrize("kind", KINDS)
def test_a_shift_to_1e12_changes_no_error(kind):
    (X, y), errors = (np.round(values * 64) for values in correlated()), kind_for(kind, 80)[0]
    near, far = (core.fit_ols(X + shift, y + shift).covariance(errors) for shift in (0, 1e12))
    assert_allclose(far.std_errors[1:], near.std_errors[1:], rtol=1e-8)
    at_near, at_far = near.contrasts([1, *X[0]]), far.contrasts([1, *X[0] + 1e12])
    assert_allclose(at_far.std_errors, at_near.std_errors, rtol=1e-8)
    assert far.wald(np.eye(5)[1:3]).statistic == pytest.approx(near.span_test([0, 1]).statistic, rel=1e-8)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("X", "y", "reason"),
    [
        (np.arange(12), 2 * np.arange(12), "exact_fit"),
        (np.arange(12), np.ones(12), "constant_target"),
        (np.eye(12)[:, 1:], np.arange(12) ** 2, "no_residual_df"),
    ],
)
def test_a_fit_without_noise_has_no_tests(kind, X, y, reason):
    covariance = core.fit_ols(X, y).covariance(kind_for(kind, 12)[0])
    L = np.eye(len(covariance.std_errors))[1:2]
    assert np.isnan(covariance.inference().p_values).all()
    assert covariance.inference().undefined["f_statistic"] == covariance.wald(L).reason == reason
    assert covariance.contrasts(L).reasons == (reason,)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("intercept", [True, False])
def test_a_model_without_features_has_no_f_test(kind, intercept):
    fit = core.fit_ols(np.empty((80, 0)), correlated()[1], intercept=intercept)
    found = fit.covariance(kind_for(kind, 80)[0]).inference()
    assert found.undefined["f_statistic"] == "no_features"
    assert np.isfinite(found.p_values).sum() == intercept


@pytest.mark.parametrize("kind", KINDS)
def test_nearly_dependent_columns_cost_the_errors_no_digits(kind):
    year, y, errors = 2000.0 + np.arange(80)[:, None] % 23, correlated()[1], kind_for(kind, 80)[0]
    raw, centred = (core.fit_ols((year - middle) ** [1, 2, 3], y).covariance(errors) for middle in (0, 2011))
    assert raw.std_errors[3] == pytest.approx(centred.std_errors[3], rel=1e-9)
    assert raw.overall.statistic == pytest.approx(centred.overall.statistic, rel=1e-9)


def test_clusters_can_have_any_labels():
    fit, numbers = core.fit_ols(*correlated()), np.arange(80) % 9
    want = fit.covariance(core.Clustered(numbers))
    names = [f"firm {k}" for k in numbers]
    for groups in [names, pd.Series(names), numbers / 4, 3 * numbers, -numbers, numbers.astype("M8[D]")]:
        got = fit.covariance(core.Clustered(groups))
        assert_allclose([got.df, *got.std_errors], [8, *want.std_errors])


def test_one_row_a_cluster_or_no_lags_is_hc1():
    fit = core.fit_ols(*correlated())
    for errors in [core.Clustered(np.arange(80)), core.NeweyWest(0)]:
        assert_allclose(fit.covariance(errors).std_errors, fit.covariance(core.HC1()).std_errors)


def test_too_few_clusters_leave_the_joint_test_undefined():
    found = core.fit_ols(*correlated()).covariance(core.Clustered(np.arange(80) % 3)).inference()
    assert np.isfinite(found.std_errors).all()
    assert found.undefined == dict.fromkeys(["f_statistic", "f_p_value"], "singular_covariance")


def test_the_means_of_the_clusters_themselves_have_no_clustered_error():
    groups = np.arange(80) % 4
    found = (
        core.fit_ols(np.eye(4)[groups, 1:], correlated()[1]).covariance(core.Clustered(groups)).inference()
    )
    assert np.isnan([found.std_errors, found.p_values, found.lower]).all()
    assert found.undefined["std_errors"] == "singular_covariance"


@pytest.mark.parametrize(("rows", "lags"), [(30, 29), (5000, 3), (5000, 4500)])
def test_newey_west_follows_the_times_of_shuffled_rows(rows, lags):
    (X, y), order = correlated(rows, 1), np.random.default_rng(0).permutation(rows)
    got = core.fit_ols(X[order], y[order]).covariance(core.NeweyWest(lags, order.astype("M8[D]")))
    want = sm.OLS(y, with_ones(X)).fit(cov_type="HAC", cov_kwds={"maxlags": lags, "use_correction": True})
    assert_allclose(got.std_errors, want.bse)


@pytest.mark.parametrize(("rows", "columns"), [(50, 3), (4500, 20)])
def test_the_bootstrap_is_refitting_each_resample(rows, columns):
    (X, y), weights = correlated(rows, columns), np.random.default_rng(2).lognormal(size=rows)
    bootstrap = core.Bootstrap(40, seed=5)
    counts = np.hstack(list(bootstrap.counts(rows))).astype(int)
    assert (counts.sum(axis=1) == rows).all()
    drawn = (np.arange(rows).repeat(count) for count in counts)
    thetas = np.array([core.fit_ols(X[i], y[i], weights=weights[i]).theta for i in drawn])
    got = core.fit_ols(X, y, weights=weights).covariance(bootstrap).inference(0.9)
    assert_allclose(got.std_errors, thetas.std(axis=0, ddof=1), rtol=1e-6)
    assert_allclose([got.lower, got.upper], np.quantile(thetas, [0.05, 0.95], axis=0), rtol=1e-6, atol=1e-9)


def test_the_bootstrap_draws_rows_evenly_and_as_its_seed_says():
    first, again, other = (np.hstack(list(core.Bootstrap(2000, seed).counts(300))) for seed in (1, 1, 2))
    assert_array_equal(first, again)
    assert (first != other).any()
    assert_allclose([first.mean(axis=0), first.var(axis=0)], 1, atol=0.15)
    assert first[:, :256].sum(axis=1).var() == pytest.approx(256 * 44 / 300, rel=0.1)


def test_a_level_that_resamples_often_miss_spoils_only_its_own_error():
    X, y = correlated(200, 2)
    levels = np.column_stack([np.arange(200) < 2, np.arange(200) >= 190])
    covariance = core.fit_ols(np.column_stack([X, levels]), y).covariance(core.Bootstrap())
    found = covariance.inference()
    assert np.isnan(found.lower).tolist() == [False, False, False, True, False]
    assert found.undefined["std_errors"] == found.undefined["f_statistic"] == "rare_rows"
    assert covariance.span_test([0, 1]).reason is None


@pytest.mark.parametrize(
    ("errors", "code"),
    [
        (lambda: core.Clustered(["a"] * 80), "one_cluster"),
        (lambda: core.Clustered([1, 2]), "shape"),
        (lambda: core.Clustered([1, np.nan] * 40), "missing_label"),
        (lambda: core.Clustered(["a", None] * 40), "missing_label"),
        (lambda: core.Clustered(pd.Series(["a", pd.NA] * 40, dtype="string")), "missing_label"),
        (lambda: core.NeweyWest(-1), "bad_lags"),
        (lambda: core.NeweyWest(1.5), "bad_lags"),
        (lambda: core.NeweyWest(80), "too_many_lags"),
        (lambda: core.NeweyWest(1, np.array(["2020", "NaT"] * 40, "M8[D]")), "missing_label"),
        (lambda: core.Bootstrap(1), "bad_resamples"),
        (lambda: core.Bootstrap(10**9), "bad_resamples"),
        (lambda: core.Bootstrap(seed=-1), "bad_parameter"),
    ],
)
def test_bad_settings_are_refused_by_name(errors, code):
    with pytest.raises(core.DataError) as refusal:
        core.fit_ols(*correlated()).covariance(errors())
    assert refusal.value.code == code


def test_a_bootstrap_past_the_limit_is_refused():
    with pytest.raises(core.DataError, match="at most 1960 resamples") as refusal:
        core.fit_ols(*correlated(200, 99)).covariance(core.Bootstrap(5000))
    assert refusal.value.code == "too_much_work"
