"""Pearson's r: the scatter, covariance, a gallery, the matrix and a game."""

from dataclasses import replace

import numpy as np

from linreg_app.figures.code import correlation as code
from linreg_app.figures.correlation.gallery import exhibits_scene, simpson_scene
from linreg_app.figures.correlation.matrix import MOST_COLUMNS, matrix_scene
from linreg_app.figures.correlation.pearson import covariance_scene, pearson_scene
from linreg_app.figures.scene import Control, Gesture, Scene
from linreg_app.figures.squares import shapes_remark
from linreg_app.figures.variables import Selection
from linreg_app.tables.examples import GENERATED
from linreg_app.texts import Texts
from linreg_app.ui import chosen, controls, editing, page, recipe, settings
from linreg_app.ui.lessons import exhibits, guessing
from linreg_core import correlation_matrix

ROOM = settings.OneOf("room")


def point_controls(t: Texts, pair: Selection) -> list[Control]:
    if chosen.source() != GENERATED or set(chosen.columns()) != {"x", "y"}:
        return []
    r = round(float(np.nan_to_num(pair.pearson.r)), 2 + 4 * recipe.R.is_set())
    steps = np.arange(-100, 101) / 100
    slider = controls.free_slider(recipe.R, t("correlation.set_r"), steps, r, "data", (-1, 1))
    return [replace(slider, answer=True)]


def scatter(t: Texts) -> Scene:
    pair = chosen.pair(t, varying=False)
    return replace(
        pearson_scene(t, pair),
        controls=point_controls(t, pair),
        hint=editing.hint(t, pair),
        code=lambda: code.pearson(pair),
    )


def covariance(t: Texts) -> Scene:
    pair = chosen.pair(t, varying=False)
    return replace(
        covariance_scene(t, pair),
        controls=point_controls(t, pair),
        hint=t.join(editing.hint(t, pair), shapes_remark(t, pair)),
        code=lambda: code.covariance(pair),
    )


def gallery(t: Texts) -> Scene:
    rooms = {name: t(f"correlation.gallery.rooms.{name}") for name in ("kinds", "anscombe", "simpson")}
    room = controls.choice(ROOM, t("correlation.gallery.room"), rooms)
    if room.value == "simpson":
        pooled, pairs = exhibits.penguin_bills(t)
        scene = simpson_scene(t, pooled, pairs)
    else:
        pairs = exhibits.kinds(t) if room.value == "kinds" else exhibits.quartet(t)
        scene = exhibits_scene(t, pairs, t(f"correlation.gallery.captions.{room.value}"))
    return replace(
        scene,
        controls=[room],
        formulas=[t(f"correlation.gallery.about.{room.value}")],
        code=lambda: code.groups(list(pairs.values()), pooled=room.value == "simpson"),
    )


def matrix_columns() -> list[str]:
    """x, y and the first usable columns, in the file's order."""
    data = chosen.dataset()
    kept = list(dict.fromkeys([data.x, data.y, *data.usable]))[: MOST_COLUMNS - 2]
    return [name for name in data.numeric if name in kept or name in chosen.columns()]


def matrix(t: Texts) -> Scene:
    pair, data, columns = chosen.pair(t, varying=False), chosen.dataset(), matrix_columns()
    r = data.memo(("matrix", *columns), lambda: correlation_matrix(np.array([*map(data.values, columns)]).T))
    x, y = map(columns.index, chosen.columns())
    scene = matrix_scene(t, [data.label(t, name) for name in columns], r, (x, y), pair)
    cut = t("correlation.matrix.cut", shown=len(columns)) if set(data.usable) - set(columns) else ""
    return replace(scene, hint=t.join(cut, pair.remarks(t)), code=lambda: code.pearson(pair))


def pick_cell(click: Gesture) -> None:
    columns = matrix_columns()
    x, y = (columns[int(np.clip(round(place), 0, len(columns) - 1))] for place in (click.x, click.y))
    if x != y:
        settings.update({chosen.X.name: x, chosen.Y.name: y})


VIEWS = (
    page.View(
        "scatter",
        scatter,
        r"r=\frac{\mathrm{Cov}(x,y)}{\sigma_x\,\sigma_y},\qquad -1\le r\le 1",
        {
            "curve": {"data": GENERATED, "shape": "curve", "noise": "0.25", "rows": "200"},
            "outlier": {"data": "anscombe", "x": "x4", "y": "y4"},
            "many": {"data": GENERATED, "rows": "5000", "r": "0.06"},
        },
    ),
    page.View(
        "covariance",
        covariance,
        r"\mathrm{Cov}(x,y)=\frac{1}{m-1}\sum_{i=1}^{m}(x_i-\mu_x)(y_i-\mu_y)",
        {"few": {"data": GENERATED, "rows": "6"}, "cancel": {"data": GENERATED, "rows": "20", "r": "0"}},
    ),
    page.View(
        "gallery",
        gallery,
        r"y=p\,x\qquad\qquad y=a+b\,x+\varepsilon",
        {"anscombe": {"room": "anscombe"}, "simpson": {"room": "simpson"}},
    ),
    page.View(
        "matrix",
        matrix,
        r"r_{jk}=\frac{\mathrm{Cov}(x_j,x_k)}{\sigma_j\,\sigma_k}",
        {"longley": {"data": "longley"}, "diabetes": {"data": "diabetes", "x": "hdl", "y": "tch"}},
        {"pick_cell": pick_cell},
    ),
    page.View(
        "guess",
        guessing.scene,
        r"r^2=R^2",
        {"few": {"points": "8"}, "many": {"points": "600"}},
        {"check": guessing.check},
    ),
)
