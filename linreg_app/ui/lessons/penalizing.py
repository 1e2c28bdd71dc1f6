"""The choices that the tabs of the regularization page share: α, the rows and the switches."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from linreg_app.figures.numbers import count, number
from linreg_app.figures.scene import Button, Control, Gesture, Scene, Slider
from linreg_app.figures.variables import Selection, Variable
from linreg_app.tables.examples import GENERATED
from linreg_app.texts import Texts
from linreg_app.ui import chosen, controls, language, settings
from linreg_app.ui.lessons.features import two_features
from linreg_core.teaching.penalties import PENALTIES, Comparison, decoys, hold_out, shared_alphas

ALPHA = settings.Number("alpha", low=0, scope=chosen.PER_COLUMNS)
STANDARDIZE = settings.Flag("standardize", True)
INTERCEPT = settings.Flag("intercept")
ALL_ROWS = settings.Flag("all_rows")
DECOYS = settings.Number("decoys", 0, 0, 40, scope=chosen.PER_DATA)

Draw = Callable[[Texts, Selection, Comparison], Scene]


@dataclass(frozen=True, eq=False)
class Setup:
    """Ridge and lasso on `data`, at every position of the slider `alpha`."""

    data: Selection
    found: Comparison
    alpha: Slider
    switches: list[Control]


def current(t: Texts) -> tuple[Comparison, int]:
    """The comparison on all features, and the position of the chosen α."""
    chosen_now = on_all_features(t)
    return chosen_now.found, chosen_now.alpha.position


def on_all_features(t: Texts) -> Setup:
    return _setup(t, chosen.all_features(t))


def with_decoys(t: Texts) -> Setup:
    """The usual generated data has too few features to overfit, so it opens with some useless ones more."""
    data = chosen.all_features(t)
    usual = 25 if chosen.source() == GENERATED else 0
    slider = controls.slider(DECOYS, t("regularization.choose.decoys"), np.arange(9) * 5, usual)

    def widened() -> Selection:
        added = (Variable("", column) for column in decoys(data.rows, int(slider.value)).T)
        return replace(data, features=(*data.features, *added), truth=None)

    found = _setup(t, data.memo(("decoys", slider.value), widened) if slider.value else data)
    return replace(found, switches=[slider, *found.switches])


def on_two_features(t: Texts) -> Setup:
    data = chosen.all_features(t)
    axes = two_features(t, data.names)
    found = _setup(t, data, tuple(int(axis.value) - 1 for axis in axes))
    return replace(found, switches=[*axes, *found.switches])


def _setup(t: Texts, data: Selection, two: tuple[int, ...] = ()) -> Setup:
    """The range of α is that for all the features, even where only `two` are fitted."""
    chosen.require_rows(t, data, 5)
    scaling = controls.toggle(STANDARDIZE, t("regularization.standardize"))
    all_rows = controls.toggle(ALL_ROWS, t("regularization.all_rows"))
    intercept = [] if two else [controls.toggle(INTERCEPT, t("regularization.penalize_intercept"))]
    options = scaling.value, any(toggle.value for toggle in intercept)
    rows = data.memo(
        ("held_out", all_rows.value), lambda: hold_out(data.X, data.y.values, all_rows=all_rows.value)
    )
    usual = data.memo(
        ("comparison", *options, all_rows.value, two),
        lambda: Comparison(
            rows.select(list(two)) if two else rows, shared_alphas(rows.train, *options), *options
        ),
    )
    label = "α" if usual.factor == 1 else t("regularization.two_scales", factor=number(usual.factor))
    alphas = usual.alphas["ridge"]
    alpha = controls.slider(
        ALPHA,
        label,
        alphas,
        usual.telling_alpha,
        words=number,
        color="ink",
        limits=(alphas[0] / 1e6, alphas[-1] * 1e6),
    )
    found = (
        usual
        if len(alpha.values) == len(alphas)
        else data.memo((usual, alpha.value), lambda: usual.at(alpha.values))
    )
    if two:
        features = tuple(data.features[i] for i in two)
        data = data.memo(("two", two), lambda: replace(data, features=features, truth=None))
    return Setup(data, found, alpha, [scaling, *intercept, all_rows])


def scene(t: Texts, now: Setup, draw: Draw) -> Scene:
    """`draw`'s scene under the shared controls."""
    drawn, rows = now.data.memo((draw, now.found), lambda: draw(t, now.data, now.found)), now.found.rows
    split = t(
        "regularization.split" if rows.test else "regularization.no_split",
        train=count(rows.train.rows),
        test=count(now.data.rows - rows.train.rows),
    )
    best = [
        Button(
            t("regularization.use_best", penalty=t(f"regularization.{name}_short")), gesture=name, answer=True
        )
        for name in PENALTIES
    ]
    hint = t.join(
        split,
        t("regularization.scale_note") if now.found.factor != 1 else "",
        drawn.hint,
        now.data.remarks(t, drawn=False),
    )
    return replace(drawn, controls=[now.alpha, *best, *now.switches], hint=hint)


def gestures(setup: Callable[[Texts], Setup]) -> dict[str, Callable[[Gesture], None]]:
    """For the buttons that take the α which cross-validation finds best for a penalty."""

    def take_best(click: Gesture) -> None:
        found = setup(language.texts()).found
        ALPHA.set(settings.spell(found.alphas["ridge"][found.best_position(click.name)]))

    return dict.fromkeys(PENALTIES, take_best)
