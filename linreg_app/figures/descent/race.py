"""Four kinds of descent from one start."""

from collections.abc import Mapping

import numpy as np

from linreg_app.figures.axes import Axis
from linreg_app.figures.descent.landscape import Landscape, loss_panel, trail
from linreg_app.figures.layers import By, Line
from linreg_app.figures.numbers import count, number
from linreg_app.figures.scene import Scene, Stat
from linreg_app.texts import Texts
from linreg_core.teaching.race import Racer, leaders

PASSES = np.arange(161) / 16
_COLORS = {"stochastic": "series3", "minibatch": "ink", "momentum": "series2", "batch": "series1"}


def race_scene(t: Texts, land: Landscape, racers: Mapping[str, Racer]) -> Scene:
    names = {key: t(f"descent.race.{key}") for key in _COLORS}
    paths = [trail(racers[key].path, color=color, dots=0, name=names[key]) for key, color in _COLORS.items()]
    curves = [
        Line(PASSES, racers[key].losses, color=color, width=2, upto="step") for key, color in _COLORS.items()
    ]
    start = float(racers["batch"].losses[0])
    highest = max(float(racer.losses.max()) for racer in racers.values())
    lost = [names[key] for key in names if racers[key].status == "diverged"]
    warning = t("descent.race.diverged", names=t.listed(lost)) if lost else ""
    captions = [
        t.join(
            t(
                "descent.race.lead",
                name=names[leader],
                **{key: count(int(racers[key].updates[i])) for key in names},
            ),
            warning,
        )
        for i, leader in enumerate(leaders(racers))
    ]
    passes = Axis(t("descent.race.passes"), (-0.2, PASSES[-1] + 0.3))
    return Scene(
        {
            "map": land.map(t, paths, on_click="set_start"),
            "curve": loss_panel(t, curves, passes, land.bowl.floor, min(highest, 2 * start)),
        },
        By("step", [t("descent.race.ready"), *captions[1:]]),
        stats=[
            Stat(
                f"J: {names[key]}",
                By("step", [number(value) for value in racers[key].losses.tolist()]),
                _COLORS[key],
                name=key,
            )
            for key in reversed(_COLORS)
        ],
        columns=(3, 2),
    )
