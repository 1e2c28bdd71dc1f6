"""What the model predicts as one feature moves, beside the coefficients in words."""

from dataclasses import replace

import numpy as np

from linreg_app.figures.axes import Axis, plane, span_of
from linreg_app.figures.layers import Layer, Line, Points, Segments
from linreg_app.figures.model.sentences import reading_rule, sentences
from linreg_app.figures.model.study import Study
from linreg_app.figures.scatter import dot_style
from linreg_app.figures.scene import Board, Choice, Panel, Scene
from linreg_app.figures.variables import rows_to_draw
from linreg_core.arrays import Indices
from linreg_core.stats.prediction import partial_residuals, sweep

_MOST_TICKS = 12


def effects_scene(study: Study, choice: Choice | None) -> Scene:
    """`choice` picks among the inputs; None if there are none."""
    board = Board(sentences(study))
    if choice is None:
        return Scene({"sentences": board}, reading_rule(study))
    panel = effect_panel(study, choice.position)
    return Scene(
        {"effect": panel},
        reading_rule(study),
        formulas=[sentences(study)],
        controls=[choice] if len(choice.options) > 1 else [],
    )


def effect_panel(study: Study, moved: int) -> Panel:
    t, model, design = study.t, study.model, study.design
    variable, rows = design.inputs[moved], _drawn(study, moved)
    steps, line = sweep(model, moved, robust=study.robust, level=study.level)
    x, y, (low, high) = variable.values[rows], partial_residuals(model, moved, rows), line.mean_interval
    band = t("model.effects.band", level=study.level_name) if np.isfinite(low).any() else None
    layers: list[Layer]
    if variable.levels:
        x = x + np.random.default_rng(0).uniform(-0.22, 0.22, len(x))  # side by side rather than in one line
        ticks = [(step, study.value(variable, step)) for step in steps[:: -(-len(steps) // _MOST_TICKS)]]
        across = Axis(study.label(variable), (-0.6, len(steps) - 0.4), ticks=ticks, grid=False)
        layers = [
            Segments(steps, low, steps, high, width=4, color="fit", name=band),
            Segments(steps - 0.3, line.value, steps + 0.3, line.value, width=2.5, color="fit"),
        ]
    else:
        across = study.axis(variable, span_of(variable.span))
        outline = np.append(steps, steps[::-1]), np.append(low, high[::-1])
        layers = [
            Line(*outline, width=0, fill=0.2, color="fit", name=band),
            Line(steps, line.value, color="fit"),
        ]
    alone = len(design.inputs) == 1
    points = Points(x, y, tip=t("app.rows.tip"), tip_values=design.row_numbers[rows], **dot_style(len(rows)))
    return Panel(
        plane(across, study.axis(design.target, span_of(y, line.value, low, high))),
        [replace(points, name=t("model.effects.rows" if alone else "model.effects.adjusted_rows")), *layers],
        t("model.effects.alt", name=study.label(variable), target=study.target),
        t("model.effects.title" if alone else "model.effects.title_others"),
        study.drawn_remark(rows),
    )


def _drawn(study: Study, moved: int) -> Indices:
    columns = [study.design.inputs[moved].values, study.model.residuals]
    return study.memo(("effect", moved), lambda: rows_to_draw(columns))
