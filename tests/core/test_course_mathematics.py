"""What the basics page, the derivation and the guided path compute, against independent references."""

from decimal import Decimal

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import curve_fit
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score

from linreg_core import moments, train_test_split
from linreg_core.teaching import bias_variance, tasks, valleys
from linreg_core.teaching.absolute_loss import both_lines, least_absolute_line
from linreg_core.teaching.by_hand import worksheet
from linreg_core.teaching.derivation import Sums, sums_of
from linreg_core.teaching.kinds import fit_exponential
from linreg_core.teaching.sampling import draw_samples, spread_like
from linreg_core.teaching.solver_costs import descent_cost, normal_equation_cost, preferred

X = np.random.default_rng(0).uniform(0, 10, 30)
Y = 3 + 2 * X + np.random.default_rng(1).normal(size=30)


def test_a_textbook_sheet_is_the_one_a_student_writes():
    sheet = worksheet(np.array([1.0, 2, 3, 6]), np.array([2.0, 4, 7, 11]))
    assert (sheet.x_mean, sheet.y_mean, sheet.products, sheet.squares) == (3, 6, [8, 2, 0, 15], [4, 1, 0, 9])
    assert [sheet.leaning(row) for row in (0, 2)] == ["up", "neither"]


def test_typed_values_stay_as_typed():
    assert worksheet(np.array([0.125, 100, 200]), np.array([0.0, 100, 200])).x[0] == Decimal("0.125")


@pytest.mark.parametrize(("shift", "scale"), [(0, 1), (1950, 1), (1e9, 1e3), (0, 1e-12), (0, 1e20)])
def test_the_rounded_sheet_gives_the_true_slope(shift, scale):
    assert f"{worksheet(shift + scale * X, Y).slope:.3e}" == f"{np.polyfit(X, Y, 1)[0] / scale:.3e}"


def test_the_sums_solve_to_least_squares():
    assert sums_of(moments(X[:, None], Y)).solve() == pytest.approx(np.polyfit(X, Y, 1)[::-1])
    assert Sums(m=2, x=2, xx=2, y=1, xy=1, yy=1).solve() is None


def test_each_sample_has_the_interval_that_statsmodels_gives():
    found = draw_samples(X, np.array([3.0, 2.0]), 1.5, 0.9, seed=0)
    for y, slope, margin in zip(found.y[:3], found.slopes, found.margins, strict=False):
        expected = sm.OLS(y, sm.add_constant(X)).fit().conf_int(0.1)[1]
        assert [slope - margin, slope + margin] == pytest.approx(expected)


@pytest.mark.parametrize("rows", [3, 20])
def test_intervals_catch_the_truth_as_often_as_they_say(rows):
    draws = [draw_samples(spread_like(X, rows), np.array([3.0, 2.0]), 1.5, 0.95, seed) for seed in range(100)]
    assert np.mean([draw.caught for draw in draws]) == pytest.approx(0.95, abs=0.007)
    assert np.std([draw.slopes for draw in draws]) == pytest.approx(draws[0].true_error, rel=0.02)


def test_x_varies_in_a_sample_even_if_nearly_all_values_tie():
    assert np.ptp(spread_like(np.append(np.zeros(99), 1), 5)) == 1


def test_absolute_loss_is_median_regression():
    expected = sm.QuantReg(Y, sm.add_constant(X)).fit(q=0.5).params
    assert least_absolute_line(X, Y) == pytest.approx(expected, abs=1e-3)


def test_only_squared_loss_follows_an_outlier_further():
    near, far = (both_lines(np.append(X, 9), np.append(Y, height)) for height in (100, 10_000))
    assert far[1] == pytest.approx(near[1]) and far[0, 1] > 10 * near[0, 1]


def test_the_exponential_has_the_least_squared_error():
    expected, _ = curve_fit(lambda x, a, b: a * np.exp(b * x), X, Y, [5, 0.1], xtol=1e-12, ftol=1e-14)
    assert fit_exponential(X, Y) == pytest.approx(expected, rel=1e-5)


def folds_of(x, y):
    return bias_variance.rotate_folds(x, y, train_test_split(len(x), test_fraction=0.2), x[:1], seed=0)


def test_cross_validation_agrees_with_scikit_learn():
    folds = folds_of(X, Y)
    used = folds.labels >= 0
    powers, split = X[used, None] ** [1, 2, 3], PredefinedSplit(folds.labels[used])
    scores = cross_val_score(LinearRegression(), powers, Y[used], cv=split, scoring="neg_mean_squared_error")
    assert folds.fold_mse[2] == pytest.approx(-scores)


def test_the_test_rows_have_no_say_in_the_degree():
    folds = folds_of(X, Y)
    spoiled = folds_of(X, np.where(folds.labels < 0, 1000, Y))
    assert np.array_equal(spoiled.fold_mse, folds.fold_mse) and (spoiled.test_mse > 100 * folds.test_mse)[0]


def test_bias_variance_and_noise_add_up_to_the_average_validation_error():
    draws = [bias_variance.wave_sample(50, 2.0, seed) for seed in range(150)]
    x, trials = draws[0][0], [folds_of(*draw) for draw in draws]
    parts = bias_variance.error_parts(x, bias_variance.wave(x), 2.0, trials[0].labels)
    average = np.mean([trial.validation_mse for trial in trials], axis=0)
    assert average[:7] == pytest.approx(parts.total[:7], rel=0.08)
    assert parts.bias_squared[0] > 10 * parts.variance[0] and parts.variance[-1] > 10 * parts.bias_squared[-1]


@pytest.mark.parametrize("model", [valleys.LINE, valleys.WAVE])
def test_each_valley_has_the_gradient_of_its_loss(model):
    thetas = np.linspace(0, 8, 17)
    slopes = (model.loss(thetas + 1e-6) - model.loss(thetas - 1e-6)) / 2e-6
    assert model.gradient(thetas) == pytest.approx(slopes, abs=1e-6)


def test_only_the_wave_has_false_valleys():
    starts = np.linspace(0, 8, 161)
    line, wave = (
        {*map(model.ending, model.descend(starts)[:, -1])} for model in (valleys.LINE, valleys.WAVE)
    )
    assert line == {"lowest"} and {"lowest", "false_valley"} <= wave


def test_features_decide_between_the_methods_and_rows_do_not():
    assert [preferred(1e6, n, 1000) for n in (10, 2e4, 1e5)] == ["normal", "descent", "only_descent"]
    assert {preferred(rows, 100, 1000) for rows in (1e3, 1e6, 1e9)} == {"normal"}
    assert normal_equation_cost(1e7, 20).seconds / descent_cost(1e7, 20, 1).seconds == pytest.approx(
        5, rel=0.1
    )


@pytest.mark.parametrize(
    ("lift", "tilt", "miss"),
    [(0, 0, "done"), (5, 0.1, "too_high"), (-5, 0.1, "too_low"), (1, 2, "too_steep"), (1, -2, "too_flat")],
)
def test_a_line_is_told_its_larger_fault(lift, tilt, miss):
    slope = np.polyfit(X, Y, 1)[0] + tilt
    theta = np.array([Y.mean() + lift - slope * X.mean(), slope])
    assert tasks.line_miss(moments(X[:, None], Y), theta, goal=1.5) == miss


def test_a_task_for_one_point_counts_the_points_that_moved():
    points = np.column_stack([X, Y])
    attempts = (
        points,
        points + (np.arange(30) < 1)[:, None],
        points + (np.arange(30) < 2)[:, None],
        points[1:],
    )
    assert [tasks.one_move_miss(points, after, True) for after in attempts] == [
        "unmoved",
        "done",
        "several",
        "several",
    ]
    assert tasks.one_move_miss(points, attempts[1], False) == "short"
