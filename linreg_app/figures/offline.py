"""Live charts in an HTML file that needs no server.

A Jinja2 template puts `embed(t, scene)` wherever it wants a chart, and `runtime()` once in its head,
ahead of its own styles. Both return markup, so autoescaping leaves them alone. `view.html` is an example.
"""

import base64
from dataclasses import replace
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from linreg_app.figures import chart_files
from linreg_app.figures.markup import Html
from linreg_app.figures.payload import encode
from linreg_app.figures.scene import Button, Scene
from linreg_app.figures.showing import Showing
from linreg_app.paths import ASSETS
from linreg_app.texts import Texts

_TEMPLATES = Environment(
    loader=FileSystemLoader(ASSETS / "offline"), autoescape=True, undefined=StrictUndefined
)


def embed(t: Texts, scene: Scene, style: str = "", **extras: object) -> Html:
    """A `<figure>` of the class `style`. Controls that need Python are fixed, and points cannot be moved."""
    controls = [control for control in scene.controls if not isinstance(control, Button)]
    still = Showing(gestures=False).apply(replace(scene, controls=controls))
    payload = _base64(encode(t, still, offline=True, **extras))
    return Html('<figure class="{}" data-scene="{}"></figure>').format(style, payload)


@cache
def runtime() -> Html:
    """The styles and the script that draw every embedded chart."""
    font = _base64(chart_files.chart_files()[chart_files.FONT])
    styles = chart_files.styles().replace(chart_files.FONT, f"data:font/woff2;base64,{font}")
    script = _base64(chart_files.script("offline").encode())
    return Html(_TEMPLATES.get_template("runtime.html").render(styles=Html(styles), script=script))


def view_file(t: Texts, scene: Scene, *, title: str, **extras: object) -> str:
    """One view as a whole page."""
    snippet = scene.code and scene.code()
    code = {"text": snippet.text} if snippet and not snippet.points else None  # points.csv would be missing
    chart = embed(t, scene, "", title=title, code=code, **extras)
    template = _TEMPLATES.get_template("view.html")
    return template.render(language=t.language, title=title, chart=chart, runtime=runtime())


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
