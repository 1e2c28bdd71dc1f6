"""What the columns are called."""

import re
from collections.abc import Sequence

import numpy as np

from linreg_app.tables.reading.grid import Grid

_PANDAS_UNNAMED = re.compile(r"Unnamed: \d+")


def header_names(grid: Grid, rows: Sequence[int]) -> list[str]:
    """A name for each column of the grid, empty where the header has none."""
    return combined(grid.texts(np.array(rows)).tolist()) if rows else [""] * len(grid.columns)


def combined(rows: list[list[str]]) -> list[str]:
    """The names in the last of these rows, each led by the headings above it."""
    *headings, names = (
        ["" if _PANDAS_UNNAMED.fullmatch(text) else " ".join(text.split()) for text in row] for row in rows
    )
    if headings and names[0] and 2 * sum(map(bool, names)) <= len(names) + 1 and not names[-1]:
        # This row names only the columns of row labels.
        return [label or name for label, name in zip(names, combined(headings), strict=True)]
    for row in reversed(headings):
        names = [
            name if heading == name else f"{heading} {name}".strip()
            for heading, name in zip(_spread(row, names), names, strict=True)
        ]
    return names


def _spread(headings: list[str], names: list[str]) -> list[str]:
    """Each column's heading. One that stands anywhere over a repeating group of names covers that group."""
    groups: list[list[int]] = []
    for at, name in enumerate(names):
        if name and groups and name not in [names[other] for other in groups[-1]]:
            groups[-1].append(at)
        elif name and names.count(name) > 1:
            groups.append([at])
    found = [[headings[at] for at in group if headings[at]] for group in groups] if len(groups) > 1 else []
    spread = list(headings)
    if found and all(len(each) == 1 for each in found):
        for group, (heading,) in zip(groups, found, strict=True):
            for at in group:
                spread[at] = heading
    # Any other runs on over the named columns to its right, unless it is itself a column's name.
    for at in range(1, len(names)):
        if not spread[at] and names[at] and names[at - 1] not in ("", spread[at - 1]):
            spread[at] = spread[at - 1]
    return spread


def unique_names(names: list[str]) -> list[str]:
    taken, seen, unique = set(names), set(), []
    copies: dict[str, int] = {}
    for name in names:
        candidate = name
        while name in seen and candidate in taken:
            copies[name] = copies.get(name, 1) + 1
            candidate = f"{name} ({copies[name]})"
        seen.add(name)
        taken.add(candidate)
        unique.append(candidate)
    return unique
