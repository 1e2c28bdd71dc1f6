"""The course's two worked examples, with their tables of steps."""

import numpy as np

from linreg_app.figures.descent.landscape import Landscape, trail
from linreg_app.figures.descent.parabola import parabola_panel
from linreg_app.figures.descent.run import updates
from linreg_app.figures.layers import By, Line
from linreg_app.figures.markup import line, table, tint
from linreg_app.figures.numbers import number
from linreg_app.figures.scene import Board, Scene, Stat
from linreg_app.texts import Texts
from linreg_core import Descent, Loss
from linreg_core.teaching.bowl import slice_bowl
from linreg_core.teaching.course import WORKED_RATES
from linreg_core.teaching.regimes import lands_at_once, regime

STEPS_PLAYED = 7
LATER_STEPS = (50, 51, 100, 101)


def worked_scene(t: Texts, loss: Loss, run: Descent, rate: float) -> Scene:
    two = loss.parameters == 2
    played = run.path[: STEPS_PLAYED + 1]
    if two:
        picture = Landscape(slice_bowl(loss, 0, 1), 5.2, ("θ₁", "θ₂")).map(t, [trail(played, dots=3)])
    else:
        hops = Line(played[:, 0], run.losses[: len(played)], color="user", dots=3, width=2, upto="step")
        picture = parabola_panel(t, loss, "θ", 1.4, hops)
    steps = [*range(len(played)), *(step for step in LATER_STEPS if two and step <= run.steps)]
    header = [t("descent.step"), *(["θ₁", "θ₂"] if two else ["θ", "J′(θ)"]), "J"]
    slopes = loss.gradient(run.path)
    rows = [
        [
            str(step),
            *(number(value, 6) for value in (*run.path[step], *([] if two else slopes[step]))),
            number(run.losses[step]),
        ]
        for step in steps
    ]
    # Rows ahead of the player stay hidden, to be worked out by hand first.
    tables = [
        table(header, rows[: now + 1] if now < len(played) - 1 else rows, now) for now in range(len(played))
    ]
    if rate == WORKED_RATES[loss.parameters]:
        caption = t(f"descent.course.as_printed{loss.parameters}")
    elif lands_at_once(loss, rate):
        caption = t("learning_rate.regimes.direct")
    elif np.isclose(rate, loss.max_stable_rate):
        caption = t("learning_rate.regimes.endless")
    else:
        caption = t(f"learning_rate.regimes.{regime(loss, rate)}.why")
    return Scene(
        {
            "picture": picture,
            "table": Board(By("step", tables)),
        },
        caption,
        stats=[
            Stat("J(θ)", "θ₁² + θ₂²" if two else "θ²", "data"),
            Stat(
                t("descent.loss"),
                By("step", [number(value) for value in run.losses[: len(played)].tolist()]),
                "user",
            ),
        ],
        formulas=[
            line(tint("muted", t("descent.update"))),
            By("step", updates(played, slopes[: len(played)], rate, ["θ₁", "θ₂"] if two else ["θ"])),
        ],
        columns=(1.3, 1),
    )
