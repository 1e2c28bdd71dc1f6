"""Running a page under AppTest, and reading the scene that it sends to the browser."""

import json
import struct

import numpy as np
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from linreg_app.texts import catalog
from linreg_app.ui.navigation import PAGES

# Every tab of the teaching pages, as (page, tab).
VIEWS = [
    tuple(key.split(".")[:2])
    for key in catalog("en")
    if key.endswith(".lesson") and key.count(".") == 2 and not key.startswith("model.")
]

# `file` goes in the way an upload does, before the page runs.
SCRIPT = """
import streamlit as st
from linreg_app.texts import Texts
from linreg_app.ui import navigation, uploads

if "file" in st.session_state:
    uploads.receive(Texts(), *st.session_state.pop("file"))
navigation.main()
"""


def visit(page, file=None, name="data.csv", **parameters):
    """Open a page as a link with these parameters would, on the bytes of `file` if given."""
    app = AppTest.from_string(SCRIPT, default_timeout=60)
    app.query_params.update({key: str(value) for key, value in parameters.items()})
    if file is not None:
        app.session_state["file"] = (file, name)
    return switch(app, page)


def switch(app, page):
    assert page in PAGES
    # AppTest.switch_page finds pages by file name, not by the path that st.navigation gives them.
    app._page_hash = calc_hash(page.replace("_", "-"))
    app.run()
    assert not app.exception, [f"{error.message}\n{''.join(error.stack_trace)}" for error in app.exception]
    return app


def decode(payload):
    (length,) = struct.unpack_from("<I", payload)
    numbers = np.frombuffer(payload, "<f8", offset=4 + length)

    def revive(record):
        if "$at" in record:
            return numbers[record["$at"] :][: int(np.prod(record["shape"]))].reshape(record["shape"])
        return record.get("html", record) if len(record) == 1 else record

    return json.loads(payload[4 : 4 + length], object_hook=revive)


def payload_of(app):
    """What the page's live chart was sent, or None if it shows none."""
    charts = app.get("bidi_component")
    return decode(charts[0].proto.bytes) if charts else None


def now(scene, value):
    """A value of the scene at its controls' present positions."""
    if not (isinstance(value, dict) and "$by" in value):
        return value
    positions = {c["name"]: c.get("position", c.get("value")) for c in scene["controls"] if "name" in c}
    picked = value["values"]
    for name in value["$by"]:
        picked = picked[min(int(positions[name]), len(picked) - 1)]
    return now(scene, picked)


def stats_of(app):
    scene = payload_of(app)["scene"]
    return {now(scene, stat["label"]): now(scene, stat["value"]) for stat in scene["stats"]}


def caption_of(app):
    scene = payload_of(app)["scene"]
    return now(scene, scene["caption"])


def words_of(app):
    """The HTML of the page's plain-text messages."""
    return " ".join(node.proto.body for node in app.get("html") if "lx-words" in node.proto.body[:30])


def change(app, **settings):
    """Set settings of the open page, as its chart would, and rerun if that changes anything."""
    store = app.session_state["settings"]
    changed = {store.key(name): str(value) for name, value in settings.items() if value is not None}
    if changed.items() <= store.values.items():
        return app
    store.values.update(changed)
    return switch(app, store.page)
