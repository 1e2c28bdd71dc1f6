"""The loss over one parameter, with the hops of a descent on it."""

import numpy as np

from linreg_app.figures.axes import Axis, plane, span_of
from linreg_app.figures.layers import Layer, Line, Points
from linreg_app.figures.scene import Panel
from linreg_app.texts import Texts
from linreg_core import Loss


def parabola_panel(t: Texts, loss: Loss, name: str, half_width: float, hops: Layer) -> Panel:
    """`half_width` is how far the panel extends on each side of the minimum."""
    grid = loss.minimum[0] + half_width * np.linspace(-1, 1, 101)
    heights = loss.value(grid[:, None])
    layers = [
        Line(grid, heights, width=2),
        Points(
            loss.minimum[0], loss.minimum_value, shape="cross", color="fit", size=5, name=t("descent.minimum")
        ),
        hops,
    ]
    figure = plane(Axis(name, (grid[0], grid[-1])), Axis(t("descent.loss"), span_of(heights)))
    return Panel(figure, layers, t("descent.parabola_alt"))
