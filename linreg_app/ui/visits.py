"""What the server remembers for one browser tab."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

Kept = TypeVar("Kept")


def kept(kind: Callable[[], Kept]) -> Kept:
    """This visit's one instance of `kind`, made on first use."""
    things = st.session_state.setdefault("visit", {})
    if kind not in things:
        things[kind] = kind()
    return things[kind]


def marker() -> dict[str, str]:
    return {}
