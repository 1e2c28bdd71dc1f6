"""Showing only part of a scene, for a step of the guided path or for a teacher's link."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from linreg_app.figures.layers import Layer, Points
from linreg_app.figures.markup import tag
from linreg_app.figures.scene import PLAYER, Board, Button, Control, Panel, Scene, Slider, Stat

UNKNOWN = "?"
_BLANK = tag("div", UNKNOWN, style="lx-unknown")


@dataclass(frozen=True)
class Showing:
    """What stays of a scene. What does not stay is never sent to the browser.

    `controls`, `stats` and `panels` list names, and None means all. A stat answers to its label too, and a
    button to its gesture or its label. Without `answers`, whatever is marked `answer` is hidden unless it is
    listed by name, and so are the caption, the formulas and the code.
    """

    controls: Collection[str] | None = None
    stats: Collection[str] | None = None
    panels: Collection[str] | None = None
    without: Collection[str] = ()  # controls and stats
    caption: bool = True
    formulas: bool = True
    hint: bool = True
    answers: bool = True
    gestures: bool = True

    @classmethod
    def from_link(cls, hide: Collection[str]) -> "Showing":
        """For the names in a link's `hide`: "answers", "caption", "controls", or a control's or a stat's."""
        fixed = "controls" in hide
        return cls(
            controls=(PLAYER,) if fixed else None,
            without=hide,
            caption="caption" not in hide,
            answers="answers" not in hide,
            hint=not fixed,  # it says how to move things
            gestures=not fixed,
        )

    def apply(self, scene: Scene) -> Scene:
        if self == Showing():
            return scene
        panels = {
            name: self._board(panel) if isinstance(panel, Board) else self._panel(panel)
            for name, panel in scene.panels.items()
            if self.panels is None or name in self.panels
        }
        controls = [self._control(part) for part in scene.controls]
        return replace(
            scene,
            panels=panels,
            caption=scene.caption if self.caption and self.answers else "",
            stats=[self._stat(stat) for stat in scene.stats if self._keeps(_names(stat), self.stats)],
            formulas=scene.formulas if self.formulas and self.answers else (),
            controls=[part for part in controls if self._offers(part)],
            hidden=[*scene.hidden, *(part for part in controls if not self._offers(part))],
            hint=scene.hint if self.hint else "",
            code=scene.code if self.answers else None,
        )

    def _keeps(self, names: set[str], wanted: Collection[str] | None) -> bool:
        return names.isdisjoint(self.without) and (wanted is None or not names.isdisjoint(wanted))

    def _offers(self, part: Control) -> bool:
        is_hidden = not self.answers and getattr(part, "answer", False)
        return not is_hidden and self._keeps(_names(part), self.controls)

    def _control(self, part: Control) -> Control:
        if isinstance(part, Slider) and part.plain_labels and not self.answers:
            return replace(part, labels=part.plain_labels)
        return part

    def _stat(self, stat: Stat) -> Stat:
        shown = self.answers or not stat.answer or self.stats is not None
        return stat if shown else replace(stat, value=UNKNOWN)

    def _board(self, board: Board) -> Board:
        shown = self.answers or not board.answer or self.panels is not None
        return board if shown else replace(board, content=board.given or _BLANK)

    def _panel(self, panel: Panel) -> Panel:
        return replace(
            panel,
            layers=[self._layer(layer) for layer in panel.layers if self.answers or not layer.answer],
            title=panel.title if self.answers or not panel.title_is_answer else "",
            note=panel.note if self.answers else "",
            on_click=panel.on_click if self.gestures else None,
        )

    def _layer(self, layer: Layer) -> Layer:
        if isinstance(layer, Points) and not self.gestures:
            return replace(layer, on_drag=None, on_pick=None, on_remove=None)
        return layer


def _names(part: Control | Stat) -> set[str]:
    if isinstance(part, Button):
        return {part.label, part.gesture or part.label}
    names = (part.name, part.label) if isinstance(part, Stat) else (part.name,)
    return {name for name in names if isinstance(name, str)}
