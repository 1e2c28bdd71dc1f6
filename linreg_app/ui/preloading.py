"""Serves what a browser needs to start, Streamlit's files and the chart's, in few and small requests.

Left to itself, Streamlit sends 3 MB uncompressed, and the browser learns of each widget's scripts only
when a page shows that widget.
"""

import gzip
import mimetypes
import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from pathlib import Path

import streamlit as st
from jinja2 import Template
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from linreg_app.figures.chart_files import chart_files, chart_folder
from linreg_app.paths import ASSETS

_FRONTEND = Path(str(files("streamlit") / "static"))
_SCRIPTS = _FRONTEND / "static" / "js"
_ALIAS = "frontend"  # for Streamlit's /static, which it reserves
# The parts of Streamlit that it loads on demand, and that a first page shows.
_WIDGETS = ("BidiComponent", "Button", "ButtonGroup", "FileUploader", "Html", "PageLink", "Selectbox")
_IMPORT = re.compile(r'(?:from|import)"\./([^"]+)"')
_LONGEST_INLINE = 16_000  # characters
# Some Windows machines register a wrong type for .js, and a browser then refuses the module.
_MEDIA_TYPES = mimetypes.MimeTypes()


def routes(pages: Iterable[str]) -> list[Route]:
    base = "/".join(["", *filter(None, [st.get_option("server.baseUrlPath").strip("/")]), ""])
    return [
        *(Route(base + page.replace("_", "-"), _serve_page) for page in ("", *pages)),
        Route(base + _ALIAS + "/{name:path}", _serve_file),
        Route(base + chart_folder() + "/{name}", _serve_file),
    ]


async def _serve_page(request: Request) -> Response:
    return _response(request, _page(), "text/html", "no-cache")


async def _serve_file(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in chart_files() and name not in _streamlit_files():
        return Response(status_code=404)
    media_type = _MEDIA_TYPES.guess_type(name)[0] or "application/octet-stream"
    return _response(request, _content(name), media_type, "public, max-age=31536000, immutable")


def _response(request: Request, content: bytes, media_type: str, caching: str) -> Response:
    headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        content, headers["Content-Encoding"] = _compressed(content), "gzip"
    return Response(content, headers=headers, media_type=media_type)


@cache
def _compressed(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=5)


@cache
def _streamlit_files() -> dict[str, Path]:
    folder = _FRONTEND / "static"
    return {file.relative_to(folder).as_posix(): file for file in folder.rglob("*.*")}


@cache
def _content(name: str) -> bytes:
    return chart_files().get(name) or _streamlit_files()[name].read_bytes()


@cache
def _page() -> bytes:
    """Streamlit's HTML, holding the widgets' many small scripts, and with links that fetch the rest."""
    page = (_FRONTEND / "index.html").read_text(encoding="utf-8").replace('"./static/', f'"./{_ALIAS}/')
    folder, scripts = f"./{_ALIAS}/js/", _widget_scripts(page)
    small = {
        name: code
        for name, code in scripts.items()
        if len(code) <= _LONGEST_INLINE and "import.meta" not in code  # which would lose its folder
    }
    inline = Template((ASSETS / "inline_modules.html").read_text(encoding="utf-8"), autoescape=True)
    first = '<script type="module"'
    page = page.replace(first, inline.render(folder=folder, modules=small) + first, 1)
    links = [
        *(
            f'<link rel="modulepreload" fetchpriority="low" href="{folder}{name}">'
            for name in scripts
            if name not in small
        ),
        f'<link rel="stylesheet" href="./{chart_folder()}/chart.css">',
        f'<script type="module" async src="./{chart_folder()}/chart.js"></script>',
    ]
    return page.replace("</head>", "\n".join([*links, "</head>"])).encode()


def _widget_scripts(page: str) -> dict[str, str]:
    """The code of the widgets' files and of all that they import, but for those that `page` names."""
    names = sorted(file.name for file in _SCRIPTS.iterdir() if file.name.split(".")[0] in _WIDGETS)
    found = {}
    for name in names:
        if name not in found and name not in page:
            found[name] = (_SCRIPTS / name).read_text(encoding="utf-8")
            names += _IMPORT.findall(found[name])
    return found
