"""One fit as a script's template needs it. Its strings are code, and its positions count from 0."""

from dataclasses import dataclass

import numpy as np

from linreg_app.analysis.syntax import Name, parse
from linreg_app.figures.model.study import Study
from linreg_app.reporting.script_code import Code
from linreg_app.reporting.spreadsheet import distinct
from linreg_core import Bootstrap, sklearn_alpha, sklearn_l1_ratio
from linreg_core.arrays import Indices
from linreg_core.penalty import l1_share
from linreg_core.stats.design import Column, Design, Factor
from linreg_core.stats.penalized import L1_RATIO, Penalized
from linreg_core.stats.selected import Selected

# Condition numbers past which the libraries lose digits: of the columns as they are, and at equal lengths.
_BADLY_SCALED, _NEARLY_PARALLEL = 1e9, 1e4
_BADLY_SCALED_FOR_WALD = 1e7  # a robust F test inverts the covariance, which squares the number
_FEW_ROWS = 8  # below which statsmodels' summary warns
_RESERVED_IN_R = ("deparse.level",)  # an argument of cbind


@dataclass(frozen=True)
class Penalty:
    name: str
    alpha: float
    l1_share: float
    sklearn_factor: float  # scikit-learn's alpha over α, for one row
    sklearn_l1_ratio: float


@dataclass(frozen=True)
class ScriptFit:
    """Fits that are equal have the same code."""

    y: str
    response: str
    intercept: str  # its name; empty if there is none
    columns: tuple[tuple[str, str], ...]  # name and values
    weights: str
    level: float
    penalty: Penalty | None
    is_searched: bool
    has_aliased: bool
    has_r2: bool
    errors: str  # one of spec.ERRORS; empty if nothing is left to estimate them from
    cluster: str
    lags: int
    time: str  # the name of the column that orders the rows
    bootstrap: Bootstrap | None
    has_lone_rows: bool  # of leverage 1, on which the libraries' HC3 divides by 0
    undefined: tuple[int, ...]  # the coefficients that have no error
    needs_orthogonal: bool
    is_plain: bool  # the library's own summary says what the app says


def script_fit(study: Study, code: Code) -> ScriptFit:
    fitted, design, model, spec = study.fitted, study.design, study.model, study.fitted.spec
    inference, is_penalized = study.inference, isinstance(model, Penalized)
    is_empty = not (design.intercept or len(model.active))  # no library fits a model of no columns
    kept = np.arange(len(design.columns)) if is_penalized or is_empty else model.active
    intercept, *names = map(code.text, distinct([study.t("model.intercept"), *study.names], _RESERVED_IN_R))

    def values(column: Column) -> str:
        return " * ".join(
            code.factor(fitted.variable(made).expression, made, factor, in_product=len(column) > 1)
            for factor in column
            for made in [design.inputs[factor.input]]
        )

    errors, undefined = "", []
    if inference and not is_empty and "t_values" not in design.least_squares.undefined:
        errors = spec.error_kind
        std_errors = inference.std_errors[[0] * design.intercept + (kept + 1).tolist()]
        undefined = np.flatnonzero(np.isnan(std_errors)).tolist()
    has_lone_rows = errors == "robust" and bool((study.checks.leverage == 1).any())
    limit = _BADLY_SCALED if errors == "classical" else _BADLY_SCALED_FOR_WALD
    needs_orthogonal = not (is_penalized or is_empty) and _is_ill_conditioned(design, kept, limit)
    has_summary = bool(
        errors and inference and np.isfinite(inference.f_statistic) and design.rows >= _FEW_ROWS
    )
    return ScriptFit(
        y=code.factor(fitted.formula.target.expression, design.target, Factor(0)),
        response=code.text(study.response),
        intercept=intercept * design.intercept,
        columns=tuple((names[j], values(design.columns[j])) for j in kept),
        weights=code.column(parse(spec.weights)) if spec.weights else "",
        level=spec.level,
        penalty=_penalty(model) if isinstance(model, Penalized) else None,
        is_searched=isinstance(model, Selected),
        has_aliased=len(kept) < len(names),
        has_r2=not np.isnan(model.r2),
        errors=errors,
        cluster=code.column(Name(spec.error_detail)) if errors == "cluster" else "",
        lags=int(spec.error_detail) if errors == "hac" else 0,
        time=code.column(Name(design.timeline.name))
        if errors == "hac" and design.timeline and design.times is not None
        else "",
        bootstrap=kind if errors and isinstance(kind := fitted.errors, Bootstrap) else None,
        has_lone_rows=has_lone_rows,
        undefined=tuple(undefined),
        needs_orthogonal=needs_orthogonal,
        is_plain=has_summary
        and errors != "bootstrap"
        and not (has_lone_rows or undefined or needs_orthogonal),
    )


def _penalty(model: Penalized) -> Penalty:
    # Coordinate descent needs a penalty and a target that varies; without them every penalty is a ridge.
    name = model.penalty if model.alpha and model.design.moments.yy else "ridge"
    factor = sklearn_alpha(name, 1.0, 1, L1_RATIO)
    return Penalty(name, float(model.alpha), l1_share(name, L1_RATIO), factor, sklearn_l1_ratio(L1_RATIO))


def _is_ill_conditioned(design: Design, kept: Indices, limit: float) -> bool:
    if not len(kept):
        return False
    moments = design.moments.select(kept)
    means = np.append(1, moments.x_mean)
    with np.errstate(all="ignore"):
        gram = np.pad(moments.xx / moments.total_weight, (1, 0)) + np.outer(means, means)
        gram = gram if design.intercept else gram[1:, 1:]
        lengths = np.sqrt(gram.diagonal())
        least = np.linalg.eigvalsh(np.nan_to_num(gram / np.outer(lengths, lengths)))[0]
        condition = least**-0.5
        return not (condition < _NEARLY_PARALLEL and condition * lengths.max() / lengths.min() < limit)
