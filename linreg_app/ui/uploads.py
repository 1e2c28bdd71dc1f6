"""A visitor's own file. It lives in their session and nowhere else."""

from dataclasses import dataclass, field

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from linreg_app.tables import FILE_TYPES, ReadOptions, Table, TableError, limits, read_table
from linreg_app.tables.dataset import Dataset
from linreg_app.texts import Texts
from linreg_app.ui import settings, words
from linreg_core.lazy import cached_property


@dataclass(frozen=True, eq=False)
class Upload:
    """A file with one reading of it: a table, or the reason why there is none."""

    name: str
    data: bytes = field(repr=False)
    options: ReadOptions
    table: Table | None
    error: TableError | None = None

    @property
    def is_settled(self) -> bool:
        return self.table is not None and not self.table.questions

    @cached_property
    def dataset(self) -> Dataset | None:
        return Dataset.from_table(self.table, self.name) if self.table and self.is_settled else None


_starting_file: Upload | None = None


def start_everyone_on(data: bytes, name: str) -> None:
    """Open every visit on the file named on the command line."""
    global _starting_file
    _starting_file = Upload(name, data, ReadOptions(), read_table(data, name))


def latest() -> Upload | None:
    """The last reading tried, even if it failed or left a question."""
    return st.session_state.get("latest_upload", _starting_file)


def dataset() -> Dataset | None:
    """The last reading that was settled."""
    return st.session_state.get("uploaded_data", _starting_file and _starting_file.dataset)


def receive(t: Texts, data: bytes, name: str, options: ReadOptions | None = None) -> None:
    """Read a file and make it the chosen data unless it fails or leaves a question."""
    options = options or ReadOptions()
    bar = st.progress(0.0, t("data.reading"))

    def advance(share: float) -> None:
        bar.progress(share, t("data.reading"))

    try:
        upload = Upload(name, data, options, read_table(data, name, options, advance))
    except TableError as error:
        upload = Upload(name, data, options, None, error.with_traceback(None))
    st.session_state["latest_upload"] = upload
    if upload.dataset:
        st.session_state["uploaded_data"] = upload.dataset
        settings.forget_data()
    st.session_state["readings"] = readings() + 1


def readings() -> int:
    """How many readings were tried: part of a widget's key, it empties the widget after each."""
    return st.session_state.get("readings", 0)


def file_picker(t: Texts, *, labelled: bool = True) -> None:
    file = st.file_uploader(
        t("data.upload"),
        key=f"file-{readings()}",
        max_upload_size=limits.MAX_BYTES // limits.MEGABYTE,
        type=FILE_TYPES,
        label_visibility="visible" if labelled else "collapsed",
    )
    if file is None:
        return
    receive(t, file.getvalue(), file.name)
    # Streamlit would keep its own copy of every file until the visit ends.
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
    st.rerun()


def show_trouble(t: Texts) -> None:
    """Say why the latest file is not in use yet, and ask its first open question."""
    upload = latest()
    if upload is None or upload.is_settled:
        return
    if upload.table is None:
        reason = upload.error.words(t) if upload.error else ""
        words.notice(t("data.failed", name=upload.name, reason=reason), tone="error")
        return
    question = upload.table.questions[0]
    words.notice(t.join(t("data.waiting", name=upload.name), question.words(t)), tone="warning")
    with st.container(horizontal=True):
        picked = [
            choice
            for i, choice in enumerate(question.choices)
            if st.button(choice.words(t), key=f"answer-{i}")
        ]
    if picked:
        receive(t, upload.data, upload.name, picked[0].apply(upload.options))
        st.rerun()
