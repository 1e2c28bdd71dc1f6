"""The widgets above the results: target, features, method, finer choices and the formula."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any

import streamlit as st

from linreg_app.analysis import formula_edits as edits
from linreg_app.analysis.defaults import defaults_of
from linreg_app.analysis.errors import ModelError
from linreg_app.analysis.fitting import design_of
from linreg_app.analysis.formula import Formula
from linreg_app.analysis.project import Source
from linreg_app.analysis.spec import METHODS, ModelSpec
from linreg_app.figures.model.names import InputNames
from linreg_app.texts import Texts
from linreg_app.ui.model import editing, options

MOST_PAIRED = 60  # features whose pairs are offered as interactions
MOST_REFERENCES = 30


def show(t: Texts, source: Source) -> None:
    try:
        formula = defaults_of(source.dataset).parse(source.spec.formula)
    except ModelError:  # the page says why, and the formula can be typed anew
        formula = None
    with st.container(horizontal=True, vertical_alignment="center", key="model-choices"):
        _target(t, source, formula)
        if formula:
            _menus(t, source, formula)
    with st.container(horizontal=True, vertical_alignment="center", key="model-formula"):
        if len(source.specs) > 1:
            st.segmented_control(
                t("model.choose.model"),
                range(len(source.specs)),
                format_func=lambda i: t("model.compare.model", number=i + 1),
                required=True,
                label_visibility="collapsed",
                **editing.to_source("model", source.current, lambda work, i: work.with_models(work.specs, i)),
            )
        st.text_input(
            t("model.choose.formula"),
            label_visibility="collapsed",
            placeholder="y ~ a + b + a:b",
            icon=":material/function:",
            **editing.to_typed(
                "formula", source.spec.formula, lambda spec, text: replace(spec, formula=text, guessed=False)
            ),
        )
    editing.show_refusal(t)


def _target(t: Texts, source: Source, formula: Formula | None) -> None:
    data, target = source.dataset, formula.target.name if formula else None
    key = "model.choose.target_guess" if source.spec.guessed else "model.choose.target_is"
    st.selectbox(
        t("model.choose.target"),
        list(dict.fromkeys([*data.numeric, *filter(None, [target])])),
        format_func=lambda name: (
            name
            if name == "y"
            else t(key if name == target else "model.choose.target_is", name=data.label(t, name))
        ),
        label_visibility="collapsed",
        width=240,
        **editing.to_spec(f"target{source.spec.guessed:d}", target, partial(_with_target, source, formula)),
    )


def _with_target(source: Source, formula: Formula | None, spec: ModelSpec, target: str) -> ModelSpec:
    return replace(spec, formula=str(defaults_of(source.dataset).retargeted(formula, target)), guessed=False)


def _menus(t: Texts, source: Source, formula: Formula) -> None:
    data = source.dataset
    st.multiselect(
        t("model.choose.features"),
        [name for name in map(str, data.frame.columns) if name != formula.target.column],
        format_func=partial(data.label, t),
        placeholder=t("model.choose.add_features"),
        label_visibility="collapsed",
        wrap=False,
        **editing.to_formula(
            "features",
            list(formula.features),
            partial(edits.with_features, variable_of=defaults_of(data).variable),
        ),
    )
    st.selectbox(
        t("model.choose.method"),
        METHODS,
        format_func=lambda method: t(f"model.method.{method}"),
        label_visibility="collapsed",
        width=170,
        **editing.to_spec("method", source.spec.method, ModelSpec.with_method),
    )
    added = (
        sum(len(term) > 1 or term[0].power > 1 or term[0].variable.log for term in formula.terms)
        + formula.target.log
    )
    spec = source.spec
    changed = sum(map(bool, (spec.where, spec.without, spec.weights, spec.error_kind != "classical")))
    for name, count, fill in (
        ("terms", added, partial(_terms, formula=formula)),
        ("options", changed, options.show),
    ):
        label = t(f"model.choose.{name}") + f" · {count}" * bool(count)
        with st.popover(label, key=f"{name}-popover-{t.language}"), st.container(key=f"model-{name}"):
            fill(t, source)


def _terms(t: Texts, source: Source, formula: Formula) -> None:
    data, plain = source.dataset, edits.plain_variables(formula)
    label = partial(data.label, t)
    numbers = [name for name, variable in plain.items() if not variable.is_category]
    logs = {
        v.name: v.log
        for v in (formula.target, *map(plain.__getitem__, numbers))
        if v.column and v.name not in data.origins
    }
    chosen_pairs = edits.pairs(formula)
    pairs = [
        *chosen_pairs,
        *(
            p
            for p in combinations(list(plain)[:MOST_PAIRED], 2)
            if p not in chosen_pairs and p[::-1] not in chosen_pairs
        ),
    ]
    centred = edits.is_centred(formula)

    def pick(
        name: str,
        offered: Sequence[Any],
        picked: Sequence[Any],
        change: Callable[[Formula, Any], Formula],
        words: Callable[[Any], str] = label,
    ) -> None:
        st.multiselect(
            t(f"model.choose.{name}"),
            offered,
            format_func=words,
            placeholder=t("model.choose.none"),
            disabled=not offered,
            **editing.to_formula(name, list(picked), change),
        )

    def centring(change: Callable[[Formula, Any], Formula]) -> Callable[[Formula, Any], Formula]:
        return lambda old, picked: edits.centred(change(old, picked), centred is not False)

    left, right = st.columns(2, gap="medium")
    with left:
        pick("logs", list(logs), [name for name, log in logs.items() if log], edits.with_logs)
        for name, power in (("squares", 2), ("cubes", 3)):
            pick(
                name, numbers, edits.powers(formula, power), centring(partial(edits.with_powers, power=power))
            )
        pick(
            "interactions",
            pairs,
            chosen_pairs,
            centring(edits.with_pairs),
            lambda pair: " × ".join(map(label, pair)),
        )
        st.toggle(
            t("model.choose.centred"),
            disabled=centred is None,
            **editing.to_formula("centred", centred is not False, edits.centred),
        )
    with right:
        codable = [name for name, variable in plain.items() if not variable.text and name not in data.origins]
        pick("categories", codable, [name for name in codable if plain[name].coded], edits.with_categories)
        _references(t, source)
        st.toggle(
            t("model.choose.intercept"),
            disabled=not formula.terms,
            **editing.to_formula("intercept", formula.intercept, lambda old, on: replace(old, intercept=on)),
        )


def _references(t: Texts, source: Source) -> None:
    if all(
        not variable.is_category
        for variable in defaults_of(source.dataset).parse(source.spec.formula).variables
    ):
        return
    try:
        named = design_of(source, source.spec)
    except ModelError:  # the page says why there is no model
        return
    names = InputNames(t, source.dataset, named)
    categories = [made for made in named.design.inputs if made.levels][:MOST_REFERENCES]
    for made in categories:
        shown = {
            level: f"{names.label(made)} = {names.value(made, i)}" for i, level in enumerate(made.levels)
        }
        change = partial(edits.with_reference, expression=named.variables[made].expression)
        st.selectbox(
            t("model.choose.reference"),
            made.levels,
            format_func=shown.__getitem__,
            label_visibility="visible" if made is categories[0] else "collapsed",
            **editing.to_formula(f"reference-{made.name}", made.levels[made.reference], change),
        )
