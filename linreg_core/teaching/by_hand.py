"""The least-squares line by pencil and paper: slope = Sxy / Sxx = r·σy/σx."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from ..arrays import Array
from ..moments import moments

_TYPED_DIGITS = 7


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


def worksheet(x: Array, y: Array, show: Callable[[float], str] = "{:z.3e}".format) -> Worksheet:
    """The sheet with the fewest digits that gives the true line, as far as `show` prints it. x must vary."""
    sums = moments(x[:, None], y)
    slope = float(sums.xy[0] / sums.xx[0, 0])
    for digits in range(3, 13):
        sheet = _written(x, y, digits)
        intercept = float(sheet.y_mean) - sheet.slope * float(sheet.x_mean)
        if show(sheet.slope) == show(slope) and show(intercept) == show(sums.y_mean - slope * sums.x_mean[0]):
            break
    return sheet


def _written(x: Array, y: Array, digits: int) -> Worksheet:
    (xs, x_mean, x_place), (ys, y_mean, y_place) = _column(x, digits), _column(y, digits)
    dx, dy = [value - x_mean for value in xs], [value - y_mean for value in ys]
    products = [_rounded(a * b, x_place + y_place + digits - 2) for a, b in zip(dx, dy, strict=True)]
    squares = [_rounded(a * a, 2 * x_place + digits - 2) for a in dx]
    return Worksheet(xs, ys, x_mean, y_mean, dx, dy, products, squares)


def _column(values: Array, digits: int) -> tuple[list[Decimal], Decimal, int]:
    """The values, their mean, and the decimal place at which their range has that many digits.

    Values that are short enough to have been typed are never rounded.
    """
    place = math.floor(math.log10(np.ptp(values) or abs(values[0]) or 1)) + 1 - digits
    exact = [Decimal(repr(value)) for value in values.tolist()]
    is_short = all(_rounded(value, place + digits - _TYPED_DIGITS) == value for value in exact)
    written = exact if is_short else [_rounded(value, place) for value in exact]
    return written, _rounded(sum(written, Decimal()) / len(written), place), place


def _rounded(value: Decimal, place: int) -> Decimal:
    """To a multiple of 10^place, but at least to the unit, with halves away from 0 as at school."""
    place = min(place, 0)
    return value.scaleb(-place).to_integral_value("ROUND_HALF_UP").scaleb(place)
