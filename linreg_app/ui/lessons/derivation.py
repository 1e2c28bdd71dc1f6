"""The fit page's derivation of the normal equation."""

from dataclasses import replace

from linreg_app.figures.code import derivation as code
from linreg_app.figures.fit.derivation import LINES, derivation_scene
from linreg_app.figures.scene import Scene
from linreg_app.texts import Texts
from linreg_app.ui import chosen, controls, page


def derivation(t: Texts) -> Scene:
    pair = chosen.pair(t)

    labels = [t("fit.derivation.line_of", line=i + 1, lines=len(LINES)) for i in range(len(LINES))]
    return replace(
        derivation_scene(t, pair),
        controls=[controls.player(labels, 0.3, at_start=True)],
        hint=t.join(t("fit.derivation.hint"), pair.remarks(t, drawn=False)),
        code=lambda: code.normal_equation(pair),
    )


VIEW = page.View(
    "derivation",
    derivation,
    r"\frac{\partial\,(\theta^{\mathsf T}A\theta)}{\partial\theta}=2A\theta\quad(A=A^{\mathsf T})"
    r"\\\frac{\partial\,(\theta^{\mathsf T}a)}{\partial\theta}=a",
    {"all": {"step": "5"}, "houses": {"data": "houses", "step": "5"}},
)
