"""Widgets that edit the chosen table's work. A refused edit changes nothing, and stays to be mended."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from linreg_app.analysis.defaults import defaults_of
from linreg_app.analysis.fitting import check_spec
from linreg_app.analysis.formula import Formula
from linreg_app.analysis.project import Source
from linreg_app.analysis.spec import ModelSpec
from linreg_app.tables.errors import Refusal
from linreg_app.texts import Texts
from linreg_app.ui import language, visits, words, workspace


@dataclass
class _Refused:
    source: Source | None = None  # the refusal holds for as long as this is the work
    name: str = ""
    typed: Any = None
    refusal: Refusal | None = None


def _refused() -> _Refused:
    refused = visits.kept(_Refused)
    if refused.source and refused.source != workspace.source():
        vars(refused).update(vars(_Refused()))
    return refused


def attempt(change: Callable[[Source], Source], name: str = "", typed: Any = None) -> None:
    source = workspace.source()
    try:
        workspace.edit(change(source))
        outcome = _Refused()
    except Refusal as refusal:
        outcome = _Refused(source, name, typed, refusal.with_traceback(None))
    vars(visits.kept(_Refused)).update(vars(outcome))


def on_click(shown: Source, change: Callable[[Source], Source]) -> dict[str, Any]:
    """Keyword arguments for a button that changes only the work `shown`, so that a double click acts once."""
    return {"on_click": attempt, "args": [lambda source: change(source) if source == shown else source]}


def show_refusal(t: Texts) -> None:
    with st.container():  # on every run, or the chart below would move and be drawn afresh
        if refusal := _refused().refusal:
            words.notice(t.join(refusal.words(t), t("model.choose.unchanged")), tone="error")


def to_source(name: str, value: Any, change: Callable[[Source, Any], Source]) -> dict[str, Any]:
    """Keyword arguments that make a widget show `value`, and apply `change` to its new value."""
    # The browser holds a widget's value as its label, so other labels need another widget.
    key, refused = f"{name}-{workspace.key()}-{language.texts().language}", _refused()
    st.session_state[key] = refused.typed if refused.name == name else value

    def on_change() -> None:
        new = st.session_state[key]
        attempt(lambda source: change(source, new), name, new if isinstance(new, str) else value)

    return {"key": key, "on_change": on_change}


def to_spec(name: str, value: Any, change: Callable[[ModelSpec, Any], ModelSpec]) -> dict[str, Any]:
    return to_source(name, value, lambda source, new: source.with_spec(change(source.spec, new)))


def to_typed(name: str, value: str, change: Callable[[ModelSpec, str], ModelSpec]) -> dict[str, Any]:
    """For text, which must give a design before it replaces the model."""

    def checked(source: Source, text: str) -> Source:
        return source.with_spec(check_spec(source, change(source.spec, text.strip())))

    return to_source(name, value, checked)


def to_formula(name: str, value: Any, change: Callable[[Formula, Any], Formula]) -> dict[str, Any]:
    return to_source(name, value, lambda source, new: rewritten(source, lambda formula: change(formula, new)))


def rewritten(source: Source, change: Callable[[Formula], Formula]) -> Source:
    formula = defaults_of(source.dataset).parse(source.spec.formula)
    return source.with_spec(replace(source.spec, formula=str(change(formula))))
