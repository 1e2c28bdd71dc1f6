"""The choices that the tabs of the regularization page share: α and the two switches."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from linreg_app.figures.numbers import count, number
from linreg_app.figures.scene import Control, Scene
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_app.ui import chosen, controls
from linreg_core.teaching.penalties import Comparison, hold_out, shared_alphas

Draw = Callable[[Texts, Selection, Comparison], Scene]


def compared(draw: Draw, t: Texts, *, two_features: bool = False) -> Scene:
    """The comparison on all features, or on two chosen ones, drawn under the shared controls."""
    data = chosen.all_features(t)
    chosen.require_rows(t, data, 5)
    rows = data.memo("held_out", lambda: hold_out(data.X, data.y.values))
    scaling = controls.toggle("standardize", t("regularization.standardize"), True)
    switches: list[Control] = [scaling]
    columns, penalized = list(range(len(data.names))), False
    if two_features:
        switches += (axes := controls.two_features(t, data.names))
        columns = [int(axis.value) - 1 for axis in axes]
    else:
        switches.append(intercept := controls.toggle("intercept", t("regularization.penalize_intercept")))
        penalized = intercept.value
    options = scaling.value, penalized

    def compare() -> Comparison:
        return Comparison(rows.select(columns), shared_alphas(rows.train, *options), *options)

    found = data.memo(("comparison", *options, *columns), compare)
    named = (
        replace(data, features=tuple(data.features[i] for i in columns), truth=None) if two_features else data
    )
    scene = data.memo((draw, *options, *columns), lambda: draw(t, named, found))
    ridge, factor = found.alphas["ridge"], found.alphas["lasso"][0] / found.alphas["ridge"][0]
    # Opens where the lasso has just dropped a third of the features.
    telling = ridge[np.argmax(found.zeros("lasso") >= np.ceil(len(columns) / 3))]
    alpha = controls.slider("alpha", "α", ridge, telling, words=number, color="ink", about_data=True)
    if factor != 1:
        alpha = replace(alpha, label=t("regularization.two_scales", factor=number(factor)))
    split = t("regularization.split", train=count(rows.train.rows), test=count(rows.test.rows))
    return replace(
        scene, controls=[alpha, *switches], hint=t.join(split, scene.hint, data.remarks(t, drawn=False))
    )
