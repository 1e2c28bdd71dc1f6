"""The box for pasted cells. It keeps its text, so that a typo can be mended."""

from dataclasses import dataclass, replace

import streamlit as st

from linreg_app.tables import ReadOptions
from linreg_app.texts import Texts
from linreg_app.ui import uploads, visits


@dataclass
class _Pasted:
    data: bytes = b""


def paste_box(t: Texts) -> None:
    pasted, upload, turn = visits.kept(_Pasted), uploads.latest(), uploads.readings()
    in_view = upload if upload and pasted.data and upload.data == pasted.data else None
    with (
        st.popover(t("data.paste"), icon=":material/content_paste:", key=f"paste-{turn}"),
        st.form("paste", border=False),
    ):
        text = st.text_area(t("data.paste_here"), pasted.data.decode(), 220, key=f"pasted-{turn}", width=480)
        with st.container(horizontal=True):
            mend = in_view and st.form_submit_button(t("data.mend"), type="primary")
            label = t("data.read_new" if in_view else "data.read")
            add = st.form_submit_button(label, type="secondary" if in_view else "primary")
    if not (mend or add):
        return
    pasted.data = text.encode(errors="replace")
    if in_view and mend:
        # The table keeps its models, and the choices that name no row.
        options = replace(in_view.options, area=None, rows=(), header_row=None).updated(ReadOptions())
        uploads.reread(replace(in_view, data=pasted.data), options)
    else:
        uploads.receive(pasted.data, t("data.pasted"))
    st.rerun()
