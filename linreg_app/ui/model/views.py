"""The tabs that show a fitted model."""

from collections.abc import Callable

import streamlit as st

from linreg_app.figures.model import checks, sheets
from linreg_app.figures.model.alpha import alpha_scene
from linreg_app.figures.model.effects import effects_scene
from linreg_app.figures.model.study import Study
from linreg_app.figures.model.summary import summary_scene
from linreg_app.figures.numbers import fixed
from linreg_app.figures.scene import Button, Gesture, Scene
from linreg_app.ui import controls, settings, words
from linreg_app.ui.live_chart import live_chart
from linreg_app.ui.model import fitting, link


def summary(study: Study) -> None:
    _chart(study, "summary", summary_scene)


def meaning(study: Study) -> None:
    _chart(study, "meaning", _meaning_scene)


def diagnostics(study: Study) -> None:
    fitting.wait_for(study, "checking", lambda: (study.checks.findings, checks.drawn(study)))
    _chart(study, "checks", _checks_scene)
    words.show(sheets.check_sheets(study))


def details(study: Study) -> None:
    if study.model.is_penalized:
        _chart(study, "details", alpha_scene)
    words.show(sheets.detail_sheets(study))


def _chart(study: Study, tab: str, build: Callable[[Study], Scene]) -> None:
    # The fragment is kept between runs, so it looks the model up rather than holding on to one.
    live_chart(
        lambda t: build(fitting.study(t)),
        title=f"{study.t('model.title')} · {study.t(f'model.tab.{tab}')}",
        gestures={
            checks.LEAVE_OUT: _leave_out_point,
            "leave_out_worst": _leave_out_worst,
            "restore_rows": _restore,
        },
    )


def _meaning_scene(study: Study) -> Scene:
    tokens = fitting.link().tokens
    options = {tokens[variable.name]: study.label(variable) for variable in study.design.inputs}
    if not options:
        return effects_scene(study, None)
    first = next((tokens[variable.name] for variable in study.design.inputs if not variable.levels), None)
    return effects_scene(
        study, controls.choice("effect", study.t("model.effects.choose"), options, first, about_data=True)
    )


def _checks_scene(study: Study) -> Scene:
    t, buttons, change = study.t, [], ""
    if (worst := _worst_row(study)) is not None:
        buttons.append(Button(t("model.checks.leave_out", row=worst), gesture="leave_out_worst"))
    if rows := link.left_out():
        buttons.append(Button(t("model.checks.restore"), gesture="restore_rows"))
        before = study.memo("r2 with all rows", lambda: fitting.r2_with_all_rows(t))
        change = t(
            "model.checks.change",
            rows=study.file_rows(rows),
            before=fixed(before),
            after=fixed(study.model.r2),
        )
    return checks.checks_scene(study, change, buttons)


def _worst_row(study: Study) -> int | None:
    """The row that the verdicts point at. With none, no button invites dropping good data."""
    findings = study.checks.findings
    named = (*findings["influence"].rows, *findings["normality"].rows)
    return int(study.design.row_numbers[named[0]]) if named else None


def _leave_out_point(gesture: Gesture) -> None:
    _leave_out(gesture.id)


def _leave_out_worst(_: Gesture) -> None:
    _leave_out(_worst_row(fitting.study(settings.texts())))


def _leave_out(row: int | None) -> None:
    if row is not None:
        link.set_left_out([*link.left_out(), row])
        st.rerun()


def _restore(_: Gesture) -> None:
    link.set_left_out([])
    st.rerun()
