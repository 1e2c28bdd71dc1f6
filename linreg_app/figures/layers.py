"""What the live chart draws over a panel's axes, in data coordinates.

Any field may be a `By`, so that a control moves it with no trip to Python. Coordinates broadcast:
a number serves for every item. Items with a NaN coordinate are skipped. `z` is for 3D panels.
A layer with a `name` appears in its panel's legend.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

# One colour for one concept, named by role; the values are in assets/live_chart/chart.css:
# data (observed or training rows), test, fit (least squares, the minimum), user (what they move),
# residual, positive, negative, warning, ink, muted, paper.
SERIES = tuple(f"series{i}" for i in range(10))  # for features and groups


def series_color(index: int) -> str:
    return SERIES[index % len(SERIES)]


@dataclass(frozen=True)
class By:
    """One value for each position of a control: `values[position]`.

    With several controls, `values[position of the first][position of the second]`. A toggle's
    positions are off, on. Numbers glide between a player's steps.
    """

    controls: str | tuple[str, ...]
    values: np.ndarray | Sequence[Any]


Shape = Literal["dot", "ring", "diamond", "cross", "handle"]
Numbers = float | np.ndarray | Sequence[float] | By
Colors = str | Sequence[str] | By  # a role or a series colour, for the layer or for each item


@dataclass(frozen=True, kw_only=True)
class Layer:
    color: Colors = "data"
    opacity: Numbers = 1.0
    name: str | None = None
    visible: bool | By = True
    answer: bool = False  # left out where answers are hidden


@dataclass(frozen=True)
class Points(Layer):
    """Markers. `on_drag`, `on_pick` and `on_remove` name the gestures that they send to Python."""

    x: Numbers
    y: Numbers
    z: Numbers | None = None
    size: Numbers = 4.5
    shape: Shape = "dot"
    # Shown on hover: `tip` with {} replaced by the point's entry in `tip_values`.
    tip: str = "{}"
    tip_values: np.ndarray | Sequence[str] | None = None
    # What a gesture calls each point, by default its position. Give row numbers wherever points can
    # come or go: the picture that was clicked may be older than the one that Python has.
    ids: np.ndarray | Sequence[int] | None = None
    on_drag: str | None = None
    on_pick: str | None = None
    on_remove: str | None = None


@dataclass(frozen=True)
class Line(Layer):
    """A polyline, broken at NaN; or one for each row, where a coordinate is 2D."""

    x: Numbers
    y: Numbers
    z: Numbers | None = None
    width: float = 2.5
    dashed: bool = False
    fill: float = 0.0  # opacity of the enclosed area
    dots: float = 0.0  # radius of a dot on each vertex
    # Drawn as far as the vertex at this control's position, with a ball there.
    upto: str | None = None


@dataclass(frozen=True)
class Segments(Layer):
    x0: Numbers
    y0: Numbers
    x1: Numbers
    y1: Numbers
    z0: Numbers | None = None
    z1: Numbers | None = None
    width: float = 1.0
    dashed: bool = False
    arrow: bool = False


@dataclass(frozen=True)
class Boxes(Layer):
    """Rectangles between two corners; without `x1`, squares on screen with that vertical side."""

    x0: Numbers
    y0: Numbers
    x1: Numbers | None
    y1: Numbers
    outline: bool = False


@dataclass(frozen=True)
class Labels(Layer):
    """Plain text beside points. `spread` moves labels up and down until none overlap."""

    x: Numbers
    y: Numbers
    text: str | Sequence[str] | By
    z: Numbers | None = None
    side: Literal["center", "left", "right", "above", "below"] = "right"
    spread: bool = False
    halo: bool = True
    room: float | None = None  # a width along x; if a label is wider, the layer is left out


@dataclass(frozen=True)
class Rule(Layer):
    """A line across the whole panel at one value of an axis."""

    axis: Literal["x", "y"]
    at: float | By
    label: str | By | None = None
    width: float = 1.25
    dashed: bool = True
    level: int = 0  # which line of text the label takes, to keep neighbours apart
