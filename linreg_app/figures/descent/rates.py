"""The learning-rate page. The slider "rate" and the player are answered in the browser."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from linreg_app.figures.axes import Axis, plane, span_of
from linreg_app.figures.descent.landscape import Landscape, loss_panel, step_axis, trail
from linreg_app.figures.descent.parabola import parabola_panel
from linreg_app.figures.layers import Boxes, By, Labels, Layer, Line, Points, Rule
from linreg_app.figures.markup import line, tint
from linreg_app.figures.numbers import number
from linreg_app.figures.scatter import data_points, scatter_panel, straight_line
from linreg_app.figures.scene import Panel, Scene, Stat
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core import Loss, descend
from linreg_core.arrays import Array
from linreg_core.teaching.regimes import lands_at_once, regime, steps_to_settle

# Rates as shares of the stability limit. Exactly 1 would neither settle nor diverge.
SHARES = np.unique(np.r_[0.005, np.arange(1, 10) / 100, np.arange(11, 122, 2) / 100, 0.5, 0.1, 0.2, 0.4])
_TRIO = {"small": (0.01, "test"), "right": (0.4, "fit"), "big": (1.05, "residual")}
_REGIME_COLORS = {"crawling": "test", "smooth": "fit", "zigzag": "data", "diverging": "warning"}


def rates_of(loss: Loss) -> Array:
    """SHARES of the limit, to three digits so that a worked update can be checked by hand."""
    return np.array([float(f"{rate:.3g}") for rate in SHARES * loss.max_stable_rate])


@dataclass(frozen=True, eq=False)
class Runs:
    """A run at each of SHARES from one start. One that blows up stays where it was stopped."""

    loss: Loss
    rates: Array
    paths: Array  # (rates, steps + 1, p)
    losses: Array
    regimes: Sequence[str]

    @classmethod
    def of(cls, loss: Loss, start: Array, steps: int) -> Self:
        rates = rates_of(loss)
        runs = [descend(loss, learning_rate=rate, steps=steps, start=start, tol=0) for rate in rates]
        paths = np.array([run.path[np.minimum(np.arange(steps + 1), run.steps)] for run in runs])
        return cls(loss, rates, paths, loss.value(paths), [regime(loss, rate) for rate in rates])

    @property
    def steps(self) -> int:
        return self.paths.shape[1] - 1

    def stats(self, t: Texts) -> list[Stat]:
        names = [t(f"learning_rate.regimes.{name}.name") for name in self.regimes]
        return [
            Stat(
                t("learning_rate.regime"),
                By("rate", names),
                By("rate", [_REGIME_COLORS[name] for name in self.regimes]),
            ),
            Stat(t("learning_rate.limit"), number(self.loss.max_stable_rate, 3)),
        ]

    def captions(self, t: Texts) -> By:
        return By(
            "rate",
            [
                t("learning_rate.regimes.direct")
                if lands_at_once(self.loss, rate)
                else t.join(t(f"learning_rate.regimes.{name}.why"), self.outcome(t, i))
                for i, (rate, name) in enumerate(zip(self.rates, self.regimes, strict=True))
            ],
        )

    def outcome(self, t: Texts, i: int) -> str:
        first, last = self.losses[i, [0, -1]]
        key = "grown" if self.regimes[i] == "diverging" else "outcome"
        return t(
            f"learning_rate.{key}",
            steps=self.steps,
            first=number(first),
            last=number(last),
            least=number(self.loss.minimum_value),
        )


def trio_scene(t: Texts, land: Landscape, runs: Runs) -> Scene:
    panels: dict[str, Panel] = {}
    steps = np.arange(runs.steps + 1)
    curves: list[Layer] = []
    for name, (share, color) in _TRIO.items():
        i = int(np.abs(SHARES - share).argmin())
        title = tint(color, f"{t(f'learning_rate.compare.{name}')}: {number(runs.rates[i], 3)}")
        note = t(f"learning_rate.compare.{name}_note", last=number(runs.losses[i, -1], 3))
        panels[name] = land.map(t, [trail(runs.paths[i], color=color)], title=title, note=note)
        curves.append(Line(steps, runs.losses[i], color=color, width=1.5, upto="step"))
    yours = [
        tint("user", f"{t('learning_rate.compare.yours')}: {number(rate, 3)}") for rate in runs.rates.tolist()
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
        grid=["small right big", "yours curve curve"],
        rows=(1.12, 1),
        lead="yours",
    )


def sweep_scene(t: Texts, land: Landscape, runs: Runs) -> Scene:
    loss, rates = runs.loss, runs.rates
    needed = np.array([steps_to_settle(loss, rate) for rate in rates])
    low, high = span_of(np.log10(needed), pad=0.2)
    edges = np.r_[0, (rates[1:] + rates[:-1]) / 2, 1.02 * rates[-1]]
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
        t(f"learning_rate.regimes.{name}.name") if room else ""
        for name, room in zip(zones, wide, strict=True)
    ]
    layers: list[Layer] = [
        Boxes(left, 10**low, right, top, color=colors, opacity=0.09),
        Labels(
            (left + right) / 2,
            10 ** (0.95 * low + 0.05 * high),
            names,
            side="center",
            color=colors,
            halo=False,
        ),
        Rule("x", loss.best_rate, t("learning_rate.steps.best"), color="fit", level=1),
        Rule("x", loss.max_stable_rate, t("learning_rate.limit"), color="warning"),
        Line(rates, needed, color="ink", width=2),
        Rule("x", By("rate", rates), color="user", dashed=False),
        Points(By("rate", rates), By("rate", needed), color="user", shape="handle", size=7),
    ]
    figure = plane(
        Axis(t("descent.rate"), (0, edges[-1])),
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
            Stat(t("learning_rate.steps.needed"), By("rate", counts), "user"),
            Stat(t("learning_rate.steps.best"), number(loss.best_rate, 3), "fit"),
        ],
        hint=t("learning_rate.steps.hint", steps=runs.steps),
        columns=(3, 2),
    )


def hops_scene(t: Texts, pair: Selection, runs: Runs) -> Scene:
    """`runs` descend on the slope alone."""
    loss, slopes = runs.loss, runs.paths[..., 0]
    hops = Line(By("rate", slopes), By("rate", runs.losses), color="user", dots=3, width=2, upto="step")
    reach = 1.9 * abs(slopes[0, 0] - loss.minimum[0])
    thetas = np.stack([pair.moments.y_mean - slopes * pair.moments.x_mean[0], slopes], axis=-1)
    lines = [
        data_points(t, pair),
        straight_line(pair, pair.fit.theta, color="fit", dashed=True, width=1.5),
        straight_line(pair, thetas, ("rate", "step"), color="user"),
    ]
    curvature = float(loss.eigenvalues[0])
    factors = [
        line(
            f"1 − {number(rate, 3)} × {number(curvature)} = ",
            tint("user", number(1 - rate * curvature, 2)),
        )
        for rate in runs.rates.tolist()
    ]
    return Scene(
        {
            "parabola": parabola_panel(t, loss, t("fit.slope"), reach, hops),
            "data": scatter_panel(t, pair, lines),
        },
        runs.captions(t),
        runs.stats(t),
        [line(tint("muted", t("learning_rate.parabola.factor"))), By("rate", factors)],
        columns=(3, 2),
    )
