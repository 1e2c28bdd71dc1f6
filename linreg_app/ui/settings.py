"""Every choice that a visitor makes, as short strings that also form the page's link.

A visit starts from the link's parameters. After that the session leads and the link follows.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeVar

import streamlit as st

from linreg_app.tables.dataset import UPLOAD
from linreg_app.tables.examples import GENERATED, Recipe
from linreg_app.texts import LANGUAGES, Texts

Value = TypeVar("Value")

DATA_CHOICE = frozenset({"data", "x", "y"})
SHARED = frozenset({"lang", "present", *DATA_CHOICE, *Recipe._fields})  # the rest belong to one page
_MOST_SETTINGS = 1000
_LONGEST_VALUE = 20_000


@dataclass
class _Store:
    page: str = ""
    values: dict[tuple[str, str], str] = field(default_factory=dict)
    about_data: set[tuple[str, str]] = field(default_factory=set)
    shelves: dict[str, dict[tuple[str, str], str]] = field(default_factory=dict)
    in_use: dict[str, None] = field(default_factory=dict)  # an ordered set

    def key(self, name: str) -> tuple[str, str]:
        return "" if name in SHARED else self.page, name

    @property
    def source(self) -> str:
        return self.values.get(self.key("data"), "")

    def turn_to(self, source: str) -> None:
        """Shelve the settings about the present data, and take down those about `source`."""
        own = {*self.about_data, self.key("x"), self.key("y")} & self.values.keys()
        self.shelves[self.source] = {key: self.values.pop(key) for key in own}
        self.values |= self.shelves.pop(source, {})


def _store() -> _Store:
    return st.session_state.setdefault("settings", _Store())


def begin_visit() -> None:
    """Take the link's language, which is needed before the page is known."""
    if not page():
        update({"lang": st.query_params.get("lang")})


def open_page(page: str) -> None:
    store = _store()
    first_visit, store.page, store.in_use = not store.page, page, {}
    if first_visit:
        update(dict(islice(st.query_params.items(), _MOST_SETTINGS // 4)))


def page() -> str:
    return _store().page


def read(name: str, parse: Callable[[str], Value], default: Value, *, about_data: bool = False) -> Value:
    """The setting, or `default` if it is unset or `parse` raises ValueError.

    One that is `about_data` belongs to the chosen data set, and is forgotten when its x or y changes.
    """
    store = _store()
    if about_data:
        store.about_data.add(store.key(name))
    try:
        value = parse(store.values[store.key(name)])
    except (KeyError, ValueError, OverflowError):
        store.in_use.pop(name, None)
        return default
    store.in_use[name] = None
    return value


def choice(name: str, options: Sequence[str], default: str | None = None, *, about_data: bool = False) -> str:
    fallback = options[0] if default is None else default
    return read(name, lambda text: options[options.index(text)], fallback, about_data=about_data)


def flag(name: str, default: bool = False, *, about_data: bool = False) -> bool:
    return choice(name, ("0", "1"), str(int(default)), about_data=about_data) == "1"


def numbers(
    name: str, count: int, low: float = -1e100, high: float = 1e100, *, about_data: bool = False
) -> tuple[float, ...] | None:
    """`count` numbers from `low` to `high`, written by `spell`; None if unset or bad."""

    def parse(text: str) -> tuple[float, ...] | None:
        values = tuple(map(float, text.split("_")))
        if len(values) != count or not all(low <= value <= high for value in values):
            raise ValueError(text)
        return values

    return read(name, parse, None, about_data=about_data)


def number(name: str, default: float, low: float, high: float, *, about_data: bool = False) -> float:
    return (numbers(name, 1, low, high, about_data=about_data) or (default,))[0]


def spell(*values: float, digits: int = 15) -> str:
    return "_".join(f"{value:z.{digits}g}".replace("+", "") for value in values)


def update(changes: Mapping[str, str | None]) -> None:
    """Set each named setting; None restores its default."""
    store = _store()
    if "data" in changes:
        store.turn_to(changes["data"] or "")
    changed = {name for name, value in changes.items() if store.values.get(store.key(name)) != value}
    # A model has features of its own, so it outlasts a change of x.
    stale = {key for key in store.about_data if "y" in changed or ("x" in changed and key[0] != "model")}
    if changed & {"slope", "noise", "shape", "outliers"}:
        stale.add(store.key("r"))
    if changed & set(Recipe._fields) and store.source in ("", GENERATED):
        stale.add(("model", "without"))  # the same row numbers now mean other points
    for key in stale:
        store.values.pop(key, None)
    for name, value in changes.items():
        if value is None:
            store.values.pop(store.key(name), None)
        elif len(store.values) < _MOST_SETTINGS or store.key(name) in store.values:
            store.values[store.key(name)] = str(value)[:_LONGEST_VALUE]


def forget_upload() -> None:
    """For when another table arrives under the same name."""
    update({"data": None})
    _store().shelves.pop(UPLOAD, None)


def reset_page() -> None:
    """Back to the defaults of this page, on the same tab and from the same point of view."""
    store = _store()
    update(
        {name: None for page, name in store.values if page == store.page and name not in ("tab", "camera")}
    )


def link() -> dict[str, str]:
    """The settings behind the present picture, without any that would tell of an uploaded file."""
    store = _store()
    names = [name for name in store.in_use if store.key(name) in store.values]
    if store.source == UPLOAD:
        names = [
            name for name in names if name not in DATA_CHOICE and store.key(name) not in store.about_data
        ]
    return {name: store.values[store.key(name)] for name in names}


def show_link() -> None:
    if (parameters := link()) != st.query_params.to_dict():
        st.query_params.from_dict(parameters)


def texts() -> Texts:
    """The catalog of the chosen language, or of the browser's until one is chosen."""
    browser = (st.context.locale or "en")[:2].lower()
    return Texts(choice("lang", list(LANGUAGES), browser if browser in LANGUAGES else "en"))
