"""From an awkward upload to a design, and from its model to files that reproduce it."""

import codecs
import csv
import io
import runpy

import numpy as np
import pandas as pd
import pytest

from linreg_app.figures.model.study import Study
from linreg_app.memo import Memo
from linreg_app.tables import ReadOptions, read_table
from linreg_app.tables.dataset import Dataset
from linreg_app.tables.examples import example
from linreg_app.tables.model import limits, new_rows
from linreg_app.tables.model.columns import Columns
from linreg_app.tables.model.spreadsheet import to_csv
from linreg_app.tables.model.terms import Terms, build_design
from linreg_app.texts import Texts
from linreg_app.ui.model.downloads import FILES, makers
from linreg_core.stats.checks import Checks
from linreg_core.stats.design import Design
from linreg_core.stats.model import Model
from linreg_core.stats.prediction import UNSEEN

GROUP, SIZE, PRICE = 'a"b $a_b$', "=1+1", "价格"
LEVELS = ["<b>x</b>", "=cmd()", "'=cmd()", "None", "北京\\", '""");raise SystemExit#']
AWKWARD_TERMS = Terms(
    PRICE,
    (GROUP, SIZE, "when", "far", "rooms", "Row"),
    categories=(GROUP, "rooms"),
    references=((GROUP, "None"),),
    logs=(PRICE, SIZE),
    squares=("when", SIZE),
    cubes=("far",),
    interactions=((GROUP, SIZE),),
    without=(9, 30),
)


def dataset(frame, **spelling):
    return Dataset.from_table(read_table(frame.to_csv(index=False, **spelling).encode(), "a.csv"), "a.csv")


@pytest.fixture(scope="module")
def awkward():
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
    return dataset(frame, sep=";", decimal=",", date_format="%d.%m.%Y")


def files_of(data, terms, method="ols", robust=False, language="en"):
    model = Model(build_design(Columns(data), terms), method)
    labels = {name: name for name in data.frame.columns}
    study = Study(Texts(language), Checks(model), Memo(), data.key, "a.csv", labels, robust)
    return study, makers(study, data)


def run_script(made, folder):
    for key in ("rows", "script"):
        (folder / FILES[key][0]).write_bytes(made[key]())
    return runpy.run_path(str(folder / FILES["script"][0]))


@pytest.mark.parametrize(
    ("method", "robust", "language"),
    [("ols", False, "en"), ("ols", True, "zh"), ("ridge", False, "zh"), ("lasso", False, "en")],
)
def test_the_script_reproduces_the_fit(awkward, tmp_path, method, robust, language):
    study, made = files_of(awkward, AWKWARD_TERMS, method, robust, language)
    result = run_script(made, tmp_path)
    table = result["coefficients"].to_numpy()
    np.testing.assert_allclose(table[:, 0], study.model.theta, rtol=1e-6)
    assert result["r2"] == pytest.approx(study.model.r2, rel=1e-8)
    if found := study.inference:
        ours = np.column_stack([found.std_errors, found.t_values, found.p_values, found.lower, found.upper])
        np.testing.assert_allclose(table[:, 1:], ours, rtol=1e-5)


@pytest.mark.parametrize("features", [(), ("x1", "x2", "x4")])
def test_the_script_handles_no_features_and_aliased_ones(tmp_path, features):
    study, made = files_of(example("anscombe"), Terms("y1", features))
    kept = np.append(0, study.model.active + 1)
    np.testing.assert_allclose(run_script(made, tmp_path)["coefficients"]["coef"], study.model.theta[kept])


def test_every_dropped_row_has_one_reason(awkward):
    design = build_design(Columns(awkward), AWKWARD_TERMS)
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
    file = files_of(awkward, AWKWARD_TERMS, language="zh")[1][key]()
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
    study, made = files_of(awkward, Terms(PRICE, (SIZE,), without=(9,)))
    rows = pd.read_csv(io.BytesIO(made["rows"]()), index_col=0)
    used = rows.loc[study.design.row_numbers]
    np.testing.assert_allclose(used["Fitted"] + used["Residual"], used[PRICE])
    assert len(rows) == 150
    assert rows.loc[9, "Why left out"] == "left out by you"


def test_defaults_skip_ids_constants_sparse_columns_and_free_text():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "customer_id": np.arange(100),
            "comment": [f"note {i % 60}" for i in range(100)],
            "same": 1,
            "sparse": np.where(np.arange(100) < 60, rng.normal(size=100), np.nan),
            "group": rng.choice(["a", "b"], 100),
            "x": rng.normal(size=100),
            "y": rng.normal(size=100),
        }
    )
    assert Columns(dataset(frame)).default_features("y") == ("group", "x")


def test_defaults_leave_rows_to_spare():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(10, 30))).add_prefix("v")
    assert len(Columns(dataset(frame)).default_features("v29")) == 5


@pytest.mark.parametrize(
    ("terms", "code"),
    [
        (Terms("y", ("many",), ("many",)), "too_many_levels"),
        (Terms("y", ("a", "b"), ("a", "b"), interactions=(("a", "b"),)), "too_many_terms"),
        (Terms("y", ("a",), ("a",)), "too_many_cells"),
        (Terms("y", ("below",), logs=("below",)), "no_rows.not_positive"),
    ],
)
def test_limits_are_refused_by_name_before_a_matrix_is_built(monkeypatch, terms, code):
    monkeypatch.setattr(limits, "MAX_CELLS", 10_000)
    monkeypatch.delattr(Design, "matrix")
    rows = np.arange(500.0)
    frame = pd.DataFrame({"y": rows, "many": rows, "a": rows % 50, "b": rows % 41, "below": -rows})
    with pytest.raises(limits.ModelError) as refusal:
        build_design(Columns(Dataset("upload", frame, "a", "y")), terms)
    assert refusal.value.code == code
    assert refusal.value.words(Texts("zh"))


def test_a_second_file_is_read_with_the_types_and_date_origin_of_the_first():
    first = pd.DataFrame(
        {"Grade": ["1", "2", "x", "y", "z"] * 2, "day": pd.date_range("2024-01-01", periods=10)}
    )
    data = dataset(first.assign(y=np.arange(10) ** 2))
    design = build_design(Columns(data), Terms("y", ("Grade", "day"), ("Grade",)))
    table = new_rows.read_like(data, b"day,grade\n2024-01-21,2\n2024-01-02,7\n", "b.csv", ReadOptions())
    columns = new_rows.input_columns(Texts(), data, design, table)
    values = [new_rows.input_values(*pair).tolist() for pair in zip(design.inputs, columns, strict=True)]
    assert values == [[1, UNSEEN], [20, 1]]


def test_the_script_gives_no_robust_error_that_rests_on_one_row(tmp_path):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"g": [*"ab" * 15, "c"], "x": rng.normal(size=31), "y": rng.normal(size=31)})
    study, made = files_of(dataset(frame), Terms("y", ("g", "x"), ("g",)), robust=True)
    errors = run_script(made, tmp_path)["coefficients"]["std err"]
    np.testing.assert_allclose(errors, study.inference.std_errors)
    assert errors.isna().sum() == 1
