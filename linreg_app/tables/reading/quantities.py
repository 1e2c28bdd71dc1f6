"""What a column's numbers mean: their decimal mark, unit and scale, and which stand for no value."""

import re
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg_app.tables.options import DECIMALS
from linreg_app.tables.reading.decisions import Decisions
from linreg_app.tables.reading.numbers import Numbers
from linreg_app.tables.reading.shapes import Shapes
from linreg_app.tables.reading.vocabulary import CURRENCY, MISSING_CODE, POWERS


def read_numbers(
    cells: pa.Array, plain: np.ndarray | None, decisions: Decisions
) -> tuple[np.ndarray, str, np.ndarray]:
    """The values, their unit, and the positions that a flag voids. `plain` are the values, if known."""
    values, unit, voided = plain, "", np.empty(0, int)
    if values is None:
        numbers = Numbers(Shapes(cells))
        decimal = _decimal(numbers, decisions)
        unit = _unit(numbers, decisions)
        scale = _scale(numbers, decimal, unit, decisions)
        values = numbers.values(decimal, unit, scale)
        if scale == "written":
            unit = next((form.multiplier for form in numbers.forms if form.multiplier), "") + unit
        else:
            unit = "" if (unit, scale) == ("%", "full") else unit
            decisions.note(f"scale_{scale}")
        example = numbers.example(lambda form: form.flagged)
        if example and decisions.choose("flags", {"number": "", "missing": ""}, example) == "missing":
            voided = np.flatnonzero(numbers.cells_with(lambda form: form.flagged) & ~np.isnan(values))
        if any(form.footnoted or (form.flagged and not len(voided)) for form in numbers.forms):
            decisions.note("flags")
    if decisions.answers.get("decimal") == ",":
        decisions.note("decimal_comma")
    if unit == "%":
        decisions.note("percent")
    return values, unit, voided


def _decimal(numbers: Numbers, decisions: Decisions) -> str:
    if shown := numbers.shown_decimal:
        return decisions.prove("decimal", shown)
    if not (example := numbers.example(lambda form: form.ambiguous)):
        return "."
    likelier = decisions.hints.get("usual_decimal", ".")
    alone = Numbers(Shapes(pa.array([example])))
    unit = next(iter(alone.forms)).unit
    marks = sorted(DECIMALS, key=lambda mark: mark != likelier)
    meanings = {mark: f"{alone.values(mark, unit, 'written')[0]:g}" for mark in marks}
    # `12.500` beside `980`: a program that pads decimals with zeros would have written `980.000`.
    padded = pc.any(pc.match_substring_regex(numbers.shapes.cells, r"\.\d\d0")).as_py()
    may_group = padded and any(not form.marked for form in numbers.forms)
    sure = likelier == "." and "," not in example and not may_group
    return decisions.choose("decimal", meanings, example, sure)


def _unit(numbers: Numbers, decisions: Decisions) -> str:
    units: Counter[str] = Counter()
    for form, count in numbers.forms.items():
        units[form.unit] += count
    bare = units.pop("", 0)
    if not units:
        return ""
    unit, count = units.most_common(1)[0]
    # Accountants put the currency on the first row only, but one `14 kg` among bare numbers is a slip.
    usual = unit if count >= bare or unit == "%" or re.fullmatch(CURRENCY, unit) else ""
    return decisions.choose("unit", dict.fromkeys([usual, *units], ""), sure=True)


def _scale(numbers: Numbers, decimal: str, unit: str, decisions: Decisions) -> str:
    """How cells with a percent sign or a multiplier and cells without one come onto one scale."""
    suffixes = {form.multiplier or form.unit == "%" for form in numbers.forms if form.unit in ("", unit)}
    multipliers = {suffix for suffix in suffixes if isinstance(suffix, str)}
    if not multipliers and (unit != "%" or len(suffixes) == 1):
        return "written"
    written = numbers.values(decimal, unit, "written")
    has_suffix = numbers.cells_with(lambda form: bool(form.multiplier) or form.unit == "%")
    sizes = [np.abs(written[part & (np.abs(written) > 0)]) for part in (has_suffix, ~has_suffix)]
    # By how many powers of ten the bare numbers exceed the digits of the others.
    excess = np.log10(np.median(sizes[1]) / np.median(sizes[0])) if all(map(len, sizes)) else np.nan
    if unit == "%":
        fractions = "percent" if 2 * len(sizes[0]) >= len(sizes[0]) + len(sizes[1]) else "full"
        scales = [fractions, "written"] if excess < -1 else ["written", fractions]
        sure = not -1.5 < excess < -0.5 and (excess < -1 or not 0 < sizes[1].max(initial=0) < 1)
        at = int((~has_suffix & (np.abs(written) > 0) if fractions == "percent" else has_suffix).argmax())
    else:
        at, powers = int(has_suffix.argmax()), {POWERS[multiplier] for multiplier in multipliers}
        if len(powers) > 1:
            scales, sure = ["full"], True
        elif all(len(multiplier) == 1 and multiplier.isascii() for multiplier in multipliers):
            scales, sure = ["full", "written", "text"], excess > 0.5  # 300K may be kelvins, and 12B a seat
        elif np.isnan(excess):
            scales, sure = ["written", "full"], True
        else:
            scales, sure = ["full", "written"], excess > 1
    example = numbers.shapes.cells[at : at + 1]
    alone = Numbers(Shapes(example))
    meanings = {scale: f"{alone.values(decimal, unit, scale)[0]:.12g}" for scale in scales}
    return decisions.choose("scale", meanings, example[0].as_py(), bool(sure))


def blank_codes(values: np.ndarray, decisions: Decisions) -> np.ndarray:
    """Blank the values, such as −999, that stand for none, and give their positions."""
    ends = () if decisions.replaying else {np.fmin.reduce(values), np.fmax.reduce(values)}
    for topic, answer in decisions.hints.items():
        if topic.startswith("code "):
            decisions.answers.setdefault(topic, answer)
    for end in sorted(ends):
        if is_missing_code(end, values):
            decisions.choose(f"code {end:.15g}", {"number": "", "missing": ""}, f"{end:.15g}")
    answers = decisions.answers.items()
    codes = [float(topic[5:]) for topic, answer in answers if topic[:5] == "code " and answer == "missing"]
    positions = np.flatnonzero(np.isin(values, codes)) if codes else np.empty(0, int)
    values[positions] = np.nan
    return positions


def is_missing_code(value: float, values: np.ndarray) -> bool:
    """Whether `value` looks like a code, and a wide gap or its sign cuts it off from the other `values`."""
    if not MISSING_CODE.fullmatch(f"{value:.15g}"):
        return False
    rest = values[(values != value) & ~np.isnan(values)]
    if len(rest) < 3:
        return False
    gap, spread = np.abs(rest - value).min(), np.ptp(rest)
    recurs = np.count_nonzero(values == value) > 1
    if value == -1:
        return bool(recurs and rest.min() > 0 and spread > 0)
    if abs(value) in (99, 200) and (value > 0 or not recurs):  # also a common measurement
        return bool(gap > (2 if recurs else 10) * spread > 0)
    return bool(value < 0 <= rest.min() or gap > (1 if recurs else 3) * spread > 0)
