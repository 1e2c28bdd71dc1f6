"""Each coefficient as a sentence in the data's own units."""

from collections.abc import Sequence

import numpy as np

from linreg_app.analysis.prediction import entangled
from linreg_app.figures.markup import Html, join, tag, tint
from linreg_app.figures.model.study import Study
from linreg_app.figures.numbers import number, percent
from linreg_app.reporting.sheets import bullets
from linreg_core.arrays import Array
from linreg_core.stats.design import Column, Factor, Input
from linreg_core.stats.interactions import SimpleEffects
from linreg_core.stats.prediction import DAYS_A_YEAR, RISE, change_in_target, natural_step
from linreg_core.stats.term_tests import contains


def sentences(study: Study) -> Html:
    return bullets((_item(*pair) for pair in sentence_list(study)), "lx-sentences")


def sentence_list(study: Study) -> list[tuple[str, str]]:
    """Each coefficient's name and sentence."""
    t = study.t
    unused = set(range(len(study.names))) - set(study.model.active)
    omitted = tint("muted", t("model.says.aliased" if study.inference else "model.says.zero"))
    slopes = [(name, omitted if j in unused else _sentence(study, j)) for j, name in enumerate(study.names)]
    return [*slopes, (t("model.intercept"), _intercept(study))] if study.design.intercept else list(slopes)


def reading_rule(study: Study) -> str:
    t = study.t
    return t.join(
        t("model.says.others_equal") if len(study.design.inputs) > 1 else "",
        "" if study.inference else t("model.says.shrunk"),
        t("model.says.not_cause"),
    )


def _item(name: str, sentence: str) -> Html:
    return join(tag("strong", name), " ", tag("span", sentence))


def _intercept(study: Study) -> str:
    design = study.design
    # A centred power is not 0 where its own input is, so the intercept need be no row's prediction.
    zeros = [np.array([v.reference if v.levels else float(v.log)]) for v in design.inputs]
    key = "mean" if not design.columns else "constant" if design.matrix(zeros, 1).any() else "intercept"
    return study.t(f"model.says.{key}", target=study.response, value=number(study.model.theta[0]))


def _sentence(study: Study, j: int) -> Html:
    t, design, column, coef = study.t, study.design, study.design.columns[j], study.model.theta[j + 1]
    # Where a term has a dummy for every level, the dummy says for which rows the coefficient holds.
    siblings = [design.columns[k] for k in design.terms[tuple(f._replace(level=None) for f in column)]]
    picks = [
        factor
        for i, factor in enumerate(column)
        if any(other[i].level == design.inputs[factor.input].reference for other in siblings)
    ]
    changed = [factor for factor in column if factor not in picks]
    fields = {"target": study.response, "coefficient": number(coef, 3), "name": study.name(column)}
    powers = [factor.power for factor in changed]
    if not changed:
        words = t("model.says.level_alone", **fields)
    elif powers not in ([1], [2], [1, 1]) or any(
        entangled(study.fitted, design.inputs[f.input]) for f in changed
    ):
        words = t("model.says.see_chart", **fields)
    else:
        if powers == [2]:
            fields["name"] = study.name((Factor(changed[0].input),))
            words = t("model.says.bends_up" if coef > 0 else "model.says.bends_down", **fields)
        else:
            words = _comparison(study, j, changed)
        conditions = t.listed([*(study.name((pick,)) for pick in picks), *_conditions(study, column)])
        words = t.join(words, t("model.says.only_at", conditions=conditions) if conditions else "")
    inference = study.inference
    unclear = inference is not None and inference.lower[j + 1] <= 0 <= inference.upper[j + 1]
    return join(words, t("app.sentence_gap"), tint("muted", t("model.says.unclear")) if unclear else "")


def _comparison(study: Study, j: int, changed: Sequence[Factor]) -> str:
    t, inference = study.t, study.inference
    variables = [study.design.inputs[factor.input] for factor in changed]
    step = float(np.prod([1.0 if variable.levels else natural_step(variable) for variable in variables]))
    bounds = [inference.lower[j + 1], inference.upper[j + 1]] if inference else [np.nan, np.nan]
    amount = amount_words(study, np.array([study.model.theta[j + 1], *bounds]), step)
    changes = [
        change_words(study, variable, factor.level)
        for variable, factor in zip(variables, changed, strict=True)
    ]
    if len(changes) == 2:
        return t(
            "model.says.together", first=changes[0], second=changes[1], target=study.target, amount=amount
        )
    return t("model.says.effect", change=changes[0], target=study.target, amount=amount)


def amount_words(study: Study, effect: Array, step: float) -> str:
    """What `step` does to the target, given the effect of one unit and the ends of its interval."""
    t, unit = study.t, "%" * study.design.target.log
    change, *ends = change_in_target(study.model, effect, step)
    # "Lower by 58 to 247" reads well, but an interval across 0 keeps the signs that the table gives it.
    across = ends[0] < 0 < ends[1]
    low, high = ends if across else sorted(end * np.copysign(1, change) for end in ends)
    amount = t(f"model.says.{'lower' if change < 0 else 'higher'}", amount=number(abs(change), 3) + unit)
    if not np.isfinite(low + high):
        return amount
    lowest, highest = number(low, 3) + unit, "+" * int(across) + number(high, 3) + unit
    return amount + t("model.says.interval", low=lowest, high=highest, level=study.level_name)


def simple_effect_sentences(study: Study, effects: SimpleEffects) -> Html:
    """An interaction in words: one input's effect at each value of the other."""
    t, (focus, moderator) = study.t, (study.design.inputs[i] for i in (effects.focus, effects.moderator))
    step, items = 1.0 if focus.levels else natural_step(focus), []
    is_curved = any(
        f.input == effects.focus and f.power > 1 for column in study.design.columns for f in column
    )
    near = t("model.says.near", name=study.label(focus), value=study.value(focus, focus.typical)) * is_curved
    for value, *found in zip(effects.at, effects.estimates, effects.lower, effects.upper, strict=True):
        words = [
            t(
                "model.says.effect",
                change=change_words(study, focus, level),
                target=study.target,
                amount=amount_words(study, effect, step),
            )
            for level, effect in zip(effects.levels or [None], np.transpose(found), strict=True)
            if np.isfinite(effect[0])
        ]
        where = f"{study.label(moderator)} = {study.value(moderator, value)}"
        items.append(_item(where, t.join(*words, near) if words else t("model.says.not_estimable")))
    return bullets(items, "lx-sentences")


def change_words(study: Study, variable: Input, code: int | None) -> str:
    t, name = study.t, study.label(variable)
    if code is not None:
        level, reference = (study.value(variable, at) for at in (code, variable.reference))
        return t("model.change.level", name=name, level=level, reference=reference)
    step = natural_step(variable)
    if variable.origin is not None:
        return t("model.change.year" if step == DAYS_A_YEAR else "model.change.day", name=name)
    return t("model.change.number", name=name, step=percent(RISE) if variable.log else number(step))


def _conditions(study: Study, column: Column) -> list[str]:
    """Where a coefficient holds, if higher powers or products make the effect vary."""
    own, found = tuple(factor._replace(level=None) for factor in column), {}
    powers = {factor.input: factor.power for factor in own}
    for term in (term for term in study.design.compound_terms if contains(term, own)):
        for factor in (factor for factor in term if factor.power > powers.get(factor.input, 0)):
            variable = study.design.inputs[factor.input]
            at = variable.reference if variable.levels else factor.centre or float(variable.log)
            found[factor.input] = f"{study.label(variable)} = {study.value(variable, at)}"
    return list(found.values())
