"""Whether a column holds numbers, dates or text, and its values."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from linreg_app.tables.notes import Note, Place
from linreg_app.tables.options import DATE_ORDERS, DECIMALS, Kind
from linreg_app.tables.questions import Choice, Question
from linreg_app.tables.reading.cells import DATE, NUMBER, TEXT, is_filled, look_of, where
from linreg_app.tables.reading.dates import Dates
from linreg_app.tables.reading.names import RawColumn
from linreg_app.tables.reading.numbers import Numbers
from linreg_app.tables.reading.shapes import Shapes, offsets_and_bytes
from linreg_app.tables.reading.summaries import statistic_named
from linreg_app.tables.reading.vocabulary import MISSING_TEXT, MISSING_VALUE

_SAMPLE = 1000
_STRAY_SHARE = 0.2
_DATE_NAME = re.compile(r"(?:^|[\W_])(?:date|datum|fecha)(?:$|[\W_])|yyyymm|日期|年月", re.IGNORECASE)
_BARE_DATE = r"^(?:(?:19|20)\d\d[01]\d(?:[0-3]\d)?|[2-5]\d{4}(?:\.\d+)?)$"
_PLAIN_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|", re.ASCII)
_NOWHERE = np.empty(0, int)


@dataclass(frozen=True)
class Hints:
    """What the user or the rest of the file says about a column."""

    kind: Kind | None = None
    decimal: str | None = None
    order: str | None = None
    separator: str | None = None


@dataclass(frozen=True)
class Column:
    """A typed column."""

    kind: Kind
    values: np.ndarray | pd.api.extensions.ExtensionArray
    marks: np.ndarray = field(default_factory=_NOWHERE.copy)  # positions of marks for a missing value
    strays: np.ndarray = field(default_factory=_NOWHERE.copy)  # and of cells that are not of its kind
    unit: str = ""
    shown: str | None = None  # the decimal mark or date order that its own cells prove
    decimal: str | None = None  # the mark that it was read with, if that mattered
    open_to_hints: bool = False  # the rest of the file could change its reading
    question: Question | None = None
    notes: tuple[Note, ...] = ()


def read_column(raw: RawColumn, hints: Hints) -> Column:
    if hints.kind == "text":
        return _text(raw)
    known = raw.cells.drop_null() if raw.cells.null_count else raw.cells
    # Seeded and not strided, which could keep step with a repeating pattern.
    picks = np.random.default_rng(0).integers(len(known), size=_SAMPLE) if len(known) > _SAMPLE else None
    sample = Shapes(known if picks is None else known.take(picks))
    tally: Counter[int] = Counter()
    for shape, count in zip(sample.distinct, sample.counts, strict=True):
        tally[look_of(shape)] += count
    compact = hints.kind == "date" or (hints.kind is None and _are_bare_dates(raw.name, sample))
    if hints.kind is None and tally[TEXT] > tally[NUMBER] + tally[DATE] + 1:
        return _text(raw)
    if hints.kind != "number" and (compact or tally[DATE] > tally[NUMBER]):
        column = _dates(raw, Shapes(raw.cells), hints, bool(compact))
        if hints.kind or _is_convincing(raw, column):
            return column
        if not compact:
            return _text(raw)
    if plain := _plain_numbers(raw, sample, hints):
        return plain
    numbers = Numbers(Shapes(raw.cells))
    if hints.kind is None and numbers.are_codes:
        return replace(_text(raw), notes=(Note("codes", (Place(raw.name),)),))
    column = _numbers(raw, numbers, hints)
    if hints.kind or _is_convincing(raw, column):
        return column
    mixed = Note("mixed_column", (Place(raw.name, texts=raw.cells.take(column.strays[:_SAMPLE])),))
    mostly_numbers = 0 < len(column.strays) <= pd.notna(column.values).sum()
    return replace(_text(raw), notes=(mixed,) if mostly_numbers else ())


def _are_bare_dates(name: str, sample: Shapes) -> bool:
    """20240131 or 45322, in a column whose name says that it holds dates."""
    return (
        bool(_DATE_NAME.search(name)) and pc.all(pc.match_substring_regex(sample.cells, _BARE_DATE)).as_py()
    )


def _is_convincing(raw: RawColumn, column: Column) -> bool:
    """Whether the cells that failed are few enough, or alike enough, to be slips among values."""
    read = int(pd.notna(column.values).sum())
    strays = raw.cells.take(column.strays)
    count = len(strays)
    if count < 10:
        count -= sum(bool(statistic_named(text)) for text in strays.to_pylist())
    if not read:  # nothing but marks: `-` and `*` may be categories
        return False
    if count <= max(_STRAY_SHARE * (read + count), min(2, read / 2)):
        return True
    one_word = pc.count_distinct(strays).as_py() == 1 and not re.search(r"\d", strays[0].as_py())
    below_detection = pc.all(pc.starts_with(strays, "<")).as_py()
    return (one_word or below_detection) and read > count


def _unread(raw: RawColumn, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The positions of the cells that gave no value: marks for a missing one, and strays."""
    unread = np.flatnonzero(pd.isna(values) & is_filled(raw.cells))
    is_mark = Shapes(raw.cells.take(unread)).each_cell(lambda shape: bool(MISSING_VALUE.fullmatch(shape)))
    return unread[is_mark], unread[~is_mark]


def _plain_numbers(raw: RawColumn, sample: Shapes, hints: Hints) -> Column | None:
    """The short way for a column that Arrow can convert as it stands."""
    if not all(map(_PLAIN_NUMBER.fullmatch, sample.distinct)):
        return None
    numbers = Numbers(sample)
    shown = numbers.shown_decimal
    has_points = shown or (offsets_and_bytes(raw.cells)[1] == ord(".")).any()
    if numbers.are_codes or (has_points and (not shown or hints.decimal == ",")):
        return None
    try:
        floats = raw.cells.cast(pa.float64()).fill_null(np.nan)
    except pa.ArrowInvalid:
        return None
    # Unlike to_numpy(), this is writable without a copy.
    values = np.frombuffer(floats.buffers()[1], float, len(floats))
    if np.count_nonzero(np.isfinite(values)) + raw.cells.null_count < len(values):
        return None
    return Column("number", values, shown=shown, decimal=shown)


def _numbers(raw: RawColumn, numbers: Numbers, hints: Hints) -> Column:
    shown, example = numbers.shown_decimal, numbers.ambiguous_example
    decimal, question = hints.decimal or shown, None
    if decimal is None and example:
        decimal = "," if hints.separator == ";" else "."
        if "," in example or decimal == "," or _points_may_group(numbers):
            readings = {mark: Numbers(Shapes(pa.array([example]))).values(mark)[0] for mark in DECIMALS}
            marks = sorted(DECIMALS, key=lambda mark: mark != decimal)
            choices = tuple(Choice(raw.name, mark, f"{readings[mark]:g}") for mark in marks)
            question = Question("ambiguous_number", raw.name, example, choices)
    values = numbers.values(decimal or ".")
    used = decimal if example else shown
    codes = ["percent"] * (numbers.unit == "%") + ["decimal_comma"] * (used == "," and not question)
    codes += ["flags"] * any(form.flagged for form in numbers.forms)
    return Column(
        "number",
        values,
        *_unread(raw, values),
        unit=numbers.unit,
        shown=shown,
        decimal=used,
        open_to_hints=bool(example and not shown),
        question=question,
        notes=tuple(Note(code, (Place(raw.name),)) for code in codes),
    )


def _points_may_group(numbers: Numbers) -> bool:
    """`12.500` beside `980`: a program that pads decimals with zeros would have written `980.000`."""
    padded = pc.any(pc.match_substring_regex(numbers.shapes.cells, r"\.\d\d0")).as_py()
    return padded and any(not form.marked for form in numbers.forms)


def _dates(raw: RawColumn, shapes: Shapes, hints: Hints, compact: bool) -> Column:
    dates = Dates(shapes, compact)
    readings = dates.readings()
    order, values = next(iter(readings.items()))
    question = None
    differ = np.zeros(len(values), bool)
    for other in readings.values():
        differ |= other.view(np.int64) != values.view(np.int64)
    if order and hints.order:
        order, values = hints.order, dates.values(hints.order)
    elif differ.any():
        at = int(differ.argmax())
        choices = tuple(
            Choice(raw.name, key, str(other[at].astype("M8[D]"))) for key, other in readings.items()
        )
        question = Question("ambiguous_date", raw.name, raw.cells[at].as_py(), choices)
    codes = [f"dates_{order}"] * (order in DATE_ORDERS and not question) + ["time_zones"] * dates.mixed_zones
    codes += ["bare_dates"] * compact
    return Column(
        "date",
        values,
        *_unread(raw, values),
        shown=order if order and len(readings) == 1 else None,
        open_to_hints=bool(question),
        question=question,
        notes=tuple(Note(code, (Place(raw.name),)) for code in codes),
    )


def _text(raw: RawColumn) -> Column:
    cells = raw.cells
    is_mark = pc.match_substring_regex(cells, f"^(?:{MISSING_TEXT})$")
    marks = where(is_mark)
    # Among other two-letter codes, NA is Namibia or North America.
    if len(marks) and pc.count_distinct(cells).as_py() > 2 and _are_capital_codes(cells):
        is_mark = pc.and_(is_mark, pc.not_equal(cells, "NA"))
        marks = where(is_mark)
    if len(marks):
        cells = pc.if_else(is_mark, None, cells)
    return Column("text", pd.array(cells, dtype="str"), marks)


def _are_capital_codes(cells: pa.Array) -> bool:
    return pc.all(pc.match_substring_regex(cells, "^[A-Z]{2}$")).as_py()
