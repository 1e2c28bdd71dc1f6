"""Learning rates too small, about right and too big, measured against this data's stability limit."""

from dataclasses import replace

from linreg_app.figures.descent.landscape import step_labels
from linreg_app.figures.descent.rates import Runs, hops_scene, sweep_scene, trio_scene
from linreg_app.figures.scene import Scene
from linreg_app.texts import Texts
from linreg_app.ui import chosen, controls, page
from linreg_app.ui.lessons import descending
from linreg_core.teaching.bowl import y_spread
from linreg_core.teaching.regimes import slope_loss

STEPS, HOPS = 50, 20


def runs_on(hill: descending.Hillside) -> Runs:
    return hill.pair.memo(
        ("runs", hill.scaling.value, *hill.start), lambda: Runs.of(hill.loss, hill.start, STEPS)
    )


def compare(t: Texts) -> Scene:
    hill = descending.hillside(t)
    slider, _ = descending.rate_slider(t, hill.loss, 0.89)
    return replace(
        trio_scene(t, hill.land, runs_on(hill)),
        controls=[slider, hill.scaling, controls.player(step_labels(t, STEPS), 6)],
        hint=t.join(t("learning_rate.compare.hint"), hill.pair.remarks(t, drawn=False)),
    )


def steps(t: Texts) -> Scene:
    hill = descending.hillside(t)
    slider, _ = descending.rate_slider(t, hill.loss, 0.2)
    return replace(sweep_scene(t, hill.land, runs_on(hill)), controls=[slider, hill.scaling])


def parabola(t: Texts) -> Scene:
    pair = chosen.pair(t)
    loss = slope_loss(pair.moments)
    start = loss.minimum - 1.5 * y_spread(loss) / pair.moments.x_scale
    runs = pair.memo("hops", lambda: Runs.of(loss, start, HOPS))
    slider, _ = descending.rate_slider(t, loss, 0.89)
    return replace(
        hops_scene(t, pair, runs),
        controls=[slider, controls.player(step_labels(t, HOPS), 2)],
        hint=t.join(t("learning_rate.parabola.hint"), pair.remarks(t)),
    )


START = {"set_start": descending.set_start}
EDGE = {"under": {"rate": "0.99"}, "over": {"rate": "1.01"}}
VIEWS = (
    page.View("compare", compare, r"0<\text{rate}<\frac{2}{\lambda_{\max}}", EDGE, START),
    page.View(
        "steps",
        steps,
        r"\text{rate}^*=\frac{2}{\lambda_{\min}+\lambda_{\max}}",
        {"round": {"standardize": "1", "rate": "0.5"}, "ravine": {"data": "engel", "standardize": "0"}},
        START,
    ),
    page.View(
        "parabola",
        parabola,
        r"\theta_{k+1}-\theta^*=(1-\text{rate}\cdot\lambda)\,(\theta_k-\theta^*)",
        {"one_hop": {"rate": "0.5"}, "crawl": {"rate": "0.01"}, "climb": {"rate": "1.03"}},
    ),
)
