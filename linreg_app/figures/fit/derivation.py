"""From the squared error to the normal equation. The player "step" uncovers a line at a time."""

from dataclasses import astuple

from linreg_app.figures.layers import By
from linreg_app.figures.markup import Html, join, line, matrix, sub, sup, tag, tint
from linreg_app.figures.numbers import MOST_DIGITS, as_printed, count, number, signed
from linreg_app.figures.scene import Board, Scene
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core.teaching.derivation import Sums, sums_of

LINES = ("sum", "vectors", "expand", "gradient", "zero", "solve")
_X = sub("X", "b")
_XT, _THETA_T = sup(_X, "T"), sup("θ", "T")
_GRAM, _XTY = tint("data", _XT, _X), tint("user", _XT, "y")
_SYMBOLS = (
    join("S(θ) = Σ (", sub("y", "i"), " − ", sub("ŷ", "i"), ")²"),
    join("= (y − ", _X, "θ", sup(")", "T"), "(y − ", _X, "θ)"),
    join("= ", _THETA_T, _GRAM, "θ − 2", _THETA_T, _XTY, " + ", sup("y", "T"), "y"),
    join("∇S = 2", _GRAM, "θ − 2", _XTY),
    join(_GRAM, "θ = ", _XTY),
    join("θ = (", _GRAM, sup(")", "−1"), _XTY),
)


def derivation_scene(t: Texts, pair: Selection) -> Scene:
    theta, sums = pair.fit.theta.tolist(), sums_of(pair.moments)
    digits = digits_to_solve(pair)
    numbers = _numbers(pair, _printed(sums, digits or MOST_DIGITS), theta)
    boards = [
        tag(
            "div",
            *(
                tag(
                    "div",
                    tag("div", tint("muted", f"{i + 1}.\u2002"), symbols),
                    tag("div", values),
                    style="lx-current" if i == now else "lx-later" if i > now else "",
                )
                for i, (symbols, values) in enumerate(zip(_SYMBOLS, numbers, strict=True))
            ),
            style="lx-derivation",
        )
        for now in range(len(LINES))
    ]
    first = tag("div", tag("div", _SYMBOLS[0]), tag("div", numbers[0]))
    unworked = tag("div", first, *[tag("div", "?")] * (len(LINES) - 1), style="lx-derivation")
    captions = [t(f"fit.derivation.lines.{name}") for name in LINES]
    if digits is None:
        captions[-1] = t.join(captions[-1], t("fit.derivation.too_few_digits"))
    legend = [f"x: {pair.x.short}", f"y: {pair.y.short}", f"m = {count(pair.rows)}"]
    return Scene(
        {"work": Board(By("step", boards), given=unworked)},
        By("step", captions),
        formulas=[join(*(line(text) for text in legend if text not in ("x: x", "y: y")))],
    )


def _printed(sums: Sums, digits: int) -> Sums:
    """Large sums are written out to the unit, so they are rounded no further."""
    whole = 10 ** (digits - 1), 10**MOST_DIGITS
    return Sums(
        *(round(v) if whole[0] <= abs(v) < whole[1] else as_printed(v, digits) for v in astuple(sums))
    )


def digits_to_solve(pair: Selection) -> int | None:
    """The fewest with which the printed system has the printed solution, if any are enough."""
    theta, sums = pair.fit.theta.tolist(), sums_of(pair.moments)
    for digits in range(4, MOST_DIGITS + 1):
        solved = _printed(sums, digits).solve()
        if solved and all(number(a) == number(b) for a, b in zip(solved, theta, strict=True)):
            return digits
    return None


def _numbers(pair: Selection, sums: Sums, theta: list[float]) -> list[Html]:
    def plain(value: float) -> str:
        return number(value, MOST_DIGITS)

    def term(role: str, value: float, factor: str = "") -> Html:
        return join(" ", tint(role, signed(value, MOST_DIGITS).replace(" ", "\u00a0")), factor)

    rows, more = list(zip(pair.x.values[:2].tolist(), pair.y.values[:2].tolist(), strict=True)), pair.rows > 2
    squares = [f"({number(y, 5)} − θ₀ {signed(-x, 5)}θ₁)²" for x, y in rows]
    design = matrix([*(["1", number(x, 5)] for x, _ in rows), *[["⋮", "⋮"]] * more])
    targets = matrix([*([number(y, 5)] for _, y in rows), *[["⋮"]] * more])
    gram = tint("data", matrix([[plain(sums.m), plain(sums.x)], [plain(sums.x), plain(sums.xx)]]))
    right, unknown = tint("user", matrix([[plain(sums.y)], [plain(sums.xy)]])), matrix([["θ₀"], ["θ₁"]])
    return [
        join(" + ".join([*squares, *["…"] * more])),
        join("y − ", _X, "θ =", targets, "−", design, unknown),
        join(
            tint("data", plain(sums.m)),
            "θ₀²",
            term("data", 2 * sums.x, "θ₀θ₁"),
            term("data", sums.xx, "θ₁²"),
            term("user", -2 * sums.y, "θ₀"),
            term("user", -2 * sums.xy, "θ₁"),
            term("ink", sums.yy),
        ),
        join(
            *(
                line(
                    f"∂S/∂{name} = ",
                    tint("data", plain(2 * a)),
                    "θ₀",
                    term("data", 2 * b, "θ₁"),
                    term("user", -2 * c),
                )
                for name, a, b, c in (("θ₀", sums.m, sums.x, sums.y), ("θ₁", sums.x, sums.xx, sums.xy))
            )
        ),
        join(gram, unknown, "=", right),
        join(unknown, "=", tint("fit", matrix([[number(value)] for value in theta]))),
    ]
