"""What r is made of, and what to call it."""

import math
from dataclasses import dataclass

from ..arrays import Array
from ..correlation import Correlation


@dataclass(frozen=True, eq=False)
class Products:
    """(x − x̄)(y − ȳ) for each row. Covariance is (positive + negative) / (m − 1)."""

    each: Array
    positive: float
    negative: float


def products(x: Array, y: Array, correlation: Correlation) -> Products:
    each = (x - correlation.mean_x) * (y - correlation.mean_y)
    return Products(each, float(each[each > 0].sum()), float(each[each < 0].sum()))


def strength(r: float) -> str:
    """One of "undefined", "none", "weak", "moderate", "strong" and "perfect"."""
    if math.isnan(r):
        return "undefined"
    bounds = {"none": 0.1, "weak": 0.4, "moderate": 0.7, "strong": 0.9995}
    return next((name for name, bound in bounds.items() if abs(r) < bound), "perfect")
