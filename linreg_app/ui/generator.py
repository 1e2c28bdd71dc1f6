"""The sliders of generated data."""

from linreg_app.figures.numbers import count
from linreg_app.figures.scene import Control
from linreg_app.texts import Texts
from linreg_app.ui import controls
from linreg_app.ui.recipe import NUMBERS, SHAPE, STEPS
from linreg_core.teaching.synthetic import SHAPES


def control(t: Texts, name: str) -> Control:
    label = t(f"app.generator.{name}")
    if name == SHAPE.name:
        return controls.choice(SHAPE, label, {key: t(f"app.shapes.{key}") for key in SHAPES})
    if isinstance(NUMBERS[name].default, int):
        return controls.slider(NUMBERS[name], label, STEPS[name], words=lambda value: count(int(value)))
    return controls.slider(NUMBERS[name], label, STEPS[name])
