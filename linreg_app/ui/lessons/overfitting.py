"""Polynomials of rising degree, judged on rows that they have not seen."""

from dataclasses import replace

import numpy as np

from linreg_app.figures.numbers import percent
from linreg_app.figures.overfitting import ALPHAS, DEGREES, overfitting_scene
from linreg_app.figures.scene import Button, Scene
from linreg_app.tables.examples import GENERATED
from linreg_app.texts import Texts
from linreg_app.ui import chosen, controls, page, settings
from linreg_core import Split, train_test_split
from linreg_core.arrays import Array
from linreg_core.teaching.overfitting import Polynomials, polynomials, with_noise

SIZES = (10, 15, 20, 30, 40, 60, 100, 200, 400)
OTHER_SAMPLES = 8


def degree(t: Texts) -> Scene:
    whole = chosen.pair(t)
    sizes = sorted({min(size, whole.rows) for size in SIZES})
    size = controls.slider("size", t("overfitting.degree.size"), sizes, 40)
    share = controls.slider(
        "test", t("overfitting.degree.share"), np.arange(2, 17) / 20, 0.4, words=percent, color="test"
    )
    noise = controls.slider("extra", t("overfitting.degree.noise"), np.arange(21) / 10, 0, words=percent)
    spread = controls.toggle("spread", t("overfitting.degree.spread"))
    seed = int(settings.number("sample", 0, 0, 1e6))
    few = chosen.few_rows(t, int(size.value), least=5, seed=seed)
    grid = np.linspace(*few.x.span, 241)

    def attempt(seed: int, grid: Array) -> tuple[Array, Split, Polynomials]:
        rows = whole.sample(few.rows, seed)
        y = with_noise(whole.y.values[rows], noise.value, seed)
        split = train_test_split(len(rows), test_fraction=share.value, seed=seed)
        return y, split, polynomials(whole.x.values[rows], y, split, ALPHAS, grid)

    def attempts() -> tuple[tuple[Array, Split, Polynomials], list[Polynomials]]:
        others = [attempt(seed + 1 + i, grid[::2])[2] for i in range(OTHER_SAMPLES * spread.value)]
        return attempt(seed, grid), others

    (y, split, fits), others = whole.memo(
        ("polynomials", few.rows, share.value, noise.value, seed, spread.value), attempts
    )
    return replace(
        overfitting_scene(t, few, y, split, grid, fits, others),
        controls=[
            controls.slider(
                "degree", t("overfitting.degree.degree"), DEGREES, min(12, len(split.train) // 2), color="fit"
            ),
            controls.slider("alpha", t("fit.collinear.alpha"), ALPHAS, 0, color="fit"),
            size,
            share,
            noise,
            spread,
            Button(t("overfitting.degree.resample"), {"sample": str(seed + 1)}),
        ],
        hint=chosen.few_rows_remark(t, few),
    )


WAVE = {"data": GENERATED, "shape": "wave", "noise": "2", "rows": "300", "sample": "4"}
VIEWS = (
    page.View(
        "degree",
        degree,
        r"\hat y=\theta_0+\theta_1x+\theta_2x^2+\dots+\theta_dx^d",
        {
            "stiff": {**WAVE, "degree": "1"},
            "wild": {**WAVE, "degree": "15", "spread": "1"},
            "tamed": {**WAVE, "degree": "15", "spread": "1", "alpha": "0.001"},
        },
    ),
)
