"""Bytes to UTF-8 text."""

import codecs
import re
from itertools import islice

import chardet
import numpy as np
import pyarrow as pa

from linreg_app.tables.errors import TableError
from linreg_app.tables.options import ENCODINGS, ReadOptions
from linreg_app.tables.questions import Choice, Question

_SAME_AS = {"ascii": "utf-8", "utf-8-sig": "utf-8", "big5hkscs": "big5"}
_DETECTED = [*_SAME_AS, *(encoding for encoding in ENCODINGS if encoding != "mac-roman")]
_FOREIGN_WORD = re.compile(rb"(?<![A-~])[A-~]*+[\x80-\xff](?:[@-\xff]|(?<=[\x81-\xfe])\d[\x81-\xfe]\d)*")
_BLOCK_BYTES = 1 << 16
_CLEAR_LEAD = 3  # times the next encoding's confidence


def _telling_part(data: bytes) -> bytes:
    """The file's first words beyond ASCII. Among a table's digits, chardet would hardly notice them."""
    if b"\0" in data[:_BLOCK_BYTES]:  # UTF-16, or no text at all
        return data[:_BLOCK_BYTES]
    characters = np.frombuffer(data, np.uint8)
    starts = (
        at for at in range(0, len(data), _BLOCK_BYTES) if characters[at : at + _BLOCK_BYTES].max() > 127
    )
    words: list[bytes] = []
    for at in islice(starts, 2):
        at += int((characters[at : at + _BLOCK_BYTES] > 127).argmax())
        start, end = data.rfind(b"\n", 0, at) + 1, data.find(b"\n", at + _BLOCK_BYTES // 8)
        words += (
            word[0] for word in islice(_FOREIGN_WORD.finditer(data, start, max(end, 0) or len(data)), 300)
        )
    # chardet forgives a last character that is cut off, which only the file's own end may be.
    return b" ".join(dict.fromkeys(words)) + b" " * (not data.endswith(words[-1])) if words else data[:100]


def to_utf8(data: bytes, name: str, encoding: str | None) -> tuple[bytes, str, tuple[Question, ...]]:
    """The text as UTF-8 without a byte-order mark, the encoding that it was in, and any doubt about that."""
    if not data:
        raise TableError("empty")
    choices = [] if encoding else _likely_encodings(_telling_part(data), name)
    encoding = encoding or str(choices[0].changes.encoding)
    try:
        text = data if encoding == "utf-8" and _is_utf8(data) else data.decode(encoding).encode()
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise TableError("wrong_encoding", encoding=encoding, line=line) from error
    return (
        text.removeprefix(codecs.BOM_UTF8),
        encoding,
        (Question("encoding", tuple(choices)),) * (len(choices) > 1),
    )


def _is_utf8(data: bytes) -> bool:
    """Without the copy that decoding would make."""
    offsets = pa.py_buffer(np.array([0, len(data)], np.int32))
    try:
        pa.StringArray.from_buffers(1, offsets, pa.py_buffer(data)).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True


def _likely_encodings(sample: bytes, name: str) -> list[Choice]:
    """One if it is a clear winner; else all that give other words, the commonest of the close ones first."""
    verdicts = chardet.detect_all(sample, ignore_threshold=True, include_encodings=_DETECTED)
    if verdicts[0]["encoding"] is None:
        raise TableError("not_a_table", name=name)
    found = [(codecs.lookup(str(each["encoding"])).name, each["confidence"]) for each in verdicts]
    found = [
        (_SAME_AS.get(codec, codec), confidence * _CLEAR_LEAD >= found[0][1]) for codec, confidence in found
    ]
    readings: dict[str, tuple[str, float]] = {}
    for codec, is_close in sorted(
        found, key=lambda each: ENCODINGS.index(each[0]) if each[1] else len(ENCODINGS)
    ):
        readings.setdefault(sample.decode(codec, "replace"), (codec, is_close))
    choices = [
        Choice(
            "encoding",
            ReadOptions(encoding=codec),
            " ".join(words.split()[:5])[:40],
            fields={"encoding": codec.upper()},
        )
        for words, (codec, _) in readings.items()
    ]
    return choices if sum(is_close for _, is_close in readings.values()) > 1 else choices[:1]
