"""Remembered results, and computations that can be stopped."""

import gc
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from linreg_app.jobs import Job, Stopped
from linreg_app.memo import Memo, footprint


def test_callers_at_one_time_share_one_computation():
    memo, calls = Memo(), []

    def compute():
        calls.append(time.sleep(0.1))
        return object()

    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda _: memo("key", compute), range(3)))
    assert len(calls) == 1 and len(set(results)) == 1


def test_a_failure_is_not_remembered():
    memo = Memo()
    with pytest.raises(ZeroDivisionError):
        memo("key", lambda: 1 / 0)
    assert memo("key", lambda: 5) == 5


def test_older_results_are_bounded_in_bytes_even_when_they_grow_later():
    memo, shared, arrays = Memo(32, most_bytes=2_500_000), np.ones(1_000_000), []
    for key in range(8):
        result = memo(key, lambda: {"shared": shared[1:]})
        result["own"] = np.ones(125_000)
        arrays.append(weakref.ref(result["own"]))
        time.sleep(0.05)
    gc.collect()
    assert [array() is not None for array in arrays] == [False] * 5 + [True] * 3


def test_a_tables_footprint_counts_numbers_and_text_once():
    frame = pd.DataFrame({"a": np.ones(100_000), "b": pd.array(["twelve chars"] * 100_000, dtype="str")})
    assert footprint([frame, frame, frame["a"]], set()) == pytest.approx(
        frame.memory_usage(deep=True).sum(), rel=0.1
    )


def test_a_stopped_job_hands_its_computation_to_the_next_caller():
    memo, began = Memo(), threading.Event()

    def endless():
        began.set()
        while True:
            time.sleep(0.01)

    job = Job(lambda: memo("key", endless))
    began.wait()
    waiting = Job(lambda: memo("key", lambda: 7))
    job.stop()
    assert isinstance(job.outcome.exception(10), Stopped)
    assert waiting.outcome.result(10) == 7
