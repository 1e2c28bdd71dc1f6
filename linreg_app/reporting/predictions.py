"""A prediction in words, with what speaks against trusting it."""

import math
from functools import partial

from linreg_app.figures.markup import Html, tag
from linreg_app.figures.model.study import Study
from linreg_app.figures.numbers import UNDEFINED, number
from linreg_core.stats.prediction import Caveat, Prediction

_DAYS_OF_A_CALENDAR = 2e6  # beyond this a predicted date has no four-digit year


def shown_prediction(study: Study, value: float) -> str:
    target = study.design.target
    if not math.isfinite(value):
        return UNDEFINED
    is_past_calendars = target.origin is not None and abs(value) > _DAYS_OF_A_CALENDAR
    return number(value) if is_past_calendars else study.value(target, value)


def prediction_card(study: Study, prediction: Prediction) -> Html:
    """For the first row."""
    t, shown = study.t, partial(shown_prediction, study)

    def tile(label: str, value: str) -> Html:
        return tag("div", tag("span", label), tag("strong", value))

    tiles = [tile(t("model.predict.value", target=study.target), shown(prediction.value[0]))]
    for key, (low, high) in (
        ("row", prediction.row_interval[:, 0]),
        ("mean", prediction.mean_interval[:, 0]),
    ):
        if math.isfinite(low + high):
            interval = t("model.interval", low=shown(low), high=shown(high))
            tiles.append(tile(t(f"model.predict.{key}_interval", level=study.level_name), interval))
    return tag("div", *tiles, style="lx-prediction")


def prediction_remark(study: Study) -> str:
    t = study.t
    return t.join(
        t("model.predict.median") if study.design.target.log else "",
        t("model.predict.even_noise" if study.inference else "model.predict.no_interval"),
    )


def caveat_words(study: Study, caveat: Caveat) -> str:
    if caveat.input is None:
        return study.t(f"model.caveat.{caveat.code}")
    variable = study.design.inputs[caveat.input]
    low, high = (study.value(variable, end) for end in variable.span)
    return study.t(f"model.caveat.{caveat.code}", name=study.label(variable), low=low, high=high)
