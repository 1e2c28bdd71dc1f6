"""Live charts in an HTML file that needs no server.

A Jinja2 template puts `embed(t, scene)` wherever it wants a chart, and `runtime(scenes)` once in its head,
ahead of its own styles. Both return markup, so autoescaping leaves them alone. `view.html` is an example.
"""

import base64
import gzip
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from linreg_app.figures import chart_files
from linreg_app.figures.axes import Space
from linreg_app.figures.markup import Html
from linreg_app.figures.payload import encode
from linreg_app.figures.scene import Button, Panel, Scene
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


def runtime(scenes: Iterable[Scene] = ()) -> Html:
    """The styles and scripts that draw every embedded chart. Plotly joins them if a scene is in 3D."""
    panels = [panel for scene in scenes for panel in scene.panels.values()]
    return _runtime(any(isinstance(panel, Panel) and isinstance(panel.figure, Space) for panel in panels))


def view_file(t: Texts, scene: Scene, *, title: str, **extras: object) -> str:
    """One view as a whole page."""
    snippet = scene.code and scene.code()
    code = {"text": snippet.text} if snippet and not snippet.points else None  # points.csv would be missing
    chart = embed(t, scene, "", title=title, code=code, **extras)
    template = _TEMPLATES.get_template("view.html")
    return template.render(language=t.language, title=title, chart=chart, runtime=runtime([scene]))


@cache
def _runtime(with_plotly: bool) -> Html:
    read = chart_files.chart_file
    # A data URL has no folder, so each module's neighbours get names of their own.
    imports = {
        f"chart/{name}": _data_url(name, read(name).replace(b'from "./', b'from "chart/'))
        for name in chart_files.modules()
    }
    styles = "".join(read(name).decode() for name in chart_files.style_sheets())
    styles = re.sub(r'url\("(.+?)"\)', lambda url: f'url("{_data_url(url[1], read(url[1]))}")', styles)
    plotly = _base64(gzip.compress(read(chart_files.PLOTLY), compresslevel=5)) if with_plotly else ""
    template = _TEMPLATES.get_template("runtime.html")
    return Html(template.render(styles=Html(styles), import_map={"imports": imports}, plotly=plotly))


def _data_url(name: str, content: bytes) -> str:
    return f"data:{chart_files.media_type(name)};base64,{_base64(content)}"


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
