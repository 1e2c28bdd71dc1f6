"""Showing part of a scene, lessons' markup, typed values, edits and offline files."""

import base64
import re

import numpy as np
import pytest

from linreg_app.figures.axes import Axis, plane
from linreg_app.figures.layers import By, Line, Points
from linreg_app.figures.offline import embed, view_file
from linreg_app.figures.payload import encode
from linreg_app.figures.prose import formula, prose
from linreg_app.figures.scene import Board, Button, Entry, Gesture, Panel, Player, Scene, Stat, Toggle
from linreg_app.figures.showing import Showing
from linreg_app.texts import LANGUAGES, Texts, catalog
from linreg_app.ui.controls import slider_at
from linreg_app.ui.edits import Edit, read_edit
from tests.support.visit import decode

t = Texts()
UNIT = Axis("", (0, 1))
LAYERS = [Points(0, 0, on_drag="move"), Line([0, 1], [0, 1], name="secret line", answer=True)]
SCENE = Scene(
    {
        "plot": Panel(plane(UNIT, UNIT), LAYERS, "", "secret title", "secret note", "add", True),
        "sums": Board("secret sum"),
    },
    "secret caption",
    stats=[Stat("Best", "secret number", name="best"), Stat("Rows", "8", answer=False)],
    formulas=["secret formula"],
    controls=[Toggle("squares", "", True), Player("step", ["0"], 0), Button("Reset", gesture="reset")],
)


def test_hidden_answers_are_not_sent():
    assert encode(t, SCENE).count(b"secret") == 7
    hidden = Showing.from_link(["answers"]).apply(SCENE)
    assert b"secret" not in encode(t, hidden)
    assert [stat.value for stat in hidden.stats] == ["?", "8"]


def test_a_link_that_hides_the_controls_keeps_the_player_and_fixes_the_points():
    fixed = Showing.from_link(["controls"]).apply(SCENE)
    assert [type(control) for control in fixed.controls] == [Player]
    assert fixed.hidden[0].value is True
    assert fixed.panels["plot"].on_click is fixed.panels["plot"].layers[0].on_drag is None


def test_only_the_parts_named_are_shown():
    shown = Showing(controls=["reset"], stats=["best"], panels=["sums"], answers=False).apply(SCENE)
    assert [control.label for control in shown.controls] == ["Reset"]
    assert [stat.value for stat in shown.stats] == ["secret number"]
    assert list(shown.panels) == ["sums"]


@pytest.mark.parametrize(
    ("value", "values", "position"),
    [(0.25, [0.1, 0.25, 1 / 3], 1), (0.333333, [0.1, 1 / 3], 1), (7.0, [0.1, 1 / 3, 7], 2)],
)
def test_a_typed_value_joins_the_positions(value, values, position):
    slider = slider_at("a", "", [0.1, 1 / 3], value, Entry(0, 9))
    assert (slider.values.tolist(), slider.position, slider.value) == (values, position, values[position])


def test_a_by_that_misses_a_typed_value_is_refused():
    slider = slider_at("a", "", [1, 2], 1.5, Entry(1, 2))
    with pytest.raises(ValueError, match="3 positions"):
        encode(t, Scene({}, By("a", ["one", "two"]), controls=[slider]))


def test_prose_marks_terms_and_formulas_but_leaves_tags_and_prices_alone():
    html = prose(t, r"A [[loss|**cost**]] of $5 or $6, σ and $\hat y$ <b>")
    assert html.count("lx-term") == 3 and html.count("<math") == 1
    assert "$5 or $6" in html and "&lt;b&gt;" in html


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_term_and_command_in_the_catalogs_is_known(language):
    marked = [text for text in catalog(language).values() if "[[" in text or "$" in text]
    assert marked
    assert not [text for text in marked if re.search(r"\[\[|>\\", prose(Texts(language), text))]


def test_formulas_are_split_at_a_line_break():
    assert formula(t, r"a<b\\c").count("<math") == 2


def test_an_edit_is_read_into_types():
    sent = {"id": "a", "settings": {"rate": None}, "gestures": [{"name": "move", "id": 3, "x": 1, "y": 2.5}]}
    assert read_edit(sent) == Edit("a", {"rate": None}, [Gesture("move", 3, 1.0, 2.5)])
    assert read_edit(None) is read_edit({"id": 1}) is None


@pytest.mark.parametrize(
    "fault",
    [
        {"settings": {"rate": 1}},
        {"gestures": [{"name": "move", "x": None}]},
        {"gestures": [{"name": "move", "x": np.inf}]},
        {"gestures": [{"name": "move", "id": 1.5}]},
        {"gestures": [{"name": "move"}] * 1001},
        {"download": "everything"},
    ],
)
def test_a_malformed_edit_changes_nothing_but_is_acknowledged(fault):
    assert read_edit({"id": "a", "fresh": True} | fault) == Edit("a")


def test_an_embedded_scene_has_nothing_that_needs_python():
    scene = decode(base64.b64decode(re.search(r'data-scene="(.*?)"', embed(t, SCENE))[1]))["scene"]
    assert [control["kind"] for control in scene["controls"]] == ["Toggle", "Player"]
    assert scene["panels"]["plot"]["layers"][0]["on_drag"] is None


def test_a_views_title_stays_text():
    assert "<title>&lt;/title&gt;</title>" in view_file(t, SCENE, title="</title>")
