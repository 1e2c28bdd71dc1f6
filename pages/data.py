"""Upload or paste a table, see how it was read, and correct that."""

import streamlit as st

from linreg_app.tables.examples import GENERATED
from linreg_app.ui import navigation, page, uploads, words, workspace
from linreg_app.ui.reading.choices import choices
from linreg_app.ui.reading.file_grid import file_grid
from linreg_app.ui.reading.paste import paste_box
from linreg_app.ui.reading.preview import preview
from linreg_app.ui.reading.receipt import receipt

t = page.header(columns=False)
picker, other_ways = st.columns([3, 2], vertical_alignment="center")
with picker:
    uploads.file_picker(t)
with other_ways, st.container(horizontal=True, vertical_alignment="center"):
    paste_box(t)
    st.page_link(navigation.page("model"), label=t("data.to_model"), icon=":material/arrow_forward:")

upload = uploads.latest()
if upload and upload.data:
    table, key = upload.table, f"{uploads.readings()}-{hash(workspace.source().origin)}"
    # Side by side, so that the cells stay where they are when a click changes the receipt.
    left, right = st.columns([2, 3], gap="medium")
    with left:
        with st.container():
            if table:
                receipt(t, upload.name, table)
        options = choices(t, upload.options, table, key)
    as_read, as_saved = right.tabs(
        [t("data.tabs.table"), t("data.tabs.file")], key="data-tab", on_change="rerun"
    )
    if as_saved.open and options == upload.options:
        with as_saved:
            options = file_grid(t, upload.data, upload.name, options, table, key)
    elif table:
        with as_read:
            preview(t, table.frame, upload.name, {}, all_digits=True)
    else:
        with as_read:
            words.quiet(t("data.no_table"))
    if options != upload.options:
        uploads.reread(upload, options)
        st.rerun()
else:
    data = workspace.source().dataset
    about = "" if workspace.is_file() else t(f"examples.{data.key}.about")
    invitation = "" if workspace.files() else t("data.invite")
    words.notice(t.join(t("data.in_use", name=data.title(t)), about, invitation))
    labels = {name: data.label(t, name) for name in data.frame.columns}
    preview(t, data.frame, data.file_name or data.key, labels, all_digits=data.key != GENERATED)
st.markdown(t("data.lesson"))
words.quiet(t("start.private"))
