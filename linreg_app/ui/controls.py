"""Controls for a scene, each tied to a setting. Read `.value` for the present choice."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from linreg_app.figures.numbers import MOST_DIGITS, number, percent
from linreg_app.figures.scene import PLAYER, Choice, Entry, Fields, Player, Slider, Toggle
from linreg_app.ui import settings, widgets

_END = "end"
_GRID_DIGITS = 6  # of a slider's own positions, in a link
STEP = settings.Number(PLAYER, low=0, scope=widgets.TAB)


def _short(value: float) -> str:
    return number(value, 3)


def slider(
    setting: settings.Number,
    label: str,
    values: ArrayLike,
    default: float | None = None,
    *,
    words: Callable[[float], str] = _short,
    color: str = "data",
    limits: tuple[float, float] | None = None,
    whole: bool | None = None,
) -> Slider:
    """A slider over rising `values`, which a value that is typed or comes in a link joins.

    That value may lie anywhere within `limits`, by default the ends. It is `whole` if `values` are integers.
    """
    steps = np.asarray(values)
    whole = steps.dtype.kind == "i" if whole is None else whole
    low, high = limits or (float(steps[0]), float(steps[-1]))
    bounds = min(low, _as_in_link(low)), max(high, _as_in_link(high))
    usual = float(steps[np.abs(steps - (setting.default if default is None else default)).argmin()])
    value = setting.within(*bounds, usual)
    scale = 100 if words is percent else 1
    entry = Entry(low * scale, high * scale, scale, whole)
    value = round(value) if whole else value
    return slider_at(setting.name, label, steps, value, entry, words=words, color=color)


def slider_at(
    name: str,
    label: str,
    values: ArrayLike,
    value: float,
    entry: Entry,
    *,
    words: Callable[[float], str] = _short,
    color: str = "data",
) -> Slider:
    """A slider that stands at exactly `value`, for a caller that works the value out itself."""
    steps = np.asarray(values, float).tolist()
    options = settings.spell_each(steps, _GRID_DIGITS)
    labels = [words(step) for step in steps]
    position = int(np.abs(np.subtract(steps, value)).argmin())
    if value not in (steps[position], float(options[position])):
        position = int(np.searchsorted(steps, value))
        steps.insert(position, float(value))
        options.insert(position, settings.spell(value))
        labels.insert(position, _in_full(value, words))
    return Slider(name, label, np.array(steps), options, labels, position, steps[position], entry, color)


def _as_in_link(value: float) -> float:
    return float(settings.spell(value, digits=_GRID_DIGITS))


def _in_full(value: float, words: Callable[[float], str]) -> str:
    if words is percent:
        return f"{number(100 * value, MOST_DIGITS - 1)}%"
    return number(value, MOST_DIGITS) if words in (_short, number) else words(value)


def free_slider(
    setting: settings.Number,
    label: str,
    values: ArrayLike,
    value: float,
    color: str,
    limits: tuple[float, float] = (-settings.LARGEST, settings.LARGEST),
) -> Slider:
    """A slider for a value that gestures set too. It stands at the nearest of `values`, and says `value`."""
    steps = np.asarray(values, float)
    options = settings.spell_each(steps.tolist())
    labels = [number(step) for step in steps.tolist()]
    position = int(np.abs(steps - value).argmin())
    was_typed = value == _as_in_link(value)
    shown = number(value, _GRID_DIGITS) if was_typed else number(value)
    return Slider(setting.name, label, steps, options, labels, position, value, Entry(*limits), color, shown)


def numbers(
    setting: settings.Numbers,
    label: str,
    labels: Sequence[str],
    values: ArrayLike,
    along: settings.Changes | None = None,
) -> Fields:
    """A box for each of `values`, the numbers now in use. Typing in one stores them all, and `along`."""
    return Fields(setting.name, label, labels, np.asarray(values, float).tolist(), along=along or {})


def player(labels: Sequence[str], per_second: float = 8.0, *, at_start: bool = False) -> Player:
    """The scene's player. Unless `at_start`, it opens at the end, where the whole run is in view."""
    last = len(labels) - 1
    step = STEP.read(lambda text: last if text == _END else STEP.parse(text), 0 if at_start else last)
    position = min(last, int(step))
    return Player(STEP.name, labels, position, per_second, _END if at_start else None)


def choice(
    setting: settings.OneOf, label: str, options: Mapping[str, str], default: str | None = None
) -> Choice:
    """`options` maps what the setting stores to what the reader sees."""
    keys = list(options)
    return Choice(setting.name, label, keys, list(options.values()), keys.index(setting.among(keys, default)))


def toggle(setting: settings.Flag, label: str, default: bool | None = None) -> Toggle:
    return Toggle(setting.name, label, setting.get(default))
