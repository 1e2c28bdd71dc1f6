"""r between every two columns, beside the scatter of the chosen two."""

from collections.abc import Sequence

import numpy as np

from linreg_app.figures.axes import Axis, plane, shorten
from linreg_app.figures.correlation.pearson import r_in_words
from linreg_app.figures.layers import Boxes, Labels, Layer, Line
from linreg_app.figures.numbers import fixed
from linreg_app.figures.scatter import data_points, scatter_panel
from linreg_app.figures.scene import Panel, Scene
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core.arrays import Array

MOST_COLUMNS = 20


def _short(r: float) -> str:
    """One long label would leave no room for any, yet only a perfect correlation may read 1.00."""
    text = fixed(r, 2)
    return text if len(text.lstrip("−")) <= 4 else ">0.99" if r > 0 else "<−0.99"


def matrix_scene(t: Texts, names: Sequence[str], r: Array, cell: tuple[int, int], pair: Selection) -> Scene:
    """`cell` holds the places of x and y among `names`."""
    down, across = np.indices(r.shape).reshape(2, -1).astype(float)
    values = r.ravel()
    colors = np.where(values < 0, "negative", "positive")
    shades = 0.03 + 0.5 * np.nan_to_num(np.abs(values))
    layers: list[Layer] = [
        Boxes(across - 0.48, down - 0.47, across + 0.48, down + 0.47, color=colors.tolist(), opacity=shades)
    ]
    texts = [_short(value) for value in values.tolist()]
    layers.append(Labels(across, down, texts, side="center", color="ink", halo=False, room=1, answer=True))
    corners = np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]]) * 0.48
    layers.append(Line(cell[0] + corners[0], cell[1] + corners[1], color="ink"))
    numbers, last = [(i, str(i + 1)) for i in range(len(names))], len(names) - 0.45
    ticks = [(i, f"{i + 1}. {shorten(name, 19)}") for i, name in enumerate(names)]
    figure = plane(
        Axis("", (-0.55, last), ticks=numbers, grid=False), Axis("", (last, -0.55), ticks=ticks, grid=False)
    )
    return Scene(
        {
            "matrix": Panel(
                figure,
                layers,
                t("correlation.matrix.alt"),
                t("correlation.matrix.heading"),
                on_click="pick_cell",
            ),
            "data": scatter_panel(
                t, pair, [data_points(t, pair)], title=f"r = {fixed(pair.pearson.r)}", title_is_answer=True
            ),
        },
        r_in_words(t, pair),
        columns=(3, 2),
    )
