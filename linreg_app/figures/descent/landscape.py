"""The loss over two parameters, as a contour map and as a 3D bowl, and the loss against the step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from linreg_app.figures.axes import Axis, Surface, plane, space, span_of
from linreg_app.figures.layers import By, Layer, Line, Points
from linreg_app.figures.scene import Panel
from linreg_app.texts import Texts
from linreg_core import Loss
from linreg_core.arrays import Array
from linreg_core.teaching.bowl import Bowl, line_bowl, poor_start
from linreg_core.teaching.regimes import READABLE_CONDITION


@dataclass(frozen=True, eq=False)
class Landscape:
    """A bowl, the ring `rim` that frames it, and the names of its two parameters."""

    bowl: Bowl
    rim: float
    names: tuple[str, str]
    true_shape: bool = True  # equal units on both axes, so that the gradient crosses contours squarely

    @classmethod
    def of_line(cls, t: Texts, loss: Loss, standardized: bool) -> Self:
        bowl = line_bowl(loss)
        names = t("descent.axes.intercept"), t("descent.axes.slope")
        if standardized:
            names = marked(t, "θ₀", True), marked(t, "θ₁", True)
        return cls(
            bowl,
            1.08 * float(bowl.radius(poor_start(loss))),
            names,
            loss.condition <= 10 * READABLE_CONDITION,
        )

    def remark(self, t: Texts) -> str:
        return "" if self.true_shape else t("descent.stretched")

    def axes(self, radius: float) -> list[Axis]:
        ends = zip(self.names, self.bowl.centre, self.bowl.extent(radius), strict=True)
        return [Axis(name, (middle - half, middle + half), grid=False) for name, middle, half in ends]

    def around(self, start: Array) -> Self:
        """Widened, if need be, so that the map shows this start."""
        needed = float(np.abs((start - self.bowl.centre) / self.bowl.extent(1)).max())
        return replace(self, rim=max(self.rim, needed / 0.78))

    def map(self, t: Texts, over: Sequence[Layer], **more: Any) -> Panel:
        rings = self.bowl.rings(self.rim * np.r_[2.2, 1.8, 1.5, 1.25, np.linspace(1, 0.125, 8)])
        layers: list[Layer] = [
            Line(rings[..., 0], rings[..., 1], width=0, fill=0.04),
            Line(rings[..., 0], rings[..., 1], width=0.75, opacity=0.45),
            Points(self.bowl.centre[0], self.bowl.centre[1], shape="cross", color="fit", size=5),
            *over,
        ]
        figure = plane(*self.axes(0.85 * self.rim), equal=self.true_shape)
        return Panel(figure, layers, t("descent.map_alt", first=self.names[0], second=self.names[1]), **more)

    def surface(self, t: Texts, path: Array, **more: Any) -> Panel:
        """The bowl in 3D, with the player's path on it. It widens to hold the path's start."""
        radii = self.bowl.radius(path)
        rim = max(self.rim, 1.04 * float(radii[0]))
        levels = rim * np.linspace(0, 1, 25)
        rings, heights = self.bowl.rings(levels, 49), self.bowl.height(levels)
        x, y, z = rings[..., 0], rings[..., 1], np.outer(heights, np.ones(49))
        # A diverging path is followed a little way past the rim, and then left to the other panels.
        gone = np.maximum.accumulate(radii > 1.6 * rim)
        on_path = np.where(gone, np.nan, self.bowl.height(radii))
        centre = self.bowl.centre
        layers: list[Layer] = [
            Line(x[4::4], y[4::4], z[4::4], width=0.75, opacity=0.4),
            Points(centre[0], centre[1], heights[0], shape="cross", color="fit", name=t("descent.minimum")),
            Line(
                path[:, 0], path[:, 1], on_path, color="user", dots=2.25, upto="step", name=t("descent.path")
            ),
        ]
        across, along = self.axes(1.02 * rim)
        up = Axis("J", span_of(heights, pad=0.02))
        figure = space(across, along, up, Surface(x, y, z, "low", "high", 0.7), 0.8)
        return Panel(figure, layers, t("descent.surface_alt"), **more)


def marked(t: Texts, label: str, standardized: bool) -> str:
    """The label of a value, which says so if the value is for standardized features."""
    return t("descent.standardized", label=label) if standardized else label


def trail(paths: Array, by: str | None = None, **style: Any) -> Line:
    """A path of θ as far as the player's step; with `by`, one path for each position of that control."""
    x, y = paths[..., 0], paths[..., 1]
    usual: dict[str, Any] = {"color": "user", "dots": 2, "width": 2, "upto": "step"}
    return Line(
        By(by, x) if by else x,
        By(by, y) if by else y,
        **usual | style,
    )


def loss_panel(
    t: Texts, curves: Sequence[Layer], across: Axis, floor: float, top: float, **more: Any
) -> Panel:
    """J against time, from a little under its least value up to `top`."""
    layers = [Line(across.span, floor, color="fit", dashed=True, width=1.25), *curves]
    figure = plane(across, Axis(t("descent.loss"), span_of([floor, top])))
    return Panel(figure, layers, t("descent.curve_alt"), **more)


def step_axis(t: Texts, steps: int) -> Axis:
    """Rounded up, so that the axis keeps still while the rate changes a little."""
    end = next((size for size in (10, 25, 50, 100) if steps <= size), steps)
    return Axis(t("descent.step"), (-0.03 * end, 1.03 * end))


def step_labels(t: Texts, steps: int) -> list[str]:
    return [t("descent.step_of", step=step, steps=steps) for step in range(steps + 1)]
