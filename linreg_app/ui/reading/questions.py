"""A question about a file's reading, with a preview of each table that it offers."""

import re

import streamlit as st

from linreg_app.figures.markup import tag
from linreg_app.tables import Choice, Question
from linreg_app.tables.questions import Preview
from linreg_app.texts import Texts
from linreg_app.ui import words
from linreg_app.ui.reading.assets import add_styles

_LONGEST_CELL = 18
_MARKUP = re.compile(r"[][\\`*_~$<>&#:!@]")


def ask(t: Texts, file_name: str, question: Question, name: str = "answer") -> Choice | None:
    """The answer, in the run after its button is clicked."""
    words.notice(t.join(t("data.waiting", name=file_name), question.words(t)), tone="warning")
    add_styles()
    answer = None
    with st.container(horizontal=True):
        for at, choice in enumerate(question.choices):
            with st.container(border=bool(choice.preview), width="content", gap="xsmall"):
                # A label is Markdown, and this one may quote the file.
                if st.button(_MARKUP.sub(r"\\\g<0>", choice.words(t)), key=f"{name}-{at}"):
                    answer = choice
                if choice.preview:
                    words.show(_table(choice.preview), style="lx-preview")
    return answer


def _table(preview: Preview) -> str:
    names, *rows = (
        [cell if len(cell) <= _LONGEST_CELL else cell[:_LONGEST_CELL] + "…" for cell in row]
        for row in preview
    )
    head = [tag("tr", *(tag("th", name) for name in names))] if any(names) else []
    return tag("table", *head, *(tag("tr", *(tag("td", cell) for cell in row)) for row in rows))
