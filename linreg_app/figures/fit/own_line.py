"""The user's line against the least-squares line."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from linreg_app.figures.axes import round_steps
from linreg_app.figures.equations import equations, shown_mse, shown_rss
from linreg_app.figures.layers import By, Layer, Points
from linreg_app.figures.markup import line
from linreg_app.figures.numbers import fixed, number
from linreg_app.figures.scatter import data_points, fitted_line_equation, scatter_panel, straight_line
from linreg_app.figures.scene import Scene, Stat
from linreg_app.figures.squares import gap_lines, gap_squares, shaped_rows
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core.arrays import Array
from linreg_core.teaching.line import closeness, line_mse, line_r2, poor_slope


@dataclass(frozen=True)
class OwnLine:
    """A line by its slope and its height at `pivot`."""

    pivot: float
    height: float
    slope: float

    @classmethod
    def first_try(cls, pair: Selection) -> Self:
        """Too flat, and turning about x = 0 unless the data lies so far off that it would swing away."""
        low, high = pair.x.span
        pivot = (
            0.0
            if low - (high - low) / 4 < 0 < high + (high - low) / 4
            else float(np.median(round_steps(pair.x.span, 20)))
        )
        steps = slope_steps(pair)
        slope = _nearest(steps, poor_slope(pair.moments))
        height = pair.moments.y_mean + slope * (pivot - pair.moments.x_mean[0])
        return cls(pivot, _nearest(height_steps(pair), height), slope)

    @property
    def theta(self) -> Array:
        return np.array([self.height - self.slope * self.pivot, self.slope])

    def at(self, x: Array) -> Array:
        return self.height + self.slope * (x - self.pivot)

    def handles(self, pair: Selection) -> Array:
        """The x of two handles, near the ends of the line's visible part."""
        low, high = pair.x.span
        if self.slope:
            enters, leaves = np.sort(self.pivot + (np.array(pair.y.span) - self.height) / self.slope)
            if max(low, enters) < min(high, leaves):
                low, high = max(low, enters), min(high, leaves)
        return low + (high - low) * np.array([0.15, 0.85])

    def through(self, kept_x: float, x: float, y: float) -> Self:
        """Turned about its point at `kept_x` to pass through (x, y)."""
        if x == kept_x:
            return self
        slope = float((y - self.at(np.array(kept_x))) / (x - kept_x))
        return type(self)(self.pivot, y + slope * (self.pivot - x), slope)


def _nearest(steps: Array, value: float) -> float:
    return float(f"{steps[np.abs(steps - value).argmin()]:.15g}")


def slope_steps(pair: Selection) -> Array:
    steepest = max(2 * np.ptp(pair.y.span) / np.ptp(pair.x.span), 1.2 * abs(pair.fit.coef[0]))
    return round_steps((-steepest, steepest), 300)


def height_steps(pair: Selection) -> Array:
    low, high = pair.y.span
    return round_steps((low - (high - low) / 2, high + (high - low) / 2), 300)


def own_line_scene(t: Texts, pair: Selection, own: OwnLine, handles: Array) -> Scene:
    """The toggles "reveal" and "squares" are answered in the browser."""
    fit, rows = pair.fit, shaped_rows(pair)
    x, y = pair.x.values[rows], pair.y.values[rows]
    revealed, squared = By("reveal", [False, True]), By("squares", [False, True])
    mse = line_mse(fit, pair.moments, *own.theta)
    layers: list[Layer] = [
        gap_squares(x, y, own.at(x), color="user", visible=squared),
        gap_lines(x, y, own.at(x), color="residual", name=t("fit.line.residuals")),
        data_points(t, pair),
        straight_line(pair, fit.theta, color="fit", visible=revealed, name=t("fit.best_line"), answer=True),
        straight_line(pair, own.theta, color="user", name=t("fit.line.yours")),
        Points(handles, own.at(handles), shape="handle", size=9, color="user", on_drag="move_handle"),
    ]

    def once_revealed(text: str) -> By:
        return By("reveal", ["?", text])

    total, least = number(mse * pair.rows), number(shown_rss(fit))
    shown = t(f"fit.line.{closeness(fit, mse)}", total=total, least=least)
    return Scene(
        {"data": scatter_panel(t, pair, layers)},
        By("reveal", [t("fit.line.hidden", total=total), shown]),
        stats=[
            Stat(t("fit.line.your_mse"), number(mse), "user", name="mse", answer=False),
            Stat(t("fit.line.best_mse"), once_revealed(number(shown_mse(fit))), "fit", name="best_mse"),
            Stat(t("fit.line.your_r2"), fixed(line_r2(fit, mse)), "user", name="r2", answer=False),
            Stat(t("fit.line.best_r2"), once_revealed(fixed(fit.r2)), "fit", name="best_r2"),
        ],
        formulas=[
            *equations(own.theta, ["x"], "user", pair.moments, mse),
            By("reveal", [line("\u00a0"), line(fitted_line_equation(pair))]),
        ],
    )
