"""The panel of options: tuning, standard errors, and which rows count for how much."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from linreg_app.analysis.defaults import defaults_of
from linreg_app.analysis.errors import MAX_TERMS
from linreg_app.analysis.project import Source
from linreg_app.analysis.remedies import usual_lags
from linreg_app.analysis.spec import ERRORS, PENALTIES, RULES, SEARCHES, ModelSpec
from linreg_app.analysis.typed import typed_rows
from linreg_app.tables import read_number
from linreg_app.texts import Texts
from linreg_app.ui.model import editing

LEVELS = (0.9, 0.95, 0.99)


def show(t: Texts, source: Source) -> None:
    spec = source.spec
    left, right = st.columns(2, gap="medium")
    with left:
        if spec.method in PENALTIES:
            typed = "" if spec.alpha is None else f"{spec.alpha:.15g}"
            _text(t, "alpha", typed, lambda text: read_number(text) if text else None)
        if spec.method in SEARCHES:
            size = editing.to_spec("size", spec.size, _setting("size"))
            st.number_input(
                t("model.choose.size"),
                0,
                MAX_TERMS,
                value=None,
                placeholder=t("model.choose.alpha_example"),
                **size,
            )
        if spec.method != "ols" and spec.alpha is None and spec.size is None:
            _select(t, "rule", RULES, spec.rule, lambda rule: t(f"model.rule.{rule}"), _setting("rule"))
        if spec.method not in PENALTIES:
            _errors(t, source)
    with right:
        _text(t, "where", spec.where)
        _text(
            t,
            "without",
            ", ".join(map(str, spec.without)),
            partial(typed_rows, known=source.unprepared.frame.index),
        )
        _text(t, "weights", spec.weights)


def _errors(t: Texts, source: Source) -> None:
    spec, data = source.spec, source.dataset
    groupings = defaults_of(data).groupings
    columns = sorted(
        map(str, data.frame.columns), key=lambda name: (name not in groupings, name in data.numeric)
    )
    details = {"cluster": f":{columns[0]}", "hac": f":{usual_lags(len(data.frame))}"}
    _select(
        t,
        "errors",
        ERRORS,
        spec.error_kind,
        lambda kind: t(f"model.errors.{kind}"),
        lambda old, kind: replace(old, errors=kind + details.get(kind, "")),
    )
    if spec.error_kind == "cluster":
        offered = list(dict.fromkeys([*columns, spec.error_detail]))
        _select(
            t,
            "cluster",
            offered,
            spec.error_detail,
            partial(data.label, t),
            lambda old, name: replace(old, errors=f"cluster:{name}"),
        )
    elif spec.error_kind == "hac":
        lags = editing.to_spec(
            "lags", int(spec.error_detail), lambda old, count: replace(old, errors=f"hac:{count}")
        )
        st.number_input(t("model.choose.lags"), 0, 999_999, **lags)
    elif spec.error_kind == "bootstrap":
        st.number_input(
            t("model.choose.seed"), 0, 2**32 - 1, **editing.to_spec("seed", spec.seed, _setting("seed"))
        )
    _select(
        t,
        "level",
        sorted({*LEVELS, spec.level}),
        spec.level,
        lambda level: f"{100 * level:.6g}%",
        _setting("level"),
    )


def _setting(name: str) -> Callable[[ModelSpec, Any], ModelSpec]:
    return lambda spec, value: replace(spec, **{name: value})


def _select(
    t: Texts,
    name: str,
    offered: Sequence[Any],
    value: Any,
    words: Callable[[Any], str],
    change: Callable[[ModelSpec, Any], ModelSpec],
) -> None:
    st.selectbox(
        t(f"model.choose.{name}"), offered, format_func=words, **editing.to_spec(name, value, change)
    )


def _text(t: Texts, name: str, value: str, parse: Callable[[str], Any] = str) -> None:
    typed = editing.to_typed(name, value, lambda spec, text: _setting(name)(spec, parse(text)))
    st.text_input(t(f"model.choose.{name}"), placeholder=t(f"model.choose.{name}_example"), **typed)
