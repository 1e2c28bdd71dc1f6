"""Numbers as people write them: either decimal mark, thousands, signs, currencies and units."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg_app.tables.reading.shapes import LONGEST_VALUE, Shapes
from linreg_app.tables.reading.strings import from_bytes, offsets_and_bytes
from linreg_app.tables.reading.vocabulary import CURRENCY, FLAG, FOOTNOTES, MISSING_VALUE, POWERS, UNIT

PLAIN_NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?|", re.ASCII)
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


class NumberForm(NamedTuple):
    """How to turn the cells of one shape into numbers."""

    start: int  # characters before the digits
    trailing: int  # and after them
    sign: int
    unit: str
    multiplier: str  # the K of 57.3K
    decimals: str  # the decimal marks that fit: both for 1,234 and for 12
    marks: str  # those among the digits, and the D of Fortran's exponent
    flagged: bool  # 12.5*
    footnoted: bool  # 12.5[2]

    @property
    def ambiguous(self) -> bool:
        return len(self.decimals) > 1 and self.marks in (".", ",")


def number_form(shape: str) -> NumberForm | None:
    match = _NUMBER.fullmatch(shape) if len(shape) <= LONGEST_VALUE else None
    if not match or (match["currency"] and match["unit"]) or (match["exponent"] and match["multiplier"]):
        return None
    part = match.groupdict("")
    signs = re.sub(r"[^-+()]", "", part["before"] + part["after"].removeprefix(part["no_cents"]))
    fits = {decimal: pattern.fullmatch(part["digits"]) for decimal, pattern in _DIGITS.items()}
    decimals = "".join(mark for mark, fit in fits.items() if fit and not (part["exponent"] and fit["group"]))
    if not decimals or signs not in ("", "+", "-", "()"):
        return None
    marks = "".join(mark for mark in ".,' D" if mark in part["digits"] + part["exponent"])
    edges = match.end("before"), len(shape) - match.start("after")
    sign, flagged = -1 if signs in ("-", "()") else 1, bool(part["flag"])
    unit, footnoted = part["currency"] or part["unit"], bool(part["footnotes"] or part["footnotes_after"])
    return NumberForm(*edges, sign, unit, part["multiplier"], decimals, marks, flagged, footnoted)


class Numbers:
    """The numbers of one column."""

    def __init__(self, shapes: Shapes) -> None:
        self.shapes, self._form_of = shapes, cache(number_form)
        counted = zip(map(self._form_of, shapes.distinct), np.bincount(shapes.codes).tolist(), strict=True)
        self._counted = [(form, count) for form, count in counted if form]
        self.forms = list(dict(self._counted))
        # The decimal mark that the cells themselves prove, by majority.
        votes = self.tally(lambda form: form.decimals)
        proofs = [mark for mark, _ in votes.most_common() if len(mark) == 1]
        proofs += ["." for form in self.forms if form.ambiguous and form.unit in ("$", "£", "¥", "₹")]
        self.shown_decimal = proofs[0] if proofs else None

    def tally(self, trait: Callable[[NumberForm], str]) -> Counter[str]:
        counts: Counter[str] = Counter()
        for form, count in self._counted:
            counts[trait(form)] += count
        return counts

    def cells_with(self, trait: Callable[[NumberForm], object]) -> np.ndarray:
        return self.shapes.each_cell(lambda shape: (form := self._form_of(shape)) and bool(trait(form)))

    def example(self, trait: Callable[[NumberForm], object]) -> str | None:
        """The first cell that has the trait."""
        found = any(map(trait, self.forms))
        return self.shapes.cells[int(self.cells_with(trait).argmax())].as_py() if found else None

    def are_codes(self) -> bool:
        """Postal codes and card numbers: whole numbers whose leading zeros or last digits would be lost."""
        lengths = {len(shape) for shape in self.shapes.distinct if shape.isdigit()}
        if not lengths or any(form.marks or form.sign < 0 or form.unit for form in self.forms):
            return False
        zero_led = self.shapes.each_cell(lambda shape: shape.startswith("099"))
        return bool(zero_led.mean() > 0.5 or (len(lengths) == 1 and (zero_led.any() or min(lengths) > 15)))

    def values(self, decimal: str, unit: str, scale: str) -> np.ndarray:
        """NaN where a cell is no finite number in that unit."""
        # A hand-typed `2,5` among points is plain, unless the same comma marks thousands in this column.
        grouping = {mark for form in self.forms if decimal in form.decimals for mark in form.marks} - {
            decimal
        }
        values = np.full(len(self.shapes.cells), np.nan)
        for form, positions, cells in self.shapes.groups(self._form_of):
            mark = decimal if decimal in form.decimals else form.decimals
            if form.start or form.trailing:
                cells = pc.utf8_slice_codeunits(cells, form.start, -form.trailing or LONGEST_VALUE)
            for other in form.marks.replace(mark, ""):
                cells = pc.replace_substring(cells, other, "e" if other == "D" else "")
            power = -2 if form.unit == "%" else POWERS.get(form.multiplier, 0)
            factor = form.sign * 10.0 ** {"full": power, "percent": power + 2}.get(scale, 0)
            if form.unit in ("", unit) and mark not in grouping:
                values[positions] = multiplied(_floats(cells, mark), factor)
        return values


def multiplied(values: np.ndarray, factor: float) -> np.ndarray:
    """Rounded to 15 digits, so that 0.07 × 100 is 7. NaN in place of infinity."""
    products = values * factor + 0.0
    if abs(factor) != 1:
        products = np.array([float(f"{value:.15g}") for value in products.tolist()])
    return np.where(np.isinf(products), np.nan, products)


def _floats(cells: pa.Array, decimal: str) -> np.ndarray:
    if decimal == ",":
        starts, text = offsets_and_bytes(cells)
        pointed = (text == ord(",")).view(np.uint8)
        np.add(np.multiply(pointed, ord(".") - ord(","), out=pointed), text, out=pointed)
        cells = from_bytes(starts, pointed, cells.is_valid().buffers()[1] if cells.null_count else None)
    floats = cells.cast(pa.float64())
    floats = floats.fill_null(np.nan) if floats.null_count else floats
    return np.frombuffer(floats.buffers()[1], float, len(floats), 8 * floats.offset)  # writable, with no copy


def plain_numbers(cells: pa.Array, sample: Numbers) -> np.ndarray | None:
    """The short way, for a column that Arrow can convert as it stands or with points for its commas."""
    marks = [shape for shape in sample.shapes.distinct if not PLAIN_NUMBER.fullmatch(shape)]
    has_points = sample.shown_decimal != "." and ord(".") in offsets_and_bytes(cells)[1]
    if all(map(MISSING_VALUE.fullmatch, marks)) and not has_points:
        cells = pc.if_else(pc.is_in(cells, pa.array(marks)), None, cells) if marks else cells
        with suppress(pa.ArrowInvalid):
            values = _floats(cells, sample.shown_decimal or ".")
            return values if np.count_nonzero(np.isfinite(values)) + cells.null_count == len(cells) else None
    return None
