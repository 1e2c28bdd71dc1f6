"""How cross-validation chose α."""

import numpy as np

from linreg_app.figures.axes import Axis, plane, span_of
from linreg_app.figures.layers import Line, Rule
from linreg_app.figures.model.remarks import method_remark
from linreg_app.figures.model.study import Study
from linreg_app.figures.scene import Panel, Scene


def alpha_scene(study: Study) -> Scene:
    t, validation = study.t, study.model.validation
    alphas, errors, reach = validation.alphas, validation.mean_mse, validation.std_error
    band = np.append(errors - reach, (errors + reach)[::-1])
    choices = {"min": validation.alpha_min, "1se": validation.alpha_1se}
    layers = [
        Line(
            np.append(alphas, alphas[::-1]),
            band,
            width=0,
            fill=0.18,
            color="test",
            name=t("model.alpha.band"),
        ),
        Line(alphas, errors, color="test"),
        *(
            Rule(
                "x",
                alpha,
                t(f"model.rule.{rule}"),
                color="fit" if rule == study.model.rule else "muted",
                level=i,
            )
            for i, (rule, alpha) in enumerate(choices.items())
        ),
    ]
    across = Axis("α", (alphas.min() / 1.2, alphas.max() * 1.2), log=True)
    figure = plane(across, Axis(t("model.alpha.error"), span_of(band)))
    return Scene(
        {"alpha": Panel(figure, layers, t("model.alpha.alt"), t("model.alpha.title"))}, method_remark(study)
    )
