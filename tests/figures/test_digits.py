"""Printed numbers carry enough digits to be checked by hand."""

import numpy as np
import pytest

import linreg_core as core
from linreg_app.figures.equations import fitted_equation, rounded, shown_mse
from linreg_app.figures.numbers import as_printed, enough_digits, fixed, number, percent
from linreg_app.tables.examples import example
from tests.support.browser import as_number


@pytest.mark.parametrize(
    ("value", "text"),
    [(0.999994, "0.99999"), (0.9995, "0.9995"), (0.9994, "0.999"), (-0.99996, "−0.99996"), (1.0, "1.000")],
)
def test_only_a_perfect_fit_reads_one(value, text):
    assert fixed(value) == text


def test_only_the_whole_reads_a_hundred_percent():
    assert [percent(share) for share in (0.99994, 0.99, 1, 1.03)] == ["99.99%", "99%", "100%", "103%"]


@pytest.mark.parametrize("digits", [3, 4, 9])
def test_as_printed_is_what_a_reader_sees(digits):
    generator = np.random.default_rng(0)
    for value in (generator.normal(size=300) * 10 ** generator.uniform(-9, 12, 300)).tolist():
        assert as_printed(value, digits) == as_number(number(value, digits))


def test_a_sum_gets_the_digits_that_its_result_needs():
    assert enough_digits(lambda a, b: a - b, 1000.123, 1000.012) == 7
    assert enough_digits(lambda a, b: a * b, 0.5, 3) == 4


def test_a_line_over_years_gives_back_its_own_error():
    x, y = (example("longley").values(name) for name in ("year", "population"))
    fit = core.fit_ols(x[:, None], y)
    ((intercept, slope),), _ = rounded(fit.theta, core.moments(x, y), fit.mse)
    assert number(np.mean((y - intercept - slope * x) ** 2)) == number(fit.mse) == "546,977"


def test_an_exact_fit_shows_no_rounding():
    x = np.random.default_rng(0).uniform(-5, 5, (20, 1))
    fit = core.fit_ols(x, 0.3 * x[:, 0])
    assert fit.mse > 0 == shown_mse(fit)
    assert "ŷ = 0 + 0.3\u00a0" in fitted_equation(fit, ["x"], core.moments(x, fit.y))
