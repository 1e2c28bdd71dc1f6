"""Whether a column holds numbers, dates or text, and its values."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from linreg_app.tables.notes import Note, Place
from linreg_app.tables.options import Kind
from linreg_app.tables.reading.cells import DATE, NUMBER, TEXT, is_filled, look_of
from linreg_app.tables.reading.dates import read_dates
from linreg_app.tables.reading.decisions import Decisions
from linreg_app.tables.reading.levels import read_text
from linreg_app.tables.reading.numbers import Numbers, plain_numbers
from linreg_app.tables.reading.quantities import blank_codes, read_numbers
from linreg_app.tables.reading.shapes import Shapes
from linreg_app.tables.reading.summaries import statistic_named
from linreg_app.tables.reading.vocabulary import MISSING_VALUE

_SAMPLE = 1000
_STRAY_SHARE = 0.2
_DATE_NAME = re.compile(
    r"(?:^|[\W_])(?:date|datum|fecha)(?:$|[\W_])|^(?:day|month|when)$|yyyymm|日期|年月", re.IGNORECASE
)
_BARE_DATE = r"^(?:(?:19|20)\d\d[01]\d(?:[0-3]\d)?|[2-5]\d{4}(?:\.\d+)?)$"


@dataclass(frozen=True)
class Column:
    """A typed column."""

    kind: Kind
    values: np.ndarray | pd.api.extensions.ExtensionArray
    decisions: Decisions
    blanked: dict[str, np.ndarray]  # the positions of filled cells that gave no value, by reason
    unit: str = ""


@np.errstate(all="ignore")  # cells near the largest float overflow a comparison of sizes
def read_column(cells: pa.Array, kind: Kind | None, given: Decisions) -> Column:
    """`kind` is None unless it was chosen. Each attempt starts afresh from the `given` decisions."""

    def attempt(read: Kind) -> Column:
        decisions = Decisions(given.column, dict(given.answers), given.hints, given.replaying)
        if read == "text":
            values, marks = read_text(cells, decisions, chosen=kind == "text")
            return Column("text", values, decisions, {"missing_marks": marks})
        if read == "date":
            if not given.replaying and (kind or bare_dates):
                decisions.answers.setdefault("digits", "dates")
            dates = read_dates(cells, decisions)
            return Column("date", dates, decisions, _unread(cells, dates, "not_dates"))
        plain = plain_numbers(cells, sample, decisions)
        numbers, unit, flagged = read_numbers(cells, plain, decisions)
        blanked = _unread(cells, numbers, "not_numbers")
        numbers[flagged] = np.nan
        blanked |= {"flagged": flagged, "missing_codes": blank_codes(numbers, decisions)}
        if answer := decisions.answers.get("factor"):
            factor, _, unit = answer.partition(" ")
            numbers = _multiplied(numbers, float(factor))
            if factor != "1":
                decisions.note("blanked" if factor == "nan" else "factor", factor=factor)
        return Column("number", numbers, decisions, blanked, unit)

    known = cells.drop_null() if 2 * cells.null_count > len(cells) else cells
    # Seeded and not strided, which could keep step with a repeating pattern.
    picks = np.random.default_rng(0).integers(len(known), size=_SAMPLE) if len(known) > _SAMPLE else None
    sample = Shapes((known if picks is None else known.take(picks)).drop_null())
    if kind:
        return attempt(kind)
    tally: Counter[int] = Counter()
    for shape, count in zip(sample.distinct, sample.counts, strict=True):
        tally[min(look_of(shape), NUMBER)] += count
    if tally[TEXT] > tally[NUMBER] + tally[DATE] + 1 or given.answers.get("scale") == "text":
        return attempt("text")
    bare_dates = _are_bare_dates(given.column, sample)
    if bare_dates or tally[DATE] > tally[NUMBER]:
        if _is_convincing(cells, column := attempt("date")):
            return column
        if not bare_dates:
            return attempt("text")
    if given.hints.get("stored") == "text":
        return attempt("text")
    if Numbers(sample).are_codes:
        (text := attempt("text")).decisions.note("codes")
        return text
    if _is_convincing(cells, column := attempt("number")):
        return column
    text, strays = attempt("text"), column.blanked["not_numbers"]
    if 0 < len(strays) <= pd.notna(column.values).sum():
        place = Place(given.column, texts=cells.take(strays[:_SAMPLE]))
        text.decisions.notes.append(Note("mixed_column", (place,)))
    return text


def _are_bare_dates(name: str, sample: Shapes) -> bool:
    """20240131 or 45322, in a column whose name says that it holds dates."""
    return (
        bool(_DATE_NAME.search(name)) and pc.all(pc.match_substring_regex(sample.cells, _BARE_DATE)).as_py()
    )


def _is_convincing(cells: pa.Array, column: Column) -> bool:
    """Whether the cells that failed are few enough, or alike enough, to be slips among values."""
    strays = cells.take(column.blanked[f"not_{column.kind}s"])
    count = len(strays)
    read = len(cells) - cells.null_count - count - len(column.blanked["missing_marks"])
    if count < 10:
        count -= sum(bool(statistic_named(text)) for text in strays.to_pylist())
    if not read:  # nothing but marks: `-` and `*` may be categories
        return False
    if count <= max(_STRAY_SHARE * (read + count), min(2, read / 2)):
        return True
    one_word = pc.count_distinct(strays).as_py() == 1 and not re.search(r"\d", strays[0].as_py())
    below_detection = pc.all(pc.starts_with(strays, "<")).as_py()
    return (one_word or below_detection) and read > count


def _unread(cells: pa.Array, values: np.ndarray, stray_code: str) -> dict[str, np.ndarray]:
    """The positions of the cells that gave no value: marks for a missing one, and strays."""
    if np.count_nonzero(is_blank := np.isnan(values)) == cells.null_count:
        return dict.fromkeys(("missing_marks", stray_code), np.empty(0, int))
    unread = np.flatnonzero(is_blank & is_filled(cells))
    is_mark = Shapes(cells.take(unread)).each_cell(lambda shape: bool(MISSING_VALUE.fullmatch(shape)))
    return {"missing_marks": unread[is_mark], stray_code: unread[~is_mark]}


def _multiplied(values: np.ndarray, factor: float) -> np.ndarray:
    """Rounded to 15 digits, so that 0.07 × 100 is 7."""
    products = np.array([float(f"{value:.15g}") for value in (values * factor).tolist()])
    return values if factor == 1 else np.where(np.isinf(products), np.nan, products)
