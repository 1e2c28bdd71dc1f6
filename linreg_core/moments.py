"""Moments: the means and centred sums of products of [X y].

The squared error of any linear model depends on the rows through these alone. So after one pass,
the loss surface, batch descent and the ridge and lasso paths cost the same for a million rows as for ten.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ._numerics.gram import require_usable, shifted_gram, typical_row
from .arrays import EPS, Array, Indices, as_data, as_floats, as_parameters, as_weights
from .errors import DataError
from .lazy import cached_property


@dataclass(frozen=True, eq=False)
class Moments:
    """What least squares needs to know about m rows of [X y]. `a + b` describes the rows of both.

    The means are `origin + offset`, kept apart because their sum loses digits near 1e12. `stored` is the
    square matrix of centred sums of products or, when that is smaller, a wide matrix whose columns have
    those products (the centred rows themselves).

    With weights, every sum and mean is weighted, and their total takes the place of m as the divisor.
    """

    rows: int
    total_weight: float  # m, without weights
    origin: Array
    offset: Array
    stored: Array

    @property
    def features(self) -> int:
        return len(self.origin) - 1

    @property
    def is_wide(self) -> bool:
        return len(self.stored) < len(self.origin)

    @cached_property
    def products(self) -> Array:
        """Centred sums of products of [X y], shape (n + 1, n + 1)."""
        return self.stored.T @ self.stored if self.is_wide else self.stored

    @cached_property
    def squares(self) -> Array:
        """The diagonal of `products`."""
        return np.einsum("ij,ij->j", self.stored, self.stored) if self.is_wide else self.stored.diagonal()

    @property
    def x_mean(self) -> Array:
        return self.origin[:-1] + self.offset[:-1]

    @property
    def y_mean(self) -> float:
        return float(self.origin[-1] + self.offset[-1])

    @property
    def xx(self) -> Array:
        """Σ (x − x̄)(x − x̄)ᵀ, shape (n, n). A constant column has exactly zero."""
        return self.products[:-1, :-1]

    @property
    def xy(self) -> Array:
        """Σ (x − x̄)(y − ȳ), shape (n,)."""
        return self.stored[:, -1] @ self.stored[:, :-1] if self.is_wide else self.stored[-1, :-1]

    @property
    def yy(self) -> float:
        """Σ (y − ȳ)²."""
        return float(self.squares[-1])

    @property
    def x_scale(self) -> Array:
        """Each feature's σ, dividing by m. A constant column has 0."""
        return np.sqrt(self.squares[:-1] / self.total_weight)

    @property
    def divisors(self) -> Array:
        """What standardizing divides each feature by: its σ, or 1 for a constant column."""
        scale = self.x_scale
        return scale + (scale == 0)

    def __add__(self, other: "Moments") -> "Moments":
        if other.features != self.features:
            raise DataError("shape", f"cannot merge {self.features} features with {other.features}")
        total = self.total_weight + other.total_weight
        share = other.total_weight / total
        gap = (other.origin - self.origin) + (other.offset - self.offset)
        # Scatter within each part, plus the scatter between their means.
        between = gap * (self.total_weight * share) ** 0.5
        if len(self.stored) + len(other.stored) < self.features:
            stored = np.concatenate([self.stored, other.stored, between[None]])
        else:
            stored = self.products + other.products + between[:, None] * between
        merged = Moments(self.rows + other.rows, total, self.origin, self.offset + gap * share, stored)
        return _without_rounding_noise(merged)

    def select(self, columns: ArrayLike) -> "Moments":
        """The moments of y with only these features, in the order given."""
        picked = np.atleast_1d(np.asarray(columns))
        try:
            keep = np.append(np.arange(self.features)[picked if picked.size else []], self.features)
        except IndexError as error:
            raise DataError("bad_parameter", f"columns must be indices below {self.features}") from error
        if not self.is_wide:
            stored = self.stored[np.ix_(keep, keep)]
        else:
            stored = self.stored[:, keep]
            stored = stored if len(stored) < len(keep) else stored.T @ stored
        return Moments(self.rows, self.total_weight, self.origin[keep], self.offset[keep], stored)

    def mse(self, coefs: ArrayLike, intercepts: ArrayLike) -> Array:
        """RSS / m of the models ŷ = intercept + x·coef on these rows: (..., n) and (...) give (...)."""
        coefs = as_parameters(coefs, self.features, "coefs")
        bias = self.origin[-1] - coefs @ self.origin[:-1] - as_floats(intercepts, "intercepts")
        bias = bias + (self.offset[-1] - coefs @ self.offset[:-1])
        if self.is_wide:
            scatter = ((self.stored[:, -1] - coefs @ self.stored[:, :-1].T) ** 2).sum(axis=-1)
        else:
            scatter = np.maximum(self.yy + np.vecdot(coefs @ self.xx - 2 * self.xy, coefs), 0)
        return bias**2 + scatter / self.total_weight

    def r2(self, coefs: ArrayLike, intercepts: ArrayLike) -> Array:
        """1 − RSS/TSS of the same models. Below 0 when worse than these rows' mean; nan for a constant y."""
        return 1 - self.mse(coefs, intercepts) * (self.total_weight / self.yy if self.yy else np.nan)


def moments(X: ArrayLike, y: ArrayLike, *, weights: ArrayLike | None = None) -> Moments:
    """The moments of X (m, n) and y (m,), in one pass. `weights` (m,) are inverse variances."""
    X, y = as_data(X, y)
    return moments_of_rows(X, y, None, as_weights(weights, len(y)))


def moments_of_rows(X: Array, y: Array, rows: Indices | None, weights: Array | None = None) -> Moments:
    """The moments of the given rows (None for all), without copying them. `weights` are for all of X."""
    count = len(y if rows is None else rows)
    if count <= X.shape[1]:
        picked = slice(None) if rows is None else rows
        return _from_few_rows(X[picked], y[picked], None if weights is None else weights[picked])
    sample = slice(None) if rows is None else rows[:: max(count // 15, 1)]
    origin = typical_row(X[sample], y[sample])
    gram = shifted_gram(X, y, origin, rows, weights)[0]
    total = gram.item(0, 0)
    if (gram[0, 1:] / total * gram[0, 1:] > 0.99 * gram.diagonal()[1:]).any():
        # The sample misled: the origin lies ten σ or more from the mean, and centring would cancel digits.
        origin = origin + gram[0, 1:] / total
        gram = shifted_gram(X, y, origin, rows, weights)[0]
    offset = gram[0, 1:] / total
    centred = gram[1:, 1:] - total * (offset[:, None] * offset)
    return _without_rounding_noise(Moments(count, total, origin, offset, centred))


def _from_few_rows(X: Array, y: Array, weights: Array | None) -> Moments:
    first, table = 0 if weights is None else weights.argmax(), np.empty((len(y), X.shape[1] + 1))
    origin = np.append(X[first], y[first])
    shares = np.ones(len(y)) if weights is None else weights
    total = float(shares.sum())
    with np.errstate(over="ignore", invalid="ignore"):
        np.subtract(X, origin[:-1], out=table[:, :-1])
        table[:, -1] = y - origin[-1]
        offset = shares @ table / total
        table -= offset
        if weights is not None:
            table *= np.sqrt(weights)[:, None]
        result = Moments(len(y), total, origin, offset, table)
        require_usable(result.squares, X, y, origin)
    return _without_rounding_noise(result)


def _without_rounding_noise(sums: Moments) -> Moments:
    """A column that varies only in its last bit (0.3 and 0.1 + 0.2) is constant: do not standardize noise."""
    noise = np.sqrt(np.abs(sums.squares)) < (EPS / 2 * sums.total_weight**0.5) * np.abs(sums.origin)
    if not noise.any():
        return sums
    sums.stored[:, noise] = 0
    if not sums.is_wide:
        sums.stored[noise] = 0
    return replace(sums)  # without the squares that it has cached
