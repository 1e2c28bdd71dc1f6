"""A scene is all that one live chart shows: panels, controls, read-outs and a caption.

A control that some `By` names is answered in the browser and reported on release. Any other goes
through Python while it is dragged. Every `str` is shown as plain text; only `Html` is markup.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from linreg_app.figures.axes import Plane, Space
from linreg_app.figures.layers import By, Layer

Words = str | By
PLAYER = "step"  # the name of a scene's player


@dataclass(frozen=True)
class Panel:
    """Axes with layers over them. `alt` stands for it in a screen reader."""

    figure: Plane | Space
    layers: Sequence[Layer]
    alt: str
    title: Words = ""
    note: Words = ""  # a line under the panel
    on_click: str | None = None  # the gesture sent with the clicked x and y
    title_is_answer: bool = False


@dataclass(frozen=True)
class Board:
    """A place in the grid for tables and worked formulas."""

    content: Words
    title: Words = ""
    answer: bool = True  # blank where answers are hidden
    given: Words = ""  # what then stands there: the exercise, without its working


@dataclass(frozen=True)
class Entry:
    """How a slider's value is typed: as the value times `scale`, from `low` to `high`.

    With a `setting` of its own the number is stored there as typed, until the slider moves.
    """

    low: float
    high: float
    scale: float = 1.0
    whole: bool = False
    setting: str | None = None
    along: Mapping[str, str | None] = field(default_factory=dict)  # other settings that typing changes


@dataclass(frozen=True)
class Slider:
    """`values` has one number for each position, a typed one among them: build each `By` over it."""

    name: str
    label: str
    values: np.ndarray
    options: Sequence[str]  # what each position stores in the setting
    labels: Sequence[str]
    position: int
    value: float
    entry: Entry
    color: str = "data"
    shown: str | None = None  # the label of a value that lies between positions
    locked: bool = False
    answer: bool = False  # left out where answers are hidden
    plain_labels: Sequence[str] = ()  # for there, if `labels` give an answer away


@dataclass(frozen=True)
class Fields:
    """A few typed numbers that make one setting, such as the start θ."""

    name: str
    label: str
    labels: Sequence[str]
    values: Sequence[float]
    limit: float = 1e100  # of their size
    along: Mapping[str, str | None] = field(default_factory=dict)  # other settings that typing changes


@dataclass(frozen=True)
class Player:
    """Play, pause, step and scrub. At its last position it stays at the end of any new run."""

    name: str
    labels: Sequence[str]
    position: int
    per_second: float = 8.0
    end: str | None = None  # what the setting stores at the last position


@dataclass(frozen=True)
class Choice:
    """One of a few options side by side, or of many in a list."""

    name: str
    label: str
    options: Sequence[str]
    labels: Sequence[str]
    position: int

    @property
    def value(self) -> str:
        return self.options[self.position]


@dataclass(frozen=True)
class Toggle:
    name: str
    label: str
    value: bool
    answer: bool = False


@dataclass(frozen=True)
class Button:
    """Changes settings (None restores a default), sends a gesture, or both."""

    label: str
    settings: Mapping[str, str | None] = field(default_factory=dict)
    gesture: str | None = None
    primary: bool = False
    answer: bool = False


@dataclass(frozen=True)
class Stat:
    label: Words
    value: Words
    color: str | By = "ink"
    name: str | None = None  # for a `Showing` to pick it by
    answer: bool = True  # reads "?" where answers are hidden


@dataclass(frozen=True)
class Snippet:
    """Lines of numpy that reproduce a picture's numbers. `points` makes the points.csv that they read."""

    text: str
    points: Callable[[], str] | None = None


Control = Slider | Fields | Player | Choice | Toggle | Button


@dataclass(frozen=True)
class Scene:
    """`grid` places the panels by name, a string a row: `("surface map", "surface loss")`.

    By default they stand side by side. `columns` and `rows` are relative sizes.
    """

    panels: Mapping[str, Panel | Board]
    caption: Words  # what the present picture shows
    stats: Sequence[Stat] = ()
    formulas: Sequence[Words] = ()
    controls: Sequence[Control] = ()
    hint: str = ""  # how to touch it, and which rows are drawn
    grid: Sequence[str] = ()
    columns: Sequence[float] = ()
    rows: Sequence[float] = ()
    lead: str = ""  # on a phone, the panel above the controls; by default the first
    code: Callable[[], Snippet] | None = None  # called only when the reader asks for it
    hidden: Sequence[Control] = ()  # not shown, but each `By` still follows their positions


@dataclass(frozen=True)
class Lesson:
    """The words around a scene. The text and the formula stand above it, and the rest fold out below."""

    text: str
    formula: str = ""
    ask: str = ""
    answer: str = ""
    lecture: str = ""

    def without(self, hide: Collection[str]) -> "Lesson":
        """What a link's `hide` leaves of it."""
        if "lesson" in hide:
            return Lesson("")
        return Lesson(self.text, self.formula) if "answers" in hide else self


@dataclass(frozen=True)
class Gesture:
    """What comes back from a panel or a button: the point's id, and where in data units."""

    name: str
    id: int = 0
    x: float = 0.0
    y: float = 0.0
