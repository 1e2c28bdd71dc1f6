"""The levels of a text column."""

import re
from collections import defaultdict
from unicodedata import normalize

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from linreg_app.tables.reading.decisions import Decisions
from linreg_app.tables.reading.strings import where
from linreg_app.tables.reading.vocabulary import MISSING_TEXT

_MOST_LEVELS = 1000  # a column with more holds names or free text
_YES_OR_NO = {"YES", "NO", "TRUE", "FALSE", "ON", "OFF"}


def read_text(cells: pa.Array, decisions: Decisions, chosen: bool) -> pd.api.extensions.ExtensionArray:
    """`chosen` says that text was asked for."""
    distinct = pc.unique(cells).drop_null()
    is_mark = pc.match_substring_regex(distinct, f"^(?:{MISSING_TEXT})$")
    marks, levels = distinct.filter(is_mark).to_pylist(), distinct.filter(pc.invert(is_mark))
    if "NA" in marks and _is_a_level(levels[:_MOST_LEVELS].to_pylist(), decisions, chosen):
        marks.remove("NA")
    if marks:
        is_missing = pc.is_in(cells, pa.array(marks))
        cells, decisions.blanked["missing_marks"] = pc.if_else(is_missing, None, cells), where(is_missing)
    are_names = len(levels) > min(max(20, len(cells) / 2), _MOST_LEVELS)
    if not are_names or "case" in decisions.answers:
        cells = _with_one_spelling(cells, levels.to_pylist(), decisions)
    return pd.array(cells, dtype="str")


def _with_one_spelling(cells: pa.Array, levels: list[str], decisions: Decisions) -> pa.Array:
    """Levels that differ only by case, spacing, width or a full stop may take their commonest spelling."""
    spellings = defaultdict(list)
    for level in levels:
        spellings[" ".join(normalize("NFKC", level).casefold().split()).rstrip(".。") or level].append(level)
    if not (variants := [group for group in spellings.values() if len(group) > 1]):
        return cells
    example = " / ".join(variants[0][:3])
    look_the_same = all(len({normalize("NFC", level) for level in group}) == 1 for group in variants)
    if decisions.choose("case", {"merged": "", "apart": ""}, example, sure=look_the_same) == "apart":
        return cells
    counts = {each["values"]: each["counts"] for each in pc.value_counts(cells).to_pylist()}
    usual = {level: max(group, key=counts.__getitem__) for group in variants for level in group}
    decisions.note("case", example=example)
    return pc.coalesce(pa.array(usual.values()).take(pc.index_in(cells, pa.array(usual.keys()))), cells)


def _is_a_level(others: list[str], decisions: Decisions, chosen: bool) -> bool:
    """Among other short codes, NA may be Namibia or North America."""
    codes = all(re.fullmatch("[A-Z]{2,5}", level) for level in others) and not _YES_OR_NO.issuperset(others)
    certain = codes and (chosen or (len(others) > 1 and all(len(level) == 2 for level in others)))
    answers = ["text", "missing"] if certain else ["missing", "text"]
    return decisions.choose("NA", dict.fromkeys(answers, ""), sure=certain or not codes) == "text"
