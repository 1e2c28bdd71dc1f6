"""The same descent on raw and on standardized x: a ravine and a bowl."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from linreg_app.figures.descent.landscape import Landscape, trail
from linreg_app.figures.layers import By
from linreg_app.figures.markup import line, tint
from linreg_app.figures.numbers import number
from linreg_app.figures.scatter import equation
from linreg_app.figures.scene import Scene, Stat
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core import Loss
from linreg_core.arrays import Array
from linreg_core.lazy import cached_property
from linreg_core.teaching.bowl import poor_start
from linreg_core.teaching.regimes import leap, steps_to_settle

_ONE_BY_ONE = 40  # steps shown singly, before the player starts to leap


@dataclass(frozen=True, eq=False)
class Contest:
    """The raw and the standardized loss, each descended at the same share of its own limit."""

    losses: Mapping[str, Loss]
    share: float

    def rate(self, name: str) -> float:
        return self.share * self.losses[name].max_stable_rate

    def needed(self, name: str) -> float:
        return steps_to_settle(self.losses[name], self.rate(name))

    @cached_property
    def steps(self) -> Array:
        last = 2 * max(map(self.needed, self.losses))  # on until the digits shown have settled
        return np.unique(
            np.r_[
                np.arange(min(last, _ONE_BY_ONE) + 1), np.geomspace(min(last, _ONE_BY_ONE), last, 60).round()
            ]
        )


def scaling_scene(t: Texts, pair: Selection, contest: Contest) -> Scene:
    panels, stats = {}, []
    for name, loss in contest.losses.items():
        path = leap(loss, contest.rate(name), poor_start(loss), contest.steps)
        lines = [equation(theta, ["x"], "user") for theta in loss.to_original(path).tolist()]
        panels[name] = Landscape.of_line(t, loss, name == "scaled").map(
            t, [trail(path)], title=t(f"descent.scaling.{name}"), note=By("step", lines)
        )
        stats.append(Stat(t(f"descent.scaling.{name}_steps"), number(contest.needed(name), 3), "user"))
    stats += [
        Stat(t(f"descent.scaling.{name}_rate"), number(contest.rate(name), 3)) for name in contest.losses
    ]
    return Scene(
        panels,
        t(
            "descent.scaling.caption",
            ratio=number(contest.losses["raw"].condition, 3),
            raw=number(contest.needed("raw"), 3),
            scaled=number(contest.needed("scaled"), 3),
        ),
        stats,
        [line(tint("muted", t("descent.scaling.answer"))), equation(pair.fit.theta, ["x"], "fit")],
    )
