"""A model's terms as settings, and so as parameters of the page's link."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from linreg_app.tables.model.columns import Columns
from linreg_app.tables.model.terms import Terms
from linreg_app.ui import chosen, settings
from linreg_core.lazy import cached_property

Item = TypeVar("Item")

MOST_LEFT_OUT = 2000  # as many row numbers as a setting holds
_NOTHING = "-"  # an empty parameter would not survive in a link
_MOST_NAMED = 20  # with more columns, lists of names could outgrow a setting
_PLAIN_NAME = re.compile(r"[A-Za-z]\w{0,15}", re.ASCII)


def spell(items: Iterable[object]) -> str:
    return ".".join(map(str, items)) or _NOTHING


def _listed(name: str, parse: Callable[[str], Item], default: Sequence[Item] = ()) -> tuple[Item, ...]:
    def parse_all(text: str) -> tuple[Item, ...]:
        return () if text == _NOTHING else tuple(dict.fromkeys(map(parse, text.split("."))))

    return settings.read(name, parse_all, tuple(default), about_data=True)


def left_out() -> tuple[int, ...]:
    """Row numbers, in the order in which they were left out."""
    index = chosen.dataset().frame.index
    return tuple(row for row in _listed("without", int) if abs(row) < 2**31 and row in index)


def leaving_out(rows: Sequence[object]) -> dict[str, str | None]:
    """The change of settings that leaves out exactly these rows."""
    return {"without": spell(rows[:MOST_LEFT_OUT]) if rows else None}


def set_left_out(rows: Sequence[int]) -> None:
    settings.update(leaving_out(rows))


class Link:
    """In a setting, a column is its name if that is short and plain, and otherwise its position."""

    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        few = len(columns.names) <= _MOST_NAMED
        self.tokens = {
            name: name if few and _PLAIN_NAME.fullmatch(name) else str(i)
            for i, name in enumerate(columns.names)
        }

    @cached_property
    def _names(self) -> dict[str, str]:
        return {token: name for name, token in self.tokens.items()}

    def spell_names(self, names: Iterable[str]) -> str:
        return spell(self.tokens[name] for name in names)

    def spell_pairs(self, pairs: Iterable[Sequence[str]]) -> str:
        return spell("-".join(self.tokens[name] for name in pair) for pair in pairs)

    def reference_setting(self, name: str) -> str:
        return f"reference_{self.tokens[name]}"

    def terms(self) -> Terms:
        """The chosen terms. A choice that no longer applies to any feature is passed over."""
        data, target = self.columns.data, chosen.columns()[1]
        asked = _listed("features", self._name, self.columns.default_features(target))
        features = tuple(name for name in asked if name != target)

        def among(setting: str, allowed: Sequence[str]) -> tuple[str, ...]:
            return tuple(name for name in _listed(setting, self._name) if name in allowed)

        coded = among("categories", [name for name in features if name not in data.origins])
        categories = tuple(name for name in features if name in coded or name not in data.numeric)
        numbers = [name for name in features if name not in categories]
        references = (
            (name, settings.read(self.reference_setting(name), str, "", about_data=True))
            for name in categories
        )
        pairs = (pair for pair in _listed("interactions", self._pair) if set(pair) <= set(features))
        return Terms(
            target,
            features,
            categories,
            tuple(pair for pair in references if pair[1]),
            among("logs", [name for name in (target, *numbers) if name not in data.origins]),
            among("squares", numbers),
            among("cubes", numbers),
            tuple(pairs),
            settings.flag("centred", True),
            left_out(),
        )

    def _name(self, token: str) -> str:
        return self._names[token]

    def _pair(self, text: str) -> tuple[str, str]:
        first, second = sorted(set(map(self._name, text.split("-"))), key=self.columns.names.index)
        return first, second
