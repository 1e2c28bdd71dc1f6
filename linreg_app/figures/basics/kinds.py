"""One set of houses under each kind of regression."""

import numpy as np
from numpy.polynomial.polynomial import polyval

from linreg_app.figures.equations import fitted_equation
from linreg_app.figures.layers import Layer, Line, Points
from linreg_app.figures.markup import sup, tint
from linreg_app.figures.numbers import fixed, number
from linreg_app.figures.scatter import data_points, scatter_panel
from linreg_app.figures.scene import Scene, Stat
from linreg_app.figures.squares import gap_lines
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core import fit_ols, moments, r2_score
from linreg_core.arrays import Array
from linreg_core.teaching.kinds import fit_exponential

KINDS = ("simple", "multiple", "polynomial", "nonlinear")


def columns_for(data: Selection, kind: str) -> Array:
    """What that kind fits y to. Only "multiple" uses the features after x."""
    x = data.x.values
    return {"simple": x[:, None], "multiple": data.X, "polynomial": np.column_stack([x, x**2])}.get(kind, x)


def kind_scene(t: Texts, data: Selection, kind: str) -> Scene:
    x, y, grid = data.x.values, data.y.values, np.linspace(*data.x.span, 81)
    name = t("basics.predict.prediction")
    shape: Layer
    if kind == "nonlinear":
        a, b = theta = fit_exponential(x, y)
        predicted, shape = a * np.exp(b * x), Line(grid, a * np.exp(b * grid), color="fit", name=name)
        equation = tint("fit", f"ŷ = {number(a)} · ", sup("e", f"{number(b)} · x"))
    else:
        X = columns_for(data, kind)
        fit = fit_ols(X, y)
        theta, predicted = fit.theta, fit.predict(X)
        if kind == "multiple":
            names, shape = data.names, Points(x, predicted, shape="diamond", size=3.5, color="fit", name=name)
        else:
            names, shape = ["x", "x²"][: X.shape[1]], Line(grid, polyval(grid, theta), color="fit", name=name)
        equation = fitted_equation(fit, names, moments(X, y))
    layers = [gap_lines(x, y, predicted, color="residual"), data_points(t, data), shape]
    return Scene(
        {"data": scatter_panel(t, data, layers)},
        t(f"basics.kinds.captions.{kind}"),
        stats=[
            Stat(t("basics.kinds.parameters"), str(len(theta)), name="parameters"),
            Stat("R²", fixed(r2_score(y, predicted)), "fit", name="r2"),
        ],
        formulas=[equation],
    )
