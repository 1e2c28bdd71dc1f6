"""How much of y's scatter each term of a least-squares fit accounts for, given all the others."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..distributions import f_sf
from ..ols import Fit
from .design import Design


class TermTest(NamedTuple):
    squares: float  # how far RSS rises when the term is left out
    df: int
    f_statistic: float
    p_value: float
    r2_change: float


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


def term_test(fit: Fit, columns: Sequence[int]) -> TermTest:
    """The classical F test that these columns' coefficients are all zero. Aliased ones do not count."""
    kept = [j for j in columns if j not in fit.aliased]
    if not kept:
        return TermTest(math.nan, 0, math.nan, math.nan, math.nan)
    # The whitener's rows span what only these columns explain, so no refit is needed.
    rows = fit.solution.whitener[1:][kept]
    directions, _ = np.linalg.qr((rows / np.linalg.norm(rows, axis=1, keepdims=True)).T)
    squares = float(np.sum((fit.solution.effects @ directions) ** 2))
    statistic = math.nan if "f_statistic" in fit.undefined else squares / len(kept) / fit.sigma**2
    p_value = float(f_sf(statistic, len(kept), fit.df_resid))
    return TermTest(squares, len(kept), statistic, p_value, squares / (fit.tss or math.nan))
