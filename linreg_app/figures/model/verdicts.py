"""The core's findings in plain words, naming the columns or the file's rows concerned."""

from linreg_app.figures.markup import Html, join, tag, tint
from linreg_app.figures.model.sheets import bullets
from linreg_app.figures.model.study import Study
from linreg_app.figures.numbers import fixed, number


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
    columns = [
        *(study.label(study.design.inputs[i]) for i in finding.inputs),
        *(study.name(list(study.design.terms)[i]) for i in finding.terms),
        *([study.labels[finding.grouping]] if finding.grouping else []),
    ]
    fields = {
        "names": study.quoted(columns) if columns else t("model.verdict.fitted_values"),
        "rows": study.rows(finding.rows),
        "value": fixed(finding.value, 2) if name == "order" else number(finding.value, 3),
    }
    advise_robust = name == "spread" and finding.is_trouble and study.inference is not None
    return t.join(
        t(f"model.verdict.{name}.{finding.code}", **fields),
        t("model.verdict.outliers", **fields) if name == "normality" and finding.rows else "",
        t("model.verdict.robust_on" if study.robust else "model.verdict.robust_off") if advise_robust else "",
    )


def warning(study: Study) -> str:
    """For a reader who never opens the checks."""
    t, findings = study.t, study.checks.findings
    troubles = [t(f"model.verdict.{name}.name") for name, finding in findings.items() if finding.is_trouble]
    return t("model.verdict.some", names=t.listed(troubles)) if troubles else ""


def overall(study: Study) -> str:
    unknown = study.checks.findings["shape"].code == "unknown"
    return warning(study) or study.t("model.verdict.cannot_tell" if unknown else "model.verdict.none")
