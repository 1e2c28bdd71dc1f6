"""One run of batch descent, seen four ways at once."""

from dataclasses import dataclass, replace

import numpy as np

from linreg_app.figures.axes import span_of
from linreg_app.figures.bars import bars_panel, largest
from linreg_app.figures.descent.landscape import Landscape, loss_panel, marked, step_axis, trail
from linreg_app.figures.descent.updates import updates
from linreg_app.figures.equations import equations, shown_mse
from linreg_app.figures.layers import By, Line, Segments
from linreg_app.figures.markup import line, tint
from linreg_app.figures.numbers import count, in_full, number, subscript
from linreg_app.figures.scatter import data_points, dot_style, scatter_panel, straight_line
from linreg_app.figures.scene import Panel, Scene, Stat
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core import Descent, Loss
from linreg_core.arrays import Array
from linreg_core.teaching.bowl import slice_bowl, y_spread
from linreg_core.teaching.regimes import ending, remedy, step_findings


@dataclass(frozen=True, eq=False)
class Run:
    """A descent, and what it was run with."""

    loss: Loss
    standardized: bool
    rate: float
    tol: float
    descent: Descent


def line_run_scene(t: Texts, pair: Selection, land: Landscape, run: Run) -> Scene:
    """Descent on an intercept and a slope."""
    thetas = run.loss.to_original(run.descent.path)
    lines = [
        data_points(t, pair, size=min(2.5, dot_style(pair.rows)["size"])),
        straight_line(pair, pair.fit.theta, color="fit", dashed=True, width=1.5),
        straight_line(pair, thetas, "step", color="user"),
    ]
    *titles, best = equations(
        [*thetas, pair.fit.theta], ["x"], "user", pair.moments, [*2 * run.descent.losses, shown_mse(pair.fit)]
    )
    # A typed start such as (0, 0) may pass far below the points.
    y_span = span_of(
        pair.y.span, span_of(thetas[0] @ [1, pair.moments.x_mean[0]], pair.moments.y_mean), pad=0
    )
    data = scatter_panel(t, pair, lines, y_span, title=By("step", titles), title_is_answer=True)
    scene = _run_scene(t, land, run, (0, 1), data, t("descent.surface.tab"), on_click="set_start")
    return replace(scene, caption=_captions(t, run, reads_as_best=titles[-1] == best))


def slice_run_scene(t: Texts, data: Selection, run: Run, shown: tuple[int, int]) -> Scene:
    """Descent on all parameters, with the loss sliced along the two `shown`."""
    loss, path = run.loss, run.descent.path
    bowl = slice_bowl(loss, *shown)
    first, second = (f"θ{subscript(i)}: {data.names[i - 1]}" for i in shown)
    framed = path[: 1 if run.descent.status == "diverged" else None, list(shown)]
    rim = 1.15 * max(float(bowl.radius(framed).max()), 0.3 * y_spread(loss))
    named = largest(loss.minimum[1:])
    heading = t("regularization.scaled" if run.standardized else "regularization.coefficient")
    bars = bars_panel(
        [data.names[i] for i in named],
        path[:, 1 + named],
        "step",
        title=heading,
        span=span_of(0, loss.minimum[1:], pad=0.15),
        marks=(t("descent.minimum"), loss.minimum[1 + named]),
    )
    title = t("descent.many.slice", parameters=loss.parameters)
    return replace(
        _run_scene(t, Landscape(bowl, rim, (first, second)), run, shown, bars, title),
        caption=_captions(t, run, reads_as_best=[*map(number, path[-1])] == [*map(number, loss.minimum)]),
        grid=["surface map model", "surface curve model"],
        columns=(1.6, 1, 1),
    )


def _captions(t: Texts, run: Run, *, reads_as_best: bool) -> By:
    """What each step did, and at the last why the run ended."""
    loss, descent = run.loss, run.descent
    last, least = number(descent.losses[-1]), number(loss.minimum_value)
    end = ending(loss, descent)
    # A reader compares digits, so a run is said to have reached the minimum only if they all agree.
    if end == "converged" and not (reads_as_best and last == least):
        end = "near"
    reason = t(
        f"descent.ending.{end}",
        steps=count(descent.steps),
        tol=number(run.tol),
        rate=in_full(run.rate),
        limit=limit_beside(loss, run.rate),
        loss=last,
        least=least,
    )
    advice = remedy(loss, descent)
    underway = [t(f"descent.underway.{finding}") for finding in step_findings(loss, descent, run.rate)[:-1]]
    return By("step", [*underway, t.join(reason, t(f"descent.remedy.{advice}") if advice else "")])


def limit_beside(loss: Loss, rate: float) -> str:
    """The stability limit, with enough digits to tell it from this rate."""
    texts = (number(loss.max_stable_rate, digits) for digits in range(3, 16))
    return next((text for text in texts if text != in_full(rate)), in_full(rate))


def _run_scene(
    t: Texts,
    land: Landscape,
    run: Run,
    shown: tuple[int, int],
    model: Panel,
    title: str,
    on_click: str | None = None,
) -> Scene:
    loss, losses, steps = run.loss, run.descent.losses, run.descent.steps
    path, gradients = run.descent.path[:, list(shown)], loss.gradient(run.descent.path)[:, list(shown)]
    names = [f"θ{subscript(i)}" for i in shown]
    curve = Line(np.arange(steps + 1), losses, color="user", upto="step")
    top = min(losses.max(), 5 * max(losses[0], float(land.bowl.height(land.rim / 2))))
    # The whole way shows faintly from the start, so that the rate's effect is seen before playing.
    ahead = trail(path, upto=None, dots=0, width=1, opacity=0.35, answer=True)
    return Scene(
        {
            "surface": land.surface(t, path, title=title),
            "map": land.map(
                t,
                [ahead, trail(path), _downhill(t, land, path, gradients)],
                title=t("descent.map"),
                on_click=on_click,
            ),
            "model": model,
            "curve": loss_panel(t, [curve], step_axis(t, steps), loss.minimum_value, top),
        },
        "",
        stats=[
            Stat(t("descent.loss"), By("step", [*map(number, losses.tolist())]), "user", name="loss"),
            Stat(t("descent.least"), number(loss.minimum_value), "fit", name="least"),
            Stat(
                marked(t, f"({', '.join(names)})", run.standardized),
                By("step", [f"({number(first)}, {number(second)})" for first, second in path.tolist()]),
                "user",
                name="theta",
            ),
        ],
        formulas=[
            line(tint("muted", marked(t, t("descent.update"), run.standardized))),
            By("step", updates(path, gradients, run.rate, names)),
        ],
        grid=["surface map map", "surface model curve"],
        columns=(1.85, 1, 0.85),
        rows=(1.15, 1),
    )


def _downhill(t: Texts, land: Landscape, path: Array, gradients: Array) -> Segments:
    """An arrow along −∇J, shortened more slowly than the gradient so that it stays in sight."""
    sizes = np.hypot(*(gradients / land.bowl.extent(land.rim)).T)
    with np.errstate(invalid="ignore", divide="ignore"):
        tips = path - gradients * (0.5 * np.minimum(sizes / sizes[0], 1) ** 0.4 / sizes)[:, None]
    x0, y0, x1, y1 = (By("step", values) for values in (*path.T, *tips.T))
    return Segments(x0, y0, x1, y1, color="ink", width=2, arrow=True, name=t("descent.downhill"))
