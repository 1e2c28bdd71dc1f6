"""The four residual plots. A click on any point refits without its row."""

from typing import NamedTuple

import numpy as np

from linreg_app.figures.axes import Axis, plane, span_of
from linreg_app.figures.layers import Boxes, Labels, Layer, Line, Points, Rule
from linreg_app.figures.model.study import Study, small_dots
from linreg_app.figures.scene import Panel
from linreg_app.figures.variables import MOST_DRAWN, rows_to_draw
from linreg_core.arrays import Array, Indices
from linreg_core.stats.checks import HIGH_COOK, Checks, trend
from linreg_core.stats.seasonality import Season

MOST_LABELLED = 3  # for each verdict


class _Drawn(NamedTuple):
    rows: Indices
    normal_scores: Array
    residual_trend: tuple[Array, Array]
    size_trend: tuple[Array, Array]


def drawn(study: Study) -> _Drawn:
    return study.fitted.memo("checks", lambda: _draw(study.checks))


def _draw(checks: Checks) -> _Drawn:
    model = checks.model
    most = MOST_DRAWN - len(checks.most_influential)
    rows = np.arange(model.design.rows)
    if len(rows) > MOST_DRAWN:
        rows = np.union1d(
            rows_to_draw([model.fitted, checks.residuals, checks.leverage], most), checks.most_influential
        )
    trends = trend(model.fitted, checks.residuals), trend(model.fitted, checks.root_size)
    return _Drawn(rows, checks.normal_scores(rows), *trends)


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
        return Panel(figure, layers, title, title)

    zero, ends = Rule("y", 0.0, color="muted"), span_of(scores)
    leverages = np.linspace(0, min(1.0, span_of(leverage)[1]), 80)[1:]
    contour = checks.cook_contour(leverages)
    in_view = (contour < np.abs(span_of(standardized)).max()).any()
    cook = t("model.checks.cook", value=HIGH_COOK) if in_view else None
    panels = {
        "shape": panel(
            "shape",
            fitted,
            checks.residuals[rows],
            ("fitted", "residual" if study.design.weights is None else "weighted"),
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
            Line(leverages, np.array([contour, -contour]), color="user", width=1.25, dashed=True, name=cook),
        ),
    }
    return panels | ({"season": _season_panel(study, checks.season)} if checks.season else {})


def _season_panel(study: Study, season: Season) -> Panel:
    t, levels = study.t, season.levels.astype(float)
    names = t(f"model.calendar.{season.period}_names").split() if season.period != "hour" else None
    ticks = [(level, names[int(level) - 1]) for level in levels] if names else None
    across = Axis("", (levels[0] - 0.7, levels[-1] + 0.7), ticks=ticks, grid=False)
    colors = ["positive" if mean > 0 else "negative" for mean in season.means]
    bars = Boxes(levels - 0.38, 0.0, levels + 0.38, season.means, color=colors, opacity=0.85)
    title = t(f"model.checks.plot.{season.period}")
    return Panel(
        plane(across, Axis(t("model.checks.axis.residual"), span_of(season.means, 0))), [bars], title, title
    )


def _row_labels(x: Array, y: Array, numbers: Indices, middle: float) -> list[Labels]:
    """Each on the side that faces the panel's middle, where there is room."""
    names, left = numbers.astype(str), x > middle
    return [
        Labels(x[left], y[left], names[left].tolist(), color="user", side="left", spread=True),
        Labels(x[~left], y[~left], names[~left].tolist(), color="user", side="right", spread=True),
    ]
