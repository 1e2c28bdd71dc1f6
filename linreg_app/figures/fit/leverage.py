"""The least-squares line with its bands, and the row that pulls on it hardest."""

import numpy as np

import linreg_core as core
from linreg_app.figures.layers import By, Labels, Layer, Line, Points
from linreg_app.figures.numbers import fixed, number
from linreg_app.figures.scatter import data_points, equation, is_editable, scatter_panel, straight_line
from linreg_app.figures.scene import Scene, Stat
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core.arrays import Array


def leverage_scene(t: Texts, pair: Selection) -> Scene:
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
    stats = [Stat(t("fit.slope"), number(fit.coef[0]), "fit"), Stat("R²", fixed(fit.r2))]
    caption = t("fit.leverage.no_scatter")
    if strongest := pair.memo("strongest", lambda: _strongest_row(pair)):
        i, leverage, without = strongest
        x, y, row = float(pair.x.values[i]), float(pair.y.values[i]), int(pair.row_numbers[i])
        layers += [
            Points(x, y, shape="ring", size=10, color="user"),
            Labels(x, y, "  " + t("app.rows.tip").format(row), color="user"),
        ]
        if without.aliased:
            caption = t("fit.leverage.alone", row=row)
        else:
            name = t("fit.leverage.without")
            layers.append(
                straight_line(pair, without.theta, color="user", dashed=True, width=1.75, name=name)
            )
            caption = t(
                "fit.leverage.pull", row=row, slope=number(fit.coef[0]), without=number(without.coef[0])
            )
        stats += [
            Stat(t("fit.leverage.of_row", row=row), number(leverage, 3), "user"),
            Stat(t("fit.leverage.usual"), number(2 / pair.rows, 3)),
        ]
    panel = scatter_panel(t, pair, layers, on_click="add_point" if is_editable(pair) else None)
    return Scene({"data": panel}, caption, stats, [equation(fit.theta, ["x"], "fit")])


def _strongest_row(pair: Selection) -> tuple[int, float, core.Fit] | None:
    """The row with the largest Cook's distance, its leverage, and the fit without it."""
    if "p_values" in pair.fit.undefined:
        return None
    found = core.diagnose(pair.fit)
    # Cook's distance is undefined for a row that alone decides the slope.
    i = int(np.nan_to_num(found.cooks_distance, nan=np.inf).argmax())
    return (
        i,
        float(found.leverage[i]),
        core.fit_ols(np.delete(pair.X, i, axis=0), np.delete(pair.y.values, i)),
    )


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
