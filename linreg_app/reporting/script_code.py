"""Texts, values and a design's columns as code in Python or R.

A user's words enter a script only through `Code.text`, so they stay string literals.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping

import pandas as pd

from linreg_app.analysis.expressions import evaluate, kind_of
from linreg_app.analysis.syntax import Name, Node
from linreg_app.reporting.spreadsheet import defuse
from linreg_app.tables import Kind
from linreg_core.stats.design import Factor, Input


class Code(ABC):
    """Writes code about a table called `rows`, and notes the columns whose type must be declared."""

    power: str
    missing: str

    def __init__(self, frame: pd.DataFrame, computed: Mapping[Node, str]) -> None:
        self._empty, self._computed = frame.head(0), computed
        self.types: dict[str, Kind] = {}  # by the literal of the column's name

    def text(self, text: str) -> str:
        escaped = ("\\" + c if c in '"\\' else c if c.isprintable() else self._escape(c) for c in text)
        return f'"{"".join(escaped)}"'

    def cell(self, text: str) -> str:
        """The literal for a name or a level as it is read from the rows file."""
        return self.text(defuse(text))

    def number(self, value: float) -> str:
        return repr(float(value)).removesuffix(".0") if math.isfinite(value) else self.missing

    def kind(self, expression: Node) -> Kind:
        return kind_of(evaluate(expression, self._empty))

    def name(self, expression: Node) -> str:
        return self.cell(expression.name if isinstance(expression, Name) else self._computed[expression])

    def column(self, expression: Node, *, is_multiplied: bool = False) -> str:
        """Text must not be read as numbers, nor a product's factors as integers, which overflow."""
        name, kind = self.name(expression), self.kind(expression)
        if kind != "number" or is_multiplied:
            self.types[name] = kind
        return self._column(name)

    def is_level(self, expression: Node, level: str) -> str:
        kind = self.kind(expression)
        if kind == "text":
            return self._is_text(self.column(expression), level)
        value = self._date(level) if kind == "date" else self.number(float(level))
        return f"{self.column(expression)} == {value}"

    def factor(self, expression: Node, made: Input, factor: Factor, *, in_product: bool = False) -> str:
        if factor.level is not None:
            code = self.is_level(expression, made.levels[factor.level])
            return f"({code})" if in_product else code
        code = self.column(expression, is_multiplied=in_product or factor.power > 1)
        if made.origin is not None:
            code = f"days_since({self.text(str(made.origin))}, {code})"
        if made.log:
            code = self._log(f"{code} / {self.number(factor.centre)}" if factor.centre else code)
        elif factor.centre:
            code = f"({code} {'+' if factor.centre < 0 else '-'} {self.number(abs(factor.centre))})"
        return code if factor.power == 1 else f"{code}{self.power}{factor.power}"

    def cells(self, column: pd.Series) -> list[str]:
        """A literal for each value, with dates as text."""
        kind = kind_of(column)
        if kind == "number":
            return list(map(self.number, column))
        texts = column.astype("str")
        return [self.missing if pd.isna(text) else self.cell(text) for text in texts]

    def _is_text(self, column: str, level: str) -> str:
        return f"{column} == {self.cell(level)}"

    @abstractmethod
    def _escape(self, character: str) -> str: ...

    @abstractmethod
    def _column(self, name: str) -> str: ...

    @abstractmethod
    def _date(self, text: str) -> str: ...

    @abstractmethod
    def _log(self, code: str) -> str: ...


class PythonCode(Code):
    power, missing = " ** ", "np.nan"

    def _escape(self, character: str) -> str:
        return character.encode("unicode_escape").decode()

    def _column(self, name: str) -> str:
        return f"rows[{name}]"

    def _is_text(self, column: str, level: str) -> str:
        return super()._is_text(column, level) if level else f"{column}.isna()"

    def _date(self, text: str) -> str:
        return f"pd.Timestamp({self.text(text)})"

    def _log(self, code: str) -> str:
        return f"np.log({code})"


class RCode(Code):
    """Text is left as UTF-8 bytes, in the script and in the rows alike, so that it matches in any locale."""

    power, missing = "^", "NA"

    def cell(self, text: str) -> str:
        # read.csv makes every line break a line feed.
        return self.text(defuse(text).replace("\r\n", "\n").replace("\r", "\n"))

    def _escape(self, character: str) -> str:
        return "".join(f"\\x{byte:02x}" for byte in character.encode() if byte)

    def _column(self, name: str) -> str:
        return f"rows[[{name}]]"

    def _date(self, text: str) -> str:
        return f'as.POSIXct({self.text(text)}, tz = "UTC")'

    def _log(self, code: str) -> str:
        return f"log({code})"
