"""The third chapter: the loss, and finding its bottom by gradient descent."""

from dataclasses import replace

import numpy as np

from linreg_app.figures.layers import By
from linreg_app.figures.numbers import number
from linreg_app.figures.scene import Player, Scene, Slider, Stat
from linreg_app.figures.showing import Showing
from linreg_app.texts import Texts
from linreg_app.ui import controls, settings
from linreg_app.ui.course.simplifying import with_layers, without_legends
from linreg_app.ui.course.stop import Finding, Stop, houses, view_named
from linreg_app.ui.lessons import basics, descending, descent, learning_rate
from linreg_app.ui.page import View
from linreg_core import descend
from linreg_core.teaching import tasks
from linreg_core.teaching.absolute_loss import Disturbance, Point, disturb
from linreg_core.teaching.regimes import regime

_AREA, _FAIR_PRICE, _LOW_PRICE = 250, 240, 50  # of the orange house
_PARABOLA = view_named(learning_rate.VIEWS, "parabola")
_SURFACE = view_named(descent.VIEWS, "surface")
_OTHER_START = "0.6_0.6"


def _moved_to(t: Texts, point: Point) -> Disturbance:
    few, _, _ = basics.disturbance(t)
    return disturb(few.x.values, few.y.values, point, moved_from=(_AREA, _FAIR_PRICE))


def _loss_facts(t: Texts) -> Finding:
    return Finding(_moved_to(t, (_AREA, _LOW_PRICE)).finding, {"area": _AREA, "price": _LOW_PRICE})


def _check_loss(t: Texts) -> Finding:
    _, (area, price), _ = basics.disturbance(t)
    found = _moved_to(t, (area, price))
    squared, absolute = map(number, found.shifts.round(1).tolist())
    is_straight_down = abs(area - _AREA) <= 30 and found.finding == "squared"
    miss = "too_high" if price >= _LOW_PRICE else tasks.DONE if is_straight_down else "aside"
    return Finding(miss, {"height": number(price), "squared": squared, "absolute": absolute})


def _without_dashed_lines(_: Texts, scene: Scene) -> Scene:
    """They leave the orange house out, but here it is there from the start."""
    return with_layers(
        scene, lambda panel: (layer for layer in panel.layers if not getattr(layer, "dashed", False))
    )


def _step(t: Texts, view: View) -> int:
    return next(part.position for part in view.build(t).controls if isinstance(part, Player))


def _slope_goal(t: Texts) -> float:
    return float(np.ceil(1.01 * houses(t).fit.mse / 2 / 10) * 10)


def _slope_facts(t: Texts) -> Finding:
    runs, chosen = learning_rate.slope_runs(t)
    first, *_, fifth = np.abs(np.diff(runs.paths[chosen, :6, 0])).tolist()
    fields = {"goal": number(_slope_goal(t)), "first": number(first, 2), "fifth": number(fifth, 2)}
    return Finding(tasks.trend(first, fifth), fields)


def _check_slope(t: Texts) -> Finding:
    runs, chosen = learning_rate.slope_runs(t)
    step = _step(t, _PARABOLA)
    loss = float(runs.losses[chosen, step])
    return Finding(tasks.below(loss, _slope_goal(t)), {"step": step, "now": number(loss)})


def _decimal(rate: float) -> str:
    """A beginner compares 0.00005 with 0.0002 more easily than 5×10⁻⁵."""
    return np.format_float_positional(rate, trim="-")


def _with_loss(t: Texts, scene: Scene) -> Scene:
    """The parabola's read-out of J, and its rates without their shares of a limit that is yet to be met."""
    runs, _ = learning_rate.slope_runs(t)
    losses = By(("rate", "step"), [[number(loss) for loss in run] for run in runs.losses.tolist()])
    plain = [
        replace(part, labels=[_decimal(rate) for rate in part.values.tolist()])
        if isinstance(part, Slider)
        else part
        for part in scene.controls
    ]
    return replace(
        scene, stats=[Stat(t("descent.loss"), losses, "user", name="loss"), *scene.stats], controls=plain
    )


def _descent_facts(t: Texts) -> Finding:
    run = descent.surface_run(t)
    starts = run.loss.minimum * np.array([[0, 0], [2, -1], [-1, 3]])
    ends = [
        descend(run.loss, learning_rate=run.rate, steps=descent.MOST_STEPS, start=start).path[-1]
        for start in starts
    ]
    agree = np.allclose(ends, run.loss.minimum, rtol=1e-4)
    return Finding("same" if agree else "other", {"least": number(run.loss.minimum_value)})


def _check_descent(t: Texts) -> Finding:
    run = descent.surface_run(t).descent
    step = _step(t, _SURFACE)
    has_arrived = number(run.losses[step]) == number(run.losses[-1])
    miss = "unmoved" if not descending.OFFSET.is_set() else tasks.DONE if has_arrived else "underway"
    return Finding(miss, {"step": step, "now": number(run.losses[step])})


def _rate_facts(t: Texts) -> Finding:
    loss = learning_rate.slope_runs(t)[0].loss
    return Finding(regime(loss, 10 * loss.max_stable_rate), {"limit": number(loss.max_stable_rate, 3)})


def _check_rate(t: Texts) -> Finding:
    runs, chosen = learning_rate.slope_runs(t)
    found = runs.regimes[chosen]
    return Finding(tasks.DONE if found == "diverging" else found, {"now": _decimal(runs.rates[chosen])})


_BARE = Showing(caption=False, formulas=False, hint=False)
STOPS = (
    Stop(
        "loss",
        view_named(basics.VIEWS, "absolute"),
        {"outlier_x": str(_AREA), "outlier_y": str(_FAIR_PRICE)},
        replace(_BARE, panels=("data",)),
        ("squared", "absolute", "alike"),
        _loss_facts,
        _check_loss,
        lambda _: settings.update({"outlier_x": str(_AREA), "outlier_y": str(_LOW_PRICE // 2)}),
        adapt=_without_dashed_lines,
    ),
    Stop(
        "slope",
        _PARABOLA,
        {"rate": "0.15", "step": "0"},
        replace(_BARE, controls=("step",), stats=("loss", "slope")),
        ("rises", "stays", "falls"),
        _slope_facts,
        _check_slope,
        lambda _: controls.STEP.set("end"),
        adapt=_with_loss,
    ),
    Stop(
        "descent",
        _SURFACE,
        {"rate": "0.15", "tol": "0.0001"},
        replace(_BARE, controls=("step",), stats=("loss",), panels=("map", "surface", "model")),
        ("same", "other", "luck"),
        _descent_facts,
        _check_descent,
        lambda _: settings.update({descending.OFFSET.name: _OTHER_START, "step": "end"}),
        adapt=lambda _, scene: replace(
            without_legends(scene), grid=("map surface", "map model"), columns=(1.2, 1), rows=(), lead="map"
        ),
    ),
    Stop(
        "rate",
        _PARABOLA,
        {"rate": "0.01"},
        replace(_BARE, controls=("rate", "step"), stats=("loss",)),
        ("smooth", "crawling", "diverging"),
        _rate_facts,
        _check_rate,
        lambda _: settings.update({"rate": "1.03", "step": "end"}),
        adapt=_with_loss,
    ),
)
