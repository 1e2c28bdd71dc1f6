"""What a real server does with an upload, and whom it answers."""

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

# The real server, noting in a file each temporary file made, outside connection tried and upload freed.
WATCHED = """
import os, sys, weakref
from linreg_app import cli
from linreg_app.ui import uploads

log = open(os.environ["WATCH_LOG"], "w", buffering=1)
def audit(event, arguments):
    if event == "tempfile.mkstemp" or event == "socket.connect":
        print(event, file=log)
sys.addaudithook(audit)
real = uploads.read_table
def read_table(*arguments):
    table = real(*arguments)
    weakref.finalize(table.frame, print, "freed", file=log)
    return table
uploads.read_table = read_table
cli.main()
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    log = tmp_path_factory.mktemp("server") / "log"
    environment = {"WATCH_LOG": str(log), "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}
    with serving([sys.executable, "-c", WATCHED], "--port", env=environment) as process:
        process.log = log
        yield process


def test_an_upload_stays_off_the_disk_and_is_freed_when_replaced_or_left(server):
    async def visit():
        async with Visitor(server.url) as visitor:
            await visitor.open("")
            for _ in range(2):
                await visitor.upload(linear(60_000, 3))  # 2 MB, past where Starlette would spool
            await visitor.open("descent")
            assert "freed" not in server.log.read_text().split()[1:]
            return visitor.payload["scene"]["hint"]

    assert "60,000 rows" in asyncio.run(visit())
    for _ in range(300):
        if server.log.read_text().count("freed") == 2:
            break
        time.sleep(0.1)
    assert server.log.read_text().split() == ["freed", "freed"]


def test_it_listens_on_loopback_alone(server):
    listening = [link for link in psutil.Process(server.pid).net_connections() if link.status == "LISTEN"]
    assert listening and {link.laddr.ip for link in listening} <= {"127.0.0.1", "::1"}


def test_a_foreign_host_name_is_refused(server):
    async def knock(name):
        address = f"ws://{name}:{server.port}/_stcore/stream"
        await (await connect(address, host="127.0.0.1", port=server.port, proxy=None)).close()

    asyncio.run(knock("localhost"))
    with pytest.raises(InvalidStatus):
        asyncio.run(knock("rebound.invalid"))
