"""The model's statistics and findings, against statsmodels, scikit-learn and constructed data."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from linreg_core import DataError, fold_labels, sklearn_alpha
from linreg_core.stats.checks import Checks, trend
from linreg_core.stats.design import Design, Factor, Input
from linreg_core.stats.model import LeastSquares
from linreg_core.stats.penalized import Penalized
from linreg_core.stats.prediction import (
    UNSEEN,
    change_in_target,
    natural_step,
    predict,
)
from linreg_core.stats.selected import Search, Selected
from linreg_core.stats.term_tests import correlations, term_tests


def design_of(X, y, log=False):
    inputs = tuple(Input(f"x{j}", column) for j, column in enumerate(X.T))
    return Design(
        Input("y", y, log), inputs, tuple((Factor(j),) for j in range(len(inputs))), np.arange(len(y))
    )


def sample(m=200, n=4, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, n))
    return X, 1 + X[:, 0] - 2 * X[:, 1] + rng.normal(size=m), rng


def estimator(method, alpha, rows):
    alpha = sklearn_alpha(method, alpha, rows)
    return make_pipeline(StandardScaler(), Ridge(alpha) if method == "ridge" else Lasso(alpha, tol=1e-12))


def codes(X, y):
    return {name: finding.code for name, finding in Checks(LeastSquares(design_of(X, y))).findings.items()}


def test_a_column_is_the_product_of_its_factors():
    x, group = np.array([1.0, 2, 4]), np.array([0.0, 1, 1])
    inputs = (Input("x", x), Input("g", group, levels=("a", "b")), Input("l", x, log=True))
    columns = ((Factor(0, power=2, centre=2),), (Factor(0), Factor(1, 1)), (Factor(2, centre=2),))
    design = Design(Input("y", x), inputs, columns, np.arange(3))
    np.testing.assert_allclose(design.X, np.column_stack([[1, 0, 4], [0, 2, 4], np.log(x / 2)]))


def test_least_squares_held_out_error_is_that_of_five_refits():
    X, y, _ = sample()
    parts, misses = fold_labels(len(y)) % 5, np.empty(len(y))
    for test in (parts == part for part in range(5)):
        misses[test] = y[test] - LinearRegression().fit(X[~test], y[~test]).predict(X[test])
    assert LeastSquares(design_of(X, y)).held_out.rmse == pytest.approx(np.sqrt(np.mean(misses**2)))


@pytest.mark.parametrize("method", ["ridge", "lasso"])
def test_held_out_rows_have_no_say_in_their_own_predictions(method):
    # If α or θ ignore one part's y, that part's squared error is exactly quadratic in a shift of its y.
    X, y, _ = sample(60, 20)
    held = fold_labels(len(y)) % 5 == 0

    def own_error(shift):
        model = Penalized(design_of(X, y + shift * held * X[:, 5]), method)
        return model.misses()[0].rss

    third_difference = np.diff([own_error(shift) for shift in (0, 5, 10, 15)], 3)
    assert third_difference[0] == pytest.approx(0, abs=1e-7)


@pytest.mark.parametrize("method", ["ridge", "lasso"])
def test_a_penalized_model_matches_scikit_learn_and_invents_no_errors(method):
    X, y, _ = sample()
    model = Penalized(design_of(X, y), method, rule="1se")
    reference = estimator(method, model.alpha, len(y)).fit(X, y)
    np.testing.assert_allclose(model.fitted, reference.predict(X), atol=1e-8)
    assert model.r2 == pytest.approx(reference.score(X, y))
    assert model.alpha > Penalized(model.design, method).alpha
    assert np.isnan(predict(model, list(X.T), len(y)).row_interval).all()


def test_ridge_leverage_is_how_far_a_row_moves_its_own_fit():
    X, y, _ = sample(30)
    model = Penalized(design_of(X, y), "ridge", rule="1se")
    moved = estimator("ridge", model.alpha, 30).fit(X, y + (np.arange(30) == 7)).predict(X)
    assert Checks(model).leverage[7] == pytest.approx(moved[7] - model.fitted[7])


def test_term_tests_and_correlations_match_refits():
    X, y, _ = sample()
    X[:, 2] += X[:, 0]
    design, full = design_of(X, y), sm.OLS(y, sm.add_constant(X)).fit()
    statistic, p_value, df = full.compare_f_test(sm.OLS(y, sm.add_constant(X[:, :3])).fit())
    test = term_tests(design, design.least_squares.covariance())[3]
    assert (test.statistic, test.p_value, test.df) == pytest.approx((statistic, p_value, df))
    x_rest, y_rest = (sm.OLS(values, sm.add_constant(X[:, 1:])).fit().resid for values in (X[:, 0], y))
    expected = [np.corrcoef(*pair)[0, 1] for pair in ((X[:, 0], y), (x_rest, y_rest), (x_rest, y))]
    assert [values[0] for values in correlations(design)] == pytest.approx(expected)


def test_clean_data_seldom_draws_a_warning():
    warned = sum(set(codes(*sample(seed=seed)[:2]).values()) != {"fine"} for seed in range(100))
    assert warned <= 8


def test_each_fault_is_found_and_traced_to_its_column_or_row():
    X, y, rng = sample(400)

    def finding(name, target, features=X):
        return Checks(LeastSquares(design_of(features, target))).findings[name]

    assert (found := finding("shape", y + X[:, 1] ** 2)).code == "curved" and found.inputs == (1,)
    assert (found := finding("spread", y + np.exp(X[:, 3]) * rng.normal(size=400))).code == "uneven"
    assert found.inputs == (3,)
    assert finding("normality", y + 3 * rng.exponential(size=400)).code == "skewed_high"
    assert finding("order", y + np.cumsum(rng.normal(size=400))).code == "related"
    far = X.copy()
    far[17, 0] = 15
    assert (found := finding("influence", y, far)).code == "influential" and found.rows == (17,)
    twin = np.column_stack([X, X[:, 2] + 0.05 * rng.normal(size=400)])
    assert sorted(finding("overlap", y, twin).terms) == [2, 4]
    assert finding("overlap", y, np.column_stack([X, X[:, 0] + X[:, 1]])).terms == (4,)


def test_a_significant_but_slight_curve_is_no_warning():
    X, y, _ = sample(100_000, 2)
    checks = Checks(LeastSquares(design_of(X, y + 0.03 * X[:, 1] ** 2)))
    assert checks.tests.reset.p_value < 1e-6
    assert checks.findings["shape"].code == "fine"
    assert sum(fold.rows for fold in checks.model.design.folds) == 100_000


def test_too_few_rows_give_no_all_clear():
    assert codes(*sample(7)[:2])["shape"] == "unknown"


def test_a_trend_follows_the_means():
    x = np.linspace(0, 1, 500)
    xs, ys = trend(x, 3 * x)
    np.testing.assert_allclose(ys, 3 * xs)
    assert len(xs) > 3


def test_prediction_intervals_match_statsmodels_with_the_log_undone():
    X, y, _ = sample()
    model = LeastSquares(design_of(X, np.exp(y), log=True))
    found = predict(model, list(X[:3].T), 3, model.fit.covariance(), 0.9)
    reference = sm.OLS(y, sm.add_constant(X)).fit().get_prediction(sm.add_constant(X)[:3])
    np.testing.assert_allclose(found.row_interval.T, np.exp(reference.conf_int(obs=True, alpha=0.1)))
    np.testing.assert_allclose(found.mean_interval.T, np.exp(reference.conf_int(alpha=0.1)))


def test_doubtful_and_impossible_predictions_are_flagged():
    X, y, rng = sample(n=2)
    inputs = (
        Input("a", X[:, 0]),
        Input("b", X[:, 0] + 0.1 * X[:, 1]),
        Input("g", rng.integers(2, size=200).astype(float), levels=("p", "q")),
    )
    checks = Checks(
        LeastSquares(
            Design(Input("y", y), inputs, ((Factor(0),), (Factor(1),), (Factor(2, 1),)), np.arange(200))
        )
    )
    new = np.array([[0, 0, 0], [9, 0, 0], [1, -1, 0], [0, 0, UNSEEN], [0, np.nan, 1]])
    found = predict(checks.model, list(new.T), 5)
    assert {(c.code, c.input): np.flatnonzero(c.rows).tolist() for c in found.caveats} == {
        ("outside", 0): [1],
        ("unusual", None): [2],
        ("unseen", 2): [3],
        ("missing", 1): [4],
    }
    assert np.isnan(found.value).tolist() == [False, False, False, True, True]


def test_a_pair_of_levels_never_seen_together_is_an_extrapolation():
    a, b = np.tile([0.0, 1, 0], 20), np.tile([0.0, 0, 1], 20)
    inputs = (Input("a", a, levels=("p", "q")), Input("b", b, levels=("r", "s")))
    columns = ((Factor(0, 1),), (Factor(1, 1),), (Factor(0, 1), Factor(1, 1)))
    model = LeastSquares(Design(Input("y", sample(60)[1]), inputs, columns, np.arange(60)))
    found = predict(model, [np.array([1.0, 1]), np.array([0.0, 1])], 2)
    assert [(caveat.code, caveat.rows.tolist()) for caveat in found.caveats] == [("unusual", [False, True])]


def test_an_effect_between_logs_is_a_percentage():
    X, y, _ = sample()
    step = natural_step(Input("x", np.exp(X[:, 0]), log=True))
    change = change_in_target(LeastSquares(design_of(X, np.exp(y), log=True)), np.array([2.0]), step)
    assert change[0] == pytest.approx(21)


@pytest.mark.parametrize("options", [{"penalty": "ridg"}, {"penalty": "lasso", "rule": "2se"}])
def test_a_wrong_penalty_or_rule_is_refused(options):
    with pytest.raises(DataError):
        Penalized(design_of(*sample()[:2]), **options)


def test_the_held_out_error_of_a_search_is_not_flattered_by_it():
    rng = np.random.default_rng(0)
    search = Search(design_of(rng.normal(size=(60, 40)), rng.normal(size=60)), "forward", 8)
    kept = search.candidates.keeping(search.chosen)
    assert Selected(kept, search).held_out.r2 < min(0, LeastSquares(kept).held_out.r2 - 0.3)


def test_weighted_held_out_error_is_that_of_five_weighted_refits():
    X, y, rng = sample()
    weights, parts, misses = rng.uniform(0.1, 5, len(y)), fold_labels(len(y)) % 5, np.empty(len(y))
    for test in (parts == part for part in range(5)):
        misses[test] = y[test] - LinearRegression().fit(X[~test], y[~test], weights[~test]).predict(X[test])
    model = LeastSquares(replace(design_of(X, y), weights=weights))
    assert model.held_out.rmse == pytest.approx(np.sqrt(np.average(misses**2, weights=weights)))
