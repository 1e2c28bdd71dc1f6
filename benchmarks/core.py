"""Time linreg_core beside scikit-learn and statsmodels, and print Markdown tables.

    python -m benchmarks.core [filter ...]

A filter picks rows by section or shape, such as `lasso`, `5000x50` or `ols:442x10`. Contenders take turns
in one process with the same threads, from raw arrays to result, and the best time of each counts.
"""

import argparse
import os
import platform
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import sklearn
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn import linear_model as peer
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import PredefinedSplit
from threadpoolctl import threadpool_info

import linreg_core as core
from linreg_core.arrays import Array

TALL = [(442, 10), (5_000, 50), (2_000, 300), (100_000, 50), (1_000_000, 20)]
WIDE = [(100, 1_000)]
SECONDS_A_ROW = 1.5

Shape = tuple[int, int]
Row = tuple[list[str], bool]  # the cells, and whether the target is met


@lru_cache(maxsize=2)
def make_data(m: int, n: int) -> tuple[Array, Array]:
    """Features that correlate at 0.5, each with its own mean and scale. A tenth (at least 5) matter."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(m, n))
    X += rng.normal(size=(m, 1))
    coef = rng.normal(size=n) * (np.arange(n) < max(5, min(m, n) // 10))
    y = 5 + X @ coef + 2 * rng.normal(size=m)
    X += rng.uniform(-10, 10, size=n)
    X *= rng.uniform(0.5, 20, size=n)
    return X, y


def race(*contenders: Callable[[], Any]) -> tuple[list[float], list[Any]]:
    """Best seconds and the result of each. Slow ones run at least once, quick ones many times between."""
    best, spent, runs = ([start] * len(contenders) for start in (np.inf, 0.0, 0))
    results: list[Any] = [None] * len(contenders)
    share = SECONDS_A_ROW / len(contenders)
    while due := [i for i, used in enumerate(spent) if used < share or (runs[i] < 3 and used < 4 * share)]:
        for i in due:
            # Two runs in a row, because numpy's and SciPy's idle threads keep spinning into the next turn.
            for _ in range(2 if spent[i] < 4 * share else 0):
                started = time.perf_counter()
                results[i] = contenders[i]()
                seconds = time.perf_counter() - started
                best[i], spent[i], runs[i] = min(best[i], seconds), spent[i] + seconds, runs[i] + 1
                if seconds > 4 * share:
                    break
    return best, results


def ms(seconds: float) -> str:
    return f"{seconds * 1e3:,.0f}" if seconds >= 0.1 else f"{seconds * 1e3:.3g}"


def speed_row(times: list[float], target: float) -> Row:
    ratio = min(times[1:]) / times[0]
    return [*map(ms, times), f"{ratio:.1f}×", f"{target:g}×"], ratio >= target


def standardized(X: Array, y: Array) -> tuple[Array, Array]:
    """What the peers' path functions need done first."""
    Z = X - X.mean(axis=0)
    Z /= np.sqrt(np.einsum("ij,ij->j", Z, Z) / len(Z))
    return Z, y - y.mean()


def least_squares(m: int, n: int) -> Row:
    X, y = make_data(m, n)

    def ours() -> tuple[Array, Array]:
        fit = core.fit_ols(X, y)
        return fit.theta, fit.std_errors

    def statsmodels() -> tuple[Array, Array]:
        fit = sm.OLS(y, sm.add_constant(X)).fit()
        return fit.params, fit.bse

    times, (got, model, want) = race(ours, lambda: peer.LinearRegression().fit(X, y), statsmodels)
    assert_allclose(got, want, rtol=1e-6)
    assert_allclose(got[0][1:], model.coef_, rtol=1e-6)
    return speed_row(times, 5 if m >= 100_000 else 2)


def hard_least_squares(m: int, n: int) -> Row:
    """The two costlier routes, beside scikit-learn, which is the faster peer at these shapes."""
    X, y = make_data(m, n)
    tiny = y - X[:, -1] * core.fit_ols(X, y).coef[-1] * (1 - 1e-4)
    collinear = X.copy()
    collinear[:, -1] = X[:, 0] + 1e-3 * X[:, -1]
    (precise, careful, theirs), (_, got, model) = race(
        lambda: core.fit_ols(X, tiny).std_errors,
        lambda: core.fit_ols(collinear, y).coef,
        lambda: peer.LinearRegression().fit(collinear, y),
    )
    assert_allclose(got, model.coef_, rtol=1e-5)
    cells = [ms(precise), ms(careful), ms(theirs), f"{theirs / precise:.1f}×, {theirs / careful:.1f}×", "5×"]
    return cells, theirs >= 5 * max(precise, careful)


def lasso(m: int, n: int) -> Row:
    X, y = make_data(m, n)
    alphas = core.lasso_path(X, y).alphas / 2
    times, (got, descent, (knots, _, exact)) = race(
        lambda: core.lasso_path(X, y),
        lambda: peer.lasso_path(*standardized(X, y), alphas=alphas),
        lambda: peer.lars_path(
            *standardized(X, y), Gram="auto", method="lasso", alpha_min=alphas[-1], max_iter=10_000
        ),
    )
    want = np.array([np.interp(alphas, knots[::-1], coefs[::-1]) for coefs in exact]).T
    assert_allclose(got.scaled_coefs, want, atol=1e-4)
    # Coordinate descent stops early, so its fits agree where its coefficients may not.
    assert_allclose(standardized(X[:5000], y)[0] @ (got.scaled_coefs.T - descent[1]), 0, atol=0.05 * y.std())
    return speed_row(times, 2)


def cross_validation(m: int, n: int) -> Row:
    X, y = make_data(m, n)
    Z, folds = standardized(X, y)[0], PredefinedSplit(core.fold_labels(m, 10, 0))
    # LassoCV cannot standardize within a fold, so both get standardized columns and leave them as they are.
    alphas = core.lasso_path(Z, y, standardize=False).alphas / 2
    times, (got, want) = race(
        lambda: core.cross_validate(Z, y, penalty="lasso", standardize=False),
        lambda: peer.LassoCV(alphas=alphas, cv=folds).fit(Z, y),
    )
    assert_allclose(got.mean_mse, want.mse_path_.mean(axis=1), rtol=0.01 if m > n else 0.15)
    return speed_row(times, 10 if m > n else 2)


def ridge(m: int, n: int) -> Row:
    X, y = make_data(m, n)
    # On the largest tables every tenth α stands for the loop: each fit costs the same.
    stride = 10 if m >= 100_000 else 1
    alphas = core.ridge_path(X, y).alphas[::stride]

    def loop() -> list[Array]:
        Z, centred = standardized(X, y)
        started = time.perf_counter()
        coefs = [peer.Ridge(alpha=alpha * m).fit(Z, centred).coef_ for alpha in alphas]
        fits.append(time.perf_counter() - started)
        return coefs

    fits: list[float] = []
    times, (got, want) = race(lambda: core.ridge_path(X, y), loop)
    assert_allclose(got.scaled_coefs[::stride], want, atol=1e-7)
    return speed_row([times[0], times[1] + (stride - 1) * min(fits)], 20)


def one_pass(m: int, n: int) -> Row:
    X, y = make_data(m, n)
    (ours, product), _ = race(lambda: core.ridge_path(X, y), lambda: X.T @ X)
    return [ms(ours), ms(product), f"{ours / product:.1f}×", "≤ 3×"], ours <= 3 * product


def after_the_pass(m: int, n: int) -> Row:
    def work(sums: core.Moments) -> list[Callable[[], Any]]:
        loss, axis = core.quadratic_loss(sums, standardize=True), np.linspace(-5, 5, 100)
        rates = loss.max_stable_rate * np.geomspace(1e-3, 1.5, 100)
        return [
            lambda: loss.surface(1, 2, axis, axis),
            lambda: core.descend(loss, learning_rate=loss.best_rate, steps=1000, tol=0),
            lambda: core.sweep_rates(loss, rates, steps=5000),
        ]

    X, y = make_data(m, n)
    times, _ = race(*work(core.moments(X[:1000], y[:1000])), *work(core.moments(X, y)))
    cells = [f"{ms(few)} / {ms(many)}" for few, many in zip(times[:3], times[3:], strict=True)]
    ratio = sum(times[3:]) / sum(times[:3])
    return [*cells, f"{ratio:.2f}×", "≤ 1.25×"], ratio <= 1.25


def growth(m: int, n: int) -> Row:
    X, y = make_data(m, n)
    (few, many), _ = race(*(lambda k=k: core.fit_ols(X[:k], y[:k]).std_errors for k in (m // 10, m)))
    tracemalloc.start()
    errors = core.fit_ols(X, y).std_errors
    share = tracemalloc.get_traced_memory()[1] / X.nbytes
    tracemalloc.stop()
    assert np.isfinite(errors).all()
    return [ms(few), ms(many), f"{many / few:.1f}×", f"{share:.1%}", "≤ 12×, ≤ 50%"], (
        many <= 12 * few and share <= 0.5
    )


@dataclass(frozen=True)
class Section:
    title: str
    columns: list[str]
    shapes: list[Shape]
    measure: Callable[[int, int], Row]


SECTIONS = {
    "ols": Section(
        "Least squares with standard errors",
        ["Ours", "scikit-learn (no errors)", "statsmodels", "Speed-up"],
        TALL,
        least_squares,
    ),
    "hard": Section(
        "Least squares on hard data",
        ["One tiny coefficient", "Nearly dependent columns", "scikit-learn", "Speed-up"],
        TALL[3:],
        hard_least_squares,
    ),
    "lasso": Section("Lasso path", ["Ours", "`lasso_path`", "`lars_path`", "Speed-up"], TALL + WIDE, lasso),
    "cv": Section(
        "10-fold lasso cross-validation", ["Ours", "`LassoCV`", "Speed-up"], TALL + WIDE, cross_validation
    ),
    "ridge": Section("Ridge path", ["Ours", "100 `Ridge` fits", "Speed-up"], TALL + WIDE, ridge),
    "pass": Section("Ridge path against one product", ["Ours", "`X.T @ X`", "Cost"], TALL[3:], one_pass),
    "descent": Section(
        "After the one pass, on 1,000 rows / on all rows",
        ["100×100 surface", "1,000 steps", "100 rates × 5,000 steps", "Cost"],
        TALL[4:],
        after_the_pass,
    ),
    "growth": Section(
        "Least squares as rows grow",
        ["A tenth of the rows", "All rows", "Cost", "Extra memory, of X"],
        TALL[3:],
        growth,
    ),
}


def table(name: str, section: Section, filters: list[str]) -> Iterator[str]:
    def is_wanted(m: int, n: int) -> bool:
        return not filters or bool({name, f"{m}x{n}", f"{name}:{m}x{n}"} & set(filters))

    shapes = [shape for shape in section.shapes if is_wanted(*shape)]
    if shapes:
        yield f"\n### {section.title}\n\n| Shape | {' | '.join(section.columns)} | Target | Met |"
        yield "|---" + "|--:" * (len(section.columns) + 1) + "|---|"
    for m, n in shapes:
        cells, met = section.measure(m, n)
        yield f"| {m:,}×{n:,} | {' | '.join(cells)} | {'yes' if met else '**no**'} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("filters", nargs="*", help=f"sections: {', '.join(SECTIONS)}")
    filters = parser.parse_args().filters
    warnings.simplefilter("ignore", ConvergenceWarning)
    pools = [pool for pool in threadpool_info() if pool["user_api"] == "blas"]
    blas = {
        f"{pool['internal_api']} ({pool.get('architecture')}, {pool['num_threads']} threads)"
        for pool in pools
    }
    print(
        f"Times in ms. {os.cpu_count()} cores, {platform.machine()}, {', '.join(sorted(blas))}, "
        f"Python {platform.python_version()}, numpy {np.__version__}, scikit-learn {sklearn.__version__}, "
        f"statsmodels {sm.__version__}."
    )
    for name, section in SECTIONS.items():
        for line in table(name, section, filters):
            print(line, flush=True)


if __name__ == "__main__":
    main()
