"""Streamlit widgets tied to settings, for choices that stand outside a chart."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx

from linreg_app.ui import language, settings

OPEN_TAB = settings.OneOf("tab", outlasts_presets=True)


def _open_tab() -> str:
    return OPEN_TAB.among(st.session_state.get(f"tabs-{settings.page()}") or [""])


# The scope of a setting that has a value of its own on each tab.
TAB = settings.Scope(settings.PAGE, _open_tab)


def tied(
    setting: settings.Setting[Any], value: Any, store: Callable[[Any], settings.Changes] | None = None
) -> dict[str, Any]:
    """Keyword arguments that make a widget show `value` and write to `setting`.

    `store` turns the widget's new value into changes of settings.
    """
    # The browser holds a widget's value as its label, so a new language needs a new widget.
    key = f"{setting.name}-{settings.page()}-{language.texts().language}"
    # Setting a value makes the browser draw the widget twice. Within a fragment it has the value already.
    context = get_script_run_ctx()
    if not (context and context.fragment_ids_this_run) or st.session_state.get(key) != value:
        st.session_state[key] = value

    def on_change() -> None:
        new = st.session_state[key]
        settings.update(store(new) if store else {setting.name: new})

    return {"key": key, "on_change": on_change}


def tabs(labels: Mapping[str, str]) -> tuple[str, DeltaGenerator]:
    """Lazy tabs: the name of the open one, and its container."""
    names, shown = list(labels), list(labels.values())
    st.session_state[f"tabs-{settings.page()}"] = names
    name = _open_tab()
    choose = tied(OPEN_TAB, labels[name], lambda label: {OPEN_TAB.name: names[shown.index(label)]})
    return name, st.tabs(shown, **choose)[names.index(name)]
