"""A visitor's own file, from the upload to every page."""

import pytest
from playwright.sync_api import expect

from linreg_app.ui.navigation import PAGES
from tests.support.awkward import AWKWARD, HOSTILE_NAMES

HOUSES = "Sales report\n\n面积;价格\n70;100,5\n60;90\n110;180\n80;about 120\n90;141\n100;158\n".encode()


def test_an_upload_follows_to_other_pages_and_not_to_other_visitors(explorer, new_visitor):
    explorer.open("/").upload(b"size,price\n1,2\n2,5\n3,5\n4,9\n", "mine.csv")
    assert explorer.go("Descent").stat("Least possible J") == pytest.approx(0.3375)
    assert "mine.csv" not in new_visitor().open("/data?data=upload").page.content()


def test_a_failed_upload_says_why_and_keeps_the_data(explorer):
    explorer.open("/").upload(b"size,price\n1,2\n2,5\n3,5\n4,9\n").upload(
        b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "photo.csv"
    )
    expect(explorer.page.get_by_role("alert")).to_contain_text("photo.csv could not be read")
    assert "4 rows" in explorer.caption()


def test_the_receipt_names_what_was_left_out_and_its_choices_can_be_changed(explorer):
    page = explorer.open("/data").upload(HOUSES).page
    expect(page.locator(".lx-box").first).to_contain_text("about 120")
    page.get_by_role("combobox", name="Separator").click()
    page.get_by_role("option", name="None").click()
    expect(page.locator(".lx-box").first).to_contain_text("1 columns")
    page.get_by_role("button", name="Undo my choices").click()
    expect(page.locator(".lx-box").first).to_contain_text("6 rows, 2 columns")


def test_markup_in_names_stays_text(explorer):
    explorer.page.add_init_script(
        """window.painted = [];
        const paint = CanvasRenderingContext2D.prototype.fillText;
        CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
            painted.push(text);
            paint.call(this, text, ...place);
        };"""
    )
    explorer.open("/").upload(AWKWARD["hostile names"], "<i>![](u).csv")
    for link in range(PAGES.index("learn") + 1, len(PAGES)):  # the guided course has its own data
        explorer.go(explorer.page.get_by_test_id("stTopNavLink").nth(link).inner_text())
        assert explorer.page.get_by_test_id("stMain").locator("img, b, i").count() == 0
    explorer.go("Correlation").tab("Matrix")
    ticks = explorer.page.evaluate("painted")
    assert {f"{place}. {name}" for place, name in enumerate(HOSTILE_NAMES[:5], 1)} <= set(ticks)
