"""Delimited text to a grid."""

import csv
import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.csv import ConvertOptions, InvalidRow, ParseOptions, ReadOptions, read_csv

from linreg_app.tables.errors import TableError, check_size
from linreg_app.tables.options import ONE_COLUMN, SPACES
from linreg_app.tables.reading.aligned import to_tabs
from linreg_app.tables.reading.formats import textbook_rows
from linreg_app.tables.reading.grid import Grid
from linreg_app.tables.reading.separators import choose_separator, sample_lines, usual_width
from linreg_app.tables.reading.strings import in_threads, offsets_and_bytes, tidy, where

_DECLARED = re.compile(rb'"?sep=([,;\t|])"?[,;]*(?=[\r\n])', re.IGNORECASE)
_MARKUP = re.compile(rb"\s*<(?:!doctype|\?xml|html|head|meta|table)\b", re.IGNORECASE)
_MARKDOWN_RULE = re.compile(rb"(?m)^[|: ]*--[-|:+ ]*(?=\r?$)")
_UNUSED_SEPARATOR = "\x1f"


def split_text(text: bytes, name: str, separator: str | None) -> tuple[Grid, str]:
    """The cells of a UTF-8 text, and the separator that was used."""
    if declared := _DECLARED.match(text):
        text, separator = text[declared.end() :], declared[1].decode() if separator is None else separator
    if (is_markup := _MARKUP.match(text)) or not text or text.isspace():
        raise TableError("markup" if is_markup else "empty", name=name)
    if separator in (None, ",") and (rows := textbook_rows(text)):
        text, separator = rows, ","
    lines = sample_lines(text)
    # A table typed on a Chinese keyboard has `，` and no other separator in most lines.
    wide_commas = sum("，" in line and not re.search("[,;\t|]", line) for line in lines)
    if separator in (None, ",") and 2 * wide_commas > len(lines):
        lines = sample_lines(text := text.replace("，".encode(), b","))
    separator = choose_separator(lines) if separator is None else separator
    characters, end = np.frombuffer(text, np.uint8), ord("\n" if b"\n" in text else "\r")
    height = sum(np.count_nonzero(part == end) for part in np.array_split(characters, len(text) // 2**18 + 1))
    check_size(int(height), 1)
    if separator == SPACES:
        lines = sample_lines(text := to_tabs(text))
    elif separator == "|" and (rule := _MARKDOWN_RULE.search(text, 0, 10_000)):
        text = text[: rule.start()] + text[rule.end() :]
    delimiter = {SPACES: "\t", ONE_COLUMN: _UNUSED_SEPARATOR}.get(separator, separator)
    width = max(usual_width([*csv.reader(lines, delimiter=delimiter)]), 1)
    check_size(int(height), width)
    try:
        return _parse(text, delimiter, width), separator
    except (pa.ArrowInvalid, csv.Error) as error:
        raise TableError("unsplittable") from error


def _parse(text: bytes, delimiter: str, width: int) -> Grid:
    """Arrow splits the rows of the usual width, and the csv module the odd ones."""
    odd: dict[int, list[str]] = {}

    def set_aside(row: InvalidRow) -> str:
        odd[row.number - 1] = next(csv.reader([row.text], delimiter=delimiter, skipinitialspace=True))
        return "skip"

    names, quoted = [str(at) for at in range(width)], b'"' in text
    blocks = ReadOptions(column_names=names)
    rows = ParseOptions(delimiter=delimiter, newlines_in_values=quoted, ignore_empty_lines=False)
    types = ConvertOptions(check_utf8=False, null_values=[""], strings_can_be_null=True)
    types.column_types = dict.fromkeys(names, pa.string())
    try:
        chunked = dict(enumerate(read_csv(pa.BufferReader(text), blocks, rows, types).columns))
    except pa.ArrowInvalid:  # only a single thread knows the number of an odd row
        blocks.use_threads, blocks.block_size, rows.invalid_row_handler = False, len(text) + 1, set_aside
        chunked = dict(enumerate(read_csv(pa.BufferReader(text), blocks, rows, types).columns))
    height, places = len(chunked[0]), np.array([*odd], int) - np.arange(len(odd))
    widths = np.insert(np.full(height, width, np.int32), places, [len(row) for row in odd.values()])
    check_size(len(widths), width := max([width, *map(len, odd.values())]))
    order = np.insert(np.arange(height), places, height + np.arange(len(odd))) if odd else None

    def column(at: int) -> pa.Array:
        """Each gives up its chunks, so that the text is never held twice."""
        cells = chunked.pop(at).combine_chunks() if at in chunked else pa.nulls(height, pa.string())
        if odd:
            others = [row[at] or None if at < len(row) else None for row in odd.values()]
            cells = pa.concat_arrays([cells, pa.array(others, pa.string())]).take(order)
        if quoted:
            _check_quotes(cells, delimiter, at, widths)
        return tidy(cells)

    return Grid(list(in_threads(column, range(width))), widths if odd else None)


def _check_quotes(cells: pa.Array, delimiter: str, at: int, widths: np.ndarray) -> None:
    """Refuse a cell whose lines complete its own row and then make whole rows: it has swallowed them."""
    has_breaks = offsets_and_bytes(cells)[1].min(initial=255) <= ord("\r")
    for row in where(pc.match_substring_regex(cells, r"[\r\n].+[\r\n]")) if has_breaks else ():
        lines, marks = re.split(r"\r\n?|\n", cells[row].as_py()), widths[max(row - 1, 0)] - 1
        first, *inner, last = (line.count(delimiter) for line in lines)
        reaches_end = row == len(cells) - 1
        edges_fit = first == marks - at and (last == at or reaches_end)
        if marks and (edges_fit or (reaches_end and not lines[-1])) and 2 * inner.count(marks) > len(inner):
            raise TableError("unclosed_quote", row=int(row) + 1)
