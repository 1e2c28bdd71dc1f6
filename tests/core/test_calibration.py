import numpy as np
import pytest
from numpy.testing import assert_allclose

import linreg_core as core

X = np.arange(0.0, 13, 2)
Y = np.array([2.1, 5.0, 9.0, 12.6, 17.3, 21.0, 24.7])


@pytest.mark.parametrize("replicates", [1, 4])
def test_the_standard_error_is_the_textbook_formula(replicates):
    fit, measured = core.fit_ols(X, Y), np.array([2.9, 13.5, 30.0])
    got, slope = core.calibrate(fit.covariance(), measured, replicates=replicates), fit.coef[0]
    spread = 1 / replicates + 1 / 7 + (measured - Y.mean()) ** 2 / slope**2 / np.sum((X - X.mean()) ** 2)
    assert_allclose([fit.predict(got.x), got.std_errors], [measured, fit.sigma / slope * np.sqrt(spread)])
    assert (got.outside.tolist(), got.reason) == ([False, False, True], None)


@pytest.mark.parametrize("errors", [core.Classical(), core.HC3()])
@pytest.mark.parametrize(("intercept", "sign", "shift"), [(True, 1, 0), (True, -1, 1e9), (False, 1, 0)])
def test_the_interval_ends_where_the_prediction_band_meets_y(errors, intercept, sign, shift):
    covariance = core.fit_ols(X + shift, sign * Y, intercept=intercept, weights=1 / Y).covariance(errors)
    got = core.calibrate(covariance, sign * 20, replicates=3, level=0.9, weights=[0.05])
    band = covariance.intervals([*got.lower, *got.upper], 0.9, weights=[0.15, 0.15])
    upper_end, lower_end = [0, 1][::sign]
    assert_allclose([band.prediction_upper[upper_end], band.prediction_lower[lower_end]], sign * 20)


@pytest.mark.parametrize(
    ("fit", "errors", "reason"),
    [
        (core.fit_ols(X, [1, 5, 2, 4, 1, 6, 3]), None, "weak_slope"),
        (core.fit_ols(X, np.ones(7)), None, "weak_slope"),
        (core.fit_ols(np.ones(7), Y), None, "weak_slope"),
        (core.fit_ols(X[:2], Y[:2]), None, "no_residual_df"),
        (core.fit_ols(X, Y, weights=Y), None, "no_weights"),
        (core.fit_ols(X == 0, Y), core.HC3(), "leverage_one"),
    ],
)
def test_a_missing_interval_has_a_reason(fit, errors, reason):
    got = core.calibrate(fit.covariance(errors), 3)
    assert got.reason == reason
    assert np.isnan([got.lower, got.upper]).all()


def test_an_exact_line_gives_x_exactly():
    got = core.calibrate(core.fit_ols(X, 1 + 2 * X).covariance(), 8)
    assert_allclose([got.x, got.lower, got.upper], 3.5)


def test_only_a_line_and_real_measurements_are_accepted():
    line, curve = (core.fit_ols(X[:, None] ** powers, Y).covariance() for powers in ([1], [1, 2]))
    for covariance, y, replicates, code in [
        (curve, 3, 1, "not_a_line"),
        (line, np.nan, 1, "not_finite"),
        (line, 3, 0, "bad_parameter"),
    ]:
        with pytest.raises(core.DataError) as refusal:
            core.calibrate(covariance, y, replicates=replicates)
        assert refusal.value.code == code
