"""A model as the parameters of a link, and back. See docs/model.md."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from linreg_app.analysis import formula_edits as edits
from linreg_app.analysis.defaults import defaults_of
from linreg_app.analysis.design import level_name
from linreg_app.analysis.formula import Formula
from linreg_app.analysis.spec import ModelSpec
from linreg_app.tables.dataset import Dataset

_NOTHING = "-"  # an empty parameter would not survive in a link
_MOST_NAMED = 20
_PLAIN_NAME = re.compile(r"[A-Za-z]\w{0,15}", re.ASCII)
_LISTS = ("features", "categories", "logs", "squares", "cubes")

# Each parameter's field of the spec, and how it is read and written. The method comes before its options.
_OPTIONS: dict[str, tuple[str, Callable[[str], Any], Callable[[Any], str]]] = {
    "formula": ("formula", str, str),
    "where": ("where", str, str),
    "without": ("without", lambda text: tuple(map(int, _items(text))), lambda rows: ".".join(map(str, rows))),
    "weights": ("weights", str, str),
    "method": ("method", str, str),
    "errors": ("errors", str, str),
    "level": ("level", lambda text: round(float(text) / 100, 12), lambda level: f"{100 * level:.10g}"),
    "resample": ("seed", int, str),
    "rule": ("rule", str, str),
    "alpha": ("alpha", float, repr),
    "size": ("size", int, str),
    "by": ("by", str, str),
    "forecast": ("forecast", int, str),
    "measured": (
        "measured",
        lambda text: tuple(map(float, text.split("_"))),
        lambda readings: "_".join(map(repr, readings)),
    ),
}
WRITTEN = tuple(_OPTIONS)


def is_about_model(name: str) -> bool:
    return name in (*_OPTIONS, *_LISTS, "y", "interactions", "centred") or name.startswith("reference_")


def tokens(names: Sequence[str]) -> dict[str, str]:
    """In a parameter, a column is its name if that is short and plain, and otherwise its position."""
    few = len(names) <= _MOST_NAMED
    return {name: name if few and _PLAIN_NAME.fullmatch(name) else str(i) for i, name in enumerate(names)}


def to_link(spec: ModelSpec, usual: ModelSpec) -> dict[str, str | None]:
    """None for what is as in the `usual` model."""
    return {
        name: None if getattr(spec, field) == getattr(usual, field) else write(getattr(spec, field))
        for name, (field, _, write) in _OPTIONS.items()
    }


def from_link(parameters: Mapping[str, str], data: Dataset, usual: ModelSpec) -> ModelSpec:
    """A bad value falls back to the default, but for a formula or expression: the page names its fault."""
    spec = usual
    if not parameters.keys() <= _OPTIONS.keys():
        spec = replace(spec, formula=str(_listed_formula(parameters, data)))
    for name, (field, read, _) in _OPTIONS.items():
        with suppress(KeyError, ValueError):
            spec = replace(spec, **{field: read(parameters[name])})
    return replace(
        spec,
        without=tuple(
            row for row in dict.fromkeys(spec.without) if abs(row) < 2**31 and row in data.frame.index
        ),
    )


def _listed_formula(parameters: Mapping[str, str], data: Dataset) -> Formula:
    """From lists of columns, such as `features=a.b&squares=a`."""
    defaults, token_of = defaults_of(data), tokens(list(map(str, data.frame.columns)))
    names = {token: name for name, token in token_of.items()}
    target = parameters["y"] if parameters.get("y") in data.numeric else data.y
    formula, lists = defaults.formula(target), {}
    for key in _LISTS:
        with suppress(KeyError):
            lists[key] = [names[token] for token in _items(parameters[key])]
    if "features" in lists:
        features = [name for name in dict.fromkeys(lists["features"]) if name != target]
        formula = edits.with_features(replace(formula, terms=()), features, defaults.variable)
    undated = {
        key: [name for name in lists.get(key, []) if name not in data.origins]
        for key in ("categories", "logs")
    }
    formula = edits.with_logs(edits.with_categories(formula, undated["categories"]), undated["logs"])
    for key, power in (("squares", 2), ("cubes", 3)):
        formula = edits.with_powers(formula, lists.get(key, []), power)
    with suppress(KeyError):
        pairs = [{names[token] for token in item.split("-")} for item in _items(parameters["interactions"])]
        formula = edits.with_pairs(
            formula, (sorted(pair, key=list(token_of).index) for pair in pairs if len(pair) == 2)
        )
    for name, variable in edits.plain_variables(formula).items():
        level = parameters.get(f"reference_{token_of[name]}")
        if level and variable.is_category and level in map(level_name, data.frame[name].unique()):
            formula = edits.with_reference(formula, level, variable.expression)
    return edits.centred(formula, parameters.get("centred") != "0")


def _items(text: str) -> list[str]:
    return [] if text == _NOTHING else text.split(".")
