"""Polynomial features that stay distinct at high degree.

The powers x¹⁴ and x¹⁵ are almost the same column. So each new column is x times the previous one, with
all earlier columns taken out of it (Arnoldi's method). They fit the same curves as the powers do.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, as_count, as_vector, require_finite, row_blocks
from .errors import DataError


@dataclass(frozen=True, eq=False)
class PolynomialBasis:
    """Polynomials of degree 1, 2, … that are uncorrelated, with mean 0 and σ 1, on the x they were made from.

    k distinct values of x support degree k − 1 at most: the columns past that are zero.
    """

    degree: int
    centre: float
    half_range: float
    shares: Array  # [d, sweep, i]: how much of column i each of two sweeps takes out of column d + 1
    lengths: Array  # [d]: what column d + 1 is then divided by

    @property
    def sizes(self) -> Array:
        """How much of each power of x (scaled to ±1) is new, shape (degree,); about halving with each degree.

        Columns times `sizes`, not standardized, make a penalty fall hardest on the highest degrees.
        """
        return np.append(np.cumprod(self.lengths), np.zeros(self.degree - len(self.lengths)))

    def transform(self, x_new: ArrayLike) -> Array:
        """Shape (m, degree), without a constant column. The first d columns span degree d."""
        x = (require_finite(as_vector(x_new, "x"), "x") - self.centre) / self.half_range
        columns = np.zeros((self.degree + 1, len(x)))
        columns[0] = 1
        for block in row_blocks(len(x), 1):
            for d, length in enumerate(self.lengths):
                column = x[block] * columns[d, block]
                for shares in self.shares[d]:
                    _take_out(column, shares, columns[: d + 1, block])
                columns[d + 1, block] = column / length
        return columns[1:].T


def polynomial_basis(x: ArrayLike, degree: int) -> PolynomialBasis:
    """The basis up to `degree` for the points x (m,)."""
    x, degree = require_finite(as_vector(x, "x"), "x"), as_count(degree, "degree", 0)
    if not len(x):
        raise DataError("too_few_rows", "there are no rows")
    low, high = float(x.min()) / 2, float(x.max()) / 2
    centre, half_range = low + high, high - low or 1.0
    x = (x - centre) / half_range
    supported = min(degree, len(np.unique(x)) - 1)
    columns = np.ones((supported + 1, len(x)))
    shares, lengths = np.zeros((supported, 2, supported)), np.zeros(supported)
    for d in range(supported):
        column = x * columns[d]
        for sweep in shares[d]:  # the second sweep removes what rounding left of the first
            sweep[: d + 1] = columns[: d + 1] @ column / len(x)
            _take_out(column, sweep, columns[: d + 1])
        lengths[d] = np.sqrt(column @ column / len(x))
        if lengths[d] < 1e-14:  # the remaining values of x differ by rounding alone
            return PolynomialBasis(degree, centre, half_range, shares[:d], lengths[:d])
        columns[d + 1] = column / lengths[d]
    return PolynomialBasis(degree, centre, half_range, shares, lengths)


def _take_out(column: Array, shares: Array, earlier: Array) -> None:
    """Term by term, so that one x always rounds alike: at an outlier the recurrence magnifies rounding."""
    for share, other in zip(shares, earlier, strict=False):
        column -= share * other
