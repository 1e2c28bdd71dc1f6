"""Exact values, and exercises that keep their answers to themselves."""

import numpy as np
import pytest

from linreg_app.tables.examples import example
from tests.support.browser import as_number
from tests.support.visit import caption_of, change, edit, now, payload_of, stats_of, visit

TEXTBOOK = {"data": "typed", "xs": "1_2_3", "ys": "2_4_7"}


def control(app, name):
    return next((one for one in payload_of(app)["scene"]["controls"] if one.get("name") == name), None)


def buttons(app):
    return [one["label"] for one in payload_of(app)["scene"]["controls"] if one["kind"] == "Button"]


def press(app, gesture):
    return edit(app, {}, [{"name": gesture}])


def test_a_textbooks_first_step():
    app = visit("descent", **TEXTBOOK, lr=0.01, theta="0_0", step=1)
    assert stats_of(app)["(θ₀, θ₁)"] == "(0.04333, 0.1033)"


def test_a_typed_rate_is_for_the_data_as_it_is():
    x, y = (example("engel").values(name) for name in ("income", "food"))
    app = visit("descent", data="engel", lr="1.2345e-7", theta="0_0", step=1)
    slope = stats_of(app)["(θ₀, θ₁)"].split(", ")[1]
    assert as_number(slope) == pytest.approx(1.2345e-7 * np.mean(x * y), rel=1e-3)
    change(app, rate=0.5, start="0.1_0.1")
    assert not control(app, "standardize")["value"] and not {"lr", "theta"} & app.query_params.keys()


def test_standardized_values_say_so():
    app = visit("descent", data="engel")
    assert "(θ₀, θ₁), standardized" in stats_of(app)
    assert all("standardized" in control(app, name)["label"] for name in ("rate", "theta"))


def test_exercises_open_unanswered():
    assert stats_of(visit("fit"))["Best MSE"] == "?"
    scene = payload_of(visit("descent", tab="course"))["scene"]
    shown = [
        now(scene, text)
        for text in (*scene["formulas"], scene["caption"], scene["panels"]["table"]["content"])
    ]
    assert "0.2" not in "".join(shown)


def test_each_visit_has_its_own_game_and_a_link_resumes_it():
    games = [visit("correlation", tab="guess") for _ in range(3)]
    assert len({app.query_params["game"] for app in games}) > 1
    again = visit("correlation", **games[0].query_params)
    assert repr(payload_of(again)["scene"]) == repr(payload_of(games[0])["scene"])


def test_only_a_guess_is_scored_and_the_score_outlasts_a_preset():
    app = press(visit("correlation", tab="guess", round=1), "check")
    assert "score" not in app.query_params and not buttons(app)
    press(change(app, guess=0.5), "check")
    assert control(app, "guess")["locked"] and buttons(app) == ["Next"]
    assert stats_of(edit(app, {"points": "8"}, fresh=True))["Average miss"] == "0.48"


def test_fewer_rows_leave_the_degree_alone():
    app = visit("overfitting")
    assert control(app, "degree")["value"] == control(change(app, size=15), "degree")["value"]


def test_choosing_alpha_opens_on_a_u_and_takes_its_bottom_in_one_click():
    app = visit("regularization", tab="choose")
    for penalty in ("ridge", "lasso"):
        errors = payload_of(app)["scene"]["panels"][penalty]["layers"][1]["y"]
        assert min(errors[0], errors[-1]) > 1.5 * errors.min()
        assert control(press(app, penalty), "alpha")["position"] == errors.argmin()
        assert f"{penalty.title()}: α is about right" in caption_of(app)


def test_regularization_on_all_rows_at_a_typed_alpha():
    data = example("houses")
    names = [data.x, *(name for name in data.usable if name not in (data.x, data.y))]
    X, y = np.column_stack([data.values(name) for name in names]), data.values(data.y)
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    expected = np.linalg.solve(Z.T @ Z + len(y) * 0.123 * np.eye(len(names)), Z.T @ y) / X.std(axis=0)
    scene = payload_of(visit("regularization", data="houses", all_rows=1, alpha=0.123))["scene"]
    labels = next(layer for layer in scene["panels"]["bars"]["layers"] if layer["kind"] == "Labels")
    assert [*map(as_number, now(scene, labels["text"]))] == pytest.approx(expected, rel=1e-3)


def test_many_features_start_where_they_are_told_in_the_datas_units():
    price, area, age = (example("houses").values(name) for name in ("price", "area", "age"))
    app = visit("descent", tab="many", data="houses", up=4, thetas="10_0.5_-1")
    assert not control(app, "standardize")["value"]
    loss = np.mean((10 + 0.5 * area - age - price) ** 2) / 2
    assert as_number(stats_of(app)["Loss J"]) == pytest.approx(loss, rel=1e-3)
