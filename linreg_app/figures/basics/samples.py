"""Sample after sample from one true line. The player "step" draws them."""

import numpy as np

from linreg_app.figures.axes import Axis, plane, span_of
from linreg_app.figures.layers import Boxes, By, Layer, Line, Points, Rule, Segments
from linreg_app.figures.numbers import number, percent
from linreg_app.figures.scatter import dot_style
from linreg_app.figures.scene import Panel, Scene, Stat
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core.arrays import Array
from linreg_core.teaching.sampling import SAMPLES, Samples, running_histogram

_DRAWN = np.tri(SAMPLES)  # [step, sample]: 1 once that sample has been drawn


def samples_scene(
    t: Texts, pair: Selection, theta: Array, found: Samples, level: float, scale: float
) -> Scene:
    """`scale` is half the width of the slopes' axis, kept still so that a change of spread shows."""
    slope_axis = Axis(t("basics.samples.fitted_slope"), (found.true_slope - scale, found.true_slope + scale))
    truth = Rule("x", found.true_slope, color="ink", dashed=False, width=1.5)
    caught = np.cumsum(found.caught).tolist()
    ends = zip((found.slopes - found.margins).tolist(), (found.slopes + found.margins).tolist(), strict=True)
    captions = [
        t(
            f"basics.samples.{'caught' if found.caught[i] else 'missed'}",
            number=i + 1,
            slope=number(found.slopes[i], digits := _digits_to_tell(found.true_slope, low, high)),
            level=percent(level),
            low=number(low, digits),
            high=number(high, digits),
            truth=number(found.true_slope, digits),
        )
        for i, (low, high) in enumerate(ends)
    ]
    tally = [t("basics.samples.tally", caught=hits, drawn=i) for i, hits in enumerate(caught, 1)]
    return Scene(
        {
            "data": _lines_panel(t, pair, theta, found),
            "histogram": _histogram_panel(t, found, slope_axis, truth),
            "intervals": _intervals_panel(t, found, slope_axis, truth, level),
        },
        By("step", captions),
        stats=[
            Stat(t("basics.samples.true_slope"), number(found.true_slope), name="truth", answer=False),
            Stat(t("basics.samples.error"), number(found.true_error), "fit", name="error"),
            Stat(t("basics.samples.holding"), By("step", tally), "data", name="caught"),
        ],
        grid=("data histogram", "data intervals"),
        rows=(2, 3),
    )


def _digits_to_tell(truth: float, low: float, high: float) -> int:
    """Enough to see on which side of each end the truth lies."""
    return next((d for d in range(3, 15) if number(truth, d) not in (number(low, d), number(high, d))), 15)


def _lines_panel(t: Texts, pair: Selection, theta: Array, found: Samples) -> Panel:
    ends = np.array(pair.x.span)
    lines = found.y.mean(axis=1, keepdims=True) + np.outer(found.slopes, ends - found.x.mean())
    layers: list[Layer] = [
        Line(ends, lines, color="fit", width=1, opacity=By("step", 0.14 * _DRAWN)),
        Points(found.x, By("step", found.y), **dot_style(len(found.x))),
        Line(ends, theta[0] + theta[1] * ends, color="ink", dashed=True, name=t("basics.samples.true_line")),
        Line(ends, By("step", lines), color="fit", name=t("basics.samples.fitted_line")),
    ]
    figure = plane(pair.x.axis(), pair.y.axis(span_of(found.y, pad=0.01)))
    return Panel(figure, layers, t("basics.samples.lines_alt"))


def _histogram_panel(t: Texts, found: Samples, axis: Axis, truth: Rule) -> Panel:
    edges = found.true_slope + found.true_error * np.linspace(-4.25, 4.25, 18)
    counts = running_histogram(found.slopes, edges)
    bars = Boxes(edges[:-1], 0.0, edges[1:], By("step", counts), color="fit", opacity=0.55)
    figure = plane(axis, Axis(t("basics.samples.count"), (0, 1.1 * counts.max())))
    return Panel(figure, [bars, truth], t("basics.samples.histogram_alt"), t("basics.samples.histogram"))


def _intervals_panel(t: Texts, found: Samples, axis: Axis, truth: Rule, level: float) -> Panel:
    places, low, high = (
        np.arange(1.0, SAMPLES + 1),
        found.slopes - found.margins,
        found.slopes + found.margins,
    )
    layers: list[Layer] = [
        Segments(
            low[rows],
            places[rows],
            high[rows],
            places[rows],
            width=width,
            color=color,
            opacity=By("step", opacity * _DRAWN[:, rows]),
            name=t(f"basics.samples.{name}"),
        )
        for name, rows, color, width, opacity in (
            ("holds", found.caught, "data", 1.25, 0.7),
            ("misses", ~found.caught, "warning", 2.25, 1.0),
        )
    ]
    layers += [truth, Points(By("step", found.slopes), By("step", places), color="fit", shape="handle")]
    figure = plane(axis, Axis(t("basics.samples.sample"), (-3, SAMPLES + 3)))
    title = t("basics.samples.intervals", level=percent(level))
    return Panel(figure, layers, t("basics.samples.intervals_alt"), title)
