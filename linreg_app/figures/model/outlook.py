"""A forecast after its history, and a measured y read back to x."""

import numpy as np

from linreg_app.analysis.calibration import Calibrated
from linreg_app.analysis.forecast import Forecast
from linreg_app.analysis.prediction import sweep
from linreg_app.days import days_since
from linreg_app.figures.axes import Axis, date_ticks, plane, span_of
from linreg_app.figures.layers import Layer, Line, Points, Rule, Segments
from linreg_app.figures.model.effects import band, curve, drawn_along, input_axis, row_points
from linreg_app.figures.model.study import Study
from linreg_app.figures.scene import Panel
from linreg_app.figures.variables import MOST_DRAWN


def forecast_panel(study: Study, ahead: Forecast) -> Panel:
    """The history is the latest rows, as many as a chart holds."""
    t, design, prediction = study.t, study.design, ahead.prediction
    past, future = study.fitted.column(ahead.column).to_numpy(), ahead.times
    if (origin := study.fitted.data.origins.get(ahead.column)) is not None:
        past, future = days_since(origin, past), days_since(origin, future)
    rows = past.argsort(kind="stable")[-MOST_DRAWN:]
    x, observed, fitted = (
        past[rows],
        design.target.values[rows],
        design.in_target_units(study.model.fitted[rows]),
    )
    low, high = prediction.row_interval
    interval = t("model.forecast.band", level=study.level_name) if np.isfinite(low).any() else None
    history = t("model.forecast.history")
    is_series = bool(np.diff(x).all())
    layers: list[Layer] = [
        Line(x, observed, width=1.5, name=history)
        if is_series
        else row_points(study, x, observed, rows, name=history),
        Line(x, fitted, width=1.25, color="fit", name=t("model.row.fitted")),
        band(future, low, high, "user", interval)
        if len(future) > 1
        else Segments(future, low, future, high, color="user", width=3, name=interval),
        Line(
            future,
            prediction.value,
            color="user",
            dots=2.5 * (len(future) <= 40),
            name=t("model.forecast.name"),
        ),
    ]
    span = span_of(x, future, pad=0.02)
    across = Axis(
        study.column_label(ahead.column), span, ticks=None if origin is None else date_ticks(origin, span)
    )
    up = study.axis(design.target, span_of(observed, prediction.value, low, high))
    return Panel(
        plane(across, up), layers, t("model.forecast.alt", target=study.target), note=study.drawn_remark(rows)
    )


def calibration_panel(study: Study, found: Calibrated | None) -> Panel:
    t, design, rows = study.t, study.design, drawn_along(study, 0)
    variable, (steps, line) = design.inputs[0], sweep(study.fitted, 0)
    y, marks = design.target.values[rows], np.array(found[:4] if found else [np.nan] * 4)
    layers: list[Layer] = [
        row_points(study, variable.values[rows], y, rows),
        *curve(variable, steps, line, "fit", (None, None)),
    ]
    if found:
        name = t("model.effects.band", level=study.level_name) if np.isfinite(found.lower) else None
        layers += [
            Rule("y", found.y, color="user"),
            Rule("x", found.x, color="user"),
            Segments(found.lower, found.y, found.upper, found.y, width=5, color="user", name=name),
            Points(found.x, found.y, shape="diamond", size=6, color="user"),
        ]
    figure = plane(
        input_axis(study, variable, marks[1:]), study.axis(design.target, span_of(y, line.value, marks[:1]))
    )
    return Panel(figure, layers, t("model.calibration.alt", name=study.label(variable), target=study.target))
