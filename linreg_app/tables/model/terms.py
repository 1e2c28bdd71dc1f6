"""The terms that a visitor asks for, and the design that they make of a data set."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd

from linreg_app.tables.model import limits
from linreg_app.tables.model.columns import Columns
from linreg_core.arrays import Array, Mask
from linreg_core.stats.design import Column, Design, Dropped, Factor, Grouping, Input


@dataclass(frozen=True)
class Terms:
    target: str
    features: tuple[str, ...]
    categories: tuple[str, ...] = ()  # every feature that becomes dummies
    references: tuple[tuple[str, str], ...] = ()  # by default, the commonest level
    logs: tuple[str, ...] = ()
    squares: tuple[str, ...] = ()
    cubes: tuple[str, ...] = ()  # a cube brings its square along
    interactions: tuple[tuple[str, str], ...] = ()
    centred: bool = True  # powers and products are taken around a typical value
    without: tuple[int, ...] = ()  # row numbers, in the order in which they were left out


def build_design(columns: Columns, terms: Terms) -> Design:
    row_numbers = columns.data.frame.index.to_numpy()
    limits.require_within("too_many_terms", len(terms.features), limits.MAX_TERMS)
    values = {
        name: columns.values(name, name in terms.categories) for name in (terms.target, *terms.features)
    }
    used, dropped = np.ones(len(row_numbers), bool), []
    for reason, name, faulty in _faults(terms, values, row_numbers):
        if (faulty := faulty & used).any():
            dropped.append(Dropped(reason, name, row_numbers[faulty]))
            used &= ~faulty
    if used.sum() < 2:
        worst = max(dropped, key=lambda drop: len(drop.rows), default=None)
        raise limits.ModelError(f"no_rows.{worst.reason if worst else 'short'}", name=worst and worst.name)
    rows = used if dropped else slice(None)  # a slice copies nothing
    target, *inputs = (_input(columns, terms, name, column[rows]) for name, column in values.items())
    blocks = list(_blocks(terms, inputs))
    width = sum(int(np.prod([len(factors) for factors in block])) for block in blocks)
    limits.require_within("too_many_terms", width, limits.MAX_TERMS)
    limits.require_within("too_many_cells", width * len(target.values), limits.MAX_CELLS)
    expanded: tuple[Column, ...] = tuple(column for block in blocks for column in product(*block))
    times = next((variable.values for variable in inputs if variable.origin is not None), None)
    frame = columns.data.frame
    groupings = tuple(Grouping(name, pd.factorize(frame[name])[0][rows]) for name in columns.groupings[:3])
    return Design(target, tuple(inputs), expanded, row_numbers[rows], tuple(dropped), times, groupings)


def _faults(
    terms: Terms, values: dict[str, Array], row_numbers: np.ndarray
) -> Iterator[tuple[str, str, Mask]]:
    if terms.without:
        yield "by_hand", "", np.isin(row_numbers, terms.without)
    for name, column in values.items():
        yield "missing", name, np.isnan(column)
    for name in terms.logs:
        yield "not_positive", name, values[name] <= 0


def _input(columns: Columns, terms: Terms, name: str, values: Array) -> Input:
    if name not in terms.categories:
        return Input(name, values, name in terms.logs, origin=columns.data.origins.get(name))
    codes, every_level = values.astype(np.intp), columns.category(name).levels
    counts = np.bincount(codes)
    levels = tuple(every_level[code] for code in np.flatnonzero(counts))
    wanted = dict(terms.references).get(name)
    reference = levels.index(wanted) if wanted in levels else int(counts[counts > 0].argmax())
    places = np.cumsum(counts > 0).astype(float) - 1
    return Input(name, places[codes], levels=levels, reference=reference)


def _blocks(terms: Terms, inputs: Sequence[Input]) -> Iterator[list[list[Factor]]]:
    """Each term as lists of factors; its columns are their products."""

    def factors(i: int, power: int = 1, centred: bool = False) -> list[Factor]:
        variable = inputs[i]
        if variable.levels:
            return [Factor(i, level) for level in range(len(variable.levels)) if level != variable.reference]
        return [Factor(i, None, power, variable.typical if centred else None)]

    for i, name in enumerate(terms.features):
        yield [factors(i)]
        for power in range(2, 4 if name in terms.cubes else 3 if name in terms.squares else 2):
            yield [factors(i, power, terms.centred)]
    for pair in terms.interactions:
        yield [factors(terms.features.index(name), 1, terms.centred) for name in pair]
