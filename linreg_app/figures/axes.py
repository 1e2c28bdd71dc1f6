"""Axes with fixed ranges, for layers to be drawn over. The chart draws flat ones, and Plotly those in 3D."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any
from unicodedata import east_asian_width

import numpy as np
from markupsafe import escape
from numpy.typing import ArrayLike

from linreg_app.days import date_after, days_since
from linreg_app.figures.numbers import signed

Span = tuple[float, float]
_DATE_STRIDES = {
    "Y": (1, 2, 5, 10, 20, 25, 50, 100, 200, 500),
    "M": (1, 2, 3, 6),
    "D": (1, 2, 7, 14, 28),
    "m": (1, 2, 5, 15, 30, 60, 120, 360, 720, 1440),
    "s": (1, 2, 5, 15, 30, 60),
}


@dataclass(frozen=True)
class Axis:
    """`title` and tick labels are plain text. `span` is in data units, on a log axis too."""

    title: str
    span: Span
    log: bool = False
    ticks: Sequence[tuple[float, str]] | None = None
    grid: bool = True


@dataclass(frozen=True)
class Plane:
    """2D axes. With `equal`, a unit is as long on both, so circles are round."""

    x: Axis
    y: Axis
    equal: bool = False


@dataclass(frozen=True)
class Space:
    """3D axes and traces, in Plotly's schema.

    A colour is written "@role" or "@role/opacity"; the live chart fills in the theme's value.
    """

    scene: dict[str, Any]
    traces: Sequence[dict[str, Any]]


def span_of(*values: ArrayLike, pad: float = 0.06) -> Span:
    """A range around all finite values; never empty."""
    pooled = np.concatenate([np.ravel(value) for value in values]).astype(float)
    pooled = pooled[np.isfinite(pooled)]
    low, high = (float(pooled.min()), float(pooled.max())) if pooled.size else (0.0, 0.0)
    margin = pad * (high - low) if high > low else max(1.0, abs(low) * 1e-3)
    return low - margin, high + margin


def width_of(text: str) -> int:
    """In Latin letters, of which a Chinese character takes two."""
    return len(text) if text.isascii() else sum(1 + (east_asian_width(letter) in "WF") for letter in text)


def shorten(name: str, limit: int = 44) -> str:
    """Drop a unit in brackets; then cut in the middle, since long names often differ only at their ends."""
    name = " ".join(name.split())
    if width_of(name) > limit:
        name = re.sub(r"(?<=\S) ?[(（][^()（）]*[^\d()（）][)）]$", "", name)
    if (width := width_of(name)) <= limit:
        return name
    letters = limit * len(name) // width
    return f"{name[: letters - letters // 3 - 1]}…{name[-(letters // 3) :]}"


def date_ticks(origin: np.datetime64, span: Span) -> list[tuple[float, str]]:
    """Round dates along an axis that counts days from `origin`."""
    ends = np.array([date_after(origin, days) for days in span])

    def periods(unit: str) -> np.ndarray:
        """The whole periods within the span, counted from 1970."""
        first, last = ends.astype(f"datetime64[{unit}]").astype(int)
        return np.array([first + 1, last + 1])

    unit = next((unit for unit in _DATE_STRIDES if np.ptp(periods(unit)) >= 3), "s")
    (start, stop), most = periods(unit), 7 if unit in "YM" else 4
    stride = next((size for size in _DATE_STRIDES[unit] if (stop - start) / size <= most), stop - start)
    start += -(start + 1970 * (unit == "Y")) % stride
    dates = np.arange(start, stop, stride).astype(f"datetime64[{unit}]")
    return [(float(days_since(origin, date)), str(date).replace("T", " ")) for date in dates]


def plane(x: Axis, y: Axis, *, equal: bool = False) -> Plane:
    """A `Plane` whose titles and tick labels are cut to a readable length."""

    def shortened(axis: Axis) -> Axis:
        ticks = None if axis.ticks is None else [(at, shorten(label, 24)) for at, label in axis.ticks]
        return replace(axis, title=shorten(axis.title), ticks=ticks)

    return Plane(shortened(x), shortened(y), equal)


def space(x: Axis, y: Axis, z: Axis, traces: Sequence[dict[str, Any]], height: float = 0.75) -> Space:
    """WebGL keeps 7 digits, so pass the axes through `shifted` first."""
    scene = {
        "xaxis": _plotly_axis(x),
        "yaxis": _plotly_axis(y),
        "zaxis": _plotly_axis(z) | {"showbackground": True, "backgroundcolor": "@floor"},
        "aspectmode": "manual",
        "aspectratio": {"x": 1, "y": 1, "z": height},
    }
    return Space(scene, traces)


def surface(x: ArrayLike, y: ArrayLike, z: ArrayLike, low: str, high: str, **more: Any) -> dict[str, Any]:
    """A surface trace, `z[row of y][column of x]`, shaded from the colour `low` to `high`."""
    return {
        "type": "surface",
        "x": np.asarray(x, float),
        "y": np.asarray(y, float),
        "z": np.asarray(z, float),
        "colorscale": [[0, low], [1, high]],
        "showscale": False,
        "hoverinfo": "skip",
        "lighting": {"ambient": 0.85, "diffuse": 0.3, "specular": 0.0},
    } | more


def _plotly_axis(axis: Axis) -> dict[str, Any]:
    # Plotly reads tags in its texts.
    spec: dict[str, Any] = {
        "title": {"text": str(escape(shorten(axis.title, 26)))},
        "range": [float(end) for end in axis.span],
        "showgrid": axis.grid,
        "gridcolor": "@grid",
        "zeroline": False,
        "showbackground": False,
        "showspikes": False,
        "nticks": 5,
        "tickangle": 0,
        "exponentformat": "power",
        "minexponent": 6,
        "separatethousands": bool(max(map(abs, axis.span)) >= 10_000),
    }
    if axis.ticks is not None:
        spec["tickvals"] = [float(at) for at, _ in axis.ticks]
        spec["ticktext"] = [str(escape(shorten(label, 24))) for _, label in axis.ticks]
    return spec


def shifted(axis: Axis) -> tuple[Axis, float]:
    """For 3D: the axis moved near 0 if WebGL's 7 digits could not resolve it, and what to subtract."""
    low, high = axis.span
    if max(abs(low), abs(high)) < 1000 * (high - low):
        return axis, 0.0
    offset = round(low, -int(np.floor(np.log10(high - low))) - 1)
    return Axis(f"{shorten(axis.title, 10)} {signed(-offset, 15)}", (low - offset, high - offset)), offset


def round_steps(span: Span, about: int = 200) -> np.ndarray:
    """Slider values over a span, at a round spacing."""
    rough = (span[1] - span[0]) / about
    unit = 10 ** np.floor(np.log10(rough))
    step = unit * next(size for size in (1, 2, 5, 10) if size * unit >= rough)
    return step * np.arange(np.floor(span[0] / step), np.ceil(span[1] / step) + 1)
