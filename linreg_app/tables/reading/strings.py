"""Arrow's arrays of strings, seen from numpy."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

_BLANKS = " \t\r\n\u00a0\u2009\u202f\u3000\u200b\u200e\u200f\ufeff"
_AT_EDGE = np.isin(np.arange(256), [mark.encode()[end] for mark in _BLANKS + '"' for end in (0, -1)])

in_threads = ThreadPoolExecutor(pa.cpu_count()).map  # Arrow and numpy release the interpreter as they work


def offsets_and_bytes(cells: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """The cells' bytes, uncopied, and where each cell starts in them."""
    _, offsets, data = cells.buffers()
    starts = np.frombuffer(offsets, np.int32)[cells.offset : cells.offset + len(cells) + 1]
    text = np.frombuffer(data or b"", np.uint8)[starts[0] : starts[-1]]
    return (starts - starts[0] if starts[0] else starts), text


def from_bytes(starts: np.ndarray, text: np.ndarray | bytes, valid: pa.Buffer | None = None) -> pa.Array:
    return pa.StringArray.from_buffers(len(starts) - 1, pa.py_buffer(starts), pa.py_buffer(text), valid)


def first_bytes(cells: pa.Array) -> np.ndarray:
    """0 for an empty cell."""
    starts, text = offsets_and_bytes(cells)
    inside = np.minimum(starts[:-1], len(text) - 1)
    first = pa.array(text).take(inside).to_numpy() if len(text) else np.zeros(len(cells), np.uint8)
    return first * is_filled(cells) if cells.null_count else first


def is_filled(cells: pa.Array) -> np.ndarray:
    return _unpacked(cells.is_valid())


def where(mask: pa.Array) -> np.ndarray:
    return np.flatnonzero(_unpacked(mask.fill_null(False)))


def _unpacked(mask: pa.Array) -> np.ndarray:
    """Ten times as fast as its `to_numpy`."""
    bits = np.unpackbits(np.frombuffer(mask.buffers()[1] or b"", np.uint8), bitorder="little")
    return bits[mask.offset : mask.offset + len(mask)].view(bool)


def tidy(cells: pa.Array) -> pa.Array:
    """Cells without the blanks and quotes around them, null where that leaves nothing."""
    starts, text = offsets_and_bytes(cells)
    if text.view(np.int8).min(initial=127) > ord('"'):  # no blank, no quote, nothing beyond ASCII
        return cells
    if not any(_AT_EDGE.take(text.take(edge, mode="clip")).any() for edge in (starts[:-1], starts[1:] - 1)):
        return cells
    if ord('"') in text:  # quotes outlive the CSV parser after a space, and in Excel's ="007"
        cells = pc.replace_substring_regex(pc.utf8_trim(cells, _BLANKS), r'^=?"([^"]*)"$', r"\1")
    cells = pc.utf8_trim(cells, _BLANKS)
    return pc.if_else(pc.equal(cells, ""), None, cells)


def take(cells: pa.Array, rows: np.ndarray) -> pa.Array:
    """The cells at ascending `rows`, without a copy when they are adjacent."""
    return (
        cells.slice(rows[0], len(rows)) if len(rows) and rows[-1] - rows[0] < len(rows) else cells.take(rows)
    )
