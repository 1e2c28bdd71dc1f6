"""A visitor's own file. It lives in their session and nowhere else."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from linreg_app.tables import FILE_TYPES, Choice, Question, ReadOptions, Table, TableError, limits, read_table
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


def take_file(label: str, name: str, use: Callable[[bytes, str], None]) -> None:
    """A file picker that hands each file's bytes and name to `use`, empties itself and reruns."""
    turn = st.session_state.get(f"{name}-turn", 0)
    file = st.file_uploader(
        label,
        key=f"{name}-{turn}",
        max_upload_size=limits.MAX_BYTES // limits.MEGABYTE,
        type=FILE_TYPES,
        label_visibility="collapsed",
    )
    if file is None:
        return
    use(file.getvalue(), file.name)
    st.session_state[f"{name}-turn"] = turn + 1
    # Streamlit would keep its own copy of every file until the visit ends.
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
    st.rerun()


def file_picker(t: Texts) -> None:
    take_file(t("data.upload"), "file", partial(receive, t))


def ask(t: Texts, file_name: str, question: Question) -> Choice | None:
    """Put a question about a file's reading; the answer, in the run after its button is clicked."""
    words.notice(t.join(t("data.waiting", name=file_name), question.words(t)), tone="warning")
    with st.container(horizontal=True):
        clicked = [st.button(choice.words(t), key=f"answer-{i}") for i, choice in enumerate(question.choices)]
    return question.choices[clicked.index(True)] if any(clicked) else None


def show_trouble(t: Texts) -> None:
    """Say why the latest file is not in use yet, or ask its first open question."""
    upload = latest()
    if upload and upload.error:
        words.notice(t("data.failed", name=upload.name, reason=upload.error.words(t)), tone="error")
    questions = upload.table.questions if upload and upload.table else ()
    if upload and questions and (answer := ask(t, upload.name, questions[0])):
        receive(t, upload.data, upload.name, answer.apply(upload.options))
        st.rerun()
