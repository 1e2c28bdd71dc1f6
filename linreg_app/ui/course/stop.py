"""What a stop of the guided path is made of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache

from linreg_app.figures.scene import Scene
from linreg_app.figures.showing import Showing
from linreg_app.figures.variables import Selection
from linreg_app.tables.examples import example
from linreg_app.texts import Texts
from linreg_app.ui import chosen, settings
from linreg_app.ui.live_chart import Gestures
from linreg_app.ui.page import View

STORY = "houses"


@dataclass(frozen=True)
class Finding:
    """One of the core's named findings, with the numbers for its sentence."""

    name: str
    fields: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Stop:
    """Predict, then do. Its texts are in `learn.stops.<name>`.

    `facts` names the right one of `options`. Its numbers fill the stop's sentences, so they must not depend
    on what the learner has moved. `check` judges the present picture, and `solve` does the task.
    """

    name: str
    view: View
    starting: settings.Changes
    showing: Showing
    options: tuple[str, ...]
    facts: Callable[[Texts], Finding]
    check: Callable[[Texts], Finding]
    solve: Callable[[Texts], None]
    answers: tuple[str, ...] = ()  # panels that would give the answer away, shown once the task is done
    after: settings.Changes = field(default_factory=dict)  # once the task is done
    adapt: Callable[[Texts, Scene], Scene] = lambda _, scene: scene
    gestures: Gestures = field(default_factory=dict)  # besides the view's


@dataclass(frozen=True)
class Chapter:
    """Its texts are in `learn.chapters.<name>`. Its recap links to the views in `further`, as (page, tab)."""

    name: str
    stops: tuple[Stop, ...]
    further: tuple[tuple[str, str], ...]


@cache
def houses(t: Texts, *features: str) -> Selection:
    """The story's data as it was before any point was dragged; by default with the area alone."""
    return chosen.selection(t, example(STORY), features or ["area"], "price")


def view_named(views: tuple[View, ...], name: str) -> View:
    return next(view for view in views if view.name == name)
