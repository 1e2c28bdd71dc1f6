"""Fit a model to the chosen data: read it, check it, compare it, predict with it and take it away."""

import streamlit as st

from linreg_app.analysis.errors import ModelError
from linreg_app.paths import ASSETS
from linreg_app.texts import Texts
from linreg_app.ui import page, widgets, words, workspace
from linreg_app.ui.model import choices, comparing, downloads, link, predicting, preparing, studying, views

TABS = {
    "summary": views.summary,
    "meaning": views.meaning,
    "checks": views.diagnostics,
    "details": views.details,
    "predict": predicting.show,
    "compare": comparing.show,
    "prepare": None,  # it needs no fit, and may be what mends one
    "download": downloads.show,
}


def show_model(t: Texts) -> None:
    link.follow()
    choices.show(t, workspace.source())
    name, tab = widgets.tabs({name: t(f"model.tab.{name}") for name in TABS})
    with tab:
        try:
            if not (view := TABS[name]):
                preparing.show(t, workspace.source())
            elif study := studying.fitted(t):
                view(study)
        except ModelError as refusal:
            words.notice(refusal.words(t), tone="warning")


t = page.header(columns=False)
styles = ((ASSETS / "model" / name).read_text(encoding="utf-8") for name in ("model.css", "page.css"))
st.html(f"<style>{''.join(styles)}</style>")
if workspace.source().specs:
    show_model(t)
else:
    words.notice(ModelError("no_numbers").words(t), tone="warning")
