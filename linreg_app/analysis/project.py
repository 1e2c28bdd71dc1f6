"""The user's work as one value. An edit makes a new project, so Undo is a list of them.

Everything else, from the table as read to a fitted model, is derived from it and may be forgotten.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from linreg_app.analysis.defaults import defaults_of
from linreg_app.analysis.errors import MAX_MODELS, ModelError, require_within
from linreg_app.analysis.spec import ModelSpec
from linreg_app.analysis.steps import AddColumn, SetCell, Step, prepare
from linreg_app.analysis.syntax import names_in, parse
from linreg_app.tables import ReadOptions, Table, read_table, table_from_frame
from linreg_app.tables.dataset import Dataset
from linreg_core.lazy import cached_property


@dataclass(frozen=True, eq=False)
class File:
    """A file with one reading of it: `reading` holds the user's choices, and `table.reading` all."""

    name: str
    data: bytes = field(repr=False)
    reading: ReadOptions = field(default_factory=ReadOptions)

    @classmethod
    def already_read(cls, name: str, data: bytes, reading: ReadOptions, table: Table) -> Self:
        file = cls(name, data, reading)
        vars(file)["table"] = table
        return file

    def forget_table(self) -> None:
        """Free it; it is read again if it is needed."""
        for name in ("table", "dataset"):
            vars(self).pop(name, None)

    @cached_property
    def table(self) -> Table:
        """Raises TableError."""
        return read_table(self.data, self.name, self.reading)

    @cached_property
    def dataset(self) -> Dataset:
        """Its title names the sheet, where the file has several."""
        table = self.table
        return Dataset.from_table(
            table, f"{self.name} · {table.reading.sheet}" if table.sheets[1:] else self.name
        )


@dataclass(frozen=True)
class Source:
    """One table with the work done on it. Its steps always run: an edit that would break them is refused."""

    origin: File | Dataset  # a Dataset is an example, or a table given from Python
    steps: tuple[Step, ...] = ()
    models: tuple[ModelSpec, ...] = ()  # empty until the user changes the default one
    current: int = 0  # the model on show

    @property
    def unprepared(self) -> Dataset:
        return self.origin.dataset if isinstance(self.origin, File) else self.origin

    @property
    def table(self) -> Table:
        """As read, so that another file can be read like it."""
        if isinstance(origin := self.origin, File):
            return origin.table
        return origin.model_memo("table", lambda: table_from_frame(origin.frame))

    @property
    def dataset(self) -> Dataset:
        """The table after the steps."""
        return _prepared(self.unprepared, self.steps)

    @property
    def specs(self) -> tuple[ModelSpec, ...]:
        """The models, or the default one. A table with no numbers has none."""
        return self.models or ((defaults_of(self.unprepared).spec(),) if self.unprepared.y else ())

    @property
    def spec(self) -> ModelSpec:
        if not self.specs:
            raise ModelError("no_numbers")
        return self.specs[self.current]

    def with_spec(self, spec: ModelSpec) -> Self:
        """With the model on show replaced."""
        return self.with_models(
            [*self.specs[: self.current], spec, *self.specs[self.current + 1 :]], self.current
        )

    def with_models(self, models: Sequence[ModelSpec], current: int) -> Self:
        require_within("too_many_models", len(models), MAX_MODELS)
        return replace(self, models=tuple(models), current=max(0, min(current, len(models) - 1)))

    def with_steps(self, steps: Sequence[Step]) -> Self:
        """Raises the ModelError or TableError of a step that fails."""
        _prepared(self.unprepared, tuple(steps))
        return replace(self, steps=tuple(steps))

    def with_step(self, step: Step) -> Self:
        """Asking twice in a row adds it once."""
        return self if self.steps[-1:] == (step,) else self.with_steps([*self.steps, step])

    def without_step(self, place: int) -> Self:
        """Refused while a later step or a model uses the column that it adds."""
        rest = replace(self, steps=self.steps[:place] + self.steps[place + 1 :])
        if isinstance(step := self.steps[place], AddColumn) and step.name in rest.columns_used:
            raise ModelError("column_in_use", name=step.name)
        return rest.with_steps(rest.steps)

    def reread(self, file: File) -> Self:
        """The same work on another reading of the same file. Raises as `with_steps` does."""
        before, after = self.table.reading, file.table.reading
        names = {}
        if before.names != after.names and before.record and after.record:
            new = {column.position: column.name for column in after.record.columns}
            names = {column.name: new.get(column.position, column.name) for column in before.record.columns}
        names = {old: name for old, name in names.items() if old != name}
        models = tuple(spec.renamed(names) for spec in self.models) if names else self.models
        return replace(self, origin=file, models=models).with_steps(
            [step.renamed(names) for step in self.steps]
        )

    def rerun_on(self, origin: File | Dataset) -> Self:
        """The same steps and models on a new table, or a ModelError that names the columns that it lacks.

        A corrected cell or a row left out carries over only where that row is still the same.
        """
        old, new = self.unprepared.frame, Source(origin).unprepared.frame
        if absent := [name for name in self.columns_used if name not in new.columns]:
            raise ModelError("absent_columns", names=absent)
        edited = {step.row for step in self.steps if isinstance(step, SetCell)}
        rows = old.index.intersection(new.index).intersection(
            [*edited.union(*(s.without for s in self.specs))]
        )
        before, after = (
            frame.loc[rows, old.columns.intersection(new.columns)].astype(object) for frame in (old, new)
        )
        same = set(rows[((before == after) | (before.isna() & after.isna())).all(axis=1)])
        steps = [s for s in self.steps if not isinstance(s, SetCell) or (s.row in same and s.column in new)]
        models = (
            replace(spec, without=tuple(row for row in spec.without if row in same)) for spec in self.specs
        )
        return replace(self, origin=origin, models=tuple(models)).with_steps(steps)

    @property
    def columns_used(self) -> tuple[str, ...]:
        """The table's own columns that the steps and the models name."""
        names = [name for step in self.steps if not isinstance(step, SetCell) for name in step.needs]
        for spec in self.specs:
            names += (
                name
                for text in (spec.formula, spec.where, spec.weights)
                if text
                for name in names_in(parse(text))
            )
            names += [spec.by, spec.error_detail if spec.error_kind == "cluster" else ""]
        added = {step.name for step in self.steps if isinstance(step, AddColumn)}
        return tuple(name for name in dict.fromkeys(names) if name and name not in added)

    @property
    def row_edits(self) -> int:
        """How many corrected cells and rows left out there are."""
        return sum(isinstance(step, SetCell) for step in self.steps) + sum(
            len(spec.without) for spec in self.models
        )


@dataclass(frozen=True)
class Project:
    sources: tuple[Source, ...] = ()


def _prepared(data: Dataset, steps: tuple[Step, ...]) -> Dataset:
    return data.model_memo(steps, lambda: prepare(data, steps)) if steps else data
