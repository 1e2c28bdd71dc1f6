"""A second file's columns, lined up with a model's inputs."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from linreg_app.days import days_since
from linreg_app.tables import Kind, ReadOptions, Table, read_table
from linreg_app.tables.dataset import Dataset
from linreg_app.tables.model.columns import level_name
from linreg_app.tables.model.limits import MAX_CELLS, ModelError, require_within
from linreg_app.texts import LANGUAGES, Texts
from linreg_core.arrays import Array
from linreg_core.stats.design import Design, Input
from linreg_core.stats.prediction import UNSEEN


def read_like(data: Dataset, file: bytes, name: str, options: ReadOptions) -> Table:
    """The file, with each column that the data also has read as the same type."""
    table = read_table(file, name, options)
    typed = options
    for own, theirs in matches(data, table).items():
        kind: Kind = "date" if own in data.origins else "number" if own in data.numeric else "text"
        if table.kinds[theirs] != kind:
            typed = typed.with_type(theirs, kind)
    return table if typed == options else read_table(file, name, typed)


def matches(data: Dataset, table: Table) -> Mapping[str, str]:
    """The table's column for each of the data's: by name or label, and failing that in any case."""
    loose = {str(name).casefold(): str(name) for name in table.frame.columns}
    found = {}
    for own in map(str, data.frame.columns):
        spellings = [own, *(data.label(Texts(language), own) for language in LANGUAGES)]
        alike = [loose[name.casefold()] for name in spellings if name.casefold() in loose]
        if own in table.frame.columns:
            found[own] = own
        elif free := [name for name in alike if name not in data.frame.columns]:
            found[own] = free[0]
    return found


def input_columns(t: Texts, data: Dataset, design: Design, table: Table) -> list[pd.Series]:
    found = matches(data, table)
    if absent := [variable.name for variable in design.inputs if variable.name not in found]:
        raise ModelError("absent_columns", names=t.listed(absent))
    require_within("too_many_cells", len(table.frame) * len(design.columns), MAX_CELLS)
    return [table.frame[found[variable.name]] for variable in design.inputs]


def input_values(variable: Input, column: pd.Series) -> Array:
    if variable.levels:
        codes, seen = pd.factorize(column)
        places = {level: float(i) for i, level in enumerate(variable.levels)}
        return np.array([*(places.get(level_name(level), UNSEEN) for level in seen), np.nan])[codes]
    if variable.origin is not None:
        return days_since(variable.origin, column.to_numpy())
    return column.to_numpy(float)
