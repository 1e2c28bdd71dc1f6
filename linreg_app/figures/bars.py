"""Coefficients as horizontal bars that a control moves."""

from collections.abc import Sequence

import numpy as np

from linreg_app.figures.axes import Axis, Span, plane
from linreg_app.figures.layers import Boxes, By, Points, Rule, series_color
from linreg_app.figures.scene import Panel
from linreg_core.arrays import Array, Indices

MOST_NAMED = 10


def largest(sizes: Array) -> Indices:
    """The features that get a name and a colour, in their own order."""
    return np.sort(np.argsort(-np.abs(sizes), kind="stable")[:MOST_NAMED])


def feature_axis(names: Sequence[str]) -> Axis:
    """A row for each feature, from the top down."""
    return Axis("", (len(names) - 0.4, -0.6), ticks=list(enumerate(names)), grid=False)


def bars_panel(
    names: Sequence[str], coefs: Array, control: str, *, title: str, span: Span, marks: tuple[str, Array]
) -> Panel:
    """`coefs` has a row for each position of `control`. `marks` are named values to compare with."""
    places = np.arange(len(names), dtype=float)
    colors = [series_color(i) for i in range(len(names))]
    layers = [
        Rule("x", 0.0, color="muted", dashed=False, width=1),
        Boxes(0.0, places - 0.36, By(control, coefs), places + 0.36, color=colors, opacity=0.85),
        Points(marks[1], places, shape="diamond", size=3.5, color="ink", name=marks[0]),
    ]
    return Panel(plane(Axis("", span), feature_axis(names)), layers, title, title)
