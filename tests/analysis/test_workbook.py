"""The workbook, read back by another library."""

import io
import tempfile
import zipfile
from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

import linreg_app
from linreg_app.analysis.steps import Filter
from linreg_app.reporting import workbook
from linreg_app.reporting.extras import extras_of
from linreg_app.reporting.xlsx import to_xlsx
from tests.support.awkward_model import GROUP, LEVELS, SIZE, awkward_frame, sales_frame, study_of


def cells_of(file):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(file))}


def table_of(rows, first):
    """The table whose header starts with `first`."""
    start = next(i for i, row in enumerate(rows) if row[: len(first)] == first)
    end = next((i for i in range(start, len(rows)) if rows[i][0] is None), len(rows))
    return pd.DataFrame(rows[start + 1 : end], columns=rows[start]).set_index(first[0])


def test_the_sheets_hold_the_models_numbers_and_words(monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", "/no such folder")
    study = study_of(awkward_frame(), steps=[Filter("id >= 2")], errors="robust")
    book = cells_of(workbook.workbook(study))
    assert list(book) == ["Summary", "Coefficients", "Term tests and VIF", "Checks", "Rows"]
    summary = [row[0] for row in book["Summary"]]
    assert f"Formula: {study.fitted.spec.formula}" in summary
    assert any("id >= 2" in text for text in filter(None, summary))
    assert table_of(book["Summary"], ("Measure",))["Value"]["R²"] == pytest.approx(study.model.r2, rel=1e-14)
    coefficients = table_of(book["Coefficients"], ("Term",))
    np.testing.assert_allclose(coefficients["Std. error"], study.inference.std_errors, rtol=1e-14)
    terms = table_of(book["Term tests and VIF"], ("Term",))
    np.testing.assert_allclose(terms["F"], [test.statistic for test in study.fitted.term_tests])
    np.testing.assert_allclose(terms["VIF"], [found.vif for found in study.checks.inflations])
    rows = table_of(book["Rows"], ("Row_",))
    assert set(rows[GROUP].dropna()) == set(LEVELS)
    assert rows["when"].tolist() == study.fitted.data.frame["when"].tolist()
    np.testing.assert_allclose(rows[SIZE], study.fitted.data.frame[SIZE], rtol=1e-14)


def test_text_is_never_a_formula_a_link_or_markup():
    texts = ["=1+1", "{=1+1}", "https://example.org", "007", "<r><t>a</t></r>", "<r>&</r>", "'a", "_x0041_"]
    file = to_xlsx({"a": [pd.DataFrame({"=A1": texts}), texts]})
    parts = zipfile.ZipFile(io.BytesIO(file))
    assert b"<f" not in parts.read("xl/worksheets/sheet1.xml")
    assert b"hyperlink" not in parts.read("xl/worksheets/sheet1.xml")
    rows = (
        CalamineWorkbook.from_filelike(io.BytesIO(file))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    assert [row[0] for row in rows] == ["=A1", *texts, "", *texts]


def test_a_date_that_excel_lacks_is_text_and_a_gap_is_empty():
    dates = pd.to_datetime(["1851-05-01 00:00", "2020-01-02 03:04", None])
    rows = cells_of(to_xlsx({"a": [pd.DataFrame({"when": dates, "x": [np.inf, np.nan, 1]})]}))["a"]
    assert rows[1:] == [("1851-05-01 00:00:00", None), (datetime(2020, 1, 2, 3, 4), None), (None, 1)]


def test_what_the_model_asks_for_gets_its_sheet():
    kept = [{"formula": "y ~ date + b"}, {"formula": "y ~ date + b", "method": "lasso"}]
    study = study_of(sales_frame(), "y ~ date", kept=kept, by="rare", forecast=2, measured=3)
    book, extras = cells_of(workbook.workbook(study)), extras_of(study)
    assert list(book)[5:] == ["Comparison", "Groups", "Forecast"]
    assert book["Summary"][-1][0].startswith("Calibration: not included")
    joint = table_of(book["Comparison"], ("Model", "Rows used"))["Joint F test"]
    assert joint["Model 2"] == pytest.approx(extras.comparison.tests[1][1].test.statistic)
    groups = table_of(book["Groups"], ("Group", "Term"))
    np.testing.assert_allclose(groups["Coefficient"]["q"], extras.groups.fits[1].model.theta)
    ahead = table_of(book["Forecast"], ("date",))
    assert ahead.index[0] == datetime(2020, 1, 1)
    np.testing.assert_allclose(ahead["Prediction"], extras.forecast.prediction.value)


def test_a_calibration_from_python_in_chinese():
    model = linreg_app.fit(sales_frame(), "log(y) ~ b", measured=[12, 13])
    values = [row[1] for row in cells_of(model.workbook("zh"))["校准"][3:]]
    np.testing.assert_allclose(values, [12, 13, *model.calibrate([12, 13])])


def test_past_the_limit_the_workbook_says_where_the_rows_are():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30_000, 2)), columns=["x", "y"])
    ((sentence, *_),) = cells_of(linreg_app.fit(frame, "y ~ x").workbook())["Rows"]
    assert "250,000 cells" in sentence
    assert "model_rows.csv" in sentence
