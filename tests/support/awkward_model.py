"""Tables with awkward names and every kind of column, and a model with every kind of term."""

import numpy as np
import pandas as pd

import linreg_app
from linreg_app.analysis.fitting import check_spec, fit_spec
from linreg_app.analysis.spec import ModelSpec
from linreg_app.analysis.syntax import Name, spell
from linreg_app.figures.model.study import Study
from linreg_app.texts import Texts

GROUP, SIZE, PRICE = 'a"b $a_b$', "=1+1", "价格"
LEVELS = ["<b>x</b>", "=cmd()", "'=cmd()", "None", "北京\\", '""");raise SystemExit#']
GROUP_TERM, SIZE_TERM = spell(Name(GROUP)), spell(Name(SIZE))
FORMULA = (
    f"log({PRICE}) ~ C({GROUP_TERM}, 'None') + log({SIZE_TERM}) + I(centre(log({SIZE_TERM}))**2)"
    " + when + I(centre(when)**2)"
    f" + far + I(centre(far)**2) + I(centre(far)**3) + C(rooms) + Row + {GROUP_TERM}:centre(log({SIZE_TERM}))"
)


def awkward_frame():
    rng, m = np.random.default_rng(1), 150
    size, days, far = rng.lognormal(size=m), rng.integers(900, size=m), rng.normal(size=m)
    frame = pd.DataFrame(
        {
            "id": np.arange(m),
            GROUP: rng.choice(LEVELS, m),
            SIZE: size,
            "when": np.datetime64("2020-01-13") + days,
            "far": 1e12 + 1e4 * far,
            "rooms": rng.choice([1, 2.5, 4], m),
            "Row": rng.normal(size=m),
            PRICE: size**0.7 * np.exp(days / 900 + 0.2 * far + 0.2 * rng.normal(size=m)),
        }
    )
    frame.loc[3, SIZE], frame.loc[4, SIZE], frame.loc[5, GROUP] = np.nan, -1, None
    return frame


def sales_frame():
    """Monthly and out of order, with a level that has one row."""
    rng, m = np.random.default_rng(2), 60
    frame = pd.DataFrame(
        {
            "date": pd.date_range("2015-01-01", periods=m, freq="MS"),
            "year": 2000.0 + np.arange(m) % 5,
            "a": rng.integers(50_000, 90_000, m).astype(float),
            "b": rng.uniform(1, 3, m),
            "shop": rng.choice(["01", "1", "NA", " x\r\ny\u202e"], m),
            "rare": [*"pq" * 29, "p", "r"],
        }
    )
    frame["y"] = np.exp(np.arange(m) / 50 + frame["b"] + np.cumsum(rng.normal(size=m)) / 20)
    frame["twice"], frame["a / b"] = 2 * frame["b"], rng.normal(size=m)
    frame.loc[[4, 9], "a"] = np.nan
    return frame.sample(frac=1, random_state=0).reset_index(drop=True)


def study_of(data, formula=FORMULA, language="en", kept=(), **options):
    """`kept` lists the options of further models of the same table."""
    fitted = linreg_app.fit(data, formula, **options).fitted
    specs = [fitted.spec, *(check_spec(fitted.source, ModelSpec(**other)) for other in kept)]
    return Study(Texts(language), fit_spec(fitted.source.with_models(specs, 0), fitted.spec))
