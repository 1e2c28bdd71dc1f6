"""A few remembered results, which live and die with the object that they were computed from."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Result = TypeVar("Result")


class Memo:
    """`memo(key, compute)` calls `compute` only if `key` is not among the last `size` keys used."""

    def __init__(self, size: int = 16) -> None:
        self._size = size
        self._results: dict[Hashable, Any] = {}
        self._lock = threading.Lock()  # visitors share the examples

    def __call__(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        with self._lock:
            if key in self._results:
                self._results[key] = self._results.pop(key)
                return self._results[key]
        result = compute()
        with self._lock:
            self._results[key] = result
            if len(self._results) > self._size:
                del self._results[next(iter(self._results))]
        return result
