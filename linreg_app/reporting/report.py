"""One HTML file that needs no network. Its words and tables need no script either."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from linreg_app.analysis.comparison import Comparison
from linreg_app.figures.markup import Html, tag
from linreg_app.figures.model.effects import added_variable_panel, effect_panel
from linreg_app.figures.model.study import Study
from linreg_app.figures.model.summary import summary_panels
from linreg_app.figures.offline import embed, runtime
from linreg_app.figures.scene import Panel, Scene
from linreg_app.paths import ASSETS
from linreg_app.reporting import comparison, remarks, scenes, sheets, summary, verdicts
from linreg_app.reporting.extras import extras_of
from linreg_app.reporting.sentences import reading_rule, sentences
from linreg_core.stats.interactions import interacting_pairs

MOST_EFFECTS = 8
TEMPLATES = Environment(
    loader=FileSystemLoader(ASSETS / "model"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)


class Section(NamedTuple):
    title: str
    parts: Sequence[str]


def report(study: Study) -> str:
    t, fitted = study.t, study.fitted
    return TEMPLATES.get_template("report.html").render(
        t=t,
        title=t("model.report.title", target=study.target, data=fitted.data.title(t)),
        runtime=runtime(),
        sections=list(_sections(study)),
        **_overview(study),
    )


def overview(study: Study) -> Html:
    """The report's first part, with no chart or script, as a notebook shows it."""
    return for_notebook(Html(TEMPLATES.get_template("overview.html").render(t=study.t, **_overview(study))))


def for_notebook(content: Html) -> Html:
    return Html(TEMPLATES.get_template("notebook.html").render(content=content))


def _overview(study: Study) -> dict[str, object]:
    t, fitted = study.t, study.fitted
    return {
        "headline": t.join(remarks.headline(study), verdicts.warning(study)),
        "formula": fitted.spec.formula,
        "steps": [remarks.step_words(t, step) for step in fitted.source.steps],
        "stats": summary.stats(study),
        "equation": summary.equation(study),
        "coefficients": sheets.sheet(t("model.report.coefficients"), *sheets.coefficient_cells(study)),
        "notes": remarks.notes(study),
    }


def _sections(study: Study) -> Iterator[Section]:
    t = study.t
    yield Section("", [_chart(study, Scene(summary_panels(study), study.drawn_remark(study.drawn)))])
    yield Section(t("model.tab.meaning"), [tag("p", reading_rule(study)), sentences(study), *_effects(study)])
    checks = scenes.checks_scene(study)
    plots = _chart(study, Scene(checks.panels, checks.hint, grid=checks.grid), "lx-tall")
    yield Section(
        t("model.tab.checks"),
        [tag("p", verdicts.overall(study)), verdicts.verdicts(study), plots, sheets.check_sheets(study)],
    )
    tuning = scenes.tuning_scene(study)
    yield Section(
        t("model.tab.details"), [sheets.detail_sheets(study), _chart(study, tuning) if tuning else ""]
    )
    extras = extras_of(study)
    if extras.comparison:
        yield Section(t("model.tab.compare"), _compared(study, extras.comparison))
    if extras.groups:
        yield Section(t("model.groups.choose"), _compared(study, extras.groups))
    if extras.forecast:
        yield Section(t("model.task.forecast"), _worded(study, scenes.forecast_scene(study, extras.forecast)))
    if extras.calibration:
        yield Section(
            t("model.task.calibration"),
            _worded(study, scenes.calibration_scene(study, study.fitted.spec.measured)),
        )
    yield Section("", [tag("p", refusal) for refusal in extras.refusals])


def _effects(study: Study) -> Iterator[str]:
    design, active = study.design, study.model.active
    for pair in interacting_pairs(design)[:MOST_EFFECTS]:
        scene = scenes.interaction_scene(study, pair)
        yield from _worded(study, replace(scene, formulas=scene.formulas[:1]))
    panels: list[Panel] = [effect_panel(study, i) for i in range(min(len(design.inputs), MOST_EFFECTS))]
    if study.inference and len(active) > 1:
        panels += [added_variable_panel(study, int(j)) for j in active[:MOST_EFFECTS]]
    for start in range(0, len(panels), 2):
        yield _chart(
            study, Scene({f"effect{i}": panel for i, panel in enumerate(panels[start : start + 2])}, "")
        )


def _compared(study: Study, found: Comparison) -> list[str]:
    compared = comparison.ComparisonStudy(study.t, found)
    along = next(iter(comparison.line_inputs(study, found.by)), "") if found.by else ""
    panels = comparison.comparison_panels(compared, study, along)
    return [
        tag("p", comparison.caption(compared)),
        sheets.scrolling(study.t("model.tab.compare"), comparison.comparison_table(compared)),
        sheets.bullets(comparison.notes(compared), "lx-notes"),
        _chart(study, Scene(panels, "")) if panels else "",
    ]


def _worded(study: Study, scene: Scene) -> list[str]:
    """The scene's words stand in the document, where they read without a script."""
    stats = [tag("p", f"{stat.label}: ", tag("strong", str(stat.value))) for stat in scene.stats]
    tables = (tag("div", part, style="lx-sheet") for part in scene.formulas if isinstance(part, str))
    return [tag("p", str(scene.caption)), *stats, _chart(study, Scene(scene.panels, "")), *tables]


def _chart(study: Study, scene: Scene, style: str = "") -> Html:
    return embed(study.t, scene, style, bare=True)
