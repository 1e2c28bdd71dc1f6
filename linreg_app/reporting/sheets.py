"""A model's tables, as HTML that reads without any script."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from linreg_app.analysis.design import level_name
from linreg_app.figures.axes import shorten
from linreg_app.figures.equations import shown_rss
from linreg_app.figures.markup import Html, table, tag, tint
from linreg_app.figures.model.study import Study
from linreg_app.figures.numbers import UNDEFINED, count, fixed, number, p_value
from linreg_app.texts import Texts
from linreg_core.stats.checks import HIGH_VIF
from linreg_core.stats.design import Factor
from linreg_core.stats.penalized import Penalized
from linreg_core.stats.term_tests import correlations

PREVIEW_ROWS = 50
_PREVIEW_COLUMNS = 40


def sheet(title: str, header: Sequence[str], rows: Iterable[Sequence[str]], note: str = "") -> Html:
    """A titled table that scrolls sideways, by keyboard too, where the screen is narrow."""
    return tag(
        "div",
        tag("h2", title),
        _scrolling(title, table(header, rows)),
        tag("p", note) if note else "",
        style="lx-sheet",
    )


def scrolling(label: str, content: Html) -> Html:
    return tag("div", _scrolling(label, content), style="lx-sheet")


def _scrolling(label: str, content: Html) -> Html:
    return Html('<div class="lx-scroll" tabindex="0" role="group" aria-label="{}">{}</div>').format(
        label, content
    )


def preview(t: Texts, head: pd.DataFrame, rows: int, digits: int) -> Html:
    """The first rows of a table of `rows` rows, under their row numbers."""

    def cell(value: Any) -> str:
        return (
            ""
            if pd.isna(value)
            else f"{value:.{digits}g}"
            if isinstance(value, float)
            else shorten(level_name(value), 40)
        )

    shown = head.iloc[:, :_PREVIEW_COLUMNS]
    header = [t("model.row.number"), *(shorten(str(name), 30) for name in shown.columns)]
    body = table(header, (list(map(cell, row)) for row in shown.itertuples()))
    is_whole = shown.shape == (rows, head.shape[1])
    note = (
        ""
        if is_whole
        else tag("p", t("model.file.preview", rows=count(len(shown)), columns=count(shown.shape[1])))
    )
    return tag("div", _scrolling(t("model.file.preview_label"), body), note, style="lx-sheet lx-preview")


def side_by_side(*sheets: str) -> Html:
    return tag("div", *sheets, style="lx-sheets")


def bullets(items: Iterable[str], style: str = "") -> Html:
    return tag("ul", *(tag("li", item) for item in items), style=f"lx-bullets {style}")


def _headers(study: Study, *keys: str) -> list[str]:
    return [study.t(f"model.table.{key}", level=study.level_name) for key in keys]


def coefficient_cells(study: Study) -> tuple[list[str], list[list[str]]]:
    t, model, inference = study.t, study.model, study.inference
    names, unused = [t("model.intercept"), *study.names], set(range(len(study.names))) - set(model.active)
    if inference is None:
        sizes = [UNDEFINED, *map(fixed, model.standardize(model.theta[1:]))]
        rows = [
            [name, number(coef), size] for name, coef, size in zip(names, model.theta, sizes, strict=True)
        ]
        for j in unused:
            rows[j + 1] = [tint("muted", cell) for cell in rows[j + 1]]
        return _headers(study, "term", "coefficient", "standardized"), rows
    rows = []
    for j, name in list(enumerate(names))[1 - study.design.intercept :]:
        if j - 1 in unused:
            rows.append([tint("muted", name), tint("muted", t("model.table.aliased")), *[UNDEFINED] * 4])
            continue
        clear, error = study.is_clear(j), inference.std_errors[j]
        # An interval's ends must differ on screen, however narrow it is.
        spare = np.log10(max(1, abs(inference.t_values[j]))) if np.isfinite(inference.t_values[j]) else 0
        digits = int(np.clip(spare + 2, 3, 8))
        rows.append(
            [
                name,
                tag("strong" if clear else "span", number(model.theta[j], max(4, digits))),
                number(error, 3),
                fixed(inference.t_values[j], 2),
                p_value(inference.p_values[j]),
                _interval(study, inference.lower[j], inference.upper[j], digits),
            ]
        )
    return [*_headers(study, "term", "coefficient", "error"), "t", "p", *_headers(study, "interval")], rows


def _interval(study: Study, low: float, high: float, digits: int) -> str:
    if not np.isfinite(low + high):
        return UNDEFINED
    return study.t("model.interval", low=number(low, digits), high=number(high, digits))


def r2_key(study: Study) -> str:
    return "r2" if study.design.intercept else "uncentred_r2"


def fit_sheet(study: Study) -> Html:
    t, model = study.t, study.model
    rows = {
        "rows": count(study.design.rows),
        r2_key(study): fixed(model.r2, 4),
        "rmse": number(shown_rmse(study)),
    }
    rows |= {"held_out_r2": fixed(model.held_out.r2, 4), "held_out_rmse": number(shown_held_out_rmse(study))}
    if isinstance(model, Penalized):
        rows |= {"alpha": number(model.alpha), "effective": number(study.checks.parameters, 3)}
    elif study.inference:
        fit = study.design.least_squares
        rows |= {
            "adjusted_r2": fixed(fit.adjusted_r2, 4),
            "sigma": number(fit.sigma * bool(shown_rss(fit))),
            "f": number(study.inference.f_statistic),
            "f_p": p_value(study.inference.f_p_value),
            "aic": number(fit.aic, 6),
            "bic": number(fit.bic, 6),
        }
    cells = [(t(f"model.stat.{key}"), value) for key, value in rows.items()]
    note = t("model.sheet.fit_note_time" if model.held_out.in_time else "model.sheet.fit_note")
    return sheet(t("model.sheet.fit"), _headers(study, "measure", "value"), cells, note)


def _is_exact(study: Study) -> bool:
    """Whether all that is left of the residuals is rounding."""
    return bool(study.inference) and not shown_rss(study.design.least_squares)


def shown_rmse(study: Study) -> float:
    return 0.0 if _is_exact(study) else study.model.rmse


def shown_held_out_rmse(study: Study) -> float:
    return study.model.held_out.rmse * (not _is_exact(study))


def anova_sheet(study: Study) -> Html:
    if not (covariance := study.fitted.covariance):
        return Html()
    t, fit = study.t, covariance.fit
    tests = [(t("model.table.all_terms"), covariance.overall)]
    tests += zip(map(study.name, study.design.terms), study.fitted.term_tests, strict=True)
    rows = [
        [
            name,
            number(test.squares),
            count(test.df),
            number(test.statistic),
            p_value(test.p_value),
            fixed(test.squares / (fit.tss or np.nan)),
        ]
        for name, test in tests
    ]
    rows.append([t("model.table.residual"), number(shown_rss(fit)), count(fit.df_resid), "", "", ""])
    rows.append([t("model.table.total"), number(fit.tss), count(fit.rows - fit.has_intercept), "", "", ""])
    header = [*_headers(study, "term", "squares", "df"), "F", "p", "ΔR²"]
    is_wald = study.fitted.spec.error_kind != "classical"
    note = t.join(t("model.sheet.anova_note"), t("model.sheet.wald_note") if is_wald else "")
    return sheet(t("model.sheet.anova"), header, rows, note)


def correlations_sheet(study: Study) -> Html:
    model = study.model
    if not (study.inference and study.names and study.design.intercept):
        return Html()
    measures = (model.standardize(model.theta[1:]), *correlations(study.design))
    rows = [[study.names[j], *(fixed(values[j]) for values in measures)] for j in model.active]
    header = _headers(study, "term", "beta", "simple", "partial", "part")
    return sheet(study.t("model.sheet.correlations"), header, rows, study.t("model.sheet.correlations_note"))


def inputs_sheet(study: Study) -> Html:
    variables = [v for v in (study.design.target, *study.design.inputs) if not v.levels]
    rows = [
        [study.label(v), study.value(v, v.mean), number(v.spread), *(study.value(v, end) for end in v.span)]
        for v in variables
    ]
    return sheet(study.t("model.sheet.inputs"), _headers(study, "column", "mean", "sd", "min", "max"), rows)


def levels_sheet(study: Study) -> Html:
    rows = [
        [study.name((factor,)), count(rows), "✓" * (factor.level == variable.reference)]
        for i, variable in enumerate(study.design.inputs)
        if variable.levels
        for factor, rows in ((Factor(i, level), rows) for level, rows in enumerate(variable.counts.tolist()))
    ]
    header = _headers(study, "level", "rows", "reference")
    return sheet(study.t("model.sheet.levels"), header, rows) if rows else Html()


def vif_sheet(study: Study) -> Html:
    rows = [
        [
            study.name(term),
            count(vif.df),
            tint("warning" if vif.per_column > HIGH_VIF else "ink", number(vif.vif, 3)),
        ]
        for term, vif in zip(study.design.terms, study.checks.inflations, strict=True)
    ]
    header = [*_headers(study, "term", "df"), "VIF"]
    return (
        sheet(study.t("model.sheet.vif"), header, rows, study.t("model.sheet.vif_note")) if rows else Html()
    )


def influence_sheet(study: Study) -> Html:
    t, checks = study.t, study.checks
    measures = (study.model.residuals, checks.standardized, checks.leverage, checks.cooks_distance)
    rows = [
        [str(study.design.row_numbers[i]), *(number(values[i], 3) for values in measures)]
        for i in checks.most_influential
    ]
    header = [t(f"model.row.{key}") for key in ("number", "residual", "standardized", "leverage", "cook")]
    return (
        sheet(t("model.sheet.influence"), header, rows, t("model.sheet.influence_note")) if rows else Html()
    )


def tests_sheet(study: Study) -> Html:
    if not study.inference:
        return Html()
    t, tests = study.t, study.checks.tests
    made = {"reset": tests.reset, "breusch_pagan": tests.breusch_pagan, "jarque_bera": tests.jarque_bera}
    rows = [
        [t(f"model.test.{key}"), number(test.statistic), p_value(test.p_value)] for key, test in made.items()
    ]
    rows.append([t("model.test.durbin_watson"), fixed(tests.durbin_watson, 2), UNDEFINED])
    header = [*_headers(study, "test", "statistic"), "p"]
    return sheet(t("model.sheet.tests"), header, rows, t("model.sheet.tests_note"))


def check_sheets(study: Study) -> Html:
    return side_by_side(vif_sheet(study), influence_sheet(study), tests_sheet(study))


def detail_sheets(study: Study) -> Html:
    sheets = (fit_sheet, anova_sheet, inputs_sheet, correlations_sheet, levels_sheet)
    return side_by_side(*(make(study) for make in sheets))
