"""Axes with fixed ranges, for layers to be drawn over."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from unicodedata import east_asian_width

import numpy as np
from numpy.typing import ArrayLike

from linreg_app.days import date_after, days_since
from linreg_core.arrays import Array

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
class Surface:
    """A flat or bowl-shaped sheet through a grid of points, shaded by height from `low` to `high`."""

    x: Array
    y: Array
    z: Array
    low: str
    high: str
    opacity: float


@dataclass(frozen=True)
class Space:
    """3D axes around a surface. The box is `height` times as high as it is wide."""

    x: Axis
    y: Axis
    z: Axis
    surface: Surface
    height: float = 0.75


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
    return Plane(_shortened(x), _shortened(y), equal)


def space(x: Axis, y: Axis, z: Axis, surface: Surface, height: float = 0.75) -> Space:
    """The same for a `Space`, whose edges are shorter."""
    return Space(_shortened(x, 26), _shortened(y, 26), _shortened(z, 26), surface, height)


def _shortened(axis: Axis, limit: int = 44) -> Axis:
    ticks = None if axis.ticks is None else [(at, shorten(label, 24)) for at, label in axis.ticks]
    return replace(axis, title=shorten(axis.title, limit), ticks=ticks)


def round_steps(span: Span, about: int = 200) -> np.ndarray:
    """Slider values over a span, at a round spacing."""
    rough = (span[1] - span[0]) / about
    unit = 10 ** np.floor(np.log10(rough))
    step = unit * next(size for size in (1, 2, 5, 10) if size * unit >= rough)
    return step * np.arange(np.floor(span[0] / step), np.ceil(span[1] / step) + 1)
