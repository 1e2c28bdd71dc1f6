"""The model that a table opens on, and the columns that it passes over for a reason."""

import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from linreg_app.analysis import formula_edits
from linreg_app.analysis.errors import MAX_CELLS, MAX_LEVELS, ModelError
from linreg_app.analysis.expressions import column_of
from linreg_app.analysis.formula import Formula, Part, Variable, parse_formula
from linreg_app.analysis.spec import ModelSpec
from linreg_app.analysis.syntax import Call, Name, parse
from linreg_app.memo import Memo
from linreg_app.tables import roles
from linreg_app.tables.dataset import NEAR_COPY, Dataset
from linreg_core.lazy import cached_property

MOST_DEFAULT_FEATURES = 200
MOST_DEFAULT_LEVELS = 12
LEAST_COMPLETE = 0.8  # the share of rows that the default features must leave
_SAMPLE = 5000
_ROWS_TO_TELL_GROUPS = 50_000
_ROWS_TO_TELL_COPIES = 20


def defaults_of(data: Dataset) -> "Defaults":
    return data.model_memo("defaults", lambda: Defaults(data))


@dataclass(frozen=True, eq=False)
class Defaults:
    data: Dataset
    _memo: Memo = field(default_factory=lambda: Memo(64), repr=False)

    def variable(self, name: str) -> Variable:
        """How a column enters a model unless the user says otherwise."""
        return Variable(Name(name), coded=name in self.data.coded, text=name not in self.data.numeric)

    def spec(self) -> ModelSpec:
        """With the target guessed, unless the data names its own."""
        if not self.data.y:
            raise ModelError("no_numbers")
        return ModelSpec(str(self.formula(self.data.y)), guessed=bool(self.data.file_name))

    def formula(self, target: str) -> Formula:
        if target not in self.data.numeric:
            column_of(self.data.frame, target)
            raise ModelError("text_target", name=target)
        features = self._memo(("features", target), lambda: self._choose_features(target))
        return Formula(Variable(Name(target)), tuple((Part(self.variable(name)),) for name in features))

    def retargeted(self, formula: Formula | None, target: str) -> Formula:
        """A default model stays one. Terms that the user chose stay too, unless they restate the target."""
        if formula is None or (formula.target.column and formula == self.formula(formula.target.column)):
            return self.formula(target)
        kept = [name for name in formula.features if name not in self.restating(target)]
        edited = formula_edits.with_target(formula_edits.with_features(formula, kept, self.variable), target)
        return edited if edited.terms else self.formula(target)

    def parse(self, text: str) -> Formula:
        """A formula; or the target alone, which gives the default model."""

        def read() -> Formula:
            match Name(text) if text in self.data.frame.columns else parse(text):
                case Name(target):
                    return self.formula(target)
                case Call("log", (Name(target),)) if target not in self.data.origins:
                    return formula_edits.with_logs(self.formula(target), [target])
            return parse_formula(text, self.data.frame)

        return self._memo(("formula", text), read)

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

    def _choose_features(self, target: str) -> tuple[str, ...]:
        """In the file's order and not by how well they fit, which would flatter every test."""
        data = self.data
        if data.key == "anscombe" and re.fullmatch("[xy][1-4]", target):  # four separate pairs, not one table
            return ({"x": "y", "y": "x"}[target[0]] + target[1],)
        rows = len(data.frame)
        picked = np.random.default_rng(0).choice(rows, min(rows, _SAMPLE), replace=False)
        sample = data.frame.iloc[picked].dropna(subset=[target])
        others = [name for name in map(str, data.frame.columns) if name != target]
        unfit = {*self._copies(sample.index, target), *self.restating(target), *self.groupings}
        fair = self._fill(
            sample, [name for name in others if name not in unfit], MOST_DEFAULT_LEVELS, LEAST_COMPLETE
        )
        # With no fair feature, one of any kind is more use than none.
        return fair or self._fill(sample, others, MAX_LEVELS, 0.0)[:1]

    def _fill(
        self, sample: pd.DataFrame, names: list[str], most_levels: int, least_complete: float
    ) -> tuple[str, ...]:
        room = min(max(1, len(sample) // 2), MOST_DEFAULT_FEATURES, MAX_CELLS // max(len(self.data.frame), 1))
        features, complete = [], np.ones(len(sample), bool)
        for name in names:
            width, left = (
                self._width(name, sample[name], most_levels),
                complete & sample[name].notna().to_numpy(),
            )
            if 0 < width <= room and left.sum() >= max(2, least_complete * len(sample)):
                features.append(name)
                complete, room = left, room - width
        return tuple(features)

    def _copies(self, rows: pd.Index, target: str) -> set[str]:
        """Columns that all but repeat an earlier one, as the same figure in another unit does."""
        names = [name for name in self.data.usable if name != target][:MOST_DEFAULT_FEATURES]
        if len(rows) < _ROWS_TO_TELL_COPIES or not names:
            return set()
        alike = np.abs(self.data.correlations(names, self.data.frame.index.get_indexer(rows))) > NEAR_COPY
        return {name for i, name in enumerate(names) if alike[i, :i].any()}

    def _width(self, name: str, sample: pd.Series, most_levels: int) -> int:
        """How many columns a fair default feature adds; 0 for any other."""
        if not self.variable(name).is_category:
            return int(name in self.data.usable)
        if name in self.data.identifiers or not 2 <= sample.nunique() <= most_levels:
            return 0
        levels = self.data.frame[name].nunique()
        return levels - 1 if levels <= most_levels else 0
