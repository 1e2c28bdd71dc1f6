"""What a column's numbers mean: their decimal mark, unit and scale, and which stand for no value."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg_app.tables.reading.decisions import Decisions
from linreg_app.tables.reading.numbers import Numbers, multiplied, plain_numbers
from linreg_app.tables.reading.shapes import Shapes
from linreg_app.tables.reading.vocabulary import CURRENCY, MISSING_CODE, POWERS

_NUMBER_OR_NOT = {"number": "", "missing": ""}


def read_numbers(cells: pa.Array, sample: Numbers, decisions: Decisions) -> tuple[np.ndarray, str]:
    """The values, NaN where a cell gives none, and their unit."""
    shown, unit = sample.shown_decimal, ""
    is_overruled = shown and decisions.answers.get("decimal", shown) != shown
    if is_overruled or (values := plain_numbers(cells, sample)) is None:
        values, unit = _spelled_numbers(Numbers(Shapes(cells)), decisions)
    elif shown:
        decisions.prove("decimal", shown)
    for end in () if decisions.replaying else (np.fmin.reduce(values), np.fmax.reduce(values)):
        ask_if_code(end, values, decisions)
    for topic, answer in (decisions.hints | decisions.answers).items():
        if topic.startswith("code ") and decisions.answers.setdefault(topic, answer) == "missing":
            decisions.blank("missing_codes", values == float(topic.removeprefix("code ")), values)
    if decisions.answers.get("decimal") == ",":
        decisions.note("decimal_comma")
    if unit == "%":
        decisions.note("percent")
    return values, unit


def converted(values: np.ndarray, unit: str, decisions: Decisions) -> tuple[np.ndarray, str]:
    """In another file's unit, if the user has said how."""
    factor, _, unit = decisions.answers.get("factor", f"1 {unit}").partition(" ")
    if factor != "1":
        decisions.note("blanked" if factor == "nan" else "factor", factor=factor)
    return values if factor == "1" else multiplied(values, float(factor)), unit


def _spelled_numbers(numbers: Numbers, decisions: Decisions) -> tuple[np.ndarray, str]:
    decimal, units = _decimal(numbers, decisions), numbers.tally(lambda form: form.unit)
    bare, unit = units.pop("", 0), ""
    for unit, count in units.most_common(1):
        # Accountants put the currency on the first row only, but one `14 kg` among bare numbers is a slip.
        usual = unit if count >= bare or re.fullmatch(f"%|{CURRENCY}", unit) else ""
        unit = decisions.choose("unit", dict.fromkeys([usual, *units], ""), sure=True)
    values = numbers.values(decimal, unit, "written")
    if (scale := _scale(numbers, values, decimal, unit, decisions)) == "written":
        unit = next((form.multiplier for form in numbers.forms if form.multiplier), "") + unit
    else:
        values, unit = numbers.values(decimal, unit, scale), "" if (unit, scale) == ("%", "full") else unit
        decisions.note(f"scale_{scale}")
    example = numbers.example(lambda form: form.flagged)
    if example and decisions.choose("flags", _NUMBER_OR_NOT, example) == "missing":
        decisions.blank("flagged", numbers.cells_with(lambda form: form.flagged) & ~np.isnan(values), values)
    if any(form.footnoted or (form.flagged and "flagged" not in decisions.blanked) for form in numbers.forms):
        decisions.note("flags")
    return values, unit


def _meaning(cell: str, decimal: str, scale: str) -> str:
    alone = Numbers(Shapes(pa.array([cell])))
    return f"{alone.values(decimal, alone.forms[0].unit if alone.forms else '', scale)[0]:.12g}"


def _decimal(numbers: Numbers, decisions: Decisions) -> str:
    if numbers.shown_decimal:
        return decisions.prove("decimal", numbers.shown_decimal)
    if not (example := numbers.example(lambda form: form.ambiguous)):
        return "."
    marks = ",." if decisions.hints.get("usual_decimal") == "," else ".,"
    # `12.500` beside `980`: a program that pads decimals with zeros would have written `980.000`.
    is_padded = pc.any(pc.match_substring_regex(numbers.shapes.cells, r"\.\d\d0")).as_py()
    may_group = is_padded and not all(form.marks for form in numbers.forms)
    meanings = {mark: _meaning(example, mark, "written") for mark in marks}
    sure = marks[0] == "." and "," not in example and not may_group
    return decisions.choose("decimal", meanings, example, sure)


def _scale(numbers: Numbers, written: np.ndarray, decimal: str, unit: str, decisions: Decisions) -> str:
    """How cells with a percent sign or a multiplier and cells without one come onto one scale."""
    forms = [form for form in numbers.forms if form.unit in ("", unit)]
    multipliers = {form.multiplier for form in forms} - {""}
    if not multipliers and (unit != "%" or all(form.unit for form in forms)):
        return "written"
    marked = numbers.cells_with(lambda form: form.multiplier or form.unit == "%")
    bare = ~marked & (np.abs(written) > 0)
    sizes = np.abs(written[marked & (np.abs(written) > 0)]), np.abs(written[bare])
    # By how many powers of ten the bare numbers exceed the digits of the others.
    excess = np.log10(np.median(sizes[1]) / np.median(sizes[0])) if all(map(len, sizes)) else np.nan
    if unit == "%":
        fractions, marked = ("percent", bare) if len(sizes[0]) >= len(sizes[1]) else ("full", marked)
        scales = [fractions, "written"] if excess < -1 else ["written", fractions]
        sure = not -1.5 < excess < -0.5 and (excess < -1 or not 0 < sizes[1].max(initial=0) < 1)
    elif len({POWERS[multiplier] for multiplier in multipliers}) > 1:
        scales, sure = ["full"], True
    elif all(len(multiplier) == 1 and multiplier.isascii() for multiplier in multipliers):
        scales, sure = ["full", "written", "text"], excess > 0.5  # 300K may be kelvins, and 12B a seat
    else:
        scales, sure = (["written", "full"], True) if np.isnan(excess) else (["full", "written"], excess > 1)
    example = numbers.shapes.cells[int(marked.argmax())].as_py()
    meanings = {scale: _meaning(example, decimal, scale) for scale in scales}
    return decisions.choose("scale", meanings, example, sure)


def ask_if_code(value: float, values: np.ndarray, decisions: Decisions) -> None:
    """Ask about a `value` such as −999, if a wide gap or its sign cuts it off from the other `values`."""
    code = f"{value:.15g}"
    if not MISSING_CODE.fullmatch(code) or len(rest := values[np.abs(values - value) > 0]) < 3:
        return
    gap, spread, recurs = np.abs(rest - value).min(), np.ptp(rest), np.count_nonzero(values == value) > 1
    if value == -1:
        is_code = recurs and rest.min() > 0 and spread > 0
    elif abs(value) in (99, 200) and (value > 0 or not recurs):  # also a common measurement
        is_code = gap > (2 if recurs else 10) * spread > 0
    else:
        is_code = value < 0 <= rest.min() or gap > (1 if recurs else 3) * spread > 0
    if is_code:
        decisions.choose(f"code {code}", _NUMBER_OR_NOT, code)
