"""The file as a grid, in which the visitor points at their table."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from linreg_app.figures.markup import tag
from linreg_app.tables import Area, ReadOptions, Table, TableError, pointing
from linreg_app.texts import Texts
from linreg_app.ui import slow, visits, words
from linreg_app.ui.reading.assets import asset

_WORDS = ("label", "row", "keep", "name", "more_rows")


@dataclass
class _Shown:
    """The latest excerpt, since a gesture changes the cells' colours but not the cells."""

    key: object = None
    excerpt: pointing.Excerpt | None = None


def file_grid(
    t: Texts, data: bytes, name: str, options: ReadOptions, table: Table | None, key: str
) -> ReadOptions:
    """`table` is what `options` gave, if anything. A new `key` resets the controls to that reading."""
    reading = table.reading if table else options
    words.quiet(t("data.grid.how"))
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    turned = controls.toggle(t("data.grid.turn"), bool(reading.turned), key=f"turn-{key}")
    if turned != bool(reading.turned):
        return pointing.afresh(options, ReadOptions(turned=turned))
    now = pointing.range_of(table) if table else ""
    typed = controls.text_input(
        t("data.grid.range"), now, key=f"range-{key}", placeholder="B3:F40", width=170
    )
    top = min((*table.record.header_rows, table.record.first_row)) if table else 1
    first_row = st.session_state.get(f"from-{key}", 1 if top < pointing.SHOWN_ROWS - 20 else top - 10)
    try:
        if typed.strip() not in (now, ""):
            return pointing.afresh(options, ReadOptions(area=pointing.typed_area(typed), turned=turned))
    except TableError as error:
        words.notice(error.words(t), tone="error")
    if not (excerpt := _excerpt(t, data, name, reading, first_row)):
        return options
    if excerpt.rows[-1] > pointing.SHOWN_ROWS:
        label, last = t("data.grid.from_row"), excerpt.rows[-1]
        controls.number_input(label, 1, last, min(first_row, last), 100, key=f"from-{key}", width=170)
    gesture = _draw(t, excerpt, table)
    words.show(*_legend(t), style="lx-grid-legend")
    return _after(t, gesture, options, table, turned) if gesture else options


def _excerpt(
    t: Texts, data: bytes, name: str, reading: ReadOptions, first_row: int
) -> pointing.Excerpt | None:
    shown, key = visits.kept(_Shown), (hash(data), pointing.cells_options(reading), first_row)
    if shown.key != key or shown.excerpt is None:
        try:
            shown.excerpt = slow.run(
                t,
                key,
                lambda: pointing.excerpt(data, name, reading, first_row),
                name="grid",
                doing=t("data.reading"),
            )
        except TableError as error:
            words.quiet(error.words(t))
            return None
        shown.key = key
    return shown.excerpt


def _legend(t: Texts) -> list[str]:
    return [
        tag("span", t(f"data.grid.role_{role}"), style=f"lx-grid-{role}") for role in ("names", "data", "out")
    ]


def _draw(t: Texts, excerpt: pointing.Excerpt, table: Table | None) -> dict[str, Any] | None:
    """The gesture that caused this run, if any."""
    names = {column.position: column.name for column in table.record.columns} if table else {}
    payload = {
        "columns": [
            {"number": column, "letters": letters, "name": names.get(column)}
            for column, letters in zip(excerpt.columns, excerpt.letters, strict=True)
        ],
        "rows": [
            {"number": row, "role": role, "cells": cells}
            for row, role, cells in zip(excerpt.rows, excerpt.roles(table), excerpt.cells, strict=True)
        ],
        "words": {word: t(f"data.grid.{word}") for word in _WORDS},
    }
    grid = st.components.v2.component(
        "file_grid", js=asset("grid.js"), css=asset("grid.css"), isolate_styles=False
    )
    return grid(key="file-grid", data=payload, on_gesture_change=lambda: None).get("gesture")


def _after(
    t: Texts, gesture: dict[str, Any], options: ReadOptions, table: Table | None, turned: bool
) -> ReadOptions:
    # The reader must not turn the table, or turn it back, under the visitor's hand.
    kept = options.updated(ReadOptions(turned=turned, area=table.reading.area if table and turned else None))
    match gesture:
        case {"header": int(row)}:
            return pointing.with_header(kept, row)
        case {"area": [int(top), int(left), int(bottom), int(right)]}:
            return pointing.afresh(kept, ReadOptions(area=Area(top, left, bottom, right)))
        case {"row": int(row), "keep": bool(keep)}:
            return options.updated(ReadOptions(rows=((row, keep),)))
        case {"rename": str(old), "to": str(new)} if table and old in table.kinds:
            if (new := " ".join(new.split())) and new not in table.kinds:
                return options.with_name(old, new)
            words.notice(t("data.grid.name_taken"), tone="error")
    return options
