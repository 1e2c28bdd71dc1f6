"""A prediction in words, with what speaks against trusting it."""

import math

from linreg_app.figures.markup import Html, tag
from linreg_app.figures.model.study import Study
from linreg_app.figures.numbers import UNDEFINED, number
from linreg_core.stats.prediction import Caveat, Prediction

_DAYS_OF_A_CALENDAR = 2e6  # beyond this a predicted date has no four-digit year


def prediction_card(study: Study, prediction: Prediction) -> Html:
    """For the first row."""
    t, target = study.t, study.design.target

    def shown(value: float) -> str:
        if not math.isfinite(value):
            return UNDEFINED
        return (
            number(value)
            if target.origin is not None and abs(value) > _DAYS_OF_A_CALENDAR
            else study.value(target, value)
        )

    def tile(label: str, value: str) -> Html:
        return tag("div", tag("span", label), tag("strong", value))

    tiles = [tile(t("model.predict.value", target=study.target), shown(prediction.value[0]))]
    for key, (low, high) in (
        ("row", prediction.row_interval[:, 0]),
        ("mean", prediction.mean_interval[:, 0]),
    ):
        if math.isfinite(low + high):
            reach = t("model.reach", low=shown(low), high=shown(high))
            tiles.append(tile(t(f"model.predict.{key}_interval", level=study.level_name), reach))
    return tag("div", *tiles, style="lx-prediction")


def prediction_remark(study: Study) -> str:
    t, model = study.t, study.model
    return t.join(
        t("model.predict.median") if study.design.target.log else "",
        t("model.predict.no_interval", error=number(model.held_out.rmse, 3), target=study.response)
        if model.is_penalized
        else t("model.predict.even_noise"),
    )


def caveat_words(study: Study, caveat: Caveat) -> str:
    if caveat.input is None:
        return study.t(f"model.caveat.{caveat.code}")
    variable = study.design.inputs[caveat.input]
    low, high = (study.value(variable, end) for end in variable.span)
    return study.t(f"model.caveat.{caveat.code}", name=study.label(variable), low=low, high=high)
