"""Made-up data whose true answer is known."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..correlation import pearson
from ..errors import DataError
from ..ols import fit_ols

# Each shape spans about ±5 for x in ±5, as the line does.
SHAPES = {
    "line": lambda x: x,
    "curve": lambda x: 0.4 * x**2 - 5,
    "wave": lambda x: 5 * np.sin(0.9 * x),
    "fan": lambda x: x,
}
# What looks like noise beside x alone is partly three further features; four more do nothing.
HIDDEN_WEIGHTS = np.array([0.6, -0.45, 0.3, 0, 0, 0, 0])
NOISE_WEIGHT = math.sqrt(1 - HIDDEN_WEIGHTS @ HIDDEN_WEIGHTS)
MOST_ROWS = 5000


@dataclass(frozen=True, eq=False)
class Sample:
    """X (m, 8) with x first, y (m,), and the true coefficients: nan where y is not linear in x."""

    X: Array
    y: Array
    truth: Array


def generate(rows: int, slope: float, noise: float, shape: str, outliers: int, seed: int) -> Sample:
    """y = 10 + slope·shape(x) + noise·ε. More rows add points and keep the earlier ones."""
    if shape not in SHAPES or not 1 <= rows <= MOST_ROWS:
        raise DataError("bad_parameter", f"rows must be 1 to {MOST_ROWS}, and shape one of {list(SHAPES)}")
    x = np.random.default_rng([seed, 0]).uniform(-5, 5, rows)
    draws = np.random.default_rng([seed, 1]).normal(size=(rows, len(HIDDEN_WEIGHTS) + 1))
    hidden = draws[:, 1:]
    size = noise * (1 + x / 5 if shape == "fan" else 1)
    y = 10 + slope * SHAPES[shape](x) + size * (hidden @ HIDDEN_WEIGHTS + NOISE_WEIGHT * draws[:, 0])
    # Outliers lie against the trend, so that they visibly turn the line.
    strays = slice(0, min(outliers, rows // 2))
    y[strays] -= np.copysign(12 + 3 * np.abs(draws[strays, 0]), x[strays] * (slope or 1))
    truth = np.append(slope if shape in ("line", "fan") else np.nan, noise * HIDDEN_WEIGHTS)
    return Sample(np.column_stack([x, hidden]), y, truth)


def with_correlation(sample: Sample, r: float) -> Sample:
    """The same x, scatter, mean and σ of y, mixed anew so that Pearson's r is exactly `r`."""
    x, y = sample.X[:, 0], sample.y
    before, line = pearson(x, y), fit_ols(sample.X[:, :1], y)
    scatter, spread = line.residuals, before.sd_y or 1.0
    if not before.unexplained > 1e-12:  # an exact line has no scatter of its own to keep
        scatter = fit_ols(sample.X[:, :1], sample.X[:, 1]).residuals
    size = float(np.std(scatter, ddof=1))
    keep = spread * math.sqrt(1 - r * r) / size if size else 0.0
    slope = r * spread / before.sd_x
    truth = np.append(keep * (sample.truth[0] - line.coef[0]) + slope, keep * sample.truth[1:])
    if not before.unexplained > 1e-12:
        truth[:] = np.nan
    return Sample(sample.X, before.mean_y + slope * (x - before.mean_x) + keep * scatter, truth)
