"""Pearson's r on the chosen x and y, and the rectangles that it is made of."""

import numpy as np

from linreg_app.figures.layers import Boxes, Layer, Rule
from linreg_app.figures.markup import Html, fraction, line, sub, tint
from linreg_app.figures.numbers import UNDEFINED, count, fixed, number, p_value
from linreg_app.figures.scatter import data_points, is_editable, scatter_panel
from linreg_app.figures.scene import Panel, Scene, Stat
from linreg_app.figures.squares import faintness, shaped_rows
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core.teaching.association import products, strength


def r_in_words(t: Texts, pair: Selection) -> str:
    r = pair.pearson.r
    direction = "rises" if r > 0 else "falls"
    return t(
        f"correlation.strength.{strength(r)}",
        r=fixed(r),
        x=pair.x.short,
        y=pair.y.short,
        moves=t(f"correlation.{direction}"),
        sign=t("correlation.positive" if r > 0 else "correlation.negative"),
    )


def pearson_scene(t: Texts, pair: Selection) -> Scene:
    found = pair.pearson
    low, high = found.interval()
    ranks_differ = abs(pair.spearman.r - found.r) > 0.15
    negligible = strength(found.r) == "none" and found.p_value < 0.01
    return Scene(
        {"data": _panel(t, pair, [])},
        t.join(
            r_in_words(t, pair),
            t("correlation.scatter.ranks_differ") if ranks_differ else "",
            t("correlation.scatter.negligible") if negligible else "",
        ),
        stats=[
            Stat(t("correlation.pearson"), fixed(found.r), "data"),
            Stat(t("correlation.spearman"), fixed(pair.spearman.r)),
            Stat(
                t("correlation.interval"),
                UNDEFINED if np.isnan(low) else f"{fixed(low, 2)} … {fixed(high, 2)}",
            ),
            Stat(t("correlation.p_value"), p_value(found.p_value)),
        ],
        formulas=_r_formula(pair),
    )


def covariance_scene(t: Texts, pair: Selection) -> Scene:
    found, rows = pair.pearson, shaped_rows(pair)
    areas = pair.memo("products", lambda: products(pair.x.values, pair.y.values, found))
    sides = {"positive": rows[areas.each[rows] > 0], "negative": rows[areas.each[rows] < 0]}
    boxes = [
        Boxes(
            found.mean_x,
            found.mean_y,
            pair.x.values[side],
            pair.y.values[side],
            color=sign,
            opacity=faintness(len(rows)) * 0.8,
            outline=True,
            name=t(f"correlation.covariance.{sign}"),
        )
        for sign, side in sides.items()
    ]
    plus, minus = number(areas.positive), number(-areas.negative)
    balance = line(tint("positive", plus), " − ", tint("negative", minus))
    winner = (
        "even"
        if strength(found.r) in ("none", "undefined")
        else "positive_wins"
        if found.r > 0
        else "negative_wins"
    )
    return Scene(
        {"data": _panel(t, pair, boxes, color="ink")},
        t(f"correlation.covariance.{winner}", covariance=_covariance(pair)),
        stats=[
            Stat(t("correlation.covariance.positive"), plus, "positive"),
            Stat(t("correlation.covariance.negative"), minus, "negative"),
            Stat(t("correlation.covariance.tab"), _covariance(pair)),
            Stat(t("correlation.pearson"), fixed(found.r), "data"),
        ],
        formulas=[line("Cov(x, y) = ", fraction(balance, f"{count(pair.rows)} − 1")), *_r_formula(pair)],
    )


def _panel(t: Texts, pair: Selection, under: list[Boxes], color: str = "data") -> Panel:
    found = pair.pearson
    layers: list[Layer] = [
        *under,
        Rule("x", found.mean_x, t("correlation.mean", name="x"), color="muted"),
        Rule("y", found.mean_y, t("correlation.mean", name="y"), color="muted"),
        data_points(t, pair, editable=True, color=color),
    ]
    return scatter_panel(t, pair, layers, on_click="add_point" if is_editable(pair) else None)


def _covariance(pair: Selection) -> str:
    """0 where all that is left is rounding."""
    return "0" if abs(pair.pearson.r) < 1e-12 else number(pair.pearson.covariance)


def _r_formula(pair: Selection) -> list[Html]:
    found = pair.pearson
    letters = fraction("Cov(x, y)", line(sub("σ", "x"), " · ", sub("σ", "y")))
    values = fraction(_covariance(pair), f"{number(found.sd_x)} × {number(found.sd_y)}")
    return [line(tint("data", "r"), " = ", letters, " = ", values, " =\u00a0", tint("data", fixed(found.r)))]
