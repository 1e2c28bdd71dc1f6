from types import SimpleNamespace

import pytest
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.media_file_storage import MediaFileStorageError
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage

from linreg_app.ui import download_hold


def test_a_download_outlasts_other_visitors_runs_and_is_then_freed(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0.0)
    monkeypatch.setattr(download_hold, "time", clock)
    manager = MediaFileManager(storage := MemoryMediaFileStorage("/media"))
    download_hold.install(manager)
    url = manager.execute_deferred(manager.add_deferred(lambda: b"x,y", "text/csv", "0", "rows.csv"))

    def after_two_runs():
        manager.remove_orphaned_files()
        manager.remove_orphaned_files()
        return storage.get_file(url.rpartition("/")[2]).content

    assert after_two_runs() == b"x,y"
    clock.monotonic = lambda: download_hold.HOLD_SECONDS
    with pytest.raises(MediaFileStorageError):
        after_two_runs()
