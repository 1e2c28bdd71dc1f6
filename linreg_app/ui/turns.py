"""Visitors' runs take turns.

Python runs one thread at a time. Fifty runs at once all finish late, and leave the thread that sends the
answers a fiftieth of the time. One after another, most finish early and that thread keeps up.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_TURN = 0.1  # seconds, after which the next run starts beside a slow one

_this_run = threading.local()


class Line:
    """A queue of runs. One that already has a turn, in any line, does not wait again."""

    def __init__(self) -> None:
        self._front = threading.Lock()
        self._latest_done, self._latest_due = threading.Event(), 0.0

    @contextmanager
    def turn(self) -> Iterator[None]:
        if getattr(_this_run, "has_turn", False):
            yield
            return
        done = threading.Event()
        with self._front:
            self._latest_done.wait(self._latest_due - time.monotonic())
            self._latest_done, self._latest_due = done, time.monotonic() + LONGEST_TURN
        _this_run.has_turn = True
        try:
            yield
        finally:
            _this_run.has_turn = False
            done.set()


# Two lines, so that a slider's move does not wait for whole pages.
PAGES, CHARTS = Line(), Line()
