"""The fast route to least squares: solve DᵀD·θ = Dᵀy, correct θ in a second pass, and judge the result.

A column that looks dependent in DᵀD is left out, once the rows confirm it. The second pass measures the
residuals of y. Where DᵀD is ill-conditioned, it also measures those of each column that the earlier ones
nearly explain. They take that column's place: the models are the same, and the Gram matrix is then well
conditioned.
"""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import EPS, Array, Indices
from .cholesky import Basis, basis_of, scatter, submatrix, whiten
from .exact import exact_products, two_sum
from .second_pass import Noise, measure, measure_precisely, residual_noise, squared_lengths
from .solution import Solution
from .table import Table


class Estimate(NamedTuple):
    """A θ close to the solution, and what a second pass has measured there."""

    theta: Array
    intercept: float
    rss: float
    step: Array  # the residuals in the orthonormal columns: what θ has yet to explain
    noise: Noise
    whitener: Array
    intercept_whitener: Array
    effects: Array
    condition: float  # of the Gram matrix that `whitener` comes from


def solve_normal_equation(table: Table, gram: Array, tolerance: float) -> Solution | None:
    """None unless every coefficient and standard error is expected to be within `tolerance` of its size."""
    noise = table.noise
    basis = basis_of(gram[:-1, :-1], (table.squares[:-1] > noise * noise).nonzero()[0][1 - table.intercept :])
    if basis is None or max(noise.dot(np.abs(basis.whitener)).tolist(), default=0) > 0.5:
        return None
    if len(basis.suspects) and not _are_dependent(table, gram, basis):
        return None
    # The largest condition number that a Gram matrix may have. Long sums of equal terms round the most.
    limit = tolerance / (EPS * min(4 + len(table.y) / 50, 28))
    if basis.condition <= limit:
        plain = _plain_estimate(table, gram, basis, tolerance)
        if plain and (solution := _corrected(table, basis, plain, tolerance)):
            return solution
    estimate = _precise_estimate(table, gram, basis, _causes(table, basis, limit))
    if estimate and estimate.condition > limit:
        estimate = _precise_estimate(table, gram, basis, np.arange(len(basis.kept)))
    return _corrected(table, basis, estimate, tolerance) if estimate and estimate.condition <= limit else None


def _recipes(gram: Array, basis: Basis, columns: Indices) -> Array:
    """For each of these columns of [D y], a row that takes from it its fit on the kept columns before it."""
    shares = gram[columns, :-1].dot(basis.whitener) * (basis.kept < columns[:, None])
    recipes = np.zeros((len(columns), len(gram)))
    recipes[:, :-1] = -shares.dot(basis.whitener.T)
    recipes[np.arange(len(columns)), columns] = 1
    return recipes


def _are_dependent(table: Table, gram: Array, basis: Basis) -> bool:
    """Whether the rows confirm that the earlier columns leave nothing of any suspect."""
    recipes = _recipes(gram, basis, basis.suspects)[:, :-1]
    return all((squared_lengths(table, recipes) <= np.abs(recipes).dot(table.noise) ** 2).tolist())


def _causes(table: Table, basis: Basis, limit: float) -> Indices:
    """The positions in `basis.kept` of the columns that are likely to cause a condition above `limit`."""
    if basis.condition <= limit:
        return basis.kept[:0]
    squares = basis.whitener[basis.kept] ** 2
    lengths = table.squares[basis.kept]
    # A column's VIF among the earlier ones, and the same with the terms that cancel counted in.
    vifs, with_terms = lengths * squares.diagonal(), lengths.dot(squares)
    return ((vifs > min(3, limit / 16)) & (with_terms > limit / 16)).nonzero()[0]


def _plain_estimate(table: Table, gram: Array, basis: Basis, tolerance: float) -> Estimate | None:
    """In ordinary arithmetic. None if that looks too coarse: for a tiny coefficient, or a very close fit."""
    whitener, zero_row, m = basis.whitener, table.zero_row, len(table.y)
    effects = gram[-1, :-1].dot(whitener)
    theta, at_zero = whitener.dot(effects), zero_row[:-1].dot(whitener)
    terms = [-zero_row.item(-1), *(zero_row[:-1] * theta).tolist()]
    intercept = math.fsum(terms)
    if m >= 10_000:  # on few rows, trying is cheaper than looking ahead
        variance = abs(gram.item(-1, -1) - effects.dot(effects)) / m
        noise = residual_noise(table, theta, m) + 5 * EPS * math.sqrt(variance) * basis.magnifiers
        if (noise * _unscaled_errors(whitener, at_zero) > tolerance * np.abs([intercept, *theta[1:]])).any():
            return None
    products, rss, noises = measure(table, theta)
    step, rounding = products.dot(whitener), Noise(*noises, EPS * sum(map(abs, terms)))
    return Estimate(theta, intercept, rss, step, rounding, whitener, at_zero, effects, basis.condition)


def _precise_estimate(table: Table, gram: Array, basis: Basis, replaced: Indices) -> Estimate | None:
    """With the kept columns at these positions replaced by their residuals."""
    kept, columns = basis.kept, np.array([*basis.kept[replaced].tolist(), len(gram) - 1])
    effects = gram[-1, :-1].dot(basis.whitener)
    rss = abs(gram.item(-1, -1) - effects.dot(effects))
    rss += 64 * EPS * basis.condition * gram.item(-1, -1)
    recipes, products, inner, noise = measure_precisely(table, _recipes(gram, basis, columns), rss)
    if set(recipes.take(columns, 1).diagonal().tolist()) != {1}:  # rounded away beside far larger terms
        return None

    # A row over the columns of D becomes one over the new columns: the kept ones, some of them replaced.
    change, zero_row = recipes[:-1, :-1], table.zero_row
    heights = exact_products(recipes, zero_row)
    with_r, with_y, at_zero = products[-1, kept], gram[-1, kept], zero_row[kept]
    with_r[replaced] = change.dot(products[-1, :-1])
    with_y[replaced], at_zero[replaced] = products[:-1, -1], heights[:-1]
    new_whitener, whitener, condition = basis.whitener[kept], basis.whitener, basis.condition
    if len(replaced):
        with_new, new_gram = products[:-1, kept], submatrix(gram, kept)
        with_new[:, replaced] = inner[:-1, :-1]
        new_gram[replaced], new_gram[:, replaced] = with_new, with_new.T
        if not (found := whiten(new_gram)):
            return None
        new_whitener, condition, _ = found
        whitener = scatter(new_whitener.copy(), kept, len(whitener))
        whitener[columns[:-1]] = 0
        whitener += change.T.dot(new_whitener[replaced])
    return Estimate(
        theta=-recipes[-1, :-1],
        intercept=-heights[-1],
        rss=inner.item(-1, -1),
        step=with_r.dot(new_whitener),
        noise=noise,
        whitener=whitener,
        intercept_whitener=at_zero.dot(new_whitener),
        effects=with_y.dot(new_whitener),
        condition=condition,
    )


def _corrected(table: Table, basis: Basis, found: Estimate, tolerance: float) -> Solution | None:
    """The estimate after its last step, if what rounding is expected to leave is within `tolerance`."""
    gain = float(found.step.dot(found.step))
    rss, step_noise = found.rss - gain, 4 * EPS * math.sqrt(gain)
    rss_error = 2 * found.noise.residuals * math.sqrt(found.rss) + 8 * EPS * found.condition * gain
    if not rss_error < tolerance * rss:
        return None
    shifted = two_sum(found.theta, found.whitener.dot(found.step))
    intercept = found.intercept + float(found.intercept_whitener.dot(found.step))
    allowed = tolerance * np.abs(shifted.high)
    allowed[0] = tolerance * abs(intercept) - found.noise.intercept
    plain, magnified = found.noise.residuals + step_noise * found.condition, found.noise.sums + step_noise
    noise = plain + magnified * basis.magnifiers
    noise[0] = plain + magnified * math.sqrt(basis.condition)
    errors = _unscaled_errors(found.whitener, found.intercept_whitener)
    if not all((noise * errors <= allowed).tolist()):
        return None
    return Solution(
        route="fast",
        origin=table.origin,
        shifted=shifted,
        intercept=intercept,
        whitener=found.whitener,
        intercept_whitener=found.intercept_whitener,
        unscaled_errors=errors,
        effects=found.effects,
        squares=table.squares[:-1],
        sums=table.sums[:-1],
        rss=rss,
    )


def _unscaled_errors(whitener: Array, intercept_whitener: Array) -> Array:
    """Noise of σ in y moves the intercept and each coefficient by σ times this."""
    errors = np.sqrt(np.vecdot(whitener, whitener))
    errors[0] = math.sqrt(intercept_whitener.dot(intercept_whitener))
    return errors
