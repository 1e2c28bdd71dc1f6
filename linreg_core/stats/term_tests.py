"""What each term adds to a least-squares fit (type II tests), and how far it overlaps the others.

A term is judged beside every term that does not contain it: x beside z, but not beside x² or x·z. The spaces
that are compared are then the same under any reference level or centring. All of it is worked out in the
fit's orthonormal coordinates, so nothing is refitted.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..distributions import f_sf
from ..lazy import cached_property
from .design import Design, Term

_NEGLIGIBLE = 1e-7  # a length among unit vectors


class TermTest(NamedTuple):
    squares: float  # how far RSS falls when the term is added
    df: int
    f_statistic: float
    p_value: float
    r2_change: float


class Inflation(NamedTuple):
    """The generalized VIF, which for a term of one column is the usual one. nan for an aliased term."""

    vif: float
    df: int

    @property
    def per_column(self) -> float:
        """On the scale of a one-column VIF."""
        return self.vif ** (1 / self.df) if self.df else math.nan


class Correlations(NamedTuple):
    """Of each column with y: alone; with the others taken out of both; and out of the column only."""

    simple: Array
    partial: Array
    part: Array


def correlations(design: Design) -> Correlations:
    fit, moments = design.least_squares, design.moments
    t, df = fit.t_values[1:], fit.df_resid or math.nan
    with np.errstate(invalid="ignore"):  # a constant column has none
        simple = moments.xy / np.sqrt(moments.squares[:-1]) / math.sqrt(moments.yy)
    return Correlations(simple, t / np.sqrt(t * t + df), t * math.sqrt(fit.rss / (fit.tss or math.nan) / df))


def contains(whole: Term, part: Term) -> bool:
    """Whether `whole` is `part` times something."""
    powers = {factor.input: factor.power for factor in whole}
    return whole != part and all(powers.get(factor.input, 0) >= factor.power for factor in part)


@dataclass(frozen=True, eq=False)
class TermTests:
    """Lists are in the order of `design.terms`."""

    design: Design

    def tests(self) -> list[TermTest]:
        return [self._test(directions) for directions in self._directions]

    def overall(self) -> TermTest:
        return self._test(self._beyond_the_rest(range(len(self.design.columns))))

    @cached_property
    def inflations(self) -> list[Inflation]:
        """A power or a product is not blamed for overlapping its own parts, which centring would cure."""
        design, found = self.design, []
        for (term, columns), directions in zip(design.terms.items(), self._directions, strict=True):
            parts = [j for part, own in design.terms.items() if contains(term, part) for j in own]
            own = _beyond(self._coordinates[:, columns], _basis(self._coordinates[:, parts]), 1e-11)
            df = directions.shape[1]
            volume = np.linalg.slogdet(directions.T @ own)[1] if 0 < df == own.shape[1] else math.nan
            found.append(Inflation(float(np.exp(np.clip(-2 * volume, 0, 700))), df))
        return found

    def _test(self, directions: Array) -> TermTest:
        fit, df = self.design.least_squares, directions.shape[1]
        if not df:
            return TermTest(math.nan, 0, math.nan, math.nan, math.nan)
        squares = float(np.sum((fit.solution.effects @ directions) ** 2))
        statistic = math.nan if "f_statistic" in fit.undefined else squares / df / fit.sigma**2
        p_value = float(f_sf(statistic, df, fit.df_resid))
        return TermTest(squares, df, statistic, p_value, squares / (fit.tss or math.nan))

    @cached_property
    def _directions(self) -> list[Array]:
        """For each term, an orthonormal basis of what it adds to the terms that do not contain it."""
        terms, found = self.design.terms, []
        compound = [term for term in terms if len(term) > 1 or term[0].power > 1]
        for term, columns in terms.items():
            higher = [j for other in compound if contains(other, term) for j in terms[other]]
            found.append(
                _beyond(self._beyond_the_rest([*higher, *columns]), self._beyond_the_rest(higher), 0.5)
            )
        return found

    def _beyond_the_rest(self, columns: Sequence[int]) -> Array:
        """An orthonormal basis of what only these columns reach."""
        fit, chosen = self.design.least_squares, set(columns)
        # A row of the whitener is orthogonal to every column that was estimated, except its own.
        rows = fit.solution.whitener[[j + 1 for j in columns if j not in fit.aliased]]
        basis = np.linalg.qr((rows / np.linalg.norm(rows, axis=1, keepdims=True)).T)[0]
        if others := [j for j in fit.aliased if j not in chosen]:
            reached = _basis(basis.T @ self._coordinates[:, others])
            basis = basis @ _beyond(np.eye(basis.shape[1]), reached, 0.5)
        return basis

    @cached_property
    def _coordinates(self) -> Array:
        """Each column, centred and of length 1, in the orthonormal columns."""
        fit = self.design.least_squares
        kept = np.flatnonzero(fit.solution.whitener.any(axis=1))
        rows = fit.solution.whitener[kept]
        coordinates = np.zeros((fit.rank, len(self.design.columns) + 1))
        coordinates[:, kept] = np.linalg.inv(rows / np.linalg.norm(rows, axis=1, keepdims=True))
        coordinates[:, [j + 1 for j in fit.aliased]] = self.design.aliases
        sizes = np.linalg.norm(coordinates, axis=0)
        coordinates[: int(fit.has_intercept)] = 0
        lengths = np.linalg.norm(coordinates, axis=0)
        return (coordinates / np.where(lengths > _NEGLIGIBLE * sizes, lengths, np.inf))[:, 1:]


def _basis(vectors: Array, least: float = _NEGLIGIBLE) -> Array:
    """An orthonormal basis of the columns' span, without directions shorter than `least`."""
    directions, lengths, _ = np.linalg.svd(vectors, full_matrices=False)
    return directions[:, lengths > least]


def _beyond(vectors: Array, basis: Array, least: float) -> Array:
    """An orthonormal basis of what the vectors add to an orthonormal `basis`."""
    return _basis(vectors - basis @ (basis.T @ vectors), least)
