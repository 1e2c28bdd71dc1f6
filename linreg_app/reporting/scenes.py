"""A model's charts with their words: what it says, its checks, and what it foresees."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linreg_app.analysis.calibration import x_from_y
from linreg_app.analysis.forecast import Forecast
from linreg_app.figures.markup import Html, table
from linreg_app.figures.model import checks
from linreg_app.figures.model.effects import added_variable_panel, effect_panel
from linreg_app.figures.model.interactions import interaction_panel
from linreg_app.figures.model.names import digits_for
from linreg_app.figures.model.outlook import calibration_panel, forecast_panel
from linreg_app.figures.model.study import Study
from linreg_app.figures.model.tuning import tuning_panel
from linreg_app.figures.numbers import UNDEFINED, number
from linreg_app.figures.scene import Board, Scene, Stat
from linreg_app.reporting import remarks, verdicts
from linreg_app.reporting.predictions import shown_prediction
from linreg_app.reporting.sentences import reading_rule, sentences, simple_effect_sentences
from linreg_core.stats.interactions import simple_effects


def effect_scene(study: Study, moved: int | None) -> Scene:
    """The prediction along one input; with none, only the sentences."""
    if moved is None:
        return Scene({"sentences": Board(sentences(study))}, reading_rule(study))
    return Scene({"effect": effect_panel(study, moved)}, reading_rule(study), formulas=[sentences(study)])


def added_variable_scene(study: Study, column: int) -> Scene:
    return Scene(
        {"effect": added_variable_panel(study, column)}, reading_rule(study), formulas=[sentences(study)]
    )


def interaction_scene(study: Study, pair: tuple[int, int]) -> Scene:
    fitted = study.fitted
    effects = simple_effects(study.model, *pair, fitted.covariance, fitted.spec.level)
    focus, moderator = (study.label(study.design.inputs[i]) for i in pair)
    return Scene(
        {"effect": interaction_panel(study, effects)},
        study.t.join(
            study.t("model.interaction.caption", name=focus, other=moderator), study.t("model.says.not_cause")
        ),
        formulas=[simple_effect_sentences(study, effects), sentences(study)],
    )


def checks_scene(study: Study, gesture: str | None = None, lead: Sequence[str] = ()) -> Scene:
    """A click on a point sends `gesture`. The sentences of `lead` open the caption."""
    t = study.t
    panels = {
        name: replace(
            panel,
            alt=f"{panel.alt}: {verdicts.verdict(study, name)}",
            title=verdicts.heading(study, name, panel.alt),
        )
        for name, panel in checks.check_panels(study, gesture).items()
    }
    return Scene(
        panels,
        t.join(*lead, verdicts.overall(study), t("model.checks.hint") if gesture else ""),
        formulas=[verdicts.verdicts(study)],
        hint=t.join(
            study.drawn_remark(checks.drawn(study).rows),
            "" if study.inference else t("model.checks.penalized"),
        ),
        grid=("shape normality season", "spread influence season")
        if "season" in panels
        else ("shape normality", "spread influence"),
    )


def tuning_scene(study: Study) -> Scene | None:
    panel = tuning_panel(study)
    return Scene({"alpha": panel}, remarks.method_remark(study)) if panel else None


def forecast_scene(study: Study, ahead: Forecast) -> Scene:
    t, findings = study.t, study.checks.findings
    doubts = [name for name in ("shape", "season", "order") if name in findings and findings[name].is_trouble]
    caption = t.join(
        t("model.forecast.caption"),
        remarks.miss_remark(study) if study.model.held_out.in_time else "",
        *(t(f"model.forecast.doubt.{name}") for name in doubts),
        t("model.predict.median") if study.design.target.log else "",
    )
    return Scene(
        {"forecast": forecast_panel(study, ahead)}, caption, formulas=[_forecast_table(study, ahead)]
    )


def _forecast_table(study: Study, ahead: Forecast) -> Html:
    t, prediction, times = study.t, ahead.prediction, ahead.times
    is_dated = times.dtype.kind == "M"
    names = (
        [name.replace("T", " ") for name in np.datetime_as_string(times, "auto")]
        if is_dated
        else [f"{time:.15g}" for time in times]
    )
    header = [
        study.column_label(ahead.column),
        t("model.forecast.name"),
        t("model.forecast.band", level=study.level_name),
    ]
    shown = [
        [shown_prediction(study, value) for value in row]
        for row in np.vstack([prediction.value, prediction.row_interval]).T
    ]
    rows = (
        [name, value, UNDEFINED if low == UNDEFINED else t("model.interval", low=low, high=high)]
        for name, (value, low, high) in zip(names, shown, strict=True)
    )
    return table(header, rows)


def calibration_scene(study: Study, readings: Sequence[float]) -> Scene:
    found = x_from_y(study.fitted, readings) if readings else None
    t, variable = study.t, study.design.inputs[0]
    if not found:
        return Scene(
            {"line": calibration_panel(study, None)},
            t("model.calibration.invite", target=study.target, name=study.label(variable)),
        )
    width = found.upper - found.lower
    digits = (
        int(np.clip(np.log10(abs(found.x) / width) + 3, digits_for(variable), 12))
        if found.x and width > 0
        else 4
    )
    x, low, high = (number(value, digits) for value in (found.x, found.lower, found.upper))
    interval = UNDEFINED if found.reason else t("model.interval", low=low, high=high)
    reason = found.reason if found.reason in ("weak_slope", "no_weights") else found.reason and "no_interval"
    caption = t.join(
        t(
            "model.calibration.caption",
            target=study.target,
            y=number(found.y, 6),
            name=study.label(variable),
            x=x,
        ),
        t("model.calibration.replicates", count=len(readings)) if len(readings) > 1 else "",
        t(f"model.calibration.{reason}") if reason else "",
        t("model.calibration.outside") if found.outside else "",
    )
    stats = [
        Stat(study.label(variable), x, "user"),
        Stat(t("model.table.interval", level=study.level_name), interval),
    ]
    return Scene({"line": calibration_panel(study, found)}, caption, stats)
