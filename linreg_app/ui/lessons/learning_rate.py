"""Learning rates too small, about right and too big, measured against this data's stability limit."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from linreg_app.figures.code import descent as code
from linreg_app.figures.descent.landscape import Landscape, step_labels
from linreg_app.figures.descent.rates import Runs, hops_scene, sweep_scene, trio_scene
from linreg_app.figures.scene import Scene, Slider
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_app.ui import chosen, controls, page, settings
from linreg_app.ui.lessons import descending
from linreg_core import Loss
from linreg_core.arrays import Array
from linreg_core.teaching.bowl import y_spread
from linreg_core.teaching.regimes import slope_loss

STEPS, HOPS = 50, 20

SLOPE = settings.Numbers("from_slope", 1, -1e30, 1e30, scope=chosen.PER_COLUMNS)


def _runs(pair: Selection, loss: Loss, standardized: bool, slider: Slider, start: Array, steps: int) -> Runs:
    key = ("runs", standardized, slider.values.tobytes(), *start)
    return pair.memo(key, lambda: Runs.of(loss, standardized, slider.values, start, steps))


def _line_view(
    t: Texts, draw: Callable[[Texts, Landscape, Runs], Scene], share: float, *, best: bool
) -> Scene:
    setup = descending.setup(t)
    slider, rate = descending.rate_slider(t, setup.loss, share)
    runs = _runs(setup.pair, setup.loss, setup.standardize, slider, setup.start, STEPS)
    scene = setup.pair.memo((draw, runs, setup.land.rim), lambda: draw(t, setup.land, runs))
    taken = runs.taken[slider.position]
    return replace(
        scene,
        hint=t.join(scene.hint, setup.land.remark(t), setup.pair.remarks(t, drawn=False)),
        controls=[slider, descending.start_fields(t, setup), setup.scaling],
        code=lambda: code.rate_run(setup.pair, setup.standardize, setup.start, rate, taken, best=best),
    )


def compare(t: Texts) -> Scene:
    scene = _line_view(t, trio_scene, 0.89, best=False)
    return replace(scene, controls=[*scene.controls, controls.player(step_labels(t, STEPS), 6)])


def steps(t: Texts) -> Scene:
    return _line_view(t, sweep_scene, 0.2, best=True)


def _slope_runs(t: Texts) -> tuple[Runs, Slider]:
    pair = chosen.pair(t)
    loss = slope_loss(pair.moments)
    start = np.array(SLOPE.get() or loss.minimum - 1.5 * y_spread(loss) / pair.moments.x_scale)
    slider, _ = descending.rate_slider(t, loss, 0.89)
    return _runs(pair, loss, False, slider, start, HOPS), slider


def slope_runs(t: Texts) -> tuple[Runs, int]:
    """The runs on the slope alone, and the position of the chosen rate among them."""
    runs, slider = _slope_runs(t)
    return runs, slider.position


def parabola(t: Texts) -> Scene:
    pair, (runs, slider) = chosen.pair(t), _slope_runs(t)
    start, player = runs.paths[0, 0], controls.player(step_labels(t, HOPS), 2)
    taken = min(player.position, runs.taken[slider.position])
    return replace(
        pair.memo((hops_scene, runs), lambda: hops_scene(t, pair, runs)),
        controls=[slider, controls.numbers(SLOPE, t("learning_rate.parabola.start"), ["θ"], start), player],
        hint=t.join(t("learning_rate.parabola.hint"), pair.remarks(t)),
        code=lambda: code.slope_run(pair, start[0], slider.value, taken),
    )


START = {"set_start": descending.set_start}
EDGE = {"under": {"rate": "0.99"}, "over": {"rate": "1.01"}}
VIEWS = (
    page.View("compare", compare, r"0<\eta<\frac{2}{\lambda_{\max}}", EDGE, START),
    page.View(
        "steps",
        steps,
        r"\eta^*=\frac{2}{\lambda_{\min}+\lambda_{\max}}",
        {"round": {"standardize": "1", "rate": "0.5"}, "ravine": {"data": "engel", "standardize": "0"}},
        START,
    ),
    page.View(
        "parabola",
        parabola,
        r"\theta_{k+1}-\theta^*=(1-\eta\lambda)\,(\theta_k-\theta^*)",
        {"one_hop": {"rate": "0.5"}, "crawl": {"rate": "0.01"}, "climb": {"rate": "1.03"}},
    ),
)
