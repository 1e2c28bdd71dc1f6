"""The guided path's screens without a chart: a chapter's recap, and the end."""

from collections.abc import Sequence

import streamlit as st

from linreg_app.figures.chart_files import chart_folder
from linreg_app.figures.prose import prose
from linreg_app.texts import Texts
from linreg_app.ui import chosen, navigation, words
from linreg_app.ui.course import progress
from linreg_app.ui.course.chapters import CHAPTERS, END, STOPS
from linreg_app.ui.course.parts import heading, title_of, way_on
from linreg_app.ui.course.stop import STORY, Chapter, Stop

# Terms are defined by the live chart's code, which a screen without a chart has to fetch itself.
_DEFINE_TERMS = """<script>{{
const folder = new URL("{folder}/", document.baseURI);
if (!document.querySelector(`link[href^="${{folder}}"]`))
  document.head.append(
    Object.assign(document.createElement("link"), {{ rel: "stylesheet", href: folder + "chart.css" }}));
import(folder + "chart.js");
}}</script>"""


def show_recap(t: Texts, chapter: Chapter) -> None:
    with st.container(key="recap"):
        heading(t("learn.recap_of", number=CHAPTERS.index(chapter) + 1), title_of(t, chapter))
        words.show(prose(t, t(f"learn.chapters.{chapter.name}.recap")))
        _unfinished(t, chapter.stops)
        words.quiet(t("learn.further"))
        with st.container(horizontal=True):
            for name, tab in chapter.further:
                label = f"{navigation.name_of(t, name)} · {t(f'{name}.{tab}.tab')}"
                st.page_link(
                    navigation.page(name), label=label, icon=":material/explore:", query_params={"tab": tab}
                )
        way_on(t, chapter.name, is_ready=True)
    st.html(_DEFINE_TERMS.format(folder=chart_folder()), unsafe_allow_javascript=True)


def _unfinished(t: Texts, stops: Sequence[Stop]) -> None:
    left = [t(f"learn.stops.{stop.name}.title") for stop in stops if not progress.answer_at(stop).is_done]
    if left:
        words.notice(t("learn.unfinished", stops=" · ".join(left)))
    else:
        words.notice("✓ ", t("learn.finished", stops=len(stops)), tone="good")


def show_end(t: Texts) -> None:
    with st.container(key="recap"):
        heading(t("learn.end.above"), t("learn.end.title"))
        words.show(prose(t, t("learn.end.story")))
        with st.container(horizontal=True):
            st.page_link(navigation.page("data"), label=t("learn.end.upload"), icon=":material/upload:")
            st.page_link(
                navigation.page("model"),
                label=t("learn.end.houses"),
                icon=":material/home:",
                query_params={chosen.SOURCE.name: STORY},
            )
        _unfinished(t, STOPS)
        words.quiet(t("learn.end.keep"))
        way_on(t, END, is_ready=True)
