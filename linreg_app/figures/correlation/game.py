"""Guess the r."""

from linreg_app.figures.numbers import UNDEFINED, fixed, number
from linreg_app.figures.scatter import data_points, scatter_panel, straight_line
from linreg_app.figures.scene import Scene, Stat
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core.teaching.association import grade_guess


def game_scene(t: Texts, pair: Selection, round_number: int, miss: float | None, mean_miss: float) -> Scene:
    """`miss` is None until this round's guess is checked."""
    answer = [] if miss is None else [straight_line(pair, pair.fit.theta, color="fit")]
    r = "?" if miss is None else fixed(pair.pearson.r, 2)
    missed = UNDEFINED if miss is None else number(miss, 6)
    finding = "ask" if miss is None else grade_guess(miss)
    return Scene(
        {"data": scatter_panel(t, pair, [data_points(t, pair), *answer])},
        t(f"correlation.guess.{finding}", r=r, miss=missed),
        stats=[
            Stat(t("correlation.guess.round"), str(round_number), name="round", answer=False),
            Stat(t("correlation.pearson"), r, "data", name="r"),
            Stat(t("correlation.guess.miss"), missed, "user", name="miss"),
            Stat(t("correlation.guess.mean_miss"), fixed(mean_miss, 2), name="mean_miss"),
        ],
    )
