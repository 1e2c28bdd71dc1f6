"""A scene as bytes for the browser: a length, JSON, then every array as float64."""

import struct
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any

import msgspec
import numpy as np

from linreg_app.figures.layers import By, Line
from linreg_app.figures.markup import Html
from linreg_app.figures.scene import Scene, Slider
from linreg_app.texts import Texts, catalog

_PLAIN = frozenset({str, int, float, bool, type(None)})  # JSON takes these as they are, and NaN as null


def encode(t: Texts, scene: Scene, **extras: object) -> bytes:
    """`extras` travel beside the scene; `Payload` in assets/live_chart/types.d.ts lists them."""
    sliders = [control for control in (*scene.controls, *scene.hidden) if isinstance(control, Slider)]
    packer = _Packer({slider.name: len(slider.options) for slider in sliders})
    tree = packer.pack({"scene": replace(scene, code=None), "language": t.language, **extras})
    head = msgspec.json.encode(tree | {"words": _words(t), "local": sorted(packer.local)})
    head += b" " * (-(len(head) + 4) % 8)  # Float64Array wants an aligned start
    return b"".join([struct.pack("<I", len(head)), head, *packer.blocks])


@cache
def _words(t: Texts) -> dict[str, str]:
    texts = catalog(t.language).items()
    return {key.removeprefix("chart."): text for key, text in texts if key.startswith("chart.")}


@cache
def _field_names(kind: type) -> list[str]:
    return [field.name for field in fields(kind)]


class _Packer:
    def __init__(self, positions: Mapping[str, int]) -> None:
        self.positions = positions  # how many each slider has
        self.blocks: list[bytes] = []
        self.local: set[str] = set()
        self._starts: dict[bytes, int] = {}
        self._length = 0

    def pack(self, value: Any) -> Any:
        """A scene has thousands of values, so the commonest kinds come first, and plain ones cost no call."""
        if type(value) in _PLAIN:
            return value
        if isinstance(value, str):
            return {"html": str(value)} if isinstance(value, Html) else str(value)
        if isinstance(value, list | tuple):
            return value if _PLAIN.issuperset(map(type, value)) else [*map(self.pack, value)]
        if isinstance(value, np.ndarray) and value.ndim:
            return value.tolist() if value.dtype.kind == "U" else self._array(value)
        if isinstance(value, np.generic | np.ndarray):
            return self.pack(value.item())
        if isinstance(value, By):
            return self._by(value)
        if is_dataclass(value):
            return self._record(value)
        if isinstance(value, Mapping):
            return {key: self.pack(entry) for key, entry in value.items()}
        return [*map(self.pack, value)]

    def _by(self, by: By) -> dict[str, Any]:
        controls = [by.controls] if isinstance(by.controls, str) else list(by.controls)
        self.local.update(controls)
        values: Any = by.values
        for name in controls:
            # A typed value adds a position. Without an entry for it, a neighbour's would be shown.
            if len(values) != self.positions.get(name, len(values)):
                raise ValueError(f"{name} has {self.positions[name]} positions, but a By has {len(values)}")
            values = values[0]
        return {"$by": controls, "values": self.pack(by.values)}

    def _record(self, value: Any) -> dict[str, Any]:
        kind: type = type(value)
        record = {
            name: entry if type(entry := getattr(value, name)) in _PLAIN else self.pack(entry)
            for name in _field_names(kind)
        }
        if isinstance(value, Line) and value.upto:
            self.local.add(value.upto)
        return record | {"kind": kind.__name__}

    def _array(self, array: np.ndarray) -> dict[str, Any]:
        block = array.astype("<f8", copy=False).tobytes()
        if block not in self._starts:
            self._starts[block] = self._length
            self._length += array.size
            self.blocks.append(block)
        return {"$at": self._starts[block], "shape": list(array.shape)}
