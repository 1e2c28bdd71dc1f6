"""Two features that come to copy each other, and θ swinging between resamples."""

import numpy as np

from linreg_app.figures.axes import Axis, plane, span_of
from linreg_app.figures.layers import By, Layer, Line, Points
from linreg_app.figures.markup import Html, line, tint
from linreg_app.figures.numbers import fixed, in_full, number, signed
from linreg_app.figures.scatter import dot_style
from linreg_app.figures.scene import Panel, Scene, Stat
from linreg_app.texts import Texts
from linreg_core.teaching.collinearity import Resamples

CORRELATIONS = np.array([0, 0.3, 0.6, 0.8, 0.9, 0.95, 0.98, 0.99, 0.997, 0.999, 0.9999, 1])
ALPHAS = np.array([0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1])
RESAMPLES = 24
_IN_VIEW = 0.997  # the axes hold the cloud up to this correlation's; later ones fly out


def collinearity_scene(t: Texts, x_name: str, found: Resamples) -> Scene:
    """The sliders "twin" and "alpha" and the player "step" are answered in the browser."""
    free = found.coefs[:, 0].copy()
    free[found.is_singular] = np.nan  # a whole line of answers instead
    ridge = found.coefs
    span = span_of(free[found.correlations <= _IN_VIEW], [-1, 1])
    singular = By("twin", found.is_singular.tolist())
    penalized = By("alpha", (found.alphas > 0).tolist())
    ends, sums = np.array([-1e3, 1e3]), ridge[-1, 0].sum(axis=-1)
    layers: list[Layer] = [
        Line(ends, By("step", sums[:, None] - ends), color="user", dashed=True, visible=singular),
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
        plane(*(Axis(t("descent.standardized", label=name), span) for name in ("θ₁", "θ₂"))),
        layers,
        t("fit.collinear.thetas_alt"),
        t("fit.collinear.thetas"),
    )
    words = [[_or_infinite(spread, 2) for spread in row] for row in found.spreads.tolist()]
    captions = [
        [
            t.join(
                t("fit.collinear.singular")
                if r == 1
                else t("fit.collinear.swing", r=in_full(r), spread=row[0]),
                t("fit.collinear.steadied", alpha=in_full(alpha), spread=row[j]) if alpha else "",
            )
            for j, alpha in enumerate(found.alphas.tolist())
        ]
        for r, row in zip(found.correlations.tolist(), words, strict=True)
    ]
    now = [
        [_sum(*pair) for pair in pairs] if r < 1 else [line(f"θ₁ + θ₂ = {fixed(both, 2)}") for both in sums]
        for r, pairs in zip(found.correlations.tolist(), free.round(2).tolist(), strict=True)
    ]
    conditions = [_or_infinite(value, 3) for value in found.conditions.tolist()]
    return Scene(
        {"features": features, "thetas": thetas},
        By(("twin", "alpha"), captions),
        stats=[
            Stat(
                t("fit.collinear.free_spread"), By("twin", [row[0] for row in words]), "user", name="spread"
            ),
            Stat(t("fit.collinear.ridge_spread"), By(("twin", "alpha"), words), "fit", name="ridge_spread"),
            Stat(t("fit.collinear.condition"), By("twin", conditions), name="condition"),
        ],
        formulas=[By(("twin", "step"), now)],
        columns=(2, 3),
        lead="thetas",
    )


def _or_infinite(value: float, digits: int) -> str:
    return "∞" if np.isinf(value) else number(value, digits)


def _sum(first: float, second: float) -> Html:
    terms = tint("user", f"{number(first, 12)} {signed(second, 12)}")
    return line("θ₁ + θ₂ = ", terms, f" = {number(round(first + second, 2), 12)}")
