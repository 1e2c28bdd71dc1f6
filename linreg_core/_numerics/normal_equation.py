"""Least squares by the normal equation DᵀD·θ = Dᵀy, corrected in passes over the rows until it is accurate.

Each pass measures the residuals of y, and θ is corrected by their fit. Where DᵀD is ill-conditioned, a pass
also measures the residuals of the columns that the earlier ones nearly explain. They take those columns'
places: the models are the same, and the Gram matrix is then well conditioned. A column of which nothing is
left is left out.

A recipe is a row of coefficients over the original columns [D y]. That of y's residuals is −θ, then 1.
"""

import math

import numpy as np

from ..arrays import EPS, Array, Indices, Mask
from ..errors import DataError
from .cholesky import TOO_DEPENDENT, Basis, basis_of, inverse_factor, scatter
from .estimate import Estimate, Noise, corrected, unscaled_errors
from .exact import two_sum
from .exact_pass import measure_exactly
from .plain_pass import measure, residual_noise, squared_lengths
from .precise_pass import measure_precisely
from .solution import Solution
from .table import Table


def solve_normal_equation(table: Table, allowed: Mask) -> Solution:
    """The fit on those of the `allowed` columns of D that do not depend on earlier ones."""
    wanted = allowed.copy()
    basis = _without_dependent(table, table.gram, wanted, None)
    if _is_settled(table, basis) and (solution := _solve_plainly(table, basis)):
        return solution
    columns, careful = Columns(table, basis, wanted), False
    for count in range(len(wanted) + 10):  # one or two passes are usual, and each settles a column at least
        if not _is_settled(table, columns.basis):
            columns.choose(count)
        careful = columns.replace(careful or count > 2)
        if len(columns.replaced) > 1 and len(relied_on := columns.factor()):
            allowed[relied_on] = False
            return solve_normal_equation(table, allowed)
        if _is_settled(table, columns.basis):
            if solution := columns.solution(careful):
                return solution
            careful = True
    raise DataError("ill_conditioned", TOO_DEPENDENT)


class Columns:
    """The columns [D y], of which passes replace y and perhaps others by their residuals."""

    def __init__(self, table: Table, basis: Basis, wanted: Mask) -> None:
        self.table, self.basis, self.wanted, self.gram = table, basis, wanted, table.gram.copy()
        self.replaced, self.recipes = np.array([len(wanted) - 1]), np.eye(len(wanted))
        self.low: Array | float = 0.0  # what float64 cannot hold of y's recipe
        self.edges = np.array([table.zero_row, self.gram[-1]])  # each column at the point x = 0, and times y
        self.whitener = basis.whitener  # over the original columns

    def choose(self, failures: int) -> None:
        """Also replace the suspects, and the likely causes of a large condition: more after each failure."""
        chosen, kept, limit = self.wanted.copy(), self.basis.kept, self.table.largest_condition / 16
        if failures < 2:
            squares, lengths = self.basis.whitener[kept] ** 2, self.gram.diagonal()[kept]
            # A column's VIF among the earlier ones, and the same with the terms that cancel counted in.
            vifs, with_terms = lengths * squares.diagonal(), lengths.dot(squares)
            chosen[kept] = (vifs > (0 if failures else min(8, limit))) & (with_terms > limit)
        chosen[self.replaced] = self.wanted[self.replaced]
        chosen[-1] = True
        self.replaced = chosen.nonzero()[0]

    def replace(self, careful: bool) -> bool:
        """Take from the chosen columns their fit on the earlier ones. Tells whether the pass was careful."""
        table, replaced, total = self.table, self.replaced, self.gram.item(-1, -1)
        # A constant column's huge value would swamp the digits of the others at the point x = 0.
        shares, point = _shares(self.gram, self.basis, replaced), table.zero_row * self.wanted
        recipes, changes = self.recipes.take(replaced, 0), shares.dot(self.whitener.T)
        point[-1] = table.zero_row.item(-1)
        rss = abs(total - shares[-1].dot(shares[-1])) + 64 * EPS * self.basis.condition * total
        found = None if careful else measure_precisely(table, recipes - changes, replaced, point, rss)
        if careful := found is None:
            changes[-1] -= self.low
            found = measure_exactly(table, two_sum(recipes, -changes), replaced, point)
        self.recipes[replaced], self.low, products, self.edges[:, replaced], self.noise = found
        self.gram[replaced], self.gram[:, replaced] = products, products.T
        return careful

    def factor(self) -> Indices:
        """Make the new columns orthonormal. Gives those that prove dependent, but that other recipes use."""
        before, replaced = self.wanted.copy(), self.replaced
        self.basis = _without_dependent(self.table, self.gram, self.wanted, self.recipes)
        self.whitener = self.basis.whitener.copy()
        self.whitener[replaced] = 0
        self.whitener += self.recipes.take(replaced, 0).T.dot(self.basis.whitener.take(replaced, 0))
        lost = (before != self.wanted).nonzero()[0]
        return lost[np.count_nonzero(self.recipes[:, lost], axis=0) > 1] if len(lost) else lost

    def solution(self, careful: bool) -> Solution | None:
        """None if the last pass was too coarse."""
        table, basis, rss = self.table, self.basis, self.gram.item(-1, -1)
        at_zero, effects = self.edges.dot(basis.whitener)
        step, errors = self.gram[-1].dot(basis.whitener), unscaled_errors(self.whitener, at_zero)
        magnifier = math.sqrt(1 + (errors * table.squares)[1:].dot(errors[1:]))
        # The step's own rounding hardly shows in any one coefficient, but can in the fitted values.
        if EPS * magnifier * math.sqrt(step.dot(step)) > 1e-10 * math.sqrt(rss) + self.noise[0]:
            return None
        theta, intercept = -self.recipes[-1], -self.edges.item(0, -1)
        found = Estimate(
            theta, intercept, rss, step, self.whitener, at_zero, errors, effects, basis.condition, -self.low
        )
        if not rss and table.weights is None:  # no residual in 23 digits is an exact fit; weights cost digits
            return corrected(table, found, Noise(0, 0), careful=True)
        return corrected(table, found, Noise(self.noise[0] + self.noise[1] * magnifier, 0), careful)


def _is_settled(table: Table, basis: Basis) -> bool:
    return basis.condition <= table.largest_condition and not len(basis.suspects)


def _shares(gram: Array, basis: Basis, columns: Indices) -> Array:
    """Each of these columns' fit on the kept columns before it, in the orthonormal columns."""
    return gram.take(columns, 0).dot(basis.whitener) * (basis.kept < columns[:, None])


def _without_dependent(table: Table, gram: Array, wanted: Mask, recipes: Array | None) -> Basis:
    """A basis whose suspects are still in doubt. The columns found dependent are no longer `wanted`."""
    while True:
        basis = basis_of(gram, wanted, table.noise, recipes)
        if recipes is None:
            basis = _whitened_again(table, basis)
        if not len(suspects := basis.suspects):
            return basis
        shares = _shares(gram, basis, suspects)
        rests = shares.dot(basis.whitener.T)
        rests[np.arange(len(suspects)), suspects] = -1
        if recipes is None:
            left = squared_lengths(table, rests)
        else:  # the suspects are residuals already, so their products tell what is left
            left = gram[suspects, suspects] * (1 + 64 * EPS * basis.condition) - np.vecdot(shares, shares)
            rests = rests.dot(recipes)
        # The margin keeps a column on the very edge from staying a suspect for ever.
        dependent = suspects[np.sqrt(np.maximum(left, 0)) <= 1.001 * np.abs(rests).dot(table.noise)]
        wanted[dependent] = False
        if len(dependent) == len(suspects):
            return basis._replace(suspects=suspects[:0])
        if not len(dependent):
            return basis


def _whitened_again(table: Table, basis: Basis) -> Basis:
    """On a small table, whitening the rows and factoring again is a cheap way to halve the digits lost."""
    if table.columns is None or not table.largest_condition < basis.condition <= table.largest_condition**2:
        return basis
    rows = basis.whitener.T.dot(table.columns)
    if (polish := inverse_factor(rows.dot(rows.T))) is None:
        return basis
    return basis._replace(whitener=basis.whitener.dot(polish), condition=math.sqrt(basis.condition))


def _solve_plainly(table: Table, basis: Basis) -> Solution | None:
    """In ordinary arithmetic. None if that is too coarse: for a tiny coefficient, or a very close fit."""
    whitener, m = basis.whitener, len(table.y)
    effects, at_zero = table.gram[-1].dot(whitener), table.zero_row.dot(whitener)
    theta, errors = whitener.dot(effects), unscaled_errors(whitener, at_zero)
    theta[-1] = -1
    terms = (table.zero_row * theta).tolist()
    intercept, magnifiers = math.fsum(terms), scatter(basis.magnifiers, basis.kept, len(theta))
    magnifiers[0] = max(basis.magnifiers.tolist(), default=0)
    if table.columns is None:  # on a small table, trying is cheaper than looking ahead
        variance = abs(table.squares.item(-1) - effects.dot(effects)) / m
        noise = residual_noise(table, theta, m) + 5 * EPS * math.sqrt(variance) * magnifiers
        if (noise * errors > table.tolerance * np.abs(np.append(intercept, theta[1:]))).any():
            return None
    step, rss, residuals, sums = measure(table, theta, whitener)
    found = Estimate(theta, intercept, rss, step, whitener, at_zero, errors, effects, basis.condition)
    return corrected(table, found, Noise(residuals, sums * magnifiers, EPS * sum(map(abs, terms))))
