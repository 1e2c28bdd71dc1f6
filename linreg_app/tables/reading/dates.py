"""Dates as people write them: in any order, with month names, in Chinese, with times and zones."""

import datetime
import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg_app.tables.reading.decisions import Decisions
from linreg_app.tables.reading.shapes import LONGEST_VALUE, Shapes
from linreg_app.tables.reading.vocabulary import FOOTNOTES, MONTHS

Parts = dict[str, np.ndarray]  # such as "year" or "hour", for each cell; NaN where the cell has none

_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_TIME = (
    r"(?:(?:t|,? +|[:_]| at )?(?P<half_zh>[上下]午)? ?(?<!\d)(?P<hour>\d\d?)[:.时](?P<minute>\d\d)分?"
    r"(?:[:.]?(?P<second>\d\d(?:[.,]\d+)?)秒?)? ?(?:(?P<half>[ap])\.?m\.?)?"
    r" ?(?P<utc>z|utc|gmt)?(?:(?P<zone_sign>[-+])(?P<zone_hour>\d\d?):?(?P<zone_minute>\d\d)?)?"
    r"(?: [a-z]{2,3}t)?)?"  # EST, CEST: such names are not unique, so they give no offset
)
_YEAR, _ANY_YEAR, _MONTH = r"(?P<year>\d{4})", r"(?P<year>\d{4}|\d\d)", r"(?P<month>\d\d?)"
_DAY, _NAME = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", rf"(?P<month>{'|'.join(MONTHS)})\.?"
_DAYS = (
    rf"{_YEAR}(?P<mark>[-/.]) ?{_MONTH}(?P=mark) ?{_DAY}\.?",
    rf"{_ANY_YEAR} ?年 ?{_MONTH} ?月 ?{_DAY} ?[日号]?",
    r"(?P<first>\d\d?)(?P<mark>[-/])(?P<middle>\d\d?)(?P=mark)(?P<last>\d{4}|\d\d)",
    rf"{_DAY}\. ?{_MONTH}\. ?{_YEAR}",
    r"(?P<first>\d\d)(?P<dots>\.)(?P<middle>\d\d)\.(?P<last>\d\d)",
    rf"{_DAY}\.?(?: de |[-/ ])?{_NAME}(?: de |,? |[-/])?{_ANY_YEAR}",
    rf"{_NAME}[-/ ]{_DAY}(?:, ?|[-/ ]){_ANY_YEAR}",
    rf"{_YEAR}[-/ ]{_NAME}[-/ ]{_DAY}",
)
_PERIODS = (
    *(rf"{_YEAR}(?:[-/]|[- ]?m|年 ?){_MONTH}(?:月份?)?", rf"{_MONTH}[-/]{_YEAR}"),
    *(rf"{_NAME}(?:-|(?:/|,? )(?=\d{{4}})){_ANY_YEAR}", rf"{_YEAR}[-/ ]{_NAME}"),
    *(rf"{_YEAR}(?:[- ]?q|年第?)(?P<quarter>\d)(?:季度)?", rf"q(?P<quarter>\d)[-/ ]{_YEAR}"),
)
_SPELLED = [f"{each}(?:{FOOTNOTES})?" for each in (*(_WEEKDAY + day + _TIME for day in _DAYS), *_PERIODS)]
# 20240131, 202401, 2024, and a spreadsheet's count of days.
_BARE = [rf"{_YEAR}(?:(?P<month>\d\d)(?P<day>\d\d)?)?年?", r"(?P<serial>[1-9]\d{4}(?:\.\d+)?)"]
_PATTERNS = [re.compile(pattern, re.ASCII) for pattern in _BARE + _SPELLED]
_WORDS = MONTHS | {"a": 0, "上午": 0, "p": 12, "下午": 12, "-": -1}  # any other word is 1: it is there
_PLACES = ("first", "middle", "last")
_USUAL_CENTURY = 1950  # 49 is 2049, 50 is 1950
_MONTH_STARTS = np.arange("1000-01", "3000-02", dtype="M8[M]").astype("M8[us]")
_SERIAL_EPOCH = np.datetime64("1899-12-30", "us")


def date_form(shape: str, bare: bool = False) -> tuple[tuple[str, tuple[int, int] | int], ...] | None:
    """Where each part's digits lie in the cells of one shape, or the number that its word stands for."""
    if len(shape) > LONGEST_VALUE or not re.search(r"\d\d", shape):
        return None
    for pattern in _PATTERNS if bare else _PATTERNS[len(_BARE) :]:
        if match := pattern.fullmatch(shape.lower()):
            found = {part: text for part, text in match.groupdict().items() if text and part != "mark"}
            words = {part: _WORDS.get(text, 1) for part, text in found.items() if not text[0].isdigit()}
            return tuple((part, words.get(part, match.span(part))) for part in found)
    return None


def read_dates(cells: pa.Array, decisions: Decisions) -> np.ndarray:
    """NaT where a cell is no date."""
    first = cells[:1000].drop_null()
    if pc.all(pc.match_substring_regex(first, r"^\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::[\d.]+)?)?$")).as_py():
        with suppress(pa.ArrowInvalid):
            moments = cells.cast(pa.timestamp("us")).to_numpy(zero_copy_only=False, writable=True)
            if _MONTH_STARTS[0] <= np.fmin.reduce(moments) <= np.fmax.reduce(moments) < _MONTH_STARTS[-1]:
                return moments
    encoded = cells.dictionary_encode(null_encoding="encode")  # each day once
    parts = _parts(days := encoded.dictionary, decisions)
    order = _order(days, parts, decisions) if "first" in parts else ""
    century = _USUAL_CENTURY
    if any((parts.get(part, np.empty(0)) < 100).any() for part in ("year", "last")):
        century = _century(days, parts, order, decisions)
    return _moments(parts, order, century)[encoded.indices.to_numpy()]


def _parts(cells: pa.Array, decisions: Decisions) -> Parts:
    shapes, bare = Shapes(cells), decisions.answers.get("digits") == "dates"
    parts = {"year": np.full(len(cells), np.nan)}
    for form, positions, group in shapes.groups(lambda shape: date_form(shape, bare)):
        for part, value in form:
            if isinstance(value, tuple):
                value = pc.replace_substring(pc.utf8_slice_codeunits(group, *value), ",", ".").cast("float64")
            if (part := part.removesuffix("_zh")) not in parts:
                parts[part] = np.full(len(cells), np.nan)
            parts[part][positions] = value
    if bare and any(shape.replace(".", "").isdigit() for shape in shapes.distinct):
        decisions.note("bare_dates")
    # The clock is kept as written, unless the zones differ.
    offsets = parts.get("zone_sign", np.nan) * (60 * _part(parts, "zone_hour") + _part(parts, "zone_minute"))
    zones = np.where(np.isnan(offsets), 0 * parts.get("utc", np.nan), offsets)
    if np.fmin.reduce(zones, None) < np.fmax.reduce(zones, None):
        decisions.note("time_zones")
        parts["offset"] = zones
    # 2009-10, 2010-11 and 2011-12 are spans of two years, not months.
    if parts.keys() == {"year", "month"} and len(cells) > 1:
        are_spans = not (np.abs((parts["year"] + 1) % 100 - parts["month"]) > 0).any()
        parts["year"] *= np.nan if are_spans else 1
    return parts


def _order(cells: pa.Array, parts: Parts, decisions: Decisions) -> str:
    """The order of `01/02/03` that leaves the fewest cells unread."""
    orders = (order for order in ("ymd", "dmy", "mdy") if _may_be_in(order, parts).any())
    readings = {order: _moments(parts, order, _USUAL_CENTURY) for order in orders}
    fewest = min(np.isnat(values).sum() for values in readings.values())
    readings = {order: values for order, values in readings.items() if np.isnat(values).sum() == fewest}
    # Nearly every 13/02/24 could be year first. That is believed only if it brings the dates closer.
    spreads = {order: np.fmax.reduce(values) - np.fmin.reduce(values) for order, values in readings.items()}
    if "ymd" in readings and any(not spreads[order] > spreads["ymd"] for order in readings.keys() - {"ymd"}):
        del readings["ymd"]
    at = _first_difference(readings)
    meanings = {order: f"{values[at]!s:.10}" for order, values in readings.items()}
    if len(readings) == 1:
        decisions.prove("order", *readings)
    order = decisions.choose("order", meanings, cells[at].as_py(), sure=len(set(meanings.values())) == 1)
    decisions.note(f"dates_{order}")
    return order


def _may_be_in(order: str, parts: Parts) -> np.ndarray:
    """A year of four digits is no day, and dots are never written month first."""
    is_possible = parts["last"] < (100 if order == "ymd" else np.inf)
    return is_possible & (_part(parts, "dots") == 0) if order == "mdy" else is_possible


def _century(cells: pa.Array, parts: Parts, order: str, decisions: Decisions) -> int:
    """A date well ahead of today may be a birth in the last century."""
    year = datetime.date.today().year
    is_ahead = (_moments(parts, order, _USUAL_CENTURY) >= np.datetime64(str(year + 2))).any()
    centuries = [year - 99, 1900, _USUAL_CENTURY, 2000] if is_ahead else [_USUAL_CENTURY]
    readings: dict[str, np.ndarray] = {}
    for century in [int(hint)] if (hint := decisions.hints.get("century")) else centuries:
        values = _moments(parts, order, century)
        if not any(np.array_equal(values, other, equal_nan=True) for other in readings.values()):
            readings[str(century)] = values
    spans = {key: f"{np.fmin.reduce(at)!s:.10} – {np.fmax.reduce(at)!s:.10}" for key, at in readings.items()}
    return int(decisions.choose("century", spans, cells[_first_difference(readings)].as_py()))


def _first_difference(readings: dict[str, np.ndarray]) -> int:
    moments = np.array([*readings.values()]).view(np.int64)
    return int((moments != moments[0]).any(axis=0).argmax())


def _part(parts: Parts, name: str, default: float | np.ndarray = 0) -> np.ndarray:
    return np.where(np.isnan(parts[name]), default, parts[name]) if name in parts else np.asarray(default)


def _moments(parts: Parts, order: str, century: int) -> np.ndarray:
    placed = {}
    # A cell that cannot be in this order is day first.
    for letter, place in zip(order, _PLACES, strict=False):
        placed[letter] = np.where(_may_be_in(order, parts), parts[place], parts[_PLACES["dmy".index(letter)]])
    year = _part(parts, "year", placed.get("y", np.nan))
    year = np.where(year < 100, century + (year - century) % 100, year)
    month = _part(parts, "month", _part(placed, "m", 3 * _part(parts, "quarter", 1) - 2))
    day = _part(parts, "day", _part(placed, "d", 1))
    hour, minute, second = (_part(parts, name) for name in ("hour", "minute", "second"))
    hour = np.where((_part(parts, "half", -1) >= 0) & (hour <= 12), hour % 12 + _part(parts, "half"), hour)
    valid = (year >= 1000) & (year < 3000) & (month >= 1) & (month <= 12) & (day >= 1)
    months = np.where(valid, 12 * (year - 1000) + month - 1, 0).astype(int)
    days = _MONTH_STARTS[months] + (day - 1).astype("m8[D]")
    valid &= (days < _MONTH_STARTS[months + 1]) & (hour <= 24) & (minute < 60) & (second < 61)
    clock = np.rint(1e6 * (3600 * hour + 60 * (minute - _part(parts, "offset")) + second)).astype("m8[us]")
    serials = _SERIAL_EPOCH + np.rint(86400 * _part(parts, "serial", np.nan)).astype("m8[s]")
    return np.where(valid, days + clock, serials)
