"""Two features: the fitted plane in 3D, with its residuals."""

import numpy as np

from linreg_app.figures.axes import Surface, space, span_of
from linreg_app.figures.equations import fitted_equation
from linreg_app.figures.layers import Points, Segments, Shape
from linreg_app.figures.numbers import fixed, number
from linreg_app.figures.scatter import dot_style
from linreg_app.figures.scene import Panel, Scene, Stat
from linreg_app.figures.variables import Selection, drawn_remark, rows_to_draw
from linreg_app.texts import Texts
from linreg_core import fit_ols
from linreg_core.arrays import Mask

MOST_IN_3D = 400


def plane_scene(t: Texts, data: Selection) -> Scene:
    fit, (first, second) = data.fit, data.features
    rows = data.memo("in_3d", lambda: rows_to_draw([first.values, second.values, data.y.values], MOST_IN_3D))
    alone = data.memo("alone", lambda: fit_ols(data.X[:, :1], data.y.values))
    y, fitted = data.y.values[rows], fit.predict(data.X[rows])
    corners = fit.predict([[a, b] for b in second.span for a in first.span]).reshape(2, 2)
    up = data.y.axis(span_of(data.y.span, corners, pad=0.01))
    across, along = first.values[rows], second.values[rows]
    corner_x, corner_y = np.meshgrid(first.span, second.span)
    figure = space(first.axis(), second.axis(), up, Surface(corner_x, corner_y, corners, "fit", "fit", 0.3))
    style = dot_style(2 * len(rows))
    sides: list[tuple[str, Shape, Mask]] = [("below", "ring", y < fitted), ("above", "dot", y >= fitted)]
    layers = [
        Segments(
            across, along, across, along, y, fitted, color="residual", opacity=0.7, name=t("fit.residuals")
        ),
        *(
            Points(across[side], along[side], y[side], shape=shape, name=t(f"fit.plane.{name}"), **style)
            for name, shape, side in sides
        ),
    ]
    alt = t("fit.plane.alt", x1=first.name, x2=second.name, y=data.y.name)
    if fit.aliased:
        caption = t("fit.normal.singular", names=t.listed(data.names[i] for i in fit.aliased))
    else:
        caption = t(
            "fit.plane.caption",
            x1=first.short,
            x2=second.short,
            before=fixed(alone.r2),
            after=fixed(fit.r2),
            slope=number(fit.coef[0]),
            simple=number(alone.coef[0]),
        )
    return Scene(
        {"plane": Panel(figure, layers, alt)},
        caption,
        stats=[
            Stat(t("fit.plane.r2_alone"), fixed(alone.r2), name="r2_alone"),
            Stat(t("fit.plane.r2_both"), fixed(fit.r2), "fit", name="r2"),
        ],
        formulas=[fitted_equation(fit, data.names, data.moments)],
        hint=t.join(t("app.orbit"), drawn_remark(t, rows, data.rows), data.remarks(t, drawn=False)),
    )
