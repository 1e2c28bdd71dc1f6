"""Where a learner is and what they have answered. Both are in the address, so they outlast the server."""

from dataclasses import dataclass
from string import ascii_lowercase

from linreg_app.ui import settings
from linreg_app.ui.course.chapters import PLACES, STOPS
from linreg_app.ui.course.stop import Stop

PLACE = settings.OneOf("stop", PLACES, scope=settings.VISIT)
# A mark for each stop: the prediction's letter, as a capital once the task is done too.
MARKS = settings.Setting("done", str, "", scope=settings.VISIT)
_UNTRIED = "-"


@dataclass(frozen=True)
class Answer:
    prediction: str | None = None
    is_done: bool = False


def answer_at(stop: Stop) -> Answer:
    mark = _marks()[STOPS.index(stop)]
    options = dict(zip(ascii_lowercase, stop.options, strict=False))
    return Answer(options[mark.lower()], mark.isupper()) if mark.lower() in options else Answer()


def record(stop: Stop, answer: Answer) -> None:
    marks = _marks()
    letter = ascii_lowercase[stop.options.index(answer.prediction)] if answer.prediction else _UNTRIED
    marks[STOPS.index(stop)] = letter.upper() if answer.is_done else letter
    MARKS.set("".join(marks).rstrip(_UNTRIED) or None)


def stops_done() -> int:
    return sum(answer_at(stop).is_done for stop in STOPS)


def has_begun() -> bool:
    return PLACE.get() != PLACES[0] or bool(MARKS.get())


def _marks() -> list[str]:
    return list(MARKS.get().ljust(len(STOPS), _UNTRIED)[: len(STOPS)])
