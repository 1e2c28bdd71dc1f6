"""Starting the app and driving it in Chromium. The benchmarks use this too."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
FLAGS = [
    *("--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
RUN_APP = [sys.executable, "-m", "streamlit", "run", "app.py"]
IS_SETTLED = """() => {
    const root = document.querySelector('[data-testid=live-chart]');
    const find = (id) => document.querySelector(`[data-testid=${id}]`);
    const busy = find('stApp')?.dataset.testScriptState !== 'notRunning'
        || !document.querySelector('h1')
        || (document.querySelector('[class*=st-key-chart-]') && !root?.dataset.drawn)
        || (root && !root.chart.channel.idle);
    window.calmFrames = busy ? 0 : (window.calmFrames ?? 0) + 1;
    return window.calmFrames > 8 && !(window.calmFrames = 0);
}"""
PIXEL = """(stage, point) => {
    const [x, y] = stage.panel.view.project(...point), box = stage.getBoundingClientRect();
    return [box.left + x, box.top + y];
}"""


def needed(path, program):
    """The path of a program. Without one the test is skipped, or fails in CI."""
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not on PATH")
    return path


@contextmanager
def serving(command=RUN_APP, port_flag="--server.port", port=None, cwd=ROOT, env=None):
    """A server on a free loopback port: yields its process, with the address as `.url`."""
    if port is None:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
    env = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"} | (env or {})
    process = subprocess.Popen([*command, f"{port_flag}={port}"], cwd=cwd, env=env, stdout=subprocess.DEVNULL)
    process.url, process.port = f"http://localhost:{port}", port
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        for _ in range(600):
            assert process.poll() is None, "the server stopped"
            try:
                direct.open(f"{process.url}/_stcore/health").close()
                break
            except OSError:
                time.sleep(0.1)
        yield process
    finally:
        process.kill()
        process.wait()


def as_number(text):
    """The first number in a read-out."""
    plain = text.replace("−", "-").replace(",", "").replace("×10", "e")
    plain = plain.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"))
    return float(re.search(r"-?\d+(\.\d+)?(e-?\d+)?", plain)[0])


class Explorer:
    """One visitor's tab."""

    def __init__(self, page, url):
        self.page, self.url = page, url
        self.chart = page.get_by_test_id("live-chart")

    def open(self, path):
        self.page.goto(self.url + path)
        return self.settle()

    def go(self, name):
        """Switch page by the navigation bar."""
        self.page.get_by_test_id("stTopNavLink").filter(has_text=name).first.click()
        self.page.wait_for_selector(f'[data-testid="stTopNavLink"][aria-current="page"]:has-text("{name}")')
        return self.settle()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        return self.settle()

    def settle(self):
        """Wait until Python has answered every edit and the chart, if there is one, is drawn."""
        self.page.wait_for_function(IS_SETTLED, timeout=120_000)
        return self

    def upload(self, data, name="data.csv"):
        picker = self.page.locator("input[type=file]").first.element_handle()
        picker.set_input_files({"name": name, "mimeType": "text/csv", "buffer": data})
        self.page.wait_for_function("picker => !picker.isConnected", arg=picker, timeout=120_000)
        return self.settle()

    def stat(self, label):
        tile = self.chart.locator(".lx-stat").filter(has=self.page.get_by_text(label, exact=True))
        return as_number(tile.locator("strong").inner_text())

    def caption(self):
        return self.chart.locator(".lx-caption").inner_text()

    def slider(self, name):
        return self.chart.locator(f'[data-control="{name}"] input')

    def slide(self, name, position):
        self.slider(name).fill(str(position))
        return self.settle()

    def type_value(self, name, text):
        """Into the box that a click on a slider's value opens."""
        self.chart.locator(f'[data-control="{name}"] .lx-value').click()
        self.page.keyboard.type(text)
        self.page.keyboard.press("Enter")
        return self.settle()

    def download(self, choice, folder):
        """The file that the toolbar's menu gives, saved in `folder`."""
        self.chart.get_by_role("button", name="Download", exact=True).click()
        with self.page.expect_download() as arriving:
            self.chart.get_by_role("button", name=choice).click()
        arriving.value.save_as(file := folder / arriving.value.suggested_filename)
        return file

    def press(self, label):
        self.chart.get_by_role("button", name=label, exact=True).click()
        return self.settle()

    def stage(self, panel):
        return self.chart.locator(f'[data-panel="{panel}"] .lx-stage')

    def pixel(self, panel, *point):
        """Where a point in data units is in the window."""
        return self.stage(panel).evaluate(PIXEL, [float(value) for value in point])

    def click(self, panel, x, y):
        self.page.mouse.click(*self.pixel(panel, x, y))
        return self.settle()

    def swipe(self, *pixels, rest=0):
        """With a finger, which first rests for `rest` milliseconds."""
        session = self.page.context.new_cdp_session(self.page)
        for kind, points in [("touchStart", pixels[:1]), *(("touchMove", [at]) for at in pixels[1:])]:
            touches = [{"x": x, "y": y} for x, y in points]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
            self.page.wait_for_timeout(rest * (kind == "touchStart"))
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return self.settle()

    def drag(self, panel, start, end):
        self.page.mouse.move(*self.pixel(panel, *start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(panel, *end), steps=5)
        self.page.mouse.up()
        return self.settle()
