"""What the server remembers for one browser tab, in memory, through reloads and dropped connections.

A visit is found by the browser's secret cookie together with a marker in the address. The marker keeps
tabs apart, and is of no use to another browser.
"""

import os
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

Kept = TypeVar("Kept")

KEEP_SECONDS = 60 * float(os.environ.get("LINREG_KEEP_MINUTES", 120))
_COOKIE = "linreg_browser"
_MARKER = "visit"


@dataclass(eq=False)
class Visit:
    browser: str  # empty where cookies are blocked: the visit then ends with its session
    session: str
    things: dict[Callable[[], Any], Any] = field(default_factory=dict)
    marker: str = field(default_factory=lambda: secrets.token_hex(4))
    last_seen: float = field(default_factory=time.monotonic)

    @property
    def is_connected(self) -> bool:
        return runtime.exists() and runtime.get_instance().is_active_session(self.session)

    def copied(self, session: str) -> "Visit":
        """For a second tab. What has a `copied` method comes along, and the rest starts afresh."""
        things = {kind: thing.copied() for kind, thing in [*self.things.items()] if hasattr(thing, "copied")}
        return Visit(self.browser, session, things)


_visits: dict[tuple[str, str], Visit] = {}
_this_run = threading.local()
data_dropped = threading.Event()  # tells the server that a garbage collection is due


def begin_run() -> bool:
    """Tie this session to its visit. True if the session is new, and its address has yet to be read."""
    context = get_script_run_ctx()
    session, visit = context.session_id if context else "", st.session_state.get("visit")
    is_new = "begun" not in st.session_state
    if visit is None:
        cookie = st.context.cookies.get(_COOKIE)
        browser = cookie if isinstance(cookie, str) else ""
        visit = _visits.get((browser, st.query_params.get(_MARKER, ""))) or Visit(browser, session)
    if visit.session != session and (visit.is_connected or not is_new):
        visit = visit.copied(session)  # another tab is using it
    visit.session, visit.last_seen = session, time.monotonic()
    if visit.browser:
        _visits[visit.browser, visit.marker] = visit
    st.session_state.update(visit=visit, begun=True)
    _this_run.visit = visit
    return is_new


def _visit() -> Visit:
    # Streamlit may end a run at any use of session state, which must not happen halfway through a change.
    if not hasattr(_this_run, "visit"):
        _this_run.visit = st.session_state["visit"]
    return _this_run.visit


def kept(kind: Callable[[], Kept]) -> Kept:
    """This visit's one instance of `kind`, made on first use. Unlike session state, it outlasts a reload."""
    things = _visit().things
    return things[kind] if kind in things else things.setdefault(kind, kind())


# Each tells the address something that a reload needs to know about the visit.
address_notes: list[Callable[[], dict[str, str]]] = []


def parameters() -> dict[str, str]:
    """What the address holds besides the link: a reload finds this visit by it, or learns what is gone."""
    visit = _visit()
    notes = {name: text for note in address_notes for name, text in note().items()}
    return {_MARKER: visit.marker, **notes} if visit.browser or st.context.url else {}


def wrote_address() -> bool:
    return st.query_params.get(_MARKER) == _visit().marker


def forget() -> None:
    """Empty this visit, and end those of this browser's closed tabs."""
    visit = _visit()
    _end(lambda other: other.browser == visit.browser and not other.is_connected)
    visit.things.clear()
    st.session_state.clear()
    if context := get_script_run_ctx():
        # Streamlit keeps the callbacks of widgets that are long gone, and with them the data that they use.
        context.session_state._state._new_widget_state.widget_metadata.clear()
    st.session_state.update(visit=visit, begun=True)
    threading.Timer(1, data_dropped.set).start()  # once this run has let go of the data too


def end_abandoned() -> None:
    now = time.monotonic()
    for visit in [*_visits.values()]:
        if visit.is_connected:
            visit.last_seen = now
    _end(lambda visit: now - visit.last_seen > KEEP_SECONDS)


def _end(is_over: Callable[[Visit], bool]) -> None:
    for key, visit in [*_visits.items()]:
        if is_over(visit):
            _visits.pop(key, None)
            visit.things.clear()
            data_dropped.set()


def give_cookie(app: ASGIApp) -> ASGIApp:
    """Middleware that gives a new browser its secret, with the page or with its first health check."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope) if scope["type"] == "http" else None
        if not request or _COOKIE in request.cookies:
            return await app(scope, receive, send)

        async def send_with_cookie(message: Message) -> None:
            is_first = "text/html" in request.headers.get("accept", "") or scope["path"].endswith("/health")
            if message["type"] == "http.response.start" and is_first:
                carrier = Response()
                is_https = request.url.scheme == "https"
                carrier.set_cookie(_COOKIE, secrets.token_urlsafe(24), httponly=True, secure=is_https)
                message["headers"] = [*message["headers"], carrier.raw_headers[-1]]
            await send(message)

        return await app(scope, receive, send_with_cookie)

    return serve
