"""What a reader must know to take a model's numbers rightly."""

import math

from linreg_app.figures.model.study import Study
from linreg_app.figures.numbers import count, number, percent

OVERFIT_GAP = 0.15  # in R², between the fitted rows and held-out ones


def headline(study: Study) -> str:
    t, model = study.t, study.model
    reasons = {} if model.is_penalized else study.design.least_squares.undefined
    if math.isnan(model.r2):
        return t("model.undefined.constant_target", target=study.target)
    if reason := reasons.get("t_values"):
        return t(f"model.undefined.{reason}", target=study.target)
    if not len(model.active):
        return t("model.headline.mean_only", target=study.response)
    share = ">99%" if 0.995 <= model.r2 < 1 else percent(model.r2)
    held_out, inference = model.held_out, study.inference
    overfits = not held_out.in_time and model.r2 - held_out.r2 > OVERFIT_GAP
    return t.join(
        t("model.headline.explains", share=share, target=study.response),
        miss_remark(study),
        t("model.headline.overfits") if overfits else "",
        t("model.headline.simplify") if overfits and inference else "",
        t("model.headline.chance") if inference and inference.f_p_value >= 1 - study.level else "",
    )


def miss_remark(study: Study) -> str:
    held_out, is_logged = study.model.held_out, study.design.target.log
    if not math.isfinite(held_out.rmse):
        return ""
    error = percent(math.expm1(min(held_out.rmse, 50))) if is_logged else number(held_out.rmse, 3)
    return study.t(
        "model.headline.misses_later" if held_out.in_time else "model.headline.misses", error=error
    )


def method_remark(study: Study) -> str:
    t, model = study.t, study.model
    if model.is_penalized:
        return t(
            "model.remark.penalized",
            method=t(f"model.method.{model.method}"),
            alpha=number(model.alpha, 3),
            folds=len(study.design.folds),
            rule=t(f"model.rule_used.{model.rule}"),
        )
    reason = study.inference.undefined.get("f_statistic") if study.inference else None
    return t.join(
        t("model.remark.robust" if study.robust else "model.remark.classical", level=study.level_name),
        t(f"model.undefined.{reason}") if reason in ("leverage_one", "singular_covariance") else "",
    )


def term_remarks(study: Study) -> list[str]:
    t, design = study.t, study.design
    categories = [variable for variable in design.inputs if variable.levels]
    references = [
        f"{study.label(v)} = {study.value(v, v.reference)}" for v in categories if len(v.levels) > 1
    ]
    single = [study.label(variable) for variable in categories if len(variable.levels) == 1]
    aliased = [] if study.model.is_penalized else [study.names[j] for j in design.least_squares.aliased]
    used = {variable.name for variable in (design.target, *design.inputs)}
    restating = [study.labels[name] for name in study.restating if name not in used]
    groupings = [study.labels[name] for name, _ in design.groupings if name not in used]
    unused = [
        label
        for name, label in study.labels.items()
        if name not in used and label not in (*restating, *groupings)
    ]
    remarks = [
        t("model.remark.references", levels=t.listed(references)) if references else "",
        t("model.remark.one_level", names=study.quoted(single)) if single else "",
        t("model.remark.aliased", names=study.quoted(aliased)) if aliased else "",
        t("model.remark.restating", names=study.quoted(restating)) if restating else "",
        t("model.remark.groupings", names=study.quoted(groupings)) if groupings else "",
        t("model.remark.unused", names=study.quoted(unused)) if unused else "",
        *(
            t("app.rows.days", name=study.label(variable), origin=variable.origin)
            for variable in (design.target, *design.inputs)
            if variable.origin is not None
        ),
    ]
    return list(filter(None, remarks))


def dropped_rows(study: Study) -> int:
    return sum(len(drop.rows) for drop in study.design.dropped)


def row_remarks(study: Study) -> list[str]:
    t = study.t
    return [
        t(
            "model.remark.dropped",
            count=count(len(drop.rows)),
            reason=t(f"model.reason.{drop.reason}", name=study.labels.get(drop.name, "")),
            rows=study.file_rows(drop.rows),
        )
        for drop in study.design.dropped
    ]
