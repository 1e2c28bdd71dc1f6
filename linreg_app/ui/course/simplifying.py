"""Taking out of a lesson's scene what a beginner has not met yet."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from linreg_app.figures.layers import Layer
from linreg_app.figures.scene import Panel, Scene, Slider
from linreg_app.texts import Texts, catalog


def with_layers(scene: Scene, change: Callable[[Panel], Iterable[Layer]]) -> Scene:
    """Each panel with the layers that `change` gives for it."""
    panels = {
        name: replace(part, layers=list(change(part))) if isinstance(part, Panel) else part
        for name, part in scene.panels.items()
    }
    return replace(scene, panels=panels)


def without_legends(scene: Scene) -> Scene:
    return with_layers(scene, lambda panel: (replace(layer, name=None) for layer in panel.layers))


def without_clicks(scene: Scene) -> Scene:
    """Points can still be dragged, but a stray click adds none."""
    panels = {
        name: replace(part, on_click=None) if isinstance(part, Panel) else part
        for name, part in scene.panels.items()
    }
    return replace(scene, panels=panels)


def relabelled(t: Texts, scene: Scene, table: str) -> Scene:
    """With the words of the catalog's `table`, where it has some for a slider, read-out or panel by name."""
    prefix = f"{table}."
    own = {
        key.removeprefix(prefix): text for key, text in catalog(t.language).items() if key.startswith(prefix)
    }
    return replace(
        scene,
        controls=[
            replace(part, label=own.get(part.name, part.label)) if isinstance(part, Slider) else part
            for part in scene.controls
        ],
        stats=[replace(stat, label=own.get(stat.name or "", stat.label)) for stat in scene.stats],
        panels={name: replace(part, title=own.get(name, part.title)) for name, part in scene.panels.items()},
    )
