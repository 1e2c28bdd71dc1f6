"""What each term adds to a least-squares fit (type II tests), and how far it overlaps the others.

A term is judged beside every term that does not contain it: x beside z, but not beside x² or x·z. The spaces
that are compared are then the same under any reference level or centring.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..ols import Fit
from .design import Design, Term
from .inference import Covariance, JointTest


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
    t, df = fit.t_values[int(fit.has_intercept) :], fit.df_resid or math.nan
    with np.errstate(invalid="ignore"):  # a constant column has none
        simple = moments.xy / np.sqrt(moments.squares[:-1]) / math.sqrt(moments.yy)
    return Correlations(simple, t / np.sqrt(t * t + df), t * math.sqrt(fit.rss / (fit.tss or math.nan) / df))


def contains(whole: Term, part: Term) -> bool:
    """Whether `whole` is `part` times something."""
    powers = {factor.input: factor.power for factor in whole}
    return whole != part and all(powers.get(factor.input, 0) >= factor.power for factor in part)


def term_tests(design: Design, covariance: Covariance) -> list[JointTest]:
    """In the order of `design.terms`."""
    return [covariance.span_test(columns, given) for columns, given in _with_rivals(design)]


def inflations(design: Design) -> list[Inflation]:
    """The VIF of each term: 1 / ∏ cos² of the angles between the term and what it adds to the others.

    A power or a product is not blamed for overlapping its own parts, which centring would cure.
    """
    fit, coordinates, found = design.least_squares, _coordinates(design.least_squares), []
    for term, (columns, given) in zip(design.terms, _with_rivals(design), strict=True):
        lower = design.terms.items() if term in design.compound_terms else ()
        parts = _basis(coordinates[:, [j for part, own in lower if contains(term, part) for j in own]], 1e-11)
        own = _basis(coordinates[:, columns] - parts @ (parts.T @ coordinates[:, columns]), 1e-11)
        added = fit.added_directions(columns, given)
        df = added.shape[1]
        volume = np.linalg.slogdet(added.T @ own)[1] if 0 < df == own.shape[1] else math.nan
        found.append(Inflation(float(np.exp(np.clip(-2 * volume, 0, 700))), df))
    return found


def _with_rivals(design: Design) -> Iterator[tuple[list[int], list[int] | None]]:
    """Each term's columns, and those of the terms that do not contain it; None for all the others."""
    for term, columns in design.terms.items():
        higher = [j for other in design.compound_terms if contains(other, term) for j in design.terms[other]]
        yield columns, sorted(set(range(len(design.columns))) - {*columns, *higher}) if higher else None


def _coordinates(fit: Fit) -> Array:
    """Each column, centred and of length 1, in the fit's orthonormal columns."""
    whitener, aliased = fit.solution.whitener, list(fit.aliased)
    kept, coordinates = whitener.any(axis=1), np.zeros((fit.rank, len(whitener)))
    coordinates[:, kept] = np.linalg.inv(
        whitener[kept] / np.linalg.norm(whitener[kept], axis=1, keepdims=True)
    )
    for block, Q in fit.orthonormal_rows() if aliased else ():
        coordinates[:, np.add(aliased, 1)] += Q.T @ fit.weighted(
            fit.X[block, aliased] - fit.solution.origin[aliased], block
        )
    sizes = np.linalg.norm(coordinates, axis=0)
    coordinates[: int(fit.has_intercept)] = 0
    lengths = np.linalg.norm(coordinates, axis=0)
    return (coordinates / np.where(lengths > 1e-7 * sizes, lengths, np.inf))[:, 1:]


def _basis(vectors: Array, least: float) -> Array:
    """An orthonormal basis of the columns' span, without directions shorter than `least`."""
    directions, lengths, _ = np.linalg.svd(vectors, full_matrices=False)
    return directions[:, lengths > least]
