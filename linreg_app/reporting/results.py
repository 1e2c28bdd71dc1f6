"""A model's results as tables with every digit, for downloading."""

import numpy as np
import pandas as pd

from linreg_app.analysis.expressions import evaluate
from linreg_app.analysis.forecast import Forecast
from linreg_app.figures.model.study import Study
from linreg_app.reporting.predictions import caveat_words
from linreg_app.reporting.remarks import drop_reason
from linreg_app.reporting.spreadsheet import beside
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


def row_frame(study: Study) -> pd.DataFrame:
    """Every row of the data. The last column is empty for the rows used, and says why for the others."""
    t, checks, model, design = study.t, study.checks, study.model, study.design
    frame = study.fitted.data.frame
    computed = {v.name: v.expression for v in study.fitted.named.variables.values() if v.name not in frame}
    frame = frame.assign(**{name: evaluate(expression, frame) for name, expression in computed.items()})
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
