"""The sliders of generated data."""

from linreg_app.figures.numbers import count
from linreg_app.figures.scene import Control
from linreg_app.tables.examples import Recipe
from linreg_app.texts import Texts
from linreg_app.ui import controls
from linreg_app.ui.recipe import NUMBERS as _NUMBERS
from linreg_app.ui.recipe import SHAPE, R
from linreg_app.ui.recipe import STEPS as _STEPS
from linreg_app.ui.recipe import current as recipe
from linreg_core.teaching.synthetic import SHAPES

__all__ = ["SHAPE", "_NUMBERS", "R", "control", "recipe"]
_USUAL = Recipe()


def control(t: Texts, name: str) -> Control:
    if name == "shape":
        shapes = {key: t(f"app.shapes.{key}") for key in SHAPES}
        return controls.choice(SHAPE, t("app.generator.shape"), shapes)
    label = t(f"app.generator.{name}")
    if isinstance(getattr(_USUAL, name), int):
        return controls.slider(_NUMBERS[name], label, _STEPS[name], words=lambda value: count(int(value)))
    return controls.slider(_NUMBERS[name], label, _STEPS[name])
