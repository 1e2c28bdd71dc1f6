"""The next periods of a series."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg_app.analysis.errors import ModelError
from linreg_app.analysis.expressions import is_across_rows
from linreg_app.analysis.fitting import Fitted
from linreg_app.analysis.prediction import predict_table
from linreg_app.analysis.steps import AddColumn
from linreg_app.analysis.syntax import parse
from linreg_app.tables.roles import TIME_NAME
from linreg_core import DataError
from linreg_core.arrays import Array
from linreg_core.stats.dates import next_dates, usual_gap
from linreg_core.stats.prediction import Prediction


@dataclass(frozen=True, eq=False)
class Forecast:
    column: str  # the table's own column that tells the time
    times: np.ndarray  # dates, or numbers such as years
    prediction: Prediction
    columns: Sequence[pd.Series]  # each input's cells
    weights: Array | None


def time_column(fitted: Fitted) -> str:
    """The one column that all the features are made from: a date, or numbers that count periods."""
    data, steps = fitted.data, fitted.source.steps
    needed = data.own_columns(fitted.features)

    def is_time(name: str) -> bool:
        step = _even_step(fitted.column(name).to_numpy()) if name in data.numeric else None
        return (step == 1 and not fitted.column(name).iloc[0] % 1) or bool(step and TIME_NAME.search(name))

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


def _even_step(times: Array) -> float | None:
    return usual_gap(np.diff(np.sort(times)).round(9))  # decimals' differences are not exact


def forecast(fitted: Fitted, periods: int) -> Forecast:
    name, frame = time_column(fitted), fitted.data.frame
    # A row that was left out by hand still happened.
    happened = frame.index.isin(np.append(fitted.design.row_numbers, fitted.spec.without))
    past = frame.loc[happened, name].dropna().to_numpy()
    try:
        times = (
            next_dates(past, periods).dates
            if past.dtype.kind == "M"
            else past.max() + (_even_step(past) or 1) * np.arange(1, periods + 1)
        )
    except DataError:
        raise ModelError("irregular_time", name=name) from None
    found = predict_table(fitted, pd.DataFrame({name: times}))
    return Forecast(name, times, found.prediction, found.columns, found.weights)
