"""Which columns belong to the table, and what they are called."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg_app.tables.notes import Note, Place
from linreg_app.tables.reading.cells import MISSING, is_filled, looks
from linreg_app.tables.reading.grid import Grid, take
from linreg_app.tables.reading.header import Header
from linreg_app.tables.reading.identifiers import ID_NAME, are_row_labels

_PANDAS_UNNAMED = re.compile(r"Unnamed: \d+")
_SIDE_NOTE_SHARE = 0.2


@dataclass(frozen=True)
class RawColumn:
    """A column of the table, still as text."""

    name: str
    cells: pa.Array
    unit: str
    unnamed: bool  # though the table has a header


def name_columns(grid: Grid, header: Header, rows: np.ndarray) -> tuple[list[RawColumn], list[Note]]:
    body = [take(cells, rows) for cells in grid.columns]
    names, units = _header_names(grid, header), _units(grid, header)
    notes = _header_notes(header)
    if _lacks_first_name(grid, header, rows, names, body):
        names, units = ["", *names[:-1]], ["", *units[:-1]]
        notes.append(Note("row_names"))
    elif names[0].endswith(":") and _has_extra_name(grid, header, rows):
        names = [*names[1:], ""]  # `Data: y x` heads two columns
    elif _is_header_short(grid, header, body):
        notes.append(Note("short_header"))
    kept: list[int] = []
    past_table = False  # a blank name has been passed, so what follows may be a side table
    for at, (name, cells) in enumerate(zip(names, body, strict=True)):
        count = len(cells) - cells.null_count
        past_table |= bool(kept and not name and header.names is not None)
        if not count:
            notes += [Note("empty_columns", (Place(name),))] if name else []
        elif past_table and count < _SIDE_NOTE_SHARE * len(cells):
            place = Place(name or _by_position(at), rows[is_filled(cells)] + 1, cells.drop_null())
            notes.append(Note("beside_table", (place,), left_out=True))
        else:
            kept.append(at)
            past_table = False
    columns = []
    for at, name in zip(kept, unique_names([names[at] or _by_position(at) for at in kept]), strict=True):
        unnamed = header.names is not None and not names[at]
        columns.append(RawColumn(name, body[at], units[at], unnamed))
        if unnamed or (names[at] and name != names[at]):
            notes.append(Note("unnamed_columns" if unnamed else "renamed_columns", (Place(name),)))
    if grid.widths is not None and kept and len(short := rows[grid.widths[rows] <= kept[-1]]):
        notes.append(Note("short_rows", (Place(None, short + 1),)))
    return columns, notes


def _by_position(at: int) -> str:
    return f"Column {at + 1}"


def _header_notes(header: Header) -> list[Note]:
    if header.names is None:
        return [Note("no_header")]
    parts = {"group_names": header.groups, "units_row": () if header.units is None else (header.units,)}
    return [Note(code, (Place(None, np.array(rows) + 1),)) for code, rows in parts.items() if rows]


def _row(grid: Grid, row: int | None) -> list[str]:
    if row is None:
        return [""] * len(grid.columns)
    texts = (" ".join(text.split()) for text in grid.texts(np.array([row]))[0])
    return ["" if _PANDAS_UNNAMED.fullmatch(text) else text for text in texts]


def _header_names(grid: Grid, header: Header) -> list[str]:
    names = _row(grid, header.names)
    if header.value_columns[:1].tolist() == [0] or names[0].startswith("# "):
        names[0] = re.sub(r"^# ?(?=[^\W\d])(?!of )", "", names[0])  # a header written as a comment
    for row in header.groups:
        group = ""
        for at, heading in enumerate(_row(grid, row)):
            own = names[at]
            # A heading runs on over the named columns to its right, unless it is itself a column's name.
            prefix = heading or (group if own else "")
            group = prefix if own and own != heading else ""
            names[at] = own if prefix == own else f"{prefix} {own}".strip()
    return [label or name for label, name in zip(_row(grid, header.label_names), names, strict=True)]


def _units(grid: Grid, header: Header) -> list[str]:
    units = [re.sub(r"^[(\[（](.*)[)\]）]$", r"\1", unit.lstrip("#")) for unit in _row(grid, header.units)]
    marks = looks(pa.array(units, pa.string())) == MISSING
    return ["" if marks[at] or at not in header.value_columns else unit for at, unit in enumerate(units)]


def _lacks_first_name(
    grid: Grid, header: Header, rows: np.ndarray, names: list[str], body: list[pa.Array]
) -> bool:
    """R writes no name over its row labels."""
    if header.names is None or grid.widths is None or not names[0] or ID_NAME.search(names[0]):
        return False
    width = grid.widths[header.names]
    return bool(
        (grid.widths[rows] == width + 1).all()
        and body[width].null_count < len(rows) / 2
        and pc.count_distinct(body[0]).as_py() == len(rows)
        and are_row_labels(body[0])
    )


def _has_extra_name(grid: Grid, header: Header, rows: np.ndarray) -> bool:
    return grid.widths is not None and bool((grid.widths[rows] == grid.filled[header.names] - 1).all())


def _is_header_short(grid: Grid, header: Header, body: list[pa.Array]) -> bool:
    if header.names is None or grid.widths is None:
        return False
    return any(2 * cells.null_count < len(cells) for cells in body[grid.widths[header.names] :])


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
