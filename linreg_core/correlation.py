"""Pearson's r = Cov(x, y) / (σx·σy), and Spearman's: the same on ranks."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, as_fraction, as_matrix, as_pair, row_blocks
from .distributions import normal_quantile, t_two_sided
from .errors import DataError
from .moments import moments


@dataclass(frozen=True)
class Correlation:
    """Covariance and σ divide by m − 1. `unexplained` is 1 − r², with its digits kept when |r| is near 1."""

    r: float
    covariance: float
    rows: int
    mean_x: float
    mean_y: float
    sd_x: float
    sd_y: float
    unexplained: float

    @property
    def undefined(self) -> dict[str, str]:
        """Why each statistic that is nan is so: "too_few_rows" or "constant_column"."""
        needed_rows = {"covariance": 2, "r": 2, "p_value": 3, "interval": 4}
        reasons = {name: "too_few_rows" for name, rows in needed_rows.items() if self.rows < rows}
        if self.rows > 1 and math.isnan(self.r):
            reasons |= dict.fromkeys(["r", "p_value", "interval"], "constant_column")
        return reasons

    @property
    def p_value(self) -> float:
        """Two-sided, from t = r·√((m − 2) / (1 − r²))."""
        if "p_value" in self.undefined:
            return math.nan
        t = self.r * math.sqrt((self.rows - 2) / self.unexplained) if self.unexplained else math.inf
        return float(t_two_sided(t, self.rows - 2))

    def interval(self, level: float = 0.95) -> tuple[float, float]:
        """Fisher's interval: atanh(r) is nearly normal with variance 1 / (m − 3)."""
        z = float(normal_quantile((1 + as_fraction(level, "level")) / 2))
        if "interval" in self.undefined:
            return math.nan, math.nan
        if abs(self.r) == 1:
            return self.r, self.r
        centre, margin = math.atanh(self.r), z / math.sqrt(self.rows - 3)
        return math.tanh(centre - margin), math.tanh(centre + margin)


def pearson(x: ArrayLike, y: ArrayLike) -> Correlation:
    """Linear correlation of two vectors of length m. r is nan if either is constant."""
    x, y = as_pair(x, y)
    sums = moments(x, y)
    xx, xy, yy = float(sums.xx[0, 0]), float(sums.xy[0]), sums.yy
    r = unexplained = math.nan
    if xx and yy:
        r = xy / (math.sqrt(xx) * math.sqrt(yy))
        unexplained = 1 - r * r
        if unexplained < 1e-4:
            # 1 − r² has cancelled: measure the scatter about the line itself.
            unexplained = float(np.var((y - sums.origin[1]) - xy / xx * (x - sums.origin[0]))) * len(y) / yy
            r = math.copysign(math.sqrt(1 - unexplained), r)
    df = sums.rows - 1 or math.nan
    mean_x, sd_x, sd_y = float(sums.x_mean[0]), math.sqrt(xx / df), math.sqrt(yy / df)
    return Correlation(r, xy / df, sums.rows, mean_x, sums.y_mean, sd_x, sd_y, unexplained)


def spearman(x: ArrayLike, y: ArrayLike) -> Correlation:
    """Pearson's correlation of the ranks, with ties given their average rank."""
    x, y = as_pair(x, y)
    return pearson(_ranks(x), _ranks(y))


def _ranks(values: Array) -> Array:
    _, group, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts - 1) / 2)[group]


def correlation_matrix(columns: ArrayLike) -> Array:
    """r between all pairs of columns: (m, k) gives (k, k).

    NaN marks a missing value, and each pair uses the rows that have both. A pair that is constant on
    those rows gets nan.
    """
    table = as_matrix(columns, "columns")
    m, k = table.shape
    if np.isinf(table).any():
        raise DataError("not_finite", "columns has infinite values")
    if m < 2:
        return np.full((k, k), np.nan)
    origin = table[np.isnan(table).argmin(axis=0), np.arange(k)]  # each column's first value
    counts, sums, squares, products = np.zeros((4, k, k))
    with np.errstate(all="ignore"):
        for block in row_blocks(m, k):
            values = table[block] - origin
            missing = np.isnan(values)
            # With nothing missing, one column of ones stands for all k.
            present = 1.0 - missing if missing.any() else np.ones((len(values), 1))
            values[missing] = 0
            counts += present.T @ present
            sums += values.T @ present  # [i, j]: column i, over the rows that have column j
            squares += (values * values).T @ present
            products += values.T @ values
        scatter = squares - sums * sums / counts
        spread = np.sqrt(scatter)
        r = np.clip((products - sums * sums.T / counts) / (spread * spread.T), -1, 1)
        # Where a pair's rows lie far from the origin, or vary only by rounding, look at that pair alone.
        doubtful = (squares > 0) & ~(scatter > 1e-4 * squares + 1e-30 * counts * origin[:, None] ** 2)
    for i, j in np.argwhere(np.triu(doubtful | doubtful.T) & (counts > 1)):
        both = ~(np.isnan(table[:, i]) | np.isnan(table[:, j]))
        r[i, j] = r[j, i] = pearson(table[both, i], table[both, j]).r
    r[counts < 2] = np.nan
    np.fill_diagonal(r, np.sign(r.diagonal()))
    return r
