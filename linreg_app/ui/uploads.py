"""A visitor's own file. It lives in their session and nowhere else."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from linreg_app.figures.numbers import count, number
from linreg_app.tables import FILE_TYPES, Choice, Question, ReadOptions, Table, TableError, limits, read_table
from linreg_app.tables.dataset import UPLOAD, Dataset
from linreg_app.tables.guesses import MissingCode, missing_codes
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
    blanked: tuple[float, ...] = ()  # codes that the visitor said mean "missing"

    @property
    def is_settled(self) -> bool:
        return self.table is not None and not self.table.questions

    @property
    def columns(self) -> list[str]:
        return list(self.table.kinds) if self.table else []

    @cached_property
    def dataset(self) -> Dataset | None:
        return Dataset.from_table(self.table, self.name) if self.table and self.is_settled else None

    @cached_property
    def missing_codes(self) -> list[MissingCode]:
        return missing_codes(self.table.frame) if self.table else []

    def without(self, code: MissingCode) -> "Upload":
        """With that code blanked in the columns that it was found in."""
        if self.table is None:
            return self
        cleaned = self.table.frame.replace(dict.fromkeys(code.columns, code.value), math.nan)
        return replace(self, table=replace(self.table, frame=cleaned), blanked=(*self.blanked, code.value))


_starting_file: Upload | None = None


def start_everyone_on(data: bytes, name: str) -> None:
    """Open every visit on the file named on the command line."""
    global _starting_file
    _starting_file = Upload(name, data, ReadOptions(), read_table(data, name))


def latest() -> Upload | None:
    """The last reading tried, even if it failed or left a question."""
    return st.session_state.get("latest_upload", _starting_file)


def _settled() -> Upload | None:
    return st.session_state.get("settled_upload", _starting_file)


def dataset() -> Dataset | None:
    """From the last reading that was settled."""
    upload = _settled()
    return upload.dataset if upload else None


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
    _keep(upload)


def _keep(upload: Upload) -> None:
    st.session_state["latest_upload"] = upload
    if upload.dataset:
        before, st.session_state["settled_upload"] = _settled(), upload
        if not (before and before.data is upload.data and before.columns == upload.columns):
            settings.forget_upload()
        settings.update({"data": UPLOAD})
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
    """Say why the latest file is not in use yet, ask its first open question, or query a missing code."""
    upload, real_values = latest(), st.session_state.setdefault("real_values", set())
    if upload is None:
        return
    if upload.error:
        with st.container(horizontal=True, vertical_alignment="center"):
            words.notice(t("data.failed", name=upload.name, reason=upload.error.words(t)), tone="error")
            st.button(t("data.dismiss"), on_click=lambda: st.session_state.update(latest_upload=_settled()))
    elif upload.table and upload.table.questions:
        if answer := ask(t, upload.name, upload.table.questions[0]):
            receive(t, upload.data, upload.name, answer.apply(upload.options))
            st.rerun()
    elif codes := [code for code in upload.missing_codes if code not in real_values]:
        code = codes[0]
        names = t.listed(code.columns[:4]) + (t("data.and_more") if code.columns[4:] else "")
        query = t("data.codes", value=number(code.value, 8), cells=count(code.cells), names=names)
        notice, answers = st.columns([5, 2], vertical_alignment="center")
        with notice:
            words.notice(query, tone="warning")
        with answers.container(horizontal=True):
            st.button(t("data.blank_codes"), key="blank-code", on_click=lambda: _keep(upload.without(code)))
            st.button(t("data.keep_codes"), key="keep-code", on_click=real_values.add, args=(code,))
