"""Gradient descent as four steps, repeated. The player "step" goes through them one at a time."""

import operator

import numpy as np

from linreg_app.figures.descent.landscape import Landscape, trail
from linreg_app.figures.layers import By, Segments
from linreg_app.figures.markup import Html, join, line, tag, tint
from linreg_app.figures.numbers import bracketed, enough_digits, number
from linreg_app.figures.scene import Board, Scene, Stat
from linreg_app.texts import Texts
from linreg_core import Descent, Loss
from linreg_core.arrays import Array
from linreg_core.teaching.regimes import ending

STEPS = ("gradient", "distance", "test", "update")
_NAMES = ("θ₀", "θ₁")


def player_positions(run: Descent) -> list[tuple[int, int]]:
    """(round, step) for each position of the player. The last round ends at its test."""
    return [(turn, step) for turn in range(run.steps + 1) for step in range(len(STEPS))][:-1]


def procedure_scene(t: Texts, loss: Loss, land: Landscape, run: Descent, rate: float, tol: float) -> Scene:
    gradients, positions = loss.gradient(run.path), player_positions(run)
    turns, steps = np.transpose(positions)
    reached = turns + (steps == len(STEPS) - 1)
    titles = [
        tag("div", f"{i}. {t(f'descent.procedure.steps.{name}')}", style="lx-title")
        for i, name in enumerate(STEPS, 1)
    ]
    work = [
        _round(t, theta, gradient, rate, tol) for theta, gradient in zip(run.path, gradients, strict=True)
    ]
    boards = [
        tag(
            "div",
            *(
                tag(
                    "div", title, numbers, style="lx-current" if i == step else "lx-later" if i > step else ""
                )
                for i, (title, numbers) in enumerate(zip(titles, work[turn], strict=True))
            ),
            style="lx-procedure",
        )
        for turn, step in positions
    ]
    tips = np.where(((steps == 1) | (steps == 2))[:, None], (run.path - rate * gradients)[turns], np.nan)
    x0, y0, x1, y1 = (By("step", values) for values in (*run.path[turns].T, *tips.T))
    layers = [
        trail(run.path[reached]),
        Segments(x0, y0, x1, y1, color="ink", width=2, arrow=True),
    ]
    captions = [t(f"descent.procedure.captions.{STEPS[step]}") for _, step in positions]
    captions[-1] = t(f"descent.procedure.ends.{ending(loss, run)}", steps=run.steps)
    unworked = tag("div", *(tag("div", title, line("?")) for title in titles), style="lx-procedure")
    return Scene(
        {
            "steps": Board(By("step", boards), given=unworked),
            "map": land.map(t, layers, on_click="set_start"),
        },
        By("step", captions),
        stats=[
            Stat(
                t("descent.loss"),
                By("step", [number(value) for value in run.losses[reached].tolist()]),
                "user",
                name="loss",
            ),
            Stat(t("descent.least"), number(loss.minimum_value), "fit", name="least"),
        ],
    )


def _round(t: Texts, theta: Array, gradient: Array, rate: float, tol: float) -> list[Html]:
    """The numbers of the four steps."""
    slopes, products, tests, updates = [], [], [], []
    for name, value, slope in zip(_NAMES, theta.tolist(), gradient.tolist(), strict=True):
        distance, digits = rate * slope, enough_digits(operator.mul, rate, slope)
        slopes.append(line(f"∂J/∂{name} = {number(slope, digits)}"))
        products.append(line(f"{number(rate, digits)} × {bracketed(slope, digits)} = {number(distance)}"))
        tests.append(f"{number(abs(distance))} {'<' if abs(distance) < tol else '≥'} {number(tol)}")
        digits = enough_digits(operator.sub, value, distance)
        sum_ = f"{name} ← {number(value, digits)} − {bracketed(distance, digits)} = "
        updates.append(line(sum_, tint("user", number(value - distance))))
    verdict = t(
        "descent.procedure.stop" if np.abs(rate * gradient).max() < tol else "descent.procedure.go_on"
    )
    return [join(*slopes), join(*products), line(t.listed(tests), " → ", verdict), join(*updates)]
