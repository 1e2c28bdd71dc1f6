"""Readings that only the user can settle."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from linreg_app.tables.notes import Note, Place
from linreg_app.tables.options import ReadOptions
from linreg_app.texts import Texts

Preview = tuple[tuple[str, ...], ...]  # a table's names, then a few of its rows
PREVIEW_ROWS, PREVIEW_COLUMNS = 3, 6


@dataclass(frozen=True)
class Choice:
    """One answer to a question."""

    code: str
    changes: ReadOptions
    meaning: str = ""  # the question's example, read this way
    preview: Preview = ()
    fields: Mapping[str, object] = field(default_factory=dict)

    def words(self, t: Texts) -> str:
        return t(f"reading.choice.{self.code}", meaning=self.meaning, **self.fields)

    def apply(self, options: ReadOptions | None = None) -> ReadOptions:
        """`options` with the question answered this way."""
        return (options or ReadOptions()).updated(self.changes)


@dataclass(frozen=True)
class Question:
    """Something that reads well in several ways. Until it is answered, the table holds the first."""

    code: str
    choices: tuple[Choice, ...]
    columns: tuple[str, ...] = ()
    example: str = ""
    place: Place = field(default_factory=Place)  # the rows that it is about

    @property
    def column(self) -> str:
        return self.columns[0] if self.columns else ""

    def words(self, t: Texts) -> str:
        about = Note(self.code, (self.place, *map(Place, self.columns)), fields={"example": self.example})
        return about.words(t, "question")

    @property
    def note(self) -> Note:
        return Note("unanswered", tuple(map(Place, self.columns)))


def joined(questions: Iterable[Question]) -> tuple[Question, ...]:
    """Ask once what several columns leave open in the same way."""
    alike: dict[object, Question] = {}
    for question in questions:
        offered = tuple(choice.changes.answers[0][1:] for choice in question.choices)
        if first := alike.get(offered):
            choices = tuple(
                replace(choice, changes=choice.changes.updated(other.changes))
                for choice, other in zip(first.choices, question.choices, strict=True)
            )
            question = replace(first, choices=choices, columns=first.columns + question.columns)
        alike[offered] = question
    return tuple(alike.values())
