"""The user's line on the fit page: two sliders and two handles for the same two settings."""

from dataclasses import replace

import numpy as np

from linreg_app.figures.fit.own_line import OwnLine, height_steps, own_line_scene, slope_steps
from linreg_app.figures.numbers import number
from linreg_app.figures.scene import Gesture, Scene
from linreg_app.figures.squares import shapes_remark
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_app.ui import chosen, controls, settings
from linreg_core.arrays import Array


def _line(pair: Selection) -> OwnLine:
    first = OwnLine.first_try(pair)
    height = settings.number("height", first.height, -1e100, 1e100, about_data=True)
    return OwnLine(first.pivot, height, settings.number("tilt", first.slope, -1e100, 1e100, about_data=True))


def _grips(pair: Selection, line: OwnLine) -> Array:
    """Where the handles were left, while both are still in view."""
    left = np.array(settings.numbers("grips", 2, *pair.x.span, about_data=True) or [np.nan] * 2)
    low, high = pair.y.span
    return left if ((line.at(left) >= low) & (line.at(left) <= high)).all() else line.handles(pair)


def scene(t: Texts) -> Scene:
    pair = chosen.pair(t)
    line = _line(pair)
    label = t("fit.line.height_at", x=number(line.pivot, 15)) if line.pivot else t("fit.intercept")
    return replace(
        own_line_scene(t, pair, line, _grips(pair, line)),
        controls=[
            controls.free_slider("tilt", t("fit.slope"), slope_steps(pair), line.slope, "user"),
            controls.free_slider("height", label, height_steps(pair), line.height, "user"),
            controls.toggle("squares", t("fit.line.squares"), True),
            controls.toggle("reveal", t("fit.line.reveal"), True),
            *chosen.reset_button(t),
        ],
        hint=t.join(t("fit.line.hint"), shapes_remark(t, pair), pair.remarks(t)),
    )


def move_handle(drag: Gesture) -> None:
    pair = chosen.pair(settings.texts())
    line = _line(pair)
    grips, moved = _grips(pair, line), drag.id % 2
    line = line.through(grips[1 - moved], drag.x, drag.y)
    grips[moved] = drag.x
    settings.update(
        {
            "height": settings.spell(line.height),
            "tilt": settings.spell(line.slope),
            "grips": settings.spell(*grips),
        }
    )
