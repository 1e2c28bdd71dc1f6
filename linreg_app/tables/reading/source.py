"""A file's bytes as one or more grids of cells. The content decides the format, not the name."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from linreg_app.tables import limits
from linreg_app.tables.errors import TableError
from linreg_app.tables.options import ReadOptions
from linreg_app.tables.questions import Question
from linreg_app.tables.reading.decoding import to_utf8
from linreg_app.tables.reading.delimited import split_text
from linreg_app.tables.reading.formats import data_set_grid, json_grid, unpacked
from linreg_app.tables.reading.grid import Grid
from linreg_app.tables.reading.workbook import WORKBOOK_STARTS, Workbook


@dataclass(frozen=True)
class Source:
    grid: Callable[[str | None], Grid]  # of the sheet with that name
    options: ReadOptions  # with the encoding and separator that were used, if the format has any
    sheets: tuple[str, ...] = ()  # the visible ones first
    hidden: tuple[str, ...] = ()
    questions: Sequence[Question] = ()

    def whole_sheet(self, choices: ReadOptions) -> Grid:
        return self.grid(choices.sheet).seen(ReadOptions(turned=choices.turned))


def open_source(data: bytes, name: str, options: ReadOptions) -> Source:
    for value in options.bad_values():
        raise TableError("bad_option", value=value)
    if len(data) > limits.MAX_BYTES:
        size = math.ceil(len(data) / limits.MEGABYTE)
        raise TableError("too_large", size=size, limit=limits.MAX_BYTES // limits.MEGABYTE)
    data, binary = unpacked(data, name), replace(options, encoding=None, separator=None)
    if data.startswith(WORKBOOK_STARTS):
        book = Workbook(data, name)
        return Source(cache(book.grid), binary, book.sheets, book.hidden)
    if data_set := data_set_grid(data, name):
        return Source(lambda _: data_set, replace(binary, sheet=None))
    # DOS programs close a text with Ctrl-Z.
    text, encoding, questions = to_utf8(data.removesuffix(b"\x1a"), name, options.encoding)
    records = json_grid(text, name)
    grid, separator = (records, None) if records else split_text(text, name, options.separator)
    used = replace(options, sheet=None, encoding=encoding, separator=separator)
    return Source(lambda _: grid, used, questions=questions)
