"""Readings that only the user can settle."""

from dataclasses import dataclass

from linreg_app.tables.notes import Note, Place
from linreg_app.tables.options import ReadOptions
from linreg_app.texts import Texts

_ANSWER_NAMES = {".": "decimal_point", ",": "decimal_comma"}


@dataclass(frozen=True)
class Choice:
    """One way to read an ambiguous column."""

    column: str
    answer: str  # one of DECIMALS or DATE_ORDERS
    meaning: str  # the question's example, read this way

    def words(self, t: Texts) -> str:
        return t(f"reading.choice.{_ANSWER_NAMES.get(self.answer, self.answer)}", meaning=self.meaning)

    def apply(self, options: ReadOptions | None = None) -> ReadOptions:
        """`options` with the question answered this way."""
        return (options or ReadOptions()).with_answer(self.column, self.answer)


@dataclass(frozen=True)
class Question:
    """A column that reads well in several ways. Until it is answered, the table holds the first."""

    code: str  # "ambiguous_number" or "ambiguous_date"
    column: str
    example: str
    choices: tuple[Choice, ...]

    def words(self, t: Texts) -> str:
        return t(f"reading.question.{self.code}", column=self.column, example=self.example)

    @property
    def note(self) -> Note:
        return Note(self.code, (Place(self.column),))
