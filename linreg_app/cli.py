"""The `linreg-explorer` command."""

import argparse
import io
import os
import re
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence
from pathlib import Path

import psutil

import linreg_app
from linreg_app.paths import SITE
from linreg_app.tables import limits


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.report and options.fit is None:
        parser.error("--report needs --fit")
    if options.fit is not None and not options.file:
        parser.error("--fit needs a FILE")
    if options.fit is None:
        _serve(options)
    else:
        _fit(options.file, options.fit, options.report)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="linreg-explorer", description="See linear regression work.")
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a data file or a saved project to start on"
    )
    serving = parser.add_argument_group("serving the app").add_argument
    serving("--port", type=int, default=8501, help="default: 8501")
    serving("--classroom", action="store_true", help="let the local network in, FILE included")
    serving(
        "--public-host", type=_host_name, metavar="NAME", help="answer to this name too, as behind a proxy"
    )
    serving(
        "--memory", type=_gigabytes, metavar="GB", help="refuse uploads past this; default: 3/4 of the memory"
    )
    serving("--no-browser", action="store_true", help="do not open a browser")
    fitting = parser.add_argument_group("without a browser").add_argument
    fitting("--fit", metavar="FORMULA", help='print the model of FILE, such as "price ~ area + rooms"')
    fitting("--report", type=Path, metavar="HTML", help="also write its report to this file")
    return parser


def _host_name(text: str) -> str:
    if not re.fullmatch(r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?", text.lower()):
        raise argparse.ArgumentTypeError("give a host name alone, such as stats.example.edu")
    return text.lower()


def _gigabytes(text: str) -> float:
    if not re.fullmatch(r"\d*\.?\d+", text) or not float(text):
        raise argparse.ArgumentTypeError("give a number of gigabytes, such as 4")
    return float(text)


def _fit(file: Path, formula: str, report: Path | None) -> None:
    if report and report.resolve() == file.resolve():
        sys.exit(f"The report would overwrite {file}.")
    try:
        model = linreg_app.fit(file, formula)
        if report:
            report.write_text(model.report(), encoding="utf-8")
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # an old console lacks many characters
    print(model.summary())


def _serve(options: argparse.Namespace) -> None:
    if options.memory:
        os.environ["LINREG_MEMORY_GB"] = str(options.memory)
    # Imported here, as fitting needs no Streamlit.
    from streamlit.web import cli as streamlit

    from linreg_app.ui import uploads

    if options.file:
        try:
            with options.file.open("rb") as file:
                uploads.start_everyone_on(file.read(limits.MAX_BYTES + 1), options.file.name)
        except (OSError, ValueError) as error:
            sys.exit(f"Cannot read {options.file}: {error}")
    addresses = network_addresses() if options.classroom else []
    for address in addresses:
        print(f"Students open http://{address}:{options.port}", flush=True)
    if options.classroom and not addresses:
        print("This computer is on no network, so students cannot reach it yet.", flush=True)
    if not (options.no_browser or options.public_host) and _has_person():
        # The teacher's browser opens on the students' address, so that copied links work for them.
        home = [*addresses, "localhost"][0]
        threading.Thread(target=_open_browser, args=(home, options.port), daemon=True).start()
    flags = [f"--server.port={options.port}", *host_flags(options.classroom, options.public_host)]
    streamlit.main(
        ["run", str(SITE / "app.py"), "--server.headless=true", *flags], prog_name="linreg-explorer"
    )


def network_addresses() -> list[str]:
    """Where other computers can reach this one. An unplugged adapter may have a 169.254 address."""
    is_up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    return [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in is_up
        and entry.family == socket.AF_INET
        and not entry.address.startswith(("127.", "169.254."))
    ]


def host_flags(classroom: bool, public_host: str | None) -> list[str]:
    """The server answers only to the names listed here, which stops DNS rebinding."""
    shown = [*filter(None, [public_host]), *(network_addresses() if classroom else []), "localhost"]
    computer = socket.gethostname()
    own_names = [computer, f"{computer.removesuffix('.local')}.local"] if classroom else []
    return [
        *(["--server.address=0.0.0.0"] if classroom else []),
        f"--browser.serverAddress={shown[0]}",
        *(f"--server.allowedHosts={host}" for host in (*shown, "127.0.0.1", *own_names)),
    ]


def _has_person() -> bool:
    """At a terminal with a desktop. Without one, Python would start a text browser over the server's log."""
    has_desktop = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    return sys.stdout.isatty() and has_desktop


def _open_browser(host: str, port: int) -> None:
    while True:
        time.sleep(0.3)
        try:
            socket.create_connection(("localhost", port)).close()
        except OSError:
            continue
        webbrowser.open(f"http://{host}:{port}")
        return


if __name__ == "__main__":
    main()
