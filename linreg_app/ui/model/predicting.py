"""The Predict tab: typed values and a second file, a forecast, or x from a measured y."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from linreg_app.analysis.calibration import line_of, x_from_y
from linreg_app.analysis.errors import MAX_PERIODS, ModelError
from linreg_app.analysis.forecast import forecast, time_column
from linreg_app.analysis.typed import typed_numbers
from linreg_app.figures.model.study import Study
from linreg_app.figures.scene import Scene
from linreg_app.reporting import scenes
from linreg_app.reporting.results import forecast_frame
from linreg_app.reporting.spreadsheet import to_csv
from linreg_app.ui import chosen, settings, widgets
from linreg_app.ui.model import editing, second_file, studying, typed, views

TASK = settings.OneOf("task", scope=chosen.PER_DATA)
_USUAL_PERIODS = 12


def show(study: Study) -> None:
    t, spec = study.t, study.fitted.spec
    tasks: dict[str, Callable[[Study], None]] = {"values": _values}
    if spec.forecast or _has_time(study):
        tasks["forecast"] = _forecast
    if line_of(study.fitted):
        tasks["calibration"] = _calibration
    saved = (
        "forecast" if spec.forecast else "calibration" if spec.measured and "calibration" in tasks else None
    )
    task = TASK.among(list(tasks), saved)
    row = st.container(horizontal=True, vertical_alignment="center", key="model-task")
    if len(tasks) > 1:
        row.segmented_control(
            t("model.tab.predict"),
            list(tasks),
            format_func=lambda name: t(f"model.task.{name}"),
            required=True,
            label_visibility="collapsed",
            **widgets.tied(TASK, task, lambda new: _turn_to(study, new)),
        )
    with row:
        if task == "forecast":
            _ask_periods(study)
        elif task == "calibration":
            _ask_readings(study)
    tasks[task](study)


def _has_time(study: Study) -> bool:
    try:
        return bool(time_column(study.fitted))
    except ModelError as refusal:
        return refusal.code != "no_time"


def _turn_to(study: Study, task: str) -> settings.Changes:
    """A forecast that is asked for becomes part of the model, and so of its report."""
    if task == "forecast" and not study.fitted.spec.forecast:
        editing.attempt(lambda source: source.with_spec(replace(source.spec, forecast=_USUAL_PERIODS)))
    return {TASK.name: task}


def _values(study: Study) -> None:
    if not studying.wait_for(study, "predict", lambda: [study.model.greatest_remoteness]):
        return
    left, right = st.columns(2, gap="large")
    with left:
        typed.show()
    with right:
        second_file.show(study)


def _periods(study: Study) -> int:
    return study.fitted.spec.forecast or _USUAL_PERIODS


def _ask_periods(study: Study) -> None:
    t = study.t
    st.markdown(t("model.forecast.periods"), width="content")
    periods = editing.to_spec("forecast", _periods(study), lambda spec, count: replace(spec, forecast=count))
    st.number_input(
        t("model.forecast.periods"), 1, MAX_PERIODS, label_visibility="collapsed", width=130, **periods
    )
    ahead = forecast(study.fitted, _periods(study))
    st.download_button(
        t("model.forecast.download"),
        lambda: to_csv(forecast_frame(study, ahead)),
        "model_forecast.csv",
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )


def _forecast(study: Study) -> None:
    def build(now: Study) -> Scene:
        return scenes.forecast_scene(now, forecast(now.fitted, _periods(now)))

    if studying.wait_for(study, "complete", study.fitted.complete):
        views.chart(study, "predict", build)


def _ask_readings(study: Study) -> None:
    t, shown = study.t, "; ".join(f"{reading:.15g}" for reading in study.fitted.spec.measured)
    readings = editing.to_typed(
        "measured", shown, lambda spec, text: replace(spec, measured=typed_numbers(text))
    )
    st.text_input(
        t("model.calibration.readings"),
        placeholder=t("model.calibration.example"),
        label_visibility="collapsed",
        width=420,
        **readings,
    )


def _calibration(study: Study) -> None:
    if readings := study.fitted.spec.measured:
        x_from_y(study.fitted, readings)  # a refusal belongs on the page, not in the chart
    views.chart(study, "predict", lambda now: scenes.calibration_scene(now, now.fitted.spec.measured))
