"""What the guided path's screens share: a heading, and the buttons that lead on."""

from collections.abc import Callable
from typing import Literal

import streamlit as st

from linreg_app.figures.markup import tag
from linreg_app.texts import Texts
from linreg_app.ui import words
from linreg_app.ui.course.chapters import PLACES
from linreg_app.ui.course.progress import PLACE
from linreg_app.ui.course.stop import Chapter


def title_of(t: Texts, chapter: Chapter) -> str:
    return t(f"learn.chapters.{chapter.name}.title")


def heading(above: str, title: str) -> None:
    words.show(tag("div", above, style="lx-quiet"), tag("h2", title), style="lx-stop-title")


def way_on(t: Texts, place: str, *, is_ready: bool, redo: Callable[[], None] | None = None) -> None:
    position = PLACES.index(place)
    with st.container(horizontal=True, horizontal_alignment="distribute", key="way-on"):
        before, after = PLACES[max(position - 1, 0)], PLACES[position + 1 :]
        st.button(
            t("learn.back"), key=f"back-{place}", disabled=not position, on_click=PLACE.set, args=[before]
        )
        if redo:
            st.button(t("learn.redo"), key=f"redo-{place}", type="tertiary", on_click=redo)
        if after:
            kind: Literal["primary", "secondary"] = "primary" if is_ready else "secondary"
            st.button(t("learn.next"), key=f"next-{place}", type=kind, on_click=PLACE.set, args=[after[0]])
