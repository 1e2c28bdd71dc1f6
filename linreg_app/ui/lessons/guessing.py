"""The state of the guess-the-r game, kept in settings so that a link resumes it."""

import secrets
from dataclasses import replace

import numpy as np

from linreg_app.figures.code import correlation as code
from linreg_app.figures.correlation.game import game_scene
from linreg_app.figures.numbers import fixed, in_full
from linreg_app.figures.scene import Button, Gesture, Scene
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_app.ui import controls, language, settings
from linreg_app.ui.lessons import exhibits

_MOST_ROUNDS = 10**6

GAME = settings.Number("game", 0, 0, 10**6, outlasts_presets=True)
ROUND = settings.Number("round", 1, 1, _MOST_ROUNDS, outlasts_presets=True)
GUESS = settings.Number("guess", 0, -1, 1, outlasts_presets=True)
# The last round checked, its miss, how many were checked, and the sum of their misses.
SCORE = settings.Numbers("score", 4, 0, 1e7, outlasts_presets=True)
POINTS = settings.Number("points", 60, 5, 1000)


def _pair(t: Texts) -> Selection:
    if not any(setting.is_set() for setting in (GAME, ROUND, GUESS, SCORE)):
        GAME.set(str(1 + secrets.randbelow(9999)))
    return exhibits.mystery(t, int(GAME.get()) * _MOST_ROUNDS + int(ROUND.get()), int(POINTS.get()))


def scene(t: Texts) -> Scene:
    pair, number = _pair(t), int(ROUND.get())
    checked, miss, rounds, misses = SCORE.get() or (0, 0, 0, 0)
    done = checked == number
    guess = controls.slider(
        GUESS,
        t("correlation.guess.yours"),
        np.arange(-100, 101) / 100,
        words=lambda r: fixed(r, 2) if r == round(r, 2) else in_full(r),
        color="user",
    )
    if done:
        changes = {ROUND.name: str(number % _MOST_ROUNDS + 1), GUESS.name: None}
        buttons = [Button(t("correlation.guess.next"), changes, primary=True)]
    else:
        buttons = [Button(t("correlation.guess.check"), gesture="check", primary=True)] * GUESS.is_set()
    return replace(
        game_scene(t, pair, number, miss if done else None, misses / rounds if rounds else np.nan),
        controls=[replace(guess, locked=done), *buttons],
        code=(lambda: code.pearson(pair)) if done else None,
    )


def check(_: Gesture) -> None:
    checked, _miss, rounds, misses = SCORE.get() or (0, 0, 0, 0)
    if checked != int(ROUND.get()) and GUESS.is_set():
        miss = abs(GUESS.get() - round(_pair(language.texts()).pearson.r, 2))
        SCORE.set(settings.spell(int(ROUND.get()), miss, rounds + 1, misses + miss, digits=7))
