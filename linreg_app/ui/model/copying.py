"""Buttons that copy a table for Word, LaTeX or Markdown."""

from functools import cache

import streamlit as st

from linreg_app.paths import ASSETS
from linreg_app.reporting.table_formats import PaperTable
from linreg_app.texts import Texts


def buttons(t: Texts, table: PaperTable) -> None:
    contents = {
        "word": {"text/html": f'<meta charset="utf-8">{table.html()}', "text/plain": table.tab_separated()},
        "latex": {"text/plain": table.latex()},
        "markdown": {"text/plain": table.markdown()},
    }
    choices = [
        {"label": t(f"export.copy.{name}"), "done": t(f"export.copied.{name}"), "content": content}
        for name, content in contents.items()
    ]
    component = st.components.v2.component(
        "copy_table", html='<div id="buttons"></div>', css=_file("css"), js=_file("js")
    )
    component(data={"choices": choices, "failed": t("export.copy.failed")}, width="content")


@cache
def _file(suffix: str) -> str:
    return (ASSETS / "model" / f"copy_table.{suffix}").read_text(encoding="utf-8")
