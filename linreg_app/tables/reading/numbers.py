"""Numbers as people write them: either decimal mark, thousands, signs, currencies and units."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg_app.tables.options import DECIMALS
from linreg_app.tables.reading.shapes import LONGEST_VALUE, Shapes
from linreg_app.tables.reading.vocabulary import CURRENCY, FLAG, FOOTNOTES, UNIT

_NUMBER = re.compile(
    rf"(?P<footnotes>{FOOTNOTES})?(?P<before>'?[-+(]? ?(?P<currency>{CURRENCY})? *[-+(]? ?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?\.?)(?P<exponent>[eE][-+]?[0-9]+|D[-+][0-9]+)?"
    rf"(?P<after>(?P<no_cents>(?<=\.)--?|,--?)?[-)]? ?(?P<unit>{CURRENCY}|{UNIT})? ?[-)]?)"
    rf"(?P<flag>{FLAG})?"
)
_DIGITS = {
    decimal: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?P<group>[{other}' ])(?:\d{{3}}(?P=group))*\d{{3}}"
        rf"|[1-9]\d?(?![{decimal}])(?P<lakh>,)(?:\d\d,)+\d{{3}})(?:[{decimal}]\d*)?"
    )
    for decimal, other in (".,", ",.")
}
_CURRENCY = re.compile(CURRENCY)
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
    fortran: bool  # 1.5D+03

    @property
    def decimals(self) -> tuple[str, ...]:
        return tuple(decimal for decimal, _ in self.thousands)

    @property
    def ambiguous(self) -> bool:
        return self.marked and len(self.thousands) > 1


def number_form(shape: str) -> NumberForm | None:
    match = _NUMBER.fullmatch(shape) if len(shape) <= LONGEST_VALUE else None
    if not match or (match["currency"] and match["unit"]):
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
        flagged=bool(match["flag"] or match["footnotes"]),
        fortran=exponent.startswith("D"),
    )


class Numbers:
    """The numbers of one column."""

    def __init__(self, shapes: Shapes) -> None:
        self.shapes = shapes
        self._form_of = cache(number_form)
        self.forms: Counter[NumberForm] = Counter()
        units: Counter[str] = Counter()
        for shape, count in zip(shapes.distinct, shapes.counts, strict=True):
            if form := self._form_of(shape):
                self.forms[form] += count
                units[form.unit] += count
        bare = units.pop("", 0)
        unit, count = units.most_common(1)[0] if units else ("", 0)
        # Accountants put the currency on the first row only, but one `5%` among fractions is a slip.
        self.unit = unit if count >= bare or _CURRENCY.fullmatch(unit) else ""

    @property
    def shown_decimal(self) -> str | None:
        """The decimal mark that the cells themselves prove, by majority."""
        votes: Counter[str] = Counter()
        for form, count in self.forms.items():
            if len(form.decimals) == 1:
                votes[form.decimals[0]] += count
        if votes:
            return votes.most_common(1)[0][0]
        return "." if self.unit in _POINT_CURRENCIES and self.ambiguous_example else None

    @property
    def ambiguous_example(self) -> str | None:
        """A cell such as `1,234`, whose value depends on the decimal mark."""
        if not any(form.ambiguous for form in self.forms):
            return None
        ambiguous = self.shapes.each_cell(lambda shape: (form := self._form_of(shape)) and form.ambiguous)
        return self.shapes.cells[int(ambiguous.argmax())].as_py()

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

    def values(self, decimal: str) -> np.ndarray:
        """NaN where a cell is no finite number in the column's unit."""
        # A hand-typed `2,5` among points is plain, unless the same comma marks thousands in this column.
        grouping = {dict(form.thousands).get(decimal) for form in self.forms}
        values = np.full(len(self.shapes.cells), np.nan)
        for form, positions, cells in self.shapes.groups(self._form_of):
            mark = decimal if decimal in form.decimals else form.decimals[0]
            if form.unit in ("", self.unit) and mark not in grouping:
                values[positions] = _convert(cells, form, mark)
        values[np.isinf(values)] = np.nan
        return values


def _convert(cells: pa.Array, form: NumberForm, decimal: str) -> np.ndarray:
    if form.start or form.trailing:
        cells = pc.utf8_slice_codeunits(cells, form.start, -form.trailing or LONGEST_VALUE)
    if thousands := dict(form.thousands)[decimal]:
        cells = pc.replace_substring(cells, thousands, "")
    if decimal == "," and form.marked:
        cells = pc.replace_substring(cells, ",", ".")
    if form.fortran:
        cells = pc.replace_substring(cells, "D", "e")
    values = cells.cast(pa.float64()).to_numpy()
    return 0.0 - values if form.negative else values
