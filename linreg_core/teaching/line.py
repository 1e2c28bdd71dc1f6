"""The least-squares line: against one set by hand, as a system to solve, and the row that moves it most."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..moments import Moments
from ..ols import Fit, fit_ols
from ..stats.diagnostics import diagnose


def line_mse(fit: Fit, moments: Moments, intercept: float, slope: float) -> float:
    """The least MSE plus what this line adds to it, which keeps its digits beside an exact fit."""
    lift = intercept + slope * moments.x_mean[0] - moments.y_mean
    mse = fit.mse + lift**2 + ((slope - fit.coef[0]) * moments.x_scale[0]) ** 2
    return float(mse) if mse > 1e-28 * (moments.y_mean**2 + moments.yy / moments.rows) else 0.0


def line_r2(fit: Fit, mse: float) -> float:
    """R² of a line with this MSE on the fit's rows: below 0 if it does worse than the mean."""
    return np.nan if "r2" in fit.undefined else 1 - mse * fit.rows / fit.tss


def closeness(fit: Fit, mse: float) -> str:
    """A line with this MSE is "matched" within 0.1% of the least, "close" within 1%, or else "behind".

    Beside an exact fit, a line is matched once it leaves a hundred-thousandth of y's variance.
    """
    if "p_values" in fit.undefined:
        return "matched" if mse <= 1e-5 * fit.tss / fit.rows else "behind"
    return "matched" if mse <= 1.001 * fit.mse else "close" if mse <= 1.01 * fit.mse else "behind"


def poor_slope(moments: Moments) -> float:
    """Too flat, and far enough from the best to leave a quarter of y's variance more than that does."""
    best = float(moments.xy[0] / moments.xx[0, 0])
    unit = float(np.sqrt(moments.yy / moments.xx[0, 0])) or 1 / float(moments.x_scale[0])
    return best - float(np.copysign(max(0.7 * abs(best), 0.5 * unit), best))


def normal_system(moments: Moments) -> tuple[Array, Array]:
    """X_bᵀX_b and X_bᵀy."""
    means = np.r_[1, moments.x_mean, moments.y_mean]
    sums = np.pad(moments.products, (1, 0)) + moments.rows * np.outer(means, means)
    sizes = np.sqrt(sums.diagonal())
    sums[np.abs(sums) < 1e-15 * np.outer(sizes, sizes)] = 0  # mere rounding
    return sums[:-1, :-1], sums[:-1, -1]


@dataclass(frozen=True, eq=False)
class Influence:
    """The row with the largest Cook's distance."""

    row: int
    leverage: float
    average_leverage: float
    without: Fit

    @property
    def finding(self) -> str:
        """It is "alone" if no other row says anything about the slope, and otherwise "influential"."""
        return "alone" if self.without.aliased else "influential"


def most_influential(fit: Fit) -> Influence | None:
    """None for an exact fit, which no row moves."""
    if "p_values" in fit.undefined:
        return None
    found = diagnose(fit)
    # Cook's distance is undefined for a row that alone decides the slope.
    row = int(np.nan_to_num(found.cooks_distance, nan=np.inf).argmax())
    without = fit_ols(np.delete(fit.X, row, axis=0), np.delete(fit.y, row))
    return Influence(row, float(found.leverage[row]), fit.rank / fit.rows, without)
