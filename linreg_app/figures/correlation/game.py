"""Guess the r."""

from linreg_app.figures.numbers import UNDEFINED, fixed
from linreg_app.figures.scatter import data_points, scatter_panel, straight_line
from linreg_app.figures.scene import Scene, Stat
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts


def game_scene(t: Texts, pair: Selection, round_number: int, miss: float | None, mean_miss: float) -> Scene:
    """`miss` is None until this round's guess is checked."""
    answer = [] if miss is None else [straight_line(pair, pair.fit.theta, color="fit")]
    if miss is None:
        caption = t("correlation.guess.ask")
    else:
        grade = "sharp" if miss <= 0.05 else "close" if miss <= 0.15 else "far"
        caption = t(f"correlation.guess.{grade}", r=fixed(pair.pearson.r, 2), miss=fixed(miss, 2))
    return Scene(
        {"data": scatter_panel(t, pair, [data_points(t, pair), *answer])},
        caption,
        stats=[
            Stat(t("correlation.guess.round"), str(round_number)),
            Stat(t("correlation.pearson"), "?" if miss is None else fixed(pair.pearson.r, 2), "data"),
            Stat(t("correlation.guess.miss"), UNDEFINED if miss is None else fixed(miss, 2), "user"),
            Stat(t("correlation.guess.mean_miss"), fixed(mean_miss, 2)),
        ],
    )
