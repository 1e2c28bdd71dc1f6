"""The `linreg-explorer` command."""

import argparse
import socket
import sys
from collections.abc import Sequence
from pathlib import Path

import psutil
from streamlit.web import cli as streamlit

from linreg_app.paths import SITE
from linreg_app.tables import TableError, limits
from linreg_app.ui import uploads


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="linreg-explorer", description="See linear regression work.")
    parser.add_argument("file", nargs="?", type=Path, help="a CSV, text or Excel file to start on")
    parser.add_argument("--port", type=int, default=8501, help="default: 8501")
    parser.add_argument("--classroom", action="store_true", help="let the local network in, FILE included")
    options = parser.parse_args(arguments)
    if options.file:
        try:
            with options.file.open("rb") as file:
                uploads.start_everyone_on(file.read(limits.MAX_BYTES + 1), options.file.name)
        except (OSError, TableError) as error:
            sys.exit(f"Cannot read {options.file}: {error}")
    flags = [f"--server.port={options.port}"]
    if options.classroom:
        flags += classroom_flags(options.port)
    streamlit.main(["run", str(SITE / "app.py"), *flags], prog_name="linreg-explorer")


def classroom_flags(port: int) -> list[str]:
    """Listen everywhere, but answer only to this computer's own names, which stops DNS rebinding."""
    addresses = [
        entry.address
        for entries in psutil.net_if_addrs().values()
        for entry in entries
        if entry.family == socket.AF_INET
    ]
    public = [address for address in addresses if not address.startswith("127.")] or ["localhost"]
    for address in public:
        print(f"Students open http://{address}:{port}", flush=True)
    name = socket.gethostname()
    hosts = ["localhost", name, f"{name.removesuffix('.local')}.local", *addresses]
    # The teacher's browser opens on the students' address, so that copied links work for them.
    return [
        "--server.address=0.0.0.0",
        f"--browser.serverAddress={public[0]}",
        *(f"--server.allowedHosts={host}" for host in hosts),
    ]


if __name__ == "__main__":
    main()
