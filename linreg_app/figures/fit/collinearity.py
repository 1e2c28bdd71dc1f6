"""Two features that come to copy each other, and θ swinging between resamples."""

import numpy as np

from linreg_app.figures.axes import Axis, plane, span_of
from linreg_app.figures.layers import By, Layer, Line, Points
from linreg_app.figures.markup import line, tint
from linreg_app.figures.numbers import fixed, number
from linreg_app.figures.scatter import dot_style
from linreg_app.figures.scene import Panel, Scene, Stat
from linreg_app.texts import Texts
from linreg_core.teaching.collinearity import Swings

CORRELATIONS = np.array([0, 0.3, 0.6, 0.8, 0.9, 0.95, 0.98, 0.99, 0.997, 0.999, 0.9999, 1])
ALPHAS = np.array([0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1])
RESAMPLES = 24
_IN_VIEW = 8  # the axes hold the cloud up to this correlation's; later ones fly out


def collinearity_scene(t: Texts, x_name: str, found: Swings) -> Scene:
    """The sliders "twin" and "alpha" and the player "step" are answered in the browser."""
    free = found.coefs[:, 0].copy()
    free[-1] = np.nan  # singular: a whole line of answers instead
    ridge = found.coefs
    reach = span_of(free[: _IN_VIEW + 1], [-1, 1])
    total = float(ridge[-1, 0].sum(axis=-1).mean())
    singular = By("twin", (CORRELATIONS == 1).tolist())
    penalized = By("alpha", (ALPHAS > 0).tolist())
    ends = np.array([-1e3, 1e3])
    layers: list[Layer] = [
        Line(ends, total - ends, color="user", dashed=True, visible=singular),
        Points(
            By("twin", free[..., 0]),
            By("twin", free[..., 1]),
            color="user",
            shape="ring",
            size=4,
            opacity=0.7,
            name=t("fit.collinear.free"),
        ),
        Points(
            By(("twin", "alpha"), ridge[..., 0]),
            By(("twin", "alpha"), ridge[..., 1]),
            color="fit",
            size=3.5,
            opacity=0.7,
            name=t("fit.collinear.ridge"),
            visible=penalized,
        ),
        Points(
            By(("twin", "step"), free[..., 0]),
            By(("twin", "step"), free[..., 1]),
            color="user",
            shape="handle",
            size=8,
        ),
    ]
    features = Panel(
        plane(
            Axis(t("fit.collinear.first", name=x_name), span_of(found.first)),
            Axis(t("fit.collinear.second"), span_of(found.second)),
        ),
        [Points(found.first, By("twin", found.second), **dot_style(len(found.first)))],
        t("fit.collinear.features_alt"),
        t("fit.collinear.features"),
    )
    thetas = Panel(
        plane(Axis("θ₁", reach), Axis("θ₂", reach)),
        layers,
        t("fit.collinear.thetas_alt"),
        t("fit.collinear.thetas"),
    )
    spreads = found.spreads.copy()
    spreads[-1, 0] = np.inf
    words = [["∞" if np.isinf(spread) else number(spread, 2) for spread in row] for row in spreads.tolist()]
    captions = [
        [
            t.join(
                t("fit.collinear.singular")
                if r == 1
                else t("fit.collinear.swing", r=number(r), spread=row[0]),
                t("fit.collinear.steadied", alpha=number(alpha), spread=row[j]) if alpha else "",
            )
            for j, alpha in enumerate(ALPHAS.tolist())
        ]
        for r, row in zip(CORRELATIONS.tolist(), words, strict=True)
    ]
    now = [
        [
            line(tint("user", f"θ₁ = {fixed(a, 2)},  θ₂ = {fixed(b, 2)}"), f",  θ₁ + θ₂ = {fixed(both, 2)}")
            for (a, b), both in zip(rows, sums, strict=True)
        ]
        for rows, sums in zip(free.tolist(), ridge[:, 0].sum(axis=-1).tolist(), strict=True)
    ]
    conditions = [
        "∞" if r == 1 else number(value, 3)
        for r, value in zip(CORRELATIONS, found.conditions.tolist(), strict=True)
    ]
    return Scene(
        {"features": features, "thetas": thetas},
        By(("twin", "alpha"), captions),
        stats=[
            Stat(t("fit.collinear.free_spread"), By("twin", [row[0] for row in words]), "user"),
            Stat(t("fit.collinear.ridge_spread"), By(("twin", "alpha"), words), "fit"),
            Stat(t("fit.collinear.condition"), By("twin", conditions)),
        ],
        formulas=[By(("twin", "step"), now)],
        columns=(2, 3),
        lead="thetas",
    )
