"""The state of the guess-the-r game, kept in settings so that a link resumes it."""

from dataclasses import replace

import numpy as np

from linreg_app.figures.correlation.game import game_scene
from linreg_app.figures.numbers import fixed
from linreg_app.figures.scene import Button, Gesture, Scene, Slider
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_app.ui import controls, settings
from linreg_app.ui.lessons import exhibits


def _round() -> int:
    return int(settings.number("round", 1, 1, 1e6))


def _pair(t: Texts) -> Selection:
    return exhibits.mystery(t, _round(), int(settings.number("points", 60, 5, 1000)))


def _guess(t: Texts) -> Slider:
    steps = np.arange(-100, 101) / 100
    return controls.slider(
        "guess", t("correlation.guess.yours"), steps, 0, words=lambda r: fixed(r, 2), color="user"
    )


def _score() -> tuple[float, ...]:
    """The last round checked, its miss, how many were checked, and the sum of their misses."""
    return settings.numbers("score", 4, 0, 1e7) or (0, 0, 0, 0)


def scene(t: Texts) -> Scene:
    checked, miss, rounds, misses = _score()
    done = checked == _round()
    board = game_scene(t, _pair(t), _round(), miss if done else None, misses / rounds if rounds else np.nan)
    if done:
        button = Button(
            t("correlation.guess.next"), {"round": str(_round() + 1), "guess": None}, primary=True
        )
    else:
        button = Button(t("correlation.guess.check"), gesture="check", primary=True)
    return replace(board, controls=[_guess(t), button])


def check(_: Gesture) -> None:
    t = settings.texts()
    checked, _miss, rounds, misses = _score()
    if checked != _round():
        miss = abs(_guess(t).value - _pair(t).pearson.r)
        settings.update(
            {"score": settings.spell(_round(), round(miss, 2), rounds + 1, misses + miss, digits=6)}
        )
