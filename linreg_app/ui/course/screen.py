"""The guided path's screens: a stop beside its chart, a chapter's recap, and the end."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Literal

import streamlit as st

from linreg_app.figures.chart_files import chart_folder
from linreg_app.figures.markup import tag
from linreg_app.figures.prose import inline, prose
from linreg_app.figures.scene import Scene
from linreg_app.figures.showing import Showing
from linreg_app.paths import ASSETS
from linreg_app.texts import Texts
from linreg_app.ui import chosen, navigation, page, settings, words
from linreg_app.ui.course import progress
from linreg_app.ui.course.chapters import CHAPTERS, END, PLACES, STOPS
from linreg_app.ui.course.progress import PLACE, Answer
from linreg_app.ui.course.simplifying import relabelled
from linreg_app.ui.course.stop import STORY, Chapter, Finding, Stop
from linreg_app.ui.live_chart import live_chart
from linreg_app.ui.widgets import tied
from linreg_core.teaching.tasks import DONE

_STILL = Showing(controls=(), gestures=False)
_LAST_CHECK = "course-last-check"
# Streamlit keeps the scroll position, so on a phone a new stop or task would be out of sight above.
# The script runs again whenever its text changes.
_SCROLL = """<script>/* {place} {has_predicted} */
requestAnimationFrame(() => {{
  const top = document.querySelector(".st-key-try") ?? document.querySelector(".st-key-header");
  top?.scrollIntoView({{ block: "nearest" }});
}});
</script>"""
# Terms are defined by the live chart's code, which a screen without a chart has to fetch itself.
_DEFINE_TERMS = """<script>{{
const folder = new URL("{folder}/", document.baseURI);
if (!document.querySelector(`link[href^="${{folder}}"]`))
  for (const href of [folder + "chart.css", folder + "lesson.css"])
    document.head.append(Object.assign(document.createElement("link"), {{ rel: "stylesheet", href }}));
import(folder + "glossary.js").then((glossary) => glossary.listenForTerms());
}}</script>"""


def show(t: Texts) -> None:
    place = PLACE.get()
    st.html(f"<style>{_style()}</style>")
    _header(t, place)
    for chapter in CHAPTERS:
        if place == chapter.name:
            _recap(t, chapter)
        for stop in chapter.stops:
            if place == stop.name:
                _stop(t, chapter, stop)
    if place == END:
        _end(t)
    has_predicted = any(stop.name == place and progress.answer_at(stop).prediction for stop in STOPS)
    st.html(_SCROLL.format(place=place, has_predicted=has_predicted), unsafe_allow_javascript=True)


@cache
def _style() -> str:
    return (ASSETS / "course.css").read_text(encoding="utf-8")


def _header(t: Texts, place: str) -> None:
    names = {END: t("learn.end.title")}
    names |= {chapter.name: t("learn.recap", chapter=_title(t, chapter)) for chapter in CHAPTERS}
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


def _title(t: Texts, chapter: Chapter) -> str:
    return t(f"learn.chapters.{chapter.name}.title")


def _heading(above: str, title: str) -> None:
    words.show(tag("div", above, style="lx-quiet"), tag("h2", title), style="lx-stop-title")


def _stop(t: Texts, chapter: Chapter, stop: Stop) -> None:
    answer = progress.answer_at(stop)
    starting = {chosen.SOURCE.name: STORY, **stop.starting, **(stop.after if answer.is_done else {})}
    settings.isolate(f"learn-{stop.name}", starting)
    facts = stop.facts(t)

    def say(key: str, *more: Finding) -> str:
        fields = {name: value for found in (facts, *more) for name, value in found.fields.items()}
        return t(f"learn.stops.{stop.name}.{key}", **fields)

    def build(t: Texts) -> Scene:
        scene = stop.showing.apply(stop.adapt(t, stop.view.build(t)))
        scene = relabelled(t, scene, f"learn.stops.{stop.name}.labels")
        panels = [name for name in scene.panels if answer.is_done or name not in stop.answers]
        return replace(Showing() if answer.prediction else _STILL, panels=panels).apply(scene)

    with st.container(key="stop"):
        story, picture, task = (st.container(key=f"stop-{part}") for part in ("story", "picture", "task"))
    with story:
        above = t("learn.chapter", number=CHAPTERS.index(chapter) + 1, title=_title(t, chapter))
        _heading(above, say("title"))
        words.show(prose(t, say("story")))
        if answer.prediction and not answer.is_done:
            words.quiet(t("learn.predicted", option=say(f"options.{answer.prediction}")))
            with st.container(key="try"):
                words.notice(tag("b", t("learn.try")), inline(t, say("task")))
    # The chart comes before the check, since drawing it takes in the learner's last move.
    with picture:
        gestures = {**stop.view.gestures, **stop.gestures}
        live_chart(build, title=say("title"), gestures=gestures, bare=True)
    with task:
        place, found = st.session_state.get(_LAST_CHECK, ("", None))
        last = found if place == stop.name else None
        if answer.prediction is None:
            words.notice(tag("b", t("learn.predict")), inline(t, say("ask")))
            for option in stop.options:
                st.button(
                    say(f"options.{option}"),
                    key=f"predict-{stop.name}-{option}",
                    width="stretch",
                    on_click=progress.record,
                    args=(stop, Answer(option)),
                )
        elif not answer.is_done:
            if last:
                words.notice(
                    tag("b", t("learn.miss")), inline(t, say(f"found.{last.name}", last)), tone="warning"
                )
            _check_buttons(t, stop, answer, has_missed=bool(last))
        else:
            words.notice(
                "✓ ", inline(t, say(f"found.{DONE}", last)) if last else t("learn.done"), tone="good"
            )
            is_right = answer.prediction == facts.name
            verdict = t("learn.right" if is_right else "learn.wrong", option=say(f"options.{facts.name}"))
            words.show(tag("p", tag("b", verdict)), prose(t, say("why")), style="lx-why")
        _way_on(t, stop.name, is_ready=answer.is_done, redo=stop if answer.is_done else None)


def _check_buttons(t: Texts, stop: Stop, answer: Answer, *, has_missed: bool) -> None:
    with st.container(horizontal=True):
        checked = st.button(t("learn.check"), key=f"check-{stop.name}", type="primary", width="stretch")
        gave_up = has_missed and st.button(t("learn.show_me"), key=f"solve-{stop.name}")
    if gave_up:
        stop.solve(t)
    if checked or gave_up:
        found = stop.check(t)
        st.session_state[_LAST_CHECK] = stop.name, found
        if found.name == DONE:
            progress.record(stop, replace(answer, is_done=True))
            settings.update(stop.after)
        st.rerun()


def _redo(stop: Stop) -> None:
    progress.record(stop, Answer())
    settings.isolate(f"learn-{stop.name}", {chosen.SOURCE.name: STORY, **stop.starting})
    settings.reset_page()
    chosen.points().reset()
    st.session_state.pop(_LAST_CHECK, None)


def _way_on(t: Texts, place: str, *, is_ready: bool, redo: Stop | None = None) -> None:
    position = PLACES.index(place)
    with st.container(horizontal=True, horizontal_alignment="distribute", key="way-on"):
        before, after = PLACES[max(position - 1, 0)], PLACES[position + 1 :]
        st.button(
            t("learn.back"), key=f"back-{place}", disabled=not position, on_click=PLACE.set, args=[before]
        )
        if redo:
            st.button(t("learn.redo"), key=f"redo-{place}", type="tertiary", on_click=_redo, args=[redo])
        if after:
            kind: Literal["primary", "secondary"] = "primary" if is_ready else "secondary"
            st.button(t("learn.next"), key=f"next-{place}", type=kind, on_click=PLACE.set, args=[after[0]])


def _recap(t: Texts, chapter: Chapter) -> None:
    with st.container(key="recap"):
        _heading(t("learn.recap_of", number=CHAPTERS.index(chapter) + 1), _title(t, chapter))
        words.show(prose(t, t(f"learn.chapters.{chapter.name}.recap")))
        _unfinished(t, chapter.stops)
        words.quiet(t("learn.further"))
        with st.container(horizontal=True):
            for name, tab in chapter.further:
                label = f"{navigation.name_of(t, name)} · {t(f'{name}.{tab}.tab')}"
                st.page_link(
                    navigation.page(name), label=label, icon=":material/explore:", query_params={"tab": tab}
                )
        _way_on(t, chapter.name, is_ready=True)
    st.html(_DEFINE_TERMS.format(folder=chart_folder()), unsafe_allow_javascript=True)


def _unfinished(t: Texts, stops: Sequence[Stop]) -> None:
    left = [t(f"learn.stops.{stop.name}.title") for stop in stops if not progress.answer_at(stop).is_done]
    if left:
        words.notice(t("learn.unfinished", stops=" · ".join(left)))
    else:
        words.notice("✓ ", t("learn.finished", stops=len(stops)), tone="good")


def _end(t: Texts) -> None:
    with st.container(key="recap"):
        _heading(t("learn.end.above"), t("learn.end.title"))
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
        _way_on(t, END, is_ready=True)
