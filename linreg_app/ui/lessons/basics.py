"""What regression is for, its kinds, the line by hand, why squares, and what another sample would give."""

from dataclasses import replace
from functools import cache

import numpy as np

from linreg_app.figures.axes import round_steps
from linreg_app.figures.basics.absolute import absolute_scene, outlier_span
from linreg_app.figures.basics.by_hand import MOST_ROWS, by_hand_scene
from linreg_app.figures.basics.kinds import KINDS, kind_scene
from linreg_app.figures.basics.prediction import prediction_scene, prediction_span
from linreg_app.figures.basics.samples import samples_scene
from linreg_app.figures.code import basics as code
from linreg_app.figures.equations import shown_rss
from linreg_app.figures.numbers import count, in_full, percent
from linreg_app.figures.scene import Button, Gesture, Scene, Slider
from linreg_app.figures.variables import Selection
from linreg_app.tables.examples import GENERATED, example
from linreg_app.texts import Texts
from linreg_app.ui import chosen, controls, language, page, settings
from linreg_core.arrays import Array
from linreg_core.teaching.absolute_loss import Disturbance, disturb
from linreg_core.teaching.sampling import SAMPLES, Samples, draw_samples, spread_like

AT = settings.Number("at", scope=chosen.PER_COLUMNS)
RESIDUALS = settings.Flag("residuals")
KIND = settings.OneOf("kind", KINDS)
POINTS = settings.Number("points", low=2, high=MOST_ROWS, scope=chosen.PER_COLUMNS)
OUTLIER_X = settings.Number("outlier_x", scope=chosen.PER_COLUMNS)
OUTLIER_Y = settings.Number("outlier_y", scope=chosen.PER_COLUMNS)
SIZE = settings.Number("size", 20, 3, 320)
SCATTER = settings.Number("scatter", 1, 0.25, 3)
LEVEL = settings.Number("level", 0.95, 0.5, 0.99)
DRAW = settings.Number("draw", 0, 0, 1e6)

SIZES = (3, 5, 10, 20, 40, 80, 160, 320)
_FEW = 30


def at_slider(t: Texts, pair: Selection) -> Slider:
    steps = round_steps(prediction_span(pair), 120)
    middle = steps[np.abs(steps - pair.moments.x_mean[0]).argmin()]
    return controls.slider(AT, pair.x.short, steps, middle, words=in_full, color="user", limits=(-1e30, 1e30))


def predict(t: Texts) -> Scene:
    pair = chosen.pair(t)
    at = at_slider(t, pair)
    return replace(
        pair.memo(("prediction", at.values.tobytes()), lambda: prediction_scene(t, pair, at.values)),
        controls=[at, controls.toggle(RESIDUALS, t("basics.predict.residuals"))],
        hint=pair.remarks(t),
        code=lambda: code.prediction(pair, at.value),
    )


@cache
def _houses(t: Texts) -> Selection:
    return chosen.selection(t, example("houses"), ["area", "bedrooms", "age"], "price")


def kinds(t: Texts) -> Scene:
    kind, data = (
        controls.choice(KIND, "", {name: t(f"basics.kinds.names.{name}") for name in KINDS}),
        _houses(t),
    )
    return replace(
        kind_scene(t, data, kind.value),
        controls=[kind],
        hint=t("basics.kinds.hint"),
        code=lambda: code.kind(data, kind.value),
    )


def _worked_rows(t: Texts) -> tuple[Slider, Selection]:
    """A textbook's points are all worked; of a larger table, a few."""
    rows = chosen.pair(t).rows
    sizes = sorted({min(size, rows) for size in (2, 3, 4, 5, 6, 8, 10, 12, 20, 50, 100, MOST_ROWS)})
    usual = rows if rows <= _FEW else 8
    slider = controls.slider(
        POINTS, t("basics.hand.points"), sizes, usual, words=lambda size: count(int(size))
    )
    few = chosen.few_rows(t, round(slider.value), least=2)
    return slider, few.memo("rounded", lambda: _rounded(few)) if chosen.source() == GENERATED else few


def _rounded(few: Selection) -> Selection:
    """Generated numbers have fifteen digits, which nobody would multiply by hand."""
    x, y = (replace(column, values=column.values.round(1)) for column in (few.x, few.y))
    return replace(few, features=(x,), y=y) if np.ptp(x.values) else few


def by_hand(t: Texts) -> Scene:
    slider, few = _worked_rows(t)
    rows = (t("basics.hand.row_of", row=i + 1, rows=few.rows) for i in range(few.rows))
    player = controls.player([t("basics.hand.means"), *rows, t("basics.hand.sums")], 1, at_start=True)
    return replace(
        few.memo("by_hand", lambda: by_hand_scene(t, few)),
        controls=[*[slider] * (len(slider.values) > 1), player],
        hint=t.join(
            t("basics.hand.hint"),
            chosen.few_rows_remark(t, few),
            t("basics.hand.rounded") if chosen.source() == GENERATED else "",
        ),
        code=lambda: code.by_hand(few, finished=player.position > few.rows),
    )


def pick_row(click: Gesture) -> None:
    _, few = _worked_rows(language.texts())
    for position in np.flatnonzero(few.row_numbers == click.id):
        settings.update({"step": str(position + 1)})


def disturbance(t: Texts) -> tuple[Selection, tuple[float, float], Disturbance]:
    """The rows, the extra point, and what it does to the two lines. It begins well off the line."""
    few = chosen.few_rows(t, most=_FEW, least=2)
    (left, right), (low, high) = few.x.span, outlier_span(few)
    x = float(np.clip(OUTLIER_X.get(left + 0.85 * (right - left)), left, right))
    y = OUTLIER_Y.get(low + (0.08 if few.fit.coef[0] > 0 else 0.92) * (high - low))
    return few, (x, y), disturb(few.x.values, few.y.values, (x, y))


def absolute(t: Texts) -> Scene:
    few, (x, y), found = disturbance(t)

    height = controls.free_slider(
        OUTLIER_Y, t("basics.absolute.height"), round_steps(outlier_span(few)), y, "user"
    )
    return replace(
        absolute_scene(t, few, (x, y), found),
        controls=[height],
        hint=t.join(t("basics.absolute.hint"), chosen.few_rows_remark(t, few)),
        code=lambda: code.absolute(few, (x, y)),
    )


def move_outlier(drag: Gesture) -> None:
    settings.update({OUTLIER_X.name: settings.spell(drag.x), OUTLIER_Y.name: settings.spell(drag.y)})


def _noise(pair: Selection) -> float:
    """The data's own scatter about its line, or a made-up one where it has none."""
    return pair.fit.sigma if shown_rss(pair.fit) else float(pair.y.values.std()) / 3 or 1.0


def _design(pair: Selection, size: int) -> Array:
    return pair.memo(("spread_like", size), lambda: spread_like(pair.x.values, size))


def drawn_samples(t: Texts, size: int) -> Samples:
    pair = chosen.pair(t)
    noise = SCATTER.get() * _noise(pair)
    return draw_samples(_design(pair, size), pair.fit.theta, noise, LEVEL.get(), int(DRAW.get()))


def samples(t: Texts) -> Scene:
    pair = chosen.pair(t)
    size = controls.slider(SIZE, t("basics.samples.size"), SIZES, words=lambda size: count(int(size)))
    scatter = controls.slider(SCATTER, t("basics.samples.scatter"), np.arange(1, 13) / 4, words=percent)
    level = controls.slider(LEVEL, t("basics.samples.level"), [0.5, 0.8, 0.9, 0.95, 0.99], words=percent)
    found, draw = drawn_samples(t, round(size.value)), int(DRAW.get())
    usual = _noise(pair) / (pair.moments.x_scale[0] * np.sqrt(SIZE.default))
    scale = max(6 * usual, 4.5 * found.true_error)

    labels = [t("basics.samples.sample_of", number=i + 1, samples=SAMPLES) for i in range(SAMPLES)]
    player, sigma = controls.player(labels, 5), scatter.value * _noise(pair)
    return replace(
        samples_scene(t, pair, pair.fit.theta, found, level.value, scale),
        controls=[
            size,
            scatter,
            level,
            Button(t("basics.samples.again"), {DRAW.name: str(draw + 1)}),
            player,
        ],
        hint=t.join(t("basics.samples.hint"), pair.remarks(t, drawn=False)),
        code=lambda: code.samples(found.x, pair.fit.theta, sigma, level.value, draw, player.position + 1),
    )


VIEWS = (
    page.View(
        "predict",
        predict,
        r"Y=a+b\,x+\varepsilon\\h_\theta(x)=\theta_0+\theta_1x=\theta^{\mathsf T}x",
        {
            "house": {"data": "houses", "at": "200", "residuals": "1"},
            "beyond": {"data": "houses", "at": "40"},
        },
    ),
    page.View(
        "kinds",
        kinds,
        r"h_\theta(x)=\theta_0+\theta_1x_1+\dots+\theta_nx_n=\theta^{\mathsf T}x",
        {"polynomial": {"kind": "polynomial"}, "nonlinear": {"kind": "nonlinear"}},
    ),
    page.View(
        "hand",
        by_hand,
        r"\theta_1=\frac{S_{xy}}{S_{xx}}=\frac{\sum(x_i-\bar x)(y_i-\bar y)}{\sum(x_i-\bar x)^2}"
        r"=r\,\frac{\sigma_y}{\sigma_x}",
        {"five": {"data": "houses", "points": "5"}, "finished": {"data": "anscombe", "step": "end"}},
        {"pick_row": pick_row},
    ),
    page.View(
        "absolute",
        absolute,
        r"\sum(y_i-\hat y_i)^2\qquad\text{vs.}\qquad\sum|y_i-\hat y_i|",
        {
            "typo": {"data": "houses", "outlier_x": "220", "outlier_y": "20"},
            "calm": {"data": GENERATED, "outlier_x": "3", "outlier_y": "14"},
        },
        {"move_outlier": move_outlier},
    ),
    page.View(
        "samples",
        samples,
        r"\mathrm{SE}(\theta_1)=\frac{\sigma}{\sqrt{S_{xx}}}\\"
        r"\theta_1\pm [[t_multiplier|t]]\cdot\frac{\hat\sigma}{\sqrt{S_{xx}}}",
        {
            "one": {"data": GENERATED, "step": "0"},
            "large": {"size": "80"},
            "half": {"level": "0.5"},
        },
    ),
)
