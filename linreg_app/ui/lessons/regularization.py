"""Ridge against Lasso over one α: paths, the circle and the diamond, cross-validation, order of entry."""

from dataclasses import replace

from linreg_app.figures.code import regularization as code
from linreg_app.figures.regularization.geometry import geometry_scene
from linreg_app.figures.regularization.paths import order_scene, paths_scene
from linreg_app.figures.regularization.validation import validation_scene
from linreg_app.figures.scene import Scene
from linreg_app.tables.examples import GENERATED
from linreg_app.texts import Texts
from linreg_app.ui import page
from linreg_app.ui.lessons import penalizing


def paths(t: Texts) -> Scene:
    now = penalizing.on_all_features(t)
    return replace(
        penalizing.scene(t, now, paths_scene),
        code=lambda: code.fits(now.data, now.found, now.alpha.position, "ridge", "lasso"),
    )


def shapes(t: Texts) -> Scene:
    now = penalizing.on_two_features(t)
    return replace(
        penalizing.scene(t, now, geometry_scene),
        code=lambda: code.fits(now.data, now.found, now.alpha.position, "ridge", "lasso", coefficients=False),
    )


def choose(t: Texts) -> Scene:
    now = penalizing.with_decoys(t)
    return replace(
        penalizing.scene(t, now, validation_scene),
        code=lambda: code.cross_validation(now.data, now.found, now.alpha.position),
    )


def order(t: Texts) -> Scene:
    now = penalizing.on_all_features(t)
    return replace(
        penalizing.scene(t, now, order_scene),
        code=lambda: code.fits(now.data, now.found, now.alpha.position, "lasso"),
    )


def objectives(t: Texts, *penalties: str) -> str:
    norms = {"ridge": r"\lVert w\rVert_2^2", "lasso": r"\lVert w\rVert_1"}
    named = ((t(f"regularization.{name}_short"), norms[name]) for name in penalties)
    return r"\\".join(rf"\text{{{name}:}}\;J+\frac\alpha2{norm}" for name, norm in named)


VIEWS = (
    page.View(
        "paths",
        paths,
        lambda t: objectives(t, "ridge", "lasso"),
        {
            "diabetes": {"data": "diabetes"},
            "units": {"data": "diabetes", "standardize": "0", "alpha": "20"},
            "intercept": {"data": "galton", "standardize": "0", "intercept": "1", "alpha": "1"},
        },
        penalizing.gestures(penalizing.on_all_features),
    ),
    page.View(
        "shapes",
        shapes,
        r"w_1^2+w_2^2\le c\qquad\qquad|w_1|+|w_2|\le c",
        {"twins": {"data": "longley"}, "diabetes": {"data": "diabetes", "across": "5", "up": "6"}},
        penalizing.gestures(penalizing.on_two_features),
    ),
    page.View(
        "choose",
        choose,
        r"\mathrm{CV}(\alpha)=\frac1{10}\sum_{k=1}^{10}\mathrm{MSE}_k(\alpha)",
        {
            "small": {"data": GENERATED, "alpha": "0.002"},
            "large": {"data": GENERATED, "alpha": "20"},
            "clean": {"data": GENERATED, "decoys": "0"},
        },
        penalizing.gestures(penalizing.with_decoys),
    ),
    page.View(
        "order",
        order,
        lambda t: objectives(t, "lasso"),
        {
            "truth": {"data": GENERATED, "rows": "1000", "alpha": "0.5"},
            "diabetes": {"data": "diabetes", "alpha": "2"},
        },
        penalizing.gestures(penalizing.on_all_features),
    ),
)
