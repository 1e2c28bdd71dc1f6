"""What the chart sends to Python. `Edit` in assets/live_chart/types.d.ts is the same shape."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

import msgspec

from linreg_app.figures.scene import Gesture

MOST_PARTS = 1000


@dataclass(frozen=True)
class Edit:
    """All that the reader has done since the last edit. The browser repeats it until `id` comes back."""

    id: str
    settings: Annotated[Mapping[str, str | None], msgspec.Meta(max_length=MOST_PARTS)] = field(
        default_factory=dict
    )
    gestures: Annotated[Sequence[Gesture], msgspec.Meta(max_length=MOST_PARTS)] = ()
    fresh: bool = False  # `settings` are a preset, which replaces the page's
    download: Literal["view", "points"] | None = None

    def __post_init__(self) -> None:
        if not all(math.isfinite(gesture.x) and math.isfinite(gesture.y) for gesture in self.gestures):
            raise ValueError("a gesture's place must be finite")


def read_edit(sent: object) -> Edit | None:
    """A malformed edit changes nothing. It keeps its id, if it has one, so that it is not sent again."""
    try:
        return msgspec.convert(sent, Edit)
    except msgspec.ValidationError:
        return Edit(sent["id"]) if isinstance(sent, dict) and isinstance(sent.get("id"), str) else None
