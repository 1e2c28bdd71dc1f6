"""The next periods of a series."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg_app.analysis.errors import ModelError
from linreg_app.analysis.expressions import is_across_rows
from linreg_app.analysis.fitting import Fitted
from linreg_app.analysis.prediction import predict_table
from linreg_app.analysis.steps import AddColumn, columns_needed
from linreg_app.analysis.syntax import parse
from linreg_core import DataError
from linreg_core.arrays import Array
from linreg_core.stats.dates import next_dates
from linreg_core.stats.prediction import Prediction


@dataclass(frozen=True, eq=False)
class Forecast:
    column: str  # the table's own column that tells the time
    times: np.ndarray  # dates, or numbers such as years
    prediction: Prediction
    columns: Sequence[pd.Series]  # each input's cells
    weights: Array | None


def time_column(fitted: Fitted) -> str:
    """The one column that all the features are made from: a date, or whole numbers that never repeat."""
    data, steps = fitted.data, fitted.source.steps
    needed = columns_needed(steps, fitted.features)

    def is_time(name: str) -> bool:
        times = fitted.column(name)
        return name in data.numeric and times.is_unique and (times.diff().dropna().abs() == 1).mean() > 0.5

    times = [name for name in needed if name in data.origins] or [
        name for name in needed[:5] if is_time(name)
    ]
    if not times:
        raise ModelError("no_time")
    lags = [made.name for made in fitted.design.inputs if is_across_rows(fitted.variable(made).expression)]
    added = (step for step in steps if isinstance(step, AddColumn) and step.name in fitted.features)
    lags += [step.name for step in added if is_across_rows(parse(step.expression))]
    if others := [*lags, *(name for name in needed if name != times[0])]:
        raise ModelError("unknown_future", names=others[:5])
    return times[0]


def forecast(fitted: Fitted, periods: int) -> Forecast:
    name = time_column(fitted)
    past = fitted.column(name).dropna().to_numpy()
    try:
        times = (
            next_dates(past, periods).dates
            if past.dtype.kind == "M"
            else past.max() + np.arange(1, periods + 1)
        )
    except DataError:
        raise ModelError("irregular_time", name=name) from None
    found = predict_table(fitted, pd.DataFrame({name: times}))
    return Forecast(name, times, found.prediction, found.columns, found.weights)
