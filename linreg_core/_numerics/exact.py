"""Sums and matrix products to about 32 digits, from float64 operations that make no rounding error."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array

# Adds up the products of slices i and j by their size: i + j is 0, 1, 2, or more.
_BY_SIZE = np.eye(4)[:, np.minimum(np.add.outer(range(4), range(4)), 3).ravel()]


class Doubled(NamedTuple):
    """An array of numbers `high + low`, where `low` is what rounding to float64 would lose."""

    high: Array
    low: Array

    def plus(self, other: "Doubled") -> "Doubled":
        total = two_sum(self.high, other.high)
        return two_sum(total.high, total.low + (self.low + other.low))

    def times(self, factors: Array) -> "Doubled":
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


def _halves(values: Array) -> tuple[Array, Array]:
    """Two parts of 26 bits that add up to the values (Veltkamp)."""
    magnified = (2.0**27 + 1) * values
    head = magnified - (magnified - values)
    return head, values - head


def power_of_two_above(values: Array, share: float = 1.0) -> Array:
    """That share of it. Scaling by a power of two changes no digit."""
    return np.ldexp(share, np.frexp(values)[1])


def round_to(values: Array, grid: Array | float) -> Array:
    """The nearest multiples of a power of two. Adding a number this large pushes the other bits out."""
    rounder = 1.5 * 2.0**52 * grid
    return (values + rounder) - rounder


def sliced(high: Array, low: Array, bound: Array | float, terms: int) -> Array:
    """Numbers up to `bound`, a power of two, as three slices of about 20 bits and a rest (Ozaki's splitting).

    The slices are so short that an ordinary matrix product adds up that many `terms` of two of them exactly.
    """
    slices, step = np.empty((4, *high.shape)), 2.0 ** -((52 - terms.bit_length()) // 2)
    rest, rounder = high, 1.5 * 2.0**52 * bound
    for part in slices[:3]:
        rounder = rounder * step
        np.add(rest, rounder, out=part)
        part -= rounder
        rest = np.subtract(rest, part, out=slices[3])
    carried = (low + rounder) - rounder
    slices[2] += carried
    rest += low - carried
    return slices


def product_of(left: Array, right: Array) -> Doubled:
    """The product of two `sliced` matrices. An entry is right to about 1e-32 of their bounds' product."""
    products = left.reshape(-1, left.shape[2]) @ right  # (4, 4·rows, columns)
    first, second, third, rest = _BY_SIZE.dot(products.reshape(16, -1)).reshape(4, left.shape[1], -1)
    upper = two_sum(first, second)
    lower = two_sum(upper.high, third)
    return two_sum(lower.high, upper.low + lower.low + rest)
