"""Visitors' runs take turns.

Python runs one thread at a time. Fifty runs at once all finish late, and leave the thread that sends the
answers a fiftieth of the time. One after another, most finish early and that thread keeps up.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_this_run = threading.local()


class Line:
    """A queue of runs. One that already has a turn, in any line, does not wait again.

    After `longest` seconds the next run starts beside a slow one. Those waiting in `ahead` go first.
    """

    def __init__(self, longest: float, ahead: "Line | None" = None) -> None:
        self._longest, self._ahead = longest, ahead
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
            if self._ahead:
                with self._ahead.turn():
                    pass
            self._latest_done, self._latest_due = done, time.monotonic() + self._longest
        _this_run.has_turn = True
        try:
            yield
        finally:
            _this_run.has_turn = False
            done.set()


CHARTS = Line(0.1)
PAGES = Line(0.1, ahead=CHARTS)  # a delay is felt most in a drag
FILES = Line(1.0)  # reading one takes every core
