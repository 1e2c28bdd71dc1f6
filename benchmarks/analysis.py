"""Time an analyst's fits beside statsmodels, pyfixest and scikit-learn, and print a Markdown table.

    python -m benchmarks.analysis [filter ...]

Filters pick rows by fit, table or size, such as `clustered`, `wages` or `5000`; a row must match them all.
Contenders take turns in one process, from the data to coefficients and their errors, and the best time of
each counts. Their answers must agree. pyfixest is skipped if it is not installed.
"""

import argparse
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from importlib.metadata import version
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.linear_model import LinearRegression, enet_path

import linreg_core as core
from benchmarks.core import ms, race
from linreg_core.arrays import Array

try:
    from pyfixest import feols
except ModuleNotFoundError:
    feols = None

PEERS = ["statsmodels", "pyfixest", "scikit-learn"]
SIZES = [5_000, 1_000_000]
TARGET = 2
LAGS = 12


@dataclass(frozen=True)
class Table:
    features: pd.DataFrame
    y: Array
    weights: Array
    groups: np.ndarray

    @cached_property
    def X(self) -> Array:
        return self.features.to_numpy(float)

    @cached_property
    def with_ones(self) -> Array:
        return sm.add_constant(self.X)

    @cached_property
    def frame(self) -> pd.DataFrame:
        extras = {"y": self.y, "weight": self.weights, "group": self.groups, "time": np.arange(len(self.y))}
        return self.features.astype(float).assign(**extras)


def wages(rows: int) -> Table:
    """A panel of workers over eight years, sorted by worker: a square, traits and year dummies."""
    rng, worker, year = np.random.default_rng(0), np.arange(rows) // 8, np.arange(rows) % 8
    schooling, start, south = (rng.integers(*span, rows)[worker] for span in [(6, 19), (0, 30), (0, 2)])
    features = pd.DataFrame({"schooling": schooling, "exper": start + year, "exper2": (start + year) ** 2})
    features = features.assign(south=south, married=rng.random(rows) < 0.4, union=rng.random(rows) < 0.2)
    features = features.join(pd.get_dummies(year, prefix="year", drop_first=True))
    y = features.to_numpy(float)[:, :6] @ [0.09, 0.05, -0.001, -0.1, 0.1, 0.2] + 0.02 * year
    y += 0.3 * rng.normal(size=rows)[worker] + 0.3 * rng.standard_t(5, rows)
    return Table(features, np.round(y, 4), rng.integers(500, 3000, rows).astype(float), 13 + 7 * worker)


def sales(rows: int) -> Table:
    """Orders in time order from 60 shops: skewed amounts, a year, and categories with rare levels."""
    rng, shares = np.random.default_rng(1), 0.6 ** np.arange(10)
    price = np.round(rng.lognormal(3, 0.6, rows), 2)
    features = pd.DataFrame({"price": price, "rival": np.round(price * rng.normal(1, 0.1, rows), 2)})
    features = features.assign(year=np.sort(rng.integers(2015, 2025, rows)), items=1 + rng.poisson(2, rows))
    for name, levels in [
        ("weekday", rng.integers(7, size=rows)),
        ("line", rng.choice(10, rows, p=shares / shares.sum())),
    ]:
        features = features.join(pd.get_dummies(levels, prefix=name, drop_first=True))
    y = features.to_numpy(float) @ rng.normal(1, 1, features.shape[1]) + price * rng.normal(size=rows)
    return Table(features, np.round(y, 2), 1 / price**2, rng.integers(60, size=rows))


@dataclass(frozen=True)
class Contenders:
    """Each contender returns the same numbers, or the first of them. A peer may do one `repeats`-th part."""

    ours: Callable[[], Any]
    peers: dict[str, Callable[[], Any]]
    check: Callable[[Any, Any], None] = field(
        default=lambda got, want: assert_allclose(got[: len(want)], want, rtol=1e-5)
    )
    repeats: float = 1


def least_squares(
    table: Table,
    errors: core.Errors | None = None,
    *,
    weighted: bool = False,
    intercept: bool = True,
    statsmodels: dict[str, Any] | None = None,
    pyfixest: dict[str, Any] | None = None,
) -> Contenders:
    X, y, weights = table.X, table.y, table.weights if weighted else None
    design, frame = table.with_ones if intercept else X, table.frame
    formula = f"y ~ {' + '.join(table.features)}{'' if intercept else ' - 1'}"

    def ours() -> Array:
        fit = core.fit_ols(X, y, intercept=intercept, weights=weights)
        return np.append(fit.theta, fit.covariance(errors).std_errors)

    def by_statsmodels() -> Array:
        fit = (sm.WLS(y, design, weights) if weighted else sm.OLS(y, design)).fit(**statsmodels or {})
        return np.append(fit.params, fit.bse)

    def by_pyfixest() -> Array:
        options = {"vcov": "iid", "lean": True, "copy_data": False} | (pyfixest or {})
        fit = feols(formula, frame, weights="weight" if weighted else None, **options)
        return np.append(fit.coef(), fit.se())

    def by_sklearn() -> Array:
        fit = LinearRegression(fit_intercept=intercept).fit(X, y, weights)
        return np.append([fit.intercept_] * intercept, fit.coef_)

    peers = {"statsmodels": by_statsmodels} | ({"pyfixest": by_pyfixest} if feols else {})
    return Contenders(ours, peers | ({} if errors else {"scikit-learn": by_sklearn}))


def hc1(table: Table) -> Contenders:
    return least_squares(table, core.HC1(), statsmodels={"cov_type": "HC1"}, pyfixest={"vcov": "HC1"})


def clustered(table: Table) -> Contenders:
    options = {"cov_type": "cluster", "cov_kwds": {"groups": table.groups}}
    return least_squares(
        table, core.Clustered(table.groups), statsmodels=options, pyfixest={"vcov": {"CRV1": "group"}}
    )


def newey_west(table: Table) -> Contenders:
    return least_squares(
        table,
        core.NeweyWest(LAGS),
        statsmodels={"cov_type": "HAC", "cov_kwds": {"maxlags": LAGS, "use_correction": True}},
        pyfixest={"vcov": "NW", "vcov_kwargs": {"lag": LAGS, "time_id": "time"}},
    )


def bootstrap(table: Table) -> Contenders:
    """No peer has a pairs bootstrap, so each refits one resample, and its time is multiplied."""
    X, y, rng = table.X, table.y, np.random.default_rng(0)
    errors = core.Bootstrap(1000 if len(y) < 100_000 else 200)

    def ours() -> tuple[Array, Array]:
        fit = core.fit_ols(X, y)
        return fit.coef, fit.covariance(errors).inference().std_errors[1:]

    def by_statsmodels() -> Array:
        rows = rng.integers(len(y), size=len(y))
        return sm.OLS(y[rows], table.with_ones[rows]).fit().params[1:]

    def by_sklearn() -> Array:
        rows = rng.integers(len(y), size=len(y))
        return LinearRegression().fit(X[rows], y[rows]).coef_

    def check(got: tuple[Array, Array], resampled: Array) -> None:
        assert (np.abs(resampled - got[0]) < 6 * got[1]).all()

    return Contenders(
        ours, {"statsmodels": by_statsmodels, "scikit-learn": by_sklearn}, check, errors.resamples
    )


def elastic_net(table: Table) -> Contenders:
    """The path of 100 α on standardized columns. scikit-learn stops at its default, looser, tolerance."""
    X, y = table.X, table.y
    alphas = core.sklearn_alpha("elastic_net", 1, len(y)) * core.elastic_net_path(X, y).alphas

    def by_sklearn() -> Array:
        Z = X - X.mean(axis=0)
        Z /= np.sqrt(np.einsum("ij,ij->j", Z, Z) / len(Z))
        return enet_path(Z, y - y.mean(), alphas=alphas, l1_ratio=core.sklearn_l1_ratio())[1].T

    def check(got: Array, want: Array) -> None:
        assert_allclose(got, want, atol=0.05 * np.abs(want).max())

    return Contenders(lambda: core.elastic_net_path(X, y).scaled_coefs, {"scikit-learn": by_sklearn}, check)


def forward(table: Table) -> Contenders:
    """We order all the terms. scikit-learn, which refits for each candidate, picks only the first."""
    X, y, everything = table.X, table.y, np.arange(len(table.y))
    selector = SequentialFeatureSelector(
        LinearRegression(), n_features_to_select=1, cv=[(everything, everything)]
    )
    return Contenders(
        lambda: core.select_terms(core.moments(X, y), method="forward").terms[-1],
        {"scikit-learn": lambda: selector.fit(X, y).get_support(indices=True)},
    )


def best_subset(table: Table) -> Contenders:
    """No peer has this, so each fits one subset of half the terms, and its time is multiplied by 2ⁿ."""
    X, y, terms = table.X, table.y, table.X.shape[1]

    def ours() -> core.Selection:
        return core.select_terms(core.moments(X, y), method="best_subset")

    half = list(ours().terms[terms // 2])
    peers = {
        "statsmodels": lambda: sm.OLS(y, sm.add_constant(X[:, half])).fit().params[1:],
        "scikit-learn": lambda: LinearRegression().fit(X[:, half], y).coef_,
    }
    return Contenders(
        ours, peers, lambda got, want: assert_allclose(got.coefs[len(half), half], want, rtol=1e-5), 2**terms
    )


FITS: dict[str, Callable[[Table], Contenders]] = {
    "weights": partial(least_squares, weighted=True),
    "no-intercept": partial(least_squares, intercept=False),
    "hc1": hc1,
    "clustered": clustered,
    "newey-west": newey_west,
    "bootstrap": bootstrap,
    "elastic-net": elastic_net,
    "forward": forward,
    "best-subset": best_subset,
}


def measure(contenders: Contenders) -> list[str]:
    (ours, *others), (got, *answers) = race(contenders.ours, *contenders.peers.values())
    for answer in answers:
        contenders.check(got, answer)
    times = {
        name: seconds * contenders.repeats for name, seconds in zip(contenders.peers, others, strict=True)
    }
    ratio, mark = min(times.values()) / ours, "≈" if contenders.repeats > 1 else ""
    cells = [mark + ms(times[name]) if name in times else "" for name in PEERS]
    return [ms(ours), *cells, f"{mark}{ratio:,.1f}×", "yes" if ratio >= TARGET else "**no**"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("filters", nargs="*", help=f"fits: {', '.join(FITS)}; tables: wages, sales")
    filters = set(parser.parse_args().filters)
    warnings.simplefilter("ignore")
    present = [name for name in ["numpy", *PEERS] if name != "pyfixest" or feols]
    print(f"Times in ms. {', '.join(f'{name} {version(name)}' for name in present)}.")
    print("scikit-learn gives no standard errors. ≈ marks one fit's time multiplied by the number needed.")
    if not feols:
        print("pyfixest is not installed, so it is skipped.")
    print(f"\n| Fit | Table | Ours | {' | '.join(PEERS)} | Speed-up | Met |\n|---|---|{'--:|' * 5}---|")
    for rows in SIZES:
        for make in (wages, sales):
            if wanted := [name for name in FITS if filters <= {name, make.__name__, str(rows)}]:
                table = make(rows)
            for name in wanted:
                shape = f"{make.__name__}, {rows:,}×{table.X.shape[1]}"
                print(f"| {name} | {shape} | {' | '.join(measure(FITS[name](table)))} |", flush=True)


if __name__ == "__main__":
    main()
