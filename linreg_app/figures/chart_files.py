"""The live chart's script, styles and font, for the server and for files that work without it."""

import hashlib
import re
from functools import cache

from linreg_app.paths import ASSETS

FONT = "math.woff2"
_FOLDER = ASSETS / "live_chart"
_IMPORT = re.compile(r'^import (\{[\w, ]+\}) from "\./(\w+)\.js";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|const|class) (\w+))", re.MULTILINE)


def source(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def script(entry: str) -> str:
    """The module `entry` and all that it imports, as one module: each request costs a browser some ms.

    Modules must use the plain forms `import { a, b } from "./name.js";` and `export function|const|class`.
    """
    parts: dict[str, str] = {}

    def linked(name: str) -> str:
        code = source(f"{name}.js")
        for _, needed in _IMPORT.findall(code):
            if needed not in parts:
                inner = linked(needed)
                exported = ", ".join(match[2] for match in _EXPORT.finditer(inner))
                body = _EXPORT.sub(r"\1", inner)
                parts[needed] = f"const ${needed} = (() => {{\n{body}return {{ {exported} }};\n}})();\n"
        return _IMPORT.sub(r"const \1 = $\2;", code)

    last = linked(entry)
    return "".join([*parts.values(), last])


def styles() -> str:
    return "".join(source(file.name) for file in sorted(_FOLDER.glob("*.css")))


@cache
def chart_files() -> dict[str, bytes]:
    """What a page of the app fetches, by name."""
    font = (_FOLDER / FONT).read_bytes()
    return {"chart.js": script("streamlit").encode(), "chart.css": styles().encode(), FONT: font}


@cache
def chart_folder() -> str:
    """The files' URL path, relative to the app's. It changes with their content, so it can be cached."""
    digest = hashlib.blake2b(b"".join(chart_files().values()), digest_size=6).hexdigest()
    return f"live-chart/{digest}"
