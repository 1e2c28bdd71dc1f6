"""A prediction for typed values."""

import math

import streamlit as st

from linreg_app.analysis import links
from linreg_app.analysis.errors import ModelError
from linreg_app.analysis.prediction import fields, predict_typed
from linreg_app.days import days_since
from linreg_app.figures.model.names import moment
from linreg_app.figures.model.study import Study
from linreg_app.reporting.predictions import caveat_words, prediction_card, prediction_remark
from linreg_app.tables import TableError, read_date, read_number
from linreg_app.ui import chosen, language, settings, turns, widgets, words
from linreg_app.ui.model import studying
from linreg_core.stats.design import Input

AT = settings.Setting("at_*", str, "", scope=chosen.PER_DATA)
PAGE = settings.Number("fields", 0, low=0, high=1000, scope=chosen.PER_DATA)
_IN_VIEW = 16


@st.fragment
@turns.CHARTS.turn()
def show() -> None:
    """A new value runs this alone. It asks for the fit each time, so as not to hold one between runs."""
    t = language.texts()
    study = studying.study(t)
    stored = _settings(study)
    words.show(t("model.predict.typed"), style="lx-heading-text")
    with st.container():  # so that the fields keep their place as warnings come and go
        try:
            _answer(study, stored)
        except ModelError as refusal:
            words.notice(refusal.words(t), tone="warning")
    with st.container(horizontal=True, key="model-inputs"):
        for i, made in _in_view(study, list(stored)):
            _ask(study, made, stored[made], i)
    words.quiet(prediction_remark(study))
    settings.show_link()


def _settings(study: Study) -> dict[Input, settings.Setting[str]]:
    tokens = links.tokens(list(map(str, study.fitted.data.frame.columns)))
    return {made: AT.of(tokens.get(made.name, f"input{i}")) for i, made in enumerate(fields(study.fitted))}


def _answer(study: Study, stored: dict[Input, settings.Setting[str]]) -> None:
    values, troubles = {}, []
    for made, setting in stored.items():
        try:
            values[made] = _value(study, made, setting)
        except TableError as refusal:
            values[made] = math.nan
            troubles.append(f"{study.label(made)}: {refusal.words(study.t)}")
    found = predict_typed(study.fitted, values)
    caveats = [caveat for caveat in found.caveats if caveat.code != "missing" or not troubles]
    words.show(prediction_card(study, found))
    for trouble in (*troubles, *(caveat_words(study, caveat) for caveat in caveats)):
        words.notice(trouble, tone="warning")


def _in_view(study: Study, asked: list[Input]) -> list[tuple[int, Input]]:
    """Of many fields, one page. The others keep their values."""
    starts, page = range(0, len(asked), _IN_VIEW), 0
    if len(starts) > 1:
        page = int(PAGE.within(0, len(starts) - 1))
        names = [
            f"{study.label(asked[start])} … {study.label(asked[start : start + _IN_VIEW][-1])}"
            for start in starts
        ]
        st.selectbox(
            study.t("model.predict.fields"),
            range(len(starts)),
            format_func=names.__getitem__,
            width=600,
            **widgets.tied(PAGE, page, lambda new: {PAGE.name: str(new)}),
        )
    return list(enumerate(asked))[page * _IN_VIEW : (page + 1) * _IN_VIEW]


def _value(study: Study, made: Input, setting: settings.Setting[str]) -> float:
    """Raises TableError for text that cannot be read in just one way."""
    text = setting.get()
    if made.levels:
        return float(made.levels.index(text) if text in made.levels else made.reference)
    if not text.strip():
        return made.typical
    return (
        read_number(text, study.data.units.get(made.name, ""))
        if made.origin is None
        else float(days_since(made.origin, read_date(text)))
    )


def _ask(study: Study, made: Input, setting: settings.Setting[str], position: int) -> None:
    # A widget's own label is Markdown, so the column's name stands above it as plain text.
    label = study.t("model.predict.input", position=position + 1)
    with st.container(width=145):
        words.quiet(study.label(made))
        if made.levels:
            shown = {name: study.value(made, i) for i, name in enumerate(made.levels)}
            level = made.levels[int(_value(study, made, setting))]
            st.selectbox(
                label,
                made.levels,
                format_func=shown.__getitem__,
                label_visibility="collapsed",
                **widgets.tied(setting, level),
            )
        else:
            typical = f"{made.typical:.15g}" if made.origin is None else moment(made.origin, made.typical)
            st.text_input(
                label, label_visibility="collapsed", **widgets.tied(setting, setting.get() or typical)
            )
