"""Controls for a scene, each tied to the setting of its name. Read `.value` for the present choice."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from linreg_app.figures.numbers import number
from linreg_app.figures.scene import Choice, Player, Slider, Toggle
from linreg_app.texts import Texts
from linreg_app.ui import settings


def nearest(name: str, steps: np.ndarray, default: float, *, about_data: bool = False) -> float:
    """The setting, snapped to one of the rising `steps`."""
    slack = 1e-5 * np.abs(steps[[0, -1]])  # a link holds six digits
    value = settings.number(name, default, steps[0] - slack[0], steps[-1] + slack[1], about_data=about_data)
    return float(steps[np.abs(steps - value).argmin()])


def slider(
    name: str,
    label: str,
    values: ArrayLike,
    default: float,
    *,
    words: Callable[[float], str] = lambda value: number(value, 3),
    color: str = "data",
    about_data: bool = False,
) -> Slider:
    """A slider over rising `values`."""
    steps = np.asarray(values, float)
    position = int(steps.searchsorted(nearest(name, steps, default, about_data=about_data)))
    options = [settings.spell(step, digits=6) for step in steps.tolist()]
    return Slider(
        name,
        label,
        options,
        [words(step) for step in steps.tolist()],
        position,
        float(steps[position]),
        color,
    )


def free_slider(name: str, label: str, values: ArrayLike, value: float, color: str) -> Slider:
    """A slider for a value that gestures set too, so that it may lie between or beyond `values`."""
    steps = np.asarray(values, float).tolist()
    position = int(np.abs(np.subtract(steps, value)).argmin())
    options = [settings.spell(step) for step in steps]
    return Slider(
        name, label, options, [number(step) for step in steps], position, value, color, number(value)
    )


def player(labels: Sequence[str], per_second: float = 8.0) -> Player:
    """The scene's player, called "step". It opens at the end, where the whole run is in view."""
    last = len(labels) - 1
    return Player("step", labels, min(last, int(settings.number("step", last, 0, 1e9))), per_second)


def choice(
    name: str, label: str, options: Mapping[str, str], default: str | None = None, *, about_data: bool = False
) -> Choice:
    """`options` maps what the setting stores to what the reader sees."""
    keys = list(options)
    chosen = settings.choice(name, keys, default, about_data=about_data)
    return Choice(name, label, keys, list(options.values()), keys.index(chosen))


def toggle(name: str, label: str, default: bool = False, *, about_data: bool = False) -> Toggle:
    return Toggle(name, label, settings.flag(name, default, about_data=about_data))


def two_features(t: Texts, names: Sequence[str]) -> tuple[Choice, Choice]:
    """Two different features among `names`; a choice's value counts them from 1."""
    options = {str(i): name for i, name in enumerate(names, 1)}
    first = choice("across", t("app.across"), options, about_data=True)
    del options[first.value]
    return first, choice("up", t("app.up"), options, about_data=True)
