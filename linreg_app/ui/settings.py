"""The choices that make a picture. Each is stored as a short string, and together they form the link.

Declare a setting once, at the top of the module that uses it:

    TWIN = settings.Number("twin", 0.98, low=0, high=1)

A link or the browser can change only settings that are declared.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Self, TypedDict, TypeVar, Unpack

import streamlit as st

from linreg_app.ui import visits

Value = TypeVar("Value")
Changes = Mapping[str, str | None]  # by name; None restores a default

LARGEST = 1e100
_MOST_VALUES = 5000
_LONGEST_VALUE = 20_000


@dataclass(frozen=True, eq=False)
class Scope:
    """Divides the `outer` scope into places, in each of which a setting has a value of its own."""

    outer: "Scope | None"
    division: Callable[[], Hashable]
    is_private: Callable[[], bool] = lambda: False  # whether values here must stay out of links

    @cached_property
    def chain(self) -> list["Scope"]:
        return [*self.outer.chain, self] if self.outer else [self]

    def place(self) -> Hashable:
        return tuple([scope.division() for scope in self.chain])


# One value for the visitor, even where settings are isolated.
VISIT = Scope(None, lambda: None)
# One value for all pages.
SHARED = Scope(VISIT, lambda: _store().isolation, lambda: is_isolated())
PAGE = Scope(SHARED, lambda: page())


class Rules(TypedDict, total=False):
    scope: Scope
    reset_by: Iterable["Setting[Any] | str"]
    outlasts_presets: bool


class Setting(Generic[Value]):
    """`parse` turns the stored text into a value, or raises ValueError to fall back on `default`.

    A change of any setting in `reset_by` restores the default. A name that ends in `*` declares a family.
    """

    def __init__(
        self, name: str, parse: Callable[[str], Value], default: Value, **rules: Unpack[Rules]
    ) -> None:
        self.name, self.parse, self.default = name, parse, default
        self.scope = rules.get("scope", PAGE)
        self.reset_by = frozenset(
            other if isinstance(other, str) else other.name for other in rules.get("reset_by", ())
        )
        self.outlasts_presets = rules.get("outlasts_presets", False)
        _declare(self)

    def of(self, member: object) -> Self:
        """One of a family: `Number("price*").of(3)` is the setting `price3`."""
        named = copy(self)
        named.name = self.name.removesuffix("*") + str(member)
        return named

    def get(self, default: Value | None = None) -> Value:
        """The value. Give a `default` where it depends on the data."""
        return self.read(self.parse, self.default if default is None else default)

    def read(self, parse: Callable[[str], Value], default: Value) -> Value:
        """The value, for when what is valid depends on the data. Reading a setting puts it in the link."""
        store = _store()
        if self.name in store.arriving:
            store.put(self, store.arriving.pop(self.name))
        try:
            text = store.values[self.slot()].text
            value = parse(text)
        except (LookupError, ValueError, OverflowError):
            store.in_use.pop(self.name, None)
            return default
        store.in_use[self.name] = self
        return value

    def is_set(self) -> bool:
        self.get()
        return self.name in _store().in_use

    def set(self, text: str | None) -> None:
        update({self.name: text})

    def slot(self) -> Hashable:
        """Where the value is stored at present. Pages may use one name for different settings."""
        return self.name, self.scope, self.reset_by, self.scope.place()


class Number(Setting[float]):
    def __init__(
        self,
        name: str,
        default: float = 0.0,
        low: float = -LARGEST,
        high: float = LARGEST,
        **rules: Unpack[Rules],
    ) -> None:
        super().__init__(name, lambda text: _bounded(float(text), low, high), default, **rules)

    def within(self, low: float, high: float, default: float | None = None) -> float:
        fallback = self.default if default is None else default
        return self.read(lambda text: _bounded(self.parse(text), low, high), fallback)


class Numbers(Setting[tuple[float, ...]]):
    """Numbers as `spell` writes them: exactly `count`, or any count in a range. Empty if unset."""

    def __init__(
        self,
        name: str,
        count: int | range,
        low: float = -LARGEST,
        high: float = LARGEST,
        **rules: Unpack[Rules],
    ) -> None:
        def parse(text: str) -> tuple[float, ...]:
            parts = text.split("_")
            if len(parts) not in (count if isinstance(count, range) else [count]):
                raise ValueError(text)
            return tuple(_bounded(float(part), low, high) for part in parts)

        super().__init__(name, parse, (), **rules)


class Flag(Setting[bool]):
    def __init__(self, name: str, default: bool = False, **rules: Unpack[Rules]) -> None:
        super().__init__(name, {"0": False, "1": True}.__getitem__, default, **rules)


class OneOf(Setting[str]):
    """One of `options`, by default the first. Where they depend on the data, give them to `among` instead."""

    def __init__(self, name: str, options: Sequence[str] = (), **rules: Unpack[Rules]) -> None:
        super().__init__(name, _member_of(options), options[0] if options else "", **rules)

    def among(self, options: Sequence[str], default: str | None = None) -> str:
        return self.read(_member_of(options), options[0] if default is None else default)


def _bounded(value: float, low: float, high: float) -> float:
    if not low <= value <= high:
        raise ValueError(value)
    return value


def _member_of(options: Sequence[str]) -> Callable[[str], str]:
    return lambda text: options[options.index(text)]


def spell(*values: float, digits: int = 15) -> str:
    return "_".join(spell_each(values, digits))


def spell_each(values: Iterable[float], digits: int = 15) -> list[str]:
    form = f"z.{digits}g"
    return [format(value, form).replace("+", "") for value in values]


_declared: dict[str, dict[Hashable, Setting[Any]]] = defaultdict(dict)


def _declare(setting: Setting[Any]) -> None:
    # A page's script declares its settings again on every run, so equal ones replace each other.
    namesakes = _declared[setting.name] | {(setting.scope, setting.reset_by): setting}
    if len(namesakes) > 1 and any(PAGE not in other.scope.chain for other in namesakes.values()):
        raise ValueError(f"{setting.name!r} is a setting of all pages, so no other can have its name")
    _declared[setting.name] = namesakes


def _named(name: str) -> list[Setting[Any]]:
    families = (key for key in list(_declared) if key.endswith("*") and name.startswith(key[:-1]))
    members = [family.of(name[len(key) - 1 :]) for key in families for family in _declared[key].values()]
    return [*_declared.get(name, {}).values(), *members]


@dataclass(frozen=True)
class _Stored:
    setting: Setting[Any]
    text: str


@dataclass
class _Store:
    values: dict[Hashable, _Stored] = field(default_factory=dict)
    page: str = ""
    isolation: str = ""
    starting: dict[str, Changes] = field(default_factory=dict)  # for each isolation
    # A link's parameters wait until they are read, since their places depend on one another.
    arriving: dict[str, str] = field(default_factory=dict)
    in_use: dict[str, Setting[Any]] = field(default_factory=dict)
    address: dict[str, str] = field(default_factory=dict)  # as last shown

    def copied(self) -> "_Store":
        return _Store(dict(self.values), self.page, self.isolation, dict(self.starting), address=self.address)

    def put(self, setting: Setting[Any], text: str | None) -> bool:
        """Whether this changed anything."""
        slot = setting.slot()
        before = self.values.pop(slot, None)
        if text is not None:
            self.values[slot] = _Stored(setting, str(text)[:_LONGEST_VALUE])
        if len(self.values) > _MOST_VALUES:
            del self.values[next(iter(self.values))]
        return (before and before.text) != text

    def put_all(self, changes: Changes) -> set[str]:
        """The names that changed. Outer scopes go first, as they decide the places of inner ones."""
        asked = [(setting, text) for name, text in changes.items() for setting in _named(name)]
        asked.sort(key=lambda pair: len(pair[0].scope.chain))
        return {setting.name for setting, text in asked if self.put(setting, text)}

    def clear(self, is_stale: Callable[[Setting[Any]], object]) -> None:
        """Restore the defaults of these settings, at their present places."""
        for slot in {stored.setting.slot() for stored in [*self.values.values()] if is_stale(stored.setting)}:
            self.values.pop(slot, None)


def _store() -> _Store:
    return visits.kept(_Store)


def arrive(parameters: Mapping[str, str]) -> None:
    """Take these parameters of a link during this run."""
    _store().arriving = dict(parameters)


def take_arriving(is_wanted: Callable[[str], bool]) -> dict[str, str]:
    """Parameters of the arriving link that stand for something other than settings."""
    arriving = _store().arriving
    return {name: arriving.pop(name) for name in list(arriving) if is_wanted(name)}


def open_page(name: str) -> None:
    store = _store()
    store.page, store.isolation, store.in_use = name, "", {}


def page() -> str:
    return _store().page


def isolate(name: str, starting: Changes) -> None:
    """Until the page runs again, keep all settings but those of scope VISIT apart under `name`.

    They begin as `starting`, which `reset_page` returns to, and they stay out of the link.
    """
    store = _store()
    store.isolation, is_new = name, name not in store.starting
    store.arriving = {
        key: text for key, text in store.arriving.items() if any(s.scope is VISIT for s in _named(key))
    }
    store.starting[name] = starting
    if is_new:
        store.put_all(starting)


def is_isolated() -> bool:
    return bool(_store().isolation)


def update(changes: Changes) -> None:
    """Set each named setting that is declared, and reset those that depend on one that changed."""
    store = _store()
    for name in changes:
        store.arriving.pop(name, None)
    changed = store.put_all(changes)
    store.clear(lambda setting: setting.reset_by & changed and setting.name not in changes)


def reset_page() -> None:
    """Back to this page's defaults, as before a preset."""
    store = _store()
    store.clear(lambda setting: PAGE in setting.scope.chain and not setting.outlasts_presets)
    store.put_all(store.starting.get(store.isolation, {}))


def link() -> dict[str, str]:
    """The settings behind the present picture, without the private ones."""
    store = _store()
    public = [
        setting
        for setting in [*store.in_use.values()]
        if not any(scope.is_private() for scope in setting.scope.chain)
    ]
    found = {setting.name: store.values.get(setting.slot()) for setting in public}
    return {name: stored.text for name, stored in found.items() if stored}


def show_link() -> None:
    """Bring the address bar up to date."""
    _store().address = address = link() | visits.parameters()
    if address != st.query_params.to_dict():
        st.query_params.from_dict(address)


def is_reload() -> bool:
    """Whether the address is the one last shown, which has nothing to add and may hold less."""
    return _store().address == st.query_params.to_dict()


def close_page() -> None:
    """Keep what the link said about other views of this page."""
    store = _store()
    unread, store.arriving = store.arriving, {}
    store.put_all(unread)
    show_link()
