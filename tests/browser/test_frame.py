"""What stands around a picture: typed values, definitions, code, teachers' links and downloads."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import Explorer

MOVING_PIXELS = "stage => stage.panel.still.toDataURL() + stage.panel.moving.toDataURL()"


def address_of(explorer):
    return {name: value for name, (value,) in parse_qs(urlsplit(explorer.page.url).query).items()}


def test_a_typed_value_is_used_exactly_and_a_bad_one_is_refused(explorer):
    explorer.open("/descent?tab=course&step=1").type_value("rate1", "0,123456789")
    assert address_of(explorer)["rate1"] == "0.123456789"
    assert explorer.stat("Loss J") == pytest.approx((1 - 2 * 0.123456789) ** 2, rel=1e-3)
    for bad in ("abc", "1e9"):
        box = explorer.type_value("rate1", bad).chart.locator(".lx-number:focus")
        assert box.evaluate("box => box.validationMessage").startswith("Type a number from")
        box.press("Escape")
    assert address_of(explorer.settle())["rate1"] == "0.123456789"


def test_a_typed_value_joins_a_slider_that_the_browser_answers(explorer):
    slider = explorer.open("/regularization?data=diabetes").slider("alpha")
    last = int(slider.get_attribute("max"))
    explorer.type_value("alpha", "0.7654")
    assert (slider.get_attribute("aria-valuetext"), slider.get_attribute("max")) == ("0.7654", str(last + 1))
    assert explorer.slide("alpha", last + 1).stat("Zeros: Lasso") == 10
    assert slider.input_value() == slider.get_attribute("max") == str(last)


def test_a_textbooks_start_and_rate_are_typed(explorer):
    explorer.open("/descent?data=typed&xs=1_2_3&ys=2_4_7")
    for box in explorer.slider("theta").all():
        box.fill("0")
        box.press("Enter")
    explorer.settle().type_value("rate", "0.01").press("Step forward")
    assert "(0.04333, 0.1033)" in explorer.chart.locator(".lx-stats").inner_text()
    assert address_of(explorer).items() >= {"theta": "0_0", "lr": "0.01"}.items()


def test_a_symbol_is_defined_on_a_click_and_by_keyboard(explorer):
    page = explorer.open("/correlation").page
    sigma, definition = page.locator("math .lx-term", has_text="σ").first, page.locator(".lx-definition")
    sigma.click()
    expect(definition).to_contain_text("standard deviation", ignore_case=True)
    page.keyboard.press("Escape")
    expect(definition).to_be_hidden()
    page.locator(".lx-formula math").first.press("Enter")
    expect(definition).to_contain_text("standard deviation", ignore_case=True)
    expect(definition).to_contain_text("covariance", ignore_case=True)
    expect(definition).to_be_in_viewport(ratio=1)


def test_a_first_page_has_asked_for_all_its_scripts_before_streamlit_connects(explorer):
    page = explorer.open("/").page
    fetched = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    connecting = next(i for i, name in enumerate(fetched) if "_stcore" in name)
    scripts = [i for i, name in enumerate(fetched) if name.endswith(".js")]
    assert 0 < len(scripts) <= 12 and max(scripts) < connecting


def test_a_teachers_link_asks_in_plain_text_and_hides_the_answers(explorer):
    question = "<b>Is J</b> **below** 3 & [[loss]]?"
    explorer.open("/descent?tab=course&step=2").press("Share with a question")
    form = explorer.chart.get_by_role("dialog")
    form.get_by_label("Question for your students").fill(question)
    form.get_by_label("Hide the answers").check()
    form.get_by_label("Hide the controls").check()
    explorer.page.goto(form.get_by_label("Link", exact=True).input_value())
    chart = explorer.settle().chart
    assert chart.locator(".lx-question").inner_text() == question
    assert chart.get_attribute("data-step") == "2"
    assert "?" in chart.locator(".lx-stat strong").all_inner_texts()
    expect(chart.locator(".lx-controls, .lx-caption, .lx-preset").locator("visible=true")).to_have_count(0)


def test_copy_link_says_when_it_could_not_copy(new_visitor):
    explorer = new_visitor(permissions=["clipboard-read"]).open("/correlation?rows=8").press("Copy link")
    message = explorer.chart.locator(".lx-message")
    assert message.inner_text() == "Link copied."
    assert "rows=8" in explorer.page.evaluate("navigator.clipboard.readText()")
    explorer.page.evaluate("document.execCommand = () => false")
    explorer.press("Copy link")
    assert "would not copy" in message.inner_text()
    assert "rows=8" in message.locator("input").input_value()


def test_the_code_is_that_of_the_present_picture(new_visitor):
    explorer = new_visitor(permissions=["clipboard-read"]).open("/descent?tab=course")
    explorer.press("The same in numpy").type_value("rate1", "0.321")
    explorer.page.get_by_role("button", name="Copy code").click()
    assert "0.321" in explorer.page.evaluate("navigator.clipboard.readText()")


def test_the_points_that_the_code_reads_are_downloaded(explorer):
    page = explorer.open("/fit?data=galton&code=1").page
    with page.expect_download() as arriving:
        page.get_by_role("button", name="Download points.csv").click()
    assert len(arriving.value.path().read_text().splitlines()) == 1 + 898


def test_a_downloaded_view_plays_and_turns_with_no_server(explorer, new_visitor, tmp_path):
    loss = explorer.open("/descent?data=galton&step=2").stat("Loss J")
    file = explorer.download("works offline", tmp_path)
    page = new_visitor(offline=True).page
    page.goto(file.as_uri())
    saved = Explorer(page, "")
    page.wait_for_selector("[data-drawn]")
    assert saved.stat("Loss J") == loss
    expect(saved.chart.locator(".lx-formula math").first).to_be_visible()
    expect(saved.slider("rate")).to_be_disabled()
    saved.chart.get_by_role("button", name="Step forward").click()
    assert saved.stat("Loss J") < loss
    before = saved.stage("surface").evaluate(MOVING_PIXELS)
    saved.stage("surface").drag_to(saved.stage("map"))
    page.wait_for_function("document.querySelector('.lx-3d').panel.turning === 0")
    assert saved.stage("surface").evaluate(MOVING_PIXELS) != before


def test_a_downloaded_flat_view_is_small_and_its_slider_moves(explorer, tmp_path):
    file = explorer.open("/regularization?data=diabetes").download("works offline", tmp_path)
    assert file.stat().st_size < 600_000
    explorer.page.goto(file.as_uri())
    explorer.slider("alpha").fill(explorer.slider("alpha").get_attribute("max"))
    assert explorer.stat("Zeros: Lasso") == 10
