"""What the columns are called."""

import re
from itertools import count

import numpy as np


def combined(rows: np.ndarray) -> list[str]:
    """The names in the last of these rows of text, each led by the headings above it."""
    tidied = [[" ".join(re.sub(r"^Unnamed: \d+$", "", text).split()) for text in row] for row in rows]
    *headings, names = tidied or [[""] * rows.shape[1]]
    if headings and names[0] and 2 * sum(map(bool, names)) <= len(names) + 1 and not names[-1]:
        # This row names only the columns of row labels.
        return [label or name for label, name in zip(names, combined(rows[:-1]), strict=True)]
    for row in reversed(headings):
        pairs = zip(_spread(row, names), names, strict=True)
        names = [name if heading == name else f"{heading} {name}".strip() for heading, name in pairs]
    return names


def _spread(headings: list[str], names: list[str]) -> list[str]:
    """Each column's heading. One that stands anywhere over a repeating group of names covers that group."""
    groups: list[list[int]] = []
    for at, name in enumerate(names):
        if name and groups and name not in [names[other] for other in groups[-1]]:
            groups[-1].append(at)
        elif name and names.count(name) > 1:
            groups.append([at])
    found = [[headings[at] for at in group if headings[at]] for group in groups]
    are_headed = len(groups) > 1 and all(len(each) == 1 for each in found)
    covered = {at: each[0] for group, each in zip(groups, found, strict=True) if are_headed for at in group}
    spread = [covered.get(at, heading) for at, heading in enumerate(headings)]
    # Any other runs on over the named columns to its right, unless it is itself a column's name.
    for at in range(1, len(names)):
        if not spread[at] and names[at] and names[at - 1] not in ("", spread[at - 1]):
            spread[at] = spread[at - 1]
    return spread


def unique_names(names: list[str]) -> list[str]:
    numbers = {name: count(2) for name in names}
    unique: dict[str, None] = {}
    for name in names:
        copies = (copy for number in numbers[name] if (copy := f"{name} ({number})") not in numbers)
        unique[next(copies) if name in unique else name] = None
    return list(unique)
