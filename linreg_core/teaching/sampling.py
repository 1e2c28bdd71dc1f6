"""Many samples from one true line: how far the fitted slope strays, and how often its interval holds it."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Mask
from ..distributions import t_critical

SAMPLES = 100


@dataclass(frozen=True, eq=False)
class Samples:
    """Every sample has the same x and fresh noise."""

    x: Array  # (m,)
    y: Array  # (SAMPLES, m)
    true_slope: float
    true_error: float  # σ of the slope over endless samples: σ / √Σ(x − x̄)²
    slopes: Array  # (SAMPLES,)
    margins: Array  # half the width of each interval

    @property
    def caught(self) -> Mask:
        return np.abs(self.slopes - self.true_slope) <= self.margins


def spread_like(x: Array, rows: int) -> Array:
    """`rows` values that are spread as x is: its evenly spaced quantiles, or its range if those all tie."""
    values = np.quantile(x, (np.arange(rows) + 0.5) / rows)
    return values if values[0] < values[-1] else np.linspace(x.min(), x.max(), rows)


def draw_samples(x: Array, theta: Array, sigma: float, level: float, seed: int) -> Samples:
    """y = θ₀ + θ₁·x + σ·ε, again and again, each fitted with a t interval for its slope."""
    noise = sigma * np.random.default_rng(seed).normal(size=(SAMPLES, len(x)))
    dx = x - x.mean()
    # A fit is linear in y, so the noise alone gives the slope's error, with no digits lost to a large θ₀.
    errors = noise @ dx / (dx @ dx)
    residuals = noise - noise.mean(axis=1, keepdims=True) - np.outer(errors, dx)
    std_errors = np.sqrt(np.vecdot(residuals, residuals) / (len(x) - 2) / (dx @ dx))
    return Samples(
        x,
        theta[0] + theta[1] * x + noise,
        float(theta[1]),
        float(sigma / np.sqrt(dx @ dx)),
        theta[1] + errors,
        t_critical(level, len(x) - 2) * std_errors,
    )


def running_histogram(values: Array, edges: Array) -> Array:
    """Row k counts the first k + 1 values in each bin. The end bins take what lies beyond them."""
    bins = np.clip(np.searchsorted(edges, values, side="right") - 1, 0, len(edges) - 2)
    return np.cumsum(np.eye(len(edges) - 1)[bins], axis=0)
