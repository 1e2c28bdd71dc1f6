"""The Python and R scripts are run, and their numbers are held against the app's."""

import contextlib
import io
import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from linreg_app.analysis.steps import AddColumn, Filter, SetCell
from linreg_app.reporting.extras import extras_of
from linreg_app.reporting.script import ROWS_FILE, rows_file, script
from linreg_app.tables.examples import example
from tests.support.awkward_model import (
    FORMULA,
    GROUP,
    GROUP_TERM,
    PRICE,
    SIZE_TERM,
    awkward_frame,
    sales_frame,
    study_of,
)
from tests.support.browser import needed

SAVE_IN_R = """
save <- function(name, x) write.table(rbind(x), paste0(name, ".out"), row.names = FALSE, col.names = FALSE)
if (is.function(coefficients)) {
  coefficients <- cbind(coef(summary(fit)), confint(fit))
  r2 <- summary(fit)$r.squared
}
fits <- c(list(list(coefficients = coefficients, r2 = r2)), get0("groups"), get0("models"))
for (i in seq_along(fits)) {
  save(paste0("coefficients", i - 1), fits[[i]]$coefficients)
  save(paste0("r2_", i - 1), fits[[i]]$r2)
}
for (name in c("tests", "forecast", "calibration")) if (exists(name)) save(name, get(name))
"""


pytestmark = pytest.mark.filterwarnings("error")


def run_python(text, folder):
    """As a notebook does: with no __file__, and an output that cannot be reconfigured."""
    found = {}
    with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()):
        exec(text, found)
    if "coefficients" not in found:
        fit = found["fit"]
        table = np.column_stack([fit.params, fit.bse, fit.tvalues, fit.pvalues, fit.conf_int()])
        found |= {"coefficients": table, "r2": fit.rsquared}
    results = {name: found[name] for name in ("tests", "forecast", "calibration") if name in found}
    fits = [found, *(group for _, group in found.get("groups", ())), *found.get("models", {}).values()]
    for i, fit in enumerate(fits):
        results |= {f"coefficients{i}": fit["coefficients"], f"r2_{i}": fit["r2"]}
    return results


def run_r(text, folder, locale="C.UTF-8"):
    (folder / "script.R").write_bytes((text + SAVE_IN_R).encode())
    command = [needed(shutil.which("Rscript"), "Rscript"), "--default-packages=stats,utils", "script.R"]
    done = subprocess.run(command, cwd=folder, env=os.environ | {"LC_ALL": locale}, capture_output=True)
    assert (done.returncode, done.stderr.decode(errors="replace")) == (0, "")
    return {file.stem: pd.read_csv(file, sep=" ", header=None) for file in folder.glob("*.out")}


def numbers_of(study):
    extras, results = extras_of(study), {}
    others = [fit for found in (extras.groups, extras.comparison) if found for fit in found.fits]
    for i, fit in enumerate([study.fitted, *others]):
        table = [fit.estimates]
        if (found := fit.inference) and "t_values" not in found.undefined:
            table += [found.std_errors, found.t_values, found.p_values, found.lower, found.upper]
        table = np.column_stack(table)[1 - fit.design.intercept :]
        results |= {f"coefficients{i}": table[~np.isnan(table[:, 0])], f"r2_{i}": fit.model.r2}
    if extras.comparison:
        results["tests"] = [
            (found.r2_change, test.statistic, test.df, test.df_resid, test.p_value)
            for _, found in extras.comparison.tests.values()
            for test in [found.test]
        ]
    if extras.forecast:
        prediction = extras.forecast.prediction
        table = np.vstack([prediction.value, prediction.row_interval]).T
        results["forecast"] = table[:, ~np.isnan(table).all(axis=0)]
    if found := extras.calibration:
        results["calibration"] = [found.x] if found.reason else [found.x, found.lower, found.upper]
    assert extras.refusals == []
    return results


def run(study, kind, folder, **options):
    (folder / ROWS_FILE).write_bytes(rows_file(study))
    return {"python": run_python, "r": run_r}[kind](script(study, kind), folder, **options)


def assert_same(found, expected):
    assert found.keys() == expected.keys()
    for name, values in expected.items():
        theirs, ours = np.atleast_2d(found[name]).astype(float), np.atleast_2d(values)
        np.testing.assert_allclose(theirs, ours, rtol=2e-5, atol=1e-14 * (ours == 0).any(), err_msg=name)


AWKWARD, SALES = awkward_frame(), sales_frame()
STEPS = [Filter("b > 1.1"), AddColumn('"""\n#', "b * 2"), SetCell(3, "shop", "\\")]
WEIGHT = f"1 / {SIZE_TERM}"
KEPT = [
    {"formula": "y ~ b"},
    {"formula": "y ~ b + I(a * 900) + shop"},
    {"formula": "y ~ b + I(centre(b)**2) + log(a) + date", "errors": "hac:2"},
    {"formula": "y ~ b + I(b**2) + log(a) + date + year", "errors": "robust"},
    {"formula": "y ~ sqrt(b) + date", "method": "ridge", "weights": "b + 1"},
]
CASES = {
    "every term": (AWKWARD, FORMULA, {"without": (9, 30)}),
    "hc3, weights": (
        AWKWARD,
        FORMULA,
        {"errors": "robust", "weights": WEIGHT, "language": "zh", "level": 0.9},
    ),
    "ridge": (AWKWARD, FORMULA, {"method": "ridge", "weights": WEIGHT, "language": "zh"}),
    "lasso": (AWKWARD, FORMULA, {"method": "lasso"}),
    "elastic net": (AWKWARD, FORMULA, {"method": "elastic_net", "alpha": 0.05, "weights": WEIGHT}),
    "one term, lasso": (SALES, "y ~ date", {"method": "lasso", "alpha": 0.1, "forecast": 2}),
    "search": (AWKWARD, FORMULA, {"method": "forward", "size": 4, "errors": "hc1"}),
    "clusters": (SALES, "y ~ b + I(a**4)", {"errors": "cluster:shop", "weights": "b"}),
    "no intercept": (SALES, "y ~ shop + I(a / b) + `a / b` + lag(b) - 1", {"errors": "hc1"}),
    "one-row level": (SALES, "y ~ rare + b", {"errors": "robust", "weights": "b"}),
    "aliased": (SALES, "y ~ b + twice + a:year", {}),
    "cubic in years": (SALES, "y ~ year + I(year**2) + I(year**3)", {"errors": "robust"}),
    "mean": (SALES, "date ~ 1", {}),
    "exact": (SALES, "twice ~ b", {}),
    "constant target": (SALES.assign(y=2.0), "y ~ b", {}),
    "four rows": (SALES.head(4), "y ~ b", {}),
    "steps": (SALES, 'y ~ `"""\n#` + shop', {"steps": STEPS, "where": 'rare != "r"'}),
    "forecast": (SALES, "log(y) ~ date + month(date)", {"errors": "hac:3", "forecast": 30}),
    "weighted forecast": (
        SALES,
        "y ~ date + I(year(date)**2)",
        {"weights": "year(date) - 2010", "errors": "cluster:year", "forecast": 3},
    ),
    "unseen month": (SALES, "y ~ date + month(date)", {"where": "month(date) != 2", "forecast": 3}),
    "calibration": (SALES, "log(y) ~ log(b)", {"weights": "1 / b", "measured": (3.0, 3.2)}),
    "calibration through 0": (SALES, "y ~ b - 1", {"errors": "hc1", "measured": 3.0}),
    "groups": (AWKWARD, f"{PRICE} ~ {GROUP_TERM} + when + C(rooms)", {"by": GROUP, "errors": "hac:1"}),
    "unlike groups": (SALES, "y ~ b + rare", {"by": "shop", "language": "zh"}),
    "kept models": (SALES, "y ~ b + log(a)", {"kept": KEPT, "errors": "cluster:year"}),
}


@pytest.mark.parametrize("kind", ["python", "r"])
@pytest.mark.parametrize("case", CASES)
def test_the_script_gives_the_apps_numbers(case, kind, tmp_path):
    data, formula, options = CASES[case]
    study = study_of(data, formula, **options)
    assert_same(run(study, kind, tmp_path), numbers_of(study))


@pytest.mark.parametrize("kind", ["python", "r"])
def test_the_bootstrap_is_the_same_in_python_and_close_in_r(kind, tmp_path):
    study = study_of(SALES, "y ~ rare + b + year", errors="bootstrap", seed=2**32 - 1, weights="b")
    found, expected = run(study, kind, tmp_path), numbers_of(study)
    if kind == "python":
        assert_same(found, expected)
    table, ours = np.asarray(found["coefficients0"]), expected["coefficients0"]
    assert np.isnan(ours[:, 1]).sum() == 1
    np.testing.assert_allclose(table[:, 1], ours[:, 1], rtol=0.1)
    np.testing.assert_allclose(table[:, 4:] / ours[:, [1]], ours[:, 4:] / ours[:, [1]], atol=0.35)


@pytest.mark.parametrize("scale", [1, 3000])
def test_statsmodels_own_robust_f_test_is_shown_only_where_it_is_right(scale, tmp_path, capsys):
    study = study_of(SALES, f"y ~ b + I(a * {scale})", errors="robust")
    (tmp_path / ROWS_FILE).write_bytes(rows_file(study))
    with contextlib.chdir(tmp_path):
        exec(script(study), {})
    shown = re.findall(r"F-statistic: +(\S+)", capsys.readouterr().out)
    assert shown == [f"{study.inference.f_statistic:#.4g}"] * (scale == 1)


def test_r_matches_chinese_names_in_a_locale_that_has_none(tmp_path):
    study = study_of(AWKWARD, language="zh")
    assert_same(run(study, "r", tmp_path, locale="C"), numbers_of(study))


def test_python_runs_from_another_folder_on_a_western_console(tmp_path):
    study = study_of(AWKWARD, language="zh", method="forward")
    (tmp_path / ROWS_FILE).write_bytes(rows_file(study))
    (tmp_path / "script.py").write_bytes(script(study).encode())
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([sys.executable, tmp_path / "script.py"], env=env, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "乐观".encode("unicode_escape") in done.stdout


def test_the_rows_of_another_model_are_refused(tmp_path):
    (tmp_path / ROWS_FILE).write_bytes(rows_file(study_of(SALES, "y ~ b", where="b > 2")))
    with pytest.raises(AssertionError, match="another model"):
        run_python(script(study_of(SALES, "y ~ b")), tmp_path)


@pytest.mark.parametrize("kind", ["python", "r"])
def test_an_ordinary_script_is_short_and_names_what_it_cannot_do(kind):
    frame = example("penguins").frame
    text = script(study_of(frame, "body_mass ~ species + flipper_length", forecast=3), kind)
    assert len(text.splitlines()) < 45
    assert "Forecast: not included" in text
