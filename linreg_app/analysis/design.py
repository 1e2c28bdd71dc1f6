"""From a table, a formula and a choice of rows to the core's design."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

import numpy as np
import pandas as pd

from linreg_app.analysis import formula_edits
from linreg_app.analysis.defaults import defaults_of
from linreg_app.analysis.errors import MAX_CELLS, MAX_LEVELS, MAX_TERMS, ModelError, require_within
from linreg_app.analysis.expressions import column_of, evaluate, holds, kind_of
from linreg_app.analysis.formula import Formula, Part, Term, Variable, key_of
from linreg_app.analysis.spec import ModelSpec
from linreg_app.analysis.syntax import names_in, parse
from linreg_app.days import days_since
from linreg_app.tables.dataset import Dataset
from linreg_core.arrays import Array, Indices, Mask
from linreg_core.stats.design import Column, Design, Dropped, Factor, Grouping, Input, Timeline

_MOST_GROUPINGS = 3


@dataclass(frozen=True, eq=False)
class NamedDesign:
    """A design, and which parts of the formula its inputs and columns stand for."""

    design: Design
    variables: Mapping[Input, Variable]  # the target's too
    rows: Mask | slice  # of the table


def level_name(value: object) -> str:
    if isinstance(value, float):
        return np.format_float_positional(value + 0.0, trim="-")
    return str(value).removesuffix(" 00:00:00") if isinstance(value, pd.Timestamp) else str(value)


def build_design(
    data: Dataset,
    formula: Formula,
    spec: ModelSpec,
    only: Indices | None = None,
    like: NamedDesign | None = None,
) -> NamedDesign:
    """`only` lists the row numbers that may be used. `like` lends its centres and reference levels."""
    frame, row_numbers = data.frame, data.frame.index.to_numpy()
    columns = {
        variable: evaluate(variable.expression, frame) for variable in (formula.target, *formula.variables)
    }
    weights = evaluate(parse(spec.weights), frame) if spec.weights else None
    used, dropped = np.ones(len(frame), bool), []
    for reason, name, faulty in _faults(frame, spec, columns, weights, only):
        if (faulty := faulty & used).any():
            dropped.append(Dropped(reason, name, row_numbers[faulty]))
            used &= ~faulty
    if used.sum() < 2:
        worst = max(dropped, key=lambda drop: len(drop.rows), default=None)
        raise ModelError(f"no_rows.{worst.reason if worst else 'short'}", name=worst and worst.name)
    rows = used if dropped else slice(None)  # a slice copies nothing
    anchors = {variable: made for made, variable in like.variables.items()} if like else {}
    references = {v.expression: made.levels[made.reference] for v, made in anchors.items() if made.levels}
    inputs = {
        variable: make_input(
            data, variable, column, rows, (references | dict(formula.references)).get(variable.expression)
        )
        for variable, column in columns.items()
    }
    target = inputs.pop(formula.target)
    design = Design(
        target,
        tuple(inputs.values()),
        _columns(formula, inputs, anchors, len(target.values)),
        row_numbers[rows],
        tuple(dropped),
        _timeline(data, formula, rows),
        partial(_groupings, data, rows),
        None if weights is None else _checked_weights(spec.weights, weights[rows]),
        formula.intercept,
    )
    return NamedDesign(
        design, {made: variable for variable, made in inputs.items()} | {target: formula.target}, rows
    )


def centred_twin(named: NamedDesign, formula: Formula) -> Design:
    """The same fit, term for term, in columns that are far less alike."""
    design, twin = named.design, formula_edits.centred(formula, True)
    inputs = {named.variables[made]: made for made in design.inputs}
    return design if twin == formula else replace(design, columns=_columns(twin, inputs, {}, design.rows))


def make_input(
    data: Dataset, variable: Variable, column: pd.Series, rows: Mask | slice, reference: str | None = None
) -> Input:
    if not variable.is_category:
        if kind_of(column) == "number":
            return Input(variable.name, column.to_numpy()[rows], variable.log)
        origin = data.origins.get(variable.name, np.datetime64(column.min().date(), "D"))
        return Input(variable.name, days_since(origin, column.to_numpy()[rows]), origin=origin)
    codes, found = pd.factorize(column.iloc[rows])
    require_within("too_many_levels", len(found), MAX_LEVELS, name=variable.name)
    if variable.text and len(found) > max(20, 0.9 * len(codes)):
        raise ModelError("never_repeats", name=variable.name)
    order = found.argsort()
    levels, codes = tuple(map(level_name, found[order])), np.argsort(order)[codes]
    if (
        reference is not None
        and reference not in levels
        and reference not in map(level_name, column.unique())
    ):
        raise ModelError("no_such_level", name=variable.name, level=reference[:60])
    place = levels.index(reference) if reference in levels else int(np.bincount(codes).argmax())
    return Input(variable.name, codes.astype(float), levels=levels, reference=place)


def values_of(made: Input, column: pd.Series, unseen: float) -> Array:
    """A column of other rows as values of this input."""
    if made.levels:
        codes, found = pd.factorize(column)
        places = {level: float(i) for i, level in enumerate(made.levels)}
        return np.array([*(places.get(level_name(level), unseen) for level in found), np.nan])[codes]
    return column.to_numpy(float) if made.origin is None else days_since(made.origin, column.to_numpy())


def _faults(
    frame: pd.DataFrame,
    spec: ModelSpec,
    columns: Mapping[Variable, pd.Series],
    weights: pd.Series | None,
    only: Indices | None,
) -> Iterator[tuple[str, str, Mask]]:
    """Why rows cannot be used, in the order in which reasons are given."""
    if only is not None:
        yield "elsewhere", "", ~frame.index.isin(only)
    if spec.where:
        yield "filtered", spec.where, ~holds(parse(spec.where), frame)
    if spec.without:
        yield "by_hand", "", frame.index.isin(spec.without)
    for variable, column in columns.items():
        if (gaps := column.isna().to_numpy()).any():
            for name in names_in(variable.expression):
                yield "missing", name, gaps & frame[name].isna().to_numpy()
            yield "undefined", variable.name, gaps
    for variable, column in columns.items():
        if variable.log:
            yield "not_positive", variable.name, (column <= 0).to_numpy()
    if spec.error_kind == "cluster":
        yield "missing", spec.error_detail, column_of(frame, spec.error_detail).isna().to_numpy()
    if weights is not None:
        if kind_of(weights) != "number":
            raise ModelError("text_weights", name=spec.weights[:60])
        yield "undefined", spec.weights, weights.isna().to_numpy()
        yield "zero_weight", spec.weights, (weights == 0).to_numpy()


def _checked_weights(name: str, weights: pd.Series) -> Array:
    if len(negative := weights[weights < 0]):
        raise ModelError(
            "negative_weight", name=name[:60], value=f"{negative.iloc[0]:g}", row=negative.index[0]
        )
    return weights.to_numpy()


def _groupings(data: Dataset, rows: Mask | slice) -> list[Grouping]:
    names = defaults_of(data).groupings[:_MOST_GROUPINGS]
    return [Grouping(name, pd.factorize(data.frame[name])[0][rows]) for name in names]


def _timeline(data: Dataset, formula: Formula, rows: Mask | slice) -> Timeline | None:
    """By the first date among the features, or else the table's first."""
    features = {*formula.features, *data.own_columns(formula.features)}
    for name in sorted(data.origins, key=lambda name: name not in features):
        dates = data.frame[name].to_numpy()[rows]
        if name != formula.target.name and not np.isnat(dates).any():
            return Timeline(name, dates, name in features)
    return None


def _columns(
    formula: Formula, inputs: Mapping[Variable, Input], anchors: Mapping[Variable, Input], rows: int
) -> tuple[Column, ...]:
    """As in R, a category drops its reference level only where the rest of the model stands in for it."""
    places = {variable: i for i, variable in enumerate(inputs)}
    covered = {*map(key_of, formula.terms), *[key_of([])] * formula.intercept}

    def factors(term: Term, part: Part) -> list[Factor]:
        i, made = places[part.variable], inputs[part.variable]
        if not made.levels:
            return [
                Factor(
                    i, None, part.power, anchors.get(part.variable, made).typical if part.centred else None
                )
            ]
        rest = key_of(other for other in term if other is not part)
        skipped = made.reference if rest in covered else None
        covered.add(rest)
        return [Factor(i, level) for level in range(len(made.levels)) if level != skipped]

    blocks = [[factors(term, part) for part in term] for term in formula.terms]
    width = sum(math.prod(map(len, block)) for block in blocks)
    require_within("too_many_terms", width, MAX_TERMS)
    require_within("too_many_cells", width * rows, MAX_CELLS)
    return tuple(column for block in blocks for column in product(*block))
