"""Upload or paste a table, and see how it was read."""

import pandas as pd
import streamlit as st

from linreg_app.figures.numbers import count
from linreg_app.tables.examples import GENERATED
from linreg_app.texts import Texts
from linreg_app.ui import navigation, page, receipt, uploads, words, workspace

PREVIEW_ROWS = 200


def paste_box(t: Texts) -> None:
    with (
        st.popover(t("data.paste"), icon=":material/content_paste:", key=f"paste-{uploads.readings()}"),
        st.form("paste", border=False),
    ):
        text = st.text_area(t("data.paste_here"), height=220, width=480, key=f"pasted-{uploads.readings()}")
        submitted = st.form_submit_button(t("data.read"), type="primary")
    if submitted:
        uploads.receive(text.encode(errors="replace"), t("data.pasted"))
        st.rerun()


def preview(t: Texts, frame: pd.DataFrame, labels: dict[str, str], *, all_digits: bool) -> None:
    """Each heading also names the column's type."""
    head, columns = frame.head(PREVIEW_ROWS), {}
    for i, (name, cells) in enumerate(head.items()):
        kind = {"f": "number", "M": "date"}.get(cells.dtype.kind, "text")
        heading = f"{labels.get(str(name), name)} · {t(f'data.kinds.{kind}')}"
        if kind == "number":
            columns[f"c{i}"] = st.column_config.NumberColumn(heading, format="%.15g" if all_digits else None)
        elif kind == "date" and cells.dt.normalize().equals(cells):
            columns[f"c{i}"] = st.column_config.DateColumn(heading, format="iso8601")
        else:
            columns[f"c{i}"] = st.column_config.Column(heading)
    # A category would carry all its values to the browser, not only those in view.
    head = head.astype(dict.fromkeys(head.select_dtypes("category"), "str"))
    st.dataframe(
        head.set_axis(list(columns), axis=1).rename_axis(t("data.left_out_columns.row")),
        column_config=columns,
        placeholder="",
    )
    if len(frame) > PREVIEW_ROWS:
        words.quiet(t("data.preview", shown=PREVIEW_ROWS, rows=count(len(frame))))


t = page.header(columns=False)
picker, other_ways = st.columns([3, 2], vertical_alignment="center")
with picker:
    uploads.file_picker(t)
with other_ways, st.container(horizontal=True, vertical_alignment="center"):
    paste_box(t)
    st.page_link(navigation.page("model"), label=t("data.to_model"), icon=":material/arrow_forward:")

upload, data = uploads.latest(), workspace.source().dataset
if upload and upload.data:
    if upload.table:
        receipt.show_notes(t, upload, upload.table)
    receipt.show_options(t, upload)
if upload and upload.table:
    preview(t, upload.table.frame, {}, all_digits=True)
else:
    about = "" if workspace.is_file() else t(f"examples.{data.key}.about")
    words.notice(
        t.join(t("data.in_use", name=data.title(t)), about, "" if workspace.files() else t("data.invite"))
    )
    preview(
        t,
        data.frame,
        {name: data.label(t, name) for name in data.frame.columns},
        all_digits=data.key != GENERATED,
    )
st.markdown(t("data.lesson"))
words.quiet(t("start.private"))
