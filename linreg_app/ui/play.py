"""Points moved, added or removed in a lesson. They lie over the data, and never enter the project."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import reduce

from linreg_app.analysis.project import Source
from linreg_app.figures.axes import Span
from linreg_app.tables.dataset import Dataset
from linreg_app.ui import settings, visits


@dataclass(frozen=True)
class Move:
    row: int | None  # None adds a point
    columns: tuple[str, str]
    point: tuple[float, float] | None  # None removes the row
    spans: tuple[Span, Span]  # the axes before it, which then keep still

    def apply(self, data: Dataset) -> Dataset:
        if self.point is not None:
            data = data.with_row(self.row, self.columns, self.point)
        elif self.row is not None:
            data = data.without_row(self.row)
        return replace(data, spans={**data.spans, **dict(zip(self.columns, self.spans, strict=True))})

    def continues(self, last: "Move") -> bool:
        """The many moves of one drag count as one."""
        same_point = self.row is not None and (self.row, self.columns) == (last.row, last.columns)
        return same_point and self.point is not None


@dataclass
class Play:
    table: Hashable
    base: Dataset
    shown: Dataset
    moves: list[Move] = field(default_factory=list)
    was_selected: bool = False  # by the scene being built

    def add(self, move: Move) -> None:
        self.shown = move.apply(self.shown)
        if self.moves and move.continues(self.moves[-1]):
            self.moves.pop()
        self.moves.append(move)

    def undo(self) -> None:
        del self.moves[-1:]
        self.shown = reduce(lambda data, move: move.apply(data), self.moves, self.base)

    def reset(self) -> None:
        self.shown, self.moves = self.base, []


class _Plays(dict[Hashable, Play]):
    def copied(self) -> "_Plays":
        return _Plays({place: replace(play, moves=[*play.moves]) for place, play in self.items()})


def has_moves() -> bool:
    return any(play.moves for play in visits.kept(_Plays).values())


def on(key: str, source: Source) -> Play:
    """The play on the table `key`. It ends when that table's reading, rows or steps change."""
    plays, place = visits.kept(_Plays), (settings.SHARED.place(), key)
    table = source.origin, source.steps
    if place not in plays or plays[place].table != table:
        for unused in [other for other, play in plays.items() if not play.moves]:
            del plays[unused]
        plays[place] = Play(table, source.dataset, source.dataset)
    return plays[place]
