"""Bytes to UTF-8 text."""

import codecs

import chardet
import numpy as np

from linreg_app.tables.errors import TableError

# A longer list makes chardet err more often. ASCII changes no verdict, but is ruled in fastest.
_DETECTED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252")
_ALREADY_UTF8 = ("ascii", "utf-8", "utf-8-sig")
_BLOCK_BYTES = 1 << 18


def _telling_length(data: bytes) -> int:
    """The length without a long tail of plain ASCII, which would cost chardet time and tell it nothing."""
    characters = np.frombuffer(data, np.uint8)
    starts = reversed(range(0, len(data), _BLOCK_BYTES))
    last = next((start for start in starts if characters[start : start + _BLOCK_BYTES].max() > 127), 0)
    return last + 2 * _BLOCK_BYTES


def to_utf8(data: bytes, name: str, encoding: str | None) -> tuple[bytes, str]:
    """The text as UTF-8 without a byte-order mark, and the encoding that it was in."""
    if not data:
        raise TableError("empty")
    length = _telling_length(data)
    detected = encoding or chardet.detect(data, include_encodings=_DETECTED, max_bytes=length)["encoding"]
    if detected is None:
        raise TableError("not_a_table", name=name)
    is_utf8 = detected in _ALREADY_UTF8
    encoding = "utf-8" if is_utf8 else encoding or codecs.lookup(detected).name
    try:
        if is_utf8:
            data[:length].decode()  # chardet lets a cut-off character pass, and Arrow would not
        return (data if is_utf8 else data.decode(encoding).encode()).removeprefix(codecs.BOM_UTF8), encoding
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise TableError("wrong_encoding", encoding=encoding, line=line) from error
