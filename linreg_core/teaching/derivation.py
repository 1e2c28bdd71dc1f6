"""The sums that turn the squared error of a line into the normal equation."""

from dataclasses import astuple, dataclass
from fractions import Fraction

from ..moments import Moments


@dataclass(frozen=True)
class Sums:
    """XᵀX = [[m, Σx], [Σx, Σx²]], Xᵀy = [Σy, Σxy] and yᵀy = Σy², for an intercept and one feature."""

    m: float
    x: float
    xx: float
    y: float
    xy: float
    yy: float

    def solve(self) -> tuple[float, float] | None:
        """θ by Cramer's rule, in exact arithmetic on these very numbers; None if XᵀX has no inverse."""
        m, x, xx, y, xy, _ = (Fraction(repr(value)) for value in astuple(self))
        determinant = m * xx - x * x
        if not determinant:
            return None
        return float((xx * y - x * xy) / determinant), float((m * xy - x * y) / determinant)


def sums_of(moments: Moments) -> Sums:
    m, x, y = moments.rows, float(moments.x_mean[0]), moments.y_mean
    xx, xy = float(moments.xx[0, 0]), float(moments.xy[0])
    return Sums(m, m * x, xx + m * x * x, m * y, xy + m * x * y, moments.yy + m * y * y)
