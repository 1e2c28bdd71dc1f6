"""The visitor's project: its tables, the one that is chosen, and Undo for every change."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

from linreg_app.analysis.project import File, Project, Source
from linreg_app.memo import Memo
from linreg_app.tables.dataset import UPLOAD, Dataset
from linreg_app.tables.errors import Refusal
from linreg_app.tables.examples import EXAMPLES, GENERATED, example, generated
from linreg_app.ui import recipe, settings, typed_points, visits
from linreg_app.ui.typed_points import TYPED

MOST_UNDONE = 100
BUILT_IN = (GENERATED, TYPED, *EXAMPLES)

Sources = Mapping[str, Source]  # by key: every file, and the built-in data that has been worked on


def is_file() -> bool:
    return key() not in BUILT_IN


# A link never says which file is chosen, and never holds a setting of a scope within this one.
UNLESS_FILE = settings.Scope(settings.SHARED, lambda: None, is_file)
SOURCE = settings.OneOf("data", scope=UNLESS_FILE)


@dataclass(frozen=True)
class _State:
    sources: Sources
    settings: settings.Changes  # that show the change: the table that it is in, and any typed points


@dataclass(frozen=True)
class _Change:
    before: _State
    after: _State


_starting: dict[str, Source] = {}
_starting_key = GENERATED


@dataclass
class _Workspace:
    sources: Sources = field(default_factory=lambda: _starting)
    done: tuple[_Change, ...] = ()
    undone: tuple[_Change, ...] = ()
    files_added: int = field(default_factory=lambda: len(_starting))

    def copied(self) -> Self:
        return replace(self)

    def enter(self, state: _State) -> None:
        before, self.sources = self.sources, state.sources
        settings.update(state.settings)
        # Undo keeps a file's bytes and its reading, from which the table can be read again.
        in_use = {source.origin for source in (*self.sources.values(), *_starting.values())}
        for origin in {source.origin for source in before.values()} - in_use:
            if isinstance(origin, File):
                origin.forget_table()


def _workspace() -> _Workspace:
    return visits.kept(_Workspace)


def start_everyone_on(project: Project) -> None:
    """For the file named on the command line."""
    global _starting, _starting_key
    _starting = _keyed(project, {}, 0)
    _starting_key = next(iter(_starting), GENERATED)


def _keyed(project: Project, present: Sources, files_before: int) -> dict[str, Source]:
    """A file's key is never used again, since settings are kept under it.

    An example that has other work on it already is listed a second time, as a file is.
    """
    keyed: dict[str, Source] = {}
    for number, work in enumerate(project.sources, files_before + 1):
        own = work.unprepared.key
        is_free = own in EXAMPLES and {**present, **keyed}.get(own) in (None, work, Source(work.origin))
        keyed[own if is_free else f"{UPLOAD}{number if number > 1 else ''}"] = work
    return keyed


def files() -> dict[str, Source]:
    return {name: source for name, source in _workspace().sources.items() if name not in BUILT_IN}


def listed() -> list[str]:
    return [*files(), *BUILT_IN]


def key() -> str:
    """The chosen table's name in the data list."""
    keys = listed()
    return SOURCE.among(keys, _starting_key if _starting_key in keys else GENERATED)


_recent = partial(Memo, 6, most_bytes=None)


def source() -> Source:
    """The chosen table, with the steps and models that the visitor has given it."""
    name = key()
    work = _workspace().sources.get(name)
    if work and name not in BUILT_IN:
        return work
    data = _built_in(name)
    if work is None or settings.is_isolated():
        return Source(data)
    return work if work.origin is data else visits.kept(_recent)((work, data), lambda: _moved(work, data))


def _built_in(name: str) -> Dataset:
    # Held by the visit, so that each stays the same object when others crowd the shared cache.
    if name == GENERATED:
        sliders = recipe.current()
        return visits.kept(_recent)(sliders, lambda: generated(sliders))
    if name == TYPED:
        points = typed_points.points()
        return visits.kept(_recent)(points, lambda: typed_points.dataset_of(points))
    return example(name)


def _moved(work: Source, data: Dataset) -> Source:
    """The work on newly generated or typed rows. It is set aside for as long as its steps fail on them."""
    try:
        return work.rerun_on(data)
    except Refusal:
        return Source(data)


def is_prepared(name: str) -> bool:
    return name in _workspace().sources and bool(_workspace().sources[name].steps)


def has_work() -> bool:
    """Whether there is anything that a new visit would not have."""
    return _workspace().sources != _starting


def edit(new: Source, name: str | None = None) -> None:
    """Replace the chosen table's source, or that of `name` and choose it, as one step for Undo."""
    if name or new != source():
        name = name or key()
        _change({**_workspace().sources, name: new}, name)


def add(project: Project) -> None:
    """Put a project's tables in the list beside those that are there, and choose its first."""
    workspace = _workspace()
    new = _keyed(project, workspace.sources, workspace.files_added)
    workspace.files_added += len(project.sources)
    _change({**workspace.sources, **new}, next(iter(new)))


def remove() -> None:
    """Take the chosen file off the list."""
    others = {name: source for name, source in _workspace().sources.items() if name != key()}
    _change(others, next((name for name in reversed(others) if name not in BUILT_IN), GENERATED))


def set_typed_points(points: list[typed_points.Point], *, continuing: bool = False) -> None:
    """`continuing` makes it part of the last change, as the moves of one drag are."""
    before, after = typed_points.as_settings(typed_points.points()), typed_points.as_settings(points)
    workspace = _workspace()
    if before == after:
        return
    if continuing and workspace.done and workspace.done[-1].after.settings.items() >= before.items():
        before, workspace.done = workspace.done[-1].before.settings, workspace.done[:-1]
    _change(workspace.sources, TYPED, before, after)


def _change(
    sources: Sources,
    shown: str,
    before: settings.Changes | None = None,
    after: settings.Changes | None = None,
) -> None:
    workspace = _workspace()
    change = _Change(
        _State(workspace.sources, {SOURCE.name: key(), **(before or {})}),
        _State(sources, {SOURCE.name: shown, **(after or {})}),
    )
    workspace.done, workspace.undone = (*workspace.done, change)[-MOST_UNDONE:], ()
    workspace.enter(change.after)


def can_undo() -> bool:
    return bool(_workspace().done)


def can_redo() -> bool:
    return bool(_workspace().undone)


def undo() -> None:
    workspace = _workspace()
    if last := workspace.done[-1:]:
        workspace.done, workspace.undone = workspace.done[:-1], workspace.undone + last
        workspace.enter(last[0].before)


def redo() -> None:
    workspace = _workspace()
    if last := workspace.undone[-1:]:
        workspace.done, workspace.undone = workspace.done + last, workspace.undone[:-1]
        workspace.enter(last[0].after)


def project() -> Project:
    """All the work, with the chosen table first."""
    return Project((source(), *(work for name, work in _workspace().sources.items() if name != key())))
