"""Fixed data that some views show in place of the chosen data."""

from dataclasses import replace
from functools import cache

import numpy as np

from linreg_app.figures.variables import Selection, Variable
from linreg_app.tables.dataset import Dataset
from linreg_app.tables.examples import Recipe, example, generated
from linreg_app.texts import Texts
from linreg_app.ui.chosen import selection
from linreg_core.teaching.course import HOUSES

_KINDS = {
    "function": Recipe(rows=25, noise=0),
    "positive": Recipe(rows=80, seed=2, r=0.85),
    "weak": Recipe(rows=80, seed=3, r=0.35),
    "negative": Recipe(rows=80, seed=4, r=-0.85),
    "none": Recipe(rows=80, seed=5, r=0),
    "curved": Recipe(rows=80, seed=6, shape="curve", noise=0.75, r=0),
}


def _pair(t: Texts, data: Dataset, x: str = "x", y: str = "y") -> Selection:
    return selection(t, data, [x], y)


@cache
def kinds(t: Texts) -> dict[str, Selection]:
    return {
        t(f"correlation.gallery.kinds.{name}"): _pair(t, generated(recipe)) for name, recipe in _KINDS.items()
    }


@cache
def quartet(t: Texts) -> dict[str, Selection]:
    names = ("I", "II", "III", "IV")
    spans = {f"{axis}{i}": span for axis, span in (("x", (2.0, 20.0)), ("y", (2.0, 14.0))) for i in "1234"}
    return {
        name: _pair(t, replace(example("anscombe"), spans=spans), f"x{i}", f"y{i}")
        for i, name in enumerate(names, 1)
    }


@cache
def penguin_bills(t: Texts) -> tuple[Selection, dict[str, Selection]]:
    """All penguins together, and each species."""
    pooled = _pair(t, example("penguins"), "bill_length", "bill_depth")
    species = example("penguins").frame.loc[pooled.row_numbers, "species"].to_numpy()
    return pooled, {
        t(f"examples.penguins.species.{name}"): pooled.subset(np.flatnonzero(species == name))
        for name in np.unique(species)
    }


def mystery(t: Texts, seed: int, rows: int) -> Selection:
    """The scatter for a round of guess-the-r."""
    r = round(float(np.random.default_rng(seed).uniform(-0.97, 0.97)), 2)
    return _pair(t, generated(Recipe(rows=rows, seed=seed, r=r)))


def houses(t: Texts, prices: list[float]) -> Selection:
    *names, price = (t(f"fit.normal.columns.{name}") for name in ("area", "rooms", "commute", "age", "price"))
    features = tuple(map(Variable, names, HOUSES.T))
    return Selection(features, Variable(price, np.array(prices)), np.arange(1, len(HOUSES) + 1))
