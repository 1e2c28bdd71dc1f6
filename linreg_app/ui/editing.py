"""The gestures that drag, add and remove points in a lesson."""

from collections.abc import Callable
from dataclasses import replace

from linreg_app.figures.numbers import count
from linreg_app.figures.scatter import is_editable
from linreg_app.figures.scene import Gesture, Scene, Stat
from linreg_app.figures.variables import MOST_DRAWN, Selection
from linreg_app.texts import Texts
from linreg_app.ui import chosen, language, settings
from linreg_app.ui.play import Move


def _edit(gesture: Gesture) -> None:
    pair = chosen.pair(language.texts(), varying=False)
    allowed = {
        "add_point": pair.rows < MOST_DRAWN,
        "move_point": gesture.id in pair.row_numbers,
        "remove_point": gesture.id in pair.row_numbers and pair.rows > 2,
    }
    if is_editable(pair) and allowed[gesture.name]:
        row = None if gesture.name == "add_point" else gesture.id
        point = None if gesture.name == "remove_point" else (gesture.x, gesture.y)
        chosen.points().add(Move(row, chosen.columns(), point, (pair.x.span, pair.y.span)))


GESTURES = {
    "move_point": _edit,
    "add_point": _edit,
    "remove_point": _edit,
    "undo_points": lambda _: chosen.points().undo(),
    "reset_points": lambda _: chosen.points().reset(),
}


def hint(t: Texts, pair: Selection) -> str:
    return t.join(t("app.points.hint" if is_editable(pair) else "app.points.too_many"), pair.remarks(t))


def marked(t: Texts, build: Callable[[Texts], Scene]) -> Scene:
    """The scene, which says so and offers Undo and Reset if it rests on points that were moved."""
    chosen.points().was_selected = False
    scene = build(t)
    points = chosen.points()
    if not (points.moves and points.was_selected):
        return scene
    # A read-out too, since the hint may lie below the fold. The guided course chooses its own read-outs.
    tally = Stat(t("app.points.moves"), count(len(points.moves)), "user", answer=False)
    return replace(
        scene,
        stats=scene.stats if settings.is_isolated() else [*scene.stats, tally],
        controls=[*scene.controls, *chosen.undo_buttons(t)],
        hint=t.join(t("app.points.edited"), scene.hint),
    )
