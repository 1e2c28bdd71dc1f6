"""A model's results as tables with every digit, for downloading."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from linreg_app.analysis.expressions import evaluate
from linreg_app.analysis.fitting import Fitted
from linreg_app.analysis.forecast import Forecast
from linreg_app.analysis.syntax import Name, Node, parse, spell
from linreg_app.figures.model.study import Study
from linreg_app.reporting.extras import Extras, extras_of
from linreg_app.reporting.predictions import caveat_words
from linreg_app.reporting.remarks import drop_reason
from linreg_app.reporting.spreadsheet import beside, distinct
from linreg_core.stats.prediction import Prediction


def coefficient_frame(study: Study) -> pd.DataFrame:
    """An aliased column has no coefficient."""
    t, model, inference, level = study.t, study.model, study.inference, study.level_name
    theta = study.fitted.estimates
    columns = {
        t("model.table.term"): [t("model.intercept"), *study.names],
        t("model.table.coefficient"): theta,
        t("model.table.standardized"): np.append(np.nan, model.standardize(theta[1:])),
    }
    if inference:
        columns |= {
            t("model.table.error"): inference.std_errors,
            "t": inference.t_values,
            "p": inference.p_values,
            t("model.table.lower", level=level): inference.lower,
            t("model.table.upper", level=level): inference.upper,
        }
    return pd.DataFrame(columns).iloc[1 - study.design.intercept :]


def spec_lines(study: Study) -> list[str]:
    """The formula, and the condition and weights if there are any."""
    spec = study.fitted.spec
    parts = {"formula": spec.formula, "where": spec.where, "weights": spec.weights}
    return [study.t(f"export.spec.{key}", text=text) for key, text in parts.items() if text]


def computed_names(fitted: Fitted, extras: Extras) -> dict[Node, str]:
    """The column of the rows file for each expression that a model or its weights use."""
    expressions: list[Node] = []
    for fit in (fitted, *extras.fits):
        expressions += [variable.expression for variable in fit.named.variables.values()]
        expressions += [parse(fit.spec.weights)] if fit.spec.weights else []
    computed = [node for node in dict.fromkeys(expressions) if not isinstance(node, Name)]
    return dict(zip(computed, distinct(map(spell, computed), fitted.data.frame.columns), strict=True))


def compared_name(fitted: Fitted, computed: Mapping[Node, str]) -> str:
    """The column that marks the rows shared by the kept models. Scripts read it, so it is in no language."""
    return distinct(["compared"], [*fitted.data.frame.columns, *computed.values()])[0]


def row_frame(study: Study) -> pd.DataFrame:
    """Every row of the data. The last column is empty for the rows used, and says why for the others."""
    t, checks, model, design = study.t, study.checks, study.model, study.design
    frame, extras = study.fitted.data.frame, extras_of(study)
    computed = computed_names(study.fitted, extras)
    made = {name: evaluate(expression, frame) for expression, name in computed.items()}
    if extras.comparison:
        is_shared = frame.index.isin(extras.comparison.fits[0].design.row_numbers)
        made[compared_name(study.fitted, computed)] = pd.Series(is_shared, frame.index, int)
    frame = pd.concat([frame, pd.DataFrame(made, frame.index)], axis=1)
    per_row = {"fitted": design.in_target_units(model.fitted)}
    if design.target.log:
        per_row |= {"fitted_log": model.fitted, "residual_log": model.residuals}
    else:
        per_row |= {"residual": model.residuals}
    per_row |= {
        "standardized": checks.standardized,
        "leverage": checks.leverage,
        "cook": checks.cooks_distance,
    }
    added = [
        (t(f"model.row.{key}"), pd.Series(values, design.row_numbers).reindex(frame.index))
        for key, values in per_row.items()
    ]
    reasons = pd.Series("", frame.index)
    for drop in design.dropped:
        reasons[frame.index.isin(drop.rows)] = drop_reason(study, drop)
    return beside(frame, t("model.row.number"), [*added, (t("model.row.left_out"), reasons)])


def forecast_frame(study: Study, ahead: Forecast) -> pd.DataFrame:
    """Without row numbers, and without the note that each time lies beyond the data."""
    return prediction_frame(study, pd.DataFrame({ahead.column: ahead.times}), ahead.prediction).iloc[:, 1:-1]


def prediction_frame(
    study: Study, frame: pd.DataFrame, prediction: Prediction, rows: slice = slice(None)
) -> pd.DataFrame:
    """These rows of a table, with the predictions for them."""
    t, frame = study.t, frame.iloc[rows]
    added = [(t("model.file.prediction"), prediction.value[rows])]
    if study.inference:
        for key, (low, high) in (("row", prediction.row_interval), ("mean", prediction.mean_interval)):
            added.append((t(f"model.file.{key}_lower", level=study.level_name), low[rows]))
            added.append((t(f"model.file.{key}_upper", level=study.level_name), high[rows]))
    notes = np.full(len(frame), "", object)
    for caveat in prediction.caveats:
        notes[caveat.rows[rows]] += caveat_words(study, caveat) + t("app.sentence_gap")
    return beside(frame, t("model.row.number"), [*added, (t("model.file.note"), notes)])
