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

from linreg_app.tables.reading.strings import from_bytes, offsets_and_bytes

Form = TypeVar("Form", bound=Hashable)

LONGEST_VALUE = 80  # characters; nothing longer is tried as a number or a date
# Not NFKC, which would turn 10² into 102.
_FANCY = "０１２３４５６７８９．，％＋－（）／：＄￥−–‑’\u00a0\u202f\u2009\u3000"
_PLAIN = str.maketrans(_FANCY, "0123456789.,%+-()/:$¥---'    ")


class Shapes:
    """The distinct shapes of a column. Every digit becomes 9, but for a zero that starts a run of digits."""

    def __init__(self, cells: pa.Array) -> None:
        self.cells = cells.fill_null("")
        text = offsets_and_bytes(self.cells)[1]
        for fancy in set(re.findall(f"[{_FANCY}]", text[text > 127].tobytes().decode())):
            self.cells = pc.replace_substring(self.cells, fancy, fancy.translate(_PLAIN))
        starts, text = offsets_and_bytes(self.cells)
        is_digit = text - np.uint8(ord("0")) < 10
        follows_digit = np.concatenate([[False], is_digit])
        follows_digit[starts] = False
        becomes_nine = is_digit & (follows_digit[:-1] | (text != ord("0")))
        encoded = from_bytes(starts, text + becomes_nine * (np.uint8(ord("9")) - text)).dictionary_encode()
        self.distinct: list[str] = encoded.dictionary.to_pylist()
        self.codes: np.ndarray = encoded.indices.to_numpy()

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
