"""These widgets' scripts and styles."""

from functools import cache

import streamlit as st

from linreg_app.paths import ASSETS


@cache
def asset(name: str) -> str:
    return (ASSETS / "reading" / name).read_text(encoding="utf-8")


def add_styles() -> None:
    st.html(f"<style>{asset('page.css')}</style>")
