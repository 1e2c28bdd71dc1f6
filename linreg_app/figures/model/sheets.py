"""A model's tables, as HTML that reads without any script."""

from collections.abc import Iterable, Sequence
from html import escape

import numpy as np

from linreg_app.figures.markup import Html, table, tag, tint
from linreg_app.figures.model.study import Study
from linreg_app.figures.numbers import UNDEFINED, count, fixed, number, p_value
from linreg_core.stats.checks import HIGH_VIF
from linreg_core.stats.design import Factor
from linreg_core.stats.term_tests import correlations


def sheet(title: str, header: Sequence[str], rows: Iterable[Sequence[str]], note: str = "") -> Html:
    """A titled table that scrolls sideways, by keyboard too, where the screen is narrow."""
    attributes = f'class="lx-scroll" tabindex="0" role="group" aria-label="{escape(title)}"'
    body = f"<div {attributes}>{table(header, rows)}</div>"
    return tag("div", tag("h2", title), Html(body), tag("p", note) if note else "", style="lx-sheet")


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
    for j, name in enumerate(names):
        if j - 1 in unused:
            rows.append([tint("muted", name), tint("muted", t("model.table.aliased")), *[UNDEFINED] * 4])
            continue
        clear, error = inference.p_values[j] < 1 - study.level, inference.std_errors[j]
        # An interval's ends must differ on screen, however narrow it is.
        spare = (
            np.log10(abs(model.theta[j]) / error) if error > 0 and np.isfinite(inference.t_values[j]) else 0
        )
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
    return study.t("model.reach", low=number(low, digits), high=number(high, digits))


def fit_sheet(study: Study) -> Html:
    t, model = study.t, study.model
    rows = {"rows": count(study.design.rows), "r2": fixed(model.r2, 4), "rmse": number(model.rmse)}
    rows |= {"held_out_r2": fixed(model.held_out.r2, 4), "held_out_rmse": number(model.held_out.rmse)}
    if study.inference:
        fit = study.design.least_squares
        rows |= {
            "adjusted_r2": fixed(fit.adjusted_r2, 4),
            "sigma": number(fit.sigma),
            "f": number(study.inference.f_statistic),
            "f_p": p_value(study.inference.f_p_value),
            "aic": number(fit.aic, 6),
            "bic": number(fit.bic, 6),
        }
    else:
        rows |= {"alpha": number(model.alpha), "effective": number(study.checks.parameters, 3)}
    cells = [(t(f"model.stat.{key}"), value) for key, value in rows.items()]
    return sheet(t("model.sheet.fit"), _headers(study, "measure", "value"), cells, t("model.sheet.fit_note"))


def anova_sheet(study: Study) -> Html:
    t, fit = study.t, study.design.least_squares
    if study.model.is_penalized:
        return Html()
    tests = [(t("model.table.all_terms"), study.checks.terms.overall())]
    tests += zip(map(study.name, study.design.terms), study.checks.terms.tests(), strict=True)
    rows = [
        [
            name,
            number(test.squares),
            count(test.df),
            number(test.f_statistic),
            p_value(test.p_value),
            fixed(test.r2_change),
        ]
        for name, test in tests
    ]
    rows.append([t("model.table.residual"), number(fit.rss), count(fit.df_resid), "", "", ""])
    rows.append([t("model.table.total"), number(fit.tss), count(fit.rows - 1), "", "", ""])
    header = [*_headers(study, "term", "squares", "df"), "F", "p", "ΔR²"]
    return sheet(t("model.sheet.anova"), header, rows, t("model.sheet.anova_note"))


def correlations_sheet(study: Study) -> Html:
    model = study.model
    if model.is_penalized or not study.names:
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
        [study.name(term), tint("warning" if vif.per_column > HIGH_VIF else "ink", number(vif.vif, 3))]
        for term, vif in zip(study.design.terms, study.checks.terms.inflations, strict=True)
    ]
    header = [*_headers(study, "term"), "VIF"]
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
    if study.model.is_penalized:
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
