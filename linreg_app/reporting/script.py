"""A script, in Python or R, that fits the same model to the downloaded rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from linreg_app.analysis.calibration import Calibrated
from linreg_app.analysis.comparison import Comparison
from linreg_app.analysis.errors import ModelError
from linreg_app.analysis.expressions import kind_of
from linreg_app.analysis.forecast import Forecast
from linreg_app.analysis.syntax import Name
from linreg_app.figures.model.study import Study
from linreg_app.paths import ASSETS
from linreg_app.reporting import remarks, results
from linreg_app.reporting.comparison import ComparisonStudy
from linreg_app.reporting.extras import Extras, extras_of
from linreg_app.reporting.script_code import Code, PythonCode, RCode
from linreg_app.reporting.script_fit import script_fit
from linreg_app.reporting.spreadsheet import to_csv

ROWS_FILE = "model_rows.csv"
KINDS: dict[str, type[PythonCode | RCode]] = {"python": PythonCode, "r": RCode}
_LINE = 90  # characters of literals


def rows_file(study: Study) -> bytes:
    """What the scripts read."""
    return to_csv(results.row_frame(study))


def script(study: Study, kind: str = "python") -> str:
    if kind not in KINDS:
        raise ModelError("bad_option", option="kind", value=str(kind)[:60], allowed=", ".join(KINDS))
    t, fitted, extras = study.t, study.fitted, extras_of(study)
    computed = results.computed_names(fitted, extras)
    code = KINDS[kind](fitted.data.frame, computed)
    main = script_fit(study, code)
    groups = extras.groups and _groups(ComparisonStudy(t, extras.groups), code)
    models = extras.comparison and _models(ComparisonStudy(t, extras.comparison), code)
    # Groups share their code, unless one lacks a level or has its own α.
    group_fits = list(dict.fromkeys(group["fit"] for group in groups or ()))
    fits = [main, *group_fits, *(model["fit"] for model in models or ())]
    return _TEMPLATES.get_template(f"script_{kind}.jinja").render(
        t=t,
        say=lambda key, **fields: t(f"export.script.{key}", **fields),
        text=code.text,
        number=code.number,
        file=ROWS_FILE,
        rows=study.design.rows,
        description=_description(study, extras),
        main=main,
        is_log=study.design.target.log,
        fits=fits,
        groups=groups,
        group_fits=group_fits,
        models=models,
        tests=extras.comparison and _tests(extras.comparison),
        compared=code.cell(results.compared_name(fitted, computed)),
        forecast=extras.forecast and _forecast(study, extras.forecast, code),
        calibration=extras.calibration and _calibration(study, extras.calibration),
        has_days=any(
            made.origin is not None
            for fit in (fitted, *extras.fits)
            for made in (fit.design.target, *fit.design.inputs)
        ),
        types=code.types,
    )


def _description(study: Study, extras: Extras) -> list[str]:
    t, fitted = study.t, study.fitted
    return [
        *(remarks.step_words(t, step) for step in fitted.source.steps),
        *results.spec_lines(study),
        remarks.method_remark(study),
        *filter(None, remarks.term_remarks(study)),
        *extras.refusals,
        *(
            t("model.compare.unfitted", name=ComparisonStudy(t, found).label(name), reason=why.words(t))
            for found in filter(None, (extras.groups, extras.comparison))
            for name, why in found.unfitted.items()
        ),
    ]


def _groups(compared: ComparisonStudy, code: Code) -> list[dict[str, Any]]:
    by = Name(compared.comparison.by)
    return [
        group | {"rows": code.is_level(by, level)}
        for group, level in zip(_models(compared, code), compared.comparison.names, strict=True)
    ]


def _models(compared: ComparisonStudy, code: Code) -> list[dict[str, Any]]:
    return [
        {"number": number, "name": code.text(label), "fit": script_fit(study, code)}
        for number, label, study in zip(
            compared.comparison.names, compared.labels, compared.studies, strict=True
        )
    ]


def _tests(comparison: Comparison) -> list[tuple[int, int]]:
    """The smaller and the larger model of each joint test that is defined."""
    return [(j, i) for i, (j, found) in comparison.tests.items() if not found.test.reason]


def _forecast(study: Study, ahead: Forecast, code: Code) -> dict[str, Any]:
    """The coming periods are not among the rows, so the script lists them."""
    expressions = [study.fitted.variable(made).expression for made in study.design.inputs]
    columns = {
        Name(ahead.column): pd.Series(ahead.times),
        **dict(zip(expressions, ahead.columns, strict=True)),
    }
    has_value, has_interval = (
        np.isfinite(ahead.prediction.value),
        np.isfinite(ahead.prediction.row_interval[0]),
    )
    return {
        "time": code.name(Name(ahead.column)),
        "columns": [
            (code.name(expression), kind_of(column) == "date", code.cells(column))
            for expression, column in columns.items()
        ],
        "weights": [] if ahead.weights is None else code.cells(pd.Series(ahead.weights)),
        "has_interval": has_interval.any(),
        "no_value": np.flatnonzero(~has_value).tolist(),
        "no_interval": np.flatnonzero(has_value & ~has_interval).tolist(),
    }


def _calibration(study: Study, found: Calibrated) -> dict[str, Any]:
    return {
        "readings": study.fitted.spec.measured,
        "is_log": study.design.inputs[0].log,
        "weight": found.weight,
        "has_interval": not found.reason,
    }


def _listed(literals: Sequence[str], indent: int) -> str:
    """Separated by commas, on lines of their own if they are many. No literal is ever split."""
    lines = [""]
    for literal in literals:
        if lines[-1] and len(lines[-1]) + len(literal) > _LINE:
            lines.append("")
        lines[-1] += f"{literal}, "
    if len(lines) == 1:
        return lines[0].removesuffix(", ")
    return "".join(f"\n{' ' * indent}{line.rstrip()}" for line in lines).removesuffix(",")


_TEMPLATES = Environment(
    loader=FileSystemLoader(ASSETS / "model"), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.filters["listed"] = _listed
