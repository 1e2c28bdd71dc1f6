"""The first chapter: from one guess for every house to a line that predicts."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from linreg_app.figures.layers import Boxes, Layer, Points
from linreg_app.figures.numbers import number, percent
from linreg_app.figures.scene import Panel, Scene
from linreg_app.figures.showing import Showing
from linreg_app.texts import Texts
from linreg_app.ui import chosen, settings
from linreg_app.ui.course.simplifying import with_layers, without_legends
from linreg_app.ui.course.stop import Finding, Stop, houses, view_named
from linreg_app.ui.lessons import basics, fit, own_line
from linreg_core.teaching import tasks

PICKED = settings.Number("house", 0)
_YOUR_LINE = view_named(fit.VIEWS, "line")
_MEAN = round(houses(Texts()).moments.y_mean, 1)  # as it is printed
_NEAR = 1.03  # times the least MSE
_BUDGET, _SAMPLE_PRICE, _EXTRA_AREA = 250, 120, 10


def _flat_mse(t: Texts) -> float:
    return houses(t).fit.tss / houses(t).rows


def _judge_line(t: Texts, goal: float) -> Finding:
    pair, line = own_line.current(t)
    mse = float(pair.moments.mse(line.theta[1:], line.theta[0]))
    fields = {"mse": number(mse), "guess": number(line.height)}
    return Finding(tasks.line_miss(pair.moments, line.theta, goal), fields)


def _mean_facts(t: Texts) -> Finding:
    prices = houses(t).y.values
    guesses = {
        "median": np.median(prices),
        "mean": prices.mean(),
        "midpoint": (prices.min() + prices.max()) / 2,
    }
    errors = {name: float(np.square(prices - guess).mean()) for name, guess in guesses.items()}
    fields = {"mean": number(prices.mean()), "least": number(_flat_mse(t))}
    return Finding(min(errors, key=errors.__getitem__), fields)


def _check_mean(t: Texts) -> Finding:
    found = _judge_line(t, 0)
    return replace(found, name=tasks.aim(own_line.current(t)[1].height, houses(t).moments.y_mean, slack=4))


def _with_faint_squares(_: Texts, scene: Scene) -> Scene:
    """Forty large squares would hide the houses."""
    return with_layers(
        scene,
        lambda panel: (
            replace(layer, opacity=0.055) if isinstance(layer, Boxes) else layer for layer in panel.layers
        ),
    )


def _as_one_guess(t: Texts, scene: Scene) -> Scene:
    """A flat line is only a guess, so it has no handles to tilt it by."""
    scene = with_layers(
        scene, lambda panel: (layer for layer in panel.layers if not getattr(layer, "on_drag", None))
    )
    return without_legends(_with_faint_squares(t, scene))


def _residuals(t: Texts) -> np.ndarray:
    return houses(t).y.values - _MEAN


def _residual_facts(t: Texts) -> Finding:
    residual, of_largest = _SAMPLE_PRICE - _MEAN, _residuals(t)[np.argsort(houses(t).x.values)[-10:]]
    fields = {
        "mean": number(_MEAN),
        "price": _SAMPLE_PRICE,
        "size": number(abs(residual)),
        "residual": number(residual),
        "above": int((of_largest > 0).sum()),
    }
    return Finding("negative" if residual < 0 else "positive", fields)


def _picked_rows(t: Texts) -> np.ndarray:
    return np.flatnonzero(houses(t).row_numbers == PICKED.get())


def _check_residual(t: Texts) -> Finding:
    for row in _picked_rows(t).tolist():
        fields = {"sold": number(houses(t).y.values[row]), "own": number(_residuals(t)[row])}
        return Finding(tasks.most_negative_miss(_residuals(t), row), fields)
    return Finding("unpicked")


def _with_pickable_houses(t: Texts, scene: Scene) -> Scene:
    pair, rows = houses(t), _picked_rows(t)

    def layers(panel: Panel) -> Iterator[Layer]:
        for layer in panel.layers:
            yield replace(layer, on_pick="pick_house") if isinstance(layer, Points) else layer
        yield Points(pair.x.values[rows], pair.y.values[rows], shape="ring", size=10, color="ink")

    return with_layers(_as_one_guess(t, scene), layers)


def _line_goal(t: Texts) -> float:
    return float(np.ceil(_NEAR * houses(t).fit.mse / 50) * 50)


def _line_facts(t: Texts) -> Finding:
    best = houses(t).fit
    fields = {
        "flat": number(_flat_mse(t)),
        "goal": number(_line_goal(t)),
        "least": number(best.mse),
        "share": percent(best.r2),
    }
    return Finding(tasks.nearest(best.r2, {"little": 0.1, "most": 0.7, "all": 1}), fields)


def _set_line(intercept: float, slope: float, t: Texts) -> None:
    pivot = own_line.current(t)[1].pivot
    settings.update({"height": settings.spell(intercept + slope * pivot), "tilt": settings.spell(slope)})


def _prediction_facts(t: Texts) -> Finding:
    intercept, slope = houses(t).fit.theta.tolist()
    gain = _EXTRA_AREA * slope
    options = {"slope": slope, "times": gain, "plus": intercept + gain}
    fields = {name: number(value) for name, value in options.items()}
    fields |= {"intercept": number(intercept), "extra": str(_EXTRA_AREA), "budget": str(_BUDGET)}
    return Finding(
        tasks.nearest(float(np.diff(houses(t).fit.predict([[0], [_EXTRA_AREA]]))[0]), options), fields
    )


def _check_prediction(t: Texts) -> Finding:
    area = basics.at_slider(t, chosen.pair(t)).value
    predicted = float(houses(t).fit.predict([[area]])[0])
    return Finding(
        tasks.aim(predicted, _BUDGET, slack=3), {"area": number(area), "predicted": number(predicted)}
    )


def _solve_prediction(t: Texts) -> None:
    intercept, slope = houses(t).fit.theta.tolist()
    basics.AT.set(str(round((_BUDGET - intercept) / slope)))


_BARE = Showing(stats=("mse",), caption=False, formulas=False, hint=False)
STOPS = (
    Stop(
        "mean",
        _YOUR_LINE,
        {"tilt": "0", "height": "225", "squares": "1"},
        replace(_BARE, controls=("height",)),
        ("median", "mean", "midpoint"),
        _mean_facts,
        _check_mean,
        lambda t: _set_line(houses(t).moments.y_mean, 0, t),
        adapt=_as_one_guess,
    ),
    Stop(
        "residual",
        _YOUR_LINE,
        {"tilt": "0", "height": str(_MEAN), "squares": "0"},
        replace(_BARE, controls=(), stats=()),
        ("positive", "price", "negative"),
        _residual_facts,
        _check_residual,
        lambda t: PICKED.set(str(houses(t).row_numbers[_residuals(t).argmin()])),
        adapt=_with_pickable_houses,
        gestures={"pick_house": lambda click: PICKED.set(str(click.id))},
    ),
    Stop(
        "line",
        _YOUR_LINE,
        {"tilt": "0", "height": str(_MEAN), "squares": "1"},
        replace(_BARE, controls=("tilt", "height")),
        ("little", "most", "all"),
        _line_facts,
        lambda t: _judge_line(t, _line_goal(t)),
        lambda t: _set_line(houses(t).fit.intercept, houses(t).fit.coef[0], t),
        after={"reveal": "1"},
        adapt=_with_faint_squares,
    ),
    Stop(
        "predict",
        view_named(basics.VIEWS, "predict"),
        {"at": "100"},
        Showing(controls=("at",), caption=False, hint=False),
        ("slope", "times", "plus"),
        _prediction_facts,
        _check_prediction,
        _solve_prediction,
        adapt=lambda _, scene: replace(scene, formulas=scene.formulas[:1]),
    ),
)
