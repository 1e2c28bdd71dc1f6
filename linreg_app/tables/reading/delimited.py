"""Delimited text to a grid."""

import csv
import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from linreg_app.tables.errors import TableError, check_size
from linreg_app.tables.options import ONE_COLUMN, SPACES
from linreg_app.tables.reading.aligned import to_tabs
from linreg_app.tables.reading.cells import where
from linreg_app.tables.reading.grid import Grid, in_threads, text_columns, tidy
from linreg_app.tables.reading.separators import choose_separator, opening, sample_records, usual_width
from linreg_app.tables.reading.shapes import offsets_and_bytes

_DECLARED = re.compile(rb'"?sep=([,;\t|])"?[,;]*(?=[\r\n])', re.IGNORECASE)
_MARKUP = re.compile(r"<(?:!doctype|\?xml|html|head|meta|table)\b", re.IGNORECASE)
# As textbooks print data: (1, 54), (2, 56), or a line such as x = 1, 2, 3 for each variable.
_POINT = r"[(\[]([^()\[\],\n]+(?:,[^()\[\],\n]+)+)[)\]]"
_POINTS = re.compile(rf"(?P<names>[^\d\n(\[{{]*\n)?[\s\[{{]*(?:{_POINT}[\s,;]*){{2,}}[\s\]}}.]*")
_LIST = re.compile(
    r"(?m)^ *([^\W\d][\w ]*?) *(?:[:=：]|<-) *(?:c?\(|[\[{])?([-+.\d]+(?:[,， ]+[-+.\d]+){2,})[)\]};]*\s*?$"
)
_RULE = re.compile(rb"(?m)^[|: ]*--[-|:+ ]*(?=\r?$)")
_UNUSED_SEPARATOR = "\x1f"
_LONGEST_TYPED = 50_000
csv.field_size_limit(2**31 - 1)  # the file's own size is limited
_BLOCK_BYTES = 1 << 20


def split_text(text: bytes, name: str, separator: str | None) -> tuple[Grid, str]:
    """The cells of a UTF-8 text, and the separator that was used."""
    if declared := _DECLARED.match(text):
        separator = declared[1].decode() if separator is None else separator
        text = text[declared.end() :]
    sample = opening(text)
    if _MARKUP.match(sample.lstrip()):
        raise TableError("markup", name=name)
    if not text or text.isspace():
        raise TableError("empty")
    if separator in (None, ",") and len(text) < _LONGEST_TYPED and (typed := _from_textbook(sample)):
        text, sample, separator = typed.encode(), typed, ","
    if separator in (None, ",") and _is_typed_with_wide_commas(sample):
        text, sample = text.replace("，".encode(), b","), sample.replace("，", ",")
    delimiter = separator = choose_separator(sample) if separator is None else separator
    lines = _count_lines(text)
    check_size(lines, 1)
    if separator == SPACES:
        text, delimiter = to_tabs(text), "\t"
    elif separator == "|" and (rule := _RULE.search(text, 0, 10_000)):  # under a Markdown table's header
        text = text[: rule.start()] + text[rule.end() :]
    elif separator == ONE_COLUMN:
        delimiter = _UNUSED_SEPARATOR
    records = sample_records(opening(text), delimiter)
    if not records:
        raise TableError("unsplittable")
    width = usual_width(records)
    check_size(lines, width)
    quoted = b'"' in text
    try:
        grid = _parse(text, delimiter, width, quoted, even=all(len(record) == width for record in records))
    except (pa.ArrowInvalid, csv.Error) as error:
        raise TableError("unsplittable") from error
    if quoted:
        _check_quotes(grid, delimiter)
    return Grid(list(in_threads(tidy, grid.columns)), grid.widths), separator


def _from_textbook(text: str) -> str | None:
    points = text.translate(str.maketrans("（），", "(),"))
    if (match := _POINTS.fullmatch(points)) and re.search(
        r",\D|,\d(?!\d\d\b)|\d{4},", "".join(rows := re.findall(_POINT, points))
    ):
        return (match["names"] or "") + "\n".join(rows)
    if len(lists := _LIST.findall(text)) > 1 and not _LIST.sub("", text).strip():
        return "\n".join(",".join([name, *re.split("[,， ]+", values)]) for name, values in lists)
    return None


def _is_typed_with_wide_commas(sample: str) -> bool:
    """A table typed on a Chinese keyboard, where most lines have `，` and no other separator."""
    lines = sample.split("\n") if "，" in sample else []
    return 2 * sum("，" in line and not re.search(r"[,;\t|]", line) for line in lines) > len(lines)


def _count_lines(text: bytes) -> int:
    characters = np.frombuffer(text, np.uint8)
    end = ord("\n") if b"\n" in text else ord("\r")
    blocks = range(0, len(text), 1 << 18)
    return sum(int(np.count_nonzero(characters[start : start + blocks.step] == end)) for start in blocks)


def _parse(text: bytes, delimiter: str, width: int, quoted: bool, even: bool) -> Grid:
    """Arrow splits the rows of the usual width, and the csv module the odd ones."""
    odd: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        odd[row.number - 1] = row.text
        return "skip"

    names = [str(at) for at in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(text),
            # Only a single thread knows the number of an odd row.
            pyarrow.csv.ReadOptions(
                column_names=names, use_threads=even, block_size=_BLOCK_BYTES if even else len(text) + 1
            ),
            pyarrow.csv.ParseOptions(
                delimiter=delimiter,
                newlines_in_values=quoted,
                ignore_empty_lines=False,
                invalid_row_handler=None if even else set_aside,
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()),
                null_values=[""],
                strings_can_be_null=True,
                check_utf8=False,
            ),
        )
    except pa.ArrowInvalid:
        if not even:
            raise
        return _parse(text, delimiter, width, quoted, even=False)
    # One column at a time gives up its chunks, so that the text is never held twice.
    chunked = dict(enumerate(table.columns))
    del table
    columns = list(in_threads(lambda at: chunked.pop(at).combine_chunks(), range(width)))
    return _with_odd_rows(columns, odd, delimiter) if odd else Grid(columns)


def _with_odd_rows(columns: list[pa.Array], odd: dict[int, str], delimiter: str) -> Grid:
    records = [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in odd.values()]
    even_count, positions = len(columns[0]), list(odd)
    widths = np.full(even_count + len(odd), len(columns))
    widths[positions] = [len(record) for record in records]
    width = max(int(widths.max()), len(columns))
    check_size(len(widths), width)
    order = np.insert(
        np.arange(even_count), positions - np.arange(len(odd)), even_count + np.arange(len(odd))
    )
    columns = columns + [pa.nulls(even_count, pa.string())] * (width - len(columns))
    parts = zip(columns, text_columns(records, width), strict=True)
    return Grid(list(in_threads(lambda part: pa.concat_arrays(part).take(order), parts)), widths)


def _check_quotes(grid: Grid, delimiter: str) -> None:
    """Refuse a cell whose lines complete its own row and then make whole rows: it has swallowed them."""
    for at, cells in enumerate(grid.columns):
        if offsets_and_bytes(cells)[1].min(initial=255) > ord("\r"):
            continue
        is_split = pc.match_substring(cells, delimiter)
        for row in where(pc.and_(is_split, pc.match_substring_regex(cells, r"[\r\n].+[\r\n]"))):
            width = len(grid.columns) if grid.widths is None else grid.widths[max(row - 1, 0)]
            lines = re.split(r"\r\n?|\n", cells[row].as_py())
            first, *inner, last = (line.count(delimiter) for line in lines)
            reaches_end = row == grid.height - 1
            edges_fit = first == width - 1 - at and (last == at or reaches_end)
            if (edges_fit or (reaches_end and not lines[-1])) and 2 * inner.count(width - 1) > len(inner):
                raise TableError("unclosed_quote", row=int(row) + 1)
