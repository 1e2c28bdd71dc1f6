"""Dates as people write them: in any order, with month names, in Chinese, with times and zones."""

import datetime
import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg_app.tables.options import DATE_ORDERS
from linreg_app.tables.reading.decisions import Decisions
from linreg_app.tables.reading.shapes import LONGEST_VALUE, Shapes
from linreg_app.tables.reading.vocabulary import FOOTNOTES, MONTHS

_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_TIME = (
    r"(?:(?:T|,? +|[:_]| at )?(?P<half_zh>[上下]午)? ?(?<!\d)(?P<hour>\d\d?)[:.时](?P<minute>\d\d)分?"
    r"(?:[:.]?(?P<second>\d\d(?:[.,]\d+)?)秒?)? ?(?P<half>[ap]\.?m\.?)?"
    r" ?(?P<utc>Z|UTC|GMT)?(?:(?P<zone_sign>[-+])(?P<zone_hour>\d\d?):?(?P<zone_minute>\d\d)?)?"
    r"(?-i: [A-Z]{2,3}T)?)?"  # EST, CEST: such names are not unique, so they give no offset
)
_YEAR, _ANY_YEAR = r"(?P<year>\d{4})", r"(?P<year>\d{4}|\d\d)"
_MONTH, _DAY, _NAME = r"(?P<month>\d\d?)", r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<name>[^\W\d_]{3,10})\.?"
_PATTERNS = [
    re.compile(f"{pattern}(?:{FOOTNOTES})?", re.IGNORECASE)
    for pattern in (
        *(
            _WEEKDAY + day + _TIME
            for day in (
                rf"{_YEAR}(?P<mark>[-/.]) ?{_MONTH}(?P=mark) ?{_DAY}\.?",
                rf"{_ANY_YEAR} ?年 ?{_MONTH} ?月 ?{_DAY} ?[日号]?",
                r"(?P<first>\d\d?)(?P<mark>[-/])(?P<middle>\d\d?)(?P=mark)(?P<last>\d{4}|\d\d)",
                rf"{_DAY}\. ?{_MONTH}\. ?{_YEAR}",
                r"(?P<first>\d\d)(?P<mark>\.)(?P<middle>\d\d)\.(?P<last>\d\d)",
                rf"{_DAY}\.?(?: de |[-/ ])?{_NAME}(?: de |,? |[-/])?{_ANY_YEAR}",
                rf"{_NAME}[-/ ]{_DAY}(?:, ?|[-/ ]){_ANY_YEAR}",
                rf"{_YEAR}[-/ ]{_NAME}[-/ ]{_DAY}",
            )
        ),
        rf"{_YEAR}(?:[-/]|[- ]?M|年 ?){_MONTH}(?:月份?)?",
        rf"{_MONTH}[-/]{_YEAR}",
        rf"{_NAME}(?:[-/ ]|, ){_YEAR}",
        rf"{_NAME}-(?P<year>\d\d)",
        rf"{_YEAR}[-/ ]{_NAME}",
        rf"{_YEAR}(?:[- ]?Q|年第?)(?P<quarter>\d)(?:季度)?",
        rf"Q(?P<quarter>\d)[-/ ]{_YEAR}",
    )
]
_COMPACT = re.compile(rf"{_YEAR}(?:(?P<month>\d\d)(?P<day>\d\d)?)?年?")
_SERIAL = re.compile(r"(?P<serial>[1-9]\d{4}(?:\.\d+)?)")  # a spreadsheet's count of days
_SERIAL_EPOCH = np.datetime64("1899-12-30", "us")
_DIGIT_PARTS = (
    *("serial", "year", "month", "day", "quarter", "first", "middle", "last"),
    *("hour", "minute", "second", "zone_hour", "zone_minute"),
)
_PART_NAMES = {"d": "day", "m": "month", "y": "year"}
_USUAL_CENTURY = 1950  # 49 is 2049, 50 is 1950
_ISO = r"^\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::[\d.]+)?)?$"
_SAMPLE = 1000
_MONTH_STARTS = np.arange("1000-01", "3000-02", dtype="M8[M]").astype("M8[D]")
_NOT_A_DATE = np.datetime64("NaT", "us")


@dataclass(frozen=True)
class DateForm:
    """Where the parts of a date lie in the cells of one shape."""

    spans: tuple[tuple[str, tuple[int, int]], ...]
    month: int | None  # when it is spelled out
    afternoon: bool | None  # None on a 24-hour clock
    zone_sign: int  # 0 without a zone
    dotted: bool

    def orders(self) -> tuple[str, ...]:
        """The orders that `01/02/03` may be in; none when the shape itself tells."""
        if (last := dict(self.spans).get("last")) is None:
            return ()
        return tuple(
            order
            for order in DATE_ORDERS
            if not (order == "mdy" and self.dotted) and not (order == "ymd" and last[1] - last[0] > 2)
        )


def date_form(shape: str, compact: bool = False) -> DateForm | None:
    """`compact` admits bare digits: 20240131, 202401, 2024, 45322."""
    if len(shape) > LONGEST_VALUE or not re.search("[0-9]{2}", shape):
        return None
    for pattern in [_COMPACT, _SERIAL, *_PATTERNS] if compact else _PATTERNS:
        if not (match := pattern.fullmatch(shape)):
            continue
        found = {part: text for part, text in match.groupdict().items() if text}
        spans = tuple((part, match.span(part)) for part in _DIGIT_PARTS if part in found)
        month = MONTHS.get(found.get("name", "").lower())
        if ("name" in found and not month) or not all(found[part].isascii() for part, _ in spans):
            continue
        half = found.get("half") or found.get("half_zh")
        zone_sign = -1 if found.get("zone_sign") == "-" else int("zone_sign" in found or "utc" in found)
        return DateForm(
            spans, month, half[0] in "pP下" if half else None, zone_sign, found.get("mark") == "."
        )
    return None


class Dates:
    """The dates of one column."""

    def __init__(self, shapes: Shapes, compact: bool = False) -> None:
        self._size = len(shapes.cells)
        self._groups = [
            (form, positions, {part: _part(cells, part, *span) for part, span in form.spans})
            for form, positions, cells in shapes.groups(lambda shape: date_form(shape, compact))
        ]
        zones = [np.unique(_zone_minutes(form, parts)) for form, _, parts in self._groups if form.zone_sign]
        spans = [dict(form.spans) for form, _, _ in self._groups]
        years = [span.get("year") or span.get("last") for span in spans]
        self.short_years = any(year and year[1] - year[0] == 2 for year in years)
        self.mixed_zones = len({minutes for zone in zones for minutes in zone}) > 1

    def readings(self) -> dict[str, np.ndarray]:
        """The values under each order that fits best: several when the column is ambiguous.

        The one key is "" when the order plays no part.
        """
        orders = [
            order for order in DATE_ORDERS if any(order in form.orders() for form, _, _ in self._groups)
        ]
        readings = {order: self.values(order) for order in orders or [""]}
        failures = {order: np.isnat(values).sum() for order, values in readings.items()}
        best = {order: readings[order] for order in readings if failures[order] == min(failures.values())}
        # Nearly every 13/02/24 could be year first. That is believed only if it brings the dates closer.
        if "ymd" in best and any(
            _spread(best[order]) <= _spread(best["ymd"]) for order in set(best) - {"ymd"}
        ):
            del best["ymd"]
        return dict(sorted(best.items(), key=lambda reading: reading[0] != "ymd"))

    def values(self, order: str, century: int = _USUAL_CENTURY) -> np.ndarray:
        """NaT where a cell is no date. The clock is kept as written, unless the zones differ."""
        values = np.full(self._size, _NOT_A_DATE)
        if self._size > 1 and all(_are_seasons(parts) for _, _, parts in self._groups):
            return values
        for form, positions, parts in self._groups:
            if orders := form.orders():
                names = [_PART_NAMES[letter] for letter in (order if order in orders else orders[0])]
                parts = parts | dict(
                    zip(names, (parts["first"], parts["middle"], parts["last"]), strict=True)
                )
            shift = _zone_minutes(form, parts) if self.mixed_zones else np.int64(0)
            values[positions] = _assemble(form, parts, century) - shift.astype("m8[m]")
        return values


def read_dates(cells: pa.Array, decisions: Decisions) -> np.ndarray:
    """NaT where a cell is no date."""
    first = cells.drop_null()[:_SAMPLE]
    if pc.all(pc.match_substring_regex(first, _ISO)).as_py():
        with suppress(pa.ArrowInvalid):
            moments = cells.cast(pa.timestamp("us")).to_numpy(zero_copy_only=False, writable=True)
            if np.fmin.reduce(moments) >= np.datetime64("1000") and np.fmax.reduce(moments) < np.datetime64(
                "3000"
            ):
                return moments
    if len(cells) < 10 * _SAMPLE or pc.count_distinct(first).as_py() == len(first):
        return _spelled_dates(cells, decisions)
    encoded = cells.dictionary_encode(null_encoding="encode")  # each day once
    return _spelled_dates(encoded.dictionary, decisions)[encoded.indices.to_numpy()]


def _spelled_dates(cells: pa.Array, decisions: Decisions) -> np.ndarray:
    shapes, compact = Shapes(cells), decisions.answers.get("digits") == "dates"
    dates = Dates(shapes, compact)
    readings = dates.readings()
    order, values = next(iter(readings.items()))
    if order:
        at, meanings = _first_difference(readings)
        if len(readings) == 1:
            order = decisions.prove("order", order)
        else:
            order = decisions.choose("order", meanings, cells[at].as_py(), len(set(meanings.values())) == 1)
        values = readings[order] if order in readings else dates.values(order)
        decisions.note(f"dates_{order}")
    if dates.short_years:
        # A date well ahead of today may be a birth in the last century.
        year = datetime.date.today().year
        ahead = (values >= np.datetime64(str(year + 2))).any()
        centuries = [year - 99, 1900, _USUAL_CENTURY, 2000] if ahead else [_USUAL_CENTURY]
        hinted = [int(hint)] if (hint := decisions.hints.get("century")) else []
        distinct: dict[bytes, tuple[str, np.ndarray]] = {}
        for century in hinted or centuries:
            other = values if century == _USUAL_CENTURY else dates.values(order, century)
            distinct.setdefault(other.tobytes(), (str(century), other))
        readings = dict(distinct.values())
        spans = {
            key: f"{np.fmin.reduce(each)!s:.10} – {np.fmax.reduce(each)!s:.10}"
            for key, each in readings.items()
        }
        answer = decisions.choose("century", spans, cells[_first_difference(readings)[0]].as_py())
        values = readings[answer] if answer in readings else dates.values(order, int(answer))
    if dates.mixed_zones:
        decisions.note("time_zones")
    if compact and any(shape.replace(".", "").isdigit() for shape in shapes.distinct):
        decisions.note("bare_dates")
    return values


def _first_difference(readings: dict[str, np.ndarray]) -> tuple[int, dict[str, str]]:
    """The first cell on which the readings differ, and the day that each makes of it."""
    first, *others = (values.view(np.int64) for values in readings.values())
    at = int(np.any([first != other for other in others], axis=0).argmax()) if others else 0
    return at, {key: str(values[at].astype("M8[D]")) for key, values in readings.items()}


def _part(cells: pa.Array, part: str, start: int, stop: int) -> np.ndarray:
    digits = pc.utf8_slice_codeunits(cells, start, stop)
    if part in ("second", "serial"):
        return pc.replace_substring(digits, ",", ".").cast(pa.float64()).to_numpy()
    return digits.cast(pa.int64()).to_numpy()


def _are_seasons(parts: dict[str, np.ndarray]) -> bool:
    """2009-10, 2010-11 and 2011-12 are spans of two years, not months."""
    return parts.keys() == {"year", "month"} and bool(((parts["year"] + 1) % 100 == parts["month"]).all())


def _zone_minutes(form: DateForm, parts: dict[str, np.ndarray]) -> np.ndarray:
    return np.asarray(form.zone_sign * (60 * parts.get("zone_hour", 0) + parts.get("zone_minute", 0)))


def _spread(values: np.ndarray) -> int:
    known = values[~np.isnat(values)].astype(np.int64)
    return int(np.ptp(known)) if len(known) else 0


def _assemble(form: DateForm, parts: dict[str, np.ndarray], century: int) -> np.ndarray:
    if "serial" in parts:
        return _SERIAL_EPOCH + np.rint(86400 * parts["serial"]).astype(np.int64).astype("m8[s]")
    year = parts["year"]
    zero = np.zeros_like(year)
    year = np.where(year < 100, century + (year - century) % 100, year)
    month = 3 * parts["quarter"] - 2 if "quarter" in parts else parts.get("month", zero + (form.month or 1))
    day = parts.get("day", zero + 1)
    hour, minute, second = (parts.get(part, zero) for part in ("hour", "minute", "second"))
    if form.afternoon is not None:
        hour = np.where(hour <= 12, hour % 12 + 12 * form.afternoon, hour)
    months = (12 * (year - 1000) + month - 1).clip(0, len(_MONTH_STARTS) - 2)
    days = _MONTH_STARTS[months] + (day - 1).astype("m8[D]")
    valid = (year >= 1000) & (year < 3000) & (month >= 1) & (month <= 12) & (day >= 1)
    valid &= days < _MONTH_STARTS[months + 1]
    valid &= (hour <= 24) & (minute < 60) & (second < 61)
    clock = np.rint(1e6 * (3600 * hour + 60 * minute + second)).astype(np.int64).astype("m8[us]")
    return np.where(valid, days + clock, _NOT_A_DATE)
