"""The core's findings in plain words, naming the columns or the file's rows concerned."""

from linreg_app.figures.markup import Html, join, tag, tint
from linreg_app.figures.model.study import Study
from linreg_app.figures.numbers import fixed, number, percent
from linreg_app.reporting.sheets import bullets


def verdicts(study: Study) -> Html:
    """Trouble first."""
    findings = study.checks.findings
    names = sorted(findings, key=lambda name: not findings[name].is_trouble)
    return bullets((join(heading(study, name), " ", verdict(study, name)) for name in names), "lx-verdicts")


def heading(study: Study, name: str, text: str | None = None) -> Html:
    finding = study.checks.findings[name]
    role, mark = (
        ("user", "▲") if finding.is_trouble else ("fit", "✓") if finding.code == "fine" else ("muted", "?")
    )
    return tag("strong", tint(role, mark), " ", text or study.t(f"model.verdict.{name}.name"))


def verdict(study: Study, name: str) -> str:
    t, finding = study.t, study.checks.findings[name]
    if finding.code == "unknown":
        return t("model.verdict.unknown")
    terms = list(study.design.terms)
    columns = [
        *(study.label(study.design.inputs[i]) for i in finding.inputs),
        *(study.name(terms[i]) for i in finding.terms),
        *([study.column_label(finding.grouping)] if finding.grouping else []),
    ]
    fields = {
        "names": study.quoted(columns) if columns else t("model.verdict.fitted_values"),
        "rows": study.rows(finding.rows),
        "value": fixed(finding.value, 2) if name == "order" else number(finding.value, 3),
        "share": percent(finding.value),
    }
    return t.join(
        t(f"model.verdict.{name}.{finding.code}", **fields),
        t("model.verdict.outliers", **fields) if name == "normality" and finding.rows else "",
        t("model.verdict.allowed_for") if _is_allowed_for(study, finding.code) else "",
    )


def _is_allowed_for(study: Study, code: str) -> bool:
    """Whether the standard errors in use stay right in spite of this finding."""
    kind, detail = study.fitted.spec.error_kind, study.fitted.spec.error_detail
    if code == "grouped":
        return kind == "cluster" and detail == study.checks.findings["order"].grouping
    return (code == "uneven" and kind != "classical") or (code == "related" and kind == "hac")


def warning(study: Study) -> str:
    """For a reader who never opens the checks."""
    t, findings = study.t, study.checks.findings
    troubles = [
        t(f"model.verdict.{name}.name")
        for name, finding in findings.items()
        if finding.is_trouble and not _is_allowed_for(study, finding.code)
    ]
    return t("model.verdict.some", names=t.listed(troubles)) if troubles else ""


def overall(study: Study) -> str:
    unknown = study.checks.findings["shape"].code == "unknown"
    handled = any(finding.is_trouble for finding in study.checks.findings.values())
    return warning(study) or study.t(
        f"model.verdict.{'cannot_tell' if unknown else 'handled' if handled else 'none'}"
    )
