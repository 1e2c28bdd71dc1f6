"""The settings of generated data."""

import numpy as np

from linreg_app.tables.examples import Recipe
from linreg_app.ui import settings
from linreg_app.ui.settings import SHARED
from linreg_core.teaching.synthetic import MOST_ROWS, SHAPES

STEPS = {
    "rows": np.r_[3:10, 10:100:5, 100:500:25, 500:1000:100, 1000 : MOST_ROWS + 1 : 500],
    "slope": np.arange(-30, 31) / 10,
    "noise": np.arange(0, 41) / 4,
    "outliers": np.arange(11),
    "seed": np.arange(1, 51),
}
NUMBERS = {
    name: settings.Number(name, getattr(Recipe(), name), steps[0], steps[-1], scope=SHARED)
    for name, steps in STEPS.items()
}
SHAPE = settings.OneOf("shape", list(SHAPES), scope=SHARED)
R = settings.Number("r", 0, -1, 1, scope=SHARED, reset_by=["slope", "noise", SHAPE, "outliers"])


def current() -> Recipe:
    rows, slope, noise, outliers, seed = (setting.get() for setting in NUMBERS.values())
    r = R.get() if R.is_set() else None
    return Recipe(round(rows), slope, noise, SHAPE.get(), round(outliers), round(seed), r)
