"""Several fits in one picture: their coefficients, or each group's line."""

from collections.abc import Sequence

import numpy as np

from linreg_app.analysis.prediction import partial_residuals, sweep
from linreg_app.figures.axes import plane, shorten, span_of
from linreg_app.figures.layers import Layer, Line, Points, Segments, series_color
from linreg_app.figures.model.effects import row_points
from linreg_app.figures.model.study import Study
from linreg_app.figures.model.summary import named_rows
from linreg_app.figures.numbers import number
from linreg_app.figures.scene import Panel
from linreg_app.figures.variables import MOST_DRAWN, rows_to_draw

MOST_PLOTTED = 12


def coefficients_panel(studies: Sequence[Study], labels: Sequence[str]) -> Panel | None:
    """A term has one scale in all the fits, so that its bars compare."""
    t = studies[0].t
    scales: dict[tuple[str, str], float] = {}
    for study in studies:
        for name, scale in zip(study.names, study.model.standardize(np.ones(len(study.names))), strict=True):
            scales[name, study.response] = scales.get((name, study.response)) or scale
    names = list(dict.fromkeys(name for name, _ in scales))[:MOST_PLOTTED]
    if not names:
        return None
    layers: list[Layer] = []
    extent = [np.zeros(1)]
    for i, (study, label) in enumerate(zip(studies, labels, strict=True)):
        own = [j for j in study.model.active if study.names[j] in names]
        theta, inference = study.model.theta, study.inference
        bounds = (inference.lower, inference.upper) if inference else (theta, theta)
        scale = np.array([scales[study.names[j], study.response] for j in own])
        sizes, low, high = (values[1:][own] * scale for values in (theta, *bounds))
        places = np.array([names.index(study.names[j]) for j in own]) + 0.7 * ((i + 0.5) / len(studies) - 0.5)
        tips = [f"{label}: {number(theta[j + 1])}" for j in own]
        layers.append(Segments(low, places, high, places, width=2, color=series_color(i)))
        layers.append(
            Points(sizes, places, color=series_color(i), size=3.5, tip_values=tips, name=shorten(label, 24))
        )
        extent += [sizes, low, high]
    title = t("model.summary.intervals", level=studies[0].level_name)
    if len({name for name, _ in scales}) > len(names):
        title = t("model.compare.first", title=title, count=len(names))
    return named_rows(names, span_of(*extent, pad=0.08), layers, t("model.summary.coefficients_alt"), title)


def groups_panel(whole: Study, studies: Sequence[Study], labels: Sequence[str], along: str) -> Panel:
    """Each group's rows and line along the numeric input of that name."""
    t, layers, heights = whole.t, list[Layer](), []
    crowd = min(MOST_DRAWN, sum(study.design.rows for study in studies))
    for i, (study, label) in enumerate(zip(studies, labels, strict=True)):
        inputs = study.design.inputs
        moved = next((k for k, made in enumerate(inputs) if made.name == along and not made.levels), None)
        if moved is None:  # a search left it out in this group
            continue
        rows = rows_to_draw([inputs[moved].values], max(200, MOST_DRAWN // len(studies)))
        (steps, line), y = sweep(study.fitted, moved), partial_residuals(study.fitted, moved, rows)
        layers.insert(
            0,
            row_points(
                study, inputs[moved].values[rows], y, rows, crowd, color=series_color(i), opacity=0.45
            ),
        )
        layers.append(Line(steps, line.value, color=series_color(i), name=shorten(label, 24)))
        heights += [y, line.value]
    variable = next(made for made in whole.design.inputs if made.name == along and not made.levels)
    alone = all(len(study.design.inputs) <= 1 for study in studies)
    return Panel(
        plane(
            whole.axis(variable, span_of(variable.span)),
            whole.axis(whole.design.target, span_of([], *heights)),
        ),
        layers,
        t("model.groups.alt", target=whole.target, name=whole.label(variable)),
        t("model.groups.title" if alone else "model.groups.title_others"),
        t("app.rows.drawn", drawn=f"{crowd:,}", rows=f"{whole.design.rows:,}") if crowd == MOST_DRAWN else "",
    )
