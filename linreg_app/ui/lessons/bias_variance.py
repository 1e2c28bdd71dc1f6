"""The overfitting page's tab on cross-validation, bias and variance."""

from dataclasses import dataclass, replace

import numpy as np

from linreg_app.figures.bias_variance import bias_variance_scene
from linreg_app.figures.code import bias_variance as code
from linreg_app.figures.numbers import count
from linreg_app.figures.scene import Button, Scene
from linreg_app.figures.variables import Selection, Variable
from linreg_app.tables.examples import GENERATED
from linreg_app.texts import Texts
from linreg_app.ui import chosen, controls, page, settings
from linreg_core import train_test_split
from linreg_core.arrays import Array
from linreg_core.teaching.bias_variance import (
    DEGREES,
    FOLDS,
    TEST_SHARE,
    Folds,
    error_parts,
    rotate_folds,
    wave,
    wave_sample,
)

POINTS = settings.OneOf("points", ("wave", "chosen"))
DEGREE = settings.Number("degree", 1, 1, int(DEGREES[-1]))
SIZE = settings.Number("count", 50, 20, 400)
SAMPLE = settings.Number("draw", 0, 0, 1e6)

_NOISE, _FIRST_SEED, _LEAST_ROWS = 2.0, 5, 8


@dataclass(frozen=True, eq=False)
class Trial:
    few: Selection
    seed: int
    grid: Array
    folds: Folds


def _usual_points() -> str:
    """A wave stands in for the generated line, which has no U, and for too few rows to fold."""
    return "wave" if chosen.source() == GENERATED or len(chosen.dataset().frame) < _LEAST_ROWS else "chosen"


def trial(t: Texts) -> Trial:
    size, seed = round(SIZE.get()), _FIRST_SEED + int(SAMPLE.get())
    if POINTS.get(_usual_points()) == "wave":
        x, y = wave_sample(size, _NOISE, seed)
        few = Selection((Variable("x", x),), Variable("y", y), np.arange(1, size + 1))
    else:
        few = chosen.few_rows(t, size, least=_LEAST_ROWS, seed=seed)
    grid, split = (
        np.linspace(*few.x.span, 161),
        train_test_split(few.rows, test_fraction=TEST_SHARE, seed=seed),
    )
    return Trial(few, seed, grid, rotate_folds(few.x.values, few.y.values, split, grid, seed))


def bias_variance(t: Texts) -> Scene:
    names = {name: t(f"overfitting.bias.points.{name}") for name in ("wave", "chosen")}
    points = controls.choice(POINTS, "", names, _usual_points())
    degree = controls.slider(DEGREE, t("overfitting.bias.degree"), DEGREES, color="fit")
    size = controls.slider(
        SIZE, t("overfitting.bias.size"), [20, 30, 50, 100, 200, 400], words=lambda size: count(int(size))
    )
    found = trial(t)
    few, x = found.few, found.few.x.values
    if points.value == "wave":
        truth, parts = wave(found.grid), error_parts(x, wave(x), _NOISE, found.folds.labels)
        hint = t("overfitting.bias.wave_hint")
    else:
        truth, parts = None, None
        hint = t.join(t("overfitting.bias.chosen_hint"), chosen.few_rows_remark(t, few))

    folds = [t("overfitting.bias.fold_of", fold=i + 1, folds=FOLDS) for i in range(FOLDS)]
    return replace(
        bias_variance_scene(t, few, found.grid, found.folds, truth, parts),
        controls=[
            points,
            degree,
            size,
            Button(t("overfitting.bias.again"), {SAMPLE.name: str(int(SAMPLE.get()) + 1)}),
            controls.player(folds, 0.8, at_start=True),
        ],
        hint=hint,
        code=lambda: code.cross_validation(few, round(degree.value), found.seed),
    )


VIEW = page.View(
    "bias",
    bias_variance,
    r"\mathrm E\,(y-\hat y)^2=(\mathrm E\,\hat y-[[truth|f]])^2+\mathrm{Var}(\hat y)+\sigma^2",
    {
        "variance": {"points": "wave", "degree": "12"},
        "balanced": {"points": "wave", "degree": "5"},
        "rows": {"points": "wave", "degree": "12", "count": "400"},
    },
)
