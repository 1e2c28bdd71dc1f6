"""Several fits in one table, with their chart."""

from dataclasses import dataclass

import numpy as np

from linreg_app.analysis.comparison import Comparison
from linreg_app.analysis.spec import SEARCHES
from linreg_app.analysis.syntax import names_in
from linreg_app.figures.axes import shorten
from linreg_app.figures.markup import Html, join, table, tag
from linreg_app.figures.model.comparison import coefficients_panel, groups_panel
from linreg_app.figures.model.study import Study
from linreg_app.figures.numbers import UNDEFINED, count, fixed, number, p_value
from linreg_app.figures.scene import Board, Panel, Scene
from linreg_app.reporting import remarks, sheets
from linreg_app.texts import Texts
from linreg_core.lazy import cached_property


@dataclass(frozen=True, eq=False)
class ComparisonStudy:
    """A comparison with the words for its parts."""

    t: Texts
    comparison: Comparison

    @cached_property
    def studies(self) -> list[Study]:
        return [Study(self.t, fit) for fit in self.comparison.fits]

    @cached_property
    def labels(self) -> list[str]:
        return [self.label(name) for name in self.comparison.names]

    def label(self, name: str) -> str:
        by = self.comparison.by
        return self.studies[0].level(by, name) if by else self.t("model.compare.model", number=name)

    @cached_property
    def terms(self) -> dict[str, list[int | None]]:
        """For each term of any fit, its place in each fit's θ."""
        places: dict[str, list[int | None]] = {}
        for i, study in enumerate(self.studies):
            own = [(self.t("model.intercept"), 0)] * study.design.intercept
            for name, j in (*own, *((study.names[j], int(j) + 1) for j in study.model.active)):
                places.setdefault(name, [None] * len(self.studies))[i] = j
        return places


def coefficient_rows(compared: ComparisonStudy) -> list[list[str]]:
    def cell(study: Study, j: int | None) -> str:
        if j is None:
            return ""
        estimate = number(study.model.theta[j])
        if not study.inference:
            return estimate
        return join(
            tag("strong" if study.is_clear(j) else "span", estimate),
            f" ({number(study.inference.std_errors[j], 3)})",
        )

    return [[name, *map(cell, compared.studies, places)] for name, places in compared.terms.items()]


def measure_rows(compared: ComparisonStudy) -> list[list[str]]:
    t, studies, tests = compared.t, compared.studies, compared.comparison.tests
    plain = [study.design.least_squares if study.inference else None for study in studies]
    rows = {
        t("model.stat.rows"): [count(study.design.rows) for study in studies],
        t("model.stat.r2"): [fixed(study.model.r2) + "†" * (not study.design.intercept) for study in studies],
        t("model.stat.adjusted_r2"): [fixed(fit.adjusted_r2) if fit else UNDEFINED for fit in plain],
        t("model.stat.aic"): [number(fit.aic, 6) if fit else UNDEFINED for fit in plain],
        t("model.stat.held_out_rmse"): [number(sheets.shown_held_out_rmse(study)) for study in studies],
    }
    if tests:
        cells = {
            i: (
                compared.labels[j],
                fixed(change),
                f"F({test.df}, {test.df_resid}) = {number(test.statistic)}",
                p_value(test.p_value),
            )
            for i, (j, found) in tests.items()
            for change, test in [(found.r2_change, found.test)]
        }
        names = (t("model.compare.against"), "ΔR²", t("model.compare.joint"), "p")
        rows |= {
            name: [cells[i][k] if i in cells else "" for i in range(len(studies))]
            for k, name in enumerate(names)
        }
    return [[name, *values] for name, values in rows.items()]


def notes(compared: ComparisonStudy, *, bold: bool = True) -> list[str]:
    t, comparison, studies = compared.t, compared.comparison, compared.studies
    described = zip(compared.labels, studies, strict=True)
    found = [
        *(
            [str(studies[0].fitted.formula)]
            if comparison.by
            else (f"{label}: {_described(study)}" for label, study in described)
        ),
        *(
            t("model.compare.unfitted", name=compared.label(name), reason=why.words(t))
            for name, why in comparison.unfitted.items()
        ),
        t.join(t("model.compare.cells"), t("model.remark.bold", level=studies[0].level_name) if bold else ""),
        "" if all(study.design.intercept for study in studies) else t("model.compare.uncentred"),
        t("model.compare.optimistic")
        if any(study.fitted.spec.method in SEARCHES for study in studies)
        else "",
    ]
    return list(filter(None, found))


def caption(compared: ComparisonStudy) -> str:
    t, comparison, studies = compared.t, compared.comparison, compared.studies
    lost = count(comparison.rows_lost)
    if comparison.by:
        name = studies[0].column_label(comparison.by)
        return t.join(
            t("model.groups.caption", name=name),
            t("model.groups.lost", count=lost) * bool(comparison.rows_lost),
        )
    errors = np.array([study.model.held_out.rmse for study in studies])
    can_rank = (
        comparison.shares_target
        and len(studies) > 1
        and np.isfinite(errors).all()
        and np.ptp(errors) > 1e-9 * errors.max()
    )
    return t.join(
        t("model.compare.shared", rows=count(studies[0].design.rows)),
        t("model.compare.lost", count=lost) if comparison.rows_lost else "",
        t("model.compare.best", name=compared.labels[errors.argmin()]) if can_rank else "",
        "" if comparison.shares_target else t("model.compare.other_targets"),
    )


def comparison_table(compared: ComparisonStudy) -> Html:
    measures = measure_rows(compared)
    rows = [[tag("em", name), *cells] for name, *cells in measures] + coefficient_rows(compared)
    return table([compared.t("model.table.term"), *compared.labels], rows)


def comparison_panels(
    compared: ComparisonStudy, whole: Study | None = None, along: str = ""
) -> dict[str, Panel]:
    """The coefficients; or, given the fit of all rows and a numeric input, each group's line."""
    if whole and along:
        return {"chart": groups_panel(whole, compared.studies, compared.labels, along)}
    panel = coefficients_panel(compared.studies, compared.labels)
    return {"chart": panel} if panel else {}


def comparison_scene(compared: ComparisonStudy, whole: Study | None = None, along: str = "") -> Scene:
    panels: dict[str, Panel | Board] = {
        "table": Board(comparison_table(compared)),
        **comparison_panels(compared, whole, along),
    }
    return Scene(
        panels, caption(compared), formulas=[sheets.bullets(notes(compared), "lx-notes")], columns=(7.0, 5.0)
    )


def line_inputs(whole: Study, by: str) -> dict[str, str]:
    """The inputs along which the groups' lines can be drawn, with their labels."""
    own = (made for made in whole.design.inputs if by not in names_in(whole.fitted.variable(made).expression))
    return {made.name: whole.label(made) for made in own if not made.levels}


def _described(study: Study) -> str:
    t, spec = study.t, study.fitted.spec
    details = [
        t(f"model.method.{spec.method}") if spec.method != "ols" else "",
        remarks.errors_name(study) if spec.error_kind != "classical" else "",
        t("model.compare.weights", weights=spec.weights) if spec.weights else "",
    ]
    return " · ".join([shorten(spec.formula, 300), *filter(None, details)])
