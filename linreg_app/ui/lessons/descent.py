"""Gradient descent: on the loss surface, the course's examples, a race, scaling, and many features."""

from dataclasses import replace

import numpy as np

from linreg_app.figures.code import descent as code
from linreg_app.figures.descent.landscape import Landscape, step_labels
from linreg_app.figures.descent.race import PASSES, race_scene
from linreg_app.figures.descent.run import Run, line_run_scene, slice_run_scene
from linreg_app.figures.descent.scaling import scaling_scene
from linreg_app.figures.descent.worked import LATER_STEPS, STEPS_PLAYED, worked_scene
from linreg_app.figures.numbers import number, percent
from linreg_app.figures.scene import Player, Scene, Slider
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_app.ui import chosen, controls, language, page, settings
from linreg_app.ui.lessons import descending
from linreg_app.ui.lessons.features import two_features
from linreg_core import Loss, descend
from linreg_core.arrays import Array
from linreg_core.teaching.course import WORKED_RATES, worked_example
from linreg_core.teaching.race import race
from linreg_core.teaching.scaling import ScalingComparison

MOST_STEPS = 200

EXAMPLE = settings.OneOf("example")
WORKED_RATE = {size: settings.Number(f"rate{size}", rate) for size, rate in WORKED_RATES.items()}
BATCH = settings.Number("batch")
MOMENTUM = settings.Number("momentum", 0.7)
SHARE = settings.Number("share", 0.6)


def run_player(t: Texts, steps: int) -> Player:
    return controls.player(step_labels(t, steps), per_second=max(3, steps / 9), at_start=True)


def _run(t: Texts, loss: Loss, standardized: bool, start: Array) -> tuple[Run, list[Slider]]:
    (slider, rate), tol = descending.rate_slider(t, loss), descending.tolerance_slider(t, loss)
    descent = descend(loss, learning_rate=rate, steps=MOST_STEPS, start=start, tol=tol.value)
    return Run(loss, standardized, rate, tol.value, descent), [slider, tol]


def surface_run(t: Texts) -> Run:
    setup = descending.setup(t)
    return _run(t, setup.loss, setup.standardize, setup.start)[0]


def surface(t: Texts) -> Scene:
    setup = descending.setup(t)
    run, sliders = _run(t, setup.loss, setup.standardize, setup.start)
    player = run_player(t, run.descent.steps)
    return replace(
        line_run_scene(t, setup.pair, setup.land, run),
        controls=[*sliders, descending.start_fields(t, setup), setup.scaling, player],
        hint=t.join(t("descent.click_hint"), t("app.orbit"), setup.land.remark(t), setup.pair.remarks(t)),
        code=lambda: code.run(setup.pair, setup.standardize, setup.start, run.rate, player.position, [0, 1]),
    )


def course(t: Texts) -> Scene:
    example = controls.choice(EXAMPLE, "", {key: t("descent.course.example", number=key) for key in "12"})
    size = int(example.value)
    rate = controls.slider(
        WORKED_RATE[size], t("descent.rate"), np.arange(1, 23) / 20, color="user", limits=(1e-6, 3)
    )
    loss, run = worked_example(size, rate.value, LATER_STEPS[-1])
    player = controls.player(step_labels(t, STEPS_PLAYED), 1.5, at_start=True)
    return replace(
        worked_scene(t, loss, run, rate.value),
        controls=[example, rate, player],
        code=lambda: code.worked(run.path[0], rate.value, player.position),
    )


def racing_rows(t: Texts) -> Selection:
    return chosen.few_rows(t, most=100, least=4)


def racing(t: Texts) -> Scene:
    few = racing_rows(t)
    setup = descending.setup(t, few)
    slider, rate = descending.rate_slider(t, setup.loss, min(0.1, 0.05 * setup.loss.condition))
    size = controls.slider(
        BATCH,
        t("descent.race.size"),
        [2, 4, 8, 16, 32],
        16 if few.rows > 32 else 2,
        color="ink",
        limits=(1, 100),
    )
    momentum = controls.slider(
        MOMENTUM, t("descent.race.carried"), np.arange(20) / 20, color="fit", limits=(0, 0.999)
    )
    racers = race(
        few.X,
        few.y.values,
        setup.loss,
        setup.start,
        PASSES,
        rate=rate,
        batch_size=int(size.value),
        momentum=momentum.value,
    )
    player = controls.player(
        [t("descent.race.pass", passes=number(round(passes, 1))) for passes in PASSES.tolist()], 14
    )
    return replace(
        race_scene(t, setup.land, racers),
        controls=[slider, size, momentum, descending.start_fields(t, setup), setup.scaling, player],
        hint=t.join(t("descent.click_hint"), setup.land.remark(t), chosen.few_rows_remark(t, few)),
        code=lambda: code.race(few, setup.standardize, setup.start, rate, racers, player.position),
    )


def scaling(t: Texts) -> Scene:
    pair = chosen.pair(t)
    share = controls.slider(
        SHARE,
        t("descent.scaling.share"),
        np.arange(2, 20) / 20,
        words=percent,
        color="user",
        limits=(0.01, 0.99),
    )
    losses = {"raw": descending.loss_of(pair, False), "scaled": descending.loss_of(pair, True)}
    found = ScalingComparison(losses, share.value)
    player = controls.player([f"{t('descent.step')} {number(step, 3)}" for step in found.steps.tolist()])
    return replace(
        scaling_scene(t, pair, found),
        controls=[share, player],
        hint=t.join(
            t("descent.scaling.hint"),
            Landscape.of_line(t, losses["raw"], False).remark(t),
            pair.remarks(t, drawn=False),
        ),
        code=lambda: code.scaling(pair, share.value),
    )


def many(t: Texts) -> Scene:
    data = chosen.all_features(t)
    scaled = descending.scaling_toggle(t("regularization.standardize"), True, descending.THREE_THETAS)
    axes = two_features(t, data.names)
    first, second = (int(axis.value) for axis in axes)
    start, shown = np.zeros(1 + len(data.names)), [0, first, second]
    start[shown] = descending.THREE_THETAS.get() or (data.moments.y_mean, 0, 0)
    run, sliders = _run(t, descending.loss_of(data, scaled.value), scaled.value, start)
    player = run_player(t, run.descent.steps)
    return replace(
        slice_run_scene(t, data, run, (first, second)),
        controls=[*axes, *sliders, descending.many_start_fields(t, run.loss, start, shown), scaled, player],
        hint=t.join(t("descent.many.hint"), data.remarks(t, drawn=False)),
        code=lambda: code.run(data, scaled.value, start, run.rate, player.position, [first, second]),
    )


UPDATE = r"\theta_j\leftarrow\theta_j-\eta\,\frac{\partial J}{\partial\theta_j}"
VIEWS = (
    page.View(
        "surface",
        surface,
        rf"\begin{{gathered}}J(\theta)=\frac1{{2m}}\sum_{{i=1}}^m(\hat y_i-y_i)^2\\{UPDATE}\end{{gathered}}",
        {
            "zigzag": {"rate": "0.93", "step": "end"},
            "diverge": {"rate": "1.03", "step": "end"},
            "stall": {
                "data": "saratoga",
                "standardize": "0",
                "rate": "0.89",
                "tol": "0.00001",
                "step": "end",
            },
        },
        {"set_start": descending.set_start},
    ),
    page.View(
        "course",
        course,
        UPDATE,
        {"second": {"example": "2"}, "one_hop": {"rate1": "0.5"}, "forever": {"rate1": "1"}},
    ),
    page.View(
        "race",
        racing,
        r"\nabla J\approx\frac1{|B|}\sum_{i\in B}(\hat y_i-y_i)\,x_i",
        {
            "slow": {"rate": "0.01"},
            "jitter": {"rate": "0.4"},
            "overshoot": {"rate": "0.2", "momentum": "0.9"},
        },
        {"set_start": lambda click: descending.set_start(click, racing_rows(language.texts()))},
    ),
    page.View(
        "scaling",
        scaling,
        r"z=\frac{x-\mu_x}{\sigma_x}",
        {"houses": {"data": "saratoga"}, "years": {"data": "longley", "x": "year"}},
    ),
    page.View(
        "many",
        many,
        UPDATE,
        {
            "diabetes": {"data": "diabetes", "across": "5", "up": "6", "step": "end"},
            "longley": {"data": "longley", "step": "end"},
        },
    ),
)
