"""The data page's receipt: how a file was read, what was left out, and ways to read it otherwise."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from linreg_app.figures.markup import tag
from linreg_app.figures.numbers import count
from linreg_app.tables import DECIMALS, ENCODINGS, KINDS, SEPARATORS, ReadOptions, Table
from linreg_app.texts import Texts
from linreg_app.ui import uploads, words, workspace
from linreg_app.ui.uploads import Upload

_MOST_NOTES = 8  # more fold away
_SEPARATOR_NAMES = dict(zip(SEPARATORS, ("comma", "semicolon", "tab", "pipe", "spaces", "none"), strict=True))
_DECIMAL_NAMES = dict(zip(DECIMALS, ("point", "comma"), strict=True))


def show_notes(t: Texts, upload: Upload, table: Table) -> None:
    rows, columns = table.frame.shape
    notes = sorted(table.notes, key=lambda note: not note.left_out)
    items = [tag("li", tag("strong" if note.left_out else "span", note.words(t))) for note in notes]
    left_out = any(note.left_out for note in notes)
    words.notice(
        tag("strong", t("data.size", name=upload.name, rows=count(rows), columns=count(columns))),
        " " + ("" if left_out else t("data.complete")),
        tag("ul", *items[:_MOST_NOTES]),
        tone="info" if left_out else "good",
    )
    if items[_MOST_NOTES:]:
        with st.expander(t("data.more_notes", notes=len(items) - _MOST_NOTES)):
            words.show(tag("ul", *items[_MOST_NOTES:]))
    if left_out and (listing := st.expander(t("data.left_out"), key="left-out", on_change="rerun")).open:
        cells = table.left_out_cells(t)
        listing.dataframe(
            cells.rename(columns=lambda name: t(f"data.left_out_columns.{name}")), hide_index=True
        )


def show_options(t: Texts, upload: Upload) -> None:
    """Each choice shows what was used; changing one reads the file again."""
    used = upload.table.reading if upload.table else upload.options
    sheets = upload.table.sheets if upload.table else ()
    wanted = upload.options

    def pick(field: str, options: Sequence[Any], name: Callable[[Any], str] = str) -> None:
        nonlocal wanted
        now = getattr(used, field)
        options = list(options) if now is None or now in options else [now, *options]
        value = _select(t, field, options, now, name)
        if value != now:
            # Another sheet is another table, to which the earlier choices do not apply.
            wanted = (
                ReadOptions(sheet=value)
                if field == "sheet"
                else wanted.updated(ReadOptions(**{field: value}))
            )

    with st.container(horizontal=True, vertical_alignment="bottom"):
        if sheets:
            pick("sheet", sheets)
        else:
            pick("encoding", ENCODINGS, str.upper)
            pick("separator", SEPARATORS, lambda mark: t(f"data.marks.{_SEPARATOR_NAMES[mark]}"))
        pick("decimal", DECIMALS, lambda mark: t(f"data.marks.{_DECIMAL_NAMES[mark]}"))
        pick(
            "header_row",
            range(201),
            lambda row: t("app.rows.tip").format(row) if row else t("data.no_header"),
        )
        if upload.table:
            wanted = _pick_type(t, upload.table, wanted)
        automatic = ReadOptions(sheet=upload.options.sheet)
        undone = upload.options != automatic and st.button(t("data.automatic"))
    if undone or wanted != upload.options:
        uploads.reread(upload, automatic if undone else wanted)
        st.rerun()


def _pick_type(t: Texts, table: Table, options: ReadOptions) -> ReadOptions:
    column = st.selectbox(t("data.options.column"), list(table.kinds), key="typed-column", width=190)
    kind = _select(t, "kind", KINDS, table.kinds[column], lambda kind: t(f"data.kinds.{kind}"), column)
    return options if kind == table.kinds[column] else options.with_type(column, kind)


def _select(
    t: Texts, field: str, options: Sequence[Any], now: Any, name: Callable[[Any], str], of: str = ""
) -> Any:
    return st.selectbox(
        t(f"data.options.{field}"),
        options,
        None if now is None else options.index(now),
        format_func=name,
        placeholder=t("data.undecided"),
        key=f"{field}-{t.language}-{uploads.readings()}-{hash(workspace.source().origin)}-{of}",
        width=150,
    )
