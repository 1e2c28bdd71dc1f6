"""The one component through which every chart is shown. Its code is in `assets/live_chart`."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from linreg_app.figures.payload import encode
from linreg_app.figures.scene import Button, Gesture, Scene
from linreg_app.tables.dataset import UPLOAD
from linreg_app.tables.examples import Recipe
from linreg_app.texts import Texts
from linreg_app.ui import chosen, editing, server, settings, words
from linreg_core import DataError

Gestures = Mapping[str, Callable[[Gesture], None]]
# Widgets outside the chart show these, so a change redraws the whole page.
_PAGE_WIDE = settings.DATA_CHOICE | {"tab"}


@st.fragment
def live_chart(
    build: Callable[[Texts], Scene],
    *,
    title: str,
    presets: Sequence[Button] = (),
    gestures: Gestures | None = None,
    compact: bool = False,
) -> None:
    """Show `build`'s scene, and build it again, alone, after each edit made in the chart.

    A page has one at a time. `build` may raise `Unavailable`, and a gesture may call `st.rerun()`.
    """
    t, handlers = settings.texts(), {**editing.GESTURES, **(gestures or {})}
    key = f"chart-{settings.page()}"
    try:
        _apply((st.session_state.get(key) or {}).get("edit"), handlers)
        scene = build(t)
    except chosen.Unavailable as declined:
        _explain(declined, handlers)
    except DataError as error:
        cause = error.code if error.code in ("too_few_rows", "ill_conditioned") else "out_of_range"
        defaults = Button(t("app.unavailable.defaults"), gesture="reset_page")
        why = chosen.Unavailable(t(f"app.unavailable.{cause}"), defaults, chosen.offer_example(t, "saratoga"))
        _explain(why, {"reset_page": lambda _: settings.reset_page()})
    else:
        view = {
            "camera": settings.numbers("camera", 2, -180, 180),
            "speed": settings.choice("speed", ("1", "0.25", "0.5", "2", "4")),
            "present": settings.flag("present"),
        }
        payload = encode(
            t,
            scene,
            title=title,
            name=settings.page(),
            presets=presets,
            compact=compact,
            link=urlencode(settings.link() | {"lang": t.language}),
            link_note=_not_in_link(t),
            ack=st.session_state.get("last_edit"),
            **view,
        )
        component = st.components.v2.component("live_chart", js=_loader(), isolate_styles=False)
        component(key=key, data=payload, on_edit_change=lambda: None)
    settings.show_link()


@cache
def _loader() -> str:
    return server.chart_file("loader.js").decode().replace("{folder}", server.chart_folder())


def _apply(edit: dict[str, Any] | None, handlers: Gestures) -> None:
    if not edit or edit["id"] == st.session_state.get("last_edit"):
        return
    st.session_state["last_edit"] = edit["id"]
    changes = edit["settings"]
    if edit["fresh"]:
        _start_afresh(changes)
    else:
        settings.update(changes)
    before = chosen.columns()
    for gesture in edit["gestures"]:
        if gesture["name"] in handlers and None not in gesture.values():
            handlers[gesture["name"]](Gesture(**gesture))
    if _PAGE_WIDE & changes.keys() or chosen.columns() != before:
        st.rerun()


def _start_afresh(preset: dict[str, str | None]) -> None:
    """A preset shows the same picture whatever came before, so an example that it names is restored too."""
    if preset.get("data") == UPLOAD:
        settings.update(preset)
        return
    if "data" in preset:
        settings.update({"data": preset["data"]} | dict.fromkeys([*Recipe._fields, "x", "y"]))
        chosen.drop_edits()
    settings.reset_page()
    settings.update(preset)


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
    data = chosen.dataset()
    return t("app.link.no_upload") if data.key == UPLOAD else t("app.link.no_edits") if data.unedited else ""
