"""Time linreg_core beside scikit-learn, statsmodels, glmnet and adelie, and print Markdown tables.

    python -m benchmarks.core [filter ...]

A filter picks rows by section or shape, such as `lasso`, `5000x50` or `ols:442x10`. Contenders take turns
with the same threads, from raw arrays to result, and the best time of each counts. glmnet and adelie run
in their own processes, found through RSCRIPT and ADELIE_PYTHON, and are skipped if absent.
"""

import argparse
import os
import platform
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import sklearn
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn import linear_model
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import PredefinedSplit
from statsmodels.tools.sm_exceptions import SingularMatrixWarning
from threadpoolctl import threadpool_info

import linreg_core as core
from benchmarks.core_tables import BUNDLED, SHAPED, Data, gaussian, housing, monthly_series
from benchmarks.outside_peers import ADELIE, GLMNET, Peer
from linreg_core.arrays import Array

SECONDS_A_ROW = 1.5
VERDICTS = {True: "yes", False: "**no**", None: "no peer"}

Row = tuple[list[str], bool | None]  # the cells, and whether the target is met, if there is a peer to tell
Table = tuple[str, Callable[[], Data]]  # what kind of table, and how to make it


def gaussians(*shapes: tuple[int, int]) -> list[Table]:
    return [("", partial(gaussian, m, n)) for m, n in shapes]


def shaped(m: int) -> list[Table]:
    return [(name, partial(make, m)) for name, make in SHAPED.items()]


TALL = gaussians((442, 10), (5_000, 50), (2_000, 300), (100_000, 50), (1_000_000, 20))
WIDE = gaussians((100, 1_000))
HOUSING: Table = ("Housing, with all dummies", partial(housing, 2_930))
MONTHLY: Table = ("Year, year² and all months", partial(monthly_series, 144))
MANY_COLUMNS = [*WIDE, *gaussians((200, 5_000), (2_000, 1_000)), HOUSING]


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


def least_squares(X: Array, y: Array, target: float | None = None) -> Row:
    def ours() -> tuple[core.Fit, Array]:
        fit = core.fit_ols(X, y)
        return fit, fit.std_errors

    def statsmodels() -> tuple[Any, Array]:
        fit = sm.OLS(y, sm.add_constant(X)).fit()
        return fit, fit.bse

    times, ((fit, errors), model, (other, other_errors)) = race(
        ours, lambda: linear_model.LinearRegression().fit(X, y), statsmodels
    )
    # Of dependent columns the peers take a different mixture, so there only the fitted values can agree.
    assert_allclose(fit.fitted, other.fittedvalues, atol=1e-4 * y.std())
    assert np.square(y - model.predict(X)).sum() > fit.rss * (1 - 1e-9)
    if not fit.aliased:
        assert_allclose([fit.theta, errors], [other.params, other_errors], rtol=1e-5)
    return speed_row(times, target or (5 if len(y) >= 100_000 else 2))


def hard_least_squares(X: Array, y: Array) -> Row:
    """Two cases for the precise second pass, beside scikit-learn, the faster peer at these shapes."""
    tiny = y - X[:, -1] * core.fit_ols(X, y).coef[-1] * (1 - 1e-4)
    collinear = X.copy()
    collinear[:, -1] = X[:, 0] + 1e-3 * X[:, -1]
    (first, second, theirs), (_, got, model) = race(
        lambda: core.fit_ols(X, tiny).std_errors,
        lambda: core.fit_ols(collinear, y).coef,
        lambda: linear_model.LinearRegression().fit(collinear, y),
    )
    assert_allclose(got, model.coef_, rtol=1e-5)
    cells = [ms(first), ms(second), ms(theirs), f"{theirs / first:.1f}×, {theirs / second:.1f}×", "5×"]
    return cells, theirs >= 5 * max(first, second)


def lasso(X: Array, y: Array) -> Row:
    alphas = core.lasso_path(X, y).alphas / 2
    times, (got, descent, (knots, _, exact)) = race(
        lambda: core.lasso_path(X, y),
        lambda: linear_model.lasso_path(*standardized(X, y), alphas=alphas),
        lambda: linear_model.lars_path(
            *standardized(X, y), Gram="auto", method="lasso", alpha_min=alphas[-1], max_iter=10_000
        ),
    )
    want = np.array([np.interp(alphas, knots[::-1], coefs[::-1]) for coefs in exact]).T
    assert_allclose(got.scaled_coefs, want, atol=1e-4)
    # Coordinate descent stops early, so its fits agree where its coefficients may not.
    assert_allclose(standardized(X[:5000], y)[0] @ (got.scaled_coefs.T - descent[1]), 0, atol=0.05 * y.std())
    return speed_row(times, 2)


def cross_validation(X: Array, y: Array) -> Row:
    m, n = X.shape
    Z, folds = standardized(X, y)[0], PredefinedSplit(core.fold_labels(m, 10, 0))
    # LassoCV cannot standardize within a fold, so both get standardized columns and leave them as they are.
    alphas = core.lasso_path(Z, y, standardize=False).alphas / 2
    times, (got, want) = race(
        lambda: core.cross_validate(Z, y, penalty="lasso", standardize=False),
        lambda: linear_model.LassoCV(alphas=alphas, cv=folds).fit(Z, y),
    )
    assert_allclose(got.mean_mse, want.mse_path_.mean(axis=1), rtol=0.01 if m > n else 0.15)
    return speed_row(times, 10 if m > n else 2)


def against_outside_peers(X: Array, y: Array, task: str, peers: list[Peer]) -> Row:
    """The peers get our α and our folds. They stop at their default tolerance, where ours is exact."""
    path = core.lasso_path(X, y)
    if task == "path":
        (ours,), _ = race(lambda: core.lasso_path(X, y))
        got, slack = core.moments(X, y).r2(path.coefs, path.intercepts), 0.005
    else:
        # cv.glmnet also fits the path to all rows.
        (ours,), ((validation, _),) = race(
            lambda: (core.cross_validate(X, y, penalty="lasso"), core.lasso_path(X, y))
        )
        got, slack = validation.mean_mse, 0.15 * validation.mean_mse
    times = {}
    for peer in peers:
        if peer.is_present:
            times[peer.name], want = peer.run(task, X, y, path.alphas, SECONDS_A_ROW)
            assert (np.abs(got - want) <= slack).all(), f"{peer.name} disagrees"
    cells = [ms(ours), *(ms(times[peer.name]) if peer.name in times else "absent" for peer in peers)]
    if not times:
        return [*cells, "", "2×"], None
    verdict, met = speed_row([ours, *times.values()], 2)
    return [*cells, *verdict[-2:]], met


def elastic_net(X: Array, y: Array) -> Row:
    times, _ = race(
        lambda: core.elastic_net_path(X, y),
        lambda: core.lasso_path(X, y),
        lambda: core.cross_validate(X, y, penalty="elastic_net"),
        lambda: core.cross_validate(X, y, penalty="lasso"),
    )
    path, validation = times[0] / times[1], times[2] / times[3]
    return [*map(ms, times), f"{path:.1f}×, {validation:.1f}×", "≤ 1×"], max(path, validation) <= 1


def ridge(X: Array, y: Array) -> Row:
    m = len(y)
    # On the largest tables every tenth α stands for the loop: each fit costs the same.
    stride = 10 if m >= 100_000 else 1
    alphas = core.ridge_path(X, y).alphas[::stride]

    def loop() -> list[Array]:
        Z, centred = standardized(X, y)
        started = time.perf_counter()
        coefs = [linear_model.Ridge(alpha=alpha * m).fit(Z, centred).coef_ for alpha in alphas]
        fits.append(time.perf_counter() - started)
        return coefs

    fits: list[float] = []
    times, (got, want) = race(lambda: core.ridge_path(X, y), loop)
    assert_allclose(got.scaled_coefs[::stride], want, atol=1e-7)
    return speed_row([times[0], times[1] + (stride - 1) * min(fits)], 20)


def one_pass(X: Array, y: Array) -> Row:
    (ours, product), _ = race(lambda: core.ridge_path(X, y), lambda: X.T @ X)
    return [ms(ours), ms(product), f"{ours / product:.1f}×", "≤ 3×"], ours <= 3 * product


def after_the_pass(X: Array, y: Array) -> Row:
    def work(sums: core.Moments) -> list[Callable[[], Any]]:
        loss, axis = core.quadratic_loss(sums, standardize=True), np.linspace(-5, 5, 100)
        rates = loss.max_stable_rate * np.geomspace(1e-3, 1.5, 100)
        return [
            lambda: loss.surface(1, 2, axis, axis),
            lambda: core.descend(loss, learning_rate=loss.best_rate, steps=1000, tol=0),
            lambda: core.sweep_rates(loss, rates, steps=5000),
        ]

    times, _ = race(*work(core.moments(X[:1000], y[:1000])), *work(core.moments(X, y)))
    cells = [f"{ms(few)} / {ms(many)}" for few, many in zip(times[:3], times[3:], strict=True)]
    ratio = sum(times[3:]) / sum(times[:3])
    return [*cells, f"{ratio:.2f}×", "≤ 1.25×"], ratio <= 1.25


def growth(X: Array, y: Array) -> Row:
    m = len(y)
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
    tables: list[Table]
    measure: Callable[[Array, Array], Row]


LEAST_SQUARES = ["Ours", "scikit-learn (no errors)", "statsmodels", "Speed-up"]
SECTIONS = {
    "ols": Section("Least squares with standard errors", LEAST_SQUARES, TALL, least_squares),
    "real": Section(
        "Least squares with dependent or ill-conditioned columns",
        LEAST_SQUARES,
        [*shaped(150_000), HOUSING],
        partial(least_squares, target=2),
    ),
    "textbook": Section(
        "Least squares at textbook sizes",
        LEAST_SQUARES,
        [*BUNDLED.items(), MONTHLY, *shaped(100), *shaped(1_000), *shaped(10_000)],
        partial(least_squares, target=1),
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
    "glmnet": Section(
        "Lasso path on many columns",
        ["Ours", "glmnet", "adelie", "Speed-up"],
        MANY_COLUMNS,
        partial(against_outside_peers, task="path", peers=[GLMNET, ADELIE]),
    ),
    "cv.glmnet": Section(
        "10-fold lasso cross-validation on many columns",
        ["Ours", "`cv.glmnet`", "Speed-up"],
        MANY_COLUMNS,
        partial(against_outside_peers, task="cv", peers=[GLMNET]),
    ),
    "elastic": Section(
        "The elastic net against the lasso",
        ["Path", "The lasso's", "10-fold cross-validation", "The lasso's", "Cost"],
        MANY_COLUMNS[2:],
        elastic_net,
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


def markdown(name: str, section: Section, filters: list[str]) -> Iterator[str]:
    heading = [
        f"\n### {section.title}\n\n| Table | {' | '.join(section.columns)} | Target | Met |",
        "|---" + "|--:" * (len(section.columns) + 1) + "|---|",
    ]
    # A shape is known only once its table is made.
    shapes = {word.removeprefix(f"{name}:") for word in filters} - set(SECTIONS)
    everything = not filters or name in filters
    for kind, make in section.tables if everything or any(":" not in shape for shape in shapes) else []:
        X, y = make()
        if everything or f"{len(y)}x{X.shape[1]}" in shapes:
            cells, met = section.measure(X, y)
            label = f"{kind}, " * bool(kind) + f"{len(y):,}×{X.shape[1]:,}"
            yield from heading
            heading = []
            yield f"| {label} | {' | '.join(cells)} | {VERDICTS[met]} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("filters", nargs="*", help=f"sections: {', '.join(SECTIONS)}")
    filters = parser.parse_args().filters
    warnings.simplefilter("ignore", ConvergenceWarning)
    warnings.simplefilter("ignore", SingularMatrixWarning)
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
    for peer in GLMNET, ADELIE:
        if not peer.is_present:
            print(f"\n{peer.name} is absent and is skipped: {peer.advice}.")
    for name, section in SECTIONS.items():
        for line in markdown(name, section, filters):
            print(line, flush=True)


if __name__ == "__main__":
    main()
