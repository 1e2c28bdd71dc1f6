"""Gradient descent: on the loss surface, the course's examples, a race, scaling, and many features."""

from dataclasses import replace

import numpy as np

from linreg_app.figures.descent.landscape import step_labels
from linreg_app.figures.descent.race import PASSES, race_scene
from linreg_app.figures.descent.run import line_run_scene, slice_run_scene
from linreg_app.figures.descent.scaling import Contest, scaling_scene
from linreg_app.figures.descent.worked import LATER_STEPS, STEPS_PLAYED, worked_scene
from linreg_app.figures.numbers import number, percent
from linreg_app.figures.scene import Player, Scene
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_app.ui import chosen, controls, page, settings
from linreg_app.ui.lessons import descending
from linreg_core import descend
from linreg_core.teaching.course import WORKED_RATES, worked_example
from linreg_core.teaching.race import race

MOST_STEPS = 200


def run_player(t: Texts, steps: int) -> Player:
    return controls.player(step_labels(t, steps), per_second=max(3, steps / 9))


def surface(t: Texts) -> Scene:
    hill = descending.hillside(t)
    (slider, rate), tol = descending.rate_slider(t, hill.loss), descending.tolerance_slider(t, hill.loss)
    run = descend(hill.loss, learning_rate=rate, steps=MOST_STEPS, start=hill.start, tol=tol.value)
    return replace(
        line_run_scene(t, hill.pair, hill.loss, hill.land, run, rate, tol.value),
        controls=[slider, tol, hill.scaling, run_player(t, run.steps)],
        hint=t.join(t("descent.click_hint"), t("app.orbit"), hill.pair.remarks(t)),
    )


def course(t: Texts) -> Scene:
    example = controls.choice("example", "", {key: t("descent.course.example", number=key) for key in "12"})
    size = int(example.value)
    rate = controls.slider(
        f"rate{size}", t("descent.rate"), np.arange(1, 23) / 20, WORKED_RATES[size], color="user"
    )
    scene = worked_scene(t, *worked_example(size, rate.value, LATER_STEPS[-1]), rate.value)
    return replace(scene, controls=[example, rate, controls.player(step_labels(t, STEPS_PLAYED), 1.5)])


def racing_rows(t: Texts) -> Selection:
    return chosen.few_rows(t, most=100, least=4)


def racing(t: Texts) -> Scene:
    few = racing_rows(t)
    hill = descending.hillside(t, few)
    slider, rate = descending.rate_slider(t, hill.loss, min(0.1, 0.05 * hill.loss.condition))
    size = controls.slider(
        "batch", t("descent.race.size"), [2, 4, 8, 16, 32], 16 if few.rows > 32 else 2, color="ink"
    )
    momentum = controls.slider("momentum", t("descent.race.momentum"), np.arange(20) / 20, 0.7, color="fit")
    racers = race(
        few.X,
        few.y.values,
        hill.loss,
        hill.start,
        PASSES,
        rate=rate,
        batch_size=int(size.value),
        momentum=momentum.value,
    )
    player = controls.player(
        [t("descent.race.pass", passes=number(round(passes, 1))) for passes in PASSES.tolist()], 14
    )
    hint = t.join(t("descent.click_hint"), chosen.few_rows_remark(t, few))
    return replace(
        race_scene(t, hill.land, racers), controls=[slider, size, momentum, hill.scaling, player], hint=hint
    )


def scaling(t: Texts) -> Scene:
    pair = chosen.pair(t)
    share = controls.slider(
        "share", t("descent.scaling.share"), np.arange(2, 20) / 20, 0.6, words=percent, color="user"
    )
    contest = Contest(
        {"raw": descending.loss_of(pair, False), "scaled": descending.loss_of(pair, True)}, share.value
    )
    player = controls.player([f"{t('descent.step')} {number(step, 3)}" for step in contest.steps.tolist()])
    hint = t.join(t("descent.scaling.hint"), pair.remarks(t, drawn=False))
    return replace(scaling_scene(t, pair, contest), controls=[share, player], hint=hint)


def many(t: Texts) -> Scene:
    data = chosen.all_features(t)
    loss, axes = descending.loss_of(data, True), controls.two_features(t, data.names)
    (slider, rate), tol = descending.rate_slider(t, loss), descending.tolerance_slider(t, loss)
    start = np.append(data.moments.y_mean, np.zeros(len(data.names)))
    run = descend(loss, learning_rate=rate, steps=MOST_STEPS, start=start, tol=tol.value)
    first, second = (int(axis.value) for axis in axes)
    return replace(
        slice_run_scene(t, data, loss, run, (first, second), rate, tol.value),
        controls=[*axes, slider, tol, run_player(t, run.steps)],
        hint=t.join(t("descent.many.hint"), data.remarks(t, drawn=False)),
    )


UPDATE = r"\theta_j\leftarrow\theta_j-\text{rate}\cdot\frac{\partial J}{\partial\theta_j}"
VIEWS = (
    page.View(
        "surface",
        surface,
        rf"\begin{{gathered}}J(\theta)=\frac1{{2m}}\sum_{{i=1}}^m(\hat y_i-y_i)^2\\{UPDATE}\end{{gathered}}",
        {
            "zigzag": {"rate": "0.93"},
            "diverge": {"rate": "1.03"},
            "stall": {"data": "saratoga", "standardize": "0", "rate": "0.89", "tol": "0.00001"},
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
        {"set_start": lambda click: descending.set_start(click, racing_rows(settings.texts()))},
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
        {"diabetes": {"data": "diabetes", "across": "5", "up": "6"}, "longley": {"data": "longley"}},
    ),
)
