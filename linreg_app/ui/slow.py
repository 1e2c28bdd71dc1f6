"""Work that may take long: shared between reruns, shown with Cancel, and dropped when nobody waits."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import wait
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from linreg_app.jobs import Job
from linreg_app.texts import Texts
from linreg_app.ui import visits, words

Result = TypeVar("Result")

QUIET_SECONDS = 1.0  # before progress is shown
_GRACE_SECONDS = 1.0  # for the next rerun to ask for the same work
_POLL_SECONDS = 0.1


@dataclass
class _Work:
    """A visitor's one running job."""

    key: Hashable = None
    job: Job[Any] | None = None
    waiter: object = None  # the latest run to ask for it
    cancelled: list[Hashable] = field(default_factory=list)
    lock: threading.RLock = field(default_factory=threading.RLock)

    def join(self, key: Hashable, compute: Callable[[], Any], waiter: object) -> Job[Any]:
        with self.lock:
            if self.job is None or self.key != key:
                self.drop(self.waiter)
                self.key, self.job = key, Job(compute)
            self.waiter = waiter
            return self.job

    def drop(self, waiter: object) -> None:
        """Stop the job, unless a later run has asked for it."""
        with self.lock:
            if self.job and self.waiter is waiter:
                self.job.stop()
                self.key = self.job = None


class _Works(dict[str, _Work]):
    pass


def run(
    t: Texts, key: Hashable, compute: Callable[[], Result], *, name: str = "", doing: str = ""
) -> Result | None:
    """The result of `compute`, which may not use Streamlit or settings; None once the visitor cancels it.

    Another `key` stops the work in progress. A page with several slow steps gives each a `name`.
    """
    work, waiter = visits.kept(_Works).setdefault(name, _Work()), object()
    place = st.empty()
    if key in work.cancelled:
        work.drop(work.waiter)
        with place.container(horizontal=True, vertical_alignment="center"):
            words.notice(t("app.slow.stopped"))
            st.button(t("app.slow.again"), key=f"again-{name}", on_click=work.cancelled.clear)
        return None
    work.cancelled.clear()
    job = work.join(key, compute, waiter)
    try:
        _wait(t, job, place, name, doing or t("app.slow.working"), cancel=lambda: work.cancelled.append(key))
    finally:
        if job.outcome.done():
            work.drop(waiter)
        else:
            threading.Timer(_GRACE_SECONDS, work.drop, [waiter]).start()
    return job.outcome.result()


def _wait(
    t: Texts, job: Job[Any], place: DeltaGenerator, name: str, doing: str, cancel: Callable[[], None]
) -> None:
    clock, shown = None, 0
    while True:
        is_done = wait([job.outcome], _POLL_SECONDS).done
        # Streamlit ends a run that a click or a departure has overtaken only when the run calls on it.
        st.session_state.get("begun")
        if is_done:
            if clock is not None:
                place.empty()
            return
        seconds = time.monotonic() - job.started
        if seconds > QUIET_SECONDS and int(seconds) > shown:
            if clock is None:
                row = place.container(horizontal=True, vertical_alignment="center")
                clock = row.empty()
                row.button(t("app.slow.cancel"), key=f"cancel-{name}", on_click=cancel)
            shown = int(seconds)
            with clock:
                words.notice(t.join(doing, t("app.slow.seconds", seconds=shown)))
