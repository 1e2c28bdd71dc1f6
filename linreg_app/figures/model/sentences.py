"""Each coefficient as a sentence in the data's own units."""

import numpy as np

from linreg_app.figures.markup import Html, join, tag, tint
from linreg_app.figures.model.sheets import bullets
from linreg_app.figures.model.study import Study
from linreg_app.figures.numbers import number, percent
from linreg_core.stats.design import Factor, Input
from linreg_core.stats.prediction import DAYS_A_YEAR, RISE, change_in_target, natural_step


def sentences(study: Study) -> Html:
    t = study.t
    unused = set(range(len(study.names))) - set(study.model.active)
    omitted = t("model.says.zero" if study.model.is_penalized else "model.says.aliased")
    items = [
        _item(name, tint("muted", omitted) if j in unused else _sentence(study, j))
        for j, name in enumerate(study.names)
    ]
    return bullets([*items, _item(t("model.intercept"), _intercept(study))], "lx-sentences")


def reading_rule(study: Study) -> str:
    t = study.t
    return t.join(
        t("model.says.others_equal") if len(study.design.inputs) > 1 else "",
        t("model.says.shrunk") if study.model.is_penalized else "",
        t("model.says.not_cause"),
    )


def _item(name: str, sentence: str) -> Html:
    return join(tag("strong", name), " ", tag("span", sentence))


def _intercept(study: Study) -> str:
    design = study.design
    if not design.columns:
        return study.t("model.says.mean", target=study.response, value=number(study.model.theta[0]))
    # A centred power is not 0 where its own input is, so the intercept need be no row's prediction.
    zeros = [np.array([v.reference if v.levels else float(v.log)]) for v in design.inputs]
    key = "constant" if design.matrix(zeros, 1).any() else "intercept"
    return study.t(f"model.says.{key}", target=study.response, value=number(study.model.theta[0]))


def _sentence(study: Study, j: int) -> Html:
    t, column, inference = study.t, study.design.columns[j], study.inference
    coef, variable = study.model.theta[j + 1], study.design.inputs[column[0].input]
    fields = {"name": study.label(variable), "target": study.response}
    if column[0].power > 1:
        shape = "cube" if column[0].power == 3 else "bends_up" if coef > 0 else "bends_down"
        words = t(f"model.says.{shape}", coefficient=number(coef, 3), **fields)
    else:
        words = _comparison(study, j)
    unclear = inference is not None and inference.p_values[j + 1] >= 1 - study.level
    return join(words, t("app.sentence_gap"), tint("muted", t("model.says.unclear")) if unclear else "")


def _comparison(study: Study, j: int) -> str:
    t, column, inference = study.t, study.design.columns[j], study.inference
    variables = [study.design.inputs[factor.input] for factor in column]
    step = float(np.prod([1.0 if variable.levels else natural_step(variable) for variable in variables]))
    bounds = [inference.lower[j + 1], inference.upper[j + 1]] if inference else [np.nan, np.nan]
    change, *ends = change_in_target(study.model, np.array([study.model.theta[j + 1], *bounds]), step)
    # "Lower by 58 to 247" reads well, but an interval across 0 keeps the signs that the table gives it.
    across = ends[0] < 0 < ends[1]
    low, high = ends if across else sorted(end * np.copysign(1, change) for end in ends)
    unit = "%" * study.design.target.log
    amount = t(f"model.says.{'lower' if change < 0 else 'higher'}", amount=number(abs(change), 3) + unit)
    if np.isfinite(low + high):
        reach = {
            "low": number(low, 3) + unit,
            "high": "+" * int(across) + number(high, 3) + unit,
            "level": study.level_name,
        }
        amount += t("model.says.interval", **reach)
    changes = [_change(study, variable, factor) for variable, factor in zip(variables, column, strict=True)]
    if len(column) == 2:
        return t(
            "model.says.together", first=changes[0], second=changes[1], target=study.target, amount=amount
        )
    conditions = t.listed(_conditions(study, column[0].input))
    return t.join(
        t("model.says.effect", change=changes[0], target=study.target, amount=amount),
        t("model.says.only_at", conditions=conditions) if conditions else "",
    )


def _change(study: Study, variable: Input, factor: Factor) -> str:
    t, name = study.t, study.label(variable)
    if factor.level is not None:
        level, reference = (study.value(variable, at) for at in (factor.level, variable.reference))
        return t("model.change.level", name=name, level=level, reference=reference)
    step = natural_step(variable)
    if variable.origin is not None:
        return t("model.change.year" if step == DAYS_A_YEAR else "model.change.day", name=name)
    return t("model.change.number", name=name, step=percent(RISE) if variable.log else number(step))


def _conditions(study: Study, own: int) -> list[str]:
    """Where a feature's own coefficient holds, if powers or interactions make its effect vary."""
    found = {}
    for column in study.design.columns:
        if any(factor.input == own for factor in column):
            for factor in (factor for factor in column if factor.input != own or factor.power > 1):
                variable = study.design.inputs[factor.input]
                at = variable.reference if variable.levels else factor.centre or float(variable.log)
                found[factor.input] = f"{study.label(variable)} = {study.value(variable, at)}"
    return list(found.values())
