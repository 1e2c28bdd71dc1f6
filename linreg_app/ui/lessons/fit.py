"""The least-squares line: by hand, with bands, as R², by the normal equation, in 3D, and its limits."""

from dataclasses import replace

import numpy as np

from linreg_app.figures.code import fit as code
from linreg_app.figures.fit import collinearity
from linreg_app.figures.fit.leverage import leverage_scene
from linreg_app.figures.fit.normal_equation import STEPS, normal_equation_scene
from linreg_app.figures.fit.plane import plane_scene
from linreg_app.figures.fit.r_squared import FEW_SQUARES, r_squared_scene
from linreg_app.figures.numbers import number
from linreg_app.figures.scatter import is_editable
from linreg_app.figures.scene import Control, Scene
from linreg_app.tables.examples import GENERATED
from linreg_app.texts import Texts
from linreg_app.ui import chosen, controls, editing, page, settings
from linreg_app.ui.lessons import exhibits, own_line
from linreg_core.teaching.collinearity import resample_fits
from linreg_core.teaching.line import most_influential

MADE_UP_PRICES = (150, 135, 260, 175, 145)

BANDS = [settings.Flag(name, True) for name in ("confidence", "prediction")]
TABLE = settings.OneOf("table")
PRICE = settings.Number("price*")
FEATURES = settings.OneOf("features")
SECOND = settings.OneOf("second", scope=chosen.PER_COLUMNS)
TWIN = settings.Number("twin", 0.98)
ALPHA = settings.Number("alpha")


def leverage(t: Texts) -> Scene:
    pair = chosen.pair(t)
    found = pair.memo("influence", lambda: most_influential(pair.fit))
    return replace(
        leverage_scene(t, pair, found),
        controls=[controls.toggle(band, t(f"fit.leverage.{band.name}")) for band in BANDS],
        hint=editing.hint(t, pair),
        code=lambda: code.leverage(pair, found.row if found else None),
    )


def r_squared(t: Texts) -> Scene:
    pair = chosen.pair(t)
    squares = t("fit.r2.squares") if pair.rows > FEW_SQUARES else ""
    hint = t.join(t("fit.r2.hint") if is_editable(pair) else "", squares, pair.remarks(t))
    return replace(r_squared_scene(t, pair), hint=hint, code=lambda: code.r_squared(pair))


def normal_equation(t: Texts) -> Scene:
    source = controls.choice(TABLE, "", {name: t(f"fit.normal.{name}") for name in ("chosen", "houses")})
    player = controls.player([f"{i + 1} / {len(STEPS)}" for i in range(len(STEPS))], 0.5, at_start=True)
    inputs: list[Control] = [source, player]
    if source.value == "houses":
        prices = [
            controls.slider(
                PRICE.of(i), t("fit.normal.price", house=i), np.arange(50.0, 401, 5), price, limits=(0, 1e9)
            )
            for i, price in enumerate(MADE_UP_PRICES, 1)
        ]
        data, hint = exhibits.houses(t, [price.value for price in prices]), t("fit.normal.made_up")
        inputs += prices
    else:
        columns = [chosen.columns()[0], *chosen.other_features()[:3]]
        size = controls.choice(
            FEATURES, t("fit.normal.features"), {str(n + 1): str(n + 1) for n in range(len(columns))}
        )
        data = chosen.select(t, columns[: int(size.value)])
        inputs += [size] if len(columns) > 1 else []
        hint = data.remarks(t, drawn=False)
    return replace(
        normal_equation_scene(t, data), controls=inputs, hint=hint, code=lambda: code.normal_equation(data)
    )


def plane(t: Texts) -> Scene:
    others = {name: chosen.dataset().label(t, name) for name in chosen.other_features()}
    if not others:
        raise chosen.Unavailable(t("app.unavailable.one_feature"), chosen.offer_example(t, "saratoga"))
    second = controls.choice(SECOND, t("fit.plane.second"), others)
    data = chosen.select(t, [chosen.columns()[0], second.value])
    return replace(plane_scene(t, data), controls=[second], code=lambda: code.normal_equation(data))


def collinear(t: Texts) -> Scene:
    few, resamples = chosen.few_rows(t, most=60, least=5), collinearity.RESAMPLES
    twin = controls.slider(
        TWIN, t("fit.collinear.twin"), collinearity.CORRELATIONS, words=number, color="user"
    )
    alpha = controls.slider(
        ALPHA, t("fit.collinear.alpha"), collinearity.ALPHAS, color="fit", limits=(0, 1e6)
    )
    found = few.memo(
        ("resamples", *twin.values, *alpha.values),
        lambda: resample_fits(few.x.values, few.y.values, twin.values, alpha.values, resamples),
    )
    labels = [t("fit.collinear.resample", number=i + 1) for i in range(resamples)]
    return replace(
        few.memo(found, lambda: collinearity.collinearity_scene(t, few.x.short, found)),
        controls=[twin, alpha, controls.player(labels, 2, at_start=True)],
        hint=t.join(t("fit.collinear.hint"), chosen.few_rows_remark(t, few)),
        code=lambda: code.collinearity(few, twin.value, alpha.value, resamples),
    )


VIEWS = (
    page.View(
        "line",
        own_line.scene,
        r"\mathrm{MSE}=\frac1m\sum_{i=1}^{m}\bigl(y_i-\theta_0-\theta_1x_i\bigr)^2=2J(\theta)",
        {
            "answer": {"reveal": "1"},
            "few": {"data": GENERATED, "rows": "6"},
            "curve": {"data": GENERATED, "shape": "curve", "noise": "1", "squares": "0", "reveal": "1"},
        },
        {"move_handle": own_line.move_handle},
    ),
    page.View(
        "leverage",
        leverage,
        r"h_i=\frac1m+\frac{(x_i-\mu_x)^2}{\sum_k (x_k-\mu_x)^2}",
        {
            "outlier": {"data": GENERATED, "rows": "10", "outliers": "1", "noise": "1.5", "seed": "4"},
            "alone": {"data": "anscombe", "x": "x4", "y": "y4"},
            "many": {"data": GENERATED, "rows": "2000"},
        },
    ),
    page.View(
        "r2",
        r_squared,
        r"R^2=\frac{\sum(\hat y_i-\mu_y)^2}{\sum(y_i-\mu_y)^2}"
        r"=1-\frac{\sum(y_i-\hat y_i)^2}{\sum(y_i-\mu_y)^2}",
        {
            "tight": {"data": GENERATED, "rows": "15", "noise": "0.5"},
            "flat": {"data": GENERATED, "rows": "15", "r": "0.1"},
        },
    ),
    page.View(
        "normal",
        normal_equation,
        r"\theta=(X_b^{\mathsf T}X_b)^{-1}X_b^{\mathsf T}y",
        {"houses": {"table": "houses"}, "singular": {"data": "anscombe", "features": "2", "step": "3"}},
    ),
    page.View(
        "plane",
        plane,
        r"\hat y=\theta_0+\theta_1x_1+\theta_2x_2",
        {
            "bedrooms": {"data": "saratoga", "x": "bedrooms", "second": "living_area"},
            "parents": {"data": "galton", "second": "mother"},
        },
    ),
    page.View(
        "collinear",
        collinear,
        r"w=\bigl(X^{\mathsf T}X+m\,\alpha I\bigr)^{-1}X^{\mathsf T}y",
        {"apart": {"twin": "0"}, "singular": {"twin": "1"}, "steady": {"twin": "0.997", "alpha": "0.1"}},
    ),
)
