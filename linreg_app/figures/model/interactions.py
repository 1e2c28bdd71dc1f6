"""An interaction: one input's line at each of several values of the other."""

import numpy as np

from linreg_app.analysis.prediction import partial_residuals, sweep
from linreg_app.figures.axes import plane, shorten, span_of
from linreg_app.figures.layers import Layer, series_color
from linreg_app.figures.model.effects import curve, drawn_along, input_axis, positions, row_points
from linreg_app.figures.model.study import Study
from linreg_app.figures.scene import Panel
from linreg_core.stats.interactions import SimpleEffects


def interaction_panel(study: Study, effects: SimpleEffects) -> Panel:
    t, design, count = study.t, study.design, len(effects.at)
    focus, moderator = design.inputs[effects.focus], design.inputs[effects.moderator]
    rows = drawn_along(study, effects.focus)
    y = partial_residuals(study.fitted, effects.focus, rows, kept=[effects.moderator])
    nearest = np.abs(moderator.values[rows, None] - effects.at).argmin(axis=1)
    is_shown = effects.at[nearest] == moderator.values[rows] if moderator.levels else np.ones(len(rows), bool)
    # Levels of the moderator stand side by side within each level of the focus.
    shifts = (np.arange(count) - (count - 1) / 2) * 0.7 / count * bool(focus.levels)
    x = focus.values[rows] + (positions(focus, rows) - focus.values[rows]) / count + shifts[nearest]
    colors = [series_color(i) if shown else "muted" for i, shown in zip(nearest, is_shown, strict=True)]
    layers: list[Layer] = [row_points(study, x, y, rows, color=colors, opacity=0.4)]
    heights = [y]
    for i, value in enumerate(effects.at):
        steps, line = sweep(study.fitted, effects.focus, {effects.moderator: value})
        name = f"{shorten(study.label(moderator), 20)} = {study.value(moderator, value)}"
        layers += curve(focus, steps + shifts[i], line, series_color(i), (name, None), 0.3 / count)
        heights.append(line.value)
    return Panel(
        plane(input_axis(study, focus), study.axis(design.target, span_of(*heights))),
        layers,
        t(
            "model.interaction.alt",
            target=study.target,
            name=study.label(focus),
            other=study.label(moderator),
        ),
        t("model.effects.title" if len(design.inputs) == 2 else "model.effects.title_others"),
        t.join("" if moderator.levels else t("model.interaction.nearest"), study.drawn_remark(rows)),
    )
