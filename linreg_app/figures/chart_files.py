"""The live chart's scripts, styles and font, for the server and for files that work without it."""

import hashlib
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from linreg_app.paths import ASSETS

PLOTLY = "plotly.js"
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}


@cache
def chart_files() -> dict[str, Path]:
    plotly = Path(str(distribution("plotly").locate_file("plotly/package_data/plotly.min.js")))
    own = sorted(file for file in (ASSETS / "live_chart").iterdir() if file.suffix in _MEDIA_TYPES)
    return {file.name: file for file in own} | {PLOTLY: plotly}


def chart_file(name: str) -> bytes:
    return chart_files()[name].read_bytes()


def media_type(name: str) -> str:
    return _MEDIA_TYPES[Path(name).suffix]


def modules() -> list[str]:
    """The scripts that import each other."""
    return [name for name in chart_files() if name.endswith(".js") and name not in (PLOTLY, "loader.js")]


def style_sheets() -> list[str]:
    return [name for name in chart_files() if name.endswith(".css")]


@cache
def chart_folder() -> str:
    """The files' URL path, relative to the app's. It changes with their content, so it can be cached."""
    digest = hashlib.blake2b(b"".join(map(chart_file, chart_files())), digest_size=6).hexdigest()
    return f"live-chart/{digest}"
