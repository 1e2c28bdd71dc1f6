"""The user's line on the fit page: two sliders and two handles for the same two settings."""

from dataclasses import replace

import numpy as np

from linreg_app.figures.code import fit as code
from linreg_app.figures.fit.own_line import OwnLine, height_steps, own_line_scene, slope_steps
from linreg_app.figures.numbers import in_full
from linreg_app.figures.scene import Gesture, Scene
from linreg_app.figures.squares import shapes_remark
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_app.ui import chosen, controls, language, settings
from linreg_core.arrays import Array

SLOPE = settings.Number("tilt", scope=chosen.PER_COLUMNS)
HEIGHT = settings.Number("height", scope=chosen.PER_COLUMNS)
HANDLES = settings.Numbers("grips", 2, scope=chosen.PER_COLUMNS)
SQUARES = settings.Flag("squares", True)
REVEAL = settings.Flag("reveal")


def current(t: Texts) -> tuple[Selection, OwnLine]:
    pair = chosen.pair(t)
    first = OwnLine.first_try(pair)
    return pair, OwnLine(first.pivot, HEIGHT.get(first.height), SLOPE.get(first.slope))


def _handles(pair: Selection, line: OwnLine) -> Array:
    """The x at which the handles were left, while both are still in view."""
    x = np.array(HANDLES.get() or [np.nan] * 2)
    (left, right), (low, high) = pair.x.span, pair.y.span
    in_view = (x >= left) & (x <= right) & (line.at(x) >= low) & (line.at(x) <= high)
    return x if in_view.all() else line.handles(pair)


def scene(t: Texts) -> Scene:
    pair, line = current(t)
    label = t("fit.line.height_at", x=in_full(line.pivot)) if line.pivot else t("fit.intercept")
    reveal = controls.toggle(REVEAL, t("fit.line.reveal"))
    return replace(
        own_line_scene(t, pair, line, _handles(pair, line)),
        controls=[
            controls.free_slider(SLOPE, t("fit.slope"), slope_steps(pair), line.slope, "user"),
            controls.free_slider(HEIGHT, label, height_steps(pair), line.height, "user"),
            controls.toggle(SQUARES, t("fit.line.squares")),
            replace(reveal, answer=True),
        ],
        hint=t.join(t("fit.line.hint"), shapes_remark(t, pair), pair.remarks(t)),
        code=lambda: code.own_line(pair, line.theta, revealed=reveal.value),
    )


def move_handle(drag: Gesture) -> None:
    pair, line = current(language.texts())
    handles, moved = _handles(pair, line), drag.id % 2
    line = line.through(handles[1 - moved], drag.x, drag.y)
    handles[moved] = drag.x
    settings.update(
        {
            HEIGHT.name: settings.spell(line.height),
            SLOPE.name: settings.spell(line.slope),
            HANDLES.name: settings.spell(*handles),
        }
    )
