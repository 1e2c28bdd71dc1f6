"""The same descent on raw and on standardized x: a ravine and a bowl."""

import numpy as np

from linreg_app.figures.descent.landscape import Landscape, trail
from linreg_app.figures.equations import equations, shown_mse
from linreg_app.figures.layers import By
from linreg_app.figures.markup import line, tint
from linreg_app.figures.numbers import number
from linreg_app.figures.scatter import fitted_line_equation
from linreg_app.figures.scene import Scene, Stat
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core.teaching.scaling import ScalingComparison


def scaling_scene(t: Texts, pair: Selection, found: ScalingComparison) -> Scene:
    panels = {}
    for name, loss in found.losses.items():
        path = found.path(name)
        mses = shown_mse(pair.fit) + 2 * (loss.value(path) - loss.minimum_value)
        mses = np.where(mses < 1e-20 * mses[0], 0, mses)
        lines = equations(loss.to_original(path), ["x"], "user", pair.moments, mses)
        panels[name] = Landscape.of_line(t, loss, name == "scaled").map(
            t, [trail(path)], title=t(f"descent.scaling.{name}"), note=By("step", lines)
        )
    needed = {name: number(found.needed(name), 3) for name in found.losses}
    stats = [
        Stat(t(f"descent.scaling.{name}_steps"), text, "user", name=name) for name, text in needed.items()
    ]
    stats += [Stat(t(f"descent.scaling.{name}_rate"), number(found.rate(name), 3)) for name in found.losses]
    return Scene(
        panels,
        t("descent.scaling.caption", ratio=number(found.losses["raw"].condition, 3), **needed),
        stats,
        [line(tint("muted", t("descent.scaling.answer"))), fitted_line_equation(pair)],
    )
