"""The learning-rate page. The slider "rate" and the player are answered in the browser."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linreg_app.figures.axes import Axis, plane, span_of
from linreg_app.figures.descent.landscape import Landscape, loss_panel, marked, step_axis, trail
from linreg_app.figures.descent.parabola import parabola_panel
from linreg_app.figures.descent.run import limit_beside
from linreg_app.figures.layers import Boxes, By, Labels, Layer, Line, Points, Rule
from linreg_app.figures.markup import Html, line, tint
from linreg_app.figures.numbers import difference, enough_digits, in_full, number, percent
from linreg_app.figures.scatter import data_points, scatter_panel, straight_line
from linreg_app.figures.scene import Panel, Scene, Stat
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core import Loss
from linreg_core.arrays import Array
from linreg_core.descent import paths_at_rates
from linreg_core.teaching.bowl import y_spread
from linreg_core.teaching.regimes import behaviour, least_gain, outcome, regime, steps_to_settle

_TRIO = {"small": (0.01, "test"), "right": (0.4, "fit"), "big": (1.05, "residual")}
_REGIME_COLORS = {"crawling": "test", "smooth": "fit", "zigzag": "data", "diverging": "warning"}


def rates_of(loss: Loss, shares: ArrayLike) -> Array:
    """These shares of the limit, to three digits so that a worked update can be checked by hand."""
    return np.array([float(f"{rate:.3g}") for rate in np.multiply(shares, loss.max_stable_rate)])


@dataclass(frozen=True, eq=False)
class Runs:
    """A run at each of some rising rates from one start. One that blows up stays where it was stopped."""

    loss: Loss
    standardized: bool
    rates: Array
    paths: Array  # (rates, steps + 1, p)
    losses: Array
    taken: Sequence[int]  # how many steps each made
    regimes: Sequence[str]

    @classmethod
    def of(cls, loss: Loss, standardized: bool, rates: Array, start: Array, steps: int) -> Self:
        paths, taken = paths_at_rates(loss, rates, start, steps)
        return cls(
            loss,
            standardized,
            rates,
            paths,
            loss.value(paths),
            taken.tolist(),
            [regime(loss, rate) for rate in rates],
        )

    @property
    def steps(self) -> int:
        return self.paths.shape[1] - 1

    def stats(self, t: Texts) -> list[Stat]:
        names = [t(f"learning_rate.regimes.{name}") for name in self.regimes]
        return [
            Stat(
                t("learning_rate.regime"),
                By("rate", names),
                By("rate", [_REGIME_COLORS[name] for name in self.regimes]),
                name="regime",
            ),
            Stat(
                marked(t, t("learning_rate.limit"), self.standardized),
                By("rate", [limit_beside(self.loss, rate) for rate in self.rates.tolist()]),
                name="limit",
            ),
        ]

    def captions(self, t: Texts) -> By:
        return By("rate", [t.join(self._behaviour(t, i), self._result(t, i)) for i in range(len(self.rates))])

    def outcome(self, i: int) -> str:
        return outcome(self.loss, self.rates[i], self.losses[i])

    def _behaviour(self, t: Texts, i: int) -> str:
        rate = float(self.rates[i])
        gain = percent(least_gain(self.loss, rate))
        return t(f"learning_rate.behaviour.{behaviour(self.loss, rate)}", gain=gain)

    def _result(self, t: Texts, i: int) -> str:
        losses = self.losses[i]
        return t(
            f"learning_rate.outcome.{self.outcome(i)}",
            steps=self.steps,
            first=number(losses[0]),
            lowest=number(losses.min()),
            last=number(losses[-1]),
            least=number(self.loss.minimum_value),
        )


def trio_scene(t: Texts, land: Landscape, runs: Runs) -> Scene:
    panels: dict[str, Panel] = {}
    steps = np.arange(runs.steps + 1)
    curves: list[Layer] = []
    for name, (share, color) in _TRIO.items():
        i = int(np.abs(runs.rates - rates_of(runs.loss, [share])).argmin())
        found = runs.outcome(i)
        # The titles judge the runs: in a ravine no rate is about right, and at the bottom none is too small.
        verdict = (
            "big"
            if name == "big"
            else "right"
            if found == "arrived"
            else "small"
            if name == "small"
            else "slow"
        )
        title = tint(color, f"{t(f'learning_rate.compare.{verdict}')}: {in_full(runs.rates[i])}")
        note = t(f"learning_rate.compare.notes.{found}", last=number(runs.losses[i, -1]))
        panels[name] = land.map(
            t, [trail(runs.paths[i], color=color)], title=title, note=note, title_is_answer=True
        )
        curves.append(Line(steps, runs.losses[i], color=color, width=1.5, upto="step"))
    yours = [
        tint("user", f"{t('learning_rate.compare.yours')}: {in_full(rate)}") for rate in runs.rates.tolist()
    ]
    panels["yours"] = land.map(t, [trail(runs.paths, "rate")], title=By("rate", yours), on_click="set_start")
    curves.append(Line(steps, By("rate", runs.losses), color="user", width=3, upto="step"))
    panels["curve"] = loss_panel(
        t, curves, step_axis(t, runs.steps), land.bowl.floor, 1.8 * runs.losses[0, 0] - 0.8 * land.bowl.floor
    )
    return Scene(
        panels,
        runs.captions(t),
        runs.stats(t),
        hint=t("learning_rate.compare.hint"),
        grid=["small right big", "yours curve curve"],
        rows=(1.12, 1),
        lead="yours",
    )


def sweep_scene(t: Texts, land: Landscape, runs: Runs) -> Scene:
    loss, rates = runs.loss, runs.rates
    needed = np.array([steps_to_settle(loss, rate) for rate in rates])
    low, high = span_of(np.log10(needed), pad=0.2)
    # A typed rate far past the limit would squeeze everything else out of sight.
    edges = np.r_[0, (rates[1:] + rates[:-1]) / 2, 1.02 * rates[-1]].clip(max=2 * loss.max_stable_rate)
    zones = {
        name: np.flatnonzero(np.array(runs.regimes) == name)[[0, -1]] for name in dict.fromkeys(runs.regimes)
    }
    left, right = (
        edges[[first for first, _ in zones.values()]],
        edges[[last + 1 for _, last in zones.values()]],
    )
    colors, top = [_REGIME_COLORS[name] for name in zones], 10**high
    wide = right - left > 0.08 * edges[-1]
    names = [
        t(f"learning_rate.regimes.{name}") if room else "" for name, room in zip(zones, wide, strict=True)
    ]
    layers: list[Layer] = [
        Boxes(left, 10**low, right, top, color=colors, opacity=0.09, answer=True),
        Labels(
            (left + right) / 2,
            10 ** (0.95 * low + 0.05 * high),
            names,
            side="center",
            color=colors,
            halo=False,
            answer=True,
        ),
        Rule("x", loss.best_rate, t("learning_rate.steps.best"), color="fit", level=1, answer=True),
        Rule("x", loss.max_stable_rate, t("learning_rate.limit"), color="warning", answer=True),
        Line(rates, needed, color="ink", width=2),
        Rule("x", By("rate", rates), color="user", dashed=False),
        Points(By("rate", rates), By("rate", needed), color="user", shape="handle", size=7),
    ]
    figure = plane(
        Axis(marked(t, t("descent.rate"), runs.standardized), (0, edges[-1])),
        Axis(t("learning_rate.steps.needed"), (10**low, top), log=True),
    )
    counts = [
        number(steps, 3) if steps < np.inf else t("learning_rate.steps.never") for steps in needed.tolist()
    ]
    return Scene(
        {
            "sweep": Panel(figure, layers, t("learning_rate.steps.alt")),
            "map": land.map(t, [trail(runs.paths, "rate", upto=None)], on_click="set_start"),
        },
        runs.captions(t),
        [
            *runs.stats(t),
            Stat(t("learning_rate.steps.needed"), By("rate", counts), "user", name="needed"),
            Stat(t("learning_rate.steps.best"), number(loss.best_rate, 3), "fit", name="best"),
        ],
        hint=t("learning_rate.steps.hint", steps=runs.steps),
        columns=(3, 2),
    )


def hops_scene(t: Texts, pair: Selection, runs: Runs) -> Scene:
    """`runs` descend on the slope alone."""
    loss, slopes = runs.loss, runs.paths[..., 0]
    hops = Line(By("rate", slopes), By("rate", runs.losses), color="user", dots=3, width=2, upto="step")
    half_width = 1.9 * max(
        abs(slopes[0, 0] - loss.minimum[0]), 0.1 * y_spread(loss) / pair.moments.x_scale[0]
    )
    thetas = np.stack([pair.moments.y_mean - slopes * pair.moments.x_mean[0], slopes], axis=-1)
    lines = [
        data_points(t, pair),
        straight_line(pair, pair.fit.theta, color="fit", dashed=True, width=1.5),
        straight_line(pair, thetas, ("rate", "step"), color="user"),
    ]
    curvature = float(loss.eigenvalues[0])
    factors = [_factor(rate, curvature) for rate in runs.rates.tolist()]
    return Scene(
        {
            "parabola": parabola_panel(t, loss, t("fit.slope"), half_width, hops),
            "data": scatter_panel(t, pair, lines),
        },
        runs.captions(t),
        [
            *runs.stats(t),
            Stat(
                t("fit.slope"),
                By(("rate", "step"), [[*map(number, row)] for row in slopes.tolist()]),
                "user",
                name="slope",
            ),
            Stat(t("learning_rate.parabola.best"), number(loss.minimum[0]), "fit", name="best"),
        ],
        [line(tint("muted", t("learning_rate.parabola.factor"))), By("rate", factors)],
        columns=(3, 2),
    )


def _factor(rate: float, curvature: float) -> Html:
    def factor(curvature: float) -> float:
        return difference(1, rate * curvature)

    printed = number(curvature, enough_digits(factor, curvature))
    return line(f"1 − {in_full(rate)} × {printed} = ", tint("user", number(factor(curvature))))
