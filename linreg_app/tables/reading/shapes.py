"""Cells reduced to their shapes: `$1,204.50` and `$7,311.25` are both `$9,999.99`.

A million numbers or dates have a few dozen shapes. Python parses each shape once, and Arrow then cuts
and converts all the cells of that shape together.
"""

import re
from collections.abc import Callable, Hashable, Iterator
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

Form = TypeVar("Form", bound=Hashable)

LONGEST_VALUE = 80  # characters; nothing longer is tried as a number or a date

# Not NFKC, which would turn 10² into 102.
_PLAIN = dict(
    zip(
        "０１２３４５６７８９．，％＋－（）／：＄￥−–‑’\u00a0\u202f\u2009\u3000",
        "0123456789.,%+-()/:$¥---'    ",
        strict=True,
    )
)
_ANY_FANCY = re.compile(b"|".join(fancy.encode() for fancy in _PLAIN))
_ZERO, _NINE = ord("0"), ord("9")


def offsets_and_bytes(cells: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """A string array's bytes, uncopied, and where each cell starts in them."""
    _, offsets, data = cells.buffers()
    starts = np.frombuffer(offsets, np.int32)[cells.offset : cells.offset + len(cells) + 1]
    text = np.frombuffer(data or b"", np.uint8)[starts[0] : starts[-1]]
    return (starts - starts[0] if starts[0] else starts), text


def _plain(cells: pa.Array) -> pa.Array:
    text = offsets_and_bytes(cells)[1]
    for fancy in set(_ANY_FANCY.findall(text[text > 127].tobytes())):
        cells = pc.replace_substring(cells, fancy.decode(), _PLAIN[fancy.decode()])
    return cells


class Shapes:
    """The distinct shapes of a column. Every digit becomes 9, but for a zero that starts a run of digits."""

    def __init__(self, cells: pa.Array) -> None:
        self.cells = _plain(cells.fill_null(""))
        starts, text = offsets_and_bytes(self.cells)
        digit = text - np.uint8(_ZERO) < 10
        follows_digit = np.concatenate([[False], digit])
        follows_digit[starts] = False
        becomes_nine = digit & (follows_digit[:-1] | (text != _ZERO))
        masked = text + becomes_nine * (np.uint8(_NINE) - text)
        shapes = pa.StringArray.from_buffers(len(cells), pa.py_buffer(starts), pa.py_buffer(masked))
        encoded = shapes.dictionary_encode()
        self.distinct: list[str] = encoded.dictionary.to_pylist()
        self.codes: np.ndarray = encoded.indices.to_numpy()
        self.counts: list[int] = np.bincount(self.codes, minlength=len(self.distinct)).tolist()

    def each_cell(self, describe: Callable[[str], object], dtype: type = bool) -> np.ndarray:
        """`describe(shape)` for every cell."""
        return np.array([describe(shape) for shape in self.distinct], dtype)[self.codes]

    def groups(self, parse: Callable[[str], Form | None]) -> Iterator[tuple[Form, np.ndarray, pa.Array]]:
        """Each distinct result of `parse(shape)` but None, with the positions and the cells that give it."""
        numbered: dict[Form | None, int] = {}
        group = self.each_cell(lambda shape: numbered.setdefault(parse(shape), len(numbered)), int)
        order = np.argsort(group.astype(np.min_scalar_type(len(numbered))), kind="stable")
        for form, positions in zip(numbered, np.split(order, np.cumsum(np.bincount(group))), strict=False):
            if form is not None:
                yield form, positions, self.cells if len(numbered) == 1 else self.cells.take(positions)
