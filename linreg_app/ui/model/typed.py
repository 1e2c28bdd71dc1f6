"""A prediction for typed values."""

import numpy as np
import streamlit as st

from linreg_app.days import days_since
from linreg_app.figures.model.predictions import caveat_words, prediction_card, prediction_remark
from linreg_app.figures.model.study import Study, moment
from linreg_app.tables.model.typed import typed_date
from linreg_app.ui import settings, widgets, words
from linreg_app.ui.model import fitting
from linreg_core.stats.design import Input
from linreg_core.stats.prediction import natural_step, predict

_LARGEST = 1e100
_ROWS_IN_VIEW = 12


def show(study: Study) -> None:
    inputs, tokens = study.design.inputs, fitting.link().tokens
    words.show(study.t("model.predict.typed"), style="lx-heading-text")
    answer = st.container()
    height = 330 if len(inputs) > _ROWS_IN_VIEW else None
    with st.container(horizontal=True, key="model-inputs", height=height or "content"):
        values = [_ask(study, i, f"at_{tokens[variable.name]}") for i, variable in enumerate(inputs)]
    columns = [np.array([value]) for value in values]
    found = predict(study.model, columns, 1, robust=study.robust, level=study.level, reach=study.checks.reach)
    with answer:
        words.show(prediction_card(study, found))
        for caveat in found.caveats:
            words.notice(caveat_words(study, caveat), tone="warning")
    words.quiet(prediction_remark(study))


def _ask(study: Study, i: int, setting: str) -> float:
    variable = study.design.inputs[i]
    # A widget's own label is Markdown, so the column's name stands above it as plain text.
    label = study.t("model.predict.input", position=i + 1)
    with st.container(width=145):
        words.quiet(study.label(variable))
        if variable.levels:
            return _ask_level(study, variable, setting, label)
        if variable.origin is not None:
            return _ask_date(study, variable, variable.origin, setting, label)
        value = settings.number(setting, variable.typical, -_LARGEST, _LARGEST, about_data=True)
        tied = widgets.tied(
            setting, value, lambda new: {setting: None if new is None else settings.spell(new)}
        )
        step = 1.0 if variable.log else natural_step(variable)
        st.number_input(label, step=step, format="%.15g", label_visibility="collapsed", **tied)
        return value


def _ask_level(study: Study, variable: Input, setting: str, label: str) -> float:
    level = settings.choice(setting, variable.levels, variable.levels[variable.reference], about_data=True)
    shown = {name: study.value(variable, i) for i, name in enumerate(variable.levels)}
    st.selectbox(
        label,
        variable.levels,
        format_func=shown.__getitem__,
        label_visibility="collapsed",
        **widgets.tied(setting, level),
    )
    return float(variable.levels.index(level))


def _ask_date(study: Study, variable: Input, origin: np.datetime64, setting: str, label: str) -> float:
    """NaN, and so no prediction, for a date that cannot be read in just one way."""
    text = settings.read(setting, str, moment(origin, variable.typical), about_data=True)
    st.text_input(label, label_visibility="collapsed", **widgets.tied(setting, text))
    when = typed_date(text)
    if np.isnat(when):
        words.notice(study.t("model.predict.bad_date"), tone="warning")
    return float(days_since(origin, when))
