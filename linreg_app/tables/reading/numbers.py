"""Numbers as people write them: either decimal mark, thousands, signs, currencies and units."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg_app.tables.options import DECIMALS
from linreg_app.tables.reading.decisions import Decisions
from linreg_app.tables.reading.shapes import LONGEST_VALUE, Shapes, offsets_and_bytes
from linreg_app.tables.reading.vocabulary import CURRENCY, FLAG, FOOTNOTES, MISSING_VALUE, POWERS, UNIT

_NUMBER = re.compile(
    rf"(?P<footnotes>{FOOTNOTES})?(?P<before>'?[-+(]? ?(?P<currency>{CURRENCY})? *[-+(]? ?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?\.?)(?P<exponent>[eE][-+]?[0-9]+|D[-+][0-9]+)?"
    rf"(?P<after>(?P<no_cents>(?<=\.)--?|,--?)?[-)]? ?(?P<multiplier>{'|'.join(POWERS)})?? ?"
    rf"(?P<unit>{CURRENCY}|{UNIT})? ?[-)]?)(?P<flag>{FLAG})?(?P<footnotes_after>{FOOTNOTES})?"
)
_DIGITS = {
    decimal: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?P<group>[{other}' ])(?:\d{{3}}(?P=group))*\d{{3}}"
        rf"|[1-9]\d?(?![{decimal}])(?P<lakh>,)(?:\d\d,)+\d{{3}})(?:[{decimal}]\d*)?"
    )
    for decimal, other in (".,", ",.")
}
_PLAIN = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?|", re.ASCII)
_POINT_CURRENCIES = ("$", "£", "¥", "₹")
_EXACT_DIGITS = 15  # a float holds no longer integer for sure


@dataclass(frozen=True)
class NumberForm:
    """How to turn the cells of one shape into numbers."""

    start: int  # characters before the digits
    trailing: int  # and after them
    negative: bool
    unit: str
    thousands: tuple[tuple[str, str], ...]  # each decimal mark that fits, with the thousands mark it implies
    marked: bool  # has a point or a comma
    flagged: bool  # 12.5*
    footnoted: bool  # 12.5[2]
    multiplier: str  # the K of 57.3K
    exponent: str  # its letter

    @property
    def decimals(self) -> tuple[str, ...]:
        return tuple(decimal for decimal, _ in self.thousands)

    @property
    def ambiguous(self) -> bool:
        return self.marked and len(self.thousands) > 1


def number_form(shape: str) -> NumberForm | None:
    match = _NUMBER.fullmatch(shape) if len(shape) <= LONGEST_VALUE else None
    if not match or (match["currency"] and match["unit"]) or (match["exponent"] and match["multiplier"]):
        return None
    digits, exponent = match["digits"], match["exponent"] or ""
    signs = re.sub(r"[^-+()]", "", match["before"] + match["after"].removeprefix(match["no_cents"] or ""))
    thousands = tuple(
        (decimal, fit["group"] or fit["lakh"] or "")
        for decimal in DECIMALS
        if (fit := _DIGITS[decimal].fullmatch(digits)) and not (exponent and fit["group"])
    )
    if not thousands or signs not in ("", "+", "-", "()"):
        return None
    return NumberForm(
        start=match.end("before"),
        trailing=len(shape) - match.start("after"),
        negative=signs in ("-", "()"),
        unit=match["currency"] or match["unit"] or "",
        thousands=thousands,
        marked="." in digits or "," in digits,
        flagged=bool(match["flag"]),
        footnoted=bool(match["footnotes"] or match["footnotes_after"]),
        multiplier=match["multiplier"] or "",
        exponent=exponent[:1],
    )


class Numbers:
    """The numbers of one column."""

    def __init__(self, shapes: Shapes) -> None:
        self.shapes = shapes
        self._form_of = cache(number_form)
        self.forms: Counter[NumberForm] = Counter()
        for shape, count in zip(shapes.distinct, shapes.counts, strict=True):
            if form := self._form_of(shape):
                self.forms[form] += count

    @property
    def shown_decimal(self) -> str | None:
        """The decimal mark that the cells themselves prove, by majority."""
        votes: Counter[str] = Counter()
        for form, count in self.forms.items():
            if len(form.decimals) == 1:
                votes[form.decimals[0]] += count
        if votes:
            return votes.most_common(1)[0][0]
        return "." if any(form.ambiguous and form.unit in _POINT_CURRENCIES for form in self.forms) else None

    def cells_with(self, trait: Callable[[NumberForm], bool]) -> np.ndarray:
        return self.shapes.each_cell(lambda shape: (form := self._form_of(shape)) and trait(form))

    def example(self, trait: Callable[[NumberForm], bool]) -> str | None:
        """The first cell that has the trait."""
        found = any(map(trait, self.forms))
        return self.shapes.cells[int(self.cells_with(trait).argmax())].as_py() if found else None

    @property
    def are_codes(self) -> bool:
        """Postal codes and card numbers: whole numbers whose leading zeros or last digits would be lost."""
        lengths = {len(shape) for shape in self.shapes.distinct if shape.isdigit()}
        if not lengths or any(form.marked or form.negative or form.unit for form in self.forms):
            return False
        zero_led = sum(
            count
            for shape, count in zip(self.shapes.distinct, self.shapes.counts, strict=True)
            if shape.startswith("099")
        )
        same_length = len(lengths) == 1
        return (same_length and (zero_led > 0 or min(lengths) > _EXACT_DIGITS)) or (
            2 * zero_led > self.forms.total()
        )

    def values(self, decimal: str, unit: str, scale: str) -> np.ndarray:
        """NaN where a cell is no finite number in that unit."""
        # A hand-typed `2,5` among points is plain, unless the same comma marks thousands in this column.
        grouping = {dict(form.thousands).get(decimal) for form in self.forms}
        values = np.full(len(self.shapes.cells), np.nan)
        for form, positions, cells in self.shapes.groups(self._form_of):
            mark = decimal if decimal in form.decimals else form.decimals[0]
            power = -2 if form.unit == "%" else POWERS.get(form.multiplier, 0)
            if form.unit in ("", unit) and mark not in grouping:
                shift = {"full": power, "percent": power + 2}.get(scale, 0)
                values[positions] = _convert(cells, form, mark, shift)
        values[np.isinf(values)] = np.nan
        return values


def _convert(cells: pa.Array, form: NumberForm, decimal: str, power: int) -> np.ndarray:
    if form.start or form.trailing:
        cells = pc.utf8_slice_codeunits(cells, form.start, -form.trailing or LONGEST_VALUE)
    if thousands := dict(form.thousands)[decimal]:
        cells = pc.replace_substring(cells, thousands, "")
    if decimal == "," and form.marked:
        cells = _with_points(cells)
    if form.exponent == "D":
        cells = pc.replace_substring(cells, "D", "e")
    if power and not form.exponent:  # as an exponent, so that the result is rounded once
        cells, power = pc.binary_join_element_wise(cells, f"e{power}", ""), 0
    values = cells.cast(pa.float64()).to_numpy()
    return values * (-1 if form.negative else 1) * 10.0**power + 0.0


def _with_points(cells: pa.Array) -> pa.Array:
    starts, text = offsets_and_bytes(cells)
    pointed = text + (text == ord(",")).view(np.uint8) * np.uint8(ord(".") - ord(","))
    valid = cells.is_valid().buffers()[1] if cells.null_count else None
    return pa.StringArray.from_buffers(len(cells), pa.py_buffer(starts), pa.py_buffer(pointed), valid)


def plain_numbers(cells: pa.Array, sample: Shapes, decisions: Decisions) -> np.ndarray | None:
    """The short way, for a column that Arrow can convert as it stands or with points for its commas."""
    marks = [shape for shape in sample.distinct if not _PLAIN.fullmatch(shape)]
    if not all(map(MISSING_VALUE.fullmatch, marks)):
        return None
    if marks:
        cells = pc.if_else(pc.is_in(cells, pa.array(marks)), None, cells)
    shown = Numbers(sample).shown_decimal
    if shown and decisions.answers.get("decimal", shown) != shown:
        return None
    if shown != "." and (offsets_and_bytes(cells)[1] == ord(".")).any():
        return None
    try:
        floats = (_with_points(cells) if shown == "," else cells).cast(pa.float64())
    except pa.ArrowInvalid:
        return None
    # Unlike to_numpy(), this is writable without a copy.
    values = np.frombuffer(floats.buffers()[1], float, len(floats), 8 * floats.offset)
    if floats.null_count:
        np.putmask(values, floats.is_null().to_numpy(zero_copy_only=False), np.nan)
    if np.count_nonzero(np.isfinite(values)) + cells.null_count < len(values):
        return None
    if shown:
        decisions.prove("decimal", shown)
    return values
