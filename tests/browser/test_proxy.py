"""The app behind nginx on loopback, configured as docs/hosting.md says."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from tests.support.browser import ROOT, Explorer, needed, serving

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
HOST = "class.localhost"  # browsers take any such name to be loopback
CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  access_log off;
  client_body_temp_path body; proxy_temp_path proxy;
  fastcgi_temp_path other; uwsgi_temp_path other; scgi_temp_path other;
  server {{ listen 127.0.0.1:{port}; {location} }}
}}
"""


@pytest.fixture(scope="module")
def public_server():
    needed(NGINX, "nginx")
    with serving([sys.executable, "-m", "linreg_app.cli", "--public-host", HOST], "--port") as server:
        yield server


@contextmanager
def proxy(folder, prefix, server):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    recipe = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text("utf-8"), re.DOTALL)[1]
    location = recipe.replace("8501", str(server.port)).replace("/stats/", f"{prefix}/")
    (folder / "nginx.conf").write_text(CONFIGURATION.format(port=port, location=location))
    process = subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
    try:
        while not (folder / "nginx.pid").exists():
            assert process.poll() is None, "nginx stopped"
            time.sleep(0.05)
        yield f"http://{HOST}:{port}{prefix}"
    finally:
        process.kill()
        process.wait()


@pytest.mark.parametrize("prefix", ["", "/user/ada/proxy/8501"])
def test_charts_uploads_reloads_and_downloads_work(browser, public_server, tmp_path, prefix):
    with (
        proxy(tmp_path, prefix, public_server) as url,
        browser.new_context(viewport={"width": 1366, "height": 768}) as context,
    ):
        explorer = Explorer(context.new_page(), url).open("/correlation?data=anscombe")
        assert explorer.stat("Pearson's r") == pytest.approx(0.816)
        explorer.go("Start").upload(b"size,price\n1,2\n2,5\n3,5\n4,9\n").go("Descent").page.reload()
        assert explorer.settle().stat("Least possible J") == pytest.approx(0.3375)
        assert explorer.page.url.startswith(f"{url}/descent?")
        explorer.page.get_by_role("button", name="Project").click()
        with explorer.page.expect_download() as download:
            explorer.page.get_by_role("button", name="Save project").click()
        assert download.value.path().read_bytes().startswith(b"PK")
