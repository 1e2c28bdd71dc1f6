"""A model's printed equation and sentences are true of its own predictions."""

import re

import numpy as np
import pandas as pd
import pytest

from linreg_app import fit
from linreg_app.figures.model.study import Study
from linreg_app.reporting import remarks, sheets, summary
from linreg_app.reporting.sentences import sentence_list
from linreg_app.tables.examples import example
from linreg_app.texts import Texts
from tests.support.browser import as_number

HOUSES = example("saratoga").frame


def study(frame, formula, **options):
    return Study(Texts(), fit(frame, formula, **options).fitted)


def said(found, name):
    return dict(sentence_list(found))[name]


@pytest.mark.parametrize(
    ("data", "formula", "options"),
    [
        ("longley", "population ~ year", {}),
        ("longley", "employed ~ .", {}),
        ("longley", "employed ~ year + I(year**2)", {}),
        ("saratoga", "price ~ living_area + age - 1", {}),
        ("diabetes", "progression ~ .", {"method": "ridge"}),
    ],
)
def test_the_printed_equation_gives_back_the_printed_error(data, formula, options):
    found = study(example(data).frame, formula, **options)
    parts = re.findall(
        "<span>(.*?)</span>(?!.?≈)", str(summary.equation(found)).split("≈")[1].replace(" ", "<span>", 1)
    )
    theta = [0.0] * (not found.design.intercept) + [as_number(part.replace("− ", "−")) for part in parts]
    misses = found.design.y - theta[0] - found.design.X @ theta[1:]
    assert np.sqrt(np.mean(misses**2)) == pytest.approx(found.model.rmse, rel=2e-4)


def test_an_exact_fit_has_no_error_rather_than_rounding():
    x = np.arange(30) / 7
    assert "10⁻" not in sheets.detail_sheets(study(pd.DataFrame({"x": x, "y": 0.1 + 3 * x}), "y ~ x"))


def test_the_intercept_is_called_a_prediction_only_where_it_is_one():
    raw, centred = (fit(HOUSES, f"price ~ age + I({x}**2)") for x in ("age", "centre(age)"))
    at_zero = raw.predict(pd.DataFrame({"age": [0]}))["prediction"][0]
    assert f"the model gives {at_zero:,.0f}" in said(Study(Texts(), raw.fitted), "Intercept")
    assert "not the prediction" in said(Study(Texts(), centred.fitted), "Intercept")


@pytest.mark.parametrize(
    "formula", ["body_mass ~ species * flipper_length", "body_mass ~ species + species:flipper_length"]
)
def test_a_slope_is_true_where_its_sentence_says_that_it_holds(formula):
    model = fit(example("penguins").frame, formula)
    claims = [
        re.search(
            r"flipper_length is 1 higher.*? average ([\d.]+) higher.*holds at species = (\w+)", str(text)
        )
        for _, text in sentence_list(Study(Texts(), model.fitted))
    ]
    claims = list(filter(None, claims))
    assert claims
    for amount, species in (claim.groups() for claim in claims):
        low, high = model.predict(pd.DataFrame({"species": species, "flipper_length": [200, 201]}))[
            "prediction"
        ]
        assert high - low == pytest.approx(float(amount), abs=0.05)


def test_a_column_in_two_terms_is_given_no_slope_of_its_own():
    assert "only together with other terms" in said(
        study(HOUSES, "price ~ living_area + log(living_area)"), "living_area"
    )


def test_under_a_logged_target_the_miss_is_a_percentage():
    found = study(HOUSES, "log(price) ~ living_area")
    assert f"misses by {np.expm1(found.model.held_out.rmse):.0%}" in remarks.headline(found)
