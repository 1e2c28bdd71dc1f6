"""A typed prediction runs apart from its page, and still keeps in step with it."""

from playwright.sync_api import expect

from linreg_app import fit
from linreg_app.tables.examples import example
from tests.support.browser import as_number


def test_a_typed_value_reaches_the_answer_the_address_and_the_next_model(explorer):
    page = explorer.open("/model?data=engel&tab=predict").page
    box, card = page.get_by_label("Value of feature 1"), page.locator(".lx-prediction strong").first
    frame, main = example("engel").frame, page.get_by_test_id("stMain")
    typical = card.inner_text()

    def enter(field, text):
        field.fill(text)
        field.press("Enter")
        explorer.settle()

    def is_right(formula):
        expected = fit(frame, formula).predict(frame.head(1).assign(income=9000))["prediction"].iloc[0]
        return abs(as_number(card.inner_text()) - expected) < 1

    enter(box, "9000")
    expect(main).to_contain_text("Extrapolation")
    assert is_right("food ~ income") and "at_income=9000" in page.url
    enter(page.get_by_label("Formula"), "food ~ log(income)")
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    page.reload()
    explorer.settle()
    expect(box).to_have_value("9000")
    assert is_right("food ~ log(income)")
    page.get_by_role("button", name="Undo").click()
    explorer.settle()
    enter(box, "")
    expect(card).to_have_text(typical)
    expect(main).not_to_contain_text("Extrapolation")
    box.fill("700")  # and away, with no Enter
    expect(explorer.tab("Summary").chart).to_be_visible()
    expect(explorer.tab("Predict").page.get_by_label("Value of feature 1")).to_have_value("700")
