"""The normal equation, step by step, with the real numbers."""

from collections.abc import Iterable

import numpy as np

import linreg_core as core
from linreg_app.figures.layers import By
from linreg_app.figures.markup import Html, join, line, matrix, sub, sup, tag, tint
from linreg_app.figures.numbers import count, fixed, number, subscript
from linreg_app.figures.scene import Board, Scene, Stat
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core.arrays import Array

STEPS = ("design", "gram", "pull", "solve", "predict")
_ROWS_SHOWN = 5
_X = sub("X", "b")
_XT = sup(_X, "T")


def normal_equation_scene(t: Texts, data: Selection) -> Scene:
    """The player "step" moves through STEPS."""
    fit, loss = data.fit, core.quadratic_loss(data.moments)
    top = data.X[:_ROWS_SHOWN]
    more = data.rows > _ROWS_SHOWN
    y = _matrix(data.y.values[:_ROWS_SHOWN, None], more)
    gram, pull = _matrix(loss.hessian * data.rows), _matrix(loss.pull[:, None] * data.rows)
    theta = tint("fit", _matrix(fit.theta[:, None]))
    inverse = join(" = (", _XT, _X, sup(")", "−1"), _XT, "y =")
    solved = t("fit.normal.one_of_many") if fit.aliased else inverse
    work = {
        "design": _terms(
            join(_X, " =", _matrix(np.column_stack([np.ones(len(top)), top]), more)), join("y =", y)
        ),
        "gram": _terms(join(_XT, _X, " =", gram)),
        "pull": _terms(join(_XT, "y =", pull)),
        "solve": _terms(join(tint("fit", "θ"), solved, theta)),
        "predict": _terms(join("ŷ = ", _X, tint("fit", "θ"), " =", _matrix(fit.predict(top)[:, None], more))),
    }
    steps = [
        join(tag("div", f"{i}. {t(f'fit.normal.steps.{name}')}", style="lx-title"), work[name])
        for i, name in enumerate(STEPS, 1)
    ]
    boards = [
        tag(
            "div",
            *(tag("div", step, style=_step_style(i, now)) for i, step in enumerate(steps)),
            style="lx-steps",
        )
        for now in range(len(steps))
    ]
    captions = [t(f"fit.normal.captions.{name}") for name in STEPS]
    if fit.aliased:
        captions[-2:] = [t("fit.normal.singular", names=t.listed(data.names[i] for i in fit.aliased))] * 2
    elif not fit.df_resid:
        captions[-1] = t("fit.normal.exact", rows=data.rows)
    return Scene(
        {"work": Board(By("step", boards))},
        By("step", captions),
        stats=[
            Stat(t("fit.normal.size"), f"{count(data.rows)} × {len(fit.theta)}"),
            Stat("R²", fixed(fit.r2), "fit"),
        ],
        formulas=[join(*_legend(data))],
    )


def _step_style(step: int, now: int) -> str:
    return "lx-now" if step == now else "lx-ahead" if step > now else ""


def _legend(data: Selection) -> Iterable[Html]:
    for i, name in enumerate(data.names, 1):
        if name != f"x{subscript(i)}":
            yield line(tint("muted", f"x{subscript(i)}: "), name)


def _terms(*terms: Html) -> Html:
    return tag("div", *(tag("span", term) for term in terms), style="lx-terms")


def _matrix(values: Array, more: bool = False) -> Html:
    cells = [[number(value, 5) for value in row] for row in values.tolist()]
    return matrix([*cells, ["⋮"] * values.shape[1]] if more else cells)
