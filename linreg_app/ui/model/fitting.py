"""The model that the settings ask for. It is remembered with its data set, and freed with it."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import streamlit as st

from linreg_app.figures.model.study import Study
from linreg_app.memo import Memo
from linreg_app.tables.model.columns import Columns
from linreg_app.tables.model.limits import ModelError
from linreg_app.tables.model.terms import Terms, build_design
from linreg_app.texts import Texts
from linreg_app.ui import chosen, settings
from linreg_app.ui.model.link import Link
from linreg_core import DataError
from linreg_core.stats.checks import Checks
from linreg_core.stats.design import Design
from linreg_core.stats.model import METHODS, RULES, Model

LEVELS = ("95", "90", "99")
ERRORS = ("classical", "robust")
# Each remembered design has its own matrix, so a large one pushes the others out.
_LARGE_DESIGN = 250_000
_FEW_DESIGNS, _MANY_DESIGNS = 2, 24


class Options(NamedTuple):
    method: str
    rule: str
    errors: str
    level: str


class _Workbench(NamedTuple):
    columns: Columns
    small: Memo
    large: Memo


def options() -> Options:
    choices = zip(Options._fields, (METHODS, RULES, ERRORS, LEVELS), strict=True)
    return Options(*(settings.choice(name, allowed) for name, allowed in choices))


def _workbench() -> _Workbench:
    data = chosen.dataset()
    return data.model_memo(
        "model", lambda: _Workbench(Columns(data), Memo(_MANY_DESIGNS), Memo(_FEW_DESIGNS))
    )


def link() -> Link:
    return Link(_workbench().columns)


def study(t: Texts, terms: Terms | None = None) -> Study:
    """Raises ModelError. The fit itself is made when a view first reads it, and may raise DataError."""
    terms, bench, wanted = terms or link().terms(), _workbench(), options()
    data = bench.columns.data
    design, fits = _design(bench, terms)
    method = wanted.method if design.columns else "ols"  # a mean alone has nothing to penalize
    rule = wanted.rule if method != "ols" else RULES[0]
    checks, memo = fits((method, rule), lambda: (Checks(Model(design, method, rule)), Memo(32)))
    labels = {name: data.label(t, name) for name in bench.columns.names}
    robust = wanted.errors == "robust"
    return Study(
        t,
        checks,
        memo,
        data.key,
        data.title(t),
        labels,
        robust,
        int(wanted.level) / 100,
        bench.columns.restating(terms.target),
    )


def fitted(t: Texts, terms: Terms) -> Study:
    """The study with its fit made, so that this raises DataError too."""
    found = study(t, terms)
    wait_for(found, "fitting", lambda: (found.model.theta, found.model.held_out))
    return found


def wait_for(study: Study, task: str, work: Callable[[], object]) -> None:
    """Do slow work once for each model, with a sign of progress."""
    place = st.empty()  # taken on every run, or the chart below would move and be drawn afresh

    def run() -> None:
        with place, st.spinner(study.t(f"model.{task}")):
            work()

    study.memo(task, run)


def r2_with_all_rows(t: Texts) -> float:
    try:
        return study(t, replace(link().terms(), without=())).model.r2
    except (ModelError, DataError):  # a row may have been left out because it could not be fitted
        return math.nan


def _design(bench: _Workbench, terms: Terms) -> tuple[Design, Memo]:
    def build() -> tuple[Design, Memo] | ModelError:
        try:
            return build_design(bench.columns, terms), Memo(8)
        except ModelError as refusal:
            return refusal.with_traceback(None)

    # Every category might have the most levels; a closer bound would need the pass that this saves.
    wide = terms.categories or terms.interactions
    cells = len(bench.columns.data.frame) * (200 if wide else 3 * len(terms.features) + 1)
    found = (bench.large if cells > _LARGE_DESIGN else bench.small)(terms, build)
    if isinstance(found, ModelError):
        raise ModelError(found.code, **found.fields)
    return found
