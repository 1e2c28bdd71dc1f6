"""The `linreg-explorer` command, from a built wheel."""

import asyncio
import subprocess
import sys
import zipfile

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


def test_a_classroom_answers_to_this_computers_own_names_alone():
    flags = cli.classroom_flags(8501)
    assert {"--server.address=0.0.0.0", "--server.allowedHosts=127.0.0.1"} <= set(flags)
    assert not any("*" in flag for flag in flags)
