"""A few remembered results, which live and die with the object that they were computed from."""

import gc
import threading
import time
import types
import weakref
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

Result = TypeVar("Result")

_MISSING = object()
_CODE = (type, types.ModuleType, types.FunctionType, types.BuiltinFunctionType)
_PLAIN = (str, float, int)
_SMALL_OBJECT = 64  # bytes


@dataclass
class _Entry:
    result: Any = _MISSING
    computing: threading.RLock = field(default_factory=threading.RLock)


class Memo:
    """`memo(key, compute)` calls `compute` only if `key` is not among the last `size` keys used.

    Callers that ask for one key at the same time share one computation. Results before the latest
    are also dropped once they hold more than `most_bytes` besides what the latest holds. None is for
    results that are known to be small, and saves weighing them.
    """

    def __init__(self, size: int = 16, most_bytes: int | None = 100_000_000) -> None:
        self._size, self._most_bytes = size, most_bytes
        self._entries: dict[Hashable, _Entry] = {}
        self._lock = threading.Lock()  # visitors share the examples
        self._next_weighing = 0.0
        _MEMOS[id(self)] = self

    def __call__(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        with self._lock:
            entry = self._entries[key] = self._entries.pop(key) if key in self._entries else _Entry()
        with entry.computing:
            if entry.result is _MISSING:
                try:
                    entry.result = compute()
                finally:
                    self._trim()
            return entry.result

    def forget(self, keep: int = 0) -> None:
        """Drop all but the latest `keep` results."""
        with self._lock:
            for key in list(self._entries)[::-1][keep:]:
                del self._entries[key]

    def _trim(self) -> None:
        self.forget(self._size)
        start = time.perf_counter()
        if self._most_bytes is None or len(self._entries) < 2 or start < self._next_weighing:
            return
        # Results grow as their properties are computed, so all are weighed again each time.
        latest, *older = [entry.result for entry in list(self._entries.values())][::-1]
        seen = {id(self)}
        footprint(latest, seen)
        totals = np.cumsum([footprint(result, seen) for result in older])
        self.forget(1 + int((totals <= self._most_bytes).sum()))
        self._next_weighing = start + 50 * (time.perf_counter() - start)  # at most 2% of the time


_MEMOS: weakref.WeakValueDictionary[int, Memo] = weakref.WeakValueDictionary()


def forget_older_results() -> None:
    """Free memory by leaving every Memo its latest result alone."""
    for reference in _MEMOS.valuerefs():
        if memo := reference():
            memo.forget(keep=1)


def footprint(root: object, seen: set[int]) -> int:
    """About how many bytes `root` holds, besides the objects whose ids are in `seen`, which it adds to."""
    total, waiting = 0, [root]
    while waiting:
        item = waiting.pop()
        if id(item) in seen or isinstance(item, _CODE):
            continue
        seen.add(id(item))
        if isinstance(item, np.ndarray):
            total += item.nbytes if item.base is None else 0
            waiting.append(item.base)
        elif isinstance(item, bytes | str):
            total += len(item)
        elif type(item).__module__.startswith("pyarrow"):
            total += getattr(item, "nbytes", 0)
        elif isinstance(item, list | tuple) and _is_plain_row(item):
            total += _SMALL_OBJECT * len(item)
        else:
            total += _SMALL_OBJECT
            waiting += gc.get_referents(item)
    return total


def _is_plain_row(items: Sequence[object]) -> bool:
    """Labels or numbers, which are too many to weigh one by one."""
    return len(items) > 8 and isinstance(items[0], _PLAIN) and isinstance(items[-1], _PLAIN)
