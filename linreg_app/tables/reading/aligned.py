"""Columns that are separated by spaces, rewritten with tabs."""

import re
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


def to_tabs(text: bytes) -> bytes:
    """Split at every run of blanks, unless wide gaps or fixed positions give more even rows."""
    lines = pc.utf8_rtrim_whitespace(pa.array(text.splitlines(), pa.binary()).cast(pa.string()))
    lines = pc.replace_substring_regex(lines, r"^[#%][ \t]+", "#")  # `# x y` heads two columns, not three
    first = [line for line in lines[:1000].to_pylist() if line[:1] not in "#"]
    # Prose above the table would hide its gutters.
    start = next((at for at, line in enumerate(first) if re.search(r"\d\s+[-+.\d]+$", line)), 0)
    sample = first[max(start - 2, 0) :]
    cuts = _gutters(sample)

    def at_positions(lines: pa.Array) -> pa.Array:
        parts = (pc.utf8_slice_codeunits(lines, *span) for span in pairwise([0, *cuts, 1 << 30]))
        cut = pc.binary_join_element_wise(*parts, "\t")
        # A line that does not keep to the columns, such as a title, must not be cut inside a word.
        return pc.if_else(pc.match_substring_regex(cut, r"\t[^ \t]"), _at_wide_gaps(lines), cut)

    splitters = (_at_blanks, _at_blanks_but_times, _at_wide_gaps, at_positions)
    best = max(splitters, key=lambda split: _even_rows(split(pa.array(sample, pa.string()))))
    return b"\n".join(best(lines).cast(pa.binary()).to_pylist())


def _at_blanks(lines: pa.Array) -> pa.Array:
    lines = pc.utf8_ltrim_whitespace(lines)
    if pc.any(pc.match_substring(lines, '"')).as_py():
        return pc.utf8_rtrim(
            pc.replace_substring_regex(lines, r'("[^"]*"|[^ \t]+)(?:[ \t]+|$)', "\\1\t"), "\t"
        )
    return pc.binary_join(pc.ascii_split_whitespace(lines), "\t")


def _at_blanks_but_times(lines: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(_at_blanks(lines), r"(\d)\t(\d\d?:\d\d)", r"\1 \2")


def _at_wide_gaps(lines: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(pc.utf8_ltrim_whitespace(lines), r"[ \t]{2,}|\t", "\t")


def _gutters(lines: list[str]) -> list[int]:
    """The positions at which a stripe of blanks starts that runs through the lines of the table."""
    lines = [line for line in lines if re.search(r"\S  +\S|^  ", line)]
    width = max(map(len, lines), default=0)
    if len(lines) < 2 or width > 2000 or any("\t" in line for line in lines):
        return []
    inked = (np.array([list(line.ljust(width)) for line in lines]) != " ").any(axis=0)
    return (np.flatnonzero(inked[:-1] & ~inked[1:]) + 1).tolist()


def _even_rows(lines: pa.Array) -> int:
    """How many lines have the most common number of fields, if that is more than one and no gap is left."""
    lines = lines.filter(pc.invert(pc.match_substring_regex(lines, r"\d  +[-.\d]")))
    return int(np.bincount(pc.count_substring(lines, "\t").to_numpy())[1:].max(initial=0))
