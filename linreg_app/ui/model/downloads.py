"""A model as files. Each is made only when its button is clicked."""

from collections.abc import Callable

import streamlit as st

from linreg_app.figures.model.study import Study
from linreg_app.reporting import results
from linreg_app.reporting.report import report
from linreg_app.reporting.script import ROWS_FILE, script
from linreg_app.reporting.spreadsheet import to_csv
from linreg_app.ui import words

# Each download's file name and media type.
FILES = {
    "report": ("model_report.html", "text/html"),
    "coefficients": ("model_coefficients.csv", "text/csv"),
    "rows": (ROWS_FILE, "text/csv"),
    "script": ("model_script.py", "text/x-python"),
}


def makers(study: Study) -> dict[str, Callable[[], bytes]]:
    """These run outside the page's script, so they may not read settings."""
    return {
        "report": lambda: report(study).encode(),
        "coefficients": lambda: to_csv(results.coefficient_frame(study)),
        "rows": lambda: to_csv(results.row_frame(study)),
        "script": lambda: script(study).encode(),
    }


def show(study: Study) -> None:
    t, made = study.t, makers(study)
    for column, (key, file) in zip(st.columns(len(FILES), border=True), FILES.items(), strict=True):
        with column:
            st.download_button(
                t(f"model.download.{key}"),
                made[key],
                *file,
                on_click="ignore",
                type="primary" if key == "report" else "secondary",
                icon=":material/download:",
                width="stretch",
            )
            words.quiet(t(f"model.download.about_{key}", file=ROWS_FILE))
    st.code(made["script"]().decode(), language=None, wrap_lines=True)
