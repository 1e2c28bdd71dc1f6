"""The choices that the descent and learning-rate pages share: scaling, start and rate."""

from dataclasses import dataclass

import numpy as np

from linreg_app.figures.descent.landscape import Landscape
from linreg_app.figures.descent.rates import SHARES, rates_of
from linreg_app.figures.numbers import number, percent
from linreg_app.figures.scene import Gesture, Slider, Toggle
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_app.ui import chosen, controls, settings
from linreg_core import Loss, quadratic_loss
from linreg_core.arrays import Array
from linreg_core.teaching.bowl import poor_start, y_spread
from linreg_core.teaching.regimes import READABLE_CONDITION


@dataclass(frozen=True, eq=False)
class Hillside:
    """Where a descent on x and y takes place."""

    pair: Selection
    scaling: Toggle
    loss: Loss
    land: Landscape
    start: Array


def loss_of(data: Selection, standardize: bool) -> Loss:
    return data.memo(("loss", standardize), lambda: quadratic_loss(data.moments, standardize=standardize))


def hillside(t: Texts, pair: Selection | None = None) -> Hillside:
    """Raw x while that makes a readable bowl, else standardized, until the visitor chooses."""
    pair = pair or chosen.pair(t)
    ravine = loss_of(pair, False).condition > READABLE_CONDITION
    scaling = controls.toggle("standardize", t("descent.standardize"), ravine, about_data=True)
    loss = loss_of(pair, scaling.value)
    land = Landscape.of_line(t, loss, scaling.value)
    # The start is kept relative to the bowl, so it is the same line under either scaling.
    offset = settings.numbers("start", 2, -1e6, 1e6)
    start = poor_start(loss) if offset is None else land.bowl.centre + land.bowl.stretch @ offset * land.rim
    return Hillside(pair, scaling, loss, land, start)


def set_start(click: Gesture, pair: Selection | None = None) -> None:
    land = hillside(settings.texts(), pair).land
    offset = land.bowl.offset([click.x, click.y]) / land.rim
    settings.update({"start": settings.spell(*offset.clip(-1e6, 1e6), digits=5), "step": None})


def rate_slider(t: Texts, loss: Loss, default: float | None = None) -> tuple[Slider, float]:
    """The slider, whose setting is a share of the stability limit, and the rate itself."""
    rates = dict(zip(SHARES.tolist(), rates_of(loss).tolist(), strict=True))
    slider = controls.slider(
        "rate",
        t("descent.rate"),
        SHARES,
        min(0.85, 0.07 + 0.04 * loss.condition) if default is None else default,
        words=lambda share: t("descent.rate_words", rate=number(rates[share], 3), share=percent(share)),
        color="user",
    )
    return slider, rates[slider.value]


def tolerance_slider(t: Texts, loss: Loss) -> Slider:
    # A power of ten that is small beside the distances to cover, in the loss's own units.
    distance = y_spread(loss) * min(1.0, float((loss.scale / loss.moments.divisors).min()))
    usual = float(10 ** np.floor(np.log10(distance * 1e-4)))
    return controls.slider(
        "tol", t("descent.tolerance"), usual * 10.0 ** np.arange(-3, 5), usual, about_data=True
    )
