"""Every view draws a sound picture, or says why not and offers a way on."""

import re
from pathlib import Path

import numpy as np
import pytest

from linreg_app.tables.examples import EXAMPLES
from linreg_app.texts import Texts
from tests.support.awkward import AWKWARD
from tests.support.visit import VIEWS, change, now, payload_of, switch, visit, words_of

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
ROOT = Path(__file__).parents[2]
EVERY_VIEW = [("start", None), *VIEWS]
# Which views may decline which file; "*" is all that use the chosen data.
DECLINED = {
    "two rows": {"collinear", "race", "degree", "paths", "shapes", "choose", "order"},
    "constant x": "*",
    "constant y": {"plane", "many", "paths", "shapes", "choose", "order"},
    "one number column": "*",
    "only text": "*",
    "huge values": "*",
    "engel": {"plane", "many", "paths", "shapes", "choose", "order"},
}


def texts_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for entry in value.values() if isinstance(value, dict) else value:
            yield from texts_in(entry)


def check_picture(app):
    scene = payload_of(app)["scene"]
    assert now(scene, scene["caption"])
    assert not [text for text in texts_in(scene) if re.search(r"\b(nan|inf)\b|\{\w+\}", text)]
    for panel in scene["panels"].values():
        if panel["kind"] == "Panel":
            figure = panel["figure"]
            spans = [figure[name]["span"] for name in "xyz" if name in figure]
            assert np.isfinite(spans).all() and all(low != high for low, high in spans)


def check_every_view(app, case):
    for page, tab in EVERY_VIEW:
        change(switch(app, page), tab=tab, code=tab and 1)
        if payload_of(app):
            check_picture(app)
        else:
            assert DECLINED.get(case) == "*" or tab in DECLINED.get(case, ()), (page, tab, words_of(app))
            assert (Texts()("app.unavailable.out_of_range") in words_of(app)) == (case == "huge values")
            assert app.button(key="offer-0")


@pytest.mark.parametrize("example", EXAMPLES)
def test_examples(example):
    check_every_view(visit("start", data=example), example)


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_files(case):
    app = visit("data", AWKWARD[case])
    if case == "constant y":  # it would not be guessed as the target
        change(switch(app, "correlation"), x="a", y="y")
    check_every_view(app, case)


@pytest.mark.parametrize(("page", "tab"), VIEWS)
def test_opens_on_a_valid_figure_in_chinese_and_each_preset_changes_it(page, tab):
    app = visit(page, tab=tab, lang="zh")
    check_picture(app)
    first = payload_of(app)
    assert re.search("[\u4e00-\u9fff]", now(first["scene"], first["scene"]["caption"]))
    documented = set(re.findall(r"`(\w+?)\d?`", (ROOT / "docs/links.md").read_text("utf-8")))
    names = {tab, *(control["name"] for control in first["scene"]["controls"] if control.get("name"))}
    assert {re.sub(r"\d$", "", name) for name in names} <= documented
    assert 2 <= len(first["presets"]) <= 3
    for preset in first["presets"]:
        app = visit(page, tab=tab, lang="zh", **preset["settings"])
        check_picture(app)
        assert preset["settings"].items() <= app.query_params.items(), "a preset's value was refused"
        assert repr(payload_of(app)["scene"]) != repr(first["scene"])


@pytest.mark.parametrize(
    ("page", "tabs", "extremes"),
    [
        ("descent", "surface race many", {"lr": "1e30", "theta": "1e30_-1e30", "tol": 0, "batch": 100}),
        ("descent", "surface race many", {"lr": "1e-100", "tol": "1e100", "momentum": 0.999}),
        ("learning_rate", "compare steps parabola", {"lr": "1e30", "theta": "1e30_0", "from_slope": "1e30"}),
        ("learning_rate", "compare steps parabola", {"lr": "1e-100", "start": "1e6_1e6"}),
        ("regularization", "paths shapes choose order", {"alpha": "1e7", "all_rows": 1, "rows": 5}),
        ("regularization", "paths shapes choose order", {"alpha": "1e-9", "rows": 5}),
        ("fit", "line collinear", {"tilt": "1e100", "twin": 0.999999999999, "alpha": "1e6"}),
        ("overfitting", "degree", {"size": 5, "test": 0.8, "alpha": "1e6"}),
    ],
)
def test_the_most_extreme_values_that_can_be_typed(page, tabs, extremes):
    for tab in tabs.split():
        check_picture(visit(page, tab=tab, code=1, **extremes))
