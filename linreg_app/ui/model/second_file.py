"""Predictions for a second file, which is read like the first. Each table has its own."""

from dataclasses import dataclass, field, replace

import numpy as np
import streamlit as st

from linreg_app.analysis.design import level_name
from linreg_app.analysis.errors import ModelError
from linreg_app.analysis.prediction import Predicted, predict_table
from linreg_app.figures.model.names import digits_for
from linreg_app.figures.model.study import Study
from linreg_app.figures.numbers import count
from linreg_app.memo import Memo
from linreg_app.reporting.predictions import caveat_words
from linreg_app.reporting.results import prediction_frame
from linreg_app.reporting.sheets import PREVIEW_ROWS, bullets, preview
from linreg_app.reporting.spreadsheet import to_csv
from linreg_app.tables import ReadOptions, Table, TableError, read_like
from linreg_app.ui import slow, uploads, visits, words, workspace
from linreg_app.ui.reading.questions import ask

MOST_NAMED = 30


@dataclass(frozen=True, eq=False)
class _File:
    name: str
    data: bytes = field(repr=False)
    options: ReadOptions | None = None
    memo: Memo = field(default_factory=lambda: Memo(2), init=False, repr=False)


class _Files(dict[str, _File]):
    """By the key of the table that each is for."""


def show(study: Study) -> None:
    t, source, files, key = study.t, study.fitted.source, visits.kept(_Files), workspace.key()
    words.show(t("model.file.title"), style="lx-heading-text")
    uploads.take_file(
        t("model.file.upload"), "model-file", lambda data, name: files.update({key: _File(name, data)})
    )
    if not (file := files.get(key)):
        needed = study.quoted(source.dataset.own_columns(study.fitted.features), MOST_NAMED)
        words.quiet(t("model.file.needs", names=needed) if needed else "")
        return

    def read() -> tuple[Table, Predicted | None]:
        table = file.memo(source.origin, lambda: read_like(source.table, file.data, file.name, file.options))
        return table, None if table.questions else file.memo(
            source, lambda: predict_table(study.fitted, table.frame)
        )

    try:
        if not (found := slow.run(t, (file, source), read, name="second-file", doing=t("data.reading"))):
            return
    except TableError as error:
        words.notice(t("model.file.failed", name=file.name, reason=error.words(t)), tone="error")
    except ModelError as refusal:
        words.notice(refusal.words(t), tone="error")
    else:
        table, predicted = found
        if predicted:
            _show_predictions(study, file.name, table, predicted)
        elif answer := ask(t, file.name, table.questions[0], "second-answer"):
            files[key] = replace(file, options=answer.apply(file.options))
            st.rerun()


def _show_predictions(study: Study, name: str, table: Table, predicted: Predicted) -> None:
    t, frame, prediction = study.t, table.frame, predicted.prediction
    done = int(np.isfinite(prediction.value).sum())
    words.show(t("model.file.done", name=name, predicted=count(done), rows=count(len(frame))))
    if (origin := study.design.target.origin) is not None:
        words.quiet(t("app.rows.days", name=t("model.file.prediction"), origin=origin))
    troubles = [note.words(t) for note in table.notes if note.left_out]
    for caveat in prediction.caveats:
        is_unseen = caveat.code == "unseen" and caveat.input is not None
        unseen = (
            list(map(level_name, predicted.columns[caveat.input or 0][caveat.rows].unique()))
            if is_unseen
            else []
        )
        levels = t("model.file.unseen", levels=study.quoted(unseen)) if unseen else ""
        where = t("model.file.where", rows=study.file_rows(frame.index.to_numpy()[caveat.rows]))
        troubles.append(t.join(caveat_words(study, caveat), levels, where))
    if troubles:
        words.notice(bullets(troubles), tone="warning")
    with st.expander(t("model.file.receipt")):
        words.show(bullets([t("model.file.like_first"), *(note.words(t) for note in table.notes)]))
    st.download_button(
        t("model.file.download"),
        lambda: to_csv(prediction_frame(study, frame, prediction)),
        "model_predictions.csv",
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )
    head = prediction_frame(study, frame, prediction, slice(PREVIEW_ROWS))
    head, width = head.set_index(head.columns[0]), frame.shape[1]
    ordered = head[[*head.columns[width:-1], *head.columns[:width]]]
    words.show(preview(t, ordered, len(frame), max(6, digits_for(study.design.target))))
