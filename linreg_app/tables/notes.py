"""The lines of the receipt: what was decided, and what was left out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np
import pyarrow as pa

from linreg_app.texts import Texts

LISTED = 8  # names or ranges of rows in one sentence
QUOTED = 3  # cells quoted in one sentence
QUOTE_LENGTH = 60
NOTES_OF_A_KIND = 5


@dataclass(frozen=True, eq=False)
class Place:
    """Some cells of one column, or whole rows when `column` is None."""

    column: str | None = None
    rows: np.ndarray = field(default_factory=lambda: np.empty(0, int))
    texts: pa.Array | None = None  # what the file holds in each of those rows


@dataclass(frozen=True, eq=False)
class Note:
    """One line of the receipt. `left_out` is true when it reports content that is not in the table."""

    code: str
    places: tuple[Place, ...] = ()
    left_out: bool = False
    fields: Mapping[str, object] = field(default_factory=dict)

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(place.column for place in self.places if place.column is not None))

    @property
    def rows(self) -> np.ndarray:
        """The file's rows concerned, in order."""
        return np.unique(np.concatenate([place.rows for place in (Place(), *self.places)]))

    def words(self, t: Texts, section: str = "note") -> str:
        rows = self.rows
        quotes = chain.from_iterable(
            place.texts[:1000].drop_null().to_pylist() for place in self.places[:LISTED] if place.texts
        )
        return t(
            f"reading.{section}.{self.code}",
            rows=t("reading.list.row" if len(rows) == 1 else "reading.list.rows", rows=_ranges(rows, t)),
            columns=_listing([_quote(name, t) for name in self.columns[:LISTED]], len(self.columns), t),
            examples=t("reading.list.comma").join(_quote(q, t) for q in list(dict.fromkeys(quotes))[:QUOTED]),
            count=sum(len(place.rows) for place in self.places),
            **self.fields,
        )


def gather(notes: Iterable[Note]) -> tuple[Note, ...]:
    """Join notes that say the same of many columns, so that a wide table has a short receipt."""
    alike: dict[object, list[Note]] = {}
    for note in notes:
        alike.setdefault((note.code, *note.fields.items()), []).append(note)
    gathered = []
    for group in alike.values():
        first = group[0]
        if len(group) > NOTES_OF_A_KIND or not any(len(place.rows) for place in first.places):
            places = tuple(chain.from_iterable(note.places for note in group))
            group = [Note(first.code, places, first.left_out, first.fields)]
        gathered += group
    return tuple(gathered)


def _quote(text: str, t: Texts) -> str:
    short = text if len(text) <= QUOTE_LENGTH else text[:QUOTE_LENGTH] + "…"
    return t("reading.list.quote", text=" ".join(short.split()))


def _listing(shown: Sequence[str], total: int, t: Texts) -> str:
    listing = t("reading.list.comma").join(shown)
    return listing if total == len(shown) else t("reading.list.more", items=listing, more=total - len(shown))


def _ranges(rows: np.ndarray, t: Texts) -> str:
    """`2–4, 9 and 120 more`."""
    firsts = rows[np.diff(rows, prepend=-1) != 1][:LISTED]
    lasts = rows[np.diff(rows, append=-1) != 1][:LISTED]
    shown = [
        f"{first}–{last}" if last > first else f"{first}" for first, last in zip(firsts, lasts, strict=True)
    ]
    unlisted = len(rows) - int((lasts - firsts + 1).sum())
    return _listing(shown, len(shown) + unlisted, t)
