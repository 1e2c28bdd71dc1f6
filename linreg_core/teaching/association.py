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


def cautions(pearson: Correlation, spearman: Correlation) -> list[str]:
    """What r alone would hide: "ranks_differ", and "negligible" for a tiny r that is yet significant."""
    found = {
        "ranks_differ": abs(spearman.r - pearson.r) > 0.15,
        "negligible": strength(pearson.r) == "none" and pearson.p_value < 0.01,
    }
    return [name for name, holds in found.items() if holds]


def balance(r: float) -> str:
    """Which products outweigh the others: "positive_wins", "negative_wins" or "even"."""
    if strength(r) in ("none", "undefined"):
        return "even"
    return "positive_wins" if r > 0 else "negative_wins"


def grade_guess(miss: float) -> str:
    """How good a guess of r is: "sharp", "close" or "far"."""
    return "sharp" if miss <= 0.05 else "close" if miss <= 0.15 else "far"
