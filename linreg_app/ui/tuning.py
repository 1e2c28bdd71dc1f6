"""Settings of Python and Streamlit that keep one process quick for a whole class."""

import gc
import sys
from functools import cache

from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import app_session

# A thread that has used a socket or numpy waits this long to run again. Python's 5 ms add up to seconds.
_SWITCH_SECONDS = 0.0005
# A full collection halts a class for 0.2 s, so Python makes none by itself. server.py chooses when.
_COLLECTION_THRESHOLDS = 5000, 5, 2**30


def tune() -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    gc.freeze()  # the imported modules never become garbage, and scanning them is most of a collection
    _build_theme_once()


def _build_theme_once() -> None:
    """Streamlit would read its theme from the options again for every run, which takes a millisecond."""
    populate = app_session._populate_theme_msg

    @cache
    def theme(section: str) -> CustomThemeConfig:
        populate(built := CustomThemeConfig(), section)
        return built

    def copy_theme(msg: CustomThemeConfig, section: str = "theme") -> None:
        if theme(section).ByteSize():  # merging an empty one would mark the section as set
            msg.MergeFrom(theme(section))

    app_session._populate_theme_msg = copy_theme
