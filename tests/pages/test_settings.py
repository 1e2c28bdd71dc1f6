"""Links, bad parameters, and one data set through every page."""

import re

import pytest

from linreg_app.ui import uploads
from tests.support.awkward import AWKWARD, linear
from tests.support.visit import VIEWS, caption_of, change, payload_of, stats_of, switch, visit, words_of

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
    usual = payload_of(visit(page, tab=tab))
    names = {*UNLISTED, *(control["name"] for control in usual["scene"]["controls"] if "name" in control)}
    for nonsense in ("<b>", "nan", "-1e300"):
        app = visit(page, tab=tab, **dict.fromkeys(names, nonsense))
        assert repr(payload_of(app)["scene"]) == repr(usual["scene"])
        assert app.query_params == {"tab": tab}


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
    app = visit("descent", data="engel", rate=1.21)
    assert re.match(r"Diverged: the rate 2\.42 is above this data's limit of 2,", caption_of(app))


@pytest.mark.parametrize("choice", [{"data": "saratoga"}, {"data": "longley", "x": "year"}])
def test_badly_scaled_data_opens_on_a_run_that_converges(choice):
    app = visit("descent", **choice)
    assert caption_of(app).startswith("Converged")
    assert stats_of(app)["Loss J"] == stats_of(app)["Least possible J"]


def test_a_fit_that_the_core_refuses_offers_the_defaults():
    app = change(visit("regularization", AWKWARD["near 1e12"]), standardize=0, intercept=1)
    assert "cannot be solved exactly" in words_of(app)
    assert "Lasso has set" in caption_of(app.button(key="offer-0").click().run())


def test_an_ambiguous_file_waits_for_its_answer():
    app = visit("data", b"day,y\n01/02/2024,1\n02/03/2024,5\n03/04/2024,2\n")
    assert "needs an answer" in words_of(app) and "“day”" in words_of(app)
    assert app.selectbox(key="data-data-en").value == "generated"
    app.button(key="answer-0").click().run()
    assert app.selectbox(key="data-data-en").value == "upload"
    assert "days since 2024-0" in payload_of(switch(app, "correlation"))["scene"]["hint"]


def test_a_missing_code_is_queried_and_blanked_in_one_click():
    app = visit("start", b"a,y\n1,2\n2,4\n-999,5\n3,6\n-999,1\n")
    assert "−999 may be a code" in words_of(app)
    assert "3 rows" in caption_of(app.button(key="blank-code").click().run())
    assert "as you chose: −999" in words_of(switch(app, "data"))


def test_a_preset_that_leaves_the_upload_is_followed_by_a_way_back():
    app = change(visit("fit", AWKWARD["dates"]), data="engel")
    assert payload_of(app)["presets"][0]["settings"] == {"data": "upload"}


def test_a_columns_type_and_the_header_row_can_be_changed():
    app = visit("data", b"code,y\n10,1\n20,5\n35,2\n")

    def choice(label):
        return next(box for box in app.selectbox if box.label == label)

    choice("as").select("text").run()
    assert app.session_state["settled_upload"].dataset.numeric == ("y",)
    choice("Header row").select(0).run()
    assert len(app.session_state["settled_upload"].dataset.frame) == 4


def test_a_model_outlasts_another_x_another_data_set_and_a_blanked_code():
    rows = [f"{i},{-999 if i % 9 == 0 else i % 7},{i * i % 11},{i + i % 4}" for i in range(1, 30)]
    app = change(visit("model", "\n".join(["a,b,c,y", *rows]).encode()), features="a.c", without="3.4")
    built = stats_of(app)
    switch(app, "fit").selectbox(key="x-fit-en").select("c").run()
    app.selectbox(key="data-fit-en").select("galton").run().selectbox(key="data-fit-en").select(
        "upload"
    ).run()
    assert app.selectbox(key="x-fit-en").value == "c"
    switch(app, "data").button(key="blank-code").click().run()
    assert stats_of(switch(app, "model")) == built
    assert built["Rows used"] == "27"


@pytest.mark.parametrize("link", [{}, {"data": "unknown"}, {"data": "upload"}])
def test_no_link_names_a_column_of_the_file_that_the_command_started_on(monkeypatch, link):
    monkeypatch.setattr(uploads, "_starting_file", None)
    uploads.start_everyone_on(linear(30, 3, ["secret1", "secret2", "secret3", "y"]), "secret.csv")
    app = visit("fit", tab="plane", **link)
    app.selectbox(key="y-fit-en").select("secret1").run().selectbox(key="x-fit-en").select("y").run()
    change(app, second="secret3")
    for page in ("fit", "correlation", "model"):
        assert "secret" not in str(switch(app, page).query_params) + payload_of(app)["link"]


def test_x_cannot_be_y():
    assert "Father's height" in caption_of(visit("correlation", data="galton", x="height"))


@pytest.mark.parametrize(
    ("day", "understood"), [("2024/3/5", True), ("2024年3月5日", True), ("5/3/2024", False), ("soon", False)]
)
def test_a_typed_date_is_understood_or_refused(day, understood):
    app = change(visit("model", AWKWARD["dates"], tab="predict"), at_day="2024-03-05")
    plain = words_of(app)
    assert (words_of(change(app, at_day=day)) == plain) == understood
    assert ("Write the date as" in words_of(app)) != understood
