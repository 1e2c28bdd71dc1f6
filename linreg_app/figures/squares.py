"""Vertical gaps drawn as lines and as squares."""

from typing import Any

from linreg_app.figures.layers import Boxes, Segments
from linreg_app.figures.numbers import count
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core.arrays import Array, Indices

MOST_SHAPES = 150  # more would merge into one blot


def shaped_rows(pair: Selection) -> Indices:
    return pair.memo("shaped", lambda: pair.sample(MOST_SHAPES))


def shapes_remark(t: Texts, pair: Selection) -> str:
    return t("app.rows.shapes", drawn=MOST_SHAPES, rows=count(pair.rows)) if pair.rows > MOST_SHAPES else ""


def faintness(shapes: int) -> float:
    return 0.16 if shapes <= 20 else 0.08 if shapes <= 70 else 0.045


def gap_lines(x: Array, start: Array | float, end: Array | float, **style: Any) -> Segments:
    usual: dict[str, Any] = {"opacity": 0.7, "width": 1.25}
    return Segments(x, start, x, end, **usual | style)


def gap_squares(x: Array, start: Array | float, end: Array | float, **style: Any) -> Boxes:
    style.setdefault("opacity", faintness(len(x)))
    return Boxes(x, start, None, end, outline=True, **style)
