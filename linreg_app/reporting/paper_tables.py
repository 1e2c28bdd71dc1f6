"""What a paper's table of a model, or of a comparison, says."""

from linreg_app.figures.markup import Html
from linreg_app.figures.model.study import Study
from linreg_app.figures.numbers import count, fixed, number, p_value
from linreg_app.reporting import comparison, remarks, sheets
from linreg_app.reporting.comparison import ComparisonStudy
from linreg_app.reporting.table_formats import PaperTable

_STARRED = (0.05, 0.01, 0.001)  # a p-value gets a star for each that it is below


def model_table(study: Study) -> PaperTable:
    t, spec = study.t, study.fitted.spec
    header, rows = sheets.coefficient_cells(study)
    note = t.join(
        t("export.table.sentence", text=t("export.table.comma").join(_measures(study))),
        remarks.method_remark(study),
        t("model.remark.weights", weights=spec.weights) if spec.weights else "",
        t("export.table.where", condition=spec.where) if spec.where else "",
        *remarks.term_remarks(study),
    )
    title = t("export.table.model", target=study.response)
    return PaperTable(t, title, header, [list(map(_plain, row)) for row in rows], note)


def comparison_table(compared: ComparisonStudy) -> PaperTable:
    t, studies = compared.t, compared.studies
    rows = [[name, *map(_estimate, studies, places)] for name, places in compared.terms.items()]
    targets = t.listed(dict.fromkeys(study.response for study in studies))
    by, lost = compared.comparison.by, compared.comparison.rows_lost
    notes = comparison.notes(compared, bold=False)
    note = t.join(
        t("model.groups.lost", count=count(lost)) if by and lost else "",
        "" if by else t("model.compare.shared", rows=count(studies[0].design.rows)),
        "" if compared.comparison.shares_target else t("model.compare.other_targets"),
        *(text if text.endswith((".", "。")) else t("export.table.sentence", text=text) for text in notes),
        remarks.method_remark(studies[0]) if by and studies[0].fitted.spec.method == "ols" else "",
        t("export.table.stars") if any(study.inference for study in studies) else "",
    )
    return PaperTable(
        t,
        t("export.table.groups", target=targets, name=studies[0].column_label(by))
        if by
        else t("export.table.models", target=targets),
        [t("model.table.term"), *compared.labels],
        [*rows, *(list(map(_plain, row)) for row in comparison.measure_rows(compared))],
        note,
    )


def _measures(study: Study) -> list[str]:
    t, covariance = study.t, study.fitted.covariance
    r2 = t(f"model.stat.{sheets.r2_key(study)}")
    found = [f"N = {count(study.design.rows)}", f"{r2} = {fixed(study.model.r2)}"]
    if covariance:
        found.append(f"{t('export.table.adjusted_r2')} = {fixed(covariance.fit.adjusted_r2)}")
        if not (test := covariance.overall).reason:
            p = p_value(test.p_value)
            found.append(f"F({test.df}, {test.df_resid}) = {number(test.statistic)}")
            found.append(f"p {p}" if p.startswith("<") else f"p = {p}")
    return found


def _estimate(study: Study, j: int | None) -> str:
    if j is None:
        return ""
    estimate = number(study.model.theta[j])
    if not (inference := study.inference):
        return estimate
    stars = "*" * sum(bool(inference.p_values[j] < level) for level in _STARRED)
    return f"{estimate}{stars} ({number(inference.std_errors[j], 3)})"


def _plain(cell: str) -> str:
    return cell.striptags() if isinstance(cell, Html) else cell
