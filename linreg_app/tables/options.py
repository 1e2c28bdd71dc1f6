"""The choices that steer a reading, and the record of a finished one.

These are stored in project files, so they hold plain values only. Rows and columns are counted from 1,
as a spreadsheet shows them; in a turned table, after turning.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, Self

Kind = Literal["number", "date", "text"]

SPACES = " "  # any run of blanks, or columns lined up by position
ONE_COLUMN = ""

ENCODINGS = (
    *("utf-8", "gb18030", "cp1252", "utf-16", "utf-16-le", "utf-16-be"),
    *("big5", "cp932", "cp949", "cp1250", "cp1251", "mac-roman"),
)
SEPARATORS = (",", ";", "\t", "|", SPACES, ONE_COLUMN)
DECIMALS = (".", ",")
KINDS: tuple[Kind, ...] = ("number", "date", "text")

FILE_TYPES = (
    *("csv", "tsv", "txt", "tab", "dat", "data", "prn", "xlsx", "xlsm", "xls", "ods"),
    *("dta", "sav", "zsav", "parquet", "json", "jsonl", "zip", "gz"),
)
REASONS = (
    *("above_table", "below_table", "beside_table", "another_table", "outside_area", "repeated_header"),
    *("comment_rows", "long_rows", "summary_rows", "chosen_rows"),
)

_NUMBER = r"-?\d{1,20}(\.\d{1,20})?(e[-+]\d\d)?"
# What can be settled about a column: each topic, and the answers that it takes.
_TOPICS = {
    "decimal": "[.,]",
    "order": "dmy|mdy|ymd",
    "century": r"[12]\d{3}",  # the first of the hundred years in which two-digit years fall
    "digits": "dates|strays",  # 20240131 or 45322 in a column of dates
    "unit": ".*",  # a cell in any other unit is a stray
    "scale": "written|full|percent|text",  # 2.3万 is 2.3 or 23000; or 0.4 beside 30% is 40
    "factor": rf"({_NUMBER}|nan)( .*)?",  # multiplies the column, and gives it the unit that follows
    "flags": "number|missing",  # 880#
    f"code {_NUMBER}": "number|missing",  # -999
    "NA": "text|missing",
    "case": "apart|merged",  # male and Male
}


@dataclass(frozen=True)
class Area:
    """A rectangle of cells, with its edges. None stands for the file's last row or column."""

    top: int = 1
    left: int = 1
    bottom: int | None = None
    right: int | None = None


@dataclass(frozen=True)
class ColumnRecord:
    """How one column was read."""

    position: int
    name: str
    kind: Kind
    unit: str = ""
    identifier: bool = False
    answers: tuple[tuple[str, str], ...] = ()  # topic, answer


@dataclass(frozen=True)
class Record:
    """All that the reader decided about a sheet's cells, so that it need not decide again."""

    columns: tuple[ColumnRecord, ...]
    header_rows: tuple[int, ...] = ()  # those that gave names and units
    first_row: int = (
        1  # from here to the last, each row with a cell in those columns is data, unless left out
    )
    last_row: int = 1
    left_out: tuple[tuple[str, int, int, int], ...] = ()  # the reason, the first row, the last, and the step


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. None, or a column or row that is not listed, means: decide from the file.

    A `record` takes the place of every choice but the encoding, separator, sheet and turn, so change
    options with the methods here, which drop it.
    """

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header_row: int | None = None  # 0 for no header
    sheet: str | None = None
    types: tuple[tuple[str, Kind], ...] = ()
    answers: tuple[tuple[str, str, str], ...] = ()  # column, topic, answer
    turned: bool | None = None  # the file has a variable in each row
    area: Area | None = None  # where the table lies, with its header
    rows: tuple[tuple[int, bool], ...] = ()  # rows put back (True) or left out (False)
    names: tuple[tuple[str, str], ...] = ()  # a column's name in the file, and its new one
    record: Record | None = None

    def updated(self, changes: "ReadOptions") -> Self:
        """These options, overruled by whatever `changes` sets."""
        merged: dict[str, Any] = {}
        for field in fields(self):
            old, new = getattr(self, field.name), getattr(changes, field.name)
            if isinstance(new, tuple):
                new = tuple({entry[:-1]: entry for entry in (*old, *new)}.values())
            merged[field.name] = old if new is None else new
        return replace(type(self)(**merged), record=None)

    def with_type(self, column: str, kind: Kind | None) -> Self:
        """These options with `column` read as `kind`, or decided again for None."""
        others = tuple(pair for pair in self.types if pair[0] != column)
        return replace(self, types=(*others, (column, kind)) if kind else others, record=None)

    def with_decimal(self, mark: str) -> Self:
        """These options with one decimal mark for all columns, in place of any answers about it."""
        answers = tuple(answer for answer in self.answers if answer[1] != "decimal")
        return replace(self, decimal=mark, answers=answers, record=None)

    def with_name(self, column: str, name: str) -> Self:
        """These options with the column that is now called `column` renamed."""
        original = next((old for old, new in self.names if new == column), column)
        return replace(
            self.updated(ReadOptions(names=((original, name),))),
            types=tuple((name if of == column else of, kind) for of, kind in self.types),
            answers=tuple((name if of == column else of, *rest) for of, *rest in self.answers),  # type: ignore[misc]
        )

    def bad_values(self) -> Iterator[object]:
        """The values here that no reading could use."""
        columns = self.record.columns if self.record else ()
        for value, choices in (
            (self.encoding, ENCODINGS),
            (self.separator, SEPARATORS),
            (self.decimal, DECIMALS),
            *((kind, KINDS) for _, kind in self.types),
            *((column.kind, KINDS) for column in columns),
        ):
            if value is not None and value not in choices:
                yield value
        answers = [entry[1:] for entry in self.answers] + [pair for each in columns for pair in each.answers]
        for topic, answer in set(answers):
            allowed = (pattern for name, pattern in _TOPICS.items() if re.fullmatch(name, topic, re.ASCII))
            if not any(re.fullmatch(pattern, answer, re.ASCII) for pattern in allowed):
                yield f"{topic}: {answer}"
        area = self.area or Area()
        places = [area.top, area.left, *(row for row, _ in self.rows), *(each.position for each in columns)]
        places += [edge for edge in (area.bottom, area.right) if edge is not None]
        if record := self.record:
            places += [*record.header_rows, record.first_row, record.last_row]
            places += [place for run in record.left_out for place in run[1:]]
            yield from (reason for reason, *_ in record.left_out if reason not in REASONS)
            names = [column.name for column in columns]
            if not names or len(set(names)) < len(names):
                yield ", ".join(names)
        yield from (place for place in (*places, self.header_row or 1) if not 0 < place < 2**31)
        yield from (name for _, name in self.names if not name.strip())
