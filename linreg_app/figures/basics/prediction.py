"""The fitted line as a rule for predicting. The slider "at" is answered in the browser."""

import numpy as np

from linreg_app.figures.axes import Span, plane, span_of
from linreg_app.figures.layers import By, Layer, Line, Points, Segments
from linreg_app.figures.markup import Html, join, line, matrix, sup, tint
from linreg_app.figures.numbers import MOST_DIGITS, bracketed, count, enough_digits, number, signed
from linreg_app.figures.scatter import data_points
from linreg_app.figures.scene import Panel, Scene, Stat
from linreg_app.figures.squares import gap_lines, shaped_rows
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core.arrays import Array
from linreg_core.teaching.kinds import placement


def prediction_span(pair: Selection) -> Span:
    """Wider than the data, so that a prediction can leave it."""
    return span_of(pair.x.span, pad=0.12)


def prediction_scene(t: Texts, pair: Selection, at: Array) -> Scene:
    fit, rows, ends = pair.fit, shaped_rows(pair), np.array(span_of(prediction_span(pair), at, pad=0))
    x, predicted, heights = pair.x.values[rows], fit.predict(at[:, None]), fit.predict(ends[:, None])
    y_span = span_of(pair.y.span, heights, pad=0.02)
    across, up = By("at", at), By("at", predicted)
    layers: list[Layer] = [
        gap_lines(
            x,
            pair.y.values[rows],
            fit.predict(x[:, None]),
            color="residual",
            visible=By("residuals", [False, True]),
        ),
        data_points(t, pair),
        Line(ends, heights, color="fit", name=t("fit.best_line")),
        Segments(across, y_span[0], across, up, color="user", width=1.5, dashed=True),
        Segments(across, up, ends[0], up, color="user", width=1.5, dashed=True, answer=True),
        Points(across, up, shape="diamond", size=7, color="user", name=t("basics.predict.prediction")),
    ]
    alt = t("app.scatter_alt", x=pair.x.name, y=pair.y.name, rows=count(pair.rows))
    sums = [_worked(fit.theta, value) for value in at.tolist()]
    results = [result for result, _, _ in sums]
    captions = [
        t(
            f"basics.predict.{place}",
            x=pair.x.short,
            y=pair.y.short,
            at=number(value, MOST_DIGITS),
            result=result,
        )
        for place, value, result in zip(placement(pair.x.values, at), at.tolist(), results, strict=True)
    ]
    return Scene(
        {"data": Panel(plane(pair.x.axis((ends[0], ends[1])), pair.y.axis(y_span)), layers, alt)},
        By("at", captions),
        stats=[Stat(t("basics.predict.prediction"), By("at", results), "user", name="prediction")],
        formulas=[By("at", [plain for _, plain, _ in sums]), By("at", [vectors for _, _, vectors in sums])],
    )


def _worked(theta: Array, x: float) -> tuple[str, Html, Html]:
    """The prediction at x, then its sum written out, plainly and as θᵀx."""
    intercept, slope = theta.tolist()
    digits = enough_digits(lambda a, b: a + b * x, intercept, slope)
    result, first = number(intercept + slope * x), number(intercept, digits)
    plain = line(
        "ŷ = ",
        tint("fit", f"{first} {signed(slope, digits)}"),
        " × ",
        tint("user", bracketed(x, MOST_DIGITS)),
        f" = {result}",
    )
    vectors = line(
        join(sup("θ", "T"), "x ="),
        tint("fit", matrix([[first, number(slope, digits)]])),
        tint("user", matrix([["1"], [number(x, MOST_DIGITS)]])),
    )
    return result, plain, vectors
