"""Bytes to UTF-8 text."""

import codecs
import re
from contextlib import suppress

import chardet
import numpy as np
import pyarrow as pa

from linreg_app.tables.errors import TableError
from linreg_app.tables.options import ENCODINGS, ReadOptions
from linreg_app.tables.questions import Choice, Question
from linreg_app.tables.reading.strings import from_bytes

_LINE_END = re.compile(rb"[\r\n]")
_SAME_AS = {"ascii": "utf-8", "utf-8-sig": "utf-8", "big5hkscs": "big5"}
_DETECTED = [*_SAME_AS, *(encoding for encoding in ENCODINGS if encoding != "mac-roman")]
_FOREIGN_WORD = re.compile(rb"(?<![A-~])[A-~]*+[\x80-\xff](?:[@-\xff]|(?<=[\x81-\xfe])\d[\x81-\xfe]\d)*")
_CLEAR_LEAD = 3  # times the next encoding's confidence


def to_utf8(data: bytes, name: str, encoding: str | None) -> tuple[bytes, str, list[Question]]:
    """The text as UTF-8 without a byte-order mark, the encoding that it was in, and any doubt about that."""
    choices = () if encoding else _likely_encodings(_foreign_words(data) or data[:4096], name)
    encoding = encoding or str(choices[0].changes.encoding)
    questions = [Question("encoding", choices)] if len(choices) > 1 else []
    if encoding == "utf-8":
        with suppress(pa.ArrowInvalid):  # Arrow checks it without the copy that decoding would make
            from_bytes(np.array([0, len(data)], np.int32), data).validate(full=True)
            return data.removeprefix(codecs.BOM_UTF8), encoding, questions
    try:
        return data.decode(encoding).encode().removeprefix(codecs.BOM_UTF8), encoding, questions
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise TableError("wrong_encoding", encoding=encoding, line=line) from error


def line_end(text: bytes, position: int) -> int:
    """Where a sample that reaches `position` can stop without cutting a line."""
    return end.start() if (end := _LINE_END.search(text, position)) else len(text)


def _foreign_words(data: bytes) -> bytes:
    """The first words beyond ASCII. Among a table's digits, chardet would hardly notice them."""
    if b"\0" in data[:4096] or data.isascii() or not (first := re.search(rb"[\x80-\xff]", data)):
        return b""
    words = _FOREIGN_WORD.findall(data, max(first.start() - 40, 0), line_end(data, first.start() + 8192))
    # chardet forgives a last character that is cut off, which only the file's own end may be.
    return b" ".join(dict.fromkeys(words)) + b" " * (not data.endswith(words[-1])) if words else b""


def _likely_encodings(sample: bytes, name: str) -> tuple[Choice, ...]:
    """One if it is a clear winner; else all that give other words, the commonest of the close ones first."""
    verdicts = chardet.detect_all(sample, ignore_threshold=True, include_encodings=_DETECTED)
    if verdicts[0]["encoding"] is None:
        raise TableError("not_a_table", name=name)
    found = [_SAME_AS.get(codec := codecs.lookup(str(each["encoding"])).name, codec) for each in verdicts]
    rivals = sum(each["confidence"] * _CLEAR_LEAD >= verdicts[0]["confidence"] for each in verdicts)
    readings: dict[str, Choice] = {}
    for codec in sorted(found[:rivals], key=ENCODINGS.index) + found[rivals:]:
        words = sample.decode(codec, "replace")
        shown, fields = " ".join(words.split()[:5])[:40], {"encoding": codec.upper()}
        readings.setdefault(words, Choice("encoding", ReadOptions(encoding=codec), shown, fields=fields))
    choices = tuple(readings.values())
    return choices if choices[1:] and choices[1].changes.encoding in found[:rivals] else choices[:1]
