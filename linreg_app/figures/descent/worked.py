"""Two descents that can be followed by hand, with their tables of steps."""

from linreg_app.figures.descent.landscape import Landscape, trail
from linreg_app.figures.descent.parabola import parabola_panel
from linreg_app.figures.descent.updates import updates
from linreg_app.figures.layers import By, Line
from linreg_app.figures.markup import line, table, tint
from linreg_app.figures.numbers import in_full, number
from linreg_app.figures.scene import Board, Scene, Stat
from linreg_app.texts import Texts
from linreg_core import Descent, Loss
from linreg_core.teaching.bowl import slice_bowl
from linreg_core.teaching.regimes import behaviour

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
    known = [rows[0][: 1 + loss.parameters], *(row[:1] for row in rows[1 : len(played)])]
    unworked = [row + ["?"] * (len(header) - len(row)) for row in known]
    finding = t(f"descent.course.findings.{behaviour(loss, rate)}")
    factor = t("descent.course.factor", rate=in_full(rate), factor=number(1 - 2 * rate, 12))
    captions = [t("descent.course.ask", step=step) for step in range(1, len(played))]
    return Scene(
        {
            "picture": picture,
            "table": Board(By("step", tables), given=table(header, unworked)),
        },
        By("step", [*captions, t.join(factor, finding)]),
        stats=[
            Stat("J(θ)", "θ₁² + θ₂²" if two else "θ²", "data", answer=False),
            Stat(
                t("descent.loss"),
                By("step", [number(value) for value in run.losses[: len(played)].tolist()]),
                "user",
                name="loss",
            ),
        ],
        formulas=[
            line(tint("muted", t("descent.update"))),
            By(
                "step", updates(played, slopes[: len(played)], rate, ["θ₁", "θ₂"] if two else ["θ"], digits=6)
            ),
        ],
        columns=(1.3, 1),
    )
