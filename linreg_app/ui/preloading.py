"""Streamlit's own HTML page, with links that fetch the chart and the widgets while Streamlit starts.

Without them the browser finds each script only when the last has run. The app works without them too.
"""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import streamlit as st
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import Route

from linreg_app.figures import chart_files

_STATIC = files("streamlit") / "static"
# The parts of Streamlit that it loads on demand, and that a first page shows.
_WIDGETS = ("BidiComponent", "Button", "ButtonGroup", "FileUploader", "Html", "PageLink", "Selectbox")


def routes(pages: Iterable[str]) -> list[Route]:
    base = "/".join(["", *filter(None, [st.get_option("server.baseUrlPath").strip("/")]), ""])
    return [Route(base + page.replace("_", "-"), _serve) for page in ("", *pages)]


async def _serve(_: Request) -> HTMLResponse:
    return HTMLResponse(_page(), headers={"Cache-Control": "no-cache"})


@cache
def _page() -> str:
    page, folder = (_STATIC / "index.html").read_text(encoding="utf-8"), chart_files.chart_folder()
    scripts = [
        *(f"static/js/{name}" for name in _widget_scripts(page)),
        *(f"{folder}/{name}" for name in chart_files.modules()),
    ]
    links = [
        *(f'<link rel="modulepreload" fetchpriority="low" href="./{script}">' for script in scripts),
        *(f'<link rel="preload" as="style" href="./{folder}/{name}">' for name in chart_files.style_sheets()),
        f'<script type="module" async src="./{folder}/streamlit.js"></script>',
    ]
    return page.replace("</head>", "\n".join([*links, "</head>"]))


def _widget_scripts(page: str) -> list[str]:
    """The widgets' files and all that they import, but for those that `page` names already."""
    folder = _STATIC / "static" / "js"
    names = sorted(file.name for file in folder.iterdir() if file.name.split(".")[0] in _WIDGETS)
    for name in names:
        imported = re.findall(r'(?:from|import)"\./([^"]+)"', (folder / name).read_text(encoding="utf-8"))
        names += [other for other in dict.fromkeys(imported) if other not in names and other not in page]
    return names
