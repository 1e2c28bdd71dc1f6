"""The experiments behind the teaching pages."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, Ridge
from sklearn.preprocessing import StandardScaler

import linreg_core as core
from linreg_core.teaching import (
    association,
    bowl,
    collinearity,
    course,
    overfitting,
    penalties,
    race,
    regimes,
    synthetic,
)

SAMPLE = synthetic.generate(80, 1.5, 3, "line", 0, 1)
X, Y = SAMPLE.X, SAMPLE.y


def line_loss(shift=0.0, **options):
    return core.quadratic_loss(core.moments(X[:, :1] + shift, Y), **options)


@pytest.mark.parametrize("r", [-1, -0.3, 0, 0.99])
@pytest.mark.parametrize(("shape", "noise"), [("line", 3), ("line", 0), ("wave", 1)])
def test_generated_data_takes_any_r_exactly(r, shape, noise):
    mixed = synthetic.with_correlation(synthetic.generate(30, 1.5, noise, shape, 0, 2), r)
    assert np.corrcoef(mixed.X[:, 0], mixed.y)[0, 1] == pytest.approx(r, abs=1e-12)


@pytest.mark.parametrize("r", [None, -0.4])
def test_the_true_coefficients_are_what_many_rows_find(r):
    sample = synthetic.generate(5000, 1.5, 3, "line", 0, 3)
    sample = sample if r is None else synthetic.with_correlation(sample, r)
    fit = core.fit_ols(sample.X, sample.y)
    assert (np.abs(fit.coef - sample.truth) < 4 * fit.std_errors[1:]).all()


def test_more_rows_keep_the_earlier_ones():
    assert_allclose(synthetic.generate(20, 1.5, 3, "line", 0, 1).y, Y[:20])


def test_signed_areas_add_up_to_the_covariance():
    areas = association.products(X[:, 0], Y, core.pearson(X[:, 0], Y))
    assert (areas.positive + areas.negative) / 79 == pytest.approx(np.cov(X[:, 0], Y)[0, 1])


@pytest.mark.parametrize("shift", [0, 2000, 1e9])
@pytest.mark.parametrize("standardize", [False, True])
def test_a_bowls_rings_are_contours_of_the_loss(shift, standardize):
    loss = line_loss(shift, standardize=standardize)
    found = bowl.line_bowl(loss)
    assert_allclose(loss.value(found.rings([3.0])), found.height(3.0), rtol=1e-5)
    assert_allclose(found.radius(found.rings([3.0])), 3, rtol=1e-5)


def test_a_slice_holds_the_other_parameters_at_their_best():
    loss = core.quadratic_loss(core.moments(X, Y))
    found, thetas = bowl.slice_bowl(loss, 1, 3), np.tile(loss.minimum, (73, 1))
    thetas[:, [1, 3]] = found.rings([2.0])[0]
    assert_allclose(loss.value(thetas), found.height(2.0))


@pytest.mark.parametrize("share", [0.2, 0.5, 0.9])
def test_the_closed_form_lands_where_stepping_does(share):
    loss = line_loss(3)
    rate, start = share * loss.max_stable_rate, bowl.poor_start(loss)
    run = core.descend(loss, learning_rate=rate, steps=60, start=start, tol=0)
    assert_allclose(regimes.path_at(loss, rate, start, np.arange(61.0)), run.path, atol=1e-10)


@pytest.mark.parametrize("shift", [0, 2000, 1e9])
def test_even_a_ravine_settles_at_the_normal_equations_answer(shift):
    loss = line_loss(shift)
    rate = 0.85 * loss.max_stable_rate
    (end,) = regimes.path_at(
        loss, rate, bowl.poor_start(loss), np.array([regimes.steps_to_settle(loss, rate)])
    )
    assert_allclose(end, core.fit_ols(X[:, :1] + shift, Y).theta, rtol=1e-5)


def test_regimes_are_named_by_what_the_steps_do():
    loss = regimes.slope_loss(core.moments(X[:, :1], Y))
    for share, name, (low, high) in [
        (0.01, "crawling", (0.96, 1)),
        (0.3, "smooth", (0, 0.96)),
        (0.8, "zigzag", (-1, 0)),
        (1.1, "diverging", (-9, -1)),
    ]:
        rate = share * loss.max_stable_rate
        errors = core.descend(loss, learning_rate=rate, steps=1, tol=0).path[:, 0] - loss.minimum[0]
        assert regimes.regime(loss, rate) == name
        assert low < errors[1] / errors[0] < high


def test_tiny_steps_far_from_the_bottom_are_not_called_convergence():
    loss = line_loss(2000)
    run = core.descend(
        loss, learning_rate=0.5 * loss.max_stable_rate, steps=200, start=bowl.poor_start(loss), tol=1e-3
    )
    assert (run.status, regimes.ending(loss, run)) == ("converged", "stalled")


def test_the_course_examples():
    assert_allclose(course.worked_example(1, 0.4, 4)[1].path[:, 0], [1, 0.2, 0.04, 0.008, 0.0016])
    assert_allclose(course.worked_example(2, 0.1, 51)[1].path[-1, 0], 1.1418e-5, rtol=1e-4)
    assert core.fit_ols(course.HOUSES, [3, 1, 4, 1, 5]).r2 == pytest.approx(1)


def test_racers_do_equal_work():
    loss = line_loss(standardize=True)
    racers = race.race(
        X[:, :1], Y, loss, np.zeros(2), np.array([0, 0.5, 3]), rate=0.05, batch_size=16, momentum=0.5
    )
    assert {name: racer.updates.tolist() for name, racer in racers.items()} == {
        "batch": [0, 0, 3],
        "stochastic": [0, 40, 240],
        "minibatch": [0, 2, 15],
        "momentum": [0, 0, 3],
    }
    assert_allclose(racers["batch"].path[-1], core.descend(loss, learning_rate=0.05, steps=3).path[-1])


def test_collinearity_has_the_condition_number_of_its_correlation():
    found = collinearity.resample_fits(X[:, 0], Y, np.array([0, 0.9, 0.999]), np.array([0, 0.1]), 20)
    assert_allclose(found.conditions, [1, 19, 1999])
    assert found.spreads[2, 0] > 10 * max(found.spreads[0, 0], found.spreads[2, 1])


def test_polynomials_match_numpy_and_never_see_the_validation_rows():
    x, split, grid = X[:, 0], core.train_test_split(80), np.linspace(-4, 4, 9)
    fits = overfitting.polynomials(x, Y, split, np.array([0.0]), grid)
    for degree in (1, 6, 15):
        reference = np.polynomial.Chebyshev.fit(x[split.train], Y[split.train], degree)
        assert_allclose(fits.curves[degree - 1, 0], reference(grid), rtol=1e-7)
        assert fits.validation_r2[degree - 1, 0] == pytest.approx(
            core.r2_score(Y[split.test], reference(x[split.test]))
        )


@pytest.mark.parametrize(("penalty", "peer"), [("ridge", Ridge), ("lasso", Lasso)])
def test_a_comparison_matches_scikit_learn_at_the_translated_alpha(penalty, peer):
    rows, split = penalties.hold_out(X, Y), core.train_test_split(80)
    found = penalties.Comparison(rows, penalties.shared_alphas(rows.train, True, False), True, False)
    scaler = StandardScaler().fit(X[split.train])
    model = peer(alpha=core.sklearn_alpha(penalty, found.alphas[penalty][40], 60), tol=1e-12)
    model.fit(scaler.transform(X[split.train]), Y[split.train])
    assert_allclose(found.paths[penalty].scaled_coefs[40], model.coef_, atol=1e-8)
    assert found.r2(penalty, test=True)[40] == pytest.approx(
        model.score(scaler.transform(X[split.test]), Y[split.test])
    )
    assert found.zeros("lasso")[[0, -1]].tolist() == [0, 8]
    verdicts = found.verdicts(penalty)
    assert verdicts[-1] == "too_large"
    assert verdicts[found.alphas[penalty].tolist().index(found.validations[penalty].alpha_min)] == "good"


@pytest.mark.parametrize("unit", [1e-6, 1, 1e5])
def test_one_slider_moves_both_penalties_whatever_the_unit_of_y(unit):
    rows = penalties.hold_out(X, unit * Y)
    found = penalties.Comparison(rows, penalties.shared_alphas(rows.train, True, False), True, False)
    assert found.zeros("lasso")[[0, -1]].tolist() == [0, 8]
    assert found.r2("ridge", test=False)[np.argmax(found.zeros("lasso") >= 3)] > 0.3


def test_the_test_rows_play_no_part_in_a_verdict():
    x, split, alphas = X[:60, 0], core.train_test_split(60), np.array([0, 1.0])
    fits = [
        overfitting.polynomials(x, Y[:60], split, alphas, x, (X[60:, 0], test_y))
        for test_y in (Y[60:], -Y[60:])
    ]
    assert fits[0].test_r2[0, 0] > 0 > fits[1].test_r2[0, 0]
    assert all(fits[0].verdict(degree, 0) == fits[1].verdict(degree, 0) for degree in range(1, 16))
    assert fits[0].verdict(1, 1).finding == "underfit"  # crushed by α, though no degree does better under it
