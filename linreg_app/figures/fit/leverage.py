"""The least-squares line with its bands, and the row that moves it most."""

import numpy as np

from linreg_app.figures.layers import By, Labels, Layer, Line, Points
from linreg_app.figures.numbers import fixed, number
from linreg_app.figures.scatter import (
    data_points,
    fitted_line_equation,
    is_editable,
    scatter_panel,
    straight_line,
)
from linreg_app.figures.scene import Scene, Stat
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core.arrays import Array
from linreg_core.teaching.line import Influence


def leverage_scene(t: Texts, pair: Selection, found: Influence | None) -> Scene:
    """The toggles "confidence" and "prediction" are answered in the browser."""
    fit = pair.fit
    grid = np.linspace(*pair.x.span, 60)
    bands = fit.intervals(grid[:, None])
    layers: list[Layer] = [
        _band(t, "prediction", grid, bands.prediction_lower, bands.prediction_upper, "test", 0.1),
        _band(t, "confidence", grid, bands.confidence_lower, bands.confidence_upper, "fit", 0.2),
        straight_line(pair, fit.theta, color="fit", name=t("fit.best_line")),
        data_points(t, pair, editable=True),
    ]
    slope = number(fit.coef[0])
    stats = [Stat(t("fit.slope"), slope, "fit", name="slope"), Stat("R²", fixed(fit.r2), name="r2")]
    caption = t("fit.leverage.no_scatter")
    if found:
        x, y = float(pair.x.values[found.row]), float(pair.y.values[found.row])
        row, without = int(pair.row_numbers[found.row]), found.without
        layers += [
            Points(x, y, shape="ring", size=10, color="user"),
            Labels(x, y, "  " + t("app.rows.tip").format(row), color="user"),
        ]
        if found.finding == "influential":
            name = t("fit.leverage.without")
            layers.append(
                straight_line(pair, without.theta, color="user", dashed=True, width=1.75, name=name)
            )
        caption = t(f"fit.leverage.{found.finding}", row=row, slope=slope, without=number(without.coef[0]))
        stats += [
            Stat(t("fit.leverage.of_row", row=row), number(found.leverage, 3), "user", name="leverage"),
            Stat(t("fit.leverage.usual"), number(found.average_leverage, 3), name="usual"),
        ]
    panel = scatter_panel(t, pair, layers, on_click="add_point" if is_editable(pair) else None)
    return Scene({"data": panel}, caption, stats, [fitted_line_equation(pair)])


def _band(t: Texts, name: str, grid: Array, lower: Array, upper: Array, color: str, fill: float) -> Line:
    return Line(
        np.r_[grid, grid[::-1]],
        np.r_[lower, upper[::-1]],
        color=color,
        width=0,
        fill=fill,
        name=t(f"fit.leverage.{name}"),
        visible=By(name, [False, True]),
    )
