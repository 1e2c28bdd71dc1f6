"""From an awkward upload to a design, and from its model to CSV files."""

import codecs
import csv
import io

import numpy as np
import pandas as pd
import pytest

from linreg_app.reporting.spreadsheet import to_csv
from linreg_app.ui.model.downloads import FILES
from tests.support.awkward_model import GROUP, PRICE, SIZE, SIZE_TERM, awkward_frame, study_of


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    path = tmp_path_factory.mktemp("data") / "a.csv"
    awkward_frame().to_csv(path, index=False, sep=";", decimal=",", date_format="%d.%m.%Y")
    return path


def test_every_dropped_row_has_one_reason(awkward):
    design = study_of(awkward, without=(9, 30)).design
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
    file = FILES[key].make(study_of(awkward, language="zh"))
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
    study = study_of(awkward, f"{PRICE} ~ {SIZE_TERM}", without=(9,))
    rows = pd.read_csv(io.BytesIO(FILES["rows"].make(study)), index_col=0)
    used = rows.loc[study.design.row_numbers]
    np.testing.assert_allclose(used["Fitted"] + used["Residual"], used[PRICE])
    assert len(rows) == 150
    assert rows.loc[9, "Why left out"] == "left out by you"
