"""The descent page's tabs on the method itself: its four steps, where it gets stuck, and what it costs."""

from dataclasses import replace

import numpy as np

from linreg_app.figures.code import descent_method as code
from linreg_app.figures.descent.cost import cost_scene
from linreg_app.figures.descent.landscape import step_labels
from linreg_app.figures.descent.procedure import STEPS, player_positions, procedure_scene
from linreg_app.figures.descent.valleys import valleys_scene
from linreg_app.figures.numbers import count
from linreg_app.figures.scene import Scene, Slider
from linreg_app.texts import Texts
from linreg_app.ui import chosen, controls, page, settings
from linreg_app.ui.lessons import descending
from linreg_core import descend
from linreg_core.teaching import valleys
from linreg_core.teaching.bowl import y_spread

EPSILON = settings.Number("epsilon", low=0, scope=chosen.PER_COLUMNS)
FROM = settings.Number("from", 6, 0, 8)
ROWS = settings.Number("m", 10_000, 10, 1e9)
FEATURES = settings.Number("features", 10, 1, 1e6)
UPDATES = settings.Number("updates", 1000, 10, 1e5)

MOST_ROUNDS = 40


def procedure(t: Texts) -> Scene:
    setup = descending.setup(t)
    pair, loss = setup.pair, setup.loss
    slider, rate = descending.rate_slider(t, loss)
    usual = float(10 ** np.round(np.log10(0.03 * y_spread(loss))))  # coarse, so that a run ends in sight
    tol = controls.slider(
        EPSILON, t("descent.tolerance"), usual * 10.0 ** np.arange(-3, 2), usual, limits=(0, settings.LARGEST)
    )
    run = descend(loss, learning_rate=rate, steps=MOST_ROUNDS, start=setup.start, tol=tol.value)
    labels = [
        t("descent.procedure.moment", turn=turn + 1, step=step + 1) for turn, step in player_positions(run)
    ]
    player = controls.player(labels, 1.5, at_start=True)
    updates = (player.position + 1) // len(STEPS)
    return replace(
        procedure_scene(t, loss, setup.land, run, rate, tol.value),
        controls=[
            slider,
            tol,
            descending.start_fields(t, setup),
            setup.scaling,
            player,
        ],
        hint=t.join(t("descent.click_hint"), pair.remarks(t, drawn=False)),
        code=lambda: code.procedure(pair, setup.standardize, setup.start, rate, tol.value, updates),
    )


def false_valleys(t: Texts) -> Scene:
    start = controls.slider(FROM, t("descent.valleys.start"), np.arange(17) / 2, color="user")
    player = controls.player(step_labels(t, valleys.STEPS), 8)
    return replace(
        valleys_scene(t, start.values),
        controls=[start, player],
        hint=t("descent.valleys.hint"),
        code=lambda: code.false_valleys(start.value, player.position),
    )


def cost(t: Texts) -> Scene:
    def slider(setting: settings.Number, name: str, lowest: int, highest: int) -> Slider:
        sizes = [size * 10**power for power in range(lowest, highest) for size in (1, 2, 5)]
        return controls.slider(
            setting, t(f"descent.cost.{name}"), [*sizes, 10**highest], words=lambda size: count(int(size))
        )

    rows, features = slider(ROWS, "rows", 1, 9), slider(FEATURES, "features", 0, 6)
    steps = slider(UPDATES, "steps", 1, 5)
    return replace(
        cost_scene(t, rows.value, features.values, steps.value),
        controls=[features, rows, steps],
        hint=t("descent.cost.hint"),
        code=lambda: code.cost(rows.value, features.value, steps.value),
    )


PROCEDURE = page.View(
    "procedure",
    procedure,
    r"\theta_j\leftarrow\theta_j-\eta\,\frac{\partial J}{\partial\theta_j}",
    {"end": {"step": "end"}, "overshoot": {"rate": "0.9"}},
    {"set_start": descending.set_start},
)
VALLEYS = page.View(
    "valleys",
    false_valleys,
    r"\hat y=\sin(\theta x)\qquad\text{vs.}\qquad\hat y=\theta x",
    {"lucky": {"from": "4"}, "left": {"from": "1.5"}},
)
COST = page.View(
    "cost",
    cost,
    r"m\,n^2+\tfrac13n^3\qquad\text{vs.}\qquad 4\,k\,m\,n",
    {
        "tall": {"m": "100000000", "features": "20"},
        "wide": {"m": "1000000", "features": "20000"},
        "huge": {"m": "1000000", "features": "500000"},
    },
)
