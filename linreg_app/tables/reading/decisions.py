"""What is settled about one column, and what must be asked."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from linreg_app.tables.notes import Note, Place
from linreg_app.tables.options import ReadOptions
from linreg_app.tables.questions import Choice, Question

_MARK_NAMES = {".": "point", ",": "comma"}


@dataclass
class Decisions:
    """The user's answer comes first, then the cells' own proof, then a hint, then a guess or a question."""

    column: str
    answers: dict[str, str]  # by topic; grows as the column is read
    hints: dict[str, str] = field(default_factory=dict)  # from other columns, or from an earlier file
    replaying: bool = False  # `answers` are a record, so nothing is guessed or asked
    proven: dict[str, str] = field(default_factory=dict)
    open_topics: set[str] = field(default_factory=set)  # those that a hint would settle
    questions: list[Question] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    blanked: dict[str, np.ndarray] = field(default_factory=dict)  # filled cells that gave no value, by reason

    def prove(self, topic: str, answer: str) -> str:
        self.proven[topic] = answer
        return self.answers.setdefault(topic, answer)

    def choose(self, topic: str, meanings: Mapping[str, str], example: str = "", sure: bool = False) -> str:
        """One of `meanings`, which say what `example` would be under each answer, the likeliest first.

        An empty hint says that the evidence elsewhere conflicts.
        """
        if topic in self.answers:
            return self.answers[topic]
        self.open_topics.add(topic)
        hint = self.hints.get(topic)
        if hint not in meanings and not self.replaying and len(meanings) > 1 and (hint == "" or not sure):
            code, choices = topic.split()[0], []
            for answer, meaning in meanings.items():
                wording = code if code == "century" else f"{code}_{_MARK_NAMES.get(answer, answer)}"
                choices.append(Choice(wording, ReadOptions(answers=((self.column, topic, answer),)), meaning))
            self.questions.append(Question(code, tuple(choices), (self.column,), example))
        return self.answers.setdefault(topic, hint if hint and hint in meanings else next(iter(meanings)))

    def note(self, code: str, **fields: object) -> None:
        self.notes.append(Note(code, (Place(self.column),), fields=fields))

    def blank(self, reason: str, mask: np.ndarray, values: np.ndarray) -> None:
        self.blanked[reason] = np.union1d(self.blanked.get(reason, []), np.flatnonzero(mask)).astype(int)
        values[mask] = np.nan
