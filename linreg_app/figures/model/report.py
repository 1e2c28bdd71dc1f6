"""One HTML file that needs no network. Its words and tables need no script either."""

from html import escape
from string import Template

from linreg_app.figures.markup import Html, join, tag
from linreg_app.figures.model import checks, remarks, sheets, summary, verdicts
from linreg_app.figures.model.alpha import alpha_scene
from linreg_app.figures.model.effects import effect_panel
from linreg_app.figures.model.sentences import reading_rule, sentences
from linreg_app.figures.model.study import Study
from linreg_app.figures.offline import embed, runtime
from linreg_app.figures.scene import Scene
from linreg_app.paths import ASSETS

MOST_EFFECTS = 8


def report(study: Study) -> str:
    title = study.t("model.report.title", target=study.target, data=study.title)
    return Template(_asset("report.html")).substitute(
        language=study.t.language,
        title=escape(title),
        runtime=runtime(),
        style=_asset("model.css") + _asset("report.css"),
        body=_body(study),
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
    return embed(study.t, scene, style, name="model", bare=True)


def _asset(name: str) -> str:
    return (ASSETS / "model" / name).read_text(encoding="utf-8")
