"""Small scatters that show what r can and cannot see."""

from collections.abc import Mapping

import numpy as np

from linreg_app.figures.layers import Layer, Line, Points, Shape, series_color
from linreg_app.figures.numbers import fixed
from linreg_app.figures.scatter import data_points, scatter_panel, straight_line
from linreg_app.figures.scene import Panel, Scene
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts

_SHAPES: tuple[Shape, ...] = ("dot", "ring", "diamond")


def _exhibit(t: Texts, name: str, pair: Selection) -> Panel:
    layers = [data_points(t, pair, size=3.5), straight_line(pair, pair.fit.theta, color="fit", width=1.5)]
    return scatter_panel(
        t, pair, layers, title=f"{name}: r = {fixed(pair.pearson.r, 2)}", title_is_answer=True
    )


def exhibits_scene(t: Texts, pairs: Mapping[str, Selection], caption: str) -> Scene:
    """The pairs under their names, in two rows."""
    panels = {f"pair{i}": _exhibit(t, name, pair) for i, (name, pair) in enumerate(pairs.items())}
    names, half = list(panels), len(panels) // 2
    return Scene(panels, caption, grid=[" ".join(names[:half]), " ".join(names[half:])])


def simpson_scene(t: Texts, pooled: Selection, groups: Mapping[str, Selection]) -> Scene:
    layers: list[Layer] = []
    for i, (name, group) in enumerate(groups.items()):
        ends = np.array([group.x.values.min(), group.x.values.max()])
        label = f"{name}: r = {fixed(group.pearson.r, 2)}"
        layers.append(
            Points(
                group.x.values,
                group.y.values,
                size=3,
                shape=_SHAPES[i % len(_SHAPES)],
                color=series_color(i),
                opacity=0.65,
                name=label,
            )
        )
        layers.append(Line(ends, group.fit.predict(ends[:, None]), color=series_color(i)))
    return Scene(
        {
            "pooled": _exhibit(t, t("correlation.gallery.pooled"), pooled),
            "groups": scatter_panel(t, pooled, layers, title=t("correlation.gallery.by_species")),
        },
        t("correlation.gallery.captions.simpson", r=fixed(pooled.pearson.r, 2)),
    )
