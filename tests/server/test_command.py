"""The `linreg-explorer` command, from a built wheel."""

import asyncio
import os
import shutil
import socket
import subprocess
import sys
import time
import zipfile
from argparse import Namespace

import psutil
import pytest

from linreg_app import cli
from tests.support.browser import ROOT, serving
from tests.support.wire import Visitor


def test_the_wheel_runs_outside_the_checkout_on_a_given_file(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        tops = {name.split("/")[0] for name in wheel.namelist() if "dist-info" not in name}
        commands = wheel.read(next(name for name in wheel.namelist() if name.endswith("entry_points.txt")))
    assert tops == {"linreg_app", "linreg_core"}
    assert b"linreg-explorer = linreg_app.cli:main" in commands

    async def caption(url):
        async with Visitor(url) as visitor:
            await visitor.open("correlation")
            return visitor.payload["scene"]["caption"]

    (tmp_path / "mine.csv").write_text("size;price\n1;2,5\n2;5\n3;7,5\n")
    command = [sys.executable, "-m", "linreg_app.cli", "mine.csv"]
    with serving(command, "--port", cwd=tmp_path, env={"PYTHONPATH": str(tmp_path / "site")}) as server:
        assert "r = 1.000" in asyncio.run(caption(server.url))


@pytest.mark.parametrize("content", [None, b""], ids=["missing", "empty"])
def test_a_bad_file_stops_the_command_with_its_reason(tmp_path, content):
    file = tmp_path / "bad.csv"
    if content is not None:
        file.write_bytes(content)
    with pytest.raises(SystemExit, match=r"Cannot read .*bad\.csv: \S"):
        cli.main([str(file)])


def test_fitting_needs_no_streamlit_and_survives_an_old_console(tmp_path):
    (tmp_path / "a.csv").write_text("面积,price\n1,9\n2,7\n3,6\n4,2\n", "utf-8")
    script = "import sys; from linreg_app import cli; cli.main(); assert 'streamlit' not in sys.modules"
    arguments = [tmp_path / "a.csv", "--fit", "price ~ 面积", "--report", tmp_path / "report.html"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], cwd=ROOT, env=environment, capture_output=True
    )
    assert not done.returncode, done.stderr
    assert b"-2.2" in done.stdout
    assert "面积" in (tmp_path / "report.html").read_text("utf-8")
    with pytest.raises(SystemExit, match="“rooms”"):
        cli.main([str(tmp_path / "a.csv"), "--fit", "price ~ rooms"])


def test_a_classroom_is_offered_on_the_adapters_that_are_up_and_answers_to_its_own_names_alone(monkeypatch):
    adapters = {"lo": "127.0.0.1", "dock": "172.17.0.1", "unplugged": "169.254.3.4", "wifi": "192.168.1.20"}
    addresses = {name: [Namespace(family=socket.AF_INET, address=ip)] for name, ip in adapters.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: Namespace(isup=name != "dock") for name in adapters}
    )
    assert cli.network_addresses() == ["192.168.1.20"]
    flags = cli.host_flags(True, None)
    assert {"--server.address=0.0.0.0", "--server.allowedHosts=192.168.1.20"} <= set(flags)
    assert not any("*" in flag for flag in flags)


@pytest.mark.parametrize(
    "arguments",
    ["--public-host *", "--public-host https://a.example", "--memory 0", "--fit y~x", "--report r.html"],
)
def test_a_wrong_option_is_refused(arguments, capsys):
    with pytest.raises(SystemExit):
        cli.main(arguments.split())
    assert arguments.split()[0] in capsys.readouterr().err.splitlines()[-1]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_browser_opens_for_a_person_at_a_terminal(tmp_path):
    opened = tmp_path / "opened"
    browser = f"sh -c 'echo $0 > {opened}' %s"
    at_terminal = "import os, pty; os.dup2(pty.openpty()[1], 1); from linreg_app import cli; cli.main()"
    with serving(
        [sys.executable, "-c", at_terminal], "--port", env={"BROWSER": browser, "DISPLAY": ":0"}
    ) as server:
        for _ in range(100):
            if opened.exists() and opened.read_text():
                break
            time.sleep(0.1)
    assert opened.read_text().strip() == server.url


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_a_python_that_is_too_old_leaves_nothing_behind(tmp_path):
    make = ["make", "-f", ROOT / "Makefile", "venv", "PYTHON=false"]
    done = subprocess.run(make, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode and "3.11 or newer" in done.stdout
    assert not list(tmp_path.iterdir())
