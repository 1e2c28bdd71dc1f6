"""The first view of a model: its equation, coefficients and fit."""

import numpy as np

from linreg_app.figures.axes import Axis, plane, shorten, span_of
from linreg_app.figures.equations import rounded, shown_mse
from linreg_app.figures.layers import Layer, Line, Points, Rule, Segments
from linreg_app.figures.markup import Html, join, table, tag, tint
from linreg_app.figures.model import remarks, sheets, verdicts
from linreg_app.figures.model.study import Study, small_dots
from linreg_app.figures.numbers import count, fixed, number, p_value, signed
from linreg_app.figures.scene import Board, Panel, Scene, Stat

MOST_PLOTTED = 20
MOST_IN_EQUATION = 12


def summary_scene(study: Study) -> Scene:
    terms = len(study.names)
    notes = [remarks.method_remark(study), *remarks.term_remarks(study), *remarks.row_remarks(study)]
    parts = [table(*sheets.coefficient_cells(study)), sheets.bullets(notes, "lx-notes")]
    panels = summary_panels(study)
    grid: tuple[str, ...] = ("table fit",)
    columns, rows = (8.0, 5.0), (1.0, 1.0)
    if terms > 10:
        del panels["fit"]
        parts.reverse()  # under a long table the notes would be out of sight
        grid = ("table coefficients",)
    elif terms > 2:
        grid, rows = ("table coefficients", "table fit"), (terms + 3.0, 10.0)
    elif terms:
        grid, columns, rows = (
            ("table table", "coefficients fit"),
            (1.0, 1.0),
            (terms + 3.0 + len(notes), 10.0),
        )
    return Scene(
        {"table": Board(join(*parts)), **panels},
        study.t.join(remarks.headline(study), verdicts.warning(study)),
        stats(study),
        [equation(study, MOST_IN_EQUATION)],
        hint=study.drawn_remark(study.drawn) if "fit" in panels else "",
        grid=grid,
        columns=columns,
        rows=rows,
    )


def summary_panels(study: Study) -> dict[str, Panel]:
    return ({"coefficients": _coefficient_panel(study)} if study.names else {}) | {"fit": _fit_panel(study)}


def stats(study: Study) -> list[Stat]:
    t, model, inference = study.t, study.model, study.inference
    shown = [Stat(t("model.stat.r2"), fixed(model.r2), "fit")]
    if inference:
        fit = study.design.least_squares
        shown += [
            Stat(t("model.stat.adjusted_r2"), fixed(fit.adjusted_r2)),
            Stat(f"F({fit.df_model}, {fit.df_resid})", number(inference.f_statistic)),
            Stat(t("model.stat.f_p"), p_value(inference.f_p_value)),
        ]
    else:
        shown += [
            Stat(t("model.stat.alpha"), number(model.alpha, 3)),
            Stat(t("model.stat.kept"), f"{len(model.active)} / {len(study.names)}"),
            Stat(t("model.stat.rmse"), number(model.rmse)),
        ]
    dropped = remarks.dropped_rows(study)
    return [
        *shown,
        Stat(t("model.stat.held_out_r2"), fixed(model.held_out.r2), "test"),
        Stat(t("model.stat.held_out_rmse"), number(model.held_out.rmse), "test"),
        Stat(t("model.stat.rows"), count(study.design.rows)),
        Stat(t("model.stat.dropped"), count(dropped), "user" if dropped else "ink"),
    ]


def equation(study: Study, most: int | None = None) -> Html:
    model, active = study.model, study.model.active
    mse = model.rmse**2 if model.is_penalized else shown_mse(study.design.least_squares)
    (theta,), (digits,) = rounded(model.theta, study.design.moments, mse)
    columns = study.design.columns
    terms = [
        f"{signed(theta[j + 1], digits)} · {study.name(columns[j], in_product=True)}" for j in active[:most]
    ]
    if len(terms) < len(active):
        terms.append(study.t("model.summary.more_terms", count=len(active) - len(terms)))
    start = join(tint("fit", study.response), f" ≈ {number(theta[0], digits)}")
    return tag("div", *(tag("span", part) for part in (start, *terms)), style="lx-equation")


def _coefficient_panel(study: Study) -> Panel:
    t, model, inference = study.t, study.model, study.inference
    sizes = model.standardize(model.theta[1:])
    shown = np.sort(np.argsort(-np.abs(sizes), kind="stable")[:MOST_PLOTTED])
    places, ends = np.arange(len(shown), dtype=float), [np.zeros(len(shown)), sizes[shown]]
    clear = sizes != 0
    if inference:
        ends = [model.standardize(bound[1:])[shown] for bound in (inference.lower, inference.upper)]
        clear = inference.p_values[1:] < 1 - study.level
    colors = [("positive" if sizes[j] > 0 else "negative") if clear[j] else "muted" for j in shown]
    tips = [f"{shorten(study.names[j])}: {fixed(sizes[j])}" for j in shown]
    layers: list[Layer] = [
        Rule("x", 0.0, color="muted", dashed=False, width=1),
        Segments(ends[0], places, ends[1], places, width=2.5 if inference else 1, color=colors),
        Points(sizes[shown], places, color=colors, size=4, tip_values=tips),
    ]
    ticks = [(place, study.names[j]) for place, j in zip(places, shown, strict=True)]
    across = Axis("", span_of(0, sizes[shown], *ends, pad=0.08))
    figure = plane(across, Axis("", (len(shown) - 0.4, -0.6), ticks=ticks, grid=False))
    title = t("model.summary.intervals", level=study.level_name) if inference else t("model.summary.sizes")
    if len(shown) < len(sizes):
        title = t("model.summary.largest", title=title, count=len(shown))
    return Panel(figure, layers, t("model.summary.coefficients_alt"), title)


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
