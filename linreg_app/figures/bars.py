"""Coefficients as horizontal bars that a control moves."""

from collections.abc import Sequence

import numpy as np

from linreg_app.figures.axes import Axis, Span, plane, span_of
from linreg_app.figures.layers import Boxes, By, Layer, Points, Rule, series_color
from linreg_app.figures.scene import Panel, Words
from linreg_core.arrays import Array, Indices

MOST_NAMED = 10


def largest(sizes: Array) -> Indices:
    """The features that get a name and a colour, in their own order."""
    return np.sort(np.argsort(-np.abs(sizes), kind="stable")[:MOST_NAMED])


def bars_panel(
    names: Sequence[str],
    coefs: Array,
    control: str,
    *,
    alt: str,
    title: Words,
    span: Span,
    marks: tuple[str, Array] | None = None,
    zero_name: str | None = None,
) -> Panel:
    """`coefs` has a row for each position of `control`. `marks` are named values to compare with."""
    places = np.arange(len(names), dtype=float)
    colors = [series_color(i) for i in range(len(names))]
    layers: list[Layer] = [
        Rule("x", 0.0, color="muted", dashed=False, width=1),
        Boxes(0.0, places - 0.36, By(control, coefs), places + 0.36, color=colors, opacity=0.85),
    ]
    if zero_name:
        zeros = By(control, np.where(coefs == 0, 0.0, np.nan))
        layers.append(Points(zeros, places, shape="cross", size=3.5, color="warning", name=zero_name))
    if marks:
        layers.append(Points(marks[1], places, shape="diamond", size=3.5, color="ink", name=marks[0]))
        span = span_of(span, marks[1], pad=0.03)
    rows = Axis("", (len(names) - 0.4, -0.6), ticks=list(zip(places, names, strict=True)), grid=False)
    figure = plane(Axis("", span), rows)
    return Panel(figure, layers, alt, title)
