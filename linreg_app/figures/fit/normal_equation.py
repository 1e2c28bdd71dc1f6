"""The normal equation, step by step, with the real numbers."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from linreg_app.figures.equations import rounded, shown_mse
from linreg_app.figures.layers import By
from linreg_app.figures.markup import Html, join, matrix, sub, sup, tag, tint
from linreg_app.figures.numbers import MOST_DIGITS, as_printed, count, fixed, number, subscript
from linreg_app.figures.scene import Board, Scene, Stat
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core.arrays import Array
from linreg_core.teaching.line import normal_system

STEPS = ("design", "gram", "products", "solve", "predict")
_ROWS_SHOWN = 5
_X = sub("X", "b")
_XT = sup(_X, "T")


def normal_equation_scene(t: Texts, data: Selection) -> Scene:
    """The player "step" moves through STEPS."""
    fit, top, more = data.fit, data.X[:_ROWS_SHOWN], data.rows > _ROWS_SHOWN
    design = np.column_stack([np.ones(len(top)), top])
    gram, products = normal_system(data.moments)
    (theta,), (digits,) = rounded(fit.theta, data.moments, shown_mse(fit))
    # Each step gets the digits with which a reader can work out the next.
    fitted = np.where(np.abs(fit.fitted) < 1e-13 * np.abs(fit.y).max(), 0, fit.fitted)[:_ROWS_SHOWN]
    theta = np.where(theta == 0, 0, fit.theta)
    digits = _digits_for(np.matmul, design, theta, result=fitted, digits=4, least=digits)
    solving = 5 if fit.aliased else _digits_for(np.linalg.solve, gram, products, result=theta, digits=digits)
    inverse = join(" = (", _XT, _X, sup(")", "−1"), _XT, "y =")
    solved = t("fit.normal.one_of_many") if fit.aliased else inverse
    work = {
        "design": _terms(
            (join(_X, " ="), _matrix(design, digits, more)),
            ("y =", _matrix(fit.y[:_ROWS_SHOWN], digits, more)),
        ),
        "gram": _terms((join(_XT, _X, " ="), _matrix(gram, solving))),
        "products": _terms((join(_XT, "y ="), _matrix(products, solving))),
        "solve": _terms((join(tint("fit", "θ"), solved), tint("fit", _matrix(theta, digits)))),
        "predict": _terms((join("ŷ = ", _X, tint("fit", "θ"), " ="), _matrix(fitted, 4, more))),
    }
    work["design"] = join(work["design"], _legend(t, data))
    style = "lx-steps lx-roomy" if len(theta) == 2 else "lx-steps"

    def board(now: int, shown: dict[str, Html]) -> Html:
        steps = (
            tag(
                "div",
                tag("div", f"{i + 1}. {t(f'fit.normal.steps.{name}')}", style="lx-title"),
                shown.get(name, "?"),
                style=_step_style(i, now),
            )
            for i, name in enumerate(STEPS)
        )
        return tag("div", *steps, style=style)

    boards = [board(now, work) for now in range(len(STEPS))]
    captions = [t(f"fit.normal.captions.{name}") for name in STEPS]
    if fit.aliased:
        captions[-2:] = [t("fit.normal.singular", names=t.listed(data.names[i] for i in fit.aliased))] * 2
    elif not fit.df_resid:
        captions[-1] = t("fit.normal.exact", rows=data.rows)
    return Scene(
        {"work": Board(By("step", boards), given=board(len(STEPS), {"design": work["design"]}))},
        By("step", captions),
        stats=[
            Stat(t("fit.normal.size"), f"{count(data.rows)} × {len(fit.theta)}", answer=False),
            Stat("R²", fixed(fit.r2), "fit", name="r2"),
        ],
    )


def _step_style(step: int, now: int) -> str:
    return "lx-now" if step == now else "lx-ahead" if step > now else ""


def _legend(t: Texts, data: Selection) -> Html:
    """What the columns are."""
    names = {f"x{subscript(i)}": name for i, name in enumerate(data.names, 1)} | {"y": data.y.short}
    named = [f"{symbol}: {name}" for symbol, name in names.items() if name != symbol]
    return tag("div", t.listed(named), style="lx-note")


def _digits_for(
    compute: Callable[..., Any],
    left: Array,
    right: Array,
    *,
    result: Array,
    digits: int,
    least: int = 4,
) -> int:
    """The fewest digits for `left` and `right` from which `compute` gives `result`, to its `digits`."""
    printed, negligible = np.vectorize(as_printed), 1e-6 * np.abs(result).max() * (result == 0)
    for tried in range(least, MOST_DIGITS):
        with suppress(np.linalg.LinAlgError):
            worked = compute(printed(left, tried), printed(right, tried))
            if ((printed(worked, digits) == printed(result, digits)) | (np.abs(worked) < negligible)).all():
                return tried
    return MOST_DIGITS


def _terms(*terms: tuple[str, Html]) -> Html:
    return tag("div", *(tag("span", tag("span", name), values) for name, values in terms), style="lx-terms")


def _matrix(values: Array, digits: int, more: bool = False) -> Html:
    """A vector stands as a column. The class tells the style sheet how wide it is, in tens of characters."""
    rows = values.reshape(len(values), -1).tolist()
    cells = [[number(value, digits) for value in row] for row in rows]
    width = sum(max(map(len, column)) + 2 for column in zip(*cells, strict=True))
    dots = [["⋮"] * len(cells[0])] if more else []
    return tag("span", matrix([*cells, *dots]), style=f"lx-width-{min(-(-width // 10), 9)}")
