"""Time and memory of the normal equation and of descent. The slider "features" is answered in the browser."""

import numpy as np

from linreg_app.figures.axes import Axis, plane
from linreg_app.figures.layers import By, Labels, Layer, Line, Points, Rule
from linreg_app.figures.numbers import count, number
from linreg_app.figures.scene import Board, Panel, Scene, Stat
from linreg_app.texts import Texts
from linreg_core.arrays import Array
from linreg_core.teaching.solver_costs import (
    LAPTOP_BYTES,
    Cost,
    descent_cost,
    normal_equation_cost,
    preferred,
)

_COLORS = {"normal": "fit", "descent": "user"}
SECONDS = {
    "ns": 1e-9,
    "us": 1e-6,
    "ms": 1e-3,
    "s": 1,
    "min": 60,
    "h": 3600,
    "days": 86_400,
    "years": 31_557_600,
}
BYTES = {"B": 1, "kB": 1e3, "MB": 1e6, "GB": 1e9, "TB": 1e12}
_TIME_TICKS, _MEMORY_TICKS = (1e-6, 1e-3, 1, 3600, 31_557_600), (1e3, 1e6, 1e9, 1e12)


def cost_scene(t: Texts, rows: float, features: Array, steps: float) -> Scene:
    def costs(features: Array) -> dict[str, Cost]:
        return {
            "normal": normal_equation_cost(rows, features),
            "descent": descent_cost(rows, features, steps),
        }

    def time(seconds: float) -> str:
        unit = unit_for(seconds, SECONDS)
        return t(f"descent.cost.units.{unit}", size=number(seconds / SECONDS[unit], 2))

    def memory(size: float) -> str:
        unit = unit_for(size, BYTES)
        return f"{number(size / BYTES[unit], 2)} {unit}"

    grid = np.geomspace(1, features[-1], 61)
    curves, chosen = costs(grid), costs(features)

    def panel(measure: str, axis: Axis, *marks: Layer) -> Panel:
        layers: list[Layer] = [*marks, Rule("x", By("features", features), color="muted", dashed=False)]
        for name, color in _COLORS.items():
            here = By("features", features), By("features", getattr(chosen[name], measure))
            layers.append(
                Line(grid, getattr(curves[name], measure), color=color, name=t(f"descent.cost.{name}"))
            )
            layers.append(Points(*here, color=color, shape="handle", size=7))
        across = Axis(t("descent.cost.features"), (0.8, 1.25 * grid[-1]), log=True)
        return Panel(plane(across, axis), layers, t(f"descent.cost.{measure}_alt"))

    time_axis = Axis(
        t("descent.cost.seconds"), (1e-8, 1e11), log=True, ticks=[(at, time(at)) for at in _TIME_TICKS]
    )
    memory_axis = Axis(
        t("descent.cost.memory"), (10, 3e13), log=True, ticks=[(at, memory(at)) for at in _MEMORY_TICKS]
    )
    label = t("descent.cost.laptop", size=memory(LAPTOP_BYTES))
    laptop = (
        Rule("y", LAPTOP_BYTES, color="warning"),
        Labels(100, LAPTOP_BYTES, label, side="above", color="warning"),
    )
    panels: dict[str, Panel | Board] = {
        "time": panel("seconds", time_axis),
        "memory": panel("memory", memory_axis, *laptop),
    }
    captions = [
        t(f"descent.cost.prefer.{preferred(rows, n, steps)}", features=count(int(n)), steps=count(int(steps)))
        for n in features.tolist()
    ]
    stats = [
        Stat(
            t(f"descent.cost.{name}_{measure}"),
            By("features", [words(size) for size in getattr(chosen[name], measure).tolist()]),
            color,
            name=f"{name}_{measure}",
        )
        for measure, words in (("seconds", time), ("memory", memory))
        for name, color in _COLORS.items()
    ]
    return Scene(panels, By("features", captions), stats=stats)


def unit_for(size: float, units: dict[str, float]) -> str:
    """The largest of the rising `units` that `size` fills."""
    return next((name for name in reversed(units) if size >= units[name]), next(iter(units)))
