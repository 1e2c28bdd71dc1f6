"""Whether a column holds numbers, dates or text, and its values."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from linreg_app.tables.notes import Note, Place
from linreg_app.tables.options import Kind
from linreg_app.tables.reading.dates import read_dates
from linreg_app.tables.reading.decisions import Decisions
from linreg_app.tables.reading.grid import DATE, MEASURE, MISSING, NUMBER, TEXT, look_of, looks
from linreg_app.tables.reading.levels import read_text
from linreg_app.tables.reading.numbers import Numbers
from linreg_app.tables.reading.quantities import converted, read_numbers
from linreg_app.tables.reading.shapes import Shapes
from linreg_app.tables.reading.strings import is_filled
from linreg_app.tables.reading.vocabulary import DATE_NAME, statistic_named

_PICKS = np.random.default_rng(0).random(1000)  # not strided, which could keep step with a repeating pattern
_BARE_DATE = r"^(?:(?:19|20)\d\d[01]\d(?:[0-3]\d)?|[2-5]\d{4}(?:\.\d+)?)$"  # 20240131 or 45322


@dataclass(frozen=True)
class Column:
    kind: Kind
    values: np.ndarray | pd.api.extensions.ExtensionArray
    decisions: Decisions
    unit: str = ""


@np.errstate(all="ignore")  # cells near the largest float overflow a comparison of sizes
def read_column(cells: pa.Array, kind: Kind | None, given: Decisions) -> Column:
    """`kind` is None unless it was chosen. Each attempt starts afresh from the `given` decisions."""
    known = cells.drop_null() if 2 * cells.null_count > len(cells) else cells
    picked = known.take((_PICKS * len(known)).astype(int)) if len(known) > len(_PICKS) else known
    sample = Numbers(Shapes(picked.drop_null()))
    is_named_date = re.search(DATE_NAME, given.column)
    bare_dates = is_named_date and pc.all(pc.match_substring_regex(picked, _BARE_DATE)).as_py()

    def attempt(read: Kind) -> Column:
        decisions = Decisions(given.column, dict(given.answers), given.hints, given.replaying)
        if read == "text":
            return Column(read, read_text(cells, decisions, chosen=kind == "text"), decisions)
        if read == "date":
            if not given.replaying and (kind or bare_dates):
                decisions.answers.setdefault("digits", "dates")
            _sort_unread(cells, dates := read_dates(cells, decisions), "not_dates", decisions)
            return Column(read, dates, decisions)
        values, unit = read_numbers(cells, sample, decisions)
        _sort_unread(cells, values, "not_numbers", decisions)
        values, unit = converted(values, unit, decisions)
        return Column(read, values, decisions, unit)

    if kind:
        return attempt(kind)
    tally = np.bincount(sample.shapes.each_cell(look_of, int), minlength=MEASURE + 1)
    if tally[TEXT] > tally[DATE:].sum() + 1 or given.answers.get("scale") == "text":
        return attempt("text")
    are_dates = tally[DATE] > tally[NUMBER:].sum()
    if (are_dates or bare_dates) and _is_convincing(cells, column := attempt("date")):
        return column
    if are_dates or given.hints.get("stored") == "text":
        return attempt("text")
    if sample.are_codes():
        (text := attempt("text")).decisions.note("codes")
        return text
    if _is_convincing(cells, column := attempt("number")):
        return column
    text, strays = attempt("text"), column.decisions.blanked["not_numbers"]
    if 0 < len(strays) <= pd.notna(column.values).sum():
        text.decisions.notes.append(Note("mixed_column", (Place(given.column, texts=cells.take(strays)),)))
    return text


def _sort_unread(cells: pa.Array, values: np.ndarray, stray_code: str, decisions: Decisions) -> None:
    """Record the cells that gave no value: as marks for a missing one, or as strays."""
    marks = strays = np.empty(0, int)
    if np.count_nonzero(is_blank := np.isnan(values)) > cells.null_count:
        is_blank[np.concatenate([marks, *decisions.blanked.values()])] = False
        unread = np.flatnonzero(is_blank & is_filled(cells))
        is_mark = looks(cells.take(unread)) == MISSING
        marks, strays = unread[is_mark], unread[~is_mark]
    decisions.blanked |= {"missing_marks": marks, stray_code: strays}


def _is_convincing(cells: pa.Array, column: Column) -> bool:
    """Whether the cells that failed are few enough, or alike enough, to be slips among values."""
    strays = cells.take(column.decisions.blanked[f"not_{column.kind}s"])
    read = len(cells) - cells.null_count - len(strays) - len(column.decisions.blanked["missing_marks"])
    count = len(strays) - sum(bool(statistic_named(text)) for text in strays[-10:].to_pylist())
    if not read or count <= max((read + count) / 5, min(2, read / 2)):
        return bool(read)  # with nothing but marks, `-` and `*` may be categories
    one_word = len(pc.unique(strays)) == 1 and not re.search(r"\d", strays[0].as_py())
    return (one_word or pc.all(pc.starts_with(strays, "<")).as_py()) and read > count
