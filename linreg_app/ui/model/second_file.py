"""Predictions for a second file. It lives in the visitor's session, and only beside the data it is for."""

import weakref
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
import streamlit as st

from linreg_app.figures.model.predictions import caveat_words
from linreg_app.figures.model.sheets import bullets
from linreg_app.figures.model.study import Study, digits_for
from linreg_app.figures.numbers import count
from linreg_app.memo import Memo
from linreg_app.tables import ReadOptions, Table, TableError
from linreg_app.tables.dataset import Dataset
from linreg_app.tables.model import new_rows
from linreg_app.tables.model.columns import level_name
from linreg_app.tables.model.limits import ModelError
from linreg_app.tables.model.spreadsheet import beside, to_csv
from linreg_app.ui import chosen, settings, uploads, words
from linreg_core.stats.prediction import Prediction, predict

PREVIEW_ROWS = 1000
MOST_NAMED = 30


@dataclass(frozen=True, eq=False)
class _File:
    owner: "weakref.ref[Dataset]"
    name: str
    data: bytes = field(repr=False)
    options: ReadOptions
    result: Table | TableError
    memo: Memo = field(default_factory=lambda: Memo(1), repr=False)


class _Answer(NamedTuple):
    prediction: Prediction
    predicted: int
    concerned: list[tuple[np.ndarray, list[str]]]  # for each caveat: its rows, and any unseen levels


def show(study: Study) -> None:
    t, data = study.t, chosen.dataset()
    words.show(t("model.file.title"), style="lx-heading-text")
    uploads.take_file(t("model.file.upload"), "model-file", partial(receive, data))
    file: _File | None = st.session_state.get("model_file")
    if file is None or file.owner() is not data:
        st.session_state.pop("model_file", None)
        needed = study.quoted([variable.name for variable in study.design.inputs], MOST_NAMED)
        words.quiet(t("model.file.needs", names=needed) if needed else "")
    elif isinstance(file.result, TableError):
        words.notice(t("model.file.failed", name=file.name, reason=file.result.words(t)), tone="error")
    elif file.result.questions:
        if answer := uploads.ask(t, file.name, file.result.questions[0]):
            receive(data, file.data, file.name, answer.apply(file.options))
            st.rerun()
    else:
        try:
            _show_predictions(study, data, file, file.result)
        except ModelError as refusal:
            words.notice(refusal.words(t), tone="error")


def receive(data: Dataset, file: bytes, name: str, options: ReadOptions | None = None) -> None:
    result: Table | TableError
    options = options or ReadOptions()
    try:
        with st.spinner(settings.texts()("data.reading")):
            result = new_rows.read_like(data, file, name, options)
    except TableError as error:
        result = error.with_traceback(None)
    st.session_state["model_file"] = _File(weakref.ref(data), name, file, options, result)


def _show_predictions(study: Study, data: Dataset, file: _File, table: Table) -> None:
    t = study.t
    key = (weakref.ref(study.model), study.robust, study.level)
    answer = file.memo(key, lambda: _answer(study, data, table))
    total = len(table.frame)
    words.show(t("model.file.done", name=file.name, predicted=count(answer.predicted), rows=count(total)))
    if (origin := study.design.target.origin) is not None:
        words.quiet(t("app.rows.days", name=t("model.file.prediction"), origin=origin))
    troubles = [note.words(t) for note in table.notes if note.left_out]
    for caveat, (rows, unseen) in zip(answer.prediction.caveats, answer.concerned, strict=True):
        where = t("model.file.where", rows=study.file_rows(rows))
        levels = t("model.file.unseen", levels=study.quoted(unseen)) if unseen else ""
        troubles.append(t.join(caveat_words(study, caveat), levels, where))
    if troubles:
        words.notice(bullets(troubles), tone="warning")
    st.download_button(
        t("model.file.download"),
        lambda: to_csv(_frame(study, table, answer.prediction, slice(None))),
        "model_predictions.csv",
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )
    _preview(study, table, answer.prediction)


def _preview(study: Study, table: Table, prediction: Prediction) -> None:
    """The first rows, with the predictions ahead of the file's own columns."""
    frame = _frame(study, table, prediction, slice(PREVIEW_ROWS))
    first, *rest = frame.columns
    own, added = rest[: table.frame.shape[1]], rest[table.frame.shape[1] :]
    rounded = st.column_config.NumberColumn(format=f"%,.{digits_for(study.design.target)}g")
    st.dataframe(
        frame,
        hide_index=True,
        column_order=[first, *added, *own],
        column_config=dict.fromkeys(added[:-1], rounded),
        height=min(250, 38 + 35 * len(frame)),
        placeholder="",
    )
    if len(table.frame) > PREVIEW_ROWS:
        words.quiet(study.t("model.file.preview", rows=count(PREVIEW_ROWS)))


def _answer(study: Study, data: Dataset, table: Table) -> _Answer:
    inputs, index = study.design.inputs, table.frame.index.to_numpy()
    columns = new_rows.input_columns(study.t, data, study.design, table)
    values = [new_rows.input_values(*pair) for pair in zip(inputs, columns, strict=True)]
    found = predict(
        study.model, values, len(index), robust=study.robust, level=study.level, reach=study.checks.reach
    )
    concerned = []
    for code, i, rows in found.caveats:
        unseen = columns[i][rows].unique() if code == "unseen" and i is not None else []
        concerned.append((index[rows], [level_name(level) for level in unseen]))
    return _Answer(found, int(np.isfinite(found.value).sum()), concerned)


def _frame(study: Study, table: Table, prediction: Prediction, rows: slice) -> pd.DataFrame:
    t, frame = study.t, table.frame.iloc[rows]
    added = [(t("model.file.prediction"), prediction.value[rows])]
    if not study.model.is_penalized:
        for key, (low, high) in (("row", prediction.row_interval), ("mean", prediction.mean_interval)):
            added.append((t(f"model.file.{key}_lower", level=study.level_name), low[rows]))
            added.append((t(f"model.file.{key}_upper", level=study.level_name), high[rows]))
    notes = np.full(len(frame), "", object)
    for caveat in prediction.caveats:
        notes[caveat.rows[rows]] += caveat_words(study, caveat) + t("app.sentence_gap")
    return beside(frame, t("model.row.number"), [*added, (t("model.file.note"), notes)])
