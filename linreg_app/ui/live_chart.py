"""The one component through which every chart is shown. Its code is in `assets/live_chart`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from linreg_app.figures import chart_files
from linreg_app.figures.offline import view_file
from linreg_app.figures.payload import encode
from linreg_app.figures.scene import Button, Gesture, Lesson, Scene
from linreg_app.figures.showing import Showing
from linreg_app.texts import Texts
from linreg_app.ui import batching, chosen, editing, language, settings, turns, widgets, words
from linreg_app.ui.edits import Edit, read_edit
from linreg_core import DataError

Gestures = Mapping[str, Callable[[Gesture], None]]

LONGEST_QUESTION = 500
CAMERA = settings.Numbers("camera", 2, -180, 180, outlasts_presets=True)
SPEED = settings.OneOf("speed", ("1", "0.25", "0.5", "2", "4"))
PRESENT = settings.Flag("present", scope=settings.VISIT)
CODE = settings.Flag("code", outlasts_presets=True)
QUESTION = settings.Setting("ask", lambda text: text[:LONGEST_QUESTION], "", outlasts_presets=True)
HIDE: settings.Setting[list[str]] = settings.Setting(
    "hide", lambda text: text.split("_"), [], outlasts_presets=True
)
# Widgets outside the chart show these, so a change redraws the whole page.
_PAGE_WIDE = {setting.name for setting in (chosen.SOURCE, chosen.X, chosen.Y, widgets.OPEN_TAB)}


@st.fragment
@turns.CHARTS.turn()
def live_chart(
    build: Callable[[Texts], Scene],
    *,
    title: str,
    lesson: Lesson | None = None,
    presets: Sequence[Button] = (),
    gestures: Gestures | None = None,
    showing: Showing | None = None,
    compact: bool = False,
    bare: bool = False,
) -> None:
    """Show `build`'s scene, and build it again, alone, after each edit made in the chart.

    A page has one at a time. `build` may raise `Unavailable`, and a gesture may call `st.rerun()`.
    A `compact` chart leaves room under it, and a `bare` one has no toolbar and no code.
    """
    t, handlers = language.texts(), {**editing.GESTURES, **(gestures or {})}
    key = f"chart-{settings.page()}"
    edit = read_edit((st.session_state.get(key) or {}).get("edit"))
    try:
        _apply(edit, handlers)
        batching.send_now()
        scene = editing.marked(t, lambda t: (showing or Showing()).apply(build(t)))
    except chosen.Unavailable as declined:
        _explain(declined, handlers)
    except DataError as error:
        cause = error.code if error.code in ("too_few_rows", "ill_conditioned") else "out_of_range"
        defaults = Button(t("app.unavailable.defaults"), gesture="reset_page")
        why = chosen.Unavailable(t(f"app.unavailable.{cause}"), defaults, chosen.offer_example(t, "saratoga"))
        _explain(why, {"reset_page": lambda _: settings.reset_page()})
    else:
        hide = HIDE.get()
        scene = Showing.from_link(hide).apply(replace(scene, code=None) if bare else scene)
        frame = _frame(title, lesson and lesson.without(hide))
        payload = encode(
            t,
            scene,
            **frame,
            code=_code(scene, is_open=CODE.get()),
            present=PRESENT.get(),
            hide=hide,
            presets=() if hide or frame["question"] else presets,  # they would replace what was set
            compact=compact,
            bare=bare,
            link=urlencode(settings.link() | {language.LANGUAGE.name: t.language}),
            link_note=_not_in_link(t),
            ack=st.session_state.get("last_edit"),
            file=_file(t, edit, scene, frame),
        )
        component = st.components.v2.component("live_chart", js=_loader(), isolate_styles=False)
        component(key=key, data=payload, on_edit_change=lambda: None)
    settings.show_link()


def _frame(title: str, lesson: Lesson | None) -> dict[str, Any]:
    """What stands around the scene, on the page and in a downloaded view alike."""
    return {
        "title": title,
        "name": settings.page(),
        "lesson": lesson,
        "question": QUESTION.get(),
        "camera": CAMERA.get() or None,
        "speed": SPEED.get(),
    }


def _code(scene: Scene, *, is_open: bool) -> dict[str, object] | None:
    snippet = scene.code() if scene.code and is_open else None
    return scene.code and {"text": snippet and snippet.text, "points": bool(snippet and snippet.points)}


def _file(t: Texts, edit: Edit | None, scene: Scene, frame: dict[str, Any]) -> dict[str, str] | None:
    """What the edit asks to download."""
    if edit is None or edit.download is None:
        return None
    if edit.download == "view":
        return {"name": f"{frame['name']}.html", "text": view_file(t, scene, **frame)}
    points = scene.code().points if scene.code else None
    return points and {"name": "points.csv", "text": points()}


@cache
def _loader() -> str:
    return chart_files.source("loader.js").replace("{folder}", chart_files.chart_folder())


def _apply(edit: Edit | None, handlers: Gestures) -> None:
    if edit is None or edit.id == st.session_state.get("last_edit"):
        return
    st.session_state["last_edit"] = edit.id
    if edit.fresh:
        chosen.start_afresh(edit.settings)
    else:
        settings.update(edit.settings)
    before = chosen.columns()
    for gesture in edit.gestures:
        if gesture.name in handlers:
            handlers[gesture.name](gesture)
    if _PAGE_WIDE & edit.settings.keys() or chosen.columns() != before:
        st.rerun()


def _explain(why: chosen.Unavailable, handlers: Gestures) -> None:
    words.notice(why.reason)
    with st.container(horizontal=True):
        for i, offer in enumerate(why.offers):
            if st.button(offer.label, key=f"offer-{i}", type="secondary" if i else "primary"):
                settings.update(offer.settings)
                if offer.gesture:
                    handlers[offer.gesture](Gesture(offer.gesture))
                st.rerun()


def _not_in_link(t: Texts) -> str:
    if chosen.is_file():
        return t("app.link.no_upload")
    return t("app.link.no_edits") if chosen.points().moves else ""
