"""Why the lasso makes zeros: a circle and a diamond touching the loss contours."""

from collections.abc import Sequence

import numpy as np

from linreg_app.figures.axes import Axis, plane, shorten, span_of
from linreg_app.figures.layers import By, Layer, Line, Points, Rule
from linreg_app.figures.numbers import number
from linreg_app.figures.regularization.paths import by_alpha, path_panel, score_table, zero_stats
from linreg_app.figures.scene import Panel, Scene
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core.teaching.bowl import Bowl, slice_bowl
from linreg_core.teaching.penalties import PENALTIES, Comparison
from linreg_core.teaching.regimes import slope_loss

_ANGLES = np.linspace(0, 2 * np.pi, 65)
# The outline of all weights whose norm is 1.
_UNIT_BALLS = {
    "ridge": np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]),
    "lasso": np.array([[1, 0], [0, 1], [-1, 0], [0, -1], [1, 0]]),
}


def geometry_scene(t: Texts, data: Selection, found: Comparison) -> Scene:
    """`found` compares fits on two features, with a free intercept."""
    names = data.names
    bowl = slice_bowl(slope_loss(found.rows.train, standardize=found.standardize), 0, 1)
    panels = {f"{name}_shape": _shape_panel(t, names, found, bowl, name) for name in PENALTIES}
    panels |= {name: path_panel(t, names, found, name) for name in PENALTIES}
    captions = [
        t(
            f"regularization.shapes.{finding}",
            alpha=number(alpha, 10),
            name=names[int(np.abs(coefs).argmin())],
        )
        for finding, alpha, coefs in zip(
            found.touching(), found.lasso.alphas.tolist(), found.lasso.coefs, strict=True
        )
    ]
    return Scene(
        panels,
        by_alpha(captions),
        zero_stats(t, found),
        [score_table(t, found)],
        hint=t("regularization.shapes.hint"),
        grid=["ridge_shape lasso_shape", "ridge lasso"],
        rows=(1.9, 1),
        lead="lasso_shape",
    )


def _shape_panel(t: Texts, names: Sequence[str], found: Comparison, bowl: Bowl, penalty: str) -> Panel:
    weights = found.paths[penalty].scaled_coefs
    budgets = np.multiply.outer(found.budgets(penalty), _UNIT_BALLS[penalty])
    touching = bowl.rings(bowl.radius(weights), 97)
    contours = bowl.rings(bowl.radius([0, 0]) * np.linspace(0.2, 1.4, 7), 97)
    layers: list[Layer] = [
        Rule("x", 0.0, color="muted", dashed=False, width=1),
        Rule("y", 0.0, color="muted", dashed=False, width=1),
        Line(contours[..., 0], contours[..., 1], width=0.75, opacity=0.3),
        Points(bowl.centre[0], bowl.centre[1], shape="cross", color="fit", name=t("fit.collinear.free")),
        Line(weights[:, 0], weights[:, 1], color="ink", width=1, dashed=True, opacity=0.6),
        Line(By("alpha", budgets[..., 0]), By("alpha", budgets[..., 1]), color="user", fill=0.15, width=2),
        Line(
            By("alpha", touching[..., 0]),
            By("alpha", touching[..., 1]),
            width=2,
            name=t("regularization.shapes.contour"),
        ),
        Points(By("alpha", weights[:, 0]), By("alpha", weights[:, 1]), shape="handle", size=6, color="ink"),
    ]
    size = float(np.abs(bowl.centre).max()) or 1.0
    key = "regularization.shapes.scaled_axis" if found.standardize else "regularization.shapes.axis"
    across, up = (
        Axis(
            t(key, symbol=symbol, name=shorten(name, 14)),
            span_of([-0.75 * size, 0.75 * size, centre], pad=0.1),
            grid=False,
        )
        for symbol, name, centre in zip(("w₁", "w₂"), names, bowl.centre, strict=True)
    )
    title = t(f"regularization.shapes.{penalty}")
    return Panel(plane(across, up, equal=True), layers, t("regularization.shapes.alt", shape=title), title)
