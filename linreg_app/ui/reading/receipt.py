"""The receipt: how a file was read, and what was left out."""

import streamlit as st

from linreg_app.figures.markup import tag
from linreg_app.figures.numbers import count
from linreg_app.tables import Table
from linreg_app.texts import Texts
from linreg_app.ui import words
from linreg_app.ui.reading.preview import PREVIEW_ROWS, download

_MOST_NOTES = 8  # more fold away


def receipt(t: Texts, name: str, table: Table) -> None:
    rows, columns = table.frame.shape
    notes = sorted(table.notes, key=lambda note: not note.left_out)
    items = [tag("li", tag("strong" if note.left_out else "span", note.words(t))) for note in notes]
    left_out = any(note.left_out for note in notes)
    words.notice(
        tag("strong", t("data.size", name=name, rows=count(rows), columns=count(columns))),
        " " + ("" if left_out else t("data.complete")),
        tag("ul", *items[:_MOST_NOTES]),
        tone="info" if left_out else "good",
    )
    if items[_MOST_NOTES:]:
        with st.expander(t("data.more_notes", notes=len(items) - _MOST_NOTES)):
            words.show(tag("ul", *items[_MOST_NOTES:]))
    if left_out and (listing := st.expander(t("data.left_out"), key="left-out", on_change="rerun")).open:
        cells = table.left_out_cells(t).rename(columns=lambda name: t(f"data.left_out_columns.{name}"))
        with listing, st.container(key="excerpt-left-out"):
            st.dataframe(cells.head(PREVIEW_ROWS), hide_index=True)
            download(t("data.download", rows=count(len(cells))), cells, "left-out.csv")
