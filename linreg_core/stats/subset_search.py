"""The searches behind `selection`.

Both work on the sums of products of [X y]. Entering a column replaces them with those of what it leaves
unexplained, so the last entry is always the RSS. Many such matrices are handled at once, stacked along a
last axis, which keeps Python's own work small.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Indices
from ..errors import DataError

Subset = tuple[int, ...]

# A column with less than this share of its sum of squares left is a combination of those that entered.
DEPENDENT = 1e-12
# RSS that differ by less than this share of TSS are equal, and the first model found stands.
TIE = 1e-14
MOST_WORK = 1.5e9  # cells updated: about three seconds. Only terms of many columns get there.
_STACK_CELLS = 150_000  # a stack this size stays in the processor's cache
_FEWEST_TO_BOUND = 7  # with fewer terms left, trying all their subsets is quicker than a bound


class Candidates(NamedTuple):
    products: Array  # (n + 1, n + 1), of columns scaled to length 1
    columns: Sequence[Subset]  # of each term
    needs: Sequence[Subset]  # the terms that each term requires


class Cholesky:
    """Least squares on a growing set of columns. Those that add nothing are passed over."""

    def __init__(self, products: Array) -> None:
        self._products = products
        self._rows = np.empty_like(products)
        self._inverse = np.zeros_like(products)  # of the triangle that the rows form on `_entered`
        self._entered: list[int] = []
        self.rss = float(products[-1, -1])

    def enter(self, columns: Subset) -> Array:
        """The factor's new rows: every column's product with each new orthonormal direction."""
        start = len(self._entered)
        for j in columns:
            k = len(self._entered)
            shares = self._rows[:k, j]
            row = self._products[j] - shares @ self._rows[:k]
            if row[j] > DEPENDENT:
                length = row[j] ** 0.5
                self._rows[k] = row / length
                self._inverse[:k, k], self._inverse[k, k] = (
                    self._inverse[:k, :k] @ shares / -length,
                    1 / length,
                )
                self._entered.append(j)
                self.rss = max(self.rss - self._rows[k, -1] ** 2, 0)
        return self._rows[start : len(self._entered)]

    def coefs(self) -> Array:
        k, coefs = len(self._entered), np.zeros(len(self._products) - 1)
        coefs[self._entered] = self._inverse[:k, :k] @ self._rows[:k, -1]
        return coefs


def eliminate(stack: Array, count: int) -> Array:
    """The sums of products, shape (c, c, k), that are left when the first `count` columns enter."""
    for _ in range(count):
        pivots, edge = stack[0, 0], stack[0, 1:]
        explained = edge[:, None] * (edge / np.where(pivots > DEPENDENT, pivots, np.inf))
        stack = np.subtract(stack[1:, 1:], explained, out=explained)
    return stack


def forward_order(candidates: Candidates, size: int) -> tuple[Subset, Array]:
    """The first `size` terms, each lowering RSS the most in its turn, and the RSS from no terms upward."""
    products, columns, needs = candidates
    # Only each term's products with itself and y are kept up to date, stacked with others of its width.
    stacks = []
    for width in set(map(len, columns)):
        members = [term for term, own in enumerate(columns) if len(own) == width]
        cells = np.array([(*columns[term], -1) for term in members]).T
        stacks.append((np.array(members), cells, products[cells[:, None], cells]))
    required = np.zeros((len(columns), len(columns)), bool)
    for term, own in enumerate(needs):
        required[list(own), term] = True
    factor, order, after = Cholesky(products), [], np.empty(len(columns))
    rss, unmet = [factor.rss], required.sum(axis=0)
    for _ in range(size):
        for terms, cells, stack in stacks:
            after[terms] = eliminate(stack, len(cells) - 1)[0, 0]
        after[unmet != 0] = np.inf
        term = int((after <= after.min() + TIE).argmax())
        unmet -= required[term]
        unmet[term] = -1
        for row in factor.enter(columns[term]):
            for _, cells, stack in stacks:
                picked = row[cells]
                stack -= picked[:, None] * picked
        order.append(term)
        rss.append(factor.rss)
    return tuple(order), np.array(rss)


def best_subsets(candidates: Candidates, size: int) -> list[Subset]:
    """The subset with the least RSS at each size up to `size`, its terms rising."""
    count = len(candidates.columns)
    search = _BranchAndBound(candidates, size)
    return [tuple(term for term in range(count) if mask >> term & 1) for mask in search.run()]


class _BranchAndBound:
    """Terms are taken or left one after another. A branch is a bit mask of those taken so far.

    No model on a branch fits better than the one that takes every term still open. Where even that loses to
    the best known at each size within reach, the branch ends.
    """

    def __init__(self, candidates: Candidates, size: int) -> None:
        self._candidates = candidates
        forward, rss = forward_order(candidates, len(candidates.columns))
        self._order = _search_order(candidates, forward)
        self._size, self._work = size, 0.0
        # No model can beat an RSS of −∞, which rules out sizes past the largest.
        self._rss = np.append(rss[: size + 1], np.full(len(forward) + 1 - size, -np.inf))
        self._masks = [_mask(forward[:k]) for k in range(size + 1)]

    def run(self) -> list[int]:
        cells = [*(j for term in self._order for j in self._candidates.columns[term]), -1]
        if self._size:
            self._branch(0, self._candidates.products[np.ix_(cells, cells)][:, :, None], np.zeros(1, np.intp))
        return self._masks

    def _branch(self, depth: int, stack: Array, masks: Indices) -> None:
        term, remaining = self._order[depth], len(self._order) - depth - 1
        width, needs = len(self._candidates.columns[term]), _mask(self._candidates.needs[term])
        taken, taken_masks = _where((masks & needs) == needs, stack, masks) if needs else (stack, masks)
        taken, taken_masks = self._eliminate(taken, width), taken_masks | 1 << term
        self._record(taken[-1, -1], taken_masks)
        if not remaining:
            return
        branches = [(taken, taken_masks), (stack[width:, width:], masks)]
        if 2 * taken.size < _STACK_CELLS:
            branches = [
                (np.concatenate([taken, stack[width:, width:]], axis=2), np.append(taken_masks, masks))
            ]
        for stack, masks in branches:
            if remaining >= _FEWEST_TO_BOUND:
                stack, masks = _where(self._can_win(stack, masks), stack, masks)
            if len(masks):
                self._branch(depth + 1, stack, masks)

    def _can_win(self, stack: Array, masks: Indices) -> Array:
        worst_ahead = np.maximum.accumulate(self._rss[::-1])[::-1][1:]
        return (
            self._eliminate(stack, len(stack) - 1)[0, 0].clip(0) < worst_ahead[np.bitwise_count(masks)] - TIE
        )

    def _record(self, rss: Array, masks: Indices) -> None:
        sizes = np.bitwise_count(masks)
        better = np.flatnonzero(rss < (self._rss - TIE).take(sizes))
        for size in set(sizes[better].tolist()):
            rivals = better[sizes[better] == size]
            best = rivals[rss[rivals].argmin()]
            self._rss[size], self._masks[size] = rss[best], int(masks[best])

    def _eliminate(self, stack: Array, count: int) -> Array:
        self._work += stack.shape[2] * ((len(stack) - 0.5) ** 3 - (len(stack) - count - 0.5) ** 3) / 3
        if self._work > MOST_WORK:
            raise DataError(
                "too_much_work", "these terms have too many columns to search for the best subset"
            )
        return eliminate(stack, count)


def _search_order(candidates: Candidates, forward: Subset) -> list[int]:
    """Wide terms first, while the branches are few; then strong ones, whose absence ends a branch soonest."""
    order: list[int] = []

    def place(term: int) -> None:
        if term not in order:
            for needed in candidates.needs[term]:
                place(needed)
            order.append(term)

    for term in sorted(forward, key=lambda term: -len(candidates.columns[term])):
        place(term)
    return order


def _mask(terms: Subset) -> int:
    return sum(1 << term for term in set(terms))


def _where(kept: np.ndarray, stack: Array, masks: Indices) -> tuple[Array, Indices]:
    return stack.compress(kept, axis=2), masks[kept]
