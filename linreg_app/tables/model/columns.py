"""A data set's columns as a model sees them: numbers, dates or categories."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from linreg_app.memo import Memo
from linreg_app.tables import roles
from linreg_app.tables.dataset import NEAR_COPY, Dataset
from linreg_app.tables.model import limits
from linreg_core.arrays import Array
from linreg_core.lazy import cached_property

MOST_DEFAULT_FEATURES = 200
MOST_DEFAULT_LEVELS = 12
LEAST_COMPLETE = 0.8  # the share of rows that the default features must leave
_SAMPLE = 5000
_ROWS_TO_TELL_GROUPS = 50_000
_ROWS_TO_TELL_COPIES = 20


class Category(NamedTuple):
    levels: tuple[str, ...]
    codes: np.ndarray  # each row's position in `levels`; −1 where missing


def level_name(value: object) -> str:
    return np.format_float_positional(value + 0.0, trim="-") if isinstance(value, float) else str(value)


@dataclass(frozen=True, eq=False)
class Columns:
    data: Dataset
    _memo: Memo = field(default_factory=lambda: Memo(256), repr=False)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(map(str, self.data.frame.columns))

    def category(self, name: str) -> Category:
        found = self._memo(("category", name), lambda: self._factorize(name))
        if isinstance(found, int):
            raise limits.ModelError("too_many_levels", name=name, count=found, limit=limits.MAX_LEVELS)
        return found

    def _factorize(self, name: str) -> Category | int:
        """The category, or only its number of levels if that is past the limit."""
        codes, levels = pd.factorize(self.data.frame[name], sort=False)
        if len(levels) > limits.MAX_LEVELS:
            return len(levels)
        order = levels.argsort()
        places = np.append(np.argsort(order), -1).astype(np.int16)
        return Category(tuple(map(level_name, levels[order])), places[codes])

    def values(self, name: str, as_category: bool) -> Array:
        """Floats, NaN where missing."""
        if not as_category:
            return self.data.values(name)
        codes = self.category(name).codes
        return np.where(codes < 0, np.nan, codes)

    @cached_property
    def groupings(self) -> tuple[str, ...]:
        return tuple(roles.groupings(self.data.frame.head(_ROWS_TO_TELL_GROUPS), MOST_DEFAULT_LEVELS + 1))

    def restating(self, target: str) -> tuple[str, ...]:
        """Columns that would explain the target by itself."""

        def find() -> tuple[str, ...]:
            rows = slice(None, None, max(1, len(self.data.frame) // _SAMPLE))
            sample, y = self.data.frame.iloc[rows].drop(columns=target), self.data.values(target)[rows]
            return tuple(str(name) for name, column in sample.items() if roles.restates(column, y))

        return self._memo(("restating", target), find)

    def default_features(self, target: str) -> tuple[str, ...]:
        return self._memo(("defaults", target), lambda: self._choose_features(target))

    def _choose_features(self, target: str) -> tuple[str, ...]:
        """In the file's order and not by how well they fit, which would flatter every test."""
        data = self.data
        if data.key == "anscombe":  # four separate pairs, not one table
            return ({"x": "y", "y": "x"}[target[0]] + target[1:],)
        rows = len(data.frame)
        picked = np.random.default_rng(0).choice(rows, min(rows, _SAMPLE), replace=False)
        sample = data.frame.iloc[picked].dropna(subset=[target])
        for most_levels, least_complete in ((MOST_DEFAULT_LEVELS, LEAST_COMPLETE), (limits.MAX_LEVELS, 0.0)):
            room = min(max(1, len(sample) // 2), MOST_DEFAULT_FEATURES, limits.MAX_CELLS // max(rows, 1))
            features: list[str] = []
            # A column that is the only one to go on is used, whatever it looks like.
            unfit = [*self.restating(target), *self.groupings] if least_complete else []
            copies = {*self._copies(sample.index, target), *unfit}
            complete = np.ones(len(sample), bool)
            for name in self.names:
                width = (
                    self._width(name, sample[name], most_levels)
                    if name != target and name not in copies
                    else 0
                )
                left = complete & sample[name].notna().to_numpy()
                if 0 < width <= room and left.sum() >= max(2, least_complete * len(sample)):
                    features.append(name)
                    complete, room = left, room - width
            if features:
                return tuple(features if least_complete else features[:1])
        return ()

    def _copies(self, rows: pd.Index, target: str) -> set[str]:
        """Columns that all but repeat an earlier one, as the same figure in another unit does."""
        names = [name for name in self.data.usable if name != target][:MOST_DEFAULT_FEATURES]
        if len(rows) < _ROWS_TO_TELL_COPIES or not names:
            return set()
        alike = np.abs(self.data.correlations(names, self.data.frame.index.get_indexer(rows))) > NEAR_COPY
        return {name for i, name in enumerate(names) if alike[i, :i].any()}

    def _width(self, name: str, sample: pd.Series, most_levels: int) -> int:
        """How many columns a fair default feature adds; 0 for any other."""
        if name in self.data.numeric:
            return int(name in self.data.usable)
        if name in self.data.identifiers or not 2 <= sample.nunique() <= most_levels:
            return 0
        try:
            levels = len(self.category(name).levels)
        except limits.ModelError:
            return 0
        return levels - 1 if levels <= most_levels else 0
