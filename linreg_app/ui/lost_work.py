"""Saying so when an address speaks of work that the server does not have, as after a restart."""

from dataclasses import dataclass

import streamlit as st

from linreg_app.texts import Texts
from linreg_app.ui import play, uploads, visits, words, workspace

# The address says that there was work, and whether it was on show. It tells nothing else about it.
_PARAMETER = "work"
_FILE, _OTHER = "file", "other"


@dataclass
class _Loss:
    kind: str = ""


def _held() -> str:
    if workspace.has_work() and workspace.is_file():
        return _FILE
    return _OTHER if workspace.has_work() or play.has_moves() else ""


def _parameter() -> dict[str, str]:
    kind = visits.kept(_Loss).kind or _held()
    return {_PARAMETER: kind} if kind else {}


visits.address_notes.append(_parameter)


def notice_loss() -> None:
    """For the first run of a visit."""
    if (kind := st.query_params.get(_PARAMETER)) in (_FILE, _OTHER):
        visits.kept(_Loss).kind = kind


def is_blocking() -> bool:
    """Whether the page was showing a file that is gone. Nothing is shown in its place."""
    loss = visits.kept(_Loss)
    if workspace.can_undo() and (loss.kind == _FILE or workspace.files()):
        loss.kind = ""  # a file or a project has come in since
    return loss.kind == _FILE


def show(t: Texts) -> None:
    loss = visits.kept(_Loss)

    def dismiss() -> None:
        loss.kind = ""

    if is_blocking():
        words.notice(t("app.lost.file"), tone="warning")
        uploads.file_picker(t, "lost")
        st.button(t("app.lost.go_on"), key="go-on", on_click=dismiss)
    elif loss.kind:
        with st.container(horizontal=True, vertical_alignment="center"):
            words.notice(t("app.lost.other"), tone="warning")
            st.button(t("data.dismiss"), key="go-on", on_click=dismiss)
