"""The choices that the descent and learning-rate pages share: scaling, start and rate.

Each of start and rate has two settings. `start` and `rate` are relative to the bowl, so they mean the same on
any data. `theta` and `lr` are exact values, as typed.
"""

from dataclasses import dataclass, replace

import numpy as np

from linreg_app.figures.descent.landscape import Landscape, marked
from linreg_app.figures.descent.rates import rates_of
from linreg_app.figures.numbers import in_full, percent, subscript
from linreg_app.figures.scene import Entry, Fields, Gesture, Slider, Toggle
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_app.ui import chosen, controls, language, settings
from linreg_app.ui.typed_points import TYPED
from linreg_core import Loss, quadratic_loss
from linreg_core.arrays import Array
from linreg_core.teaching.bowl import parameter_scale, poor_start
from linreg_core.teaching.regimes import READABLE_CONDITION

_LEAST_RATE, _MOST_RATE, _FARTHEST = 1e-100, 1e30, 1e30

STANDARDIZE = settings.Flag("standardize", scope=chosen.PER_COLUMNS)
SHARE = settings.Number("rate", low=0.001, high=2)
RATE = settings.Number("lr", low=_LEAST_RATE, high=_MOST_RATE, scope=chosen.PER_COLUMNS, reset_by=[SHARE])
OFFSET = settings.Numbers("start", 2, -1e6, 1e6)
THETA = settings.Numbers("theta", 2, -_FARTHEST, _FARTHEST, scope=chosen.PER_COLUMNS, reset_by=[OFFSET])
THREE_THETAS = settings.Numbers("thetas", 3, -_FARTHEST, _FARTHEST, scope=chosen.PER_COLUMNS)
TOLERANCE = settings.Number("tol", low=0, scope=chosen.PER_COLUMNS)

# Exactly 1 would neither settle nor diverge.
SHARES = np.unique(np.r_[0.005, np.arange(1, 10) / 100, np.arange(11, 122, 2) / 100, 0.5, 0.1, 0.2, 0.4])


@dataclass(frozen=True, eq=False)
class Setup:
    """The loss of a line through x and y, and where a descent on it starts."""

    pair: Selection
    scaling: Toggle
    loss: Loss
    land: Landscape
    start: Array

    @property
    def standardize(self) -> bool:
        return self.scaling.value


def loss_of(data: Selection, standardize: bool) -> Loss:
    return data.memo(("loss", standardize), lambda: quadratic_loss(data.moments, standardize=standardize))


def scaling_toggle(label: str, usual: bool, start: settings.Numbers = THETA) -> Toggle:
    """Typed points, rates and starts are meant for the data as it is, whatever would be `usual`."""
    usual = usual and chosen.source() != TYPED
    if usual and not STANDARDIZE.is_set() and (RATE.is_set() or start.is_set()):
        STANDARDIZE.set("0")  # stored, so that it stays off when the slider or a click replaces them
    return controls.toggle(STANDARDIZE, label, usual)


def setup(t: Texts, pair: Selection | None = None) -> Setup:
    """Raw x while that makes a readable bowl, else standardized, until the visitor chooses."""
    pair = pair or chosen.pair(t)
    scaling = scaling_toggle(t("descent.standardize"), loss_of(pair, False).condition > READABLE_CONDITION)
    loss = loss_of(pair, scaling.value)
    land = Landscape.of_line(t, loss, scaling.value)
    if theta := THETA.get():
        start = np.array(theta)
    elif offset := OFFSET.get():
        start = land.bowl.centre + land.bowl.stretch @ offset * land.rim
    else:
        start = poor_start(loss)
    return Setup(pair, scaling, loss, land.around(start) if theta else land, start)


def set_start(click: Gesture, pair: Selection | None = None) -> None:
    t = language.texts()
    found = setup(t, pair)
    land = Landscape.of_line(t, found.loss, found.standardize)
    offset = (land.bowl.offset([click.x, click.y]) / land.rim).clip(-1e6, 1e6)
    settings.update({OFFSET.name: settings.spell(*offset, digits=5), THETA.name: None})


def start_fields(t: Texts, found: Setup) -> Fields:
    label = marked(t, t("descent.start"), found.standardize)
    return controls.numbers(THETA, label, ["θ₀", "θ₁"], found.start, _same_scaling(found.loss))


def many_start_fields(t: Texts, loss: Loss, start: Array, shown: list[int]) -> Fields:
    """Boxes for the three parameters of `start` that are `shown`."""
    label, names = marked(t, t("descent.start"), _is_standardized(loss)), [f"θ{subscript(i)}" for i in shown]
    return controls.numbers(THREE_THETAS, label, names, start[shown], _same_scaling(loss))


def rate_slider(t: Texts, loss: Loss, default: float | None = None) -> tuple[Slider, float]:
    """The slider and its rate. Its values are rates, but moving it stores a share of the stability limit."""
    if default is None:
        default = min(0.85, 0.07 + 0.04 * loss.condition)
    share = SHARE.get(float(SHARES[np.abs(SHARES - default).argmin()]))
    rate = RATE.get(float(rates_of(loss, [share])[0]))
    rates = rates_of(loss, SHARES)
    shares = {rate: rate / loss.max_stable_rate if RATE.is_set() else share}
    shares |= dict(zip(rates.tolist(), SHARES.tolist(), strict=True))
    slider = controls.slider_at(
        SHARE.name,
        marked(t, t("descent.rate"), _is_standardized(loss)),
        rates,
        rate,
        Entry(_LEAST_RATE, _MOST_RATE, setting=RATE.name, along=_same_scaling(loss)),
        words=lambda value: t("descent.rate_words", rate=in_full(value), share=percent(shares[value])),
        color="user",
    )
    options = settings.spell_each((shares[value] for value in slider.values.tolist()), 6)
    plain = [in_full(value) for value in slider.values.tolist()]
    return replace(slider, options=options, plain_labels=plain), slider.value


def tolerance_slider(t: Texts, loss: Loss) -> Slider:
    power = int(np.floor(np.log10(1e-6 * parameter_scale(loss))))  # so that the digits shown settle first
    values = [float(f"1e{power + i}") for i in range(-2, 7)]
    return controls.slider(TOLERANCE, t("descent.tolerance"), values, values[2], limits=(0, settings.LARGEST))


def _is_standardized(loss: Loss) -> bool:
    return bool(loss.shift.any() or (loss.scale != 1).any())


def _same_scaling(loss: Loss) -> settings.Changes:
    """What is typed is meant for the scaling on screen."""
    return {STANDARDIZE.name: str(int(_is_standardized(loss)))}
