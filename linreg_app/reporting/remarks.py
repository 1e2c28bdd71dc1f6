"""What a reader must know to take a model's numbers rightly."""

import math

from linreg_app.analysis.defaults import defaults_of
from linreg_app.analysis.steps import AddColumn, Filter, Step
from linreg_app.analysis.syntax import names_in
from linreg_app.figures.model.study import Study
from linreg_app.figures.numbers import count, number, percent
from linreg_app.reporting.sheets import shown_held_out_rmse
from linreg_app.texts import Texts
from linreg_core import Bootstrap, sklearn_alpha, sklearn_l1_ratio
from linreg_core.stats.design import Dropped
from linreg_core.stats.penalized import L1_RATIO, Penalized
from linreg_core.stats.selected import Selected

OVERFIT_GAP = 0.15  # in R², between the fitted rows and held-out ones


def headline(study: Study, *, held_out: bool = True) -> str:
    """Without `held_out`, it says only what is known as soon as the coefficients are."""
    t, model, inference = study.t, study.model, study.inference
    if math.isnan(model.r2):
        return t("model.undefined.constant_target", target=study.target)
    if inference and (reason := study.design.least_squares.undefined.get("t_values")):
        return t(f"model.undefined.{reason}", target=study.target)
    if not len(model.active):
        return t("model.headline.mean_only", target=study.response)
    share = ">99%" if 0.995 <= model.r2 < 1 else percent(model.r2)
    return t.join(
        t(
            f"model.headline.{'explains' if study.design.intercept else 'explains_uncentred'}",
            share=share,
            target=study.response,
        ),
        miss_remark(study) if held_out else "",
        t("model.headline.chance")
        if inference and inference.f_p_value >= 1 - study.fitted.spec.level
        else "",
    )


def miss_remark(study: Study) -> str:
    t, held_out, rmse = study.t, study.model.held_out, shown_held_out_rmse(study)
    if not math.isfinite(rmse):
        return t("model.headline.no_held_out")
    error = percent(math.expm1(min(rmse, 50))) if study.design.target.log else number(rmse, 3)
    if held_out.in_time:
        return t("model.headline.misses_later", error=error)
    overfits = study.model.r2 - held_out.r2 > OVERFIT_GAP
    return t.join(
        t("model.headline.misses", error=error),
        t("model.headline.overfits") if overfits else "",
        t("model.headline.simplify")
        if overfits and study.fitted.spec.method == "ols" and len(study.names) > 1
        else "",
    )


def notes(study: Study, *, bold: bool = True) -> list[str]:
    """`bold` is for beside a table that sets clear coefficients in bold."""
    t, spec = study.t, study.fitted.spec
    remarks = [
        t("model.remark.guessed", target=study.target) if spec.guessed else "",
        t.join(
            method_remark(study),
            t("model.remark.bold", level=study.level_name) if bold and study.inference else "",
        ),
        t("model.remark.weights", weights=spec.weights) if spec.weights else "",
        *term_remarks(study),
        *_unused_remarks(study),
        *(
            t(
                "model.remark.dropped",
                count=count(len(drop.rows)),
                reason=drop_reason(study, drop),
                rows=study.file_rows(drop.rows),
            )
            for drop in study.design.dropped
        ),
    ]
    return list(filter(None, remarks))


def method_remark(study: Study) -> str:
    t, model, spec = study.t, study.model, study.fitted.spec
    method = t(f"model.method.{spec.method}")
    if isinstance(model, Penalized):
        alpha = sklearn_alpha(model.penalty, model.alpha, model.design.moments.total_weight, L1_RATIO)
        ratio = f", l1_ratio={sklearn_l1_ratio(L1_RATIO):.6g}" * (model.penalty == "elastic_net")
        choice = _choice(study, spec.alpha is not None)
        return t(
            "model.remark.penalized",
            method=method,
            alpha=number(model.alpha, 3),
            choice=choice,
            sklearn=f"alpha={alpha:.6g}{ratio}",
        )
    search = ""
    if isinstance(model, Selected):
        sizes = {"size": model.search.size, "terms": len(model.search.candidates.terms)}
        search = t(
            "model.remark.selected", method=method, choice=_choice(study, spec.size is not None), **sizes
        )
    reason = study.inference.undefined.get("f_statistic") if study.inference else None
    return t.join(
        search,
        t("model.remark.least_squares", errors=errors_name(study)),
        t(f"model.undefined.{reason}")
        if reason in ("leverage_one", "singular_covariance", "rare_rows")
        else "",
    )


def errors_name(study: Study) -> str:
    fitted = study.fitted
    kind, detail = fitted.spec.error_kind, fitted.spec.error_detail
    errors = fitted.errors if kind == "bootstrap" else None
    size = (
        errors.resamples
        if isinstance(errors, Bootstrap)
        else fitted.covariance.df + 1
        if fitted.covariance
        else 0
    )
    return study.t(
        f"model.errors_used.{kind}",
        detail=study.column_label(detail),
        count=count(size),
        seed=fitted.spec.seed,
    )


def drop_reason(study: Study, drop: Dropped) -> str:
    return study.t(f"model.reason.{drop.reason}", name=study.column_label(drop.name))


def dropped_rows(study: Study) -> int:
    return sum(len(drop.rows) for drop in study.design.dropped)


def step_words(t: Texts, step: Step) -> str:
    if isinstance(step, Filter):
        return t("prepare.step.filter", condition=step.condition)
    if isinstance(step, AddColumn):
        return t("prepare.step.column", name=step.name, expression=step.expression)
    return t(
        "prepare.step.cell" if step.value.strip() else "prepare.step.blank",
        row=step.row,
        name=step.column,
        value=step.value,
    )


def _choice(study: Study, is_typed: bool) -> str:
    if is_typed:
        return study.t("model.rule_used.typed")
    return study.t(f"model.rule_used.{study.fitted.spec.rule}", folds=int(study.design.fold_labels.max()) + 1)


def term_remarks(study: Study) -> list[str]:
    t, design = study.t, study.design
    categories = {i: variable for i, variable in enumerate(design.inputs) if variable.levels}
    with_all_levels = {
        f.input for column in design.columns for f in column if f.level == design.inputs[f.input].reference
    }
    with_all_levels -= {
        term[0].input
        for term, own in design.terms.items()
        if len(term) == 1 and len(own) < len(design.inputs[term[0].input].levels)
    }
    references = [
        f"{study.label(v)} = {study.value(v, v.reference)}"
        for i, v in categories.items()
        if len(v.levels) > 1 and i not in with_all_levels
    ]
    single = [study.label(variable) for variable in categories.values() if len(variable.levels) == 1]
    aliased = [study.names[j] for j in design.least_squares.aliased] if study.inference else []
    return [
        t("model.remark.references", levels=t.listed(references)) if references else "",
        t("model.remark.one_level", names=study.quoted(single)) if single else "",
        t("model.remark.aliased", names=study.quoted(aliased)) if aliased else "",
        *(
            t("app.rows.days", name=study.label(variable), origin=variable.origin)
            for variable in (design.target, *design.inputs)
            if variable.origin is not None
        ),
    ]


def _unused_remarks(study: Study) -> list[str]:
    data, formula = study.fitted.data, study.fitted.formula
    defaults, target = defaults_of(data), formula.target.column
    features = {
        name for made in study.design.inputs for name in names_in(study.fitted.variable(made).expression)
    }
    restating = defaults.restating(target) if target else ()
    kinds = dict.fromkeys(defaults.groupings, "groupings") | dict.fromkeys(restating, "restating")
    labels: dict[str, list[str]] = {"restating_used": [], "restating": [], "groupings": [], "unused": []}
    for name in map(str, data.frame.columns):
        if name not in features and name not in names_in(formula.target.expression):
            labels[kinds.get(name, "unused")].append(study.column_label(name))
        elif name in restating and len(features) > 1:
            labels["restating_used"].append(study.column_label(name))
    return [
        study.t(f"model.remark.{kind}", names=study.quoted(names)) for kind, names in labels.items() if names
    ]
