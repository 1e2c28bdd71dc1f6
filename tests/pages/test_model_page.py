"""The model page under AppTest."""

import re
from html import unescape

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from linreg_app.figures.variables import MOST_DRAWN
from linreg_app.tables.examples import EXAMPLES, example
from linreg_core._numerics.solution import Solution
from linreg_core.stats.design import Design
from tests.support.awkward import csv, linear
from tests.support.visit import caption_of, change, payload_of, stats_of, switch, visit, words_of

TABS = ("summary", "meaning", "checks", "details", "predict", "download")
RNG = np.random.default_rng(0)
X = RNG.normal(size=40)


def plain(html):
    return unescape(re.sub("<[^>]*>", " ", html))


def side_of(app):
    return plain(" ".join(payload_of(app)["scene"]["formulas"]))


def table_of(app):
    return payload_of(app)["scene"]["panels"]["table"]["content"]


@pytest.mark.parametrize("data", ["generated", *EXAMPLES])
def test_every_example_opens_on_a_telling_model(data):
    assert float(stats_of(visit("model", data=data))["R²"]) > 0.4


def test_a_link_gives_the_model_that_statsmodels_fits():
    link = {
        "data": "penguins",
        "features": "species.flipper_length",
        "logs": "body_mass",
        "squares": "flipper_length",
        "interactions": "species-flipper_length",
        "reference_species": "Gentoo",
        "without": "1.2",
        "errors": "robust",
    }
    app = visit("model", **link)
    formula = "np.log(body_mass) ~ species * I(flipper_length - 201) + I((flipper_length - 201) ** 2)"
    reference = smf.ols(formula, example("penguins").frame.drop([1, 2])).fit(cov_type="HC3")
    stats = stats_of(app)
    assert float(stats["Adjusted R²"]) == pytest.approx(reference.rsquared_adj, abs=5e-4)
    assert float(stats["F(6, 333)"]) == pytest.approx(reference.fvalue, rel=5e-4)
    assert (stats["Rows used"], stats["Rows dropped"]) == ("340", "4")
    assert "Reference levels: Species = Gentoo" in table_of(app)
    assert dict(app.query_params).keys() >= link.keys()


def test_bad_parameters_fall_back_to_the_defaults():
    names = ("features", "logs", "cubes", "interactions", "without", "method", "level", "reference_sex", "y")
    app = visit("model", data="penguins", **dict.fromkeys(names, "no.such-thing"))
    assert stats_of(app) == stats_of(visit("model", data="penguins"))


def test_widgets_change_the_model_and_other_data_forgets_them():
    app = visit("model", data="saratoga")
    app.multiselect(key="features-model-en").set_value(["age"])
    assert "F(1, 1055)" in stats_of(switch(app, "model"))
    app.selectbox(key="data-model-en").set_value("longley")
    assert "F(6, 9)" in stats_of(switch(app, "model"))


def test_sentences_speak_in_the_units_of_the_data():
    app = visit("model", data="engel", tab="meaning")
    assert "When Income (francs) is 100 higher, Food spending (francs) is on average 48.5 higher" in side_of(
        app
    )
    assert "is 10% higher, Food spending (francs) is on average 8.5% higher" in side_of(
        change(app, logs="income.food")
    )


def test_verdicts_name_the_column_and_the_row():
    assert "curve, most along “x2”" in side_of(visit("model", data="anscombe", y="y2", tab="checks"))
    assert "leans on row 3 " in side_of(visit("model", data="anscombe", y="y3", tab="checks"))


def test_undo_brings_back_the_last_row_left_out():
    app = visit("model", data="engel", without="138.59")
    app.button(key="model-undo").click()
    assert stats_of(switch(app, "model"))["Rows used"] == "234"
    assert "row 138" in table_of(app)


def test_rows_to_leave_out_can_be_typed():
    app = visit("model", data="engel")
    app.text_input(key="without-model-en").set_value("3，7 and 9999")
    assert "rows 3, 7." in table_of(switch(app, "model"))


def test_a_penalized_fit_shows_no_errors_or_intervals():
    app = visit("model", data="diabetes", method="lasso", rule="1se")
    assert "Std. error" not in table_of(app)
    assert int(stats_of(app)["Terms kept"].split("/")[0]) < 10
    assert "no exact interval" in words_of(change(app, tab="predict"))


def test_a_typed_value_is_predicted_and_flagged_outside_the_range():
    app = visit("model", data="engel", tab="predict", at_income=1000)
    assert "632.7" in words_of(app) and "Extrapolation" not in words_of(app)
    app.number_input[0].set_value(9000)
    assert "Extrapolation: “Income (francs)”" in words_of(switch(app, "model"))


def test_an_upload_stays_out_of_the_link():
    app = visit("model", csv(secret=X, g=RNG.choice(["hidden", "b"], 40), y=X**2))
    change(
        app,
        features="secret.g",
        squares="secret",
        reference_g="hidden",
        without="5",
        at_secret="1",
        tab="predict",
    )
    assert set(app.query_params) == {"tab"}


AWKWARD = {
    "two rows": (b"a,b\n1,2\n3,5\n", {}, "as many parameters as rows"),
    "one row": (b"a,b\n1,2\n", {}, "at least two rows"),
    "no numbers": (b"a,b\nx,y\nz,w\nx,q\n", {}, "needs a column of numbers"),
    "target alone": (csv(y=X), {}, "predicts the mean"),
    "text and a number": (csv(g=np.where(X > 0, "up", "down"), y=X), {}, "accounts for"),
    "constant feature": (csv(a=np.ones(40), b=X, y=X**3), {"features": "a.b"}, "accounts for"),
    "constant target": (csv(a=X, y=np.ones(40)), {}, "same value in every row"),
    "exact": (csv(a=np.arange(40), y=np.arange(40) * 2), {}, "exactly"),
    "near 1e12": (csv(a=1e12 + X, y=1e12 + X**3), {"cubes": "a"}, "accounts for"),
    "too small": (csv(a=1e-200 * X, y=X**2), {}, "rescale"),
    "dates": (
        csv(d=pd.date_range("2020-01-01", periods=40, freq="37h"), y=X),
        {"squares": "d"},
        "accounts for",
    ),
    "level of one row": (csv(g=[*"ab" * 19, "a", "c"], y=X), {"errors": "robust"}, "accounts for"),
    "wider than long": (linear(12, 30), {"features": ".".join(map(str, range(30)))}, "as many"),
}


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_data_gets_an_answer_on_every_tab(case):
    file, choices, expected = AWKWARD[case]
    app = change(visit("model", file), **choices)
    assert expected in (caption_of(app) if payload_of(app) else words_of(app))
    change(app, lang="zh")
    for method in ("ols", "ridge", "lasso"):
        for tab in TABS:
            change(app, method=method, tab=tab)
            assert payload_of(app) or words_of(app)


def test_a_large_fit_draws_a_sample_and_visits_its_rows_only_once(monkeypatch):
    app = visit("model", linear(30_000, 3))
    for tab in TABS:
        change(app, tab=tab)
    sizes = []

    def counting(method, size):
        return lambda *args: sizes.append(size(*args)) or method(*args)

    monkeypatch.setattr(Design, "matrix", counting(Design.matrix, lambda _, __, rows: rows))
    for name in ("rise", "whitened"):
        monkeypatch.setattr(Solution, name, counting(getattr(Solution, name), lambda _, rows: len(rows)))
    change(app, lang="zh")
    for tab in TABS:
        change(app, tab=tab, at_f0="2")
    assert 0 < max(sizes) <= MOST_DRAWN
    scene = payload_of(change(app, tab="checks"))["scene"]
    assert len(scene["panels"]["shape"]["layers"][0]["x"]) <= MOST_DRAWN
    assert "30,000" in scene["hint"]
