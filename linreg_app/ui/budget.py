"""The server's one memory budget. It refuses new files, and never takes away work that is there."""

import ctypes
import gc
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pyarrow as pa
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from linreg_app import memo
from linreg_app.tables.errors import Refusal

GROWTH = 15  # reading and fitting a file can take this many times its size
TURNED_AWAY = b"\0 no room \0"  # stands in for the bytes of a file that was not let in
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


class NoRoom(Refusal):
    texts = "app.budget"


def _limit() -> int:
    """LINREG_MEMORY_GB, or three quarters of what this computer or container has."""
    if gigabytes := os.environ.get("LINREG_MEMORY_GB"):
        return int(float(gigabytes) * 1e9)
    total = psutil.virtual_memory().total
    with suppress(OSError, ValueError):
        total = min(total, int(_CONTAINER_LIMIT.read_text()))
    return total * 3 // 4


LIMIT = _limit()
_reserved = 0  # for files on their way in
_lock = threading.Lock()


def in_use() -> int:
    """The process's own size counts everything in it, including work kept for visitors who may return."""
    return psutil.Process().memory_info().rss


def _room() -> int:
    return LIMIT - _reserved - in_use()


def make_room(need: int = 0) -> None:
    """If fewer than `need` bytes are free, drop results that can be computed again."""
    if _room() < need:
        memo.forget_older_results()
        collect_garbage()


def collect_garbage() -> None:
    """And hand the memory back: allocators would keep it, and it would go on counting as in use."""
    gc.collect()
    pa.default_memory_pool().release_unused()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)  # only glibc has it


@contextmanager
def room_for(size: int) -> Iterator[None]:
    """Hold the memory that a file of `size` bytes may need while it is taken in, or raise NoRoom."""
    global _reserved
    need = GROWTH * size
    with _lock:
        if need <= LIMIT - _reserved:
            make_room(need)
        if _room() < need:
            raise NoRoom("no_room")
        _reserved += need
    try:
        yield
    finally:
        with _lock:
            _reserved -= need


def guard_uploads(app: ASGIApp) -> ASGIApp:
    """Middleware that keeps a file for which there is no room out of memory altogether."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "PUT":
            return await app(scope, receive, send)
        try:
            with room_for(int(Headers(scope=scope).get("content-length", 0))):
                await app(scope, receive, send)
        except NoRoom:
            await _turn_away(app, scope, receive, send)

    return serve


async def _turn_away(app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """The file picker would show an HTTP error as a bare number, so the page gets a stand-in to explain."""
    while (await receive()).get("more_body"):
        pass
    body = b'--b\r\nContent-Disposition: form-data; name="file"; filename="file.csv"\r\n\r\n%s\r\n--b--'
    body %= TURNED_AWAY
    headers = MutableHeaders(scope=scope)
    headers.update({"content-type": "multipart/form-data; boundary=b", "content-length": str(len(body))})

    async def stand_in() -> Message:
        return {"type": "http.request", "body": body}

    await app(scope, stand_in, send)
