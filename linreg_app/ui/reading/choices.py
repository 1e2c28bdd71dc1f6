"""The menus that change how a file is read."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from linreg_app.tables import DECIMALS, ENCODINGS, KINDS, SEPARATORS, ReadOptions, Table, pointing
from linreg_app.texts import Texts

_SEPARATOR_NAMES = dict(zip(SEPARATORS, ("comma", "semicolon", "tab", "pipe", "spaces", "none"), strict=True))
_DECIMAL_NAMES = dict(zip(DECIMALS, ("point", "comma"), strict=True))


def choices(t: Texts, options: ReadOptions, table: Table | None, key: str) -> ReadOptions:
    """Each menu shows what was used. `table` is what `options` gave, if anything; a new `key` resets them."""
    used, wanted = table.reading if table else options, options

    def pick(
        field: str, values: Sequence[Any], now: Any, name: Callable[[Any], str] = str, of: str = ""
    ) -> Any:
        """The value, if the visitor has changed it."""
        values = list(values) if now is None or now in values else [now, *values]
        value = st.selectbox(
            t(f"data.options.{field}"),
            values,
            None if now is None else values.index(now),
            format_func=name,
            placeholder=t("data.undecided"),
            key=f"{field}-{t.language}-{key}-{of}",
            width=150,
        )
        return None if value == now else value

    def mark_name(mark: str) -> str:
        return t(f"data.marks.{_SEPARATOR_NAMES[mark]}")

    def row_name(row: int) -> str:
        return t("app.rows.tip").format(row) if row else t("data.no_header")

    with st.container(horizontal=True, vertical_alignment="bottom"):
        if table and table.sheets and (sheet := pick("sheet", table.sheets, used.sheet)) is not None:
            wanted = ReadOptions(sheet=sheet)  # another table, to which the earlier choices do not apply
        if (used.encoding or not table) and (
            encoding := pick("encoding", ENCODINGS, used.encoding, str.upper)
        ):
            wanted = options.updated(ReadOptions(encoding=encoding))
        is_split = used.separator is not None or not table
        if is_split and (separator := pick("separator", SEPARATORS, used.separator, mark_name)) is not None:
            wanted = pointing.afresh(options, ReadOptions(separator=separator))
        if decimal := pick(
            "decimal", DECIMALS, _decimal(used), lambda mark: t(f"data.marks.{_DECIMAL_NAMES[mark]}")
        ):
            wanted = options.with_decimal(decimal)
        if (row := pick("header_row", range(201), used.header_row, row_name)) is not None:
            wanted = pointing.with_header(options, row, used.turned)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if table:
            column = st.selectbox(t("data.options.column"), list(table.kinds), key="typed-column", width=190)
            if kind := pick("kind", KINDS, table.kinds[column], lambda kind: t(f"data.kinds.{kind}"), column):
                wanted = options.with_type(column, kind)
        automatic = ReadOptions(sheet=options.sheet)
        if options != automatic and st.button(t("data.automatic")):
            wanted = automatic
    return wanted


def _decimal(used: ReadOptions) -> str | None:
    """The chosen mark, or the one that most columns were read with."""
    if used.decimal or not used.record:
        return used.decimal
    marks = [dict(column.answers).get("decimal") for column in used.record.columns]
    return max(DECIMALS, key=marks.count)
