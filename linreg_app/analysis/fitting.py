"""A spec fitted to its table. Fits are remembered with the table, and freed with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from linreg_app.analysis.defaults import defaults_of
from linreg_app.analysis.design import NamedDesign, build_design, centred_twin
from linreg_app.analysis.errors import ModelError, require_within
from linreg_app.analysis.expressions import column_of
from linreg_app.analysis.formula import Formula, Part, Variable, spell_part
from linreg_app.analysis.project import Source
from linreg_app.analysis.spec import PENALTIES, SEARCHES, ModelSpec
from linreg_app.analysis.syntax import Name, names_in, spell
from linreg_app.memo import Memo
from linreg_app.tables.dataset import Dataset
from linreg_core import HC1, HC3, Bootstrap, Classical, Clustered, DataError, NeweyWest
from linreg_core.arrays import Array
from linreg_core.lazy import cached_property
from linreg_core.stats.checks import Checks
from linreg_core.stats.design import Column, Design, Factor, Input
from linreg_core.stats.inference import Covariance, Inference, JointTest
from linreg_core.stats.model import LeastSquares, Model
from linreg_core.stats.penalized import Penalized
from linreg_core.stats.selected import Search, Selected
from linreg_core.stats.selection import MOST_SUBSET_TERMS
from linreg_core.stats.standard_errors import Errors
from linreg_core.stats.term_tests import term_tests

RESAMPLES = 2000
_LEAST_RESAMPLES = 200
_REMEMBERED_DESIGNS = 24


@dataclass(frozen=True, eq=False)
class Fitted:
    """`memo` outlives it, and holds what needs a pass over the rows but no words."""

    source: Source
    spec: ModelSpec
    formula: Formula
    named: NamedDesign
    checks: Checks
    memo: Memo = field(default_factory=lambda: Memo(32), repr=False)

    @property
    def data(self) -> Dataset:
        return self.source.dataset

    @property
    def model(self) -> Model:
        return self.checks.model

    @property
    def design(self) -> Design:
        return self.model.design

    @property
    def features(self) -> tuple[str, ...]:
        """The columns in use: not those that a search left out, or whose coefficients are all 0."""
        expressions = (self.variable(self.design.inputs[i]).expression for i in sorted(self.active_inputs))
        return tuple(dict.fromkeys(name for expression in expressions for name in names_in(expression)))

    @cached_property
    def active_inputs(self) -> set[int]:
        return {factor.input for j in self.model.active for factor in self.design.columns[j]}

    def plain_name(self, column: Column) -> str:
        """In no language: `x`, `I(x**2)`, `g[North]` or `x:g[North]`."""

        def name(factor: Factor) -> str:
            made = self.design.inputs[factor.input]
            part = Part(self.variable(made), factor.power, factor.centre is not None)
            text = (
                made.name
                if part == Part(Variable(Name(made.name), text=part.variable.text))
                else spell_part(part)
            )
            return text if factor.level is None else f"{text}[{made.levels[factor.level]}]"

        return ":".join(map(name, column))

    @property
    def estimates(self) -> Array:
        """θ, with nan for an aliased column."""
        theta = self.model.theta.copy()
        if self.covariance:
            theta[1:][list(self.covariance.fit.aliased)] = np.nan
        return theta

    def complete(self) -> Self:
        """With the held-out error and the checks worked out too."""
        with refusing(self.spec):
            _ = self.model.held_out, self.checks.findings
        return self

    @property
    def is_complete(self) -> bool:
        return "held_out" in vars(self.model) and "findings" in vars(self.checks)

    def variable(self, made: Input) -> Variable:
        return self.named.variables[made]

    def column(self, name: str) -> pd.Series:
        """On the rows used."""
        return self.data.frame[name].iloc[self.named.rows]

    @cached_property
    def covariance(self) -> Covariance | None:
        """None under a penalty."""
        if not isinstance(model := self.model, LeastSquares):
            return None
        return self.memo(
            ("covariance", self.spec.errors, self.spec.seed), lambda: model.fit.covariance(self.errors)
        )

    @cached_property
    def inference(self) -> Inference | None:
        """Aligned with the model's θ, so with nan first where there is no intercept."""
        if not self.covariance:
            return None
        found = self.covariance.inference(self.spec.level)
        arrays = {name: value for name, value in vars(found).items() if isinstance(value, np.ndarray)}
        padded: dict[str, Any] = {name: np.append(np.nan, array) for name, array in arrays.items()}
        return found if self.design.intercept else replace(found, **padded)

    @property
    def term_tests(self) -> list[JointTest]:
        """In the order of `design.terms`; none under a penalty."""
        if not (covariance := self.covariance):
            return []
        return self.memo(
            ("tests", self.spec.errors, self.spec.seed), lambda: term_tests(self.design, covariance)
        )

    @property
    def errors(self) -> Errors:
        kind, detail, design = self.spec.error_kind, self.spec.error_detail, self.design
        if kind == "cluster":
            return Clustered(pd.factorize(self.column(detail))[0])
        if kind == "hac":
            return NeweyWest(int(detail), design.times)
        if kind == "bootstrap":
            most = Bootstrap.most_resamples(design.rows, design.least_squares.rank)
            return Bootstrap(max(_LEAST_RESAMPLES, min(RESAMPLES, most)), self.spec.seed)
        return HC3() if kind == "robust" else HC1() if kind == "hc1" else Classical()


def fit_spec(source: Source, spec: ModelSpec) -> Fitted:
    """The coefficients and their errors are computed now, and the rest when first read. Raises ModelError."""
    formula, (named, fits) = defaults_of(source.dataset).parse(spec.formula), _design(source, spec)
    with refusing(spec):
        method = (spec.method, spec.alpha, spec.size, spec.rule)
        checks, memo = fits(method, lambda: (Checks(_model(named, formula, spec)), Memo(32)))
        return _computed(Fitted(source, spec, formula, named, checks, memo))


def design_of(source: Source, spec: ModelSpec) -> NamedDesign:
    return _design(source, spec)[0]


def check_spec(source: Source, spec: ModelSpec) -> ModelSpec:
    """The spec with its terms written out, so that a later column cannot join them. Raises ModelError."""
    frame = source.dataset.frame
    weights = spell(Name(spec.weights)) if spec.weights in frame.columns else spec.weights
    spec = replace(spec, formula=str(defaults_of(source.dataset).parse(spec.formula)), weights=weights)
    if unknown := [
        row for row in spec.without if abs(row) >= 2**63 or row not in source.unprepared.frame.index
    ]:
        raise ModelError("no_such_row", row=unknown[0])
    if spec.by:
        column_of(frame, spec.by)
    design_of(source, spec)
    return spec


def _design(source: Source, spec: ModelSpec) -> tuple[NamedDesign, Memo]:
    """With the fits that were made of it."""
    data, cluster = source.dataset, spec.error_detail if spec.error_kind == "cluster" else ""
    return data.model_memo("designs", lambda: Memo(_REMEMBERED_DESIGNS))(
        (spec.formula, spec.where, spec.without, spec.weights, cluster),
        lambda: (build_design(data, defaults_of(data).parse(spec.formula), spec), Memo(8)),
    )


def fit_design(source: Source, spec: ModelSpec, formula: Formula, named: NamedDesign) -> Fitted:
    """For a design on some of the rows, which is not remembered."""
    with refusing(spec):
        return _computed(Fitted(source, spec, formula, named, Checks(_model(named, formula, spec))))


def with_all_rows(fitted: Fitted) -> Fitted:
    return fit_spec(fitted.source, replace(fitted.spec, without=()))


@contextmanager
def refusing(spec: ModelSpec) -> Iterator[None]:
    """Turns the core's refusals into ones that can be worded for a user."""
    try:
        yield
    except DataError as error:
        known = error.code in ("one_cluster", "too_many_lags", "too_much_work")
        raise ModelError(error.code if known else "out_of_range", name=spec.error_detail) from None


def _computed(fitted: Fitted) -> Fitted:
    _ = fitted.model.theta, fitted.inference
    return fitted


def _model(named: NamedDesign, formula: Formula, spec: ModelSpec) -> Model:
    design = named.design
    if not design.columns:  # a mean alone has nothing to penalize or to choose
        return LeastSquares(design)
    if spec.method in PENALTIES:
        if not design.intercept:
            raise ModelError("penalty_needs_intercept")
        return Penalized(design, spec.method, spec.alpha, spec.rule)
    if spec.method in SEARCHES:
        if spec.method == "best_subset":
            require_within("too_many_to_search", len(design.terms), MOST_SUBSET_TERMS)
        if spec.size == 0 and not design.intercept:
            raise ModelError("nothing_to_fit")
        if (spec.size or 0) > len(design.terms):
            raise ModelError("size_too_large", size=spec.size, most=len(design.terms))
        search = Search(centred_twin(named, formula), spec.method, spec.size, spec.rule)
        return Selected(design.keeping(search.chosen), search)
    return LeastSquares(design)
