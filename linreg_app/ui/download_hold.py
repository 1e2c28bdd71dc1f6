"""Keeps a generated download until the browser has had time to fetch it.

Streamlit deletes one as soon as any two runs have ended, whoever's they are. In a class that is 50 ms.
"""

import time
from pathlib import PurePosixPath

from streamlit.runtime.media_file_manager import MediaFileManager

HOLD_SECONDS = 10.0


def install(manager: MediaFileManager) -> None:
    generate, unused = manager.execute_deferred, manager._get_inactive_file_ids
    held_until: dict[str, float] = {}

    def generate_and_hold(file_id: str) -> str:
        url = generate(file_id)
        with manager._lock:
            held_until[PurePosixPath(url).stem] = time.monotonic() + HOLD_SECONDS
        return url

    def unused_and_not_held() -> set[str]:
        """The manager calls this under its lock."""
        for file_id in [file_id for file_id, end in held_until.items() if end <= time.monotonic()]:
            del held_until[file_id]
        return unused() - held_until.keys()

    manager.execute_deferred = generate_and_hold  # type: ignore[method-assign]
    manager._get_inactive_file_ids = unused_and_not_held  # type: ignore[method-assign]
