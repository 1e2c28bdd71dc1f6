"""Files, sheets, typed points and Undo: work changes only when the visitor changes it."""

import io

import pandas as pd
import pytest

from linreg_app.analysis import project_file
from linreg_app.analysis.project import File, Project, Source
from linreg_app.analysis.steps import Filter
from linreg_app.tables.examples import example
from linreg_app.ui import uploads, workspace
from tests.support.awkward import linear
from tests.support.visit import (
    answer,
    box,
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

FOUR = b"size,price\n1,2\n2,5\n3,5\n4,9\n"
BROKEN = b"\x89PNG\r\n\x1a\n" + bytes(range(256))


def listed(app):
    options = box(app, "Data").options
    return options[: options.index("Generated data")]


def gesture(name, x=0.0, y=0.0, id=0):
    return {"name": name, "x": x, "y": y, "id": id}


def test_an_ambiguous_file_waits_for_its_answer():
    app = visit("data", b"day,y\n01/02/2024,1\n02/03/2024,5\n03/04/2024,2\n")
    assert "needs an answer" in words_of(app) and "“day”" in words_of(app)
    assert listed(app) == []
    assert listed(answer(app)) == ["data.csv"]
    assert "days since 2024-0" in payload_of(switch(app, "correlation"))["scene"]["hint"]


def test_a_missing_code_is_settled_before_any_fit_and_outlasts_an_override():
    app = visit("model", b"a,b,y\n1,5,2\n2,3,4\n-999,2,5\n3,9,6\n-999,1,1\n4,4,4\n")
    assert "999" in words_of(app) and listed(app) == []
    switch(answer(app, 1), "data")
    box(app, "Read the column").select("b").run()
    box(app, "as").select("text").run()
    assert "4 rows" in caption_of(switch(app, "start"))


def test_overrides_can_be_undone_and_redone():
    app = visit("data", b"code,y\n10,1\n20,5\n35,2\n")
    box(app, "Header row").select(0).run()
    assert "4 rows" in words_of(app)
    assert "3 rows" in words_of(app.button(key="undo").click().run())
    assert listed(app.button(key="undo").click().run()) == []
    assert "4 rows" in words_of(app.button(key="redo").click().run().button(key="redo").click().run())


def test_files_stay_in_the_list_and_a_preset_offers_the_way_back():
    app = upload(upload(visit("start"), FOUR), linear(30, 1))
    assert listed(app) == ["data.csv", "data.csv (2)"]
    assert "30 rows" in caption_of(app)
    assert "4 rows" in caption_of(box(app, "Data").select("upload").run())
    back = payload_of(change(switch(app, "fit"), data="engel"))["presets"][0]
    assert box(edit(app, back["settings"], fresh=True), "Data").value == "upload2"


def test_each_sheet_is_listed_once():
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        for name, rows in (("North", 9), ("South", 3)):
            pd.read_csv(io.BytesIO(linear(rows, 1))).to_excel(writer, sheet_name=name, index=False)
    app = visit("data", book.getvalue(), "book.xlsx")
    if "needs an answer" in words_of(app):
        answer(app)
    for sheet in ("South", "North", "South"):
        box(app, "Sheet").select(sheet).run()
    assert listed(app) == ["book.xlsx · North", "book.xlsx · South"]
    assert "3 rows" in words_of(app)


@pytest.mark.parametrize(("data", "name"), [(BROKEN, "photo.csv"), (b"PK\x03\x04 cut short", "work.linreg")])
def test_a_broken_file_or_project_disturbs_nothing(data, name):
    app = upload(visit("start", FOUR), data, name)
    assert f"{name} could not be read" in words_of(app) and "4 rows" in caption_of(app)
    assert "could not" not in words_of(app.button(key="dismiss").click().run())
    assert "4 rows" in caption_of(app)


@pytest.mark.parametrize("link", [{}, {"data": "unknown"}, {"data": "upload"}])
def test_no_link_names_a_column_of_the_file_that_the_command_started_on(monkeypatch, link):
    monkeypatch.setattr(workspace, "_starting", {})
    monkeypatch.setattr(workspace, "_starting_key", "")
    uploads.start_everyone_on(linear(30, 3, ["secret1", "secret2", "secret3", "y"]), "secret.csv")
    app = visit("fit", tab="plane", **link)
    app.selectbox(key="y-fit-en").select("secret1").run().selectbox(key="x-fit-en").select("y").run()
    change(app, second="secret3")
    for page in ("fit", "correlation", "model"):
        assert "secret" not in str(switch(app, page).query_params) + payload_of(app)["link"]


def test_every_lesson_that_uses_moved_points_says_so_and_undoes_a_whole_drag():
    app = visit("correlation", FOUR)
    plain = stats_of(app)
    added = stats_of(edit(app, gestures=[gesture("add_point", 5, 0)]))
    edit(app, gestures=[gesture("move_point", 1, 3, id=2), gesture("move_point", 1, 4, id=2)])
    for page, tab, says in (("descent", "surface", True), ("correlation", "gallery", False)):
        scene = payload_of(switch(app, page, tab=tab))["scene"]
        buttons = [control.get("gesture") for control in scene["controls"]]
        assert ("You have changed some points" in scene["hint"]) == says
        assert buttons.count("undo_points") == buttons.count("reset_points") == says
    change(app, tab="scatter")
    assert stats_of(edit(app, gestures=[gesture("undo_points")])) == added != plain
    assert stats_of(edit(app, gestures=[gesture("undo_points")])) == plain


def with_menu(app):
    """Open the Project menu."""
    key = next(key for key in app.session_state if key.startswith("project-"))
    app.session_state[key] = True
    return app.run()


def formula_box(app):
    return next(box for box in app.text_input if box.key.startswith("formula-"))


def test_use_with_a_new_file_takes_the_model_along_or_names_what_is_missing():
    app = visit("model", linear(30, 3, ["a", "b", "c", "y"]), "may.csv")
    formula_box(app).set_value("y ~ a * b").run()
    upload(with_menu(app), linear(40, 2, ["a", "c", "y"]), "broken.csv", picker=1)
    assert "cannot be used" in words_of(app) and "“b”" in words_of(app)
    assert listed(app) == ["may.csv"]
    built = formula_box(app).value
    upload(with_menu(app), linear(50, 3, ["c", "b", "a", "y"]), "june.csv", picker=1)
    assert listed(app) == ["may.csv", "june.csv"]
    assert (formula_box(app).value, stats_of(app)["Rows used"]) == (built, "50")


def test_next_months_file_is_offered_the_model_of_the_last():
    app = visit("model", linear(30, 3, ["a", "b", "c", "y"]), "may.csv")
    built = formula_box(formula_box(app).set_value("y ~ b").run()).value
    upload(with_menu(app), linear(50, 3, ["a", "b", "c", "y"]), "june.csv")
    assert formula_box(app).value != built
    app.button(key="take-offer").click().run()
    assert (formula_box(app).value, stats_of(app)["Rows used"]) == (built, "50")
    assert listed(app) == ["may.csv", "june.csv"] and "has the columns" not in words_of(app)


def test_a_fault_in_the_reader_does_not_block_the_visit(monkeypatch):
    app = visit("start", FOUR)
    monkeypatch.setattr(uploads, "read_table", lambda *_: 1 / 0)
    assert app.file_uploader[0].set_value(("b.csv", FOUR, "text/csv")).run().exception
    assert "4 rows" in caption_of(switch(app, "start"))


def test_lessons_see_the_prepared_data():
    source = Source(File("a.csv", linear(30, 1, ["a", "y"]))).with_steps([Filter("a > 0")])
    app = upload(visit("start"), project_file.save(Project((source,))), "a.linreg")
    assert listed(app) == ["a.csv (prepared)"]
    assert f"{len(source.dataset.frame)} rows" in caption_of(app) and len(source.dataset.frame) < 30


def test_a_project_on_an_example_comes_in_beside_the_work_on_that_example():
    def saved(*conditions):
        sources = (Source(example("engel")).with_steps([Filter(condition)]) for condition in conditions)
        return project_file.save(Project(tuple(sources)))

    over_1000, over_2000 = (str((example("engel").frame["income"] > least).sum()) for least in (1000, 2000))
    app = visit("model", data="engel", formula="food ~ log(income)")
    upload(with_menu(app), saved("income > 1000", "income > 2000"), "two.linreg")
    first, second = listed(app)
    assert "(2)" in first and "(3)" in second and stats_of(app)["Rows used"] == over_1000
    assert stats_of(box(app, "Data").select("upload2").run())["Rows used"] == over_2000
    for page in ("start", "data", "fit", "model"):
        switch(app, page)
    box(app, "Data").select("engel").run()
    assert formula_box(app).value == "food ~ log(income)" and stats_of(app)["Rows used"] == "235"

    untouched = upload(visit("start", data="engel"), saved("income > 1000"), "one.linreg")
    assert listed(untouched) == [] and f"{over_1000} rows" in caption_of(untouched)


class TestTypedPoints:
    def test_they_come_from_a_link_and_stay_in_it(self):
        app = visit("correlation", data="typed", xs="1_2_3__-5", ys="2_4_7_1")
        assert stats_of(app)["Pearson's r"] == "0.993"
        assert "missing value: 2" in payload_of(app)["scene"]["hint"]
        assert app.query_params == {"data": "typed", "xs": "1_2_3__-5", "ys": "2_4_7_1"}

    @pytest.mark.parametrize("xs", ["", "1_x_3", "1_nan_3", "_".join(["1"] * 201)], ids=len)
    def test_a_bad_or_overlong_list_opens_the_grid(self, xs):
        assert visit("fit", data="typed", xs=xs, ys="2_4_7").button(key="done").disabled

    def test_clicks_on_the_canvas_give_round_numbers_and_can_be_undone(self):
        app = visit("fit", data="typed")
        edit(app, gestures=[gesture("add_point", x, y) for x, y in ((1.013, 2), (5, 5), (3, 7.46))])
        edit(app, gestures=[gesture("remove_point", id=2)] * 2)
        assert app.button(key="clear").click().run().button(key="done").disabled
        app.button(key="undo").click().run().button(key="done").click().run()
        assert reload(app).query_params == {"data": "typed", "xs": "1_3", "ys": "2_7.5"}
