"""What the model predicts as one feature moves, and what one term adds to the others."""

from typing import Any

import numpy as np

from linreg_app.analysis.prediction import partial_residuals, sweep
from linreg_app.figures.axes import Axis, plane, shorten, span_of
from linreg_app.figures.layers import Layer, Line, Points, Segments
from linreg_app.figures.model.study import Study
from linreg_app.figures.numbers import number
from linreg_app.figures.scatter import dot_style
from linreg_app.figures.scene import Panel
from linreg_app.figures.variables import rows_to_draw
from linreg_core import added_variable
from linreg_core.arrays import Array, Indices
from linreg_core.stats.design import Input
from linreg_core.stats.prediction import Prediction

_MOST_TICKS = 12


def band(x: Array, low: Array, high: Array, color: str, name: str | None = None, fill: float = 0.2) -> Line:
    return Line(np.append(x, x[::-1]), np.append(low, high[::-1]), width=0, fill=fill, color=color, name=name)


def input_axis(study: Study, variable: Input, *beside: Array) -> Axis:
    if not variable.levels:
        return study.axis(variable, span_of(variable.span, *beside))
    count = len(variable.levels)
    ticks = [(code, study.value(variable, code)) for code in range(0, count, -(-count // _MOST_TICKS))]
    return Axis(study.label(variable), (-0.6, count - 0.4), ticks=ticks, grid=False)


def positions(variable: Input, rows: Indices) -> Array:
    """A category's rows stand side by side rather than in one line."""
    return variable.values[rows] + bool(variable.levels) * np.random.default_rng(0).uniform(
        -0.22, 0.22, len(rows)
    )


def curve(
    variable: Input,
    steps: Array,
    line: Prediction,
    color: str,
    names: tuple[str | None, str | None],
    half_width: float = 0.3,
) -> list[Layer]:
    """A prediction with its confidence interval. `names` are those of the two in the legend."""
    (low, high), (name, interval) = line.mean_interval, names
    interval = interval if np.isfinite(low).any() else None
    if variable.levels:
        return [
            Segments(steps, low, steps, high, width=4, color=color, name=interval),
            Segments(
                steps - half_width,
                line.value,
                steps + half_width,
                line.value,
                width=2.5,
                color=color,
                name=name,
            ),
        ]
    return [band(steps, low, high, color, interval), Line(steps, line.value, color=color, name=name)]


def row_points(study: Study, x: Array, y: Array, rows: Indices, crowd: int = 0, **style: Any) -> Points:
    """`crowd` is how many points the panel has in all, if these are only some."""
    numbers = study.design.row_numbers[rows]
    return Points(
        x, y, tip=study.t("app.rows.tip"), tip_values=numbers, **dot_style(crowd or len(rows)) | style
    )


def effect_panel(study: Study, moved: int) -> Panel:
    t, design = study.t, study.design
    variable, rows, alone = design.inputs[moved], drawn_along(study, moved), len(design.inputs) == 1
    (steps, line), y = sweep(study.fitted, moved), partial_residuals(study.fitted, moved, rows)
    name = t("model.effects.rows" if alone else "model.effects.adjusted_rows")
    return Panel(
        plane(
            input_axis(study, variable), study.axis(design.target, span_of(y, line.value, line.mean_interval))
        ),
        [
            row_points(study, positions(variable, rows), y, rows, name=name),
            *curve(variable, steps, line, "fit", (None, t("model.effects.band", level=study.level_name))),
        ],
        t("model.effects.alt", name=study.label(variable), target=study.target),
        t("model.effects.title" if alone else "model.effects.title_others"),
        study.drawn_remark(rows),
    )


def added_variable_panel(study: Study, column: int) -> Panel:
    """For a least-squares fit, and a column that is not aliased."""
    t, rows, name = study.t, study.drawn, study.names[column]
    added = added_variable(study.design.least_squares, column, rows)
    ends = np.array(span_of(added.x))
    across, up = (t("model.added.axis", name=shorten(text, 22)) for text in (name, study.response))
    line = Line(ends, added.slope * ends, color="fit", name=t("model.added.slope", slope=number(added.slope)))
    return Panel(
        plane(Axis(across, span_of(added.x)), Axis(up, span_of(added.y))),
        [row_points(study, added.x, added.y, rows), line],
        t("model.added.alt", name=name, target=study.response),
        t("model.added.title"),
        t.join(t("model.added.note"), study.drawn_remark(rows)),
    )


def drawn_along(study: Study, moved: int) -> Indices:
    columns = [study.design.inputs[moved].values, study.model.residuals]
    return study.fitted.memo(("effect", moved), lambda: rows_to_draw(columns))
