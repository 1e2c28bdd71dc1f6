"""The least-squares line: by hand, with bands, as R², by the normal equation, in 3D, and its limits."""

from dataclasses import replace

from linreg_app.figures.fit import collinearity
from linreg_app.figures.fit.leverage import leverage_scene
from linreg_app.figures.fit.normal_equation import STEPS, normal_equation_scene
from linreg_app.figures.fit.plane import plane_scene
from linreg_app.figures.fit.r_squared import r_squared_scene
from linreg_app.figures.numbers import number
from linreg_app.figures.scene import Control, Scene
from linreg_app.figures.squares import shapes_remark
from linreg_app.tables.examples import GENERATED
from linreg_app.texts import Texts
from linreg_app.ui import chosen, controls, editing, page
from linreg_app.ui.lessons import exhibits, own_line
from linreg_core.teaching.collinearity import swings

MADE_UP_PRICES = (150, 135, 260, 175, 145)


def leverage(t: Texts) -> Scene:
    pair = chosen.pair(t)
    bands = [controls.toggle(name, t(f"fit.leverage.{name}"), True) for name in ("confidence", "prediction")]
    return replace(
        leverage_scene(t, pair), controls=[*bands, *chosen.reset_button(t)], hint=editing.hint(t, pair)
    )


def r_squared(t: Texts) -> Scene:
    pair = chosen.pair(t)
    hint = t.join(t("fit.r2.hint"), shapes_remark(t, pair), pair.remarks(t))
    return replace(r_squared_scene(t, pair), controls=chosen.reset_button(t), hint=hint)


def normal_equation(t: Texts) -> Scene:
    source = controls.choice("table", "", {name: t(f"fit.normal.{name}") for name in ("chosen", "houses")})
    inputs: list[Control] = [
        source,
        controls.player([f"{i + 1} / {len(STEPS)}" for i in range(len(STEPS))], 0.5),
    ]
    if source.value == "houses":
        prices = [
            controls.slider(f"price{i}", t("fit.normal.price", house=i), range(50, 401, 5), price)
            for i, price in enumerate(MADE_UP_PRICES, 1)
        ]
        data, hint = exhibits.houses([price.value for price in prices]), t("fit.normal.made_up")
        inputs += prices
    else:
        columns = [chosen.columns()[0], *chosen.other_features()[:3]]
        size = controls.choice(
            "features", t("fit.normal.features"), {str(n + 1): str(n + 1) for n in range(len(columns))}
        )
        data = chosen.select(t, columns[: int(size.value)])
        inputs += [size] if len(columns) > 1 else []
        hint = data.remarks(t, drawn=False)
    return replace(normal_equation_scene(t, data), controls=inputs, hint=hint)


def plane(t: Texts) -> Scene:
    others = {name: chosen.dataset().label(t, name) for name in chosen.other_features()}
    if not others:
        raise chosen.Unavailable(t("app.unavailable.one_feature"), chosen.offer_example(t, "saratoga"))
    second = controls.choice("second", t("fit.plane.second"), others, about_data=True)
    return replace(plane_scene(t, chosen.select(t, [chosen.columns()[0], second.value])), controls=[second])


def collinear(t: Texts) -> Scene:
    few = chosen.few_rows(t, most=60, least=5)
    grids = collinearity.CORRELATIONS, collinearity.ALPHAS, collinearity.RESAMPLES
    found = few.memo("swings", lambda: swings(few.x.values, few.y.values, *grids))
    resamples = [t("fit.collinear.resample", number=i + 1) for i in range(collinearity.RESAMPLES)]
    return replace(
        collinearity.collinearity_scene(t, few.x.short, found),
        controls=[
            controls.slider("twin", t("fit.collinear.twin"), grids[0], 0.98, words=number, color="user"),
            controls.slider("alpha", t("fit.collinear.alpha"), grids[1], 0, color="fit"),
            controls.player(resamples, 2),
        ],
        hint=t.join(t("fit.collinear.hint"), chosen.few_rows_remark(t, few)),
    )


VIEWS = (
    page.View(
        "line",
        own_line.scene,
        r"\mathrm{MSE}=\frac1m\sum_{i=1}^{m}\bigl(y_i-\theta_0-\theta_1x_i\bigr)^2=2J(\theta)",
        {
            "find": {"reveal": "0"},
            "few": {"data": GENERATED, "rows": "6", "reveal": "0"},
            "curve": {"data": GENERATED, "shape": "curve", "noise": "1", "squares": "0"},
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
        {"houses": {"table": "houses"}, "singular": {"data": "anscombe", "features": "2"}},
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
