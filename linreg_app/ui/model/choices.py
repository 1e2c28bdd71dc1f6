"""The row of widgets that sets a model: target, features, method, and two panels of finer choices."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any

import streamlit as st

from linreg_app.figures.model.study import Study
from linreg_app.tables.model.limits import ModelError
from linreg_app.tables.model.terms import Terms
from linreg_app.tables.model.typed import typed_rows
from linreg_app.texts import Texts
from linreg_app.ui import widgets, words
from linreg_app.ui.model import fitting, link
from linreg_core.stats.model import METHODS, RULES

MOST_PAIRED = 60  # features whose pairs are offered as interactions


def show(t: Texts, current: link.Link, terms: Terms) -> None:
    data = current.columns.data
    labels = {name: data.label(t, name) for name in current.columns.names}
    with st.container(horizontal=True, vertical_alignment="center", key="model-choices"):
        st.selectbox(
            t("model.choose.target"),
            data.numeric,
            format_func=lambda name: name if name == "y" else t("model.choose.target_is", name=labels[name]),
            label_visibility="collapsed",
            width=240,
            **widgets.tied("y", terms.target),
        )
        _many(
            t,
            "features",
            [name for name in labels if name != terms.target],
            terms.features,
            labels.__getitem__,
            current.spell_names,
            label_visibility="collapsed",
            wrap=False,
        )
        _one(t, "method", METHODS, label_visibility="collapsed", width=150)
        added = sum(map(len, (terms.logs, terms.squares, terms.cubes, terms.interactions)))
        label = t("model.choose.terms") + (f" · {added}" if added else "")
        with st.popover(label, key=f"model-popover-{t.language}"), st.container(key="model-terms"):
            _terms(t, current, terms, labels)
        with st.popover(t("model.choose.options")), st.container(width=300):
            _options(t, terms)
        if terms.without and st.button(t("model.choose.undo", row=terms.without[-1]), key="model-undo"):
            link.set_left_out(terms.without[:-1])
            st.rerun()


def _terms(t: Texts, current: link.Link, terms: Terms, labels: dict[str, str]) -> None:
    data = current.columns.data
    numbers = [name for name in terms.features if name not in terms.categories]
    plain = [
        name for name in (terms.target, *terms.features) if name in data.numeric and name not in data.origins
    ]
    loggable = [name for name in plain if name not in terms.categories]
    paired = sorted(terms.features[:MOST_PAIRED], key=current.columns.names.index)
    pairs = list(dict.fromkeys([*combinations(paired, 2), *terms.interactions]))

    def pick(setting: str, offered: Sequence[str], picked: Sequence[str]) -> None:
        _many(t, setting, offered, picked, labels.__getitem__, current.spell_names)

    def pair_label(pair: Sequence[str]) -> str:
        return " × ".join(labels[name] for name in pair)

    left, right = st.columns(2, gap="medium")
    with left:
        pick("logs", loggable, terms.logs)
        pick("squares", numbers, terms.squares)
        pick("cubes", numbers, terms.cubes)
        _many(t, "interactions", pairs, terms.interactions, pair_label, current.spell_pairs)
        centred = widgets.tied("centred", terms.centred, lambda on: {"centred": None if on else "0"})
        st.toggle(t("model.choose.centred"), **centred)
    with right, suppress(ModelError):  # the page says why there is no model
        codable = [name for name in plain if name != terms.target]
        pick("categories", codable, [name for name in terms.categories if name in codable])
        _references(fitting.study(t, terms), current)


def _references(study: Study, current: link.Link) -> None:
    categories = [variable for variable in study.design.inputs if variable.levels]
    for variable in categories:
        shown = {
            level: f"{study.label(variable)} = {study.value(variable, i)}"
            for i, level in enumerate(variable.levels)
        }
        st.selectbox(
            study.t("model.choose.reference"),
            variable.levels,
            format_func=shown.__getitem__,
            label_visibility="visible" if variable is categories[0] else "collapsed",
            **widgets.tied(current.reference_setting(variable.name), variable.levels[variable.reference]),
        )


def _options(t: Texts, terms: Terms) -> None:
    if fitting.options().method == "ols":
        _one(t, "errors", fitting.ERRORS)
        _one(t, "level", sorted(fitting.LEVELS))
    else:
        _one(t, "rule", RULES)

    def leave_out(text: str) -> dict[str, str | None]:
        try:
            return link.leaving_out(typed_rows(text, link.MOST_LEFT_OUT))
        except ModelError as refusal:
            st.session_state["rows_refused"] = refusal.words(t)
            return {}

    typed = widgets.tied("without", ", ".join(map(str, terms.without)), leave_out)
    if refusal := st.session_state.pop("rows_refused", ""):
        words.notice(refusal, tone="warning")
    st.text_input(t("model.choose.without"), placeholder=t("model.choose.without_example"), **typed)


def _one(t: Texts, setting: str, options: Sequence[str], **style: Any) -> None:
    st.selectbox(
        t(f"model.choose.{setting}"),
        options,
        format_func=lambda option: t(f"model.{setting}.{option}"),
        **widgets.tied(setting, getattr(fitting.options(), setting)),
        **style,
    )


def _many(
    t: Texts,
    setting: str,
    options: Sequence[Any],
    picked: Sequence[Any],
    label: Callable[[Any], str],
    spell: Callable[[Any], str],
    **style: Any,
) -> None:
    st.multiselect(
        t(f"model.choose.{setting}"),
        options,
        format_func=label,
        placeholder=t("model.choose.add_features" if setting == "features" else "model.choose.none"),
        disabled=not options,
        **widgets.tied(setting, list(picked), lambda new: {setting: spell(new)}),
        **style,
    )
