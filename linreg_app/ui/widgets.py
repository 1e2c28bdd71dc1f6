"""Streamlit widgets tied to settings, for choices that stand outside a chart."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from linreg_app.ui import settings


def tied(
    name: str, value: Any, store: Callable[[Any], Mapping[str, str | None]] | None = None
) -> dict[str, Any]:
    """Keyword arguments that make a widget show `value` and write to the setting `name`.

    `store` turns the widget's new value into changes of settings.
    """
    # The browser holds a widget's value as its label, so a new language needs a new widget.
    key = f"{name}-{settings.page()}-{settings.texts().language}"
    st.session_state[key] = value

    def on_change() -> None:
        new = st.session_state[key]
        settings.update(store(new) if store else {name: new})

    return {"key": key, "on_change": on_change}


def tabs(labels: Mapping[str, str]) -> tuple[str, DeltaGenerator]:
    """Lazy tabs: the name of the open one, and its container."""
    names, shown = list(labels), list(labels.values())
    name = settings.choice("tab", names)
    containers = st.tabs(shown, **tied("tab", labels[name], lambda label: {"tab": names[shown.index(label)]}))
    return name, containers[names.index(name)]
