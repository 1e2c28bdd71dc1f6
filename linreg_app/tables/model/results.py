"""A model's results as tables with every digit, for downloading."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from linreg_app.tables.dataset import Dataset
from linreg_app.tables.model.spreadsheet import beside
from linreg_app.texts import Texts
from linreg_core.stats.checks import Checks
from linreg_core.stats.inference import Inference
from linreg_core.stats.model import Model


def coefficient_frame(
    t: Texts, model: Model, names: Sequence[str], inference: Inference | None, level: str
) -> pd.DataFrame:
    """`names` are those of the design's columns. An aliased one has no coefficient."""
    theta = model.theta.copy()
    if inference:
        theta[1:][list(model.design.least_squares.aliased)] = np.nan
    columns = {
        t("model.table.term"): [t("model.intercept"), *names],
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
    return pd.DataFrame(columns)


def row_frame(t: Texts, data: Dataset, checks: Checks) -> pd.DataFrame:
    """Every row of the data. The last column is empty for the rows used, and says why for the others."""
    model, index = checks.model, data.frame.index
    design = model.design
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
        (t(f"model.row.{key}"), pd.Series(values, design.row_numbers).reindex(index))
        for key, values in per_row.items()
    ]
    reasons = pd.Series("", index)
    for drop in design.dropped:
        reasons[index.isin(drop.rows)] = t(f"model.reason.{drop.reason}", name=drop.name)
    return beside(data.frame, t("model.row.number"), [*added, (t("model.row.left_out"), reasons)])
