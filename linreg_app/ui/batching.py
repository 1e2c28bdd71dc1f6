"""Sends a short run's messages together, since the browser draws the whole page again for each batch."""

import asyncio

from streamlit import runtime
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.app_session import AppSession

_LONGEST_WAIT = 0.05  # seconds

_timer: asyncio.TimerHandle | None = None


def install() -> None:
    AppSession._enqueue_forward_msg = _enqueue  # type: ignore[assignment]


def send_now() -> None:
    """Send what every session has waiting. A run calls this before long work, while the browser draws."""
    if runtime.exists():
        runtime.get_instance()._enqueued_some_message()


def _enqueue(session: AppSession, msg: ForwardMsg) -> None:
    global _timer
    session._browser_queue.enqueue(msg)
    is_last = msg.HasField("script_finished") and msg.script_finished != msg.FINISHED_EARLY_FOR_RERUN
    if is_last or session._scriptrunner is None:
        _end_wait()
    elif not _timer and not msg.HasField("session_status_changed"):  # which never comes alone
        _timer = asyncio.get_running_loop().call_later(_LONGEST_WAIT, _end_wait)


def _end_wait() -> None:
    global _timer
    if _timer:
        _timer.cancel()
    _timer = None
    send_now()
