"""Which separator splits a text into a table."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import chain, islice
from typing import TypeVar

import numpy as np
import pyarrow as pa

from linreg_app.tables.options import ONE_COLUMN, SPACES
from linreg_app.tables.reading.aligned import to_tabs
from linreg_app.tables.reading.cells import DATE, MISSING, NUMBER, TEXT, looks
from linreg_app.tables.reading.grid import tidy
from linreg_app.tables.reading.shapes import offsets_and_bytes

Row = TypeVar("Row")

_SAMPLE_BYTES = 1 << 19
_SAMPLE_ROWS = 1500
_JUDGED_ROWS = 60  # from the top, and as many again from the rest of the sample
_JUDGED_CELLS = 300
# Commas and spaces also occur inside values, so they need better evidence.
_PLAUSIBILITY = {"\t": 1.0, ";": 0.99, "|": 0.98, ",": 0.9, SPACES: 0.6}


def opening(text: bytes) -> str:
    """The first whole lines of a text."""
    lines = text[:_SAMPLE_BYTES].split(b"\n" if b"\n" in text[:_SAMPLE_BYTES] else b"\r", _SAMPLE_ROWS)
    is_whole = len(lines) <= _SAMPLE_ROWS and len(text) <= _SAMPLE_BYTES
    length = min(len(text), _SAMPLE_BYTES) - (0 if is_whole or len(lines) == 1 else len(lines[-1]))
    return text[:length].decode(errors="ignore")


def _judged(rows: list[Row]) -> list[Row]:
    rest = rows[_JUDGED_ROWS:]
    return rows[:_JUDGED_ROWS] + rest[:: len(rest) // _JUDGED_ROWS + 1]


def sample_records(sample: str, separator: str) -> list[list[str]]:
    """The first rows that are not blank, as far as they can be split."""
    records: list[list[str]] = []
    reader = csv.reader(io.StringIO(sample, newline=""), delimiter=separator)
    try:
        records.extend(islice(filter(None, reader), _SAMPLE_ROWS))
    except csv.Error:  # the rows before it are sample enough
        return records
    return records


def usual_width(records: Sequence[Sequence[str]]) -> int:
    """The most common number of fields, counting later rows more: titles and comments come first."""
    return int(np.bincount([*map(len, records)], len(records) + np.arange(len(records))).argmax())


def choose_separator(sample: str) -> str:
    lines = _judged([line for line in sample.splitlines() if line.strip()])
    scores, widths = {}, {}
    for separator, plausibility in _PLAUSIBILITY.items():
        if separator == SPACES and (" " in sample or "\t\t" in sample):
            records = sample_records(to_tabs("\n".join(lines).encode()).decode(), "\t")
        else:
            records = _judged(sample_records(sample, separator)) if separator in sample else []
        records = [record for record in records if not record[0].startswith("# ")]
        scores[separator] = plausibility * _score(records, needs_values=separator == SPACES)
        widths[separator] = {len(record) for record in records}
    scores[SPACES] *= " " in sample
    best = max(scores, key=scores.__getitem__)
    # Tabs that were typed twice to line up the columns leave rows of several lengths.
    if best == "\t" and len(widths[best]) > 1 and widths[SPACES] == {min(widths[best])} != {1}:
        return SPACES
    return ONE_COLUMN if not scores[best] or _is_one_column(lines, best) else best


def _score(records: list[list[str]], needs_values: bool) -> float:
    """High when the rows are equally long, their cells are values, and a header of that length tops them."""
    split = [record for record in records if len(record) > 1]
    if not split or len(records[len(records) // 2 :]) > 4 * len(split):
        return 0.0
    width = usual_width(split)
    even = [record for record in split if len(record) == width]
    cells = tidy(pa.array(list(islice(chain.from_iterable(even[::-1]), _JUDGED_CELLS)), pa.string()))
    lengths = np.diff(offsets_and_bytes(cells)[0])
    in_values = lengths[looks(cells) != TEXT].sum() / max(lengths.sum(), 1)
    if needs_values and not in_values:  # words with spaces between them are just a text
        return 0.0
    headed = any(
        not any(map(_starts_like_number, record)) for record in records[:200] if len(record) >= width
    )
    evenness = (len(even) + len(split)) / (2 * len(records))
    return evenness * (0.25 + in_values) * (1.3 if headed else 1.0)


def _starts_like_number(cell: str) -> bool:
    return cell.lstrip(" -.")[:1].isdigit()


def _is_one_column(lines: list[str], separator: str) -> bool:
    """`price`, `1,5`, `2` is one column: each line is a value, and not every line can be split."""
    if all(line.count(separator) > 3 for line in lines[-3:]):
        return False
    look = looks(tidy(pa.array(lines, pa.string())))
    values = np.flatnonzero(look >= DATE)
    start = next((row for row, line in enumerate(lines) if _starts_like_number(line)), len(lines))
    if not len(values) or np.mean(look[min(start, values[0]) :] == TEXT) > 0.2:
        return False
    if separator == SPACES and 0 < start < len(lines) and _heads_each_word(lines[start - 1], lines[start:]):
        return False
    first = next((row for row in values if separator in lines[row]), values[0])
    if first and look[first - 1] != MISSING:
        return separator == SPACES or separator not in lines[first - 1]
    return look[first] < NUMBER or any(separator not in lines[row].strip() for row in values)


def _heads_each_word(header: str, lines: list[str]) -> bool:
    """`height weight` over `170 150` is two columns, but a phrase such as `Total people` is one name."""
    names = header.split()
    is_phrase = header[0].isupper() and names[-1].islower() and len(names[0]) > 1
    is_plain = re.fullmatch(r"[-\d. ]+", lines[0]) is not None  # not `5 kg`, nor a date with its time
    return is_plain and not is_phrase and all(len(line.split()) == len(names) for line in lines)
