"""The least-squares line by pencil and paper: slope = Sxy / Sxx = r·σy/σx."""

import math
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from ..arrays import Array
from ..moments import moments

SHOWN_DIGITS = 4


@dataclass(frozen=True, eq=False)
class Worksheet:
    """Each entry is computed from the written entries before it, so a reader's sums come out the same."""

    x: list[Decimal]
    y: list[Decimal]
    x_mean: Decimal
    y_mean: Decimal
    dx: list[Decimal]
    dy: list[Decimal]
    products: list[Decimal]
    squares: list[Decimal]

    @property
    def sxy(self) -> Decimal:
        return sum(self.products, Decimal())

    @property
    def sxx(self) -> Decimal:
        return sum(self.squares, Decimal())

    @property
    def slope(self) -> float:
        return float(self.sxy / self.sxx)

    def leaning(self, row: int) -> str:
        """Which way a row turns the line: "up", "down" or "neither"."""
        return "up" if self.products[row] > 0 else "down" if self.products[row] < 0 else "neither"


def worksheet(x: Array, y: Array) -> Worksheet:
    """The sheet with the fewest digits that gives the true line to SHOWN_DIGITS. x must vary."""
    sums = moments(x[:, None], y)
    slope = float(sums.xy[0] / sums.xx[0, 0])
    for digits in range(3, 13):
        sheet = _written(x, y, digits)
        intercept = float(sheet.y_mean) - sheet.slope * float(sheet.x_mean)
        if _agree(sheet.slope, slope) and _agree(intercept, sums.y_mean - slope * sums.x_mean[0]):
            break
    return sheet


def _agree(first: float, second: float) -> bool:
    return f"{first:z.{SHOWN_DIGITS - 1}e}" == f"{second:z.{SHOWN_DIGITS - 1}e}"


def _written(x: Array, y: Array, digits: int) -> Worksheet:
    x_place, y_place = (math.floor(math.log10(np.ptp(v) or abs(v[0]) or 1)) + 1 - digits for v in (x, y))
    xs, ys = ([_rounded(Decimal(str(v)), at) for v in vs.tolist()] for vs, at in ((x, x_place), (y, y_place)))
    x_mean = _rounded(sum(xs, Decimal()) / len(xs), x_place)
    y_mean = _rounded(sum(ys, Decimal()) / len(ys), y_place)
    dx, dy = [value - x_mean for value in xs], [value - y_mean for value in ys]
    products = [_rounded(a * b, x_place + y_place + digits - 2) for a, b in zip(dx, dy, strict=True)]
    squares = [_rounded(a * a, 2 * x_place + digits - 2) for a in dx]
    return Worksheet(xs, ys, x_mean, y_mean, dx, dy, products, squares)


def _rounded(value: Decimal, place: int) -> Decimal:
    """To a multiple of 10^place, with halves away from 0 as at school."""
    return value.scaleb(-place).to_integral_value("ROUND_HALF_UP").scaleb(place)
