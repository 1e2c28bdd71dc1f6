"""The tabs that show a fitted model."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from linreg_app.analysis import formula_edits, links
from linreg_app.analysis.errors import ModelError
from linreg_app.analysis.fitting import with_all_rows
from linreg_app.analysis.project import Source
from linreg_app.analysis.remedies import Remedy, remedies
from linreg_app.figures.model import checks
from linreg_app.figures.model.study import Study
from linreg_app.figures.numbers import fixed
from linreg_app.figures.scene import Button, Control, Gesture, Scene
from linreg_app.reporting import scenes, sheets
from linreg_app.reporting.summary import summary_scene
from linreg_app.ui import chosen, controls, settings, words
from linreg_app.ui.live_chart import live_chart
from linreg_app.ui.model import editing, studying
from linreg_core.stats.interactions import interacting_pairs

EFFECT = settings.OneOf("effect", scope=chosen.PER_DATA)
PLOT = settings.OneOf("plot", ("prediction", "added"))
MOST_OFFERED = 200

Edits = Mapping[str, Callable[[Source, Gesture], Source]]  # by the gesture that makes each


def chart(study: Study, tab: str, build: Callable[[Study], Scene], edits: Edits | None = None) -> None:
    def handle(gesture: Gesture) -> None:
        editing.attempt(lambda source: (edits or {})[gesture.name](source, gesture))
        st.rerun()

    live_chart(
        lambda t: build(studying.study(t)),
        title=f"{study.t('model.title')} · {study.t(f'model.tab.{tab}')}",
        gestures=dict.fromkeys(edits or {}, handle),
        compact=tab == "details",  # so that the tables under it show
    )


def summary(study: Study) -> None:
    edits: Edits = {
        "uncentre": lambda source, _: editing.rewritten(source, partial(formula_edits.centred, on=False)),
        "confirm_target": lambda source, _: source.with_spec(replace(source.spec, guessed=False)),
    }
    was_complete = study.fitted.is_complete
    chart(study, "summary", _summary_scene, edits)
    if was_complete:
        return
    if studying.wait_for(study, "complete", study.fitted.complete):
        st.rerun()


def _summary_scene(study: Study) -> Scene:
    t, fitted = study.t, study.fitted
    buttons = [
        *[Button(t("model.summary.confirm"), gesture="confirm_target")] * fitted.spec.guessed,
        *[Button(t("model.summary.uncentre"), gesture="uncentre")]
        * bool(study.inference and formula_edits.is_centred(fitted.formula)),
    ]
    return replace(summary_scene(study, complete=fitted.is_complete), controls=buttons)


def meaning(study: Study) -> None:
    chart(study, "meaning", _meaning_scene)


def _meaning_scene(study: Study) -> Scene:
    t, design = study.t, study.design
    if not design.inputs:
        return scenes.effect_scene(study, None)
    plot: list[Control] = []
    if study.inference and len(study.model.active) > 1:
        plot = [
            controls.choice(PLOT, "", {name: t(f"model.effects.{name}") for name in ("prediction", "added")})
        ]
    views: dict[str, tuple[str, Callable[[], Scene]]] = {}
    if plot and PLOT.get() == "added":
        for j in study.model.active[:MOST_OFFERED].tolist():
            views[f"term{j}"] = study.names[j], partial(scenes.added_variable_scene, study, j)
    else:
        for pair in interacting_pairs(design):
            if len(design.inputs[pair[0]].levels) != 1:
                name = " × ".join(study.label(design.inputs[i]) for i in pair)
                views["{}-{}".format(*pair)] = name, partial(scenes.interaction_scene, study, pair)
        tokens = links.tokens(list(map(str, study.fitted.data.frame.columns)))
        for i in np.argsort([bool(made.levels) for made in design.inputs], kind="stable").tolist():
            made = design.inputs[i]
            views.setdefault(
                tokens.get(made.name, f"input{i}"),
                (study.label(made), partial(scenes.effect_scene, study, i)),
            )
    choice = controls.choice(
        EFFECT, t("model.effects.choose"), {key: label for key, (label, _) in views.items()}
    )
    return replace(views[choice.value][1](), controls=[*plot, *[choice] * (len(views) > 1)])


def diagnostics(study: Study) -> None:
    fitted = study.fitted
    if not studying.wait_for(
        study, "checks", lambda: (fitted.complete(), checks.drawn(study), _r2_with_all_rows(study))
    ):
        return
    edits: Edits = {
        "leave_out": _leave_out,
        "restore_rows": lambda source, _: source.with_spec(replace(source.spec, without=())),
        **{_gesture_of(remedy): partial(_apply, remedy) for remedy in remedies(fitted)},
    }
    chart(study, "checks", _checks_scene, edits)
    words.show(sheets.check_sheets(study))


def _checks_scene(study: Study) -> Scene:
    t, change = study.t, []
    buttons = [
        Button(
            t(f"model.remedy.{remedy.code}", name=study.column_label(remedy.name)),
            gesture=_gesture_of(remedy),
        )
        for remedy in remedies(study.fitted)
    ]
    if rows := study.fitted.spec.without:
        buttons.append(Button(t("model.checks.restore"), gesture="restore_rows"))
        before, after = fixed(_r2_with_all_rows(study)), fixed(study.model.r2)
        change = [t("model.checks.change", rows=study.file_rows(rows), before=before, after=after)]
    return replace(scenes.checks_scene(study, "leave_out", change), controls=buttons)


def _gesture_of(remedy: Remedy) -> str:
    """It names the row, so that a second click cannot drop the next one."""
    return f"remedy_{remedy.code}_{remedy.name if remedy.code == 'leave_out' else ''}"


def _apply(remedy: Remedy, source: Source, _: Gesture) -> Source:
    return source.with_spec(remedy.spec)


def _leave_out(source: Source, click: Gesture) -> Source:
    spec = source.spec
    is_new = abs(click.id) < 2**31 and click.id in source.dataset.frame.index and click.id not in spec.without
    return source.with_spec(replace(spec, without=(*spec.without, click.id))) if is_new else source


def _r2_with_all_rows(study: Study) -> float:
    def compute() -> float:
        try:
            return with_all_rows(study.fitted).model.r2
        except ModelError:  # a row may have been left out because it could not be fitted
            return np.nan

    return study.fitted.memo("r2 with all rows", compute)


def details(study: Study) -> None:
    found = studying.wait_for(
        study, ("details", study.t), lambda: (scenes.tuning_scene(study), sheets.detail_sheets(study))
    )
    if not found:
        return
    if found[0]:
        chart(study, "details", lambda now: scenes.tuning_scene(now) or summary_scene(now))
    words.show(found[1])
