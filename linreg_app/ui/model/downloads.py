"""The Download tab. Each file is made only when its button is clicked."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from linreg_app.figures.markup import Html
from linreg_app.figures.model.study import Study
from linreg_app.paths import ASSETS
from linreg_app.reporting import paper_tables, results, workbook
from linreg_app.reporting.extras import extras_of
from linreg_app.reporting.report import report
from linreg_app.reporting.script import KINDS, ROWS_FILE, rows_file, script
from linreg_app.reporting.spreadsheet import to_csv
from linreg_app.ui import project_menu, words
from linreg_app.ui.model import copying, studying


class File(NamedTuple):
    name: str
    media_type: str
    make: Callable[[Study], bytes]  # it runs outside the page's script, so it may not read settings


FILES = {
    "report": File("model_report.html", "text/html", lambda study: report(study).encode()),
    "workbook": File(
        "model_results.xlsx",
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        workbook.workbook,
    ),
    "coefficients": File(
        "model_coefficients.csv", "text/csv", lambda study: to_csv(results.coefficient_frame(study))
    ),
    "rows": File(ROWS_FILE, "text/csv", rows_file),
    "python": File("model_script.py", "text/x-python", lambda study: script(study, "python").encode()),
    "r": File("model_script.R", "text/plain", lambda study: script(study, "r").encode()),
}


def show(study: Study) -> None:
    t = study.t
    if not (scripts := studying.wait_for(study, ("downloads", t), lambda: _prepare(study))):
        return
    st.html(ASSETS / "model" / "downloads.css")
    with st.container(key="downloads"):
        files, table = st.columns(2, gap="medium")
    with files:
        _heading(t("export.heading.results"))
        _offer(study, "report")
        _offer(study, "workbook", "" if workbook.has_rows(study) else workbook.rows_elsewhere(study))
        _offer(study, "coefficients")
        with _row("project"):
            project_menu.save_button(t, key="download-project")
            words.quiet(t("export.about.project"))
        _heading(t("export.heading.scripts"))
        for key in ("rows", *KINDS):
            _offer(study, key)
    with table:
        _heading(t("export.heading.table"))
        paper = paper_tables.model_table(study)
        copying.buttons(t, paper)
        frame = Html('<div class="lx-paper" tabindex="0" role="group" aria-label="{}">{}</div>')
        words.show(frame.format(paper.title, paper.html()))
    for kind, text in scripts.items():
        with st.expander(t(f"export.show.{kind}")):
            st.code(text, language=None, wrap_lines=True)


def _prepare(study: Study) -> dict[str, str]:
    """The scripts. The slow work behind the other files is done here too, where it can be cancelled."""
    study.fitted.complete()
    for fit in extras_of(study).fits:
        _ = fit.model.held_out
    return {kind: script(study, kind) for kind in KINDS}


def _heading(text: str) -> None:
    words.show(Html('<div class="lx-heading-text" role="heading" aria-level="2">{}</div>').format(text))


def _row(key: str) -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", key=f"download-row-{key}")


def _offer(study: Study, key: str, remark: str = "") -> None:
    t, file = study.t, FILES[key]
    with _row(key):
        st.download_button(
            t(f"export.file.{key}"),
            lambda: file.make(study),
            file.name,
            file.media_type,
            on_click="ignore",
            type="primary" if key == "report" else "secondary",
            icon=":material/download:",
        )
        words.quiet(t.join(t(f"export.about.{key}", file=ROWS_FILE), remark))
