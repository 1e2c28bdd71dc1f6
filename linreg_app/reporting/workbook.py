"""All of a model's results as the sheets of one workbook, with every digit."""

import pandas as pd

from linreg_app.analysis.calibration import Calibrated
from linreg_app.analysis.comparison import Comparison
from linreg_app.analysis.forecast import Forecast
from linreg_app.figures.model.study import Study
from linreg_app.figures.numbers import count
from linreg_app.reporting import comparison, remarks, results, scenes, sheets, verdicts
from linreg_app.reporting.extras import extras_of
from linreg_app.reporting.script import ROWS_FILE
from linreg_app.reporting.xlsx import Block, to_xlsx
from linreg_core.stats.penalized import Penalized

MOST_CELLS = 250_000  # on the sheet of rows
_ADDED_COLUMNS = 7  # the row's number, its fit, and why it was left out


def workbook(study: Study) -> bytes:
    t, extras = study.t, extras_of(study)
    parts: dict[str, list[Block]] = {
        "summary": [*_summary(study), extras.refusals],
        "coefficients": [results.coefficient_frame(study)],
        "terms": _terms(study) if study.names else [],
        "checks": _checks(study),
        "rows": [results.row_frame(study) if has_rows(study) else [rows_elsewhere(study)]],
        "comparison": _compared(study, extras.comparison) if extras.comparison else [],
        "groups": _compared(study, extras.groups) if extras.groups else [],
        "forecast": _forecast(study, extras.forecast) if extras.forecast else [],
        "calibration": _calibration(study, extras.calibration) if extras.calibration else [],
    }
    return to_xlsx({t(f"export.part.{name}"): blocks for name, blocks in parts.items() if blocks})


def has_rows(study: Study) -> bool:
    rows, columns = study.fitted.data.frame.shape
    return rows * (columns + _ADDED_COLUMNS) <= MOST_CELLS


def rows_elsewhere(study: Study) -> str:
    return study.t("export.workbook.rows_elsewhere", limit=count(MOST_CELLS), file=ROWS_FILE)


def _summary(study: Study) -> list[Block]:
    t, fitted = study.t, study.fitted
    steps = enumerate(fitted.source.steps, 1)
    return [
        [
            t("model.report.title", target=study.target, data=fitted.data.title(t)),
            t.join(remarks.headline(study), verdicts.warning(study)),
        ],
        [
            *(t("export.workbook.step", number=i, text=remarks.step_words(t, step)) for i, step in steps),
            *results.spec_lines(study),
        ],
        pd.DataFrame(_measures(study).items(), columns=[t("model.table.measure"), t("model.table.value")]),
        [*remarks.notes(study, bold=False), *[rows_elsewhere(study)] * (not has_rows(study))],
    ]


def _measures(study: Study) -> dict[str, float]:
    model, covariance = study.model, study.fitted.covariance
    found = {
        "rows": study.design.rows,
        "dropped": remarks.dropped_rows(study),
        sheets.r2_key(study): model.r2,
        "rmse": sheets.shown_rmse(study),
        "held_out_r2": model.held_out.r2,
        "held_out_rmse": sheets.shown_held_out_rmse(study),
    }
    if isinstance(model, Penalized):
        found |= {"alpha": model.alpha, "effective": study.checks.parameters}
    elif covariance:
        fit, test = covariance.fit, covariance.overall
        found |= {"adjusted_r2": fit.adjusted_r2, "sigma": fit.sigma, "aic": fit.aic, "bic": fit.bic}
        found |= {"f": test.statistic, "f_p": test.p_value}
    return {study.t(f"model.stat.{key}"): float(value) for key, value in found.items()}


def _terms(study: Study) -> list[Block]:
    t, tests = study.t, study.fitted.term_tests
    table: dict[str, list[str] | list[float]] = {
        t("model.table.term"): list(map(study.name, study.design.terms))
    }
    notes = [t("model.sheet.vif_note")]
    if tests:
        table[t("model.table.squares")] = [test.squares for test in tests]
        table[t("model.table.df")] = [float(test.df) for test in tests]
        table |= {"F": [test.statistic for test in tests], "p": [test.p_value for test in tests]}
        is_wald = study.fitted.spec.error_kind != "classical"
        notes.insert(0, t.join(t("model.sheet.anova_note"), t("model.sheet.wald_note") * is_wald))
    table["VIF"] = [inflation.vif for inflation in study.checks.inflations]
    return [pd.DataFrame(table), notes]


def _checks(study: Study) -> list[Block]:
    t = study.t
    findings = [
        t("export.workbook.finding", name=t(f"model.verdict.{name}.name"), text=verdicts.verdict(study, name))
        for name in study.checks.findings
    ]
    if not study.inference:
        return [[verdicts.overall(study), t("model.checks.penalized")], findings]
    tests = study.checks.tests
    made = {"reset": tests.reset, "breusch_pagan": tests.breusch_pagan, "jarque_bera": tests.jarque_bera}
    rows = [
        *((t(f"model.test.{key}"), test.statistic, test.p_value) for key, test in made.items()),
        (t("model.test.durbin_watson"), tests.durbin_watson, None),
    ]
    table = pd.DataFrame(rows, columns=[t("model.table.test"), t("model.table.statistic"), "p"])
    return [[verdicts.overall(study)], findings, table, [t("model.sheet.tests_note")]]


def _compared(study: Study, found: Comparison) -> list[Block]:
    t, compared = study.t, comparison.ComparisonStudy(study.t, found)
    title = t("export.workbook.group" if found.by else "model.choose.model")
    measures: list[dict[str, object]] = []
    for i, (label, fit) in enumerate(zip(compared.labels, compared.studies, strict=True)):
        measures.append({title: label, **_measures(fit)})
        del measures[i][t("model.stat.dropped")]  # it would count the other groups' rows
        if i in found.tests:
            smaller, nested = found.tests[i]
            measures[i] |= {
                t("model.compare.against"): compared.labels[smaller],
                "ΔR²": nested.r2_change,
                t("model.compare.joint"): nested.test.statistic,
                "df₁": nested.test.df,
                "df₂": nested.test.df_resid,
                "p": nested.test.p_value,
            }
    frames = list(map(results.coefficient_frame, compared.studies))
    coefficients = pd.concat(frames, keys=compared.labels, names=[title]).reset_index(0)
    notes = [note for note in comparison.notes(compared, bold=False) if note != t("model.compare.cells")]
    return [[comparison.caption(compared), *notes], pd.DataFrame(measures), coefficients]


def _forecast(study: Study, ahead: Forecast) -> list[Block]:
    return [[str(scenes.forecast_scene(study, ahead).caption)], results.forecast_frame(study, ahead)]


def _calibration(study: Study, found: Calibrated) -> list[Block]:
    t, readings = study.t, study.fitted.spec.measured
    rows = [
        *((t("export.workbook.reading", name=study.target), reading) for reading in readings),
        (study.label(study.design.inputs[0]), found.x),
        (t("model.table.lower", level=study.level_name), found.lower),
        (t("model.table.upper", level=study.level_name), found.upper),
    ]
    table = pd.DataFrame(rows, columns=[t("model.table.measure"), t("model.table.value")])
    return [[str(scenes.calibration_scene(study, readings).caption)], table]
