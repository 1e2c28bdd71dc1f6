"""R² as the explained share of the total squares."""

from linreg_app.figures.axes import Axis, plane
from linreg_app.figures.layers import Boxes, Labels, Layer, Rule
from linreg_app.figures.markup import fraction, line, tint
from linreg_app.figures.numbers import fixed, number, percent
from linreg_app.figures.scatter import data_points, scatter_panel, straight_line
from linreg_app.figures.scene import Panel, Scene, Stat
from linreg_app.figures.squares import gap_squares, shaped_rows
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core.arrays import Array


def r_squared_scene(t: Texts, pair: Selection) -> Scene:
    fit, mean, rows = pair.fit, pair.moments.y_mean, shaped_rows(pair)
    x, y = pair.x.values[rows], pair.y.values[rows]
    fitted = fit.predict(x[:, None])
    parts: dict[str, tuple[Array, Array | float, str, float]] = {
        "total": (y, mean, "muted", fit.tss),
        "explained": (fitted, mean, "fit", fit.ess),
        "residual": (y, fitted, "residual", fit.rss),
    }
    panels: dict[str, Panel] = {}
    for name, (start, end, color, _) in parts.items():
        layers: list[Layer] = [gap_squares(x, start, end, color=color), data_points(t, pair, editable=True)]
        if name != "residual":
            layers.append(Rule("y", mean, color="ink"))
        if name != "total":
            layers.append(straight_line(pair, fit.theta, color="fit"))
        panels[name] = scatter_panel(t, pair, layers, title=t(f"fit.r2.{name}"))
    undefined = "r2" in fit.undefined
    return Scene(
        {**panels, "share": _share_bar(t, 0.0 if undefined else fit.r2)},
        t("fit.r2.undefined") if undefined else t("fit.r2.caption", share=percent(fit.r2), y=pair.y.short),
        stats=[
            *(Stat(t(f"fit.r2.{name}"), number(total), color) for name, (*_, color, total) in parts.items()),
            Stat("R²", fixed(fit.r2), "fit"),
        ],
        formulas=[
            line(
                "R² = ",
                fraction(tint("fit", number(fit.ess)), tint("muted", number(fit.tss))),
                " = ",
                fixed(fit.r2),
            )
        ],
        grid=["total explained residual", "share share share"],
        rows=(5, 1),
    )


def _share_bar(t: Texts, r2: float) -> Panel:
    names = [f"{t('fit.r2.explained')} {percent(r2)}", f"{t('fit.r2.residual')} {percent(1 - r2)}"]
    layers = [
        Boxes([0, r2], 0.0, [r2, 1], 1.0, color=["fit", "residual"], opacity=0.4),
        Labels([r2 / 2, (1 + r2) / 2], 0.5, names, side="center", color="ink", halo=False),
    ]
    ticks = [(share / 4, percent(share / 4)) for share in range(5)]
    figure = plane(Axis("", (0, 1), ticks=ticks, grid=False), Axis("", (0, 1), ticks=[], grid=False))
    return Panel(figure, layers, t.listed(names))
