"""R² as the explained share of the total squares."""

import operator

import numpy as np

from linreg_app.figures.axes import Axis, plane
from linreg_app.figures.equations import shown_rss
from linreg_app.figures.layers import Boxes, Labels, Layer, Rule
from linreg_app.figures.markup import Html, fraction, line, tint
from linreg_app.figures.numbers import enough_digits, fixed, number, percent
from linreg_app.figures.scatter import data_points, dot_style, scatter_panel, straight_line
from linreg_app.figures.scene import Panel, Scene, Stat
from linreg_app.figures.squares import gap_lines, gap_squares, shaped_rows
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core.arrays import Array, Indices

FEW_SQUARES = 6
_TALLNESS = 1.4  # of a panel on a laptop, which decides how wide a square is in units of x


def r_squared_scene(t: Texts, pair: Selection) -> Scene:
    fit, mean, rows = pair.fit, pair.moments.y_mean, shaped_rows(pair)
    x, y = pair.x.values[rows], pair.y.values[rows]
    fitted, means = fit.predict(x[:, None]), np.full(len(rows), mean)
    squared = _standing_apart(pair, x, [(y, means), (fitted, means), (y, fitted)])
    rss, ess = shown_rss(fit), fit.ess if fit.r2 > 1e-24 else 0.0
    parts: dict[str, tuple[Array, Array, str, float]] = {
        "total": (y, means, "muted", ess + rss),
        "explained": (fitted, means, "fit", ess),
        "residual": (y, fitted, "residual", rss),
    }
    panels: dict[str, Panel] = {}
    for name, (start, end, color, _) in parts.items():
        layers: list[Layer] = [
            gap_lines(x, start, end, color=color, opacity=0.3, width=1),
            gap_squares(x[squared], start[squared], end[squared], color=color, opacity=0.3),
            data_points(t, pair, editable=True, size=min(3, dot_style(pair.rows)["size"])),
        ]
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
            *(
                Stat(t(f"fit.r2.{name}"), number(total), color, name=name)
                for name, (*_, color, total) in parts.items()
            ),
            Stat("R²", fixed(fit.r2), "fit", name="r2"),
        ],
        formulas=[] if undefined else _sums(ess, rss),
        grid=["total explained residual", "share share share"],
        rows=(5, 1),
    )


def _standing_apart(pair: Selection, x: Array, gaps: list[tuple[Array, Array]]) -> Indices:
    """Rows whose squares overlap no other's, in any of the panels. All of them, if they are few."""
    if len(x) <= FEW_SQUARES:
        return np.arange(len(x))
    across = (x - pair.x.span[0]) / np.ptp(pair.x.span)
    ends = np.sort(gaps, axis=1) * _TALLNESS / np.ptp(pair.y.span)
    bottom, top = ends[:, 0], ends[:, 1]  # each (panels, rows)
    sides = top - bottom
    left = np.where(across < 0.5, across, across - sides)  # a square opens toward the middle
    kept: list[int] = []
    for i in np.argsort(np.abs(sides[0] - 0.25) + np.abs(sides[2] - 0.1)).tolist():
        beside = (left[:, kept] >= (left + sides)[:, [i]]) | ((left + sides)[:, kept] <= left[:, [i]])
        above = (bottom[:, kept] >= top[:, [i]]) | (top[:, kept] <= bottom[:, [i]])
        if len(kept) < FEW_SQUARES and (beside | above).all():
            kept.append(i)
    return np.array(kept)


def _sums(ess: float, rss: float) -> list[Html]:
    digits = enough_digits(operator.add, ess, rss)
    parts = tint("fit", number(ess, digits)), " + ", tint("residual", number(rss, digits))
    digits = enough_digits(operator.truediv, ess, ess + rss, show=fixed)
    share = fraction(tint("fit", number(ess, digits)), tint("muted", number(ess + rss, digits)))
    return [
        line(*parts, " = ", tint("muted", number(ess + rss))),
        line("R² = ", share, " = ", fixed(ess / (ess + rss))),
    ]


def _share_bar(t: Texts, r2: float) -> Panel:
    names = [f"{t('fit.r2.explained')} {percent(r2)}", f"{t('fit.r2.residual')} {percent(1 - r2)}"]
    layers = [
        Boxes([0, r2], 0.0, [r2, 1], 1.0, color=["fit", "residual"], opacity=0.4, answer=True),
        Labels([r2 / 2, (1 + r2) / 2], 0.5, names, side="center", color="ink", halo=False, answer=True),
    ]
    ticks = [(share / 4, percent(share / 4)) for share in range(5)]
    figure = plane(Axis("", (0, 1), ticks=ticks, grid=False), Axis("", (0, 1), ticks=[], grid=False))
    return Panel(figure, layers, t.listed(names))
