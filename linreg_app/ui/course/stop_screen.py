"""A stop beside its chart: the story, the prediction, the task and the feedback."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from linreg_app.figures.markup import tag
from linreg_app.figures.prose import inline, prose
from linreg_app.figures.scene import Scene
from linreg_app.figures.showing import Showing
from linreg_app.texts import Texts
from linreg_app.ui import chosen, settings, words
from linreg_app.ui.course import progress
from linreg_app.ui.course.chapters import CHAPTERS
from linreg_app.ui.course.parts import heading, title_of, way_on
from linreg_app.ui.course.progress import Answer
from linreg_app.ui.course.simplifying import relabelled
from linreg_app.ui.course.stop import STORY, Chapter, Finding, Stop
from linreg_app.ui.live_chart import live_chart
from linreg_core.teaching.tasks import DONE

_STILL = Showing(controls=(), gestures=False)
_LAST_CHECK = "course-last-check"

Say = Callable[..., str]  # a text of the stop by its key, filled with its facts and any further findings


def show_stop(t: Texts, chapter: Chapter, stop: Stop) -> None:
    answer = progress.answer_at(stop)
    _isolate(stop, answer)
    facts = stop.facts(t)

    def say(key: str, *more: Finding) -> str:
        fields = {name: value for found in (facts, *more) for name, value in found.fields.items()}
        return t(f"learn.stops.{stop.name}.{key}", **fields)

    with st.container(key="stop"):
        story, picture, task = (st.container(key=f"stop-{part}") for part in ("story", "picture", "task"))
    with story:
        heading(
            t("learn.chapter", number=CHAPTERS.index(chapter) + 1, title=title_of(t, chapter)), say("title")
        )
        words.show(prose(t, say("story")))
        if answer.prediction and not answer.is_done:
            words.quiet(t("learn.predicted", option=say(f"options.{answer.prediction}")))
            with st.container(key="try"):
                words.notice(tag("b", t("learn.try")), inline(t, say("task")))
    # The chart comes before the check, since drawing it takes in the learner's last move.
    with picture:
        gestures = {**stop.view.gestures, **stop.gestures}
        live_chart(partial(_scene, stop, answer), title=say("title"), gestures=gestures, bare=True)
    with task:
        if answer.prediction is None:
            _ask(t, stop, say)
        elif not answer.is_done:
            _check(t, stop, answer, say)
        else:
            _explain(t, stop, answer, facts, say)
        way_on(t, stop.name, is_ready=answer.is_done, redo=partial(_redo, stop) if answer.is_done else None)


def _isolate(stop: Stop, answer: Answer) -> None:
    after = stop.after if answer.is_done else {}
    settings.isolate(f"learn-{stop.name}", {chosen.SOURCE.name: STORY, **stop.starting, **after})


def _scene(stop: Stop, answer: Answer, t: Texts) -> Scene:
    """Nothing moves until the prediction is made."""
    scene = stop.showing.apply(stop.adapt(t, stop.view.build(t)))
    scene = relabelled(t, scene, f"learn.stops.{stop.name}.labels")
    panels = [name for name in scene.panels if answer.is_done or name not in stop.answers]
    return replace(Showing() if answer.prediction else _STILL, panels=panels).apply(scene)


def _last_check(stop: Stop, answer: Answer) -> Finding | None:
    """Unless the address has since changed what is done."""
    place, found = st.session_state.get(_LAST_CHECK, ("", None))
    return found if place == stop.name and (found.name == DONE) == answer.is_done else None


def _ask(t: Texts, stop: Stop, say: Say) -> None:
    words.notice(tag("b", t("learn.predict")), inline(t, say("ask")))
    for option in stop.options:
        st.button(
            say(f"options.{option}"),
            key=f"predict-{stop.name}-{option}",
            width="stretch",
            on_click=progress.record,
            args=(stop, Answer(option)),
        )


def _check(t: Texts, stop: Stop, answer: Answer, say: Say) -> None:
    if miss := _last_check(stop, answer):
        words.notice(tag("b", t("learn.miss")), inline(t, say(f"found.{miss.name}", miss)), tone="warning")
    with st.container(horizontal=True):
        checked = st.button(t("learn.check"), key=f"check-{stop.name}", type="primary", width="stretch")
        gave_up = miss and st.button(t("learn.show_me"), key=f"solve-{stop.name}")
    if gave_up:
        stop.solve(t)
    if checked or gave_up:
        found = stop.check(t)
        st.session_state[_LAST_CHECK] = stop.name, found
        if found.name == DONE:
            progress.record(stop, replace(answer, is_done=True))
            settings.update(stop.after)
        st.rerun()


def _explain(t: Texts, stop: Stop, answer: Answer, facts: Finding, say: Say) -> None:
    last = _last_check(stop, answer)
    words.notice("✓ ", inline(t, say(f"found.{DONE}", last)) if last else t("learn.done"), tone="good")
    verdict = "learn.right" if answer.prediction == facts.name else "learn.wrong"
    question = tag("div", inline(t, say("ask")), style="lx-quiet")
    outcome = tag("p", tag("b", t(verdict, option=say(f"options.{facts.name}"))))
    words.show(question, outcome, prose(t, say("why")), style="lx-why")


def _redo(stop: Stop) -> None:
    progress.record(stop, Answer())
    _isolate(stop, Answer())
    settings.reset_page()
    chosen.points().reset()
