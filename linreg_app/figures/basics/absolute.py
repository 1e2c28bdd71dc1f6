"""The lines of squared and of absolute loss, and a point to drag away from the rest."""

import numpy as np

from linreg_app.figures.axes import Axis, Span, plane, span_of
from linreg_app.figures.layers import Layer, Line, Points
from linreg_app.figures.numbers import number
from linreg_app.figures.scatter import data_points, scatter_panel, straight_line
from linreg_app.figures.scene import Panel, Scene, Stat
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core.arrays import Array
from linreg_core.teaching.absolute_loss import Disturbance, both_lines

_LOSSES = {"squared": "fit", "absolute": "residual"}


def outlier_span(few: Selection) -> Span:
    return span_of(few.y.span, pad=0.6)


def absolute_scene(t: Texts, few: Selection, outlier: tuple[float, float], found: Disturbance) -> Scene:
    span, layers = span_of(outlier_span(few), outlier[1], pad=0), list[Layer]()
    for (name, color), before, after in zip(_LOSSES.items(), found.before, found.after, strict=True):
        layers.append(straight_line(few, before, color=color, width=1.25, dashed=True, opacity=0.7))
        layers.append(straight_line(few, after, color=color, name=t(f"basics.absolute.{name}")))
    layers += [
        data_points(t, few),
        Points(*outlier, shape="handle", size=9, color="user", on_drag="move_outlier"),
    ]
    shifts = dict(zip(_LOSSES, map(number, found.shifts.round(15).tolist()), strict=True))
    return Scene(
        {"data": scatter_panel(t, few, layers, span), "slopes": _slopes_panel(t, few, outlier, span, found)},
        t(f"basics.absolute.moved.{found.finding}", **shifts),
        stats=[
            Stat(t(f"basics.absolute.{name}_slope"), number(theta[1]), color, name=name)
            for (name, color), theta in zip(_LOSSES.items(), found.after, strict=True)
        ],
        columns=(3, 2),
    )


def _slopes_panel(
    t: Texts, few: Selection, outlier: tuple[float, float], span: Span, found: Disturbance
) -> Panel:
    heights, x = np.linspace(*span, 31), np.append(few.x.values, outlier[0])

    def sweep() -> Array:
        return np.array([both_lines(x, np.append(few.y.values, height))[:, 1] for height in heights]).T

    slopes, colors = few.memo(("slopes", outlier[0], span), sweep), list(_LOSSES.values())
    layers = [
        Line(heights, slopes, color=colors, width=2),
        Points(outlier[1], found.after[:, 1], shape="handle", size=7, color=colors),
    ]
    figure = plane(Axis(t("basics.absolute.height"), span), Axis(t("fit.slope"), span_of(slopes, pad=0.15)))
    return Panel(figure, layers, t("basics.absolute.slopes_alt"))
