"""An interaction of two inputs, as the effect of one at several values of the other."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from .design import Design, Input
from .inference import Covariance
from .model import Model

MOST_LEVELS = 10


@dataclass(frozen=True, eq=False)
class SimpleEffects:
    """A row for each value of the moderator; a column for the slope, or for each level against the reference.

    A slope is per unit of the input as fitted (its log, if logged), at its typical value.
    """

    focus: int
    moderator: int
    at: Array
    levels: tuple[int, ...]  # of a focus that is a category
    estimates: Array
    lower: Array
    upper: Array


def interacting_pairs(design: Design) -> list[tuple[int, int]]:
    """(focus, moderator): the focus is a number if either is."""
    pairs = dict.fromkeys(tuple(factor.input for factor in term) for term in design.terms if len(term) == 2)
    ordered = (
        (b, a) if design.inputs[a].levels and not design.inputs[b].levels else (a, b) for a, b in pairs
    )
    return list(dict.fromkeys(ordered))


def telling_values(variable: Input) -> Array:
    """The commonest levels; the values of a 0/1 column; or else the 10th, 50th and 90th percentiles."""
    if variable.levels:
        return np.sort(np.argsort(-variable.counts, kind="stable")[:MOST_LEVELS]).astype(float)
    if np.isin(variable.values, variable.span).all():
        return np.unique(variable.span)
    return np.unique(np.quantile(variable.values, [0.1, 0.5, 0.9], method="nearest"))


def simple_effects(
    model: Model, focus: int, moderator: int, covariance: Covariance | None, level: float
) -> SimpleEffects:
    design = model.design
    variable, at = design.inputs[focus], telling_values(design.inputs[moderator])

    def rows(value: float) -> Array:
        values = [np.full(len(at), other.typical) for other in design.inputs]
        values[focus], values[moderator] = np.full(len(at), value), at
        return design.matrix(values, len(at))

    levels: tuple[int, ...] = ()
    if variable.levels:
        levels = tuple(int(code) for code in telling_values(variable) if code != variable.reference)
        changes = np.stack([rows(code) - rows(variable.reference) for code in levels], axis=1)
    else:
        middle = variable.typical
        step = 1e-3 * (1 if variable.log else max(variable.spread, 1e-9 * abs(middle)) or 1)
        low, high = middle * np.exp([-step, step]) if variable.log else (middle - step, middle + step)
        changes = ((rows(high) - rows(low)) / (2 * step if variable.log else high - low))[:, None]
    estimates = changes @ model.theta[1:]
    lower = upper = np.full(estimates.shape, np.nan)
    if covariance:
        L = np.pad(changes.reshape(-1, changes.shape[-1]), ((0, 0), (int(design.intercept), 0)))
        found = covariance.contrasts(L, level)
        estimates, lower, upper = np.reshape(
            [found.estimates, found.lower, found.upper], (3, *estimates.shape)
        )
    return SimpleEffects(focus, moderator, at, levels, estimates, lower, upper)
