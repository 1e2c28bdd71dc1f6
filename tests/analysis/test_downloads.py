"""From an awkward upload to a design, and from its model to files that reproduce it."""

import codecs
import csv
import io
import runpy

import numpy as np
import pandas as pd
import pytest

import linreg_app
from linreg_app.analysis.syntax import Name, spell
from linreg_app.figures.model.study import Study
from linreg_app.reporting.spreadsheet import to_csv
from linreg_app.tables.examples import example
from linreg_app.texts import Texts
from linreg_app.ui.model.downloads import FILES, makers

GROUP, SIZE, PRICE = 'a"b $a_b$', "=1+1", "价格"
LEVELS = ["<b>x</b>", "=cmd()", "'=cmd()", "None", "北京\\", '""");raise SystemExit#']
_GROUP, _SIZE = spell(Name(GROUP)), spell(Name(SIZE))
FORMULA = (
    f"log({PRICE}) ~ C({_GROUP}, 'None') + log({_SIZE}) + I(centre(log({_SIZE}))**2)"
    " + when + I(centre(when)**2)"
    f" + far + I(centre(far)**2) + I(centre(far)**3) + C(rooms) + Row + {_GROUP}:centre(log({_SIZE}))"
)


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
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
    path = tmp_path_factory.mktemp("data") / "a.csv"
    frame.to_csv(path, index=False, sep=";", decimal=",", date_format="%d.%m.%Y")
    return path


def files_of(data, formula=FORMULA, language="en", **options):
    study = Study(Texts(language), linreg_app.fit(data, formula, **options).fitted)
    return study, makers(study)


def run_script(made, folder):
    for key in ("rows", "script"):
        (folder / FILES[key][0]).write_bytes(made[key]())
    return runpy.run_path(str(folder / FILES["script"][0]))


@pytest.mark.parametrize(
    ("method", "robust", "language"),
    [("ols", False, "en"), ("ols", True, "zh"), ("ridge", False, "zh"), ("lasso", False, "en")],
)
def test_the_script_reproduces_the_fit(awkward, tmp_path, method, robust, language):
    study, made = files_of(
        awkward, FORMULA, language, method=method, errors="robust" if robust else "classical", without=(9, 30)
    )
    result = run_script(made, tmp_path)
    table = result["coefficients"].to_numpy()
    np.testing.assert_allclose(table[:, 0], study.model.theta, rtol=1e-6)
    assert result["r2"] == pytest.approx(study.model.r2, rel=1e-8)
    if found := study.inference:
        ours = np.column_stack([found.std_errors, found.t_values, found.p_values, found.lower, found.upper])
        np.testing.assert_allclose(table[:, 1:], ours, rtol=1e-5)


@pytest.mark.parametrize("features", ["1", "x1 + x2 + x4"])
def test_the_script_handles_no_features_and_aliased_ones(tmp_path, features):
    study, made = files_of(example("anscombe").frame, f"y1 ~ {features}")
    kept = np.append(0, study.model.active + 1)
    np.testing.assert_allclose(run_script(made, tmp_path)["coefficients"]["coef"], study.model.theta[kept])


def test_every_dropped_row_has_one_reason(awkward):
    design = files_of(awkward, without=(9, 30))[0].design
    assert [(drop.reason, drop.name, drop.rows.tolist()) for drop in design.dropped] == [
        ("by_hand", "", [9, 30]),
        ("missing", GROUP, [7]),
        ("missing", SIZE, [5]),
        ("not_positive", SIZE, [6]),
    ]
    assert design.rows == 145
    assert design.inputs[0].levels[design.inputs[0].reference] == "None"


@pytest.mark.parametrize("key", ["rows", "coefficients"])
def test_csv_opens_in_excel_and_runs_no_formula(awkward, key):
    file = files_of(awkward, language="zh")[1][key]()
    assert file.startswith(codecs.BOM_UTF8)
    cells = [cell for row in csv.reader(io.StringIO(file.decode("utf-8-sig"))) for cell in row]
    assert any("北京" in cell for cell in cells)
    assert not [cell for cell in cells if cell.startswith(("=", "+", "@"))]


def test_csv_marks_risky_text_and_leaves_negative_numbers():
    frame = pd.DataFrame({"@a": ["-x", " =1", "ok"], "b": [-1.5, np.nan, 0.1]})
    assert to_csv(frame).decode("utf-8-sig").splitlines() == [
        '"\'@a","b"',
        '"\'-x",-1.5',
        '"\' =1",',
        '"ok",0.1',
    ]


def test_the_rows_file_has_every_row_with_its_fit(awkward):
    study, made = files_of(awkward, f"{PRICE} ~ {_SIZE}", without=(9,))
    rows = pd.read_csv(io.BytesIO(made["rows"]()), index_col=0)
    used = rows.loc[study.design.row_numbers]
    np.testing.assert_allclose(used["Fitted"] + used["Residual"], used[PRICE])
    assert len(rows) == 150
    assert rows.loc[9, "Why left out"] == "left out by you"


def test_the_script_gives_no_robust_error_that_rests_on_one_row(tmp_path):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"g": [*"ab" * 15, "c"], "x": rng.normal(size=31), "y": rng.normal(size=31)})
    study, made = files_of(frame, "y ~ g + x", errors="robust")
    errors = run_script(made, tmp_path)["coefficients"]["std err"]
    np.testing.assert_allclose(errors, study.inference.std_errors)
    assert errors.isna().sum() == 1
