"""The model page in Chromium: refitting by a click, a second file, and the downloads."""

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from linreg_app.tables.examples import example
from linreg_core import fit_ols
from tests.support.browser import as_number

NAMES = ["<b>x</b>", "$a_b$", "![](u)", "=1+1", 'a"b']
LEVELS = ["<img src=u onerror=alert(1)>", "</script>", "**b**"]
ACTED_ON = "main :is(b, img, .katex), [data-testid=stMain] :is(b, img, .katex)"


def download(explorer, label, folder):
    with explorer.page.expect_download() as event:
        explorer.page.get_by_role("button", name=label).click()
    path = folder / event.value.suggested_filename
    event.value.save_as(path)
    return path


def test_a_click_on_a_point_refits_without_it_and_undo_restores_it(explorer):
    engel = example("engel").frame
    fit = fit_ols(engel["income"], engel["food"])
    expect(explorer.open("/model?data=engel&tab=checks").chart).to_have_attribute(
        "data-drawn", re.compile("."), timeout=30_000
    )
    explorer.click("shape", fit.fitted[58], fit.residuals[58])
    assert "Without row 59" in explorer.caption()
    explorer.press("Refit without row 138")
    assert "without=59.138" in explorer.page.url
    assert explorer.tab("Summary").stat("Rows used") == 233
    explorer.page.get_by_role("button", name="Undo").click()
    assert explorer.settle().stat("Rows used") == 234


def test_a_series_goes_from_its_checks_to_a_forecast_that_outlasts_a_reload(explorer):
    months = pd.date_range("2015-01-01", periods=72, freq="MS")
    sales = 100 + np.arange(72) + 30 * (months.month == 12) + np.random.default_rng(0).normal(size=72)
    explorer.open("/data").upload(
        pd.DataFrame({"month": months, "sales": sales}).to_csv(index=False).encode()
    )
    assert "Season" in explorer.go("Model").caption()
    explorer.tab("Checks").press("Add month terms").tab("Predict")
    expect(explorer.page.get_by_label("Formula")).to_have_value("sales ~ month + month(month)")
    explorer.page.get_by_text("Forecast", exact=True).click()
    explorer.settle().page.reload()
    december = explorer.settle().chart.get_by_role("row", name="2021-12-01")
    assert as_number(december.locator("td").nth(1).inner_text()) == pytest.approx(213, abs=2)


def test_a_double_click_makes_one_step_and_one_copy(explorer):
    page = explorer.open("/model?data=saratoga&tab=prepare").page
    page.get_by_text("Add a column").click()
    explorer.settle().page.get_by_label("Its name").fill("per room")
    page.get_by_role("button", name="Add this step").dblclick()
    expect(explorer.settle().page.get_by_role("columnheader", name="per room")).to_have_count(1)
    expect(page.get_by_role("alert")).to_have_count(0)
    explorer.tab("Compare").page.get_by_role("button", name="Keep this model").dblclick()
    expect(explorer.settle().chart.get_by_role("columnheader")).to_have_text(["Term", "Model 1", "Model 2"])


def test_a_second_file_is_predicted_with_its_troubles_named(explorer, tmp_path):
    explorer.open("/model?data=penguins&features=species.flipper_length&tab=predict")
    page = explorer.page.get_by_test_id("stMain")
    expect(explorer.upload(b"species,other\nGentoo,1\n") and page).to_contain_text("lacks columns")
    expect(explorer.upload(b"\n") and page).to_contain_text("could not be read")
    explorer.upload(b"species;flipper_length\nGentoo;1,234\nAdelie;2,100\n".replace(b";", b"\t"))
    expect(page).to_contain_text("needs an answer")
    explorer.page.locator(".st-key-second-answer-0 button").click()
    expect(page).to_contain_text("2 of 2 rows predicted")
    explorer.upload(b"species,flipper_length\nGentoo,215\nEmperor,200\nAdelie,400\nAdelie,oops\nAdelie,190\n")
    for words in ("3 of 5 rows predicted", "New: “Emperor”. See row 3", "Extrapolation", "oops"):
        expect(page).to_contain_text(words)
    rows = pd.read_csv(download(explorer, "Predictions (CSV)", tmp_path))
    assert rows["Prediction"].notna().tolist() == [True, False, True, False, True]
    assert rows["95% prediction lower"][0] < rows["95% confidence lower"][0] < rows["Prediction"][0]


def test_hostile_names_stay_text_in_the_page_and_in_the_offline_report(explorer, new_visitor, tmp_path):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(60, 5)), columns=NAMES).assign(**{NAMES[2]: rng.choice(LEVELS, 60)})
    explorer.open("/").upload(frame.to_csv(index=False).encode(), "<b>f</b>.csv").go("Model")
    for name in NAMES:
        expect(explorer.chart).to_contain_text(name)
    for tab in ("Summary", "What it says", "Checks", "Details", "Predict", "Compare", "Prepare", "Download"):
        assert explorer.tab(tab).page.locator(ACTED_ON).count() == 0
    assert len(pd.read_csv(download(explorer, "Rows (CSV)", tmp_path))) == 60
    assert len(pd.read_csv(download(explorer, "Coefficients (CSV)", tmp_path))) == 6
    assert "statsmodels" in download(explorer, "Python script", tmp_path).read_text(encoding="utf-8")
    address = download(explorer, "Report (HTML)", tmp_path).as_uri()

    reader = new_visitor(offline=True).page
    reader.goto(address)
    expect(reader.locator("[data-drawn]")).to_have_count(
        reader.locator("[data-scene]").count(), timeout=30_000
    )
    assert reader.locator(".lx-stage canvas").count() > 0
    assert reader.locator(ACTED_ON).count() == 0
    without_script = new_visitor(offline=True, java_script_enabled=False).page
    without_script.goto(address)
    text = without_script.locator("main").inner_text()
    assert all(words in text for words in (*NAMES, *LEVELS, "Std. error", "Normality"))
