"""Exact rational answers and awkward data for the core's tests."""

import math
from fractions import Fraction

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)
seeds = st.integers(0, 2**32 - 1)
rational = np.vectorize(Fraction, otypes=[object])


def with_ones(X, intercept=True):
    return np.column_stack([np.ones(len(X)), X]) if intercept else X


def exact_gram(table, weights=None):
    """tableᵀ·diag(weights)·table as Fractions. Floats are integers times powers of two, quicker to sum."""
    columns = [*table.T.tolist(), [1.0] * len(table) if weights is None else weights.tolist()]
    ratios = [[value.as_integer_ratio() for value in column] for column in columns]
    units = np.array([max(bottom for _, bottom in column) for column in ratios], dtype=object)
    whole = [
        [top * (unit // bottom) for top, bottom in column] for column, unit in zip(ratios, units, strict=True)
    ]
    whole = np.array(whole, dtype=object)
    return rational((whole[:-1] * whole[-1]) @ whole[:-1].T) / np.outer(units[:-1], units[:-1] * units[-1])


def exact_inverse(matrix):
    """Gauss-Jordan, for a positive definite matrix of Fractions."""
    size = len(matrix)
    work = np.hstack([matrix, rational(np.eye(size))])
    for k in range(size):
        row = work[k] / work[k, k]
        work = work - np.outer(work[:, k], row)
        work[k] = row
    return work[:, size:]


def exact_ols(X, y, intercept=True, weights=None):
    """θ and its standard errors, each correctly rounded."""
    gram = exact_gram(np.column_stack([with_ones(X, intercept), y]), weights)
    inverse = exact_inverse(gram[:-1, :-1])
    theta = inverse @ gram[-1, :-1]
    variance = (gram[-1, -1] - theta @ gram[-1, :-1]) / (len(y) - len(theta))
    return theta.astype(float), np.array([math.sqrt(variance * entry) for entry in inverse.diagonal()])


def correlated(m=80, n=4, seed=0):
    """Ordinary data: correlated features with their own means and scales, and noise that varies."""
    rng = np.random.default_rng(seed)
    Z = rng.normal(size=(m, n)) + rng.normal(size=(m, 1))
    y = 3 + Z @ rng.normal(size=n) + rng.normal(size=m) * np.exp(0.3 * Z[:, 0])
    return (Z + rng.uniform(-3, 3, n)) * rng.uniform(0.5, 4, n), y


def _repeated(rng, m, n):
    return rng.normal(size=(m, n))[:, rng.integers(n // 2 + 1, size=n) % n]


def _averages(rng, m, n):
    X = rng.normal(size=(m, n))
    return np.hstack([X, (X + np.roll(X, 1, axis=1)) / 2])


AWKWARD = {
    "correlated": lambda rng, m, n: rng.normal(size=(m, n)) + 30 * rng.normal(size=(m, 1)),
    "ties": lambda rng, m, n: rng.integers(-1, 2, size=(m, n)).astype(float),
    "dummies": lambda rng, m, n: np.hstack(
        [np.eye(k)[rng.permutation(m) % k] for k in rng.integers(2, 7, n // 4 + 1)]
    ),
    "duplicates": lambda rng, m, n: _repeated(rng, m, n) * rng.choice([1, -1, 0.1], size=n),
    "near duplicates": lambda rng, m, n: (
        _repeated(rng, m, n) + 10 ** rng.uniform(-13, -3) * rng.normal(size=(m, n))
    ),
    "averages": _averages,
    "low rank": lambda rng, m, n: rng.normal(size=(m, 3)) @ rng.normal(size=(3, n)),
    "powers": lambda rng, m, n: rng.uniform(size=(m, 1)) ** np.arange(1, min(n, 15) + 1),
    "wild scales": lambda rng, m, n: _repeated(rng, m, n) * 10.0 ** rng.integers(-6, 7, size=n),
}


def awkward(kind, seed):
    """A table of that kind, tall or wide, with a noisy, a tied or an exactly fitted target."""
    rng = np.random.default_rng(seed)
    m = int(rng.choice([2, 3, 8, 30, 100]))
    X = AWKWARD[kind](rng, m, int(rng.choice([1, 4, 15, 50])))
    exact = X[:, :3].sum(axis=1)
    return X, [exact + rng.normal(size=m), rng.integers(3, size=m).astype(float), exact][rng.integers(3)]
