"""Slow work on a real server: shared between clicks, cancelled, and dropped when its visitor leaves."""

import asyncio
import sys
import time

import pytest

from tests.support.browser import serving
from tests.support.wire import Visitor

# The real server, on which reading a file never ends.
ENDLESS = """
import os, time
from linreg_app import cli
from linreg_app.ui import uploads

log = open(os.environ["WORK_LOG"], "a", buffering=1)

def read_table(*_):
    print("began", file=log)
    try:
        while True:
            time.sleep(0.02)
    finally:
        print("ended", file=log)

uploads.read_table = read_table
cli.main()
"""


def test_slow_work_runs_once_and_only_while_someone_waits(tmp_path):
    log = tmp_path / "log"

    def wait_for(*events):
        for _ in range(200):
            if tuple(log.read_text().split()) == events:
                return
            time.sleep(0.1)
        pytest.fail(log.read_text())

    async def visit(url):
        async with Visitor(url) as visitor:
            await visitor.open("")
            visitor.until = "Reading the file…"
            await visitor.upload(b"x,y\n1,2\n")
            for _ in range(2):
                await visitor.open("")
            wait_for("began")
            visitor.until = None
            await visitor.press("Cancel")
            assert visitor.payload
            wait_for("began", "ended")
            visitor.until = "Reading the file…"
            await visitor.upload(b"x,y\n1,2\n")
            wait_for("began", "ended", "began")

    with serving([sys.executable, "-c", ENDLESS], "--port", env={"WORK_LOG": str(log)}) as server:
        asyncio.run(visit(server.url))
        wait_for("began", "ended", "began", "ended")
