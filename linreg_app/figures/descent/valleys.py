"""Descent on a bumpy loss and on a bowl. The slider "from" and the player are answered in the browser."""

import numpy as np

from linreg_app.figures.axes import Axis, plane, span_of
from linreg_app.figures.layers import By, Line, Points
from linreg_app.figures.numbers import fixed
from linreg_app.figures.scene import Board, Panel, Scene, Stat
from linreg_app.texts import Texts
from linreg_core.arrays import Array
from linreg_core.teaching.valleys import LINE, TRUE_THETA, WAVE, Model, X

THETA_SPAN = (-0.5, 8.3)
_MODELS = {"wave": WAVE, "line": LINE}
_BOTH = ("from", "step")


def valleys_scene(t: Texts, starts: Array) -> Scene:
    paths = {name: model.descend(starts) for name, model in _MODELS.items()}
    panels: dict[str, Panel | Board] = {}
    for name, model in _MODELS.items():
        panels[name] = _loss_panel(t, name, model, paths[name])
        panels[f"{name}_fit"] = _fit_panel(t, model, paths[name][:, -1])
    captions = [
        t.join(
            *(
                t(
                    f"descent.valleys.{name}_ends.{model.ending(paths[name][i, -1])}",
                    theta=fixed(paths[name][i, -1], 2),
                )
                for name, model in _MODELS.items()
            )
        )
        for i in range(len(starts))
    ]
    return Scene(
        panels,
        By("from", captions),
        stats=[
            Stat(
                t(f"descent.valleys.{name}_theta"),
                By(_BOTH, [[fixed(theta, 2) for theta in path] for path in paths[name].tolist()]),
                "user",
                name=name,
            )
            for name in _MODELS
        ],
        grid=("wave line", "wave_fit line_fit"),
        rows=(3, 2),
    )


def _loss_panel(t: Texts, name: str, model: Model, paths: Array) -> Panel:
    grid = np.linspace(*THETA_SPAN, 221)
    heights = model.loss(grid)
    layers = [
        Line(grid, heights, width=2),
        Points(TRUE_THETA, 0.0, shape="cross", color="fit", size=5, name=t("descent.valleys.lowest")),
        Line(By("from", paths), By("from", model.loss(paths)), color="user", dots=2.5, width=2, upto="step"),
    ]
    figure = plane(Axis("θ", THETA_SPAN), Axis(t("descent.loss"), span_of(heights)))
    return Panel(figure, layers, t(f"descent.valleys.{name}_alt"), t(f"descent.valleys.{name}"))


def _fit_panel(t: Texts, model: Model, ends: Array) -> Panel:
    y, grid = model.predict(TRUE_THETA), np.linspace(X[0], X[-1], 91)
    layers = [
        Points(X, y, size=3.5),
        Line(grid, By("from", model.predict(ends, grid)), color="user", name=t("descent.valleys.result")),
    ]
    return Panel(
        plane(Axis("x", span_of(X)), Axis("y", span_of(y, pad=0.15))), layers, t("descent.valleys.fit_alt")
    )
