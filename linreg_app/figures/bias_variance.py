"""Folds in turn, and the error by degree. The slider "degree" and the player are answered in the browser."""

import numpy as np

from linreg_app.figures.axes import Axis, Span, plane, span_of
from linreg_app.figures.layers import By, Layer, Line, Points, Rule
from linreg_app.figures.markup import Html, line, tint
from linreg_app.figures.numbers import enough_digits, number
from linreg_app.figures.scatter import scatter_panel
from linreg_app.figures.scene import Board, Panel, Scene, Stat
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core.arrays import Array
from linreg_core.teaching.bias_variance import DEGREES, FOLDS, ErrorParts, Folds

_BOTH = ("degree", "step")


def bias_variance_scene(
    t: Texts, few: Selection, grid: Array, folds: Folds, truth: Array | None, parts: ErrorParts | None
) -> Scene:
    """`truth`, on `grid`, and `parts` are known for made-up data alone."""
    # One wild degree would flatten the rest, so the axis stops at twice the error of a straight line.
    span = 0.0, max(2 * float(folds.validation_mse[0]), 1e-6 * folds.variance) or 1.0
    errors = {"training": (folds.training_mse, "data"), "validation": (folds.validation_mse, "test")}
    best = Rule("x", folds.best_degree, t("overfitting.bias.least"), color="test", answer=True)
    panels: dict[str, Panel | Board] = {
        "data": _folds_panel(t, few, grid, folds, truth),
        "errors": _errors_panel(t, "errors", errors, span, [best]),
    }
    if parts:
        split = {
            "bias": (parts.bias_squared, "series5"),
            "variance": (parts.variance, "residual"),
            "noise": (np.full(len(DEGREES), parts.noise), "muted"),
            "total": (parts.total, "test"),
        }
        panels["parts"] = _errors_panel(t, "parts", split, span, [])

    def by_degree(values: Array) -> By:
        return By("degree", [number(value) for value in _above_rounding(values, folds).tolist()])

    captions = [
        t(
            f"overfitting.bias.verdicts.{folds.verdict(degree)}",
            degree=degree,
            error=by_degree(folds.validation_mse).values[degree - 1],
            best=folds.best_degree,
            least=by_degree(folds.validation_mse).values[folds.best_degree - 1],
        )
        for degree in DEGREES.tolist()
    ]
    test = _above_rounding(folds.test_mse, folds)[folds.best_degree - 1]
    return Scene(
        panels,
        By("degree", captions),
        stats=[
            *(
                Stat(t(f"overfitting.bias.{name}_mse"), by_degree(values), color, name=name)
                for name, (values, color) in errors.items()
            ),
            Stat(t("overfitting.bias.test_mse"), number(test), name="test"),
        ],
        formulas=[By(_BOTH, [_averages(t, row) for row in _above_rounding(folds.fold_mse, folds)])],
        grid=("data errors", "data parts") if parts else (),
        columns=(1.15, 1),
    )


def _above_rounding(errors: Array, folds: Folds) -> Array:
    return np.where(errors > 1e-20 * folds.variance, errors, 0.0)


def _averages(t: Texts, errors: Array) -> list[Html]:
    """The mean of the folds' errors, written out once for each fold in turn."""
    digits = enough_digits(lambda *values: sum(values) / FOLDS, *errors.tolist(), least=3)
    terms, result = [number(error, digits) for error in errors.tolist()], number(errors.mean())
    return [
        line(
            line(tint("muted", t("overfitting.bias.average"))),
            "(",
            *(
                part
                for i, term in enumerate(terms)
                for part in (" + " * (i > 0), tint("test" if i == now else "ink", term))
            ),
            f") / {FOLDS} = {result}",
        )
        for now in range(FOLDS)
    ]


def _folds_panel(t: Texts, few: Selection, grid: Array, folds: Folds, truth: Array | None) -> Panel:
    x, y, labels = few.x.values, few.y.values, folds.labels
    held = labels == np.arange(FOLDS)[:, None]
    layers: list[Layer] = [Line(grid, By("degree", folds.curves), color="fit", width=1, opacity=0.35)]
    if truth is not None:
        layers.append(
            Line(grid, truth, color="ink", width=1.5, dashed=True, name=t("overfitting.bias.truth"))
        )
    layers += [
        Line(grid, By(_BOTH, folds.curves), color="fit"),
        Points(x, y, opacity=By("step", 0.9 * (~held & (labels >= 0))), name=t("overfitting.bias.training")),
        Points(
            x,
            y,
            opacity=By("step", 1.0 * held),
            shape="diamond",
            size=5.5,
            color="test",
            name=t("overfitting.bias.validation"),
        ),
        Points(
            x[labels < 0], y[labels < 0], shape="ring", size=3, color="muted", name=t("overfitting.bias.test")
        ),
    ]
    return scatter_panel(t, few, layers, span_of(y, pad=0.25))


def _errors_panel(
    t: Texts, name: str, curves: dict[str, tuple[Array, str]], span: Span, marks: list[Layer]
) -> Panel:
    layers: list[Layer] = [*marks, Rule("x", By("degree", DEGREES), color="fit", dashed=False)]
    layers += [
        Line(
            DEGREES,
            np.minimum(values, 100 * span[1]),
            color=color,
            width=2,
            dots=2,
            name=t(f"overfitting.bias.{curve}"),
        )
        for curve, (values, color) in curves.items()
    ]
    ticks = [(degree, str(degree)) for degree in DEGREES.tolist()]
    degrees = Axis(t("overfitting.bias.degree"), (0.5, DEGREES[-1] + 0.5), ticks=ticks, grid=False)
    figure = plane(degrees, Axis(t(f"overfitting.bias.{name}"), span))
    return Panel(figure, layers, t(f"overfitting.bias.{name}_alt"))
