"""A model's error on rows that had no say in it."""

import math
from collections.abc import Callable, Sequence
from functools import reduce
from operator import add
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Indices, row_blocks
from ..moments import Moments
from ..ols import Fit
from .design import Design

PARTS = 5
_UNDETERMINED = 1e-9  # the share of a direction's scatter that the training rows must hold


class Miss(NamedTuple):
    """Of one held-out part."""

    rss: float
    rows: int
    weight: float  # of those rows together


class HeldOut(NamedTuple):
    """R² sets the mean squared error against the variance of y over all rows."""

    rmse: float = math.nan
    r2: float = math.nan
    in_time: bool = False  # the last fifth was held out, rather than each random fifth in turn


def pooled(design: Design, misses: Sequence[Miss]) -> HeldOut:
    """Undefined unless most of the held-out rows could be predicted."""
    rows, in_time = sum(miss.rows for miss in misses), design.latest_fifth is not None
    if not misses or 2 * rows <= sum(map(len, parts(design))):
        return HeldOut(in_time=in_time)
    mse = sum(miss.rss for miss in misses) / sum(miss.weight for miss in misses)
    return HeldOut(math.sqrt(mse), 1 - mse / (design.variance or math.nan), in_time)


def parts(design: Design) -> list[Indices]:
    """The rows of each held-out part."""
    if design.rows < PARTS:
        return []
    if design.latest_fifth is not None:
        return [np.flatnonzero(design.latest_fifth)]
    labels = design.fold_labels % PARTS
    return [np.flatnonzero(labels == part) for part in range(PARTS)]


def least_squares_misses(design: Design) -> list[Miss]:
    """Exactly what refitting would give. A row that the rest cannot predict, as of a new level, is skipped.

    With Q the part's rows in orthonormal columns and r its residuals, the misses are r + Q·(I − QᵀQ)⁻¹·Qᵀr.
    """
    return [_least_squares_miss(design.least_squares, part) for part in parts(design)]


def _least_squares_miss(fit: Fit, part: Indices) -> Miss:
    residuals, blocks = fit.weighted_residuals[part], list(row_blocks(len(part), fit.rank))
    gram, gradient = np.zeros((fit.rank, fit.rank)), np.zeros(fit.rank)
    for block in blocks:
        Q = fit.orthonormal_at(part[block])
        gram += Q.T @ Q
        gradient += residuals[block] @ Q
    shares, axes = np.linalg.eigh(np.eye(fit.rank) - gram)
    known = shares > _UNDETERMINED
    shift = axes[:, known] @ (gradient @ axes[:, known] / shares[known])
    rss = float(residuals @ residuals + shift @ (2 * gradient + gram @ shift))
    if not known.all():
        predictable = np.empty(len(part), bool)
        for block in blocks:
            Q = fit.orthonormal_at(part[block])
            residuals[block] += Q @ shift
            predictable[block] = ((Q @ axes[:, ~known]) ** 2).sum(axis=1) < 1e-12
        rss, part = float(residuals[predictable] @ residuals[predictable]), part[predictable]
    return Miss(rss, len(part), len(part) if fit.weights is None else float(fit.weights[part].sum()))


def tuned_misses(design: Design, train: Callable[[Sequence[Moments]], tuple[Array, float]]) -> list[Miss]:
    """For a method with choices to make: `train` makes them on folds, giving coefficients and intercept."""
    if design.rows < PARTS:
        return []
    if (latest := design.latest_fifth) is not None:
        earlier = design.fold_labels[~latest] % PARTS
        folds = [design.moments_of(np.flatnonzero(~latest)[earlier == part]) for part in np.unique(earlier)]
        splits = [(folds, design.moments_of(np.flatnonzero(latest)))]
    else:
        folds = [reduce(add, design.folds[part::PARTS]) for part in range(PARTS)]
        splits = [(folds[:part] + folds[part + 1 :], folds[part]) for part in range(PARTS)]
    return [
        Miss(test.total_weight * float(test.mse(*train(training))), test.rows, test.total_weight)
        for training, test in splits
    ]
