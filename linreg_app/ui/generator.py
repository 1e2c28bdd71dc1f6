"""The sliders of generated data."""

import numpy as np

from linreg_app.figures.numbers import count
from linreg_app.figures.scene import Control
from linreg_app.tables.examples import Recipe
from linreg_app.texts import Texts
from linreg_app.ui import controls, settings
from linreg_core.teaching.synthetic import MOST_ROWS, SHAPES

_USUAL = Recipe()
_STEPS = {
    "rows": np.r_[3:10, 10:100:5, 100:500:25, 500:1000:100, 1000 : MOST_ROWS + 1 : 500],
    "slope": np.arange(-30, 31) / 10,
    "noise": np.arange(0, 41) / 4,
    "outliers": np.arange(11),
    "seed": np.arange(1, 51),
}


def recipe() -> Recipe:
    rows, slope, noise, outliers, seed = (
        controls.nearest(name, steps, getattr(_USUAL, name)) for name, steps in _STEPS.items()
    )
    r = settings.numbers("r", 1, -1, 1)
    shape = settings.choice("shape", list(SHAPES))
    return Recipe(int(rows), slope, noise, shape, int(outliers), int(seed), r[0] if r else None)


def control(t: Texts, name: str) -> Control:
    if name == "shape":
        return controls.choice(
            name, t("app.generator.shape"), {key: t(f"app.shapes.{key}") for key in SHAPES}
        )
    label, default = t(f"app.generator.{name}"), getattr(_USUAL, name)
    if isinstance(default, int):
        return controls.slider(name, label, _STEPS[name], default, words=lambda value: count(int(value)))
    return controls.slider(name, label, _STEPS[name], default)
