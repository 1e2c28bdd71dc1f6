"""Runs take turns, and a slow one holds nobody up for long."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from linreg_app.ui import turns


def test_short_runs_never_overlap_even_when_one_fails():
    line, events = turns.Line(60, ahead=turns.Line(60)), []

    def run(number):
        with line.turn(), line.turn():  # as a chart within a page
            events.append("in")
            time.sleep(0.005)
            events.append("out")
            return 1 / number

    with ThreadPoolExecutor(8) as pool:
        failing, *others = [pool.submit(run, number) for number in range(8)]
        with pytest.raises(ZeroDivisionError):
            failing.result(10)
        assert all(other.result(10) for other in others)
    assert events == ["in", "out"] * 8


def test_the_next_run_starts_beside_a_slow_one():
    line, has_run = turns.Line(0.05), threading.Event()
    with line.turn():
        threading.Thread(target=line.turn()(has_run.set)).start()
        assert has_run.wait(10)
