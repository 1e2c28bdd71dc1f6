"""An expression's value on each row of a table, from a fixed list of operations.

A value is a column of numbers, dates or text. A condition is 1 or 0, and missing where it cannot be told.
"""

import operator
from collections.abc import Callable
from difflib import get_close_matches
from functools import reduce

import numpy as np
import pandas as pd

from linreg_app.analysis.errors import ModelError
from linreg_app.analysis.syntax import Call, Name, Node, is_call, spell, walk
from linreg_app.tables import Kind, read_date

CALENDAR_CATEGORIES = ("month", "quarter", "weekday", "hour")
_CALENDAR = (*CALENDAR_CATEGORIES, "year", "day")
_OF_ONE_NUMBER: dict[str, Callable[[pd.Series], pd.Series]] = {
    **{name: getattr(np, name) for name in ("log", "log10", "log2", "exp", "sqrt", "abs", "sin", "cos")},
    "-": operator.neg,
    "not": lambda a: 1 - np.sign(a.abs()),
    "round": lambda a: np.trunc(a + np.copysign(0.5, a)),
}
_OF_TWO_NUMBERS: dict[str, Callable[[pd.Series, pd.Series], pd.Series]] = {
    "*": operator.mul,
    "/": operator.truediv,
    "%": operator.mod,
    "**": lambda a, b: (a**b).where(a.notna() & b.notna()),
    "min": lambda a, b: a.where((a <= b) | a.isna(), b),
    "max": lambda a, b: a.where((a >= b) | a.isna(), b),
    # One side can settle these even where the other is missing.
    "and": lambda a, b: np.sign((a * b).abs()).mask((a == 0) | (b == 0), 0),
    "or": lambda a, b: np.sign(a.abs() + b.abs()).mask((a.abs() > 0) | (b.abs() > 0), 1),
}
_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_ACROSS_ROWS = ("lag", "diff")
FUNCTIONS = (
    *(name for name in (*_OF_ONE_NUMBER, "min", "max") if name not in ("-", "not")),
    *(*_ACROSS_ROWS, *_CALENDAR, "if", "recode", "missing"),
)


def kind_of(column: pd.Series) -> Kind:
    return "number" if column.dtype.kind == "f" else "date" if column.dtype.kind == "M" else "text"


def is_across_rows(node: Node) -> bool:
    """Whether a row's value depends on other rows."""
    return any(is_call(part, *_ACROSS_ROWS) for part in walk(node))


def column_of(frame: pd.DataFrame, name: str) -> pd.Series:
    if name in frame.columns:
        return frame[name]
    names = {str(column).casefold(): str(column) for column in frame.columns}
    if alike := get_close_matches(name.casefold()[:100], names, 1):
        raise ModelError("misspelt_column", name=name[:60], alike=spell(Name(names[alike[0]])))
    raise ModelError("unknown_column", name=name[:60])


def evaluate(node: Node, frame: pd.DataFrame) -> pd.Series:
    """What has no finite value, such as the log of 0, is missing."""
    if isinstance(node, Name):
        return column_of(frame, node.name)
    if not isinstance(node, Call):
        return pd.Series(node, frame.index, dtype=float if isinstance(node, float) else "str")
    with np.errstate(all="ignore"):
        result = _Evaluation(node, frame).result()
    return result.where(np.isfinite(result)) if kind_of(result) == "number" else result


def holds(condition: Node, frame: pd.DataFrame) -> np.ndarray:
    """The rows for which a condition is true."""
    truth = evaluate(condition, frame)
    if kind_of(truth) != "number" or not truth.dropna().isin([0, 1]).all():
        raise ModelError("not_a_condition", text=spell(condition)[:60])
    return (truth == 1).to_numpy()


class _Evaluation:
    def __init__(self, call: Call, frame: pd.DataFrame) -> None:
        self.call, self.arguments, self.frame = call, call.arguments, frame

    def result(self) -> pd.Series:
        name, arguments = self.call.operation, self.arguments
        match name, len(arguments):
            case "I", 1:
                return self.value(arguments[0])
            case _, 1 if name in _OF_ONE_NUMBER:
                return _OF_ONE_NUMBER[name](self.value(arguments[0], "number"))
            case _, 2 if name in _OF_TWO_NUMBERS:
                return _OF_TWO_NUMBERS[name](*(self.value(argument, "number") for argument in arguments))
            case _, 1 if name in _CALENDAR:
                dates = self.value(arguments[0], "date")
                return (dates.dt.day_of_week + 1 if name == "weekday" else getattr(dates.dt, name)).astype(
                    float
                )
            case _, 2 if name in _COMPARISONS:
                return self.compare(name, self.value(arguments[0]), arguments[1])
            case "in", _:
                left = self.value(arguments[0])
                return reduce(
                    _OF_TWO_NUMBERS["or"], (self.compare("==", left, item) for item in arguments[1:])
                )
            case "+", _:
                return reduce(self.add, arguments[1:], self.value(arguments[0]))
            case "missing", 1:
                return self.value(arguments[0]).isna().astype(float)
            case "if", 3:
                condition, then = self.value(arguments[0], "number"), self.value(arguments[1])
                return then.where(condition != 0, self.value(arguments[2], kind_of(then))).where(
                    condition.notna()
                )
            case "recode", count if count >= 3:
                return self.recode()
            case "lag" | "diff", _:
                return self.across_rows()
        if name in FUNCTIONS:
            raise ModelError("wrong_arguments", text=spell(self.call)[:60])
        if name in ("~", ":", ".", "C", "centre"):
            raise ModelError("only_in_formula", name=name)
        raise ModelError("unknown_function", name=name[:60], known=", ".join(FUNCTIONS))

    def value(self, node: Node, kind: Kind | None = None) -> pd.Series:
        if kind == "date" and isinstance(node, str):
            return pd.Series(read_date(node), self.frame.index)
        value = evaluate(node, self.frame)
        if kind and kind_of(value) != kind:
            raise ModelError(f"not_{kind}", text=spell(node)[:60], within=spell(self.call)[:60])
        return value.astype("str") if kind_of(value) == "text" else value

    def compare(self, mark: str, left: pd.Series, node: Node) -> pd.Series:
        right = self.value(node, kind_of(left))
        return _COMPARISONS[mark](left, right).astype(float).where(left.notna() & right.notna())

    def add(self, total: pd.Series, node: Node) -> pd.Series:
        if kind_of(total) == "date" and is_call(node, "-"):
            return pd.to_timedelta(total - self.value(node.arguments[0], "date")) / pd.Timedelta(days=1)
        if kind_of(total) != "number":
            raise ModelError("not_number", text=spell(self.arguments[0])[:60], within=spell(self.call)[:60])
        return total + self.value(node, "number")

    def recode(self) -> pd.Series:
        """recode(x, old, new, …, otherwise). With no `otherwise`, other values stay if their kind allows."""
        source, *pairs = self.arguments
        column, kind = self.value(source), kind_of(self.value(pairs[1]))
        if len(pairs) % 2:
            result = self.value(pairs.pop(), kind).where(column.notna())
        else:
            result = (
                column if kind_of(column) == kind else self.value(pairs[1]).where(np.zeros(len(column), bool))
            )
        for old, new in zip(pairs[::2], pairs[1::2], strict=True):
            result = result.mask(self.compare("==", column, old) == 1, self.value(new, kind))
        return result

    def across_rows(self) -> pd.Series:
        """lag(x, rows, time, groups…): in order of `time` if it is given, and within each group."""
        source, distance, *keys = self.arguments if len(self.arguments) > 1 else (*self.arguments, 1.0)
        if not (isinstance(distance, float) and distance.is_integer() and 0 < distance < 1e9):
            raise ModelError("wrong_arguments", text=spell(self.call)[:60])
        is_difference = self.call.operation == "diff"
        column, columns = self.value(source, "number" if is_difference else None), list(map(self.value, keys))
        time, *groups = columns or [self.frame.index.to_series()]
        order = time.dropna().sort_values(kind="stable").index
        ordered = column[order].groupby([group[order] for group in groups]) if groups else column[order]
        earlier = ordered.shift(int(distance)).reindex(column.index)
        return column - earlier if is_difference else earlier
