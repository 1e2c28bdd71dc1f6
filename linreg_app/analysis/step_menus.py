"""The steps that menus make, as the expressions that a user could also type."""

from collections.abc import Sequence
from contextlib import suppress

from linreg_app.analysis.steps import AddColumn, Filter
from linreg_app.analysis.syntax import COMPARISONS, Call, Name, Node, spell
from linreg_app.tables import TableError, read_date, read_number
from linreg_app.tables.dataset import Dataset

CALENDAR = ("month", "quarter", "weekday", "year")
KINDS = ("ratio", "log", "lag", "diff", "recode", *CALENDAR)
MARKS = dict(zip(COMPARISONS, ("equal", "unequal", "below", "at_most", "above", "at_least"), strict=True))


def keep_rows(data: Dataset, column: str, mark: str, values: Sequence[str]) -> Filter:
    """Several values go with "==" for any of them, or "!=" for none."""
    cells = tuple(_cell(data, column, value) for value in values)
    if len(cells) == 1:
        return Filter(spell(Call(mark, (Name(column), *cells))))
    among = Call("in", (Name(column), *cells))
    return Filter(spell(among if mark == "==" else Call("not", (among,))))


def ratio(above: str, below: str) -> AddColumn:
    return AddColumn(f"{above}_per_{below}", spell(Call("/", (Name(above), Name(below)))))


def of_column(function: str, column: str) -> AddColumn:
    return AddColumn(f"{function}_{column}", spell(Call(function, (Name(column),))))


def across_rows(function: str, column: str, rows: int, time: str, group: str) -> AddColumn:
    order: list[Node] = [Name(time)] if time else [0.0] * bool(group)  # equal times keep the file's order
    arguments = (Name(column), float(rows), *order, *[Name(group)] * bool(group))
    return AddColumn(f"{function}{rows if rows > 1 else ''}_{column}", spell(Call(function, arguments)))


def recoded(data: Dataset, column: str, values: Sequence[str], new: str, rest: str) -> AddColumn:
    """`values` become `new`, and all others `rest` if that is given. The result is numbers if it can be."""
    results: list[Node] = list(filter(None, [new, rest]))
    if rest or column in data.numeric:
        with suppress(TableError):
            results = [read_number(str(text)) for text in results]
    pairs = (part for value in values for part in (_cell(data, column, value), results[0]))
    return AddColumn(f"{column}_recoded", spell(Call("recode", (Name(column), *pairs, *results[1:]))))


def _cell(data: Dataset, column: str, text: str) -> Node:
    if column in data.origins:
        return str(read_date(text).astype("datetime64[s]")).removesuffix("T00:00:00").replace("T", " ")
    return read_number(text) if column in data.numeric else text
