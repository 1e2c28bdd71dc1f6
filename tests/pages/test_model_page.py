"""The model page under AppTest."""

import re
from html import unescape

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from linreg_app.figures.variables import MOST_DRAWN
from linreg_app.tables.examples import EXAMPLES, example
from linreg_app.ui.model import editing
from linreg_core._numerics.solution import Solution
from linreg_core.stats.design import Design
from tests.support.awkward import csv, linear
from tests.support.visit import (
    caption_of,
    change,
    edit,
    payload_of,
    reload,
    stats_of,
    switch,
    upload,
    visit,
    words_of,
)

TABS = ("summary", "meaning", "checks", "details", "predict", "compare", "prepare", "download")
RNG = np.random.default_rng(0)
X = RNG.normal(size=40)


def use(app, name, value):
    """Give one of the page's widgets a value."""
    kinds = ("selectbox", "multiselect", "text_input", "number_input", "toggle", "button_group")
    widgets = (widget for kind in kinds for widget in app.get(kind))
    next(w for w in widgets if (w.key or "").split("-")[0] == name).set_value(value).run()
    assert not app.exception, [error.stack_trace for error in app.exception]
    return app


def click(app, key):
    app.button(key=key).click().run()
    assert not app.exception, [error.stack_trace for error in app.exception]
    return app


def press(app, label):
    """One of the chart's buttons."""
    button = next(
        control for control in payload_of(app)["scene"]["controls"] if control.get("label") == label
    )
    return edit(app, gestures=[{"name": button["gesture"]}])


def formula_of(app):
    return next(box.value for box in app.text_input if box.key.startswith("formula-"))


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
    assert stats_of(visit("model", **app.query_params)) == stats


def test_bad_parameters_fall_back_to_the_defaults():
    names = ("features", "logs", "cubes", "interactions", "without", "method", "level", "reference_sex", "y")
    app = visit("model", data="penguins", **dict.fromkeys(names, "no.such-thing"))
    assert stats_of(app) == stats_of(visit("model", data="penguins"))


def test_widgets_change_the_model_and_other_data_has_its_own():
    app = visit("model", data="saratoga")
    assert "F(1, 1055)" in stats_of(use(app, "features", ["age"]))
    app.selectbox(key="data-model-en").set_value("longley").run()
    assert "F(6, 9)" in stats_of(app)


def test_sentences_speak_in_the_units_of_the_data():
    app = visit("model", data="engel", tab="meaning")
    assert "When Income (francs) is 100 higher, Food spending (francs) is on average 48.5 higher" in side_of(
        app
    )
    assert "is 10% higher, Food spending (francs) is on average 8.5% higher" in side_of(
        use(app, "logs", ["income", "food"])
    )


def test_verdicts_name_the_column_and_the_row():
    assert "curve, most along “x2”" in side_of(visit("model", data="anscombe", y="y2", tab="checks"))
    assert "leans on row 3 " in side_of(visit("model", data="anscombe", y="y3", tab="checks"))


def test_undo_brings_back_the_last_row_left_out():
    app = edit(
        visit("model", data="engel", without="138", tab="checks"), gestures=[{"name": "leave_out", "id": 59}]
    )
    assert app.query_params["without"] == "138.59"
    assert stats_of(change(click(app, "undo"), tab="summary"))["Rows used"] == "234"
    assert "row 138" in table_of(app)


def test_rows_to_leave_out_can_be_typed():
    assert "rows 3, 7, 8." in table_of(use(visit("model", data="engel"), "without", "3，7-8 and 7"))


@pytest.mark.parametrize(
    ("name", "typed", "words"),
    [
        ("without", "Price > 150", "not a list of row numbers"),
        ("without", "1.5", "not a list of row numbers"),
        ("without", "9999", "no row 9999"),
        ("formula", "food ~ incom", "Did you mean income?"),
        ("where", "income < 0", "Too few rows meet"),
        ("weights", "1000 - income", "cannot be negative"),
    ],
)
def test_bad_typing_is_named_changes_nothing_and_stays_to_be_mended(name, typed, words):
    app = visit("model", data="engel", without="5")
    before = stats_of(app)
    assert words in words_of(use(app, name, typed))
    assert stats_of(app) == before
    assert typed in [box.value for box in app.text_input]


def test_menus_and_the_typed_formula_are_one_model():
    app = use(visit("model", data="penguins"), "formula", "body_mass ~ flipper_length * species")
    use(app, "squares", ["flipper_length"])
    assert (
        formula_of(app)
        == "body_mass ~ flipper_length + I(flipper_length**2) + species + flipper_length:species"
    )
    raw = stats_of(app)
    assert stats_of(use(app, "centred", True)) == raw and "(Flipper length (mm) − 201)²" in table_of(app)
    assert "centre" not in formula_of(press(app, "Coefficients as in a textbook"))


def test_summary_repeats_the_checks_warnings_and_a_remedy_answers_one():
    app = visit("model", data="engel")
    assert "The checks warn about" in caption_of(app) and "Spread" in caption_of(app)
    press(change(app, tab="checks"), "Use robust errors")
    assert "Spread" not in caption_of(change(app, tab="summary")) and "HC3" in table_of(app)


def test_a_look_at_ridge_keeps_the_standard_errors_for_the_way_back():
    app = use(visit("model", data="engel", errors="hc1"), "method", "ridge")
    assert "HC1" not in table_of(app) and "HC1" in table_of(use(app, "method", "ols"))


def test_a_typed_value_in_another_unit_is_refused():
    app = visit("model", csv(mass=[f"{i + 10} kg" for i in range(40)], y=X), tab="predict")
    assert "another unit" in words_of(use(app, "at_mass", "10 lb"))


def test_a_guessed_target_says_so_until_it_is_confirmed():
    app = visit("model", csv(a=X, b=X**3))
    assert "is a guess" in table_of(app)
    assert "is a guess" not in table_of(press(app, "Yes, this is the target"))


def test_a_kept_model_is_compared_with_its_edited_copy():
    app = click(visit("model", data="saratoga", formula="price ~ living_area", tab="compare"), "model-keep")
    use(app, "features", ["living_area", "age"])
    frame = example("saratoga").frame
    f = (
        smf.ols("price ~ living_area + age", frame)
        .fit()
        .compare_f_test(smf.ols("price ~ living_area", frame).fit())[0]
    )
    assert f"F(1, 1054) = {f:.4g}" in table_of(app)
    assert formula_of(use(app, "model", 0)) == "price ~ living_area"


def test_a_step_from_the_menus_reaches_the_model_and_the_lessons():
    app = visit("model", data="penguins", tab="prepare")
    app.multiselect(key="penguins-en-filter-values-species").set_value(["Gentoo"])
    assert 'Keep the rows where species == "Gentoo"' in unescape(words_of(click(app, "prepare-apply")))
    assert stats_of(change(app, tab="summary"))["Rows used"] == "119"
    assert stats_of(switch(app, "start"))["Rows"] == "123"


def test_a_second_file_is_read_like_the_first_and_outlasts_a_reload():
    first = "size;price\n" + "".join(
        f"1.{i}96,9;{i + (i % 2) / 10}\n".replace(".0\n", "\n").replace(".1\n", ",1\n") for i in range(1, 9)
    )
    app = upload(visit("model", first.encode(), tab="predict"), b"size\n1.250\n", picker=-1)
    assert "<td>1250</td>" in words_of(reload(app))


def test_a_penalized_fit_shows_no_errors_or_intervals():
    app = visit("model", data="diabetes", method="lasso", rule="1se")
    assert "Std. error" not in table_of(app)
    assert int(stats_of(app)["Terms kept"].split("/")[0]) < 10
    assert "no exact interval" in words_of(change(app, tab="predict"))


def test_a_typed_value_is_predicted_and_flagged_outside_the_range():
    app = visit("model", data="engel", tab="predict", at_income=1000)
    assert "632.7" in words_of(app) and "Extrapolation" not in words_of(app)
    assert "Extrapolation: “Income (francs)”" in words_of(use(app, "at_income", "9000"))
    assert "205.9" in words_of(use(app, "at_income", "120,5"))
    assert "1,205" in words_of(use(app, "at_income", "1,205")) and "<strong>—" in words_of(app)


def test_an_upload_stays_out_of_the_link():
    app = visit("model", csv(secret=X, g=RNG.choice(["hidden", "b"], 40), y=X**2))
    use(use(use(app, "formula", 'y ~ secret + C(g, "hidden")'), "without", "5"), "where", "secret < 2")
    use(change(app, tab="predict"), "at_secret", "1")
    assert not {"formula", "without", "where", "at_secret", "y"} & set(app.query_params)
    assert not re.search("secret|hidden", str(app.query_params))


AWKWARD = {
    "two rows": (b"a,b\n1,2\n3,5\n", {}, "as many parameters as rows"),
    "one row": (b"a,b\n1,2\n", {}, "at least two rows"),
    "no numbers": (b"a,b\nx,y\nz,w\nx,q\n", {}, "needs a column of numbers"),
    "target alone": (csv(y=X), {}, "predicts the mean"),
    "text and a number": (csv(g=np.where(X > 0, "up", "down"), y=X), {}, "accounts for"),
    "constant feature": (csv(a=np.ones(40), b=X, y=X**3), {"formula": "y ~ a + b"}, "accounts for"),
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
    app = visit("model", file, **choices)
    assert expected in (caption_of(app) if payload_of(app) else words_of(app))
    if case == "no numbers":
        return
    for method in ("ols", "lasso", "forward"):
        use(change(app, lang="zh"), "method", method)
        for tab in TABS:
            assert payload_of(change(app, tab=tab)) or words_of(app)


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
        change(app, tab=tab)
    assert 0 < max(sizes) <= MOST_DRAWN
    scene = payload_of(change(app, tab="checks"))["scene"]
    assert len(scene["panels"]["shape"]["layers"][0]["x"]) <= MOST_DRAWN
    assert "30,000" in scene["hint"]


def test_a_remove_button_acts_only_on_the_work_that_it_saw(monkeypatch):
    buttons, real = [], editing.on_click
    monkeypatch.setattr(editing, "on_click", lambda *args: buttons.append(real(*args)) or buttons[0])
    app = visit("model", data="engel", tab="compare")
    use(app.button(key="model-keep").click().run(), "formula", "food ~ log(income)")
    buttons.clear()
    app.button(key="model-keep").click().run()
    for _ in range(2):  # both clicks reach the button that saw three models
        assert app.button(key="model-remove").click().run().button(key="model-remove").label.endswith("2")
