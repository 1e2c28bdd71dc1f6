"""The four residual plots. A click on any point refits without its row."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from linreg_app.figures.axes import Axis, plane, span_of
from linreg_app.figures.layers import Labels, Layer, Line, Points, Rule
from linreg_app.figures.model import verdicts
from linreg_app.figures.model.study import Study, small_dots
from linreg_app.figures.scene import Button, Panel, Scene
from linreg_app.figures.variables import MOST_DRAWN, rows_to_draw
from linreg_core.arrays import Array, Indices
from linreg_core.stats.checks import HIGH_COOK, Checks, trend

LEAVE_OUT = "leave_out"
MOST_LABELLED = 3  # for each verdict
GRID = ("shape normality", "spread influence")


class _Drawn(NamedTuple):
    rows: Indices
    normal_scores: Array
    residual_trend: tuple[Array, Array]
    size_trend: tuple[Array, Array]


def drawn(study: Study) -> _Drawn:
    return study.memo("checks", lambda: _draw(study.checks))


def _draw(checks: Checks) -> _Drawn:
    model = checks.model
    most = MOST_DRAWN - len(checks.most_influential)
    rows = np.arange(model.design.rows)
    if len(rows) > MOST_DRAWN:
        rows = np.union1d(
            rows_to_draw([model.fitted, model.residuals, checks.leverage], most), checks.most_influential
        )
    trends = trend(model.fitted, model.residuals), trend(model.fitted, checks.root_size)
    return _Drawn(rows, checks.normal_scores(rows), *trends)


def checks_scene(study: Study, change: str, buttons: Sequence[Button]) -> Scene:
    """`change` says what leaving rows out has done."""
    t = study.t
    return Scene(
        check_panels(study, LEAVE_OUT),
        t.join(change, verdicts.overall(study), t("model.checks.hint")),
        formulas=[verdicts.verdicts(study)],
        controls=buttons,
        hint=t.join(
            study.drawn_remark(drawn(study).rows),
            t("model.checks.penalized") if study.model.is_penalized else "",
        ),
        grid=GRID,
    )


def check_panels(study: Study, gesture: str | None = None) -> dict[str, Panel]:
    t, model, checks = study.t, study.model, study.checks
    rows, scores, residual_trend, size_trend = drawn(study)
    fitted, standardized, leverage = model.fitted[rows], checks.standardized[rows], checks.leverage[rows]
    named = [row for name in ("influence", "normality") for row in checks.findings[name].rows[:MOST_LABELLED]]
    marked, numbers = np.isin(rows, named), study.design.row_numbers[rows]
    style = small_dots(len(rows))

    def panel(name: str, x: Array, y: Array, titles: tuple[str, str], *guides: Layer) -> Panel:
        layers = [
            Points(x, y, tip=t("app.rows.tip"), tip_values=numbers, ids=numbers, on_pick=gesture, **style),
            *guides,
            Points(x[marked], y[marked], shape="ring", size=5.5, color="user"),
            *_row_labels(x[marked], y[marked], numbers[marked], float(np.mean(span_of(x)))),
        ]
        across, up = (t(f"model.checks.axis.{key}") for key in titles)
        figure = plane(Axis(across, span_of(x)), Axis(up, span_of(y, 0, pad=0.1)))
        title = t(f"model.checks.plot.{name}")
        return Panel(
            figure, layers, f"{title}: {verdicts.verdict(study, name)}", verdicts.heading(study, name, title)
        )

    zero, ends = Rule("y", 0.0, color="muted"), span_of(scores)
    reach = np.linspace(0, min(1.0, span_of(leverage)[1]), 80)[1:]
    contour = checks.cook_contour(reach)
    in_view = (contour < np.abs(span_of(standardized)).max()).any()
    cook = t("model.checks.cook", value=HIGH_COOK) if in_view else None
    return {
        "shape": panel(
            "shape",
            fitted,
            model.residuals[rows],
            ("fitted", "residual"),
            zero,
            Line(*residual_trend, color="residual"),
        ),
        "normality": panel(
            "normality",
            scores,
            standardized,
            ("normal", "standardized"),
            Line(ends, ends, color="muted", width=1.25, dashed=True),
        ),
        "spread": panel(
            "spread", fitted, checks.root_size[rows], ("fitted", "size"), Line(*size_trend, color="residual")
        ),
        "influence": panel(
            "influence",
            leverage,
            standardized,
            ("leverage", "standardized"),
            zero,
            Line(reach, np.array([contour, -contour]), color="user", width=1.25, dashed=True, name=cook),
        ),
    }


def _row_labels(x: Array, y: Array, numbers: Indices, middle: float) -> list[Labels]:
    """Each on the side that faces the panel's middle, where there is room."""
    names, left = numbers.astype(str), x > middle
    return [
        Labels(x[left], y[left], names[left].tolist(), color="user", side="left", spread=True),
        Labels(x[~left], y[~left], names[~left].tolist(), color="user", side="right", spread=True),
    ]
