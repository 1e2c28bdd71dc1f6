"""A computation in a thread of its own, which can be waited for and stopped."""

import ctypes
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

Result = TypeVar("Result")


class Stopped(BaseException):
    """Like KeyboardInterrupt, it is raised wherever the computation is, and `except Exception` lets it by."""


class Job(Generic[Result]):
    def __init__(self, compute: Callable[[], Result]) -> None:
        self.outcome: Future[Result] = Future()
        self.started = time.monotonic()
        self._lock = threading.Lock()
        self._thread = threading.Thread(target=self._run, args=(compute,), daemon=True)
        self._can_stop = False
        self._lock.acquire()  # until the thread is ready to be stopped
        self._thread.start()

    def stop(self) -> None:
        """Takes effect when the present numpy call returns, so the computation needs no checks of its own."""
        with self._lock:
            if self._can_stop:
                self._can_stop = False
                thread = ctypes.c_ulong(self._thread.ident or 0)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Stopped))

    def _run(self, compute: Callable[[], Result]) -> None:
        try:
            try:
                self._can_stop = True
                self._lock.release()
                result = compute()
            finally:
                with self._lock:
                    self._can_stop = False
        except BaseException as error:
            # A stopped computation's frames would keep its arrays.
            self.outcome.set_exception(Stopped() if isinstance(error, Stopped) else error)
        else:
            self.outcome.set_result(result)
