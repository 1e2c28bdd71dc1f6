"""One set of houses under each kind of regression."""

import numpy as np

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
from linreg_core.teaching.kinds import fit_exponential

KINDS = ("simple", "multiple", "polynomial", "nonlinear")


def kind_scene(t: Texts, data: Selection, kind: str) -> Scene:
    """Only the kind "multiple" uses the features after x."""
    x, y, grid = data.x.values, data.y.values, np.linspace(*data.x.span, 81)
    name, shape = t("basics.predict.prediction"), Layer()
    if kind == "multiple":
        predicted, equation = data.fit.predict(data.X), fitted_equation(data.fit, data.names, data.moments)
        shape, parameters = (
            Points(x, predicted, shape="diamond", size=3.5, color="fit", name=name),
            len(data.names) + 1,
        )
    elif kind == "nonlinear":
        a, b = fit_exponential(x, y).tolist()
        predicted, equation = (
            a * np.exp(b * x),
            tint("fit", f"ŷ = {number(a)} · ", sup("e", f"{number(b)} · x")),
        )
        shape, parameters = Line(grid, a * np.exp(b * grid), color="fit", name=name), 2
    else:
        powers = np.arange(1, 2 + (kind == "polynomial"))
        fit = fit_ols(x[:, None] ** powers, y)
        predicted = fit.predict(fit.X)
        equation = fitted_equation(fit, ["x", "x²"][: len(powers)], moments(fit.X, y))
        shape, parameters = (
            Line(grid, fit.predict(grid[:, None] ** powers), color="fit", name=name),
            len(fit.theta),
        )
    layers = [gap_lines(x, y, predicted, color="residual"), data_points(t, data), shape]
    return Scene(
        {"data": scatter_panel(t, data, layers)},
        t(f"basics.kinds.captions.{kind}"),
        stats=[
            Stat(t("basics.kinds.parameters"), str(parameters)),
            Stat("R²", fixed(r2_score(y, predicted)), "fit"),
        ],
        formulas=[equation],
    )
