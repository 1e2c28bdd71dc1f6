"""The guided path and the start page, under AppTest."""

import re
from string import Formatter

import pytest

from linreg_app import fit
from linreg_app.tables.examples import example
from linreg_app.texts import Texts, catalog
from linreg_app.ui import navigation
from linreg_app.ui.course.chapters import CHAPTERS, STOPS
from tests.support.learner import RIGHT_PREDICTIONS
from tests.support.pictures import numbers_in
from tests.support.visit import (
    VIEWS,
    caption_of,
    change,
    edit,
    payload_of,
    reload,
    stats_of,
    switch,
    visit,
    words_of,
)

t = Texts()


def moved(row, x, y):
    return {"name": "move_point", "id": row, "x": x, "y": y}


# For each stop: what a learner might do wrong, as settings or gestures, and the hint that it must earn.
MISSES = {
    "mean": {"too_high": {"height": "180"}, "too_low": {"height": "156"}},
    "residual": {
        "unpicked": {},
        "positive": [{"name": "pick_house", "id": 1}],
        "not_lowest": [{"name": "pick_house", "id": 2}],
    },
    "line": {
        "too_flat": {},
        "too_high": {"tilt": "0.88", "height": "60"},
        "too_low": {"height": "0"},
        "too_steep": {"tilt": "1.5", "height": "-80"},
    },
    "predict": {"too_low": {}, "too_high": {"at": "270"}},
    "r": {"unmoved": {}, "short": [moved(2, 118, 100)], "several": [moved(3, 340, 70)]},
    "r2": {"unmoved": {}, "short": [moved(2, 118, 100)], "several": [moved(3, 147, 150)]},
    "samples": {"too_high": {"size": "40"}, "too_low": {"size": "160"}},
    "loss": {"too_high": {}, "aside": {"outlier_x": "70", "outlier_y": "45"}},
    "slope": {"too_high": {"step": "3"}},
    "descent": {"unmoved": {"step": "end"}, "underway": {"start": "0.5_0.5", "step": "2"}},
    "rate": {"crawling": {}, "smooth": {"rate": "0.3"}, "zigzag": {"rate": "0.99"}},
    "features": {"too_low": {"second": "bathrooms"}},
    "overfit": {"too_high": {"degree": "5"}},
    "validate": {"too_flexible": {"degree": "9"}, "close": {"degree": "1"}},
    "penalty": {"too_high": {}, "too_low": {"alpha": "20"}},
}


def press(app, key):
    app.button(key=key).click().run()
    assert not app.exception
    return app


def text_of(app):
    return re.sub("<.*?>", "", words_of(app)).replace("&#39;", "'")


def says(app, key):
    """Whether the screen has that catalog text, with any numbers in its fields."""
    text = re.sub(r"\[\[\w+\|(.*?)\]\]|\*\*", r"\1", catalog("en")[key])
    return re.search(".*?".join(re.escape(words) for words, *_ in Formatter().parse(text)), text_of(app))


@pytest.mark.parametrize("stop", STOPS, ids=lambda stop: stop.name)
def test_each_miss_has_its_hint_and_the_shown_solution_passes(stop):
    app, texts = visit("learn", stop=stop.name), f"learn.stops.{stop.name}"
    before = payload_of(app)["scene"]
    assert not before["controls"] and not before["caption"] and not set(stop.answers) & set(before["panels"])
    assert not says(app, f"{texts}.task") and not says(app, f"{texts}.why")

    press(app, f"predict-{stop.name}-{RIGHT_PREDICTIONS[stop.name]}")
    scene = payload_of(app)["scene"]
    shown = {
        "controls": scene["controls"],
        "stats": scene["stats"],
        "panels": [{"name": n} for n in scene["panels"]],
    }
    for kind, parts in shown.items():
        assert set(getattr(stop.showing, kind) or ()) <= {part["name"] for part in parts}, kind

    hints = {key.rpartition(".")[2] for key in catalog("en") if key.startswith(f"{texts}.found.")}
    assert hints == {"done", *MISSES[stop.name]}
    for hint, attempt in MISSES[stop.name].items():
        edit(app, attempt) if isinstance(attempt, dict) else edit(app, gestures=attempt)
        assert says(press(app, f"check-{stop.name}"), f"{texts}.found.{hint}"), (hint, text_of(app))

    press(app, f"solve-{stop.name}")
    assert says(app, f"{texts}.found.done") and says(app, "learn.right") and says(app, f"{texts}.why")
    for left, sign, right, result in re.findall(r"([\d.]+) ([−×]) ([\d.]+) = (−?[\d.]*\d)", text_of(app)):
        value = float(left) * float(right) if sign == "×" else float(left) - float(right)
        assert numbers_in(result)[0].shows(value)

    press(app, f"redo-{stop.name}")
    assert repr(payload_of(app)["scene"]) == repr(before)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_term_comes_before_its_definition(language):
    """A term is defined where it is first marked, so its words may not be used any earlier."""
    texts, read = catalog(language), ""
    defined = set()
    for stop in STOPS:
        prefix = f"learn.stops.{stop.name}."
        for part in ("story", "ask", "options", "task", "found", "why"):
            for text in (text for key, text in texts.items() if key.startswith(prefix + part)):
                for key, words in re.findall(r"\[\[(\w+)\|(.*?)\]\]", text):
                    pattern = rf"\b{re.escape(words.lower())}" if words.isascii() else re.escape(words)
                    assert key in defined or not re.search(pattern, read), (stop.name, words)
                    defined.add(key)
                read += re.sub(r"\{\w+\}|\[\[.*?\]\]|“.*?”", " ", text).lower() + " "
    assert len(defined) > 20


def test_every_view_has_a_question_with_an_answer():
    keys = {f"questions.{page}.{tab}.{part}" for page, tab in VIEWS for part in ("ask", "answer")}
    assert keys == {key for key in catalog("en") if key.startswith("questions.")}


def test_recaps_link_to_views_that_exist():
    assert {view for chapter in CHAPTERS for view in chapter.further} <= set(VIEWS)


def test_the_path_and_the_other_pages_leave_each_other_alone():
    app = visit("correlation", data="galton")
    galton = stats_of(app)
    press(switch(app, "learn", stop="r"), "predict-r-much")
    assert stats_of(app) == {t("correlation.pearson"): "0.836"}
    edit(app, gestures=[moved(2, 118, 300)])
    assert stats_of(switch(app, "correlation")) == galton
    assert stats_of(change(app, data="houses"))[t("correlation.pearson")] == "0.836"
    assert says(switch(app, "learn"), "learn.stops.r.task")


def test_the_address_carries_progress_and_start_offers_to_continue():
    app = press(press(visit("learn"), "predict-mean-median"), "next-mean")
    address = {name: app.query_params[name] for name in ("stop", "done")}
    assert says(reload(app), "learn.stops.residual.story")
    elsewhere = press(visit("learn", **address), "back-residual")
    assert t("learn.stops.mean.options.median") in text_of(elsewhere)
    assert switch(elsewhere, "start").button(key="course").label == t("start.resume")


@pytest.mark.parametrize("done", ["zZ?9", "İ" * 40, "-" * 5000])
def test_a_spoiled_address_starts_afresh(done):
    assert says(visit("learn", stop="nowhere", done=done), "learn.stops.mean.ask")


def test_start_shows_no_slope_that_the_data_does_not_have():
    app = switch(edit(visit("correlation"), {"r": "-0.8"}), "start")
    sliders = {
        part["name"]: part["value"]
        for part in payload_of(app)["scene"]["controls"]
        if part["kind"] == "Slider"
    }
    assert sliders["r"] == -0.8 and not {"slope", "noise"} & set(sliders)
    assert "−" in caption_of(app)
    edit(app, {"r": None})
    assert "slope" in {part["name"] for part in payload_of(app)["scene"]["controls"]} and "+" in caption_of(
        app
    )


@pytest.mark.parametrize("cards", [1, 6, 7])
def test_start_has_a_card_for_any_number_of_pages(cards, monkeypatch):
    monkeypatch.setattr(navigation, "PAGES", navigation.PAGES[: 2 + cards])
    assert words_of(visit("start")).count("<a href") == cards


def test_the_model_that_the_course_ends_on_has_no_warning():
    assert "warn" not in str(fit(example("houses").frame, "price").summary())
