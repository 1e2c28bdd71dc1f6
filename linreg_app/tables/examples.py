"""The shipped examples and generated data. Both are shared between visitors."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from linreg_app.paths import ASSETS
from linreg_app.tables.dataset import Dataset
from linreg_core.teaching import synthetic

GENERATED = "generated"
# The x and y that each opens on.
EXAMPLES = {
    "houses": ("area", "price"),
    "engel": ("income", "food"),
    "galton": ("father", "height"),
    "saratoga": ("living_area", "price"),
    "penguins": ("flipper_length", "body_mass"),
    "diabetes": ("bmi", "progression"),
    "longley": ("gnp", "employed"),
    "anscombe": ("x1", "y1"),
}


class Recipe(NamedTuple):
    rows: int = 60
    slope: float = 1.5
    noise: float = 3.0
    shape: str = "line"
    outliers: int = 0
    seed: int = 1
    r: float | None = None  # if set, y is mixed anew to have exactly this correlation with x


@cache
def example(key: str) -> Dataset:
    frame = pd.read_csv(ASSETS / "examples" / f"{key}.csv")
    frame = frame.astype(dict.fromkeys(frame.select_dtypes("number"), float))
    frame.index += 1
    return Dataset(key, frame, *EXAMPLES[key])


@lru_cache(maxsize=32)
def generated(recipe: Recipe) -> Dataset:
    sample = synthetic.generate(*recipe[:-1])
    spans = {"x": (-5.5, 5.5)}
    if recipe.r is not None:
        middle, half_span = float(sample.y.mean()), 3.3 * float(sample.y.std())
        spans["y"] = (middle - half_span, middle + half_span)
        sample = synthetic.with_correlation(sample, recipe.r)
    features = ["x", *(f"x{i}" for i in range(2, sample.X.shape[1] + 1))]
    frame = pd.DataFrame(
        np.column_stack([sample.X, sample.y]),
        columns=[*features, "y"],
        index=pd.RangeIndex(1, recipe.rows + 1),
    )
    return Dataset(
        GENERATED, frame, "x", "y", truth=dict(zip(features, sample.truth, strict=True)), spans=spans
    )
