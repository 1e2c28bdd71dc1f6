"""Sums and matrix products to about 32 digits, from float64 operations that make no rounding error."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array


@dataclass(frozen=True, eq=False)
class Doubled:
    """An array of numbers `high + low`, where `low` is what rounding to float64 would lose."""

    high: Array
    low: Array

    @classmethod
    def of(cls, values: Array) -> "Doubled":
        return cls(values, np.zeros(values.shape))

    @property
    def T(self) -> "Doubled":
        return Doubled(self.high.T, self.low.T)

    def __getitem__(self, key: Any) -> "Doubled":
        return Doubled(self.high[key], self.low[key])

    def __add__(self, other: "Doubled") -> "Doubled":
        total = two_sum(self.high, other.high)
        return two_sum(total.high, total.low + (self.low + other.low))

    def __matmul__(self, other: "Doubled") -> "Doubled":
        """Matrix product. Each entry is right to about 1e-32 of its row's and its column's largest."""
        return _sum_of_products(_slices(self.T), _slices(other))

    def gram(self) -> "Doubled":
        """`self.T @ self`, at half the cost."""
        slices = _slices(self)
        return _sum_of_products(slices, slices)

    def times(self, powers_of_two: Array) -> "Doubled":
        return Doubled(self.high * powers_of_two, self.low * powers_of_two)

    def __mul__(self, factors: Array) -> "Doubled":
        product = two_product(self.high, factors)
        return Doubled(product.high, product.low + self.low * factors)


def two_sum(a: Array, b: Array) -> Doubled:
    """a + b and its rounding error (Knuth)."""
    total = a + b
    b_part = total - a
    return Doubled(total, (a - (total - b_part)) + (b - b_part))


def two_product(a: Array, b: Array) -> Doubled:
    """a·b and its rounding error (Dekker)."""
    (a_head, a_tail), (b_head, b_tail), product = _halves(a), _halves(b), a * b
    return Doubled(product, (a_head * b_head - product + a_head * b_tail + a_tail * b_head) + a_tail * b_tail)


def exact_products(short: Array, vector: Array) -> list[float]:
    """`short @ vector`, correctly rounded, for a matrix whose entries have at most 26 bits."""
    terms = np.concatenate([short * half for half in _halves(vector)], axis=1)
    return [math.fsum(row) for row in terms.tolist()]


def _halves(values: Array) -> tuple[Array, Array]:
    """Two parts of 26 bits that add up to the values (Veltkamp)."""
    magnified = (2.0**27 + 1) * values
    head = magnified - (magnified - values)
    return head, values - head


def power_of_two_above(values: Array) -> Array:
    """Scaling by a power of two changes no digit."""
    return np.ldexp(1.0, np.frexp(values)[1])


def round_to(values: Array, grid: Array | float) -> Array:
    """The nearest multiples of a power of two. Adding a number this large pushes the other bits out."""
    rounder = 1.5 * 2.0**52 * grid
    return (values + rounder) - rounder


def _slices(matrix: Doubled) -> list[Array]:
    """Cut each column into three slices of about 20 bits, and what is left (Ozaki's splitting).

    The slices are so short that multiplying two, sum included, is exact in an ordinary matrix product.
    """
    bits = (53 - len(matrix.high).bit_length()) // 2
    rest = matrix.high.copy(order="K")
    grid = power_of_two_above(np.abs(rest).max(axis=0, initial=0))
    slices = []
    for index in range(3):
        if index == 2:
            carried = two_sum(rest, matrix.low)
            rest = carried.high
        grid = grid * 2.0**-bits
        slices.append(round_to(rest, grid))
        rest -= slices[-1]
    return [*slices, rest + carried.low]


def _sum_of_products(left: list[Array], right: list[Array]) -> Doubled:
    """Σ leftᵢᵀ·rightⱼ. Terms with i + j ≥ 3 are so small that plain rounding does them no harm."""
    (a0, a1, a2, a3), (b0, b1, b2, b3) = left, right
    a23, b23 = a2 + a3, b2 + b3
    if left is right:
        cross = a0.T @ a3 + a1.T @ a23
        small, second, first = cross + cross.T + a23.T @ a23, a0.T @ a2, a0.T @ a1
        terms = [second, second.T, a1.T @ a1, first, first.T]
    else:
        small = a0.T @ b3 + a3.T @ b0 + a1.T @ b23 + a23.T @ (b1 + b23)
        terms = [a0.T @ b2, a2.T @ b0, a1.T @ b1, a0.T @ b1, a1.T @ b0]
    high, low = a0.T @ b0, 0.0 * small
    for term in [*reversed(terms), small]:
        total = two_sum(high, term)
        high, low = total.high, low + total.low
    return two_sum(high, low)
