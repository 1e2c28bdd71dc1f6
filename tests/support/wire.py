"""A visitor without a browser, who speaks Streamlit's own protocol to a server on loopback."""

import asyncio
import json
import uuid

import requests
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from tests.support.visit import decode


class Visitor:
    """After each action, `payload` is what the live chart was sent and `messages` the page's notices."""

    def __init__(self, url):
        self.url, self.page, self.payload, self.messages = url, "", None, ""
        self.until = None  # a notice at which to stop waiting for a run to end
        self.widgets = {}  # their ids by label
        self.http = requests.Session()
        self.http.trust_env = False
        self.http.headers["Connection"] = "close"  # the server drops an idle one just as a visitor acts again

    async def __aenter__(self):
        await asyncio.to_thread(self.http.get, f"{self.url}/_stcore/health")
        self.token = self.http.cookies["_streamlit_xsrf"]
        self.socket = await connect(
            f"{self.url.replace('http', 'ws', 1)}/_stcore/stream",
            subprotocols=["streamlit", self.token],
            additional_headers={"Cookie": "; ".join(map("=".join, self.http.cookies.items()))},
            max_size=None,
            proxy=None,
            open_timeout=60,
        )
        return self

    async def __aexit__(self, *_):
        await self.socket.close()

    async def open(self, page, query=""):
        """`self.query` is then the address's present query."""
        self.page, self.page_hash, self.query = page, "", query
        await self._run(self._rerun())

    async def edit(self, settings=None, gestures=()):
        edit = {
            "id": uuid.uuid4().hex,
            "settings": settings or {},
            "gestures": list(gestures),
            "fresh": False,
        }
        message = self._rerun()
        message.rerun_script.fragment_id = self.fragment
        trigger = json.dumps([{"event": "edit", "value": edit}])
        message.rerun_script.widget_states.widgets.add(
            id=_make_trigger_id(self.chart, "events"), json_trigger_value=trigger
        )
        await self._run(message)
        assert self.payload["ack"] == edit["id"]

    async def upload(self, data, name="data.csv"):
        """From a page that has a file picker."""
        request = BackMsg()
        request.file_urls_request.request_id, request.file_urls_request.session_id = "1", self.session
        request.file_urls_request.file_names.append(name)
        await self.socket.send(request.SerializeToString())
        while not (reply := ForwardMsg.FromString(await self.socket.recv())).HasField("file_urls_response"):
            pass
        (urls,) = reply.file_urls_response.file_urls
        options = {"files": {"file": (name, data)}, "headers": {"X-Xsrftoken": self.token}}
        (await asyncio.to_thread(self.http.put, self.url + urls.upload_url, **options)).raise_for_status()
        message = self._rerun()
        files = message.rerun_script.widget_states.widgets.add(id=self.picker).file_uploader_state_value
        files.uploaded_file_info.add(name=name, size=len(data), file_id=urls.file_id, file_urls=urls)
        await self._run(message)

    async def press(self, label, menu=None):
        """Click a button, which may lie in a menu that has to be opened first."""
        message = self._rerun()
        if menu:
            message.rerun_script.widget_states.widgets.add(id=self.widgets[menu], bool_value=True)
            await self._run(message)
        message.rerun_script.widget_states.widgets.add(id=self.widgets[label], trigger_value=True)
        await self._run(message)

    def _rerun(self):
        message = BackMsg()
        message.rerun_script.query_string = self.query
        message.rerun_script.page_script_hash = self.page_hash
        message.rerun_script.page_name = "" if self.page_hash else self.page
        return message

    async def _run(self, message):
        self.payload, self.messages = None, ""
        await self.socket.send(message.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), 120))
            kind, element = reply.WhichOneof("type"), reply.delta.new_element
            if kind == "script_finished" and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return
            if kind == "new_session":
                self.messages = ""
                self.session = reply.new_session.initialize.session_id
            elif kind == "page_info_changed":
                self.query = reply.page_info_changed.query_string
            elif kind == "navigation":
                self.page_hash = reply.navigation.page_script_hash
            elif element.bidi_component.component_name == "live_chart":
                self.chart, self.fragment = element.bidi_component.id, reply.delta.fragment_id
                self.payload = decode(element.bidi_component.bytes)
            elif (popover := reply.delta.add_block.popover).id or element.button.id:
                self.widgets[popover.label or element.button.label] = popover.id or element.button.id
            elif element.HasField("file_uploader"):
                self.picker = element.file_uploader.id
            elif element.HasField("exception") or "lx-box" in element.html.body[:40]:
                self.messages += element.html.body or "lx-error: exception"
                if self.until and self.until in self.messages:
                    return
