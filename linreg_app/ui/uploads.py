"""A file on its way into the project. Until it is read and settled, it disturbs nothing that is there."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from linreg_app.analysis import project_file
from linreg_app.analysis.project import File, Project, Source
from linreg_app.tables import FILE_TYPES, ReadOptions, Table, limits, read_like, read_table
from linreg_app.tables.errors import Refusal
from linreg_app.texts import Texts
from linreg_app.ui import budget, slow, turns, visits, words, workspace
from linreg_app.ui.reading.questions import ask


@dataclass(frozen=True, eq=False)
class Upload:
    """A file with one reading of it: a table, or the reason why there is none."""

    name: str
    data: bytes = field(repr=False)
    options: ReadOptions = field(default_factory=ReadOptions)
    table: Table | None = None
    error: Refusal | None = None
    key: str = ""  # of the table in the list that this is a reading of
    pattern: Source | None = None  # whose reading, steps and models it is to take over

    @property
    def is_settled(self) -> bool:
        return self.table is not None and not self.table.questions and not self.error


@dataclass(frozen=True)
class _Arrival:
    """What there is to say about the latest new file, for as long as it is shown untouched."""

    source: Source
    edits_dropped: int  # that did not carry over from its pattern
    offered: Source | None  # the work before it, which would run on it too


_starting_question: Upload | None = None


@dataclass
class _Intake:
    pending: Upload | None = field(default_factory=lambda: _starting_question)
    unread: Upload | None = None
    readings: int = 0
    taken: Counter[str] = field(default_factory=Counter)  # files, by each picker
    arrival: _Arrival | None = None

    def copied(self) -> Self:
        return replace(self, taken=self.taken.copy())


def _intake() -> _Intake:
    return visits.kept(_Intake)


def start_everyone_on(data: bytes, name: str) -> None:
    """Open every visit on the file or project named on the command line. Raises a Refusal."""
    global _starting_question
    if project_file.is_project(data, name):
        return workspace.start_everyone_on(project_file.load(data))
    file = File(name, data)
    if file.table.questions:
        _starting_question = Upload(name, data, table=file.table)
    else:
        workspace.start_everyone_on(Project((Source(file),)))
    return None


def pending() -> Upload | None:
    """The last reading tried, if it failed or left a question."""
    return _intake().pending


def latest() -> Upload | None:
    """The reading to show a receipt for: the pending one, or else the chosen file's."""
    file = workspace.source().origin
    if pending() or not isinstance(file, File):
        return pending()
    return Upload(file.name, file.data, file.reading, file.table, key=workspace.key())


def readings() -> int:
    """How many readings were tried: part of a widget's key, it empties the widget after each."""
    return _intake().readings


def receive(data: bytes, name: str, pattern: Source | None = None) -> None:
    """Add a new file or a project to the list. A file takes over the steps and models of `pattern`."""
    _queue(Upload(name, data, pattern=pattern))


def reread(upload: Upload, options: ReadOptions) -> None:
    """Read a file with other choices. Another sheet is another table in the list, with its own models."""
    sheet = _sheet_of(upload)
    if options.sheet is None and sheet and upload.key:
        options = options.updated(ReadOptions(sheet=sheet))
    if options.sheet in (None, sheet):
        return _queue(replace(upload, options=options))
    for key, source in workspace.files().items():
        file = source.origin
        if isinstance(file, File) and file.data is upload.data and file.table.reading.sheet == options.sheet:
            workspace.SOURCE.set(key)
            return _hold(None)
    return _queue(replace(upload, options=options, key=""))


def _sheet_of(upload: Upload) -> str | None:
    return (upload.table.reading if upload.table else upload.options).sheet


def _queue(upload: Upload) -> None:
    """The next run reads it, whichever page that is on, so neither a click nor a reload loses the file."""
    _hold(None)
    _intake().unread = replace(upload, table=None, error=None)


@turns.FILES.turn()
def _read(upload: Upload) -> Table | Project:
    with budget.room_for(len(upload.data)):
        if project_file.is_project(upload.data, upload.name):
            return project_file.load(upload.data)
        if upload.pattern:
            return read_like(upload.pattern.table, upload.data, upload.name, upload.options)
        return read_table(upload.data, upload.name, upload.options)


def _take_in(t: Texts, upload: Upload) -> None:
    try:
        found = slow.run(t, upload, lambda: _read(upload), name="reading", doing=t("data.reading"))
        if found is None:
            return _hold(None)
        if isinstance(found, Project):
            workspace.add(found)
            return _hold(None)
        upload = replace(upload, table=found)
        if not found.questions:
            _settle(upload, found)
    except Refusal as error:
        # A project has no reading to offer choices about.
        is_project = project_file.is_project(upload.data, upload.name)
        upload = replace(upload, data=b"" if is_project else upload.data, error=error)
    except Exception:
        _hold(None)  # or every page would try it again
        raise
    return _hold(None if upload.is_settled else upload)


def _settle(upload: Upload, table: Table) -> None:
    """Raises a Refusal if the work that is to go on this table cannot."""
    # What was taken over from another file's reading has to be written down, to be read the same again.
    file = File.already_read(
        upload.name, upload.data, table.reading if upload.pattern else upload.options, table
    )
    earlier, pattern = workspace.files().get(upload.key), upload.pattern
    if earlier and not pattern:
        return workspace.edit(earlier.reread(file), upload.key)
    source, before = pattern.rerun_on(file) if pattern else Source(file), workspace.source()
    has_work = workspace.is_file() and (before.steps or before.models)
    fits = has_work and not pattern and set(before.columns_used) <= set(table.frame.columns)
    _intake().arrival = _Arrival(
        source, pattern.row_edits - source.row_edits if pattern else 0, before if fits else None
    )
    return workspace.edit(source, upload.key) if earlier else workspace.add(Project((source,)))


def _hold(upload: Upload | None) -> None:
    if upload and upload.error:
        # Its frames would keep whatever the reader had built.
        upload.error.__traceback__ = upload.error.__context__ = None
    _intake().pending, _intake().unread = upload, None
    _intake().readings += 1


def take_file(
    label: str, name: str, use: Callable[[bytes, str], None], types: Sequence[str] = FILE_TYPES
) -> None:
    """A file picker that hands each file's bytes and name to `use`, empties itself and reruns."""
    taken = _intake().taken
    file = st.file_uploader(
        label,
        key=f"{name}-{taken[name]}",
        max_upload_size=limits.MAX_BYTES // limits.MEGABYTE,
        type=types,
        label_visibility="collapsed",
    )
    if file is None:
        return
    try:
        if (data := file.getvalue()) == budget.TURNED_AWAY:
            raise budget.NoRoom("no_room")
        with budget.room_for(len(data)):
            use(data, file.name)
    except budget.NoRoom as error:
        _hold(Upload("", b"", error=error))
    taken[name] += 1
    # Streamlit would keep its own copy of every file until the session ends.
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
    st.rerun()


def file_picker(t: Texts, name: str = "file") -> None:
    """For a new table or a saved project."""
    take_file(t("data.upload"), name, receive, [*FILE_TYPES, project_file.SUFFIX])


def show_pending(t: Texts) -> None:
    """Read a file that has come in. Say why it is not in use, or ask its first open question."""
    if unread := _intake().unread:
        _take_in(t, unread)
        st.rerun()
    if (upload := pending()) is None:
        _show_arrival(t)
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container():
            if upload.error:
                reason = upload.error.words(t)
                text = "app.project.unusable" if upload.table else "data.failed"
                words.notice(
                    t(text, name=upload.name, reason=reason) if upload.name else reason, tone="error"
                )
            elif upload.table and (
                answer := ask(t, upload.name, upload.table.questions[0], f"answer{readings()}")
            ):
                reread(upload, answer.apply(upload.options))
                st.rerun()
        st.button(t("data.dismiss"), key="dismiss", on_click=_hold, args=[None])


def _show_arrival(t: Texts) -> None:
    arrival, upload = _intake().arrival, latest()
    if not (arrival and upload and arrival.source is workspace.source()):
        return
    if arrival.edits_dropped:
        words.notice(t("app.project.edits_dropped", edits=arrival.edits_dropped), tone="warning")
    if arrival.offered:
        with st.container(horizontal=True, vertical_alignment="center"):
            words.notice(t("app.project.offer", name=arrival.offered.unprepared.title(t)))
            like_it = replace(
                upload, options=ReadOptions(sheet=upload.options.sheet), pattern=arrival.offered
            )
            st.button(t("app.project.take_offer"), key="take-offer", on_click=_queue, args=[like_it])
            st.button(t("data.dismiss"), key="decline", on_click=setattr, args=[_intake(), "arrival", None])
