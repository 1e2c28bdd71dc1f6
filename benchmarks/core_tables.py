"""The tables that the core is timed on: the bundled examples, and generated ones shaped like real data."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
import pandas as pd

from linreg_core.arrays import Array

Data = tuple[Array, Array]
EXAMPLES = Path(__file__).parents[1] / "assets" / "examples"


@lru_cache(maxsize=2)
def gaussian(m: int, n: int) -> Data:
    """Features that correlate at 0.5, each with its own mean and scale. A tenth (at least 5) matter."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(m, n))
    X += rng.normal(size=(m, 1))
    coef = rng.normal(size=n) * (np.arange(n) < max(5, min(m, n) // 10))
    y = 5 + X @ coef + 2 * rng.normal(size=m)
    X += rng.uniform(-10, 10, size=n)
    X *= rng.uniform(0.5, 20, size=n)
    return X, y


def example(name: str, target: str) -> Data:
    """A bundled table, with a dummy for every level of its categories."""
    frame = pd.get_dummies(pd.read_csv(EXAMPLES / f"{name}.csv").dropna()).astype(float)
    return frame.drop(columns=target).to_numpy(), frame[target].to_numpy()


def _amounts(rng: np.random.Generator, m: int, n: int) -> Array:
    """Skewed, correlated and rounded to cents, like prices."""
    return np.round(np.exp(4 + 0.5 * rng.normal(size=(m, n)) + 0.4 * rng.normal(size=(m, 1))), 2)


def _dummies(rng: np.random.Generator, m: int, levels: int, decay: float = 1.0) -> Array:
    """A column for every level. Each is `decay` times as common as the one before, and occurs."""
    shares = decay ** np.arange(levels)
    picked = rng.choice(levels, size=m, p=shares / shares.sum())
    picked[rng.choice(m, levels, replace=False)] = np.arange(levels)
    return np.eye(levels)[picked][:, rng.permutation(levels)]


def _with_target(rng: np.random.Generator, *parts: Array) -> Data:
    X = np.column_stack(parts)
    signal = X @ (rng.normal(size=X.shape[1]) * rng.integers(2, size=X.shape[1]) / (X.std(axis=0) + 0.3))
    return X, np.round(100 + signal + signal.std() * rng.normal(size=len(X)), 2)


def full_dummy_sets(m: int) -> Data:
    rng = np.random.default_rng(1)
    return _with_target(rng, _amounts(rng, m, 4), *(_dummies(rng, m, levels) for levels in (2, 4, 12)))


def total_beside_parts(m: int) -> Data:
    rng = np.random.default_rng(2)
    parts = _amounts(rng, m, 4)
    return _with_target(rng, parts, np.round(parts.sum(axis=1), 2), _amounts(rng, m, 10))


def constant_column(m: int) -> Data:
    rng = np.random.default_rng(3)
    return _with_target(rng, _amounts(rng, m, 5), np.full(m, 2024.0), _amounts(rng, m, 9))


def year_and_square(m: int) -> Data:
    rng = np.random.default_rng(4)
    year = np.sort(rng.integers(1990, 2025, size=m)).astype(float)
    return _with_target(rng, year, year**2, _amounts(rng, m, 13) * 1.02 ** (year[:, None] - 1990))


def rare_levels(m: int) -> Data:
    """The level left out as the reference is one of the rarest."""
    rng = np.random.default_rng(5)
    dummies = _dummies(rng, m, 30, decay=0.6)
    return _with_target(rng, _amounts(rng, m, 5), np.delete(dummies, dummies.sum(axis=0).argmin(), axis=1))


def near_copy(m: int) -> Data:
    """One quantity in two units, each rounded."""
    rng = np.random.default_rng(6)
    amounts = _amounts(rng, m, 14)
    return _with_target(rng, amounts, np.round(amounts[:, 0] * 2.54, 2))


def monthly_series(m: int) -> Data:
    """A curved trend and a dummy for every month: ill-conditioned and dependent at once."""
    years, months = np.divmod(np.arange(m), 12)
    return _with_target(np.random.default_rng(8), 1950.0 + years, (1950.0 + years) ** 2, np.eye(12)[months])


def housing(m: int) -> Data:
    """Like the Ames data: areas with their totals, years, and 43 categories with rare and shared levels."""
    rng = np.random.default_rng(7)
    areas = np.round(10 * _amounts(rng, m, 6)) * (rng.random((m, 6)) < 0.7)
    numbers = [areas, areas[:, :3].sum(axis=1), areas[:, 3:].sum(axis=1), _amounts(rng, m, 12)]
    numbers += [rng.integers(1900, 2010, size=(m, 3)).astype(float), rng.poisson(2, (m, 13)).astype(float)]
    categories = [_dummies(rng, m, levels, 0.1 ** (2.5 / levels)) for levels in rng.integers(2, 11, size=43)]
    no_garage = rng.random((m, 1)) < 0.05
    categories[:4] = [np.hstack([dummies * ~no_garage, no_garage]) for dummies in categories[:4]]
    return _with_target(rng, *numbers, *categories)


SHAPED: dict[str, Callable[[int], Data]] = {
    "Full sets of dummies": full_dummy_sets,
    "A total beside its parts": total_beside_parts,
    "A constant column": constant_column,
    "Year and year²": year_and_square,
    "Rare levels": rare_levels,
    "One quantity in two units": near_copy,
}
TARGETS = {
    "engel": "food",
    "penguins": "body_mass",
    "diabetes": "progression",
    "galton": "height",
    "saratoga": "price",
}
BUNDLED = {name: partial(example, name, target) for name, target in TARGETS.items()}
