"""Pearson's r on the chosen x and y, and the rectangles that it is made of."""

import numpy as np

from linreg_app.figures.layers import Boxes, Layer, Rule
from linreg_app.figures.markup import Html, fraction, line, sub, tint
from linreg_app.figures.numbers import UNDEFINED, count, enough_digits, fixed, number, p_value
from linreg_app.figures.scatter import data_points, is_editable, scatter_panel
from linreg_app.figures.scene import Panel, Scene, Stat
from linreg_app.figures.squares import faintness, shaped_rows
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core.teaching.association import balance, cautions, products, strength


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
    return Scene(
        {"data": _panel(t, pair, [])},
        t.join(
            r_in_words(t, pair),
            *(t(f"correlation.scatter.{name}") for name in cautions(found, pair.spearman)),
        ),
        stats=[
            Stat(t("correlation.pearson"), fixed(found.r), "data", name="r"),
            Stat(t("correlation.spearman"), fixed(pair.spearman.r), name="spearman"),
            Stat(
                t("correlation.interval"),
                UNDEFINED if np.isnan(low) else f"{fixed(low, 2)} … {fixed(high, 2)}",
                name="interval",
            ),
            Stat(t("correlation.p_value"), p_value(found.p_value), name="p"),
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
    plus, minus, covariance = areas.positive, -areas.negative, _covariance(pair)
    digits = enough_digits(lambda a, b: (a - b) / (pair.rows - 1), plus, minus) if covariance else 4
    total = line(tint("positive", number(plus, digits)), " − ", tint("negative", number(minus, digits)))
    average = line(
        "Cov(x, y) = ", fraction(total, f"{count(pair.rows)} − 1"), f" =\u00a0{number(covariance)}"
    )
    return Scene(
        {"data": _panel(t, pair, boxes, color="ink")},
        t(f"correlation.covariance.{balance(found.r)}", covariance=number(covariance)),
        stats=[
            Stat(t("correlation.covariance.positive"), number(plus), "positive", name="positive"),
            Stat(t("correlation.covariance.negative"), number(minus), "negative", name="negative"),
            Stat(t("correlation.covariance.tab"), number(covariance), name="covariance"),
            Stat(t("correlation.pearson"), fixed(found.r), "data", name="r"),
        ],
        formulas=[average, *_r_formula(pair)],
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


def _covariance(pair: Selection) -> float:
    """0 where all that is left is rounding."""
    return 0.0 if abs(pair.pearson.r) < 1e-12 else pair.pearson.covariance


def _r_formula(pair: Selection) -> list[Html]:
    found = pair.pearson
    letters = fraction("Cov(x, y)", line(sub("σ", "x"), " · ", sub("σ", "y")))
    inputs, digits = (_covariance(pair), found.sd_x, found.sd_y), 4
    if 1 - abs(found.r) < 1e-14:  # rounded numbers never give exactly 1, but these give 1.000
        digits = 5
    elif not np.isnan(found.r):
        digits = enough_digits(lambda covariance, sd_x, sd_y: covariance / sd_x / sd_y, *inputs, show=fixed)
    covariance, sd_x, sd_y = (number(value, digits) for value in inputs)
    values = fraction(covariance, f"{sd_x} × {sd_y}")
    return [line(tint("data", "r"), " = ", letters, " = ", values, " =\u00a0", tint("data", fixed(found.r)))]
