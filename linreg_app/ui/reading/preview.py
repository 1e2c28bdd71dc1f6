"""A table's first rows, and all of it to download."""

from collections.abc import Mapping
from pathlib import PurePath

import pandas as pd
import streamlit as st

from linreg_app.figures.numbers import count
from linreg_app.reporting.spreadsheet import to_csv
from linreg_app.texts import Texts
from linreg_app.ui import words
from linreg_app.ui.reading.assets import add_styles

PREVIEW_ROWS = 200


def preview(t: Texts, frame: pd.DataFrame, name: str, labels: Mapping[str, str], *, all_digits: bool) -> None:
    """Each heading also names the column's type."""
    head, columns = frame.head(PREVIEW_ROWS), {}
    for at, (column, cells) in enumerate(head.items()):
        kind = {"f": "number", "M": "date"}.get(cells.dtype.kind, "text")
        heading = f"{labels.get(str(column), column)} · {t(f'data.kinds.{kind}')}"
        if kind == "number":
            columns[f"c{at}"] = st.column_config.NumberColumn(heading, format="%.15g" if all_digits else None)
        elif kind == "date" and cells.dt.normalize().equals(cells):
            columns[f"c{at}"] = st.column_config.DateColumn(heading, format="iso8601")
        else:
            columns[f"c{at}"] = st.column_config.Column(heading)
    # A category would carry all its values to the browser, not only those in view.
    head = head.astype(dict.fromkeys(head.select_dtypes("category"), "str"))
    with st.container(key="excerpt-preview"):
        st.dataframe(
            head.set_axis(list(columns), axis=1).rename_axis(t("data.left_out_columns.row")),
            column_config=columns,
            placeholder="",
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        download(t("data.download", rows=count(len(frame))), frame, f"{PurePath(name).stem}-table.csv")
        if len(frame) > PREVIEW_ROWS:
            words.quiet(t("data.preview", shown=PREVIEW_ROWS, rows=count(len(frame))))


def download(label: str, frame: pd.DataFrame, file_name: str) -> None:
    """In place of a data frame's own button, which page.css hides: that one gives only the rows in view."""
    add_styles()
    st.download_button(
        label, lambda: to_csv(frame), file_name, "text/csv", icon=":material/download:", on_click="ignore"
    )
