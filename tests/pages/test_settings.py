"""Links, bad parameters, and one data set through every page."""

import re

import pytest

from linreg_app.ui import settings
from tests.support.awkward import AWKWARD
from tests.support.visit import VIEWS, caption_of, change, edit, payload_of, stats_of, switch, visit, words_of

UNLISTED = (
    "data",
    "x",
    "y",
    "rows",
    "r",
    "shape",
    "lang",
    "camera",
    "start",
    "grips",
    "score",
    "round",
    "sample",
    "speed",
)


@pytest.mark.parametrize(("page", "tab"), VIEWS)
def test_bad_parameters_fall_back_to_the_defaults(page, tab):
    same = {"tab": tab} | ({"game": "1"} if tab == "guess" else {})  # or each visit has a game of its own
    usual = payload_of(visit(page, **same))
    names = {*UNLISTED, *(control["name"] for control in usual["scene"]["controls"] if "name" in control)}
    for nonsense in ("<b>", "nan", "-1e300"):
        app = visit(page, **same, **dict.fromkeys(names, nonsense))
        assert repr(payload_of(app)["scene"]) == repr(usual["scene"])
        assert app.query_params == same


def test_the_data_and_its_columns_follow_but_a_pages_own_settings_stay():
    app = visit("overfitting", data="galton", x="mother", degree=3)
    assert "Mother's height" in caption_of(switch(app, "correlation"))
    assert app.query_params == {"data": "galton", "x": "mother"}
    assert "Degree 3" in caption_of(switch(app, "overfitting")).replace("degree", "Degree")


def test_other_data_forgets_what_was_about_the_last():
    app = visit("fit", data="engel", tilt=9, height=-500, squares=0)
    app.selectbox(key="data-fit-en").select("galton").run()
    assert app.query_params == {"data": "galton", "squares": "0"}


def test_choosing_the_other_axiss_column_swaps_the_two():
    app = visit("correlation", data="engel")
    app.selectbox(key="x-correlation-en").select("food").run()
    assert (app.query_params["x"], app.query_params["y"]) == ("food", "income")


def test_a_diverging_run_stops_and_explains_itself():
    app = visit("descent", data="engel", rate=1.21, step="end")
    assert re.match(r"Diverging: the rate 2\.42 is above this data's limit of 2,", caption_of(app))


@pytest.mark.parametrize("choice", [{"data": "saratoga"}, {"data": "longley", "x": "year"}])
def test_badly_scaled_data_opens_on_a_run_that_converges(choice):
    app = visit("descent", step="end", **choice)
    assert caption_of(app).startswith("Converged")
    assert stats_of(app)["Loss J"] == stats_of(app)["Least possible J"]


def test_a_fit_that_the_core_refuses_offers_the_defaults():
    app = change(visit("regularization", AWKWARD["near 1e12"]), standardize=0, intercept=1)
    assert "cannot be solved exactly" in words_of(app)
    assert "Lasso has set" in caption_of(app.button(key="offer-0").click().run())


def test_a_value_from_a_link_stays_with_the_links_data_even_if_its_tab_was_not_open():
    app = change(change(visit("fit", data="engel", tab="r2", tilt=9), data="galton"), tab="line")
    assert "tilt" not in app.query_params
    assert change(app, data="engel").query_params["tilt"] == "9"


def test_each_tab_has_its_own_step():
    app = change(visit("descent", step=4), tab="race")
    assert "step" not in app.query_params
    assert change(app, tab="surface").query_params["step"] == "4"


def test_a_setting_is_reset_by_those_that_it_names():
    app = visit("correlation", r=0.3, noise=2)
    assert "r" in change(app, seed=2).query_params
    assert "r" not in change(app, noise=5).query_params


def test_a_name_that_is_not_declared_is_not_kept():
    app = edit(visit("fit", unheard="of"), {"nonsense": "kept?"})
    stored = app.session_state["visit"].things[settings._Store].values.values()
    assert not {"of", "kept?"} & {entry.text for entry in stored}


def test_a_setting_of_all_pages_cannot_be_declared_again():
    visit("fit")
    with pytest.raises(ValueError, match="'data' is a setting of all pages"):
        settings.Flag("data")


def test_x_cannot_be_y():
    assert "Father's height" in caption_of(visit("correlation", data="galton", x="height"))


@pytest.mark.parametrize(
    ("day", "understood"), [("2024/3/5", True), ("2024年3月5日", True), ("5/3/2024", False), ("soon", False)]
)
def test_a_typed_date_is_understood_or_refused(day, understood):
    app = change(visit("model", AWKWARD["dates"], tab="predict"), at_day="2024-03-05")
    plain = words_of(app)
    assert (words_of(change(app, at_day=day)) == plain) == understood
    assert ("Write it like" in words_of(app)) != understood
