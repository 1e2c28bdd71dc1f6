"""Files that strain a view."""

import numpy as np
import pandas as pd

HOSTILE_NAMES = [
    "<b>x</b>",
    "$a_b$",
    "![](u)",
    "=1+1",
    'a"b',
    "<img src=//elsewhere.invalid/a onerror=alert(1)>",
]


def csv(**columns):
    return pd.DataFrame(columns).to_csv(index=False).encode()


def linear(rows, features, names=None):
    generator = np.random.default_rng(0)
    X = generator.normal(size=(rows, features))
    y = 3 + 2 * X[:, 0] - X[:, -1] + generator.normal(size=rows)
    names = names or [*(f"f{i}" for i in range(features)), "y"]
    return pd.DataFrame(np.column_stack([X, y]).round(5), columns=names).to_csv(index=False).encode()


_i = np.arange(30.0)
_wobble = np.sin(_i * 7).round(3)
AWKWARD = {
    "two rows": csv(a=[1.5, 2.5], b=[4, 1], y=[3, 7]),
    "five rows": csv(a=[1.5, 2, 4, 4, 9], b=[4, 1, 0, 2, 2], y=[3, 7, 1, 8, 2]),
    "constant x": csv(a=np.full(30, 0.1), y=_wobble),
    "constant y": csv(a=_wobble, y=np.full(30, 0.1)),
    "exact line": csv(a=_wobble, b=_i**2, y=2 * _wobble + 1),
    "copied column": csv(a=_wobble, b=_wobble, y=_i / 9 + _wobble),
    "two values of x": csv(a=_i % 2, b=_i % 3, y=_wobble),
    "missing values": csv(
        a=np.where(_i % 4, _i / 3, np.nan), b=np.where(_i % 5, _wobble, np.nan), y=_i + _wobble
    ),
    "dates": csv(day=pd.date_range("2024-01-01", periods=30, freq="7D"), b=np.cos(_i), y=_i + _wobble),
    "near 1e12": csv(a=1.7e12 + 1.5 * _i, b=-3e12 + _wobble, y=1e12 + _i + 4 * _wobble),
    "tiny values": csv(a=1e-9 * _wobble, b=1e-12 * _i, y=1e-15 * (_i + _wobble)),
    "huge values": csv(a=1e200 * _wobble, b=1e200 * np.cos(_i), y=1e200 * _i),
    "one number column": csv(name=list("abcabc"), y=[3, 1, 4, 1, 5, 9]),
    "only text": csv(name=list("abcabc"), kind=list("xyzzyx")),
    "200 features": linear(60, 200),
    "many rows": linear(20_000, 3),
    "hostile names": linear(30, 5, HOSTILE_NAMES),
}
