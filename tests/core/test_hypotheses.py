import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

import linreg_core as core
from tests.core.reference import correlated


def two_way(reference=0, empty_cell=False):
    """Unbalanced a (3 levels) × b (2): columns 0-1 are a, 2 is b, and 3-4 their interaction."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"a": rng.choice(3, 90, p=[0.5, 0.3, 0.2]), "b": rng.integers(2, size=90)})
    frame["y"] = frame.a + 0.5 * frame.a * frame.b + rng.normal(size=90) * (1 + frame.b)
    frame = frame.query("a != 0 or b != 0") if empty_cell else frame
    a, b = np.delete(np.eye(3)[frame.a], reference, axis=1), (frame.b.to_numpy() != reference % 2)[:, None]
    return frame, core.fit_ols(np.hstack([a, b, a * b]), frame.y)


def type_two(covariance):
    return [covariance.span_test(*term) for term in [([0, 1], [2]), ([2], [0, 1]), ([3, 4], None)]]


@pytest.mark.parametrize("reference", [0, 1, 2])
@pytest.mark.parametrize(("errors", "robust"), [(core.Classical(), None), (core.HC3(), "hc3")])
def test_type_two_tests_match_statsmodels_at_any_reference_level(reference, errors, robust):
    frame, fit = two_way(reference)
    want = sm.stats.anova_lm(smf.ols("y ~ C(a) * C(b)", frame).fit(), typ=2, robust=robust)[:3]
    got = [(test.df, test.statistic, test.p_value) for test in type_two(fit.covariance(errors))]
    assert_allclose(got, want[["df", "F", "PR(>F)"]])


@pytest.mark.parametrize("reference", [0, 1, 2])
def test_an_empty_cell_costs_the_interaction_a_degree_of_freedom(reference):
    frame, fit = two_way(reference, empty_cell=True)
    a, b, both = (core.fit_ols(fit.X[:, kept], frame.y).rss for kept in ([0, 1], [2], [0, 1, 2]))
    got = [(test.df, test.squares) for test in type_two(fit.covariance())]
    assert_allclose(got, [(2, b - both), (1, a - both), (1, both - fit.rss)])
    assert np.sum((fit.solution.effects @ fit.added_directions([2], [0, 1])) ** 2) == pytest.approx(a - both)
    here, there = (type_two(f.covariance(core.HC1())) for f in (fit, two_way(0, empty_cell=True)[1]))
    assert_allclose([test.statistic for test in here], [test.statistic for test in there])


def test_a_column_that_others_span_adds_nothing_in_any_order():
    X, y = correlated()
    covariance = core.fit_ols(np.column_stack([X, 1e6 * X[:, 0] - X[:, 1] + 5, np.ones(80)]), y).covariance()
    assert [covariance.span_test([j]).df for j in range(6)] == [0, 0, 1, 1, 0, 0]
    assert covariance.span_test([5]).reason == covariance.span_test([]).reason == "nothing_to_test"
    assert covariance.span_test([2]).statistic == pytest.approx(core.fit_ols(X, y).t_values[3] ** 2)


def test_wald_leaves_aliased_coefficients_out():
    X, y = correlated()
    got = core.fit_ols(np.column_stack([X, X[:, 0]]), y).covariance().wald(np.eye(6)[[1, 2, 5]])
    assert got.df == 2
    assert got.statistic == pytest.approx(core.fit_ols(X, y).covariance().span_test([0, 1]).statistic)


@pytest.mark.parametrize("lone_level", [0, 1, 2])
def test_a_level_with_one_row_has_no_slope(lone_level):
    (x, y), others = correlated(41, 1), [k for k in range(3) if k != lone_level]
    levels = np.array([*others * 20, lone_level])
    dummies = np.eye(3)[levels, 1:]
    slopes = [[0, 1, 0, 0, 0, 0], [0, 1, 0, 0, 1, 0], [0, 1, 0, 0, 0, 1]]
    got = core.fit_ols(np.hstack([x, dummies, x * dummies]), y).covariance().contrasts(slopes)
    assert got.reasons == tuple("not_estimable" if k == lone_level else None for k in range(3))
    want = [
        np.nan if k == lone_level else core.fit_ols(x[levels == k], y[levels == k]).coef[0] for k in range(3)
    ]
    assert_allclose(got.estimates, want)


@pytest.mark.parametrize("shift", [0, 1e9])
def test_a_new_row_is_estimable_only_if_it_keeps_the_aliasing(shift):
    X, y = correlated()
    X = np.column_stack([X + shift, 0.1 * (X[:, 0] + shift) + X[:, 1], np.full(80, 0.3)])
    fit = core.fit_ols(X[:60], y[:60])
    assert fit.aliased == (4, 5)
    assert fit.is_estimable(X).all()
    assert not fit.is_estimable(X[0] + 0.01 * np.eye(6)[[0, 4, 5]]).any()


def test_hypotheses_of_the_wrong_shape_are_refused():
    covariance = core.fit_ols(*correlated()).covariance()
    for ask in [
        lambda: covariance.wald([1, 0]),
        lambda: covariance.contrasts([np.nan] * 5),
        lambda: covariance.span_test([4]),
    ]:
        with pytest.raises(core.DataError):
            ask()
