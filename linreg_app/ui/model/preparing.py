"""The Prepare tab: the table's steps, a form for one more, and the table that they give."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from linreg_app.analysis import step_menus
from linreg_app.analysis.defaults import defaults_of
from linreg_app.analysis.design import level_name
from linreg_app.analysis.errors import ModelError
from linreg_app.analysis.project import Source
from linreg_app.analysis.steps import AddColumn, Filter, SetCell, Step
from linreg_app.analysis.syntax import COMPARISONS
from linreg_app.figures.numbers import count
from linreg_app.reporting.remarks import step_words
from linreg_app.reporting.sheets import PREVIEW_ROWS, preview
from linreg_app.reporting.spreadsheet import to_csv
from linreg_app.tables.dataset import Dataset
from linreg_app.texts import Texts
from linreg_app.ui import settings, widgets, words, workspace
from linreg_app.ui.model import editing

ACTION = settings.OneOf("action", ("filter", "column", "cell"))
_MOST_LEVELS = 200
_TYPED = "typed"

Form = Callable[[], Step] | None  # makes the step that the form describes; None while it is incomplete


def show(t: Texts, source: Source) -> None:
    data = source.dataset
    left, right = st.columns([2, 3], gap="large")
    with left:
        _list(t, source)
        action = ACTION.get()
        st.segmented_control(
            t("prepare.action.choose"),
            list(_FORMS),
            format_func=lambda name: t(f"prepare.action.{name}"),
            required=True,
            label_visibility="collapsed",
            **widgets.tied(ACTION, action),
        )
        make = _FORMS[action](_Fields(t, data, f"{workspace.key()}-{t.language}-{action}"))
        # Not a callback, which would miss text that was typed just before the click.
        if st.button(t("prepare.apply"), type="primary", key="prepare-apply"):
            editing.attempt(partial(_with_step, make))
            st.rerun()
    with right:
        with st.container(horizontal=True, vertical_alignment="center"):
            words.show(t("prepare.size", rows=count(len(data.frame)), columns=count(data.frame.shape[1])))
            st.download_button(
                t("prepare.download"),
                lambda: to_csv(data.frame),
                "prepared.csv",
                "text/csv",
                on_click="ignore",
                icon=":material/download:",
            )
        added = [step.name for step in reversed(source.steps) if isinstance(step, AddColumn)]
        head = data.frame.head(PREVIEW_ROWS)[list(dict.fromkeys([*added, *data.frame.columns]))]
        words.show(preview(t, head, len(data.frame), 7))


def _with_step(make: Form, source: Source) -> Source:
    if make is None:
        raise ModelError("incomplete_step")
    return source.with_step(make())


def _list(t: Texts, source: Source) -> None:
    if not source.steps:
        words.quiet(t("prepare.invite"))
    for i, step in enumerate(source.steps):
        with st.container(horizontal=True, vertical_alignment="center"):
            words.show(f"{i + 1}. {step_words(t, step)}")
            st.button(
                t("prepare.remove"),
                key=f"step-{len(source.steps)}-{i}",
                type="tertiary",
                icon=":material/close:",
                **editing.on_click(source, partial(Source.without_step, place=i)),
            )


class _Fields:
    """The widgets of one form."""

    def __init__(self, t: Texts, data: Dataset, key: str) -> None:
        self.t, self.data, self.key = t, data, key

    def choose(self, name: str, options: Sequence[str], words: Callable[[str], str]) -> str | None:
        return st.selectbox(
            self.t(f"prepare.field.{name}"),
            options,
            format_func=words,
            key=f"{self.key}-{name}",
            placeholder=self.t("prepare.no_column"),
        )

    def column(self, name: str, options: Sequence[str] | None = None, none: str = "") -> str | None:
        """`none` words the option "", if that is among them."""
        options = list(map(str, self.data.frame.columns)) if options is None else options
        return self.choose(name, options, lambda column: self.data.label(self.t, column) if column else none)

    def text(self, name: str, example: str = "") -> str:
        return st.text_input(
            self.t(f"prepare.field.{name}"), key=f"{self.key}-{name}", placeholder=example
        ).strip()

    def levels(self, column: str) -> list[str]:
        found = self.data.frame[column].dropna().unique()[: _MOST_LEVELS + 1]
        return [level_name(level) for level in sorted(found)] if len(found) <= _MOST_LEVELS else []

    def some(self, name: str, column: str) -> list[str]:
        return st.multiselect(
            self.t(f"prepare.field.{name}"),
            self.levels(column),
            key=f"{self.key}-{name}-{column}",
            accept_new_options=True,
            placeholder="",
        )


def _filter(ask: _Fields) -> Form:
    t, data = ask.t, ask.data
    column = ask.column("where", [*map(str, data.frame.columns), ""], t("prepare.typed_condition"))
    if not column:
        condition = ask.text("condition", 'age >= 18 and region == "North"')
        return partial(Filter, condition) if condition else None
    is_text = column not in data.numeric
    with st.container(horizontal=True):
        mark = ask.choose(
            "is",
            ["==", "!="] if is_text else COMPARISONS,
            lambda mark: t(f"prepare.marks.{step_menus.MARKS[mark]}"),
        )
        values = ask.some("values", column) if is_text else list(filter(None, [ask.text("value")]))
    return partial(step_menus.keep_rows, data, column, mark, values) if mark and values else None


def _column(ask: _Fields) -> Form:
    t, data = ask.t, ask.data
    kinds = [kind for kind in step_menus.KINDS if data.origins or kind not in step_menus.CALENDAR]
    kind = ask.choose("kind", [*kinds, _TYPED], lambda kind: t(f"prepare.kind.{kind}")) or _TYPED
    numbers = [name for name in data.numeric if name not in data.origins]
    step: Callable[[], AddColumn] | None = None
    if kind == _TYPED:
        expression = ask.text("expression", "log(price / area)")
        step = partial(AddColumn, expression, expression) if expression else None
    elif column := ask.column(
        "of", list(data.origins) if kind in step_menus.CALENDAR else None if kind == "recode" else numbers
    ):
        step = _computed(ask, kind, column, numbers)
    name = ask.text("name", t("prepare.automatic_name"))
    return (lambda: AddColumn(name, step().expression) if name else step()) if step else None


def _computed(ask: _Fields, kind: str, column: str, numbers: list[str]) -> Callable[[], AddColumn] | None:
    t, data = ask.t, ask.data
    if kind == "ratio":
        other = ask.column("over", [name for name in numbers if name != column])
        return partial(step_menus.ratio, column, other) if other else None
    if kind == "recode":
        values = ask.some("values", column)
        with st.container(horizontal=True):
            new, rest = ask.text("become"), ask.text("others", t("prepare.unchanged"))
        return partial(step_menus.recoded, data, column, values, new, rest) if values and new else None
    if kind in ("lag", "diff"):
        groupings, others = defaults_of(data).groupings, list(map(str, data.frame.columns))
        with st.container(horizontal=True):
            rows = st.number_input(t("prepare.field.rows"), 1, 100_000, key=f"{ask.key}-rows")
            time = ask.column(
                "order", list(dict.fromkeys([*data.origins, "", *data.numeric])), t("prepare.file_order")
            )
            group = ask.column(
                "within", list(dict.fromkeys([*groupings, "", *others])), t("prepare.whole_table")
            )
        return partial(step_menus.across_rows, kind, column, rows, time or "", group or "")
    return partial(step_menus.of_column, kind, column)


def _cell(ask: _Fields) -> Form:
    t, frame = ask.t, ask.data.frame
    with st.container(horizontal=True):
        row = st.number_input(t("prepare.field.row"), 1, 2**31, int(frame.index[0]), key=f"{ask.key}-row")
        column = ask.column("column")
    if column and row in frame.index:
        cell = frame[column].dropna().get(row)
        words.quiet(t("prepare.now_blank") if cell is None else t("prepare.now", value=level_name(cell)))
    value = ask.text("new_value", t("prepare.blank"))
    return partial(SetCell, row, column, value) if column else None


_FORMS = {"filter": _filter, "column": _column, "cell": _cell}
