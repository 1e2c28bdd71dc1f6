"""The guided path's page: its header, and the screen that the learner has reached."""

from functools import cache

import streamlit as st

from linreg_app.figures.markup import tag
from linreg_app.paths import ASSETS
from linreg_app.texts import Texts
from linreg_app.ui import page, words
from linreg_app.ui.course import progress
from linreg_app.ui.course.chapters import CHAPTERS, END, PLACES, STOPS
from linreg_app.ui.course.parts import title_of
from linreg_app.ui.course.progress import PLACE
from linreg_app.ui.course.recaps import show_end, show_recap
from linreg_app.ui.course.stop_screen import show_stop
from linreg_app.ui.widgets import tied

# Streamlit keeps the scroll position, so on a phone a new stop or task would be out of sight above.
# The script runs again whenever its text changes.
_SCROLL = """<script>/* {place} {has_predicted} */
requestAnimationFrame(() => {{
  const top = document.querySelector(".st-key-try") ?? document.querySelector(".st-key-header");
  top?.scrollIntoView({{ block: "nearest" }});
}});
</script>"""


def show(t: Texts) -> None:
    place = PLACE.get()
    st.html(f"<style>{_style()}</style>")
    _header(t, place)
    for chapter in CHAPTERS:
        if place == chapter.name:
            show_recap(t, chapter)
        for stop in chapter.stops:
            if place == stop.name:
                show_stop(t, chapter, stop)
    if place == END:
        show_end(t)
    has_predicted = any(stop.name == place and progress.answer_at(stop).prediction for stop in STOPS)
    st.html(_SCROLL.format(place=place, has_predicted=has_predicted), unsafe_allow_javascript=True)


@cache
def _style() -> str:
    return (ASSETS / "course.css").read_text(encoding="utf-8")


def _header(t: Texts, place: str) -> None:
    names = {END: t("learn.end.title")}
    names |= {chapter.name: t("learn.recap", chapter=title_of(t, chapter)) for chapter in CHAPTERS}
    names |= {stop.name: f"{i}. {t(f'learn.stops.{stop.name}.title')}" for i, stop in enumerate(STOPS, 1)}
    with st.container(horizontal=True, vertical_alignment="center", key="header"):
        st.title(t("learn.title"), anchor=False)
        dots = [
            tag(
                "i",
                style=f"{'lx-done' * progress.answer_at(stop).is_done} {'lx-here' * (stop.name == place)}",
            )
            for stop in STOPS
        ]
        with st.container(width="content"):
            done = t("learn.progress", done=progress.stops_done(), stops=len(STOPS))
            words.show(*dots, tag("span", done), style="lx-progress lx-quiet")
        st.selectbox(
            t("learn.contents"),
            PLACES,
            format_func=names.__getitem__,
            label_visibility="collapsed",
            width=300,
            **tied(PLACE, place),
        )
        page.pick_language(t)
