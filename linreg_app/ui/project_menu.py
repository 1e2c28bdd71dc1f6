"""The header's Undo and Redo, and its menu for saving, opening and forgetting."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from linreg_app.analysis import project_file
from linreg_app.analysis.project import File, Project
from linreg_app.figures.markup import tag
from linreg_app.tables import limits
from linreg_app.texts import Texts
from linreg_app.ui import language, settings, uploads, visits, words, workspace


def show(t: Texts) -> None:
    if workspace.can_undo() or workspace.can_redo():
        with st.container(horizontal=True, gap="small", width="content", key="history"):
            st.button(
                t("app.project.undo"),
                key="undo",
                help=t("app.project.undo_about"),
                icon=":material/undo:",
                type="tertiary",
                disabled=not workspace.can_undo(),
                on_click=workspace.undo,
            )
            st.button(
                t("app.project.redo"),
                key="redo",
                icon=":material/redo:",
                type="tertiary",
                disabled=not workspace.can_redo(),
                on_click=workspace.redo,
            )
    # A new key closes the menu once a file has come in.
    key = f"project-{uploads.readings()}-{workspace.key()}"
    menu = st.popover(t("app.project.menu"), key=key, on_change="rerun")
    if menu.open:
        with menu, st.container(width=380, gap="xsmall"):
            _menu(t)


def save_button(t: Texts, key: str = "save-project") -> None:
    project = workspace.project()
    if not _fits_one_file(project):
        project = Project(project.sources[:1])
        words.quiet(t("app.project.only_chosen"))
    name = PurePath(workspace.source().unprepared.title(t).split(" · ")[0]).stem
    st.download_button(
        t("app.project.save"),
        partial(project_file.save, project),
        name + project_file.SUFFIX,
        "application/zip",
        key=key,
        icon=":material/download:",
        type="primary",
        on_click="ignore",
    )


def _fits_one_file(project: Project) -> bool:
    files = {source.origin.data for source in project.sources if isinstance(source.origin, File)}
    return sum(map(len, files)) < limits.MAX_BYTES and len(project.sources) <= project_file.MAX_SOURCES


def _menu(t: Texts) -> None:
    save_button(t)
    words.quiet(t("app.project.save_about"))
    words.show(tag("strong", t("app.project.open")))
    uploads.file_picker(t, "open")
    source = workspace.source()
    if source.specs:
        words.show(tag("strong", t("app.project.rerun")))
        words.quiet(t("app.project.rerun_about", name=source.unprepared.title(t)))
        uploads.take_file(t("app.project.rerun"), "rerun", partial(uploads.receive, pattern=source))
    with st.container(horizontal=True):
        if workspace.is_file():
            st.button(t("app.project.remove"), key="remove", on_click=workspace.remove)
        if st.button(t("app.project.forget"), key="forget", icon=":material/delete:"):
            _forget()
    words.quiet(t("app.project.forget_about"))


def _forget() -> None:
    spoken, page = settings.link().get(language.LANGUAGE.name), settings.page()
    visits.forget()
    settings.open_page(page)
    language.LANGUAGE.set(spoken)
    st.session_state["forgotten"] = True
    st.rerun()
