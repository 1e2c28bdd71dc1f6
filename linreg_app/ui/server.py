"""What the server does besides running pages: it answers without delay and guards visitors' data."""

import asyncio
import socket
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import net_util, runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.state import SessionState

from linreg_app.ui import batching, budget, download_hold, tuning, visits

_SWEEP_SECONDS = 15
_GROWTH_BEFORE_COLLECTING = 50_000_000  # bytes
_SHARE_FOR_COLLECTING = 0.003  # of the time


def send_at_once(app: ASGIApp) -> ASGIApp:
    """Middleware that turns off Nagle's algorithm, which holds each small answer back by 40 ms."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        # ASGI has no way to the socket, but uvicorn's `receive` is a method of the connection.
        transport = getattr(getattr(receive, "__self__", None), "transport", None)
        if scope["type"] == "websocket" and transport:
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await app(scope, receive, send)

    return serve


def keep_private() -> None:
    # Starlette would write any upload over 1 MB to a temporary file; 0 means never.
    MultiPartParser.spool_max_size = 0
    # Streamlit would ask an outside service for this computer's address.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]


class _Collector:
    """A full collection halts every visitor for a moment, so it needs a reason, and is rare in a class."""

    def __init__(self) -> None:
        self.has_garbage = False
        self._bytes_after, self._not_before = 0, 0.0

    def collect_if_due(self) -> None:
        start = time.monotonic()
        is_useful = self.has_garbage or budget.in_use() > self._bytes_after + _GROWTH_BEFORE_COLLECTING
        # Data that a visitor was promised would go does not wait.
        if visits.data_dropped.is_set() or (is_useful and start >= self._not_before):
            visits.data_dropped.clear()
            budget.collect_garbage()
            self.has_garbage, self._bytes_after = False, budget.in_use()
            self._not_before = start + (time.monotonic() - start) / _SHARE_FOR_COLLECTING


async def _free_departed_visitors() -> None:
    """Streamlit forgets an expired session but may hold on to its memory indefinitely, so empty it."""
    manager = runtime.get_instance()._session_mgr
    known: dict[str, AppSession] = {}
    collector = _Collector()
    while True:
        await asyncio.sleep(min(_SWEEP_SECONDS, st.get_option("server.disconnectedSessionTTL") / 3))
        known |= {info.session.id: info.session for info in manager.list_sessions()}
        for departed in [key for key in known if manager.get_session_info(key) is None]:
            _empty(known.pop(departed))
            collector.has_garbage = True
        visits.end_abandoned()
        runtime.get_instance().media_file_mgr.remove_orphaned_files()  # held downloads, if no run has
        await asyncio.to_thread(collector.collect_if_due)
        budget.make_room()


def _empty(session: AppSession) -> None:
    session.shutdown()
    session._session_state = SessionState()  # clearing it would leave the widgets' callbacks


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    tuning.tune()
    batching.install()
    download_hold.install(runtime.get_instance().media_file_mgr)
    sweeper = asyncio.create_task(_free_departed_visitors())
    yield
    sweeper.cancel()
