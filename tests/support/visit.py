"""Running a page under AppTest, and reading the scene that it sends to the browser."""

import json
import struct
import uuid

import numpy as np
from streamlit.components.v2.bidi_component.main import _make_trigger_id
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
from linreg_app.ui import navigation, uploads, visits

if "file" in st.session_state:
    visits.begin_run()
    del st.session_state["begun"]
    uploads.receive(*st.session_state.pop("file"))
navigation.main()
"""


def visit(page, file=None, name="data.csv", **parameters):
    """Open a page as a link with these parameters would, on the bytes of `file` if given."""
    app = AppTest.from_string(SCRIPT, default_timeout=60)
    if file is not None:
        app.session_state["file"] = (file, name)
    return switch(app, page, **parameters)


def switch(app, page, **parameters):
    """Go to a page by the menu or, with parameters, as Back would."""
    assert page in PAGES
    app.open_page = page
    app.query_params = {key: str(value) for key, value in parameters.items()}
    # AppTest.switch_page finds pages by file name, not by the path that st.navigation gives them.
    app._page_hash = calc_hash(page.replace("_", "-"))
    return _checked(app.run())


def upload(app, file, name="data.csv", picker=0):
    """Drop the bytes of a file on one of the open page's file pickers."""
    return _checked(app.file_uploader[picker].set_value((name, file, "text/csv")).run())


def answer(app, choice=0):
    """Answer the open question about a file."""
    buttons = [button for button in app.button if (button.key or "").startswith("answer")]
    return _checked(buttons[choice].click().run())


def box(app, label):
    return next(box for box in app.selectbox if box.label == label)


def _checked(app):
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


def _charts(app):
    return [node for node in app.get("bidi_component") if node.proto.component_name == "live_chart"]


def payload_of(app):
    """What the page's live chart was sent, or None if it shows none."""
    charts = _charts(app)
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


def edit(app, settings=None, gestures=(), fresh=False):
    """Send what the page's live chart sends after a move in it."""
    sent = {"id": uuid.uuid4().hex, "settings": settings or {}, "gestures": list(gestures), "fresh": fresh}
    states = app._tree.get_widget_states()
    trigger = _make_trigger_id(_charts(app)[0].proto.id, "events")
    states.widgets.add(id=trigger, json_trigger_value=json.dumps([{"event": "edit", "value": sent}]))
    return _checked(app._run(states))


def change(app, **settings):
    """Move controls of the open page's chart. A page without one is opened on a link with these settings."""
    changes = {name: str(value) for name, value in settings.items() if value is not None}
    if changes.items() <= app.query_params.items():
        return app
    if _charts(app):
        return edit(app, changes)
    app.query_params.update(changes)
    return reload(app)


def reload(app):
    """Start a new session on the present address, for the same visitor."""
    address, page, kept = app.query_params, app.open_page, app.session_state["visit"]
    vars(app).update(vars(AppTest.from_string(SCRIPT, default_timeout=60)))
    app._tree._runner = app
    app.session_state["visit"] = kept  # AppTest has no cookies to find it by
    return switch(app, page, **address)
