"""Showing text that may hold a user's own words, which Markdown would act on."""

from typing import Literal

import streamlit as st

from linreg_app.figures.markup import Html, tag

Tone = Literal["info", "good", "warning", "error"]


def show(*parts: str, style: str = "") -> None:
    """Plain strings stay text; `Html` parts come from `figures.markup`."""
    st.html(tag("div", *parts, style=f"lx-words {style}"))


def quiet(text: str) -> None:
    show(text, style="lx-quiet")


def notice(*parts: str, tone: Tone = "info") -> None:
    role = "alert" if tone == "error" else "status"
    show(Html(f'<div role="{role}">{tag("div", *parts)}</div>'), style=f"lx-box lx-{tone}")
