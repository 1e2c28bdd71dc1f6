"""Polynomials of rising degree, judged on rows that they have not seen."""

from dataclasses import dataclass, replace

import numpy as np

from linreg_app.figures.code import overfitting as code
from linreg_app.figures.numbers import percent
from linreg_app.figures.overfitting import ALPHAS, DEGREES, Experiment, overfitting_scene
from linreg_app.figures.scene import Button, Control, Scene, Slider
from linreg_app.tables.examples import GENERATED
from linreg_app.texts import Texts
from linreg_app.ui import chosen, controls, page, settings
from linreg_core import train_test_split
from linreg_core.arrays import Array
from linreg_core.teaching.overfitting import polynomials, spare_rows, with_noise

SIZES = (10, 15, 20, 30, 40, 60, 100, 200, 400)
OTHER_SAMPLES = 8

DEGREE = settings.Number("degree", 12)
ALPHA = settings.Number("alpha")
SIZE = settings.Number("size", 40)
HELD_OUT = settings.Number("test", 0.4)
NOISE = settings.Number("extra")
SPREAD = settings.Flag("spread")
FINAL = settings.Flag("final")
SAMPLE = settings.Number("sample", 0, 0, 1e6)


@dataclass(frozen=True, eq=False)
class Chosen:
    """The experiment that the settings describe, and the sliders that pick one fit from it."""

    found: Experiment
    degree: Slider
    alpha: Slider
    others: list[Control]


def current(t: Texts) -> Chosen:
    whole = chosen.pair(t)
    sizes = sorted({min(size, whole.rows) for size in SIZES})
    size = controls.slider(SIZE, t("overfitting.degree.size"), sizes, limits=(min(5, sizes[0]), sizes[-1]))
    share = controls.slider(
        HELD_OUT, t("overfitting.degree.share"), np.arange(2, 17) / 20, words=percent, color="test"
    )
    noise = controls.slider(NOISE, t("overfitting.degree.noise"), np.arange(21) / 10, words=percent)
    spread = controls.toggle(SPREAD, t("overfitting.degree.spread"))
    alpha = controls.slider(ALPHA, t("fit.collinear.alpha"), ALPHAS, color="fit", limits=(0, 1e6))
    seed = int(SAMPLE.get())
    few = chosen.few_rows(t, int(size.value), least=5, seed=seed)
    x, y, grid = whole.x.values, whole.y.values, np.linspace(*few.x.span, 241)

    def attempt(seed: int, grid: Array, *, tested: bool) -> Experiment:
        rows = whole.sample(few.rows, seed)
        spare = spare_rows(whole.rows, rows) if tested else rows[:0]
        noisy = with_noise(y[np.append(rows, spare)], noise.value * y[rows].std(), seed)
        sample, test = noisy[: few.rows], (x[spare], noisy[few.rows :])
        split = train_test_split(few.rows, test_fraction=share.value, seed=seed)
        fits = polynomials(x[rows], sample, split, alpha.values, grid, test)
        return Experiment(few, sample, split, test, alpha.values, grid, fits, ())

    def attempts() -> Experiment:
        others = [
            attempt(seed + 1 + i, grid[::2], tested=False).fits for i in range(OTHER_SAMPLES * spread.value)
        ]
        return replace(attempt(seed, grid, tested=True), others=others)

    key = ("polynomials", few.rows, share.value, noise.value, seed, spread.value, *alpha.values)
    degree = controls.slider(DEGREE, t("overfitting.degree.degree"), DEGREES, color="fit")
    return Chosen(whole.memo(key, attempts), degree, alpha, [size, share, noise, spread])


def degree(t: Texts) -> Scene:
    now, seed = current(t), int(SAMPLE.get())
    spare = len(now.found.test[0])
    final = [controls.toggle(FINAL, t("overfitting.degree.final"))] if spare else []
    resample = Button(t("overfitting.degree.resample"), {SAMPLE.name: str(seed + 1)})
    return replace(
        now.found.few.memo((t, now.found), lambda: overfitting_scene(t, now.found)),
        controls=[now.degree, now.alpha, *now.others, *final, resample],
        hint=t.join(
            chosen.few_rows_remark(t, now.found.few),
            t("overfitting.degree.test_rows", rows=spare) if spare else t("overfitting.degree.no_test"),
            t("overfitting.degree.penalty_note") if now.alpha.value else "",
        ),
        code=lambda: code.polynomial(now.found, seed, int(now.degree.value), now.alpha.value),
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
