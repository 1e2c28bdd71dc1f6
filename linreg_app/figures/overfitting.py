"""A polynomial on training and validation points. "degree" and "alpha" are answered in the browser."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg_app.figures.axes import Axis, plane, span_of
from linreg_app.figures.layers import By, Layer, Line, Points, Rule
from linreg_app.figures.numbers import UNDEFINED, fixed, number
from linreg_app.figures.scatter import scatter_panel
from linreg_app.figures.scene import Panel, Scene, Stat
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core import Split
from linreg_core.arrays import Array
from linreg_core.teaching.overfitting import HIGHEST_DEGREE, Polynomials

DEGREES = np.arange(1, HIGHEST_DEGREE + 1)
ALPHAS = np.array([0, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1])
_BOTH = ("degree", "alpha")
_LOWEST_R2 = -1.0

Printed = list[list[str]]  # an R² for each degree and α


@dataclass(frozen=True, eq=False)
class Experiment:
    """Every degree fitted to a sample of the rows. `split.test` are its validation rows."""

    few: Selection
    y: Array  # stands for `few`'s, with any added noise
    split: Split
    test: tuple[Array, Array]  # x and y of rows outside the sample
    alphas: Array
    grid: Array
    fits: Polynomials
    others: Sequence[Polynomials]  # fitted to other samples, on `grid[::2]`


def overfitting_scene(t: Texts, found: Experiment) -> Scene:
    """The toggle "final" shows the test rows."""
    few, y, split, grid, fits, others = found.few, found.y, found.split, found.grid, found.fits, found.others
    x = few.x.values
    layers: list[Layer] = []
    if others:
        bundle = np.stack([other.curves for other in others], axis=2)
        layers.append(
            Line(
                grid[::2],
                By(_BOTH, bundle),
                color="muted",
                opacity=0.45,
                width=1,
                name=t("overfitting.degree.others"),
            )
        )
    layers += [
        Line(grid, By(_BOTH, fits.curves), color="fit", name=t("overfitting.degree.curve")),
        Points(x[split.train], y[split.train], name=t("overfitting.degree.train"), opacity=0.9),
        Points(
            x[split.test],
            y[split.test],
            shape="diamond",
            size=4,
            color="test",
            name=t("overfitting.degree.validation"),
            opacity=0.9,
        ),
    ]
    test_r2: str | By = UNDEFINED
    if len(found.test[0]):
        final, name = By("final", [False, True]), t("overfitting.degree.test")
        layers.append(
            Points(*found.test, shape="ring", size=3, color="ink", opacity=0.6, name=name, visible=final)
        )
        test_r2 = By("final", ["?", By(_BOTH, _printed(fits.test_r2))])
    printed = _printed(fits.train_r2), _printed(fits.validation_r2)
    scores = {"train": (fits.train_r2, "data"), "validation": (fits.validation_r2, "test")}
    return Scene(
        {
            "data": scatter_panel(t, few, layers, span_of(y, few.y.span, pad=0.25)),
            "scores": _scores_panel(t, scores),
        },
        By(
            _BOTH,
            [
                [_caption(t, fits, *printed, degree, j) for j in range(len(found.alphas))]
                for degree in DEGREES.tolist()
            ],
        ),
        stats=[
            *(
                Stat(t(f"overfitting.degree.{name}_r2"), By(_BOTH, texts), color, name=name)
                for (name, (_, color)), texts in zip(scores.items(), printed, strict=True)
            ),
            Stat(t("overfitting.degree.test_r2"), test_r2, name="test"),
        ],
        columns=(3, 2),
    )


def _printed(r2: Array) -> Printed:
    return [[fixed(value) for value in row] for row in r2.tolist()]


def _scores_panel(t: Texts, scores: dict[str, tuple[Array, str]]) -> Panel:
    layers: list[Layer] = [
        Rule("y", 0.0, color="muted"),
        Rule("x", By("degree", DEGREES), color="fit", dashed=False),
    ]
    for name, (r2, color) in scores.items():
        seen = np.maximum(r2, _LOWEST_R2)
        layers.append(
            Line(
                DEGREES,
                By("alpha", seen.T),
                color=color,
                dots=2.5,
                width=2,
                name=t(f"overfitting.degree.{name}"),
            )
        )
        layers.append(Points(By("degree", DEGREES), By(_BOTH, seen), color=color, shape="handle", size=7))
    ticks = [
        (_LOWEST_R2, f"≤ {number(_LOWEST_R2)}"),
        *((level, number(level)) for level in (-0.5, 0, 0.5, 1)),
    ]
    degrees = Axis(
        t("overfitting.degree.degree"),
        (0.4, HIGHEST_DEGREE + 0.6),
        ticks=[(d, str(d)) for d in DEGREES[::2].tolist()],
    )
    return Panel(
        plane(degrees, Axis("R²", (_LOWEST_R2 - 0.08, 1.08), ticks=ticks)),
        layers,
        t("overfitting.degree.scores_alt"),
        note=t("overfitting.degree.mean_level"),
    )


def _caption(
    t: Texts, fits: Polynomials, train: Printed, validation: Printed, degree: int, alpha: int
) -> str:
    finding, (row, column) = fits.verdict(degree, alpha)
    return t.join(
        t(
            f"overfitting.verdicts.{finding}",
            degree=degree,
            rival=t(f"overfitting.rivals.{'same' if column == alpha else 'unpenalized'}", degree=row + 1),
            train=train[degree - 1][alpha],
            validation=validation[degree - 1][alpha],
            rival_train=train[row][column],
            rival_validation=validation[row][column],
        ),
        t("overfitting.verdicts.negative") if fits.validation_r2[degree - 1, alpha] <= -0.0005 else "",
    )
