"""What a real server does with an upload, and whom it answers. Each patch of Streamlit is needed here."""

import asyncio
import sys
import time

import psutil
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from tests.support.awkward import linear
from tests.support.browser import serving
from tests.support.wire import Visitor

# The real server, which notes in a file what it does. Any connection that it tries is stopped unmade.
WATCHED = """
import os, socket, sys, weakref
import psutil
from streamlit import runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager as Files
from linreg_app import cli
from linreg_app.ui import uploads

log = open(os.environ["WATCH_LOG"], "a", buffering=1)

def audit(event, arguments):
    if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
        print("wrote", arguments[0], file=log)
    if event == "socket.connect" or event == "socket.getaddrinfo" and arguments[0] != "localhost":
        print("connection", file=log)
        raise OSError("no connections in this test")

def read_table(*arguments, real=uploads.read_table):
    table = real(*arguments)
    weakref.finalize(table.frame, print, "freed", file=log)
    if any(runtime.get_instance().uploaded_file_mgr.file_storage.values()):
        print("second-copy", file=log)
    links = [link for link in psutil.Process().net_connections() if link.status == "ESTABLISHED"]
    for link in links:
        with socket.fromfd(link.fd, link.family, link.type) as copy:
            if copy.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY):
                print("no-delay", file=log)
    return table

def add_file(self, session_id, file, real=Files.add_file):
    if len(file.data) > 10e6:
        print("large-file", file=log)
    real(self, session_id, file)

sys.dont_write_bytecode = True
Files.add_file = add_file
sys.addaudithook(audit)
uploads.read_table = read_table
cli.main()
"""
BRIEF = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1", "LINREG_KEEP_MINUTES": "0.03"}


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    log = tmp_path_factory.mktemp("server") / "log"
    environment = {"WATCH_LOG": str(log), "LINREG_MEMORY_GB": "1", **BRIEF}
    with serving([sys.executable, "-c", WATCHED], "--port", env=environment) as process:
        process.log = log
        yield process


@pytest.fixture
def server(watched):
    watched.log.write_text("")
    return watched


def noted(server):
    return server.log.read_text().split()


def wait_until_freed(server, tables):
    for _ in range(300):
        if noted(server).count("freed") >= tables:
            return
        time.sleep(0.1)
    pytest.fail(f"not freed: {noted(server)}")


def test_an_upload_is_held_once_in_memory_and_freed_when_its_visitor_stays_away(server):
    async def visit():
        async with Visitor(server.url) as visitor:
            await visitor.open("")
            await visitor.upload(linear(60_000, 3))  # 2 MB, past where Starlette would spool
            await visitor.open("descent")
            assert "60,000 rows" in visitor.payload["scene"]["hint"]
            await asyncio.sleep(2.5)  # longer than work is kept for someone who has left
            await visitor.open("model")
            assert noted(server) == ["no-delay"]

    asyncio.run(visit())
    wait_until_freed(server, 1)


def test_forgetting_frees_a_file_while_its_visitor_is_still_there(server):
    async def visit():
        async with Visitor(server.url) as visitor:
            await visitor.open("")
            await visitor.upload(linear(30, 3))
            for page in ("model", "data", "fit"):
                await visitor.open(page)
            await visitor.press("Forget my data", menu="Project")
            assert "have been cleared" in visitor.messages
            await asyncio.to_thread(wait_until_freed, server, 1)

    asyncio.run(visit())


def test_past_the_memory_budget_a_file_is_refused_and_the_work_stays(server):
    async def visit():
        async with Visitor(server.url) as visitor:
            await visitor.open("")
            await visitor.upload(linear(30, 1))
            await visitor.upload(b"1,2\n" * 20_000_000)
            assert "large-file" not in noted(server)
            assert "does not have enough memory" in visitor.messages
            assert "30 rows" in visitor.payload["scene"]["caption"]

    asyncio.run(visit())
    wait_until_freed(server, 1)


def test_it_listens_on_loopback_alone(server):
    listening = [link for link in psutil.Process(server.pid).net_connections() if link.status == "LISTEN"]
    assert listening and {link.laddr.ip for link in listening} <= {"127.0.0.1", "::1"}


def test_a_foreign_name_or_page_is_refused_without_asking_any_other_host(server):
    async def knock(name, origin=None):
        address = f"ws://{name}:{server.port}/_stcore/stream"
        await (await connect(address, host="127.0.0.1", port=server.port, proxy=None, origin=origin)).close()

    asyncio.run(knock("localhost"))
    for stranger in (("rebound.invalid",), ("localhost", "http://elsewhere.invalid")):
        with pytest.raises(InvalidStatus):
            asyncio.run(knock(*stranger))
    assert noted(server) == []
