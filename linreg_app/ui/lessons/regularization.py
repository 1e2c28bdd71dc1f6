"""Ridge against Lasso over one α: paths, the circle and the diamond, cross-validation, order of entry."""

from functools import partial

from linreg_app.figures.regularization.geometry import geometry_scene
from linreg_app.figures.regularization.paths import order_scene, paths_scene
from linreg_app.figures.regularization.validation import validation_scene
from linreg_app.tables.examples import GENERATED
from linreg_app.ui import page
from linreg_app.ui.lessons.penalizing import compared

RIDGE = r"\text{Ridge:}\;J+\frac\alpha2\lVert w\rVert_2^2"
LASSO = r"\text{Lasso:}\;J+\frac\alpha2\lVert w\rVert_1"
VIEWS = (
    page.View(
        "paths",
        partial(compared, paths_scene),
        rf"\begin{{gathered}}{RIDGE}\\[4pt]{LASSO}\end{{gathered}}",
        {
            "diabetes": {"data": "diabetes"},
            "units": {"data": "saratoga", "standardize": "0", "alpha": "300"},
            "intercept": {"data": "galton", "standardize": "0", "intercept": "1", "alpha": "1"},
        },
    ),
    page.View(
        "shapes",
        partial(compared, geometry_scene, two_features=True),
        r"w_1^2+w_2^2\le c\qquad\text{vs.}\qquad|w_1|+|w_2|\le c",
        {"twins": {"data": "longley"}, "diabetes": {"data": "diabetes", "across": "5", "up": "6"}},
    ),
    page.View(
        "choose",
        partial(compared, validation_scene),
        r"\mathrm{CV}(\alpha)=\frac1{10}\sum_{k=1}^{10}\mathrm{MSE}_k(\alpha)",
        {
            "small": {"data": GENERATED, "rows": "15", "alpha": "0.01"},
            "large": {"data": GENERATED, "alpha": "20"},
        },
    ),
    page.View(
        "order",
        partial(compared, order_scene),
        LASSO,
        {
            "truth": {"data": GENERATED, "rows": "1000", "alpha": "0.5"},
            "diabetes": {"data": "diabetes", "alpha": "2"},
        },
    ),
)
