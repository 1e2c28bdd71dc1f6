"""The choices that steer a reading, and the values that each can take."""

from dataclasses import dataclass, replace
from typing import Literal, Self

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
DATE_ORDERS = ("dmy", "mdy", "ymd")

FILE_TYPES = ("csv", "tsv", "txt", "tab", "dat", "data", "prn", "xlsx", "xlsm", "xls", "ods")


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. None, or a column that is not listed, means: decide from the file."""

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header_row: int | None = None  # counted from 1; 0 for no header
    sheet: str | None = None
    types: tuple[tuple[str, Kind], ...] = ()
    answers: tuple[tuple[str, str], ...] = ()  # a column's decimal mark or date order

    def with_type(self, column: str, kind: Kind | None) -> Self:
        """These options with `column` read as `kind`, or decided again for None."""
        others = tuple(pair for pair in self.types if pair[0] != column)
        return replace(self, types=(*others, (column, kind)) if kind else others)

    def with_answer(self, column: str, answer: str) -> Self:
        """These options with one of DECIMALS or DATE_ORDERS settled for `column`."""
        return replace(self, answers=tuple({**dict(self.answers), column: answer}.items()))

    def unknown_choices(self) -> list[object]:
        """The values here that are not among the choices."""
        chosen: list[tuple[object, tuple[object, ...]]] = [
            (self.encoding, ENCODINGS),
            (self.separator, SEPARATORS),
            (self.decimal, DECIMALS),
            *((kind, KINDS) for _, kind in self.types),
            *((answer, DECIMALS + DATE_ORDERS) for _, answer in self.answers),
        ]
        return [value for value, choices in chosen if value is not None and value not in choices]
