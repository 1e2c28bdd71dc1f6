"""No test, verdict or held-out error depends on a reference level or on centring."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_core.stats.checks import Checks
from linreg_core.stats.design import Design, Factor, Grouping, Input, Timeline
from linreg_core.stats.model import LeastSquares
from linreg_core.stats.term_tests import term_tests


def table(seed, rows=90):
    rng = np.random.default_rng(seed)
    g = rng.choice(4, rows, p=[0.5, 0.3, 0.17, 0.03]).astype(float)
    g[:4] = range(4)
    h, x = rng.integers(3, size=rows).astype(float), 50 + rng.normal(size=rows) + g
    return pd.DataFrame({"g": g, "h": h, "x": x, "region": g // 2, "y": g * h + x + rng.normal(size=rows)})


def checks_of(frame, terms, reference=0, centre=None, **more):
    """A term is a string of names, such as "g x"; "x x" is the square."""
    names = ["g", "h", "x", "region"]
    levels = {name: tuple(map(str, range(frame[name].nunique()))) for name in ("g", "h", "region")}
    inputs = tuple(Input(name, frame[name].to_numpy(), levels=levels.get(name, ())) for name in names)

    def factors(name, parts):
        if name == "x":
            return [Factor(2, None, parts.count("x"), centre if len(parts) > 1 else None)]
        count = len(levels[name])
        return [Factor(names.index(name), level) for level in range(count) if level != reference % count]

    columns = tuple(
        column
        for parts in map(str.split, terms)
        for column in product(*(factors(name, parts) for name in dict.fromkeys(parts)))
    )
    target = Input("y", frame["y"].to_numpy())
    return Checks(LeastSquares(Design(target, inputs, columns, np.arange(len(frame)), **more)))


def f_tests(checks):
    design = checks.model.design
    return [(test.statistic, test.df) for test in term_tests(design, design.least_squares.covariance())]


def results(checks):
    numbers = [
        *np.ravel(f_tests(checks)),
        *np.ravel(checks.inflations),
        checks.model.held_out.rmse,
    ]
    return numbers, {name: (f.code, f.terms, f.rows) for name, f in checks.findings.items()}


MODELS = [["g", "h", "g h"], ["g", "x", "x x", "x x x", "g x"], ["region", "g", "x"], ["g", "h", "x"]]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, 1000), st.sampled_from(MODELS), st.integers(1, 3), st.sampled_from([None, 51.0, 40.0]))
def test_results_are_the_same_under_any_coding(seed, terms, reference, centre):
    numbers, verdicts = results(checks_of(table(seed), terms))
    other_numbers, other_verdicts = results(checks_of(table(seed), terms, reference, centre))
    np.testing.assert_allclose(other_numbers, numbers, rtol=1e-5, atol=1e-9)
    assert other_verdicts == verdicts


def test_term_tests_are_type_two():
    frame = table(1, 300)
    reference = sm.stats.anova_lm(smf.ols("y ~ C(g) * C(h)", frame).fit(), typ=2)
    tests = f_tests(checks_of(frame, MODELS[0]))
    assert [f for f, _ in tests] == pytest.approx(reference["F"].iloc[:3].tolist())


def test_a_category_has_the_generalized_vif():
    checks = checks_of(table(2), ["g", "h", "x"])
    r, det = np.corrcoef(checks.model.design.X.T), np.linalg.det
    assert checks.inflations[0].vif == pytest.approx(det(r[:3, :3]) * det(r[3:, 3:]) / det(r))


def test_with_times_the_latest_fifth_is_held_out():
    frame = table(3, 100)
    times = np.random.default_rng(0).permutation(100)
    earlier, later = frame[times < 80], frame[times >= 80]
    misses = later["y"] - smf.ols("y ~ x", earlier).fit().predict(later)
    held_out = checks_of(
        frame, ["x"], timeline=Timeline("day", times.astype("datetime64[D]"), True)
    ).model.held_out
    assert held_out.in_time and held_out.rmse == pytest.approx(np.sqrt(np.mean(misses**2)))


def test_residuals_are_judged_within_groups_in_any_row_order():
    frame, rng = table(4, 400), np.random.default_rng(0)
    people = (Grouping("person", rng.permutation(400) % 80),)
    assert checks_of(frame, MODELS[3], find_groupings=lambda: people).findings["order"].code == "fine"
    frame["y"] += 2 * rng.normal(size=80)[people[0].codes]
    finding = checks_of(frame, MODELS[3], find_groupings=lambda: people).findings["order"]
    assert (finding.code, finding.grouping) == ("grouped", "person")
