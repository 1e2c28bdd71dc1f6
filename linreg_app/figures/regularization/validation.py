"""Choosing α: the cross-validation curve, and R² on training and test rows."""

import numpy as np

from linreg_app.figures.axes import Axis, plane, span_of
from linreg_app.figures.layers import By, Layer, Line, Points, Rule
from linreg_app.figures.numbers import number
from linreg_app.figures.regularization.paths import alpha_axis, alpha_marker, by_alpha, score_table
from linreg_app.figures.scene import Panel, Scene, Stat
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core.teaching.penalties import PENALTIES, Comparison


def validation_scene(t: Texts, _: Selection, found: Comparison) -> Scene:
    panels = {name: _curve_panel(t, found, name) for name in PENALTIES}
    panels |= {f"{name}_r2": _r2_panel(t, found, name) for name in PENALTIES}
    sentences = [
        [
            t(f"regularization.verdicts.{verdict}", penalty=t(f"regularization.{name}_short"))
            for verdict in found.verdicts(name)
        ]
        for name in PENALTIES
    ]
    return Scene(
        panels,
        by_alpha([t.join(*both) for both in zip(*sentences, strict=True)]),
        [
            Stat(
                t("regularization.choose.picks", penalty=t(f"regularization.{name}_short")),
                f"{number(scores.alpha_min, 10)} / {number(scores.alpha_1se, 10)}",
                "fit",
                name=f"{name}_best",
            )
            for name, scores in found.validations.items()
        ],
        [score_table(t, found)],
        grid=["ridge lasso", "ridge_r2 lasso_r2"],
        rows=(1.3, 1),
    )


def _curve_panel(t: Texts, found: Comparison, penalty: str) -> Panel:
    scores, alphas = found.validations[penalty], found.alphas[penalty]
    mean, error = scores.mean_mse, scores.std_error
    layers: list[Layer] = [
        Line(
            np.r_[alphas, alphas[::-1]],
            np.r_[mean - error, (mean + error)[::-1]],
            color="residual",
            width=0,
            fill=0.15,
            name=t("regularization.choose.band"),
        ),
        Line(alphas, mean, color="residual", name=t(f"regularization.{penalty}_short")),
        Rule("x", scores.alpha_min, t("regularization.choose.best"), color="fit", answer=True),
        Rule("x", scores.alpha_1se, t("regularization.choose.one_se"), color="user", level=1, answer=True),
        alpha_marker(alphas),
        Points(By("alpha", alphas), By("alpha", mean), color="residual", shape="handle", size=6),
    ]
    # An error far above that of the flat model at the largest α is left off the top.
    span = span_of((mean - error).min(), min((mean + error).max(), 2 * mean[-1]), pad=0.1)
    title = t(f"regularization.{penalty}")
    errors = [
        t("regularization.choose.error_here", penalty=title, error=number(value)) for value in mean.tolist()
    ]
    figure = plane(alpha_axis(alphas), Axis(t("regularization.choose.error"), span))
    return Panel(
        figure, layers, t("regularization.choose.alt", penalty=title), by_alpha(errors), title_is_answer=True
    )


def _r2_panel(t: Texts, found: Comparison, penalty: str) -> Panel:
    alphas = found.alphas[penalty]
    layers: list[Layer] = [alpha_marker(alphas)]
    for name, color in (("train", "data"), ("test", "test"))[: 2 if found.rows.test else 1]:
        r2 = np.maximum(found.r2(penalty, test=name == "test"), -0.5)
        layers.append(Line(alphas, r2, color=color, width=2, name=t(f"overfitting.degree.{name}")))
        layers.append(Points(By("alpha", alphas), By("alpha", r2), color=color, shape="handle", size=5))
    ticks = [(-0.5, "≤ −0.5"), (0, "0"), (0.5, "0.5"), (1, "1")]
    return Panel(
        plane(alpha_axis(alphas), Axis("R²", (-0.6, 1.1), ticks=ticks)),
        layers,
        t("regularization.choose.r2_alt"),
    )
