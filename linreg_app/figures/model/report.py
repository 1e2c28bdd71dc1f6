"""One HTML file that needs no network. Its words and tables need no script either."""

import base64
import gzip
import json
import re
from collections.abc import Mapping
from functools import lru_cache
from html import escape
from string import Template

from linreg_app.figures.markup import Html, join, tag
from linreg_app.figures.model import checks, remarks, sheets, summary, verdicts
from linreg_app.figures.model.alpha import alpha_scene
from linreg_app.figures.model.effects import effect_panel
from linreg_app.figures.model.sentences import reading_rule, sentences
from linreg_app.figures.model.study import Study
from linreg_app.figures.payload import encode
from linreg_app.figures.scene import Scene
from linreg_app.paths import ASSETS

MOST_EFFECTS = 8


def report(study: Study, chart_files: Mapping[str, bytes]) -> str:
    """`chart_files` are the live chart's modules, its `chart.css` and `plotly.js`."""
    title = study.t("model.report.title", target=study.target, data=study.title)
    modules = {
        # A data URL has no folder, so each module's neighbours get names of their own.
        f"chart/{name}": "data:text/javascript;base64,"
        + _base64(re.sub(rb'from "\./', b'from "chart/', code))
        for name, code in chart_files.items()
        if name.endswith(".js") and name != "plotly.js"
    }
    return Template(_asset("report.html")).substitute(
        language=study.t.language,
        title=escape(title),
        chart_style=chart_files["chart.css"].decode(),
        style=_asset("model.css") + _asset("report.css"),
        body=_body(study),
        modules=json.dumps({"imports": modules}),
        plotly=_packed(chart_files["plotly.js"]),
    )


def _body(study: Study) -> Html:
    t, design = study.t, study.design
    tiles = (tag("div", tag("span", str(s.label)), tag("strong", str(s.value))) for s in summary.stats(study))
    dropped = remarks.row_remarks(study)
    effects = [effect_panel(study, i) for i in range(min(len(design.inputs), MOST_EFFECTS))]
    pairs = [
        {f"effect{i}": panel for i, panel in enumerate(effects[j : j + 2])} for j in range(0, len(effects), 2)
    ]
    drawn = checks.drawn(study).rows
    return join(
        tag("p", remarks.headline(study), style="lx-headline"),
        tag("div", *tiles, style="lx-tiles"),
        tag("h2", t("model.report.equation")),
        summary.equation(study),
        sheets.sheet(t("model.report.coefficients"), *sheets.coefficient_cells(study)),
        sheets.bullets([remarks.method_remark(study), *remarks.term_remarks(study), *dropped], "lx-notes"),
        _chart(study, Scene(summary.summary_panels(study), study.drawn_remark(study.drawn))),
        tag("h2", t("model.tab.meaning")),
        tag("p", reading_rule(study)),
        sentences(study),
        *(_chart(study, Scene(pair, "")) for pair in pairs),
        tag("h2", t("model.tab.checks")),
        tag("p", verdicts.overall(study)),
        verdicts.verdicts(study),
        _chart(
            study, Scene(checks.check_panels(study), study.drawn_remark(drawn), grid=checks.GRID), "lx-tall"
        ),
        sheets.check_sheets(study),
        tag("h2", t("model.tab.details")),
        sheets.detail_sheets(study),
        _chart(study, alpha_scene(study)) if study.model.is_penalized else "",
        tag("p", t("model.report.made_with"), style="lx-notes"),
    )


def _chart(study: Study, scene: Scene, style: str = "") -> Html:
    payload = _base64(encode(study.t, scene, name="model"))
    return Html(f'<figure class="{style}" data-scene="{payload}"></figure>')


def _asset(name: str) -> str:
    return (ASSETS / "model" / name).read_text(encoding="utf-8")


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


@lru_cache(maxsize=1)
def _packed(library: bytes) -> str:
    return _base64(gzip.compress(library, compresslevel=5))
