"""Data of a few points that are typed in, and that travel in the link."""

import math
from collections.abc import Sequence
from itertools import zip_longest

import pandas as pd

from linreg_app.tables.dataset import Dataset
from linreg_app.ui import settings

TYPED = "typed"
MOST_POINTS = 200

Point = tuple[float | None, float | None]  # None for a blank cell
BLANK: Point = (None, None)


def _column(text: str) -> tuple[float | None, ...]:
    cells = tuple(float(cell) if cell else None for cell in text.split("_"))
    if len(cells) > MOST_POINTS or not all(abs(cell or 0) <= settings.LARGEST for cell in cells):
        raise ValueError(text)
    return cells


XS = settings.Setting[tuple[float | None, ...]]("xs", _column, (), scope=settings.SHARED)
YS = settings.Setting[tuple[float | None, ...]]("ys", _column, (), scope=settings.SHARED)


def points() -> tuple[Point, ...]:
    return tuple(zip_longest(XS.get(), YS.get()))


def as_settings(points: Sequence[Point]) -> settings.Changes:
    def spell(axis: int) -> str | None:
        cells = (point[axis] for point in points[:MOST_POINTS])
        return "_".join("" if cell is None else settings.spell(cell) for cell in cells).rstrip("_") or None

    return {XS.name: spell(0), YS.name: spell(1)}


def frame_of(points: Sequence[Point]) -> pd.DataFrame:
    rows = [[math.nan if cell is None else cell for cell in point] for point in points]
    return pd.DataFrame(rows, columns=["x", "y"], index=pd.RangeIndex(1, len(rows) + 1), dtype=float)


def dataset_of(points: tuple[Point, ...]) -> Dataset:
    return Dataset(TYPED, frame_of(points).dropna(how="all"), "x", "y")
