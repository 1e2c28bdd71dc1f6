"""A scene is all that one live chart shows: panels, controls, read-outs and a caption.

A control that some `By` names is answered in the browser and reported on release. Any other goes
through Python while it is dragged. Every `str` is shown as plain text; only `Html` is markup.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from linreg_app.figures.layers import By, Layer

Figure = dict[str, Any]  # Plotly's figure schema
Words = str | By


@dataclass(frozen=True)
class Panel:
    """A Plotly figure with layers over it. `alt` stands for it in a screen reader."""

    figure: Figure
    layers: Sequence[Layer]
    alt: str
    title: Words = ""
    note: Words = ""  # a line under the panel
    on_click: str | None = None  # the gesture sent with the clicked x and y
    without_webgl: "Panel | None" = None  # stands in for a 3D panel, which is otherwise left out


@dataclass(frozen=True)
class Board:
    """A place in the grid for tables and worked formulas."""

    content: Words
    title: Words = ""


@dataclass(frozen=True)
class Slider:
    name: str
    label: str
    options: Sequence[str]  # what each position stores in the setting
    labels: Sequence[str]
    position: int
    value: float
    color: str = "data"
    shown: str | None = None  # the label of a value that lies between positions


@dataclass(frozen=True)
class Player:
    """Play, pause, step and scrub. At its last position it stays at the end of any new run."""

    name: str
    labels: Sequence[str]
    position: int
    per_second: float = 8.0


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


@dataclass(frozen=True)
class Button:
    """Changes settings (None restores a default), sends a gesture, or both."""

    label: str
    settings: Mapping[str, str | None] = field(default_factory=dict)
    gesture: str | None = None
    primary: bool = False


@dataclass(frozen=True)
class Stat:
    label: Words
    value: Words
    color: str | By = "ink"


Control = Slider | Player | Choice | Toggle | Button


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


@dataclass(frozen=True)
class Gesture:
    """What comes back from a panel or a button: the point's id, and where in data units."""

    name: str
    index: int = 0
    x: float = 0.0
    y: float = 0.0
    id: int = 0
