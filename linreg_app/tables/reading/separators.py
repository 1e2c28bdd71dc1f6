"""Which separator splits a text into a table."""

import csv
import re
from itertools import chain, islice

import numpy as np
import pyarrow as pa

from linreg_app.tables.options import ONE_COLUMN, SPACES
from linreg_app.tables.reading.aligned import to_tabs
from linreg_app.tables.reading.decoding import line_end
from linreg_app.tables.reading.grid import DATE, MISSING, NUMBER, TEXT, looks
from linreg_app.tables.reading.strings import tidy

_STARTS_LIKE_NUMBER = re.compile(r"[ .-]*\d")
# Commas and spaces also occur inside values, so they need better evidence.
_PLAUSIBILITY = {"\t": 1.0, ";": 0.99, "|": 0.98, ",": 0.9, SPACES: 0.6}
csv.field_size_limit(2**31 - 1)  # the file's own size is limited


def sample_lines(text: bytes) -> list[str]:
    """The first lines that are no comments, and as many from past any long preamble."""
    opening = text[: min(line_end(text, 1 << 15), 1 << 20)]
    lines = [line for line in opening.splitlines() if line.strip() and line[:2] != b"# "]
    return [line.decode(errors="ignore") for line in lines[:50] + lines[50:][-50:]] or [""]


def usual_width(records: list[list[str]]) -> int:
    """The most common number of fields, counting later rows more: titles and comments come first."""
    return int(np.bincount([*map(len, records)], len(records) + np.arange(len(records))).argmax())


def choose_separator(lines: list[str]) -> str:
    sample, scores, widths = "\n".join(lines), {ONE_COLUMN: 0.0}, {}
    for separator, plausibility in _PLAUSIBILITY.items():
        source = to_tabs(sample.encode()).decode().split("\n") if separator == SPACES else lines
        delimiter = separator.replace(SPACES, "\t")
        records = [*filter(None, csv.reader(source, delimiter=delimiter, skipinitialspace=True))]
        widths[separator] = set(map(len, records))
        # The first that splits at all needs no score if it gives even rows under a header.
        is_even = len(widths[separator]) == 1 and len(records[0]) > 1
        if is_even and _is_header(records[0]) and separator != SPACES and not any(scores.values()):
            return separator
        if separator in sample:
            scores[separator] = plausibility * _score(records, needs_values=separator == SPACES)
    best = max(scores, key=scores.__getitem__)
    # Tabs that were typed twice to line up the columns leave rows of several lengths.
    if best == "\t" and len(widths[best]) > 1 and widths.get(SPACES) == {min(widths[best])} != {1}:
        return SPACES
    return ONE_COLUMN if best and _is_one_column(lines, best) else best


def _is_header(record: list[str]) -> bool:
    return not any(map(_STARTS_LIKE_NUMBER.match, record))


def _score(records: list[list[str]], needs_values: bool) -> float:
    """High when the rows are equally long, their cells are values, and a header of that length tops them."""
    split = [record for record in records if len(record) > 1]
    if 8 * len(split) <= len(records):
        return 0.0
    width = usual_width(split)
    even = [record for record in split if len(record) == width]
    cells = list(islice(chain.from_iterable(even[::-1]), 300))
    in_values = np.average(looks(tidy(pa.array(cells))) != TEXT, weights=[len(cell) + 1e-9 for cell in cells])
    headed = any(_is_header(record) for record in records if len(record) >= width)
    score = (len(even) + len(split)) / (2 * len(records)) * (0.25 + in_values) * (1.3 if headed else 1.0)
    return 0.0 if needs_values and not in_values else float(score)  # words with spaces are just a text


def _is_one_column(lines: list[str], separator: str) -> bool:
    """`price`, `1,5`, `2` is one column: each line is a value, and not every line can be split."""
    look = looks(tidy(pa.array(lines)))
    values = np.flatnonzero(look >= DATE)
    start = next((row for row, line in enumerate(lines) if _STARTS_LIKE_NUMBER.match(line)), len(lines))
    if not len(values) or np.mean(look[min(start, values[0]) :] == TEXT) > 0.2:
        return False
    first = next((row for row in values if separator in lines[row]), values[0])
    if not first or look[first - 1] == MISSING:
        return look[first] < NUMBER or any(separator not in lines[row].strip() for row in values)
    # `height weight` over `170 150` is two columns, but a phrase such as `Total people` is one name.
    names, are_plain = lines[first - 1].split(separator), re.fullmatch(r"[-\d. ]+", lines[first])
    is_phrase = re.fullmatch(r"[A-Z]\S.* [a-z]+", lines[first - 1]) or len(names) != len(lines[first].split())
    return len(names) == 1 or (separator == SPACES and bool(is_phrase or not are_plain))
