"""Fit a model to the chosen data: read it, check it, predict with it and take it away."""

import streamlit as st

from linreg_app.figures.model.study import Study
from linreg_app.paths import ASSETS
from linreg_app.tables.model.limits import ModelError
from linreg_app.texts import Texts
from linreg_app.ui import chosen, page, widgets, words
from linreg_app.ui.model import choices, downloads, fitting, second_file, typed, views
from linreg_core import DataError


def predict(study: Study) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        typed.show(study)
    with right:
        second_file.show(study)


TABS = {
    "summary": views.summary,
    "meaning": views.meaning,
    "checks": views.diagnostics,
    "details": views.details,
    "predict": predict,
    "download": downloads.show,
}


def show_model(t: Texts) -> None:
    link = fitting.link()
    terms = link.terms()
    choices.show(t, link, terms)
    name, tab = widgets.tabs({name: t(f"model.tab.{name}") for name in TABS})
    with tab:
        try:
            TABS[name](fitting.fitted(t, terms))
        except ModelError as refusal:
            words.notice(refusal.words(t), tone="warning")
        except DataError:
            words.notice(t("app.unavailable.out_of_range"), tone="warning")


t = page.header(columns=False)
styles = ((ASSETS / "model" / name).read_text(encoding="utf-8") for name in ("model.css", "page.css"))
st.html(f"<style>{''.join(styles)}</style>")
if chosen.dataset().numeric:
    show_model(t)
else:
    words.notice(t("model.refused.no_numbers"), tone="warning")
