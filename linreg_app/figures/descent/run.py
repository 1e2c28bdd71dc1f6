"""One run of batch descent, seen four ways at once."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linreg_app.figures.axes import span_of
from linreg_app.figures.bars import bars_panel, largest
from linreg_app.figures.descent.landscape import Landscape, loss_panel, step_axis, trail
from linreg_app.figures.layers import By, Line, Segments
from linreg_app.figures.markup import Html, join, line, tint
from linreg_app.figures.numbers import bracketed, count, number, subscript
from linreg_app.figures.scatter import data_points, dot_style, equation, scatter_panel, straight_line
from linreg_app.figures.scene import Panel, Scene, Stat
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core import Descent, Loss
from linreg_core.arrays import Array
from linreg_core.teaching.bowl import slice_bowl, y_spread
from linreg_core.teaching.regimes import ending


def line_run_scene(
    t: Texts, pair: Selection, loss: Loss, land: Landscape, run: Descent, rate: float, tol: float
) -> Scene:
    """Descent on an intercept and a slope."""
    thetas = loss.to_original(run.path)
    lines = [
        data_points(t, pair, size=min(2.5, dot_style(pair.rows)["size"])),
        straight_line(pair, pair.fit.theta, color="fit", dashed=True, width=1.5),
        straight_line(pair, thetas, "step", color="user"),
    ]
    data = scatter_panel(
        t, pair, lines, title=By("step", [equation(theta, ["x"], "user", 3) for theta in thetas.tolist()])
    )
    return _run_scene(
        t, loss, land, run, (0, 1), data, rate, tol, t("descent.surface.tab"), on_click="set_start"
    )


def slice_run_scene(
    t: Texts, data: Selection, loss: Loss, run: Descent, shown: tuple[int, int], rate: float, tol: float
) -> Scene:
    """Descent on all parameters, with the loss sliced along the two `shown`."""
    bowl = slice_bowl(loss, *shown)
    first, second = (f"θ{subscript(i)}: {data.names[i - 1]}" for i in shown)
    rim = 1.15 * max(
        float(bowl.radius(run.path[: 1 if run.status == "diverged" else None, list(shown)]).max()),
        0.3 * y_spread(loss),
    )
    named = largest(loss.minimum[1:])
    bars = bars_panel(
        [data.names[i] for i in named],
        run.path[:, 1 + named],
        "step",
        alt=t("descent.many.bars"),
        title=t("descent.many.bars"),
        span=span_of(0, loss.minimum[1:], pad=0.15),
        marks=(t("descent.minimum"), loss.minimum[1 + named]),
    )
    title = t("descent.many.slice", parameters=loss.parameters)
    scene = _run_scene(t, loss, Landscape(bowl, rim, (first, second)), run, shown, bars, rate, tol, title)
    return replace(scene, grid=["surface map model", "surface curve model"], columns=(1.6, 1, 1))


def why_it_ended(t: Texts, loss: Loss, run: Descent, rate: float, tol: float) -> str:
    end = ending(loss, run)
    reason = t(
        f"descent.ending.{end}",
        steps=count(run.steps),
        tol=number(tol),
        rate=number(rate, 3),
        limit=number(loss.max_stable_rate, 3),
        loss=number(run.losses[-1]),
        least=number(loss.minimum_value),
    )
    if end in ("converged", "diverged"):
        return reason
    if loss.condition > 400:
        return t.join(
            reason, t("descent.ending.ravine" if loss.parameters == 2 else "descent.ending.collinear")
        )
    return t.join(reason, t("descent.ending.hurry") if end == "stalled" else "")


def _run_scene(
    t: Texts,
    loss: Loss,
    land: Landscape,
    run: Descent,
    shown: tuple[int, int],
    model: Panel,
    rate: float,
    tol: float,
    title: str,
    on_click: str | None = None,
) -> Scene:
    path, gradients = run.path[:, list(shown)], loss.gradient(run.path)[:, list(shown)]
    curve = Line(np.arange(run.steps + 1), run.losses, color="user", upto="step")
    top = min(run.losses.max(), 5 * max(run.losses[0], float(land.bowl.height(land.rim / 2))))
    underway = t("descent.underway")
    return Scene(
        {
            "surface": land.surface(t, path, title=title),
            "map": land.map(
                t,
                [trail(path), _downhill(t, land, path, gradients)],
                title=t("descent.map"),
                on_click=on_click,
            ),
            "model": model,
            "curve": loss_panel(t, [curve], step_axis(t, run.steps), loss.minimum_value, top),
        },
        By("step", [underway] * run.steps + [why_it_ended(t, loss, run, rate, tol)]),
        stats=[
            Stat(t("descent.loss"), By("step", [number(value) for value in run.losses.tolist()]), "user"),
            Stat(t("descent.least"), number(loss.minimum_value), "fit"),
        ],
        formulas=[
            line(tint("muted", t("descent.update"))),
            By("step", updates(path, gradients, rate, [f"θ{subscript(i)}" for i in shown])),
        ],
        grid=["surface map map", "surface model curve"],
        columns=(1.85, 1, 0.85),
        rows=(1.15, 1),
    )


def updates(path: Array, gradients: Array, rate: float, names: Sequence[str]) -> list[Html]:
    """For each step, θ ← θ − rate·∂J/∂θ with its numbers."""
    times = f" − {number(rate, 3)} × "
    return [
        join(
            *(
                line(
                    f"{name} ← {number(theta)}{times}{bracketed(slope, 3)} = ",
                    tint("user", number(theta - rate * slope)),
                )
                for name, theta, slope in zip(names, thetas, slopes, strict=True)
            )
        )
        for thetas, slopes in zip(path.tolist(), gradients.tolist(), strict=True)
    ]


def _downhill(t: Texts, land: Landscape, path: Array, gradients: Array) -> Segments:
    """An arrow along −∇J, shortened more slowly than the gradient so that it stays in sight."""
    sizes = np.hypot(*(gradients / land.bowl.reach(land.rim)).T)
    with np.errstate(invalid="ignore", divide="ignore"):
        tips = path - gradients * (0.5 * np.minimum(sizes / sizes[0], 1) ** 0.4 / sizes)[:, None]
    x0, y0, x1, y1 = (By("step", values) for values in (*path.T, *tips.T))
    return Segments(x0, y0, x1, y1, color="ink", width=2, arrow=True, name=t("descent.downhill"))
