"""The added-variable plot: y against one column, with the other columns taken out of both.

The line through its points has the column's coefficient as its slope, and the fit's own residuals.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Indices, as_count
from ..errors import DataError
from ..ols import Fit


@dataclass(frozen=True, eq=False)
class AddedVariable:
    """In the data's own units. After a weighted fit, the line is the weighted one through the origin."""

    x: Array
    y: Array
    slope: float
    reason: str | None = None  # "aliased" if the other columns leave nothing of this one; all is then nan


def added_variable(fit: Fit, column: int, rows: Indices | None = None) -> AddedVariable:
    """The points for a column of X, at all the fitted rows or the given ones, without fitting again."""
    if (column := as_count(column, "column", 0)) >= fit.X.shape[1]:
        raise DataError("bad_parameter", f"column must be an index below {fit.X.shape[1]}")
    picked = slice(None) if rows is None else rows
    residuals, solution = fit.residuals[picked], fit.solution
    if column in fit.aliased:
        return AddedVariable(np.nan * residuals, np.nan * residuals, np.nan, "aliased")
    # The column's row of the whitener is the direction that is orthogonal to all the other columns.
    direction, x = solution.whitener[column + 1], np.empty(len(residuals))
    for block, whitened in solution.whitened(fit.X[picked]):
        x[block] = whitened @ (direction / (direction @ direction))
    slope = float(fit.coef[column])
    return AddedVariable(x, residuals + slope * x, slope)
