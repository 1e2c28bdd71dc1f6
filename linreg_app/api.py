"""Fitting, comparing and saving models from Python, by the same path as the page. See docs/python.md."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from linreg_app.analysis import comparison, loading, project_file
from linreg_app.analysis.calibration import x_from_y
from linreg_app.analysis.errors import ModelError
from linreg_app.analysis.fitting import Fitted, check_spec, fit_spec, refusing
from linreg_app.analysis.forecast import forecast
from linreg_app.analysis.loading import Data
from linreg_app.analysis.prediction import columns_read, predict_table
from linreg_app.analysis.project import Project
from linreg_app.analysis.spec import ModelSpec
from linreg_app.analysis.steps import Step
from linreg_app.figures.model.study import Study
from linreg_app.reporting import paper_tables, plain_text, report, script, workbook
from linreg_app.reporting.comparison import ComparisonStudy, comparison_table
from linreg_app.tables import ReadOptions
from linreg_app.texts import LANGUAGES, Texts
from linreg_core.lazy import cached_property
from linreg_core.stats.nesting import NestedComparison
from linreg_core.stats.prediction import Prediction

PathLike = str | os.PathLike[str]


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A fitted model, as `fit` gives it."""

    fitted: Fitted

    @property
    def formula(self) -> str:
        return self.fitted.spec.formula

    @property
    def features(self) -> list[str]:
        """The columns that it uses."""
        return list(self.fitted.features)

    @property
    def rows(self) -> int:
        return self.fitted.design.rows

    @property
    def r2(self) -> float:
        return self.fitted.model.r2

    @property
    def held_out_rmse(self) -> float:
        with refusing(self.fitted.spec):
            return self.fitted.model.held_out.rmse

    @property
    def alpha(self) -> float | None:
        """The penalty's strength, whether typed or chosen by cross-validation."""
        return getattr(self.fitted.model, "alpha", None)

    @property
    def data(self) -> pd.DataFrame:
        """The table after its steps, indexed by row number."""
        return self.fitted.data.frame.copy(deep=False)

    @property
    def coefficients(self) -> pd.DataFrame:
        """An aliased column has only nan, and a penalized fit only estimates."""
        fitted, found = self.fitted, self.fitted.inference
        table = pd.DataFrame(
            np.nan, ["Intercept", *map(fitted.plain_name, fitted.design.columns)], _COEFFICIENT_COLUMNS
        )
        table["estimate"] = fitted.estimates
        if found:
            table.iloc[:, 1:] = np.column_stack(
                [found.std_errors, found.t_values, found.p_values, found.lower, found.upper]
            )
        return table.iloc[1 - fitted.design.intercept :]

    @property
    def term_tests(self) -> pd.DataFrame:
        """Type II tests, and each term's generalized VIF."""
        fitted = self.fitted
        tests = [(float(test.df), test.statistic, test.p_value) for test in fitted.term_tests]
        names = list(map(fitted.plain_name, fitted.design.terms))
        table = pd.DataFrame(tests or [(np.nan,) * 3] * len(names), names, ["df", "f", "p"])
        return table.assign(vif=[inflation.vif for inflation in fitted.checks.inflations])

    def predict(self, data: Data, reading: ReadOptions | None = None) -> pd.DataFrame:
        """For each row, the prediction and the interval for one new y, in y's own units."""
        frame = loading.rows_like(self.fitted.source, columns_read(self.fitted), data, reading)
        prediction = predict_table(self.fitted, frame).prediction
        return self._predictions(prediction, data.index if isinstance(data, pd.DataFrame) else frame.index)

    def forecast(self, periods: int) -> pd.DataFrame:
        """As `predict`, for the periods after the last."""
        ahead = forecast(self.fitted, replace(self.fitted.spec, forecast=periods).forecast)
        return self._predictions(ahead.prediction, pd.Index(ahead.times, name=ahead.column))

    def calibrate(self, y: float | Sequence[float]) -> pd.Series:
        """The x, with its interval, of one sample at which these values of y were measured."""
        found = x_from_y(self.fitted, replace(self.fitted.spec, measured=_floats(y)).measured)
        return pd.Series({"x": found.x, "lower": found.lower, "upper": found.upper})

    def by(self, column: str) -> "Comparison":
        """The same model in each group of rows."""
        return Comparison(comparison.compare_groups(self.fitted, column))

    def summary(self, language: str = "en") -> str:
        return plain_text.model_text(self._study(language))

    def report(self, language: str = "en") -> str:
        """The page's report, as the text of one HTML file."""
        return report.report(self._study(language))

    def table(self, format: str = "html", language: str = "en") -> str:
        """The coefficients for a paper: "html" for Word, "latex" or "markdown"."""
        return paper_tables.model_table(Study(_texts(language), self.fitted)).text(format)

    def workbook(self, language: str = "en") -> bytes:
        """All results, as the content of an .xlsx file."""
        return workbook.workbook(self._study(language))

    def script(self, language: str = "en", kind: str = "python") -> str:
        """Code in "python" or "r" that fits the same model to `rows_csv`, saved as model_rows.csv."""
        return script.script(Study(_texts(language), self.fitted), kind)

    def rows_csv(self, language: str = "en") -> bytes:
        return script.rows_file(Study(_texts(language), self.fitted))

    def save(self, path: PathLike) -> None:
        """As a project that holds the table too."""
        source = self.fitted.source.with_models([self.fitted.spec], 0)
        Path(path).write_bytes(project_file.save(Project((source,))))

    def __repr__(self) -> str:
        return str(self.summary())

    def _repr_html_(self) -> str:
        return str(report.overview(self._study("en")))

    def _study(self, language: str) -> Study:
        return Study(_texts(language), self.fitted.complete())

    def _predictions(self, prediction: Prediction, index: pd.Index) -> pd.DataFrame:
        values = pd.DataFrame(
            np.vstack([prediction.value, prediction.row_interval]).T, index, ["prediction", "lower", "upper"]
        )
        origin = self.fitted.design.target.origin
        return (
            values
            if origin is None
            else pd.DataFrame(
                {name: origin + pd.to_timedelta(days, unit="D") for name, days in values.items()}
            )
        )


_COEFFICIENT_COLUMNS = ["estimate", "std_error", "t", "p", "lower", "upper"]


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """`f`, `p` and `r2_change` test the largest model against the one nested in it, or raise if none is."""

    found: comparison.Comparison

    @property
    def models(self) -> dict[str, Model]:
        """Refitted on the rows that they share, by number; or by level, for groups."""
        return dict(zip(self.found.names, map(Model, self.found.fits), strict=True))

    @property
    def rows(self) -> int:
        return self.found.fits[0].design.rows

    @property
    def f(self) -> float:
        return self._nested.test.statistic

    @property
    def p(self) -> float:
        return self._nested.test.p_value

    @property
    def r2_change(self) -> float:
        return self._nested.r2_change

    @property
    def table(self) -> pd.DataFrame:
        """A row for each model."""

        def measures(i: int, fit: Fitted) -> dict[str, float]:
            row = {"rows": fit.design.rows, "r2": fit.model.r2, "held_out_rmse": fit.model.held_out.rmse}
            if fit.covariance:
                row |= {"adjusted_r2": fit.covariance.fit.adjusted_r2, "aic": fit.covariance.fit.aic}
            if i in self.found.tests:
                nested = self.found.tests[i][1]
                row |= {"r2_change": nested.r2_change, "f": nested.test.statistic, "p": nested.test.p_value}
            return row

        return pd.DataFrame([measures(*pair) for pair in enumerate(self.found.fits)], list(self.found.names))

    def summary(self, language: str = "en") -> str:
        return plain_text.comparison_text(ComparisonStudy(_texts(language), self.found))

    def table_text(self, format: str = "html", language: str = "en") -> str:
        """The table for a paper: "html" for Word, "latex" or "markdown"."""
        return paper_tables.comparison_table(ComparisonStudy(_texts(language), self.found)).text(format)

    def __repr__(self) -> str:
        return str(self.summary())

    def _repr_html_(self) -> str:
        return str(report.for_notebook(comparison_table(ComparisonStudy(Texts(), self.found))))

    @property
    def _nested(self) -> NestedComparison:
        tests = self.found.tests
        if not tests:
            raise ModelError("not_nested")
        return tests[max(tests, key=lambda i: len(self.found.fits[i].model.active))][1]


@dataclass(frozen=True, eq=False)
class OpenProject:
    project: Project

    @cached_property
    def models(self) -> list[Model]:
        """Every model of every table, in the order in which they were saved."""
        return [Model(fit_spec(source, spec)) for source in self.project.sources for spec in source.specs]

    def save(self, path: PathLike) -> None:
        Path(path).write_bytes(project_file.save(self.project))


def fit(
    data: Data,
    formula: str,
    where: str | None = None,
    weights: str | None = None,
    errors: str = "classical",
    method: str = "ols",
    alpha: float | None = None,
    size: int | None = None,
    *,
    steps: Sequence[Step] = (),
    reading: ReadOptions | None = None,
    without: Sequence[int] = (),
    level: float = 0.95,
    rule: str = "min",
    seed: int = 0,
    by: str | None = None,
    forecast: int = 0,
    measured: float | Sequence[float] = (),
) -> Model:
    """Fit `formula`, such as "y ~ a * b", to a DataFrame or a file. Bad input raises a ValueError."""
    options: dict[str, Any] = {
        "level": level,
        "rule": rule,
        "seed": seed,
        "forecast": forecast,
        "alpha": alpha,
        "size": size,
    }
    spec = ModelSpec(
        formula,
        "" if where is None else where,
        tuple(map(int, np.atleast_1d(without))),
        "" if weights is None else weights,
        errors,
        method=method,
        by="" if by is None else by,
        measured=_floats(measured),
        **{name: value.item() if isinstance(value, np.generic) else value for name, value in options.items()},
    )
    if strays := [step for step in steps if not isinstance(step, Step)]:
        raise ModelError("bad_option", option="step", value=strays[0], allowed="Filter, AddColumn, SetCell")
    if spec.errors.partition(":")[0] != spec.error_kind:
        raise ModelError("wrong_method", option="errors", methods="ols, forward, best_subset")
    source = loading.source_of(data, reading)
    source = source.with_steps([*source.steps, *steps])
    spec = check_spec(source, spec)
    return Model(fit_spec(source.with_models([spec], 0), spec))


def compare(smaller: Model, larger: Model, *more: Model) -> Comparison:
    """The models side by side, on the rows that all can use."""
    if strays := [model for model in (smaller, larger, *more) if not isinstance(model, Model)]:
        raise ModelError(
            "bad_option", option="model", value=type(strays[0]).__name__, allowed="the result of fit"
        )
    return Comparison(comparison.compare_fits([model.fitted for model in (smaller, larger, *more)]))


def open_project(path: PathLike, data: Data | None = None, reading: ReadOptions | None = None) -> OpenProject:
    """With `data`, the steps and models of the project's first table are run on that table instead."""
    project = project_file.load(loading.read_bytes(path))
    if data is not None:
        first = project.sources[0]
        project = Project((first.rerun_on(loading.origin_of(data, reading, like=first)),))
    return OpenProject(project)


def _floats(values: float | Sequence[float]) -> tuple[float, ...]:
    return tuple(np.atleast_1d(np.asarray(values, float)).tolist())


def _texts(language: str) -> Texts:
    if language not in LANGUAGES:
        raise ModelError("bad_option", option="language", value=language, allowed=", ".join(LANGUAGES))
    return Texts(language)
