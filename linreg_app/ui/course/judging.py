"""The second chapter: how good a line is, and how far to trust it."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from linreg_app.figures.layers import Boxes, Layer, Points, Segments
from linreg_app.figures.numbers import fixed, number
from linreg_app.figures.scene import Gesture, Panel, Scene
from linreg_app.figures.showing import Showing
from linreg_app.texts import Texts
from linreg_app.ui import chosen, editing
from linreg_app.ui.course.simplifying import with_layers, without_clicks
from linreg_app.ui.course.stop import Finding, Stop, houses, view_named
from linreg_app.ui.lessons import basics, correlation, fit
from linreg_core import fit_ols
from linreg_core.teaching import tasks

_R_GOAL = 0.6
_FIRST_SIZE, _SIZE_FACTOR = 20, 4


def _with_residuals_alone(_: Texts, scene: Scene) -> Scene:
    """Without the squares, which would hide the longest residual, and with one panel to drag in."""

    def layers(panel: Panel) -> Iterator[Layer]:
        for layer in panel.layers:
            if isinstance(layer, Points):
                on_drag = layer.on_drag if panel is scene.panels["residual"] else None
                yield replace(layer, size=4.5, on_drag=on_drag, on_remove=None)
            elif isinstance(layer, Segments):
                yield replace(layer, opacity=0.7)
            elif not isinstance(layer, Boxes):
                yield layer

    return replace(with_layers(scene, layers), lead="residual")


def _one_move(t: Texts, reached: bool) -> str:
    before, after = (np.column_stack([pair.X, pair.y.values]) for pair in (houses(t), chosen.pair(t)))
    return tasks.one_move_miss(before, after, reached)


def _move_only(t: Texts, row: int, price: float) -> None:
    chosen.points().reset()
    pair = houses(t)
    editing.GESTURES["move_point"](
        Gesture("move_point", int(pair.row_numbers[row]), pair.x.values[row], price)
    )


def _r_facts(t: Texts) -> Finding:
    pair = houses(t)
    *_, lowest = tasks.lowest_r_move(pair.x.values, pair.y.values)
    fields = {"r": fixed(pair.pearson.r), "goal": _R_GOAL}
    return Finding("much" if lowest < _R_GOAL else "little" if lowest > 0.8 else "some", fields)


def _check_r(t: Texts) -> Finding:
    r = chosen.pair(t).pearson.r
    return Finding(_one_move(t, r < _R_GOAL), {"now": fixed(r)})


def _solve_r(t: Texts) -> None:
    row, price, _ = tasks.lowest_r_move(houses(t).x.values, houses(t).y.values)
    _move_only(t, row, price)


def _worst_house(t: Texts) -> tuple[int, float, float]:
    """The row with the largest residual, the line's price for it, and R² if it had sold for that."""
    pair = houses(t)
    row = int(np.abs(pair.fit.residuals).argmax())
    prices = np.where(np.arange(pair.rows) == row, pair.y.values - pair.fit.residuals, pair.y.values)
    return row, float(prices[row]), fit_ols(pair.X, prices).r2


def _r2_goal(t: Texts) -> float:
    return math.floor(100 * _worst_house(t)[2] - 0.5) / 100


def _r2_facts(t: Texts) -> Finding:
    pair = houses(t)
    fields = {"r2": fixed(pair.fit.r2), "r": fixed(pair.pearson.r, 4), "goal": fixed(_r2_goal(t), 2)}
    return Finding(tasks.trend(pair.fit.r2, _worst_house(t)[2]), fields)


def _check_r2(t: Texts) -> Finding:
    r2 = chosen.pair(t).fit.r2
    return Finding(_one_move(t, r2 >= _r2_goal(t)), {"now": fixed(r2)})


def _samples_facts(t: Texts) -> Finding:
    few, many = (
        basics.drawn_samples(t, size).true_error for size in (_FIRST_SIZE, _SIZE_FACTOR * _FIRST_SIZE)
    )
    fields = {
        "few": _FIRST_SIZE,
        "many": _SIZE_FACTOR * _FIRST_SIZE,
        "before": number(few),
        "after": number(many),
    }
    return Finding(tasks.nearest(many / few, {"same": 1, "half": 1 / 2, "quarter": 1 / 4}), fields)


def _check_samples(t: Texts) -> Finding:
    size = round(basics.SIZE.get())
    now, first = (basics.drawn_samples(t, rows).true_error for rows in (size, _FIRST_SIZE))
    return Finding(tasks.aim(now / first, 0.5, slack=0.05), {"size": size, "now": number(now)})


_BARE = Showing(controls=(), caption=False, formulas=False, hint=False)
STOPS = (
    Stop(
        "r",
        view_named(correlation.VIEWS, "scatter"),
        {},
        replace(_BARE, stats=("r",)),
        ("little", "some", "much"),
        _r_facts,
        _check_r,
        _solve_r,
        adapt=lambda _, scene: without_clicks(scene),
    ),
    Stop(
        "r2",
        view_named(fit.VIEWS, "r2"),
        {},
        replace(_BARE, stats=("r2",), panels=("total", "residual")),
        ("rises", "stays", "falls"),
        _r2_facts,
        _check_r2,
        lambda t: _move_only(t, *_worst_house(t)[:2]),
        adapt=_with_residuals_alone,
    ),
    Stop(
        "samples",
        view_named(basics.VIEWS, "samples"),
        {"size": str(_FIRST_SIZE)},
        replace(_BARE, controls=("size", "step"), stats=("truth", "error"), panels=("data", "histogram")),
        ("same", "half", "quarter"),
        _samples_facts,
        _check_samples,
        lambda _: basics.SIZE.set(str(_SIZE_FACTOR * _FIRST_SIZE)),
    ),
)
