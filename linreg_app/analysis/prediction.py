"""What a fitted model says about a second table, typed values, or one input along its range."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg_app.analysis.defaults import defaults_of
from linreg_app.analysis.design import make_input, values_of
from linreg_app.analysis.errors import MAX_CELLS, ModelError, require_within
from linreg_app.analysis.expressions import evaluate, is_across_rows
from linreg_app.analysis.fitting import Fitted
from linreg_app.analysis.steps import AddColumn
from linreg_app.analysis.syntax import names_in, parse
from linreg_core.arrays import Array, Indices
from linreg_core.stats.design import Input
from linreg_core.stats.prediction import UNSEEN, Prediction, predict

_SWEEP_STEPS = 80


@dataclass(frozen=True, eq=False)
class Predicted:
    prediction: Prediction
    columns: Sequence[pd.Series]  # each input's cells, which name a level that the model has not seen
    weights: Array | None


def columns_read(fitted: Fitted) -> set[str]:
    """Those that a prediction looks at, if a table has them."""
    names = [*fitted.formula.features, *(names_in(parse(fitted.spec.weights)) if fitted.spec.weights else ())]
    return {*names, *fitted.data.own_columns(names)}


def predict_table(fitted: Fitted, frame: pd.DataFrame) -> Predicted:
    """Columns are matched by name. One that a step added is computed again, unless the table has it."""
    inputs = fitted.design.inputs
    require_within("too_many_cells", len(frame) * len(fitted.design.columns), MAX_CELLS)
    frame = _with_added_columns(fitted, frame)
    if absent := [name for name in fitted.features if name not in frame.columns]:
        raise ModelError(
            "absent_columns",
            names=[name for name in fitted.data.own_columns(absent) if name not in frame.columns],
        )
    columns, values = [], []
    for i, made in enumerate(inputs):
        expression = fitted.variable(made).expression
        is_given = set(names_in(expression)) <= set(frame.columns)
        columns.append(evaluate(expression, frame) if is_given else pd.Series(np.nan, frame.index))
        # An aliased column is looked at too, since a new row may break its relation.
        matters = i in fitted.active_inputs or (is_given and fitted.covariance)
        values.append(values_of(made, columns[-1], UNSEEN) if matters else np.full(len(frame), made.typical))
    weights = _weights(fitted, frame)
    return Predicted(predict_values(fitted, values, len(frame), weights), columns, weights)


def predict_values(
    fitted: Fitted, values: Sequence[Array], rows: int, weights: Array | None = None
) -> Prediction:
    return predict(fitted.model, values, rows, fitted.covariance, fitted.spec.level, weights)


def fields(fitted: Fitted) -> list[Input]:
    """What must be typed for one prediction: the columns behind the inputs and the weight, and any lag."""

    def find() -> list[Input]:
        found: dict[str, Input] = {}
        derived = list(names_in(parse(fitted.spec.weights))) if fitted.spec.weights else []
        for made in fitted.design.inputs:
            variable = fitted.variable(made)
            if variable.column or is_across_rows(variable.expression):
                found.setdefault(made.name, made)
            else:
                derived += names_in(variable.expression)
        data = fitted.data
        for name in (name for name in dict.fromkeys(derived) if name not in found):
            known = data.frame[name].notna().to_numpy() & data.frame.index.isin(fitted.design.row_numbers)
            if known.any():
                found[name] = make_input(data, defaults_of(data).variable(name), data.frame[name], known)
        return list(found.values())

    return fitted.memo("fields", find)


def predict_typed(fitted: Fitted, typed: Mapping[Input, float]) -> Prediction:
    """`typed` has a value for each field."""
    values, frame = _from_fields(fitted, {made: np.array([value]) for made, value in typed.items()}, 1)
    return predict_values(fitted, values, 1, _weights(fitted, frame))


def entangled(fitted: Fitted, moved: Input) -> list[Input]:
    """Other numeric inputs that share a column with this one, and so cannot stay put while it moves."""

    def find() -> dict[Input, list[Input]]:
        users: dict[str, list[Input]] = {}
        for made in fitted.design.inputs:
            expression = fitted.variable(made).expression
            for name in () if made.levels or is_across_rows(expression) else names_in(expression):
                users.setdefault(name, []).append(made)
        others: dict[Input, list[Input]] = {}
        for sharing in users.values():
            for made in sharing:
                others.setdefault(made, []).extend(other for other in sharing if other is not made)
        return others

    return fitted.memo("entangled", find).get(moved, [])


def varying(fitted: Fitted, moved: int, steps: Array, held: Mapping[int, float] | None = None) -> list[Array]:
    """Values for every input: one takes these steps, and the others stay typical or as `held`."""
    inputs = fitted.design.inputs
    values = [np.full(len(steps), (held or {}).get(i, made.typical)) for i, made in enumerate(inputs)]
    values[moved] = steps
    if fitted.variable(inputs[moved]).column and (followers := entangled(fitted, inputs[moved])):
        typical = {made: np.full(len(steps), made.typical) for made in fields(fitted)}
        derived, _ = _from_fields(fitted, typical | {inputs[moved]: steps}, len(steps))
        values = [derived[i] if made in followers else values[i] for i, made in enumerate(inputs)]
    return values


def sweep(fitted: Fitted, moved: int, held: Mapping[int, float] | None = None) -> tuple[Array, Prediction]:
    """One input over its levels, or over its range among the rows of any level that is `held`."""
    inputs = fitted.design.inputs
    made, span = inputs[moved], inputs[moved].span
    for i, level in (held or {}).items():
        if inputs[i].levels:
            own = made.values[inputs[i].values == level]
            span = own.min(), own.max()
    if made.levels:
        steps = np.arange(len(made.levels), dtype=float)
    else:
        steps = (np.geomspace if made.log else np.linspace)(*span, _SWEEP_STEPS)
    return steps, predict_values(fitted, varying(fitted, moved, steps, held), len(steps))


def partial_residuals(fitted: Fitted, moved: int, rows: Indices, kept: Sequence[int] = ()) -> Array:
    """These rows' y, as it would be had all inputs but `moved` and `kept` been typical."""
    design, model = fitted.design, fitted.model
    values = varying(fitted, moved, design.inputs[moved].values[rows])
    for i in kept:
        values[i] = design.inputs[i].values[rows]
    X = design.matrix(values, len(rows))
    known, adjusted = np.isfinite(X).all(axis=1), np.full(len(rows), np.nan)
    adjusted[known] = model.predict(X[known]) + model.residuals[rows][known]
    return design.in_target_units(adjusted)


def _with_added_columns(fitted: Fitted, frame: pd.DataFrame) -> pd.DataFrame:
    for step in fitted.source.steps:
        if (
            isinstance(step, AddColumn)
            and step.name not in frame.columns
            and set(step.needs) <= set(frame.columns)
        ):
            frame = pd.concat([frame, evaluate(parse(step.expression), frame).rename(step.name)], axis=1)
    return frame


def _weights(fitted: Fitted, frame: pd.DataFrame) -> Array | None:
    """None too if the table lacks their columns: it then gets no interval for a single row."""
    with suppress(ModelError):
        return evaluate(parse(fitted.spec.weights), frame).to_numpy(float) if fitted.spec.weights else None
    return None


def _from_fields(fitted: Fitted, typed: Mapping[Input, Array], rows: int) -> tuple[list[Array], pd.DataFrame]:
    """The inputs' values, and the cells that were needed to compute them."""
    inputs = fitted.design.inputs
    computed = {made: fitted.variable(made).expression for made in set(inputs).difference(typed)}
    sources = (*computed.values(), *([parse(fitted.spec.weights)] if fitted.spec.weights else []))
    needed = {name for node in sources for name in names_in(node)}
    cells = {made.name: _cells(fitted, made, values) for made, values in typed.items() if made.name in needed}
    frame = pd.DataFrame(cells, index=range(rows)).reindex(columns=list(needed))
    values = [
        values_of(made, evaluate(computed[made], frame), UNSEEN) if made in computed else typed[made]
        for made in inputs
    ]
    return values, frame


def _cells(fitted: Fitted, made: Input, values: Array) -> pd.Series:
    if made.levels:
        cells = pd.Series(np.array(made.levels)[values.astype(int)])
        return cells.astype(fitted.data.frame[made.name].dtype) if made.name in fitted.data.numeric else cells
    if made.origin is None:
        return pd.Series(values)
    return pd.Series(made.origin + (values * 86_400).round().astype("timedelta64[s]"))
