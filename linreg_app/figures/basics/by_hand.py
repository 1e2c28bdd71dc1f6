"""The worksheet for the slope, a row for each point. The player "step" adds the rows one at a time."""

from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from linreg_app.figures.layers import Boxes, By, Layer, Points, Rule
from linreg_app.figures.markup import Html, fraction, join, line, sub, table, tint
from linreg_app.figures.numbers import MOST_DIGITS, bracketed, enough_digits, number
from linreg_app.figures.scatter import data_points, scatter_panel, straight_line
from linreg_app.figures.scene import Board, Scene, Words
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core.teaching.by_hand import Worksheet, worksheet

MOST_ROWS = 200
_ROWS_IN_VIEW = 12  # counting those that stand for more
_ROLES = {"up": "positive", "down": "negative", "neither": "muted"}
_SXY, _SXX = sub("S", "xy"), sub("S", "xx")


def by_hand_scene(t: Texts, pair: Selection) -> Scene:
    """Step 0 has the means alone, step i adds row i, and the last step has the sums and the line."""
    sheet, rows = worksheet(pair.x.values, pair.y.values, number), pair.rows
    x, y = pair.x.values, pair.y.values
    x_mean, y_mean = float(sheet.x_mean), float(sheet.y_mean)
    roles = [_ROLES[sheet.leaning(row)] for row in range(rows)]
    now_x, now_y = (By("step", np.r_[np.nan, values, np.nan]) for values in (x, y))
    now_role, finished = By("step", ["ink", *roles, "ink"]), By("step", [False] * (rows + 1) + [True])
    layers: list[Layer] = [
        Rule("x", x_mean, "x̄", color="muted"),
        Rule("y", y_mean, "ȳ", color="muted"),
        Boxes(x_mean, y_mean, now_x, now_y, color=now_role, opacity=0.22, outline=True),
        straight_line(pair, pair.fit.theta, color="fit", visible=finished, answer=True),
        data_points(t, pair, on_pick="pick_row"),
        Points(now_x, now_y, shape="ring", size=9, color=now_role),
    ]
    columns = [_written(column) for column in (sheet.x, sheet.y, sheet.dx, sheet.dy)]
    *products, sxy = _written([*sheet.products, sheet.sxy])
    *squares, sxx = _written([*sheet.squares, sheet.sxx])
    cells = [
        [str(row), *values, tint(role, product), square]
        for row, *values, role, product, square in zip(
            pair.row_numbers.tolist(), *columns, roles, products, squares, strict=True
        )
    ]
    captions = [
        t(
            f"basics.hand.{sheet.leaning(i)}",
            row=row[0],
            dx=_factor(row[3]),
            dy=_factor(row[4]),
            product=products[i],
        )
        for i, row in enumerate(cells)
    ]
    means = line(f"x̄ = {_written([sheet.x_mean])[0]},\u2003ȳ = {_written([sheet.y_mean])[0]}")
    ending = t("basics.hand.end", sxy=sxy, sxx=sxx, slope=number(sheet.slope))
    formulas: list[Words] = [means, By("step", [""] * (rows + 1) + [_ending(t, pair, sheet, sxy, sxx)])]
    sheets = [_sheet(t, cells, step, sxy, sxx) for step in range(rows + 2)]
    return Scene(
        {
            "data": scatter_panel(t, pair, layers),
            "sheet": Board(By("step", sheets), given=table(_header(t), [*map(_unworked, cells)])),
        },
        By("step", [t("basics.hand.start"), *captions, ending]),
        formulas=formulas,
        columns=(1, 1.25),
        lead="sheet",
    )


def _sheet(t: Texts, cells: list[list[str]], step: int, sxy: str, sxx: str) -> Html:
    """The rows around this step's, with those ahead left to be worked out."""
    size = len(cells) if len(cells) <= _ROWS_IN_VIEW else _ROWS_IN_VIEW - 2
    first = int(np.clip(step - size // 2, 0, len(cells) - size))
    shown = [row if i < step else _unworked(row) for i, row in enumerate(cells[first : first + size], first)]
    above, below = ([["⋮"] + [""] * 6] * cut for cut in (first > 0, first + size < len(cells)))
    totals = [tint("fit", total) if step > len(cells) else "?" for total in (sxy, sxx)]
    body = [*above, *shown, *below, ["Σ", "", "", "", "", *totals]]
    return table(_header(t), body, len(body) - 1 if step > len(cells) else step - 1 - first + len(above))


def _header(t: Texts) -> list[str]:
    return [t("basics.hand.row"), "x", "y", "x − x̄", "y − ȳ", t("basics.hand.product"), "(x − x̄)²"]


def _unworked(row: list[str]) -> list[str]:
    return [*row[:3], "", "", "", ""]


def _ending(t: Texts, pair: Selection, sheet: Worksheet, sxy: str, sxx: str) -> Html:
    slope, x_mean, y_mean = sheet.slope, float(sheet.x_mean), float(sheet.y_mean)
    result = tint("fit", number(slope))
    lines = [line(t("fit.slope"), " = ", fraction(_SXY, _SXX), " = ", fraction(sxy, sxx), " = ", result)]
    r, sd_y, sd_x = pair.pearson.r, pair.pearson.sd_y, pair.pearson.sd_x
    if sd_y:
        digits = enough_digits(lambda r, up, across: r * up / across, r, sd_y, sd_x)
        symbols, numbers = (
            fraction(sub("σ", "y"), sub("σ", "x")),
            fraction(number(sd_y, digits), number(sd_x, digits)),
        )
        lines.append(line("= r ·", symbols, f" = {number(r, digits)} ×", numbers, " = ", result))
    digits = enough_digits(lambda b: y_mean - b * x_mean, slope)
    worked = (
        f"= {number(y_mean, MOST_DIGITS)} − {bracketed(slope, digits)} × {bracketed(x_mean, MOST_DIGITS)} = "
    )
    return join(
        *lines,
        line(t("basics.hand.intercept")),
        line(worked, tint("fit", number(y_mean - slope * x_mean))),
    )


def _written(column: Sequence[Decimal]) -> list[str]:
    """Exactly, and with the same decimals down the column unless that would take too many."""
    decimals = max(0, *(-int(value.normalize().as_tuple().exponent) for value in column))
    if decimals > 9 or max(map(abs, column)) >= 10**MOST_DIGITS:
        return [number(float(value), MOST_DIGITS) for value in column]
    return [f"{value:z,.{decimals}f}".replace("-", "−") for value in column]


def _factor(written: str) -> str:
    return f"({written})" if written.startswith("−") else written
