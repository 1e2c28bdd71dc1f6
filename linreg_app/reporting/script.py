"""A Python script that fits the same model to the downloaded rows, in statsmodels or scikit-learn.

A user's words enter it only through `repr`, so they stay string literals.
"""

from string import Template

from linreg_app.figures.model.study import Study
from linreg_app.paths import ASSETS
from linreg_app.reporting.spreadsheet import defuse, distinct
from linreg_app.tables.dataset import Dataset
from linreg_app.texts import catalog
from linreg_core import sklearn_alpha
from linreg_core.stats.design import Design, Factor, Input
from linreg_core.stats.penalized import Penalized

ROWS_FILE = "model_rows.csv"


def script(study: Study) -> str:
    t, data, model, names, spec = study.t, study.fitted.data, study.model, study.names, study.fitted.spec
    robust, level = spec.errors == "robust", spec.level
    design = model.design
    intercept, *names = distinct([t("model.intercept"), *names])
    kept = range(len(names)) if isinstance(model, Penalized) else model.active
    lines = [f"        {names[j]!r}: {_column(data, design, j)},\n" for j in kept]
    fields: dict[str, object] = {
        key.removeprefix("model.script."): text
        for key, text in catalog(t.language).items()
        if key.startswith("model.script.")
    }
    fields |= {
        "file": repr(ROWS_FILE),
        "y": _factor(data, design.target, Factor(0)),
        "columns": "".join(lines),
        "intercept": repr(intercept),
    }
    if isinstance(model, Penalized):
        alpha = sklearn_alpha(model.penalty, model.alpha, design.rows)
        options = 'solver="svd"' if model.penalty == "ridge" else "tol=1e-12, max_iter=1_000_000"
        fields |= {
            "imports": f"from sklearn.linear_model import {model.penalty.title()}\n"
            "from sklearn.preprocessing import StandardScaler",
            "estimator": f"{model.penalty.title()}(alpha={alpha!r}, {options})",
            "about_alpha": t(f"model.alpha_for.{model.penalty}", alpha=repr(model.alpha)),
        }
    else:
        fields |= {
            "imports": "import statsmodels.api as sm",
            "covariance": repr("HC3" if robust else "nonrobust"),
            "miss": f"{1 - level:.3g}",
        }
    parts = ("rows", "penalized" if isinstance(model, Penalized) else "least_squares")
    texts = ((ASSETS / "model" / f"script_{part}.txt").read_text(encoding="utf-8") for part in parts)
    return Template("\n".join(texts)).substitute(fields)


def _column(data: Dataset, design: Design, j: int) -> str:
    return " * ".join(_factor(data, design.inputs[factor.input], factor) for factor in design.columns[j])


def _factor(data: Dataset, variable: Input, factor: Factor) -> str:
    column = f"rows[{defuse(variable.name)!r}]"
    if variable.origin is not None:
        code = f"((pd.to_datetime({column}) - pd.Timestamp('{variable.origin}')) / pd.Timedelta(days=1))"
    else:
        code = f"{column}.astype(float)"
    if factor.level is not None:
        level = variable.levels[factor.level]
        is_number = variable.name in data.numeric or variable.name not in data.frame
        return f"({code} == {float(level)!r})" if is_number else f"({column} == {defuse(level)!r})"
    if variable.log:
        code = f"np.log({code} / {factor.centre!r})" if factor.centre else f"np.log({code})"
    elif factor.centre:
        code = f"({code} - {factor.centre!r})"
    return code if factor.power == 1 else f"{code} ** {factor.power}"
