"""The coefficients on one scale, and the observed values against the fitted ones."""

from collections.abc import Sequence

import numpy as np

from linreg_app.figures.axes import Axis, Span, plane, shorten, span_of
from linreg_app.figures.layers import Layer, Line, Points, Rule, Segments
from linreg_app.figures.model.study import Study, small_dots
from linreg_app.figures.numbers import count, fixed
from linreg_app.figures.scene import Panel

MOST_PLOTTED = 20


def summary_panels(study: Study) -> dict[str, Panel]:
    return ({"coefficients": _coefficient_panel(study)} if study.names else {}) | {"fit": _fit_panel(study)}


def named_rows(names: Sequence[str], span: Span, layers: Sequence[Layer], alt: str, title: str) -> Panel:
    """A row for each name, from the top, with a line at 0."""
    rows = Axis("", (len(names) - 0.4, -0.6), ticks=list(enumerate(names)), grid=False)
    zero = Rule("x", 0.0, color="muted", dashed=False, width=1)
    return Panel(plane(Axis("", span), rows), [zero, *layers], alt, title)


def _coefficient_panel(study: Study) -> Panel:
    t, model, inference = study.t, study.model, study.inference
    sizes = model.standardize(model.theta[1:])
    shown = np.sort(np.argsort(-np.abs(sizes), kind="stable")[:MOST_PLOTTED])
    places, ends = np.arange(len(shown), dtype=float), [np.zeros(len(shown)), sizes[shown]]
    if inference:
        ends = [model.standardize(bound[1:])[shown] for bound in (inference.lower, inference.upper)]
    colors = [
        ("positive" if sizes[j] > 0 else "negative") if study.is_clear(j + 1) else "muted" for j in shown
    ]
    tips = [f"{shorten(study.names[j])}: {fixed(sizes[j])}" for j in shown]
    layers = [
        Segments(ends[0], places, ends[1], places, width=2.5 if inference else 1, color=colors),
        Points(sizes[shown], places, color=colors, size=4, tip_values=tips),
    ]
    title = t("model.summary.intervals", level=study.level_name) if inference else t("model.summary.sizes")
    if len(shown) < len(sizes):
        title = t("model.summary.largest", title=title, count=len(shown))
    return named_rows(
        [study.names[j] for j in shown],
        span_of(0, sizes[shown], *ends, pad=0.08),
        layers,
        t("model.summary.coefficients_alt"),
        title,
    )


def _fit_panel(study: Study) -> Panel:
    t, design, rows = study.t, study.design, study.drawn
    fitted, observed = study.model.fitted[rows], design.y[rows]
    span = span_of(fitted, observed)
    style = small_dots(len(rows))
    layers = [
        Points(
            fitted,
            observed,
            tip=t("app.rows.tip"),
            tip_values=design.row_numbers[rows],
            **style,
        ),
        Line(span, span, color="fit", width=2),
    ]
    figure = plane(
        *(study.axis(design.target, span, t(f"model.row.{key}")) for key in ("fitted", "observed"))
    )
    alt = t("model.summary.fit_alt", target=study.response, rows=count(design.rows))
    return Panel(figure, layers, alt, t("model.summary.fit"))
