"""The scatter of y against x, and lines through it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_app.figures.axes import Span, plane
from linreg_app.figures.equations import fitted_equation
from linreg_app.figures.layers import By, Layer, Line, Points
from linreg_app.figures.markup import Html
from linreg_app.figures.numbers import count
from linreg_app.figures.scene import Panel
from linreg_app.figures.variables import MOST_DRAWN, Selection
from linreg_app.texts import Texts


def dot_style(rows: int) -> dict[str, Any]:
    """Smaller and fainter as points crowd."""
    size, opacity = (5.0, 0.85) if rows <= 120 else (3.5, 0.6) if rows <= 1500 else (1.4, 0.5)
    return {"size": size, "opacity": opacity}


def is_editable(pair: Selection) -> bool:
    return pair.rows <= MOST_DRAWN


def data_points(t: Texts, pair: Selection, *, editable: bool = False, **style: Any) -> Points:
    rows = pair.drawn
    if editable and is_editable(pair):
        style |= {"on_drag": "move_point", "on_remove": "remove_point"}
    return Points(
        pair.x.values[rows],
        pair.y.values[rows],
        tip=t("app.rows.tip"),
        tip_values=pair.row_numbers[rows],
        ids=pair.row_numbers[rows],
        **dot_style(len(rows)) | style,
    )


def scatter_panel(
    t: Texts, pair: Selection, layers: Sequence[Layer], y_span: Span | None = None, **more: Any
) -> Panel:
    alt = t("app.scatter_alt", x=pair.x.name, y=pair.y.name, rows=count(pair.rows))
    return Panel(plane(pair.x.axis(), pair.y.axis(y_span)), layers, alt, **more)


def fitted_line_equation(pair: Selection) -> Html:
    return fitted_equation(pair.fit, ["x"], pair.moments)


def straight_line(
    pair: Selection, thetas: ArrayLike, by: str | tuple[str, ...] | None = None, **style: Any
) -> Line:
    """ŷ = θ₀ + θ₁·x across the panel; with `by`, one θ for each position of those controls."""
    ends, thetas = np.array(pair.x.span), np.asarray(thetas)
    heights = thetas[..., :1] + thetas[..., 1:2] * ends
    return Line(ends, By(by, heights) if by else heights, **style)
