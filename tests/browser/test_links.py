"""Links, languages, pictures, and connections that drop."""

from urllib.parse import urlsplit

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from linreg_app.texts import Texts
from linreg_app.ui.navigation import PAGES
from tests.support.awkward import linear
from tests.support.browser import PHONE, serving

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def copied_link(explorer):
    explorer.press("Copy link")
    return explorer.page.evaluate("navigator.clipboard.readText()")


def picture(explorer):
    canvases = explorer.chart.locator(".lx-stage > canvas").evaluate_all(
        "all => all.map((canvas) => canvas.toDataURL())"
    )
    return canvases, explorer.chart.locator(".lx-side").inner_text()


@pytest.mark.parametrize("page", PAGES)
def test_a_deep_link_to_a_cold_server(new_visitor, page):
    with serving() as fresh:
        explorer = new_visitor(fresh.url).open("/" if page == "start" else f"/{page.replace('_', '-')}")
        assert explorer.page.locator("h1").inner_text() == Texts()(f"{page}.title")
        assert explorer.page.get_by_test_id("stTopNavLink").filter(has_text="Overfitting").count()
        expect(
            explorer.page.get_by_test_id("stDataFrame") if page == "data" else explorer.chart
        ).to_be_visible()


def test_a_copied_link_gives_the_same_picture_on_a_fresh_server(new_visitor):
    teacher = new_visitor(**CLIPBOARD).open("/").slide("seed", 6).slide("noise", 20).go("Descent")
    teacher.slide("rate", 50).click("map", 14, 3).press("Step back")
    teacher.page.keyboard.press("Tab")
    teacher.stage("surface").press("ArrowLeft")
    link = urlsplit(copied_link(teacher.settle()))
    assert "camera=" in link.query
    with serving() as fresh:
        student = new_visitor(fresh.url, locale="zh-CN").open(f"{link.path}?{link.query}")
        assert picture(student) == picture(teacher)


def test_settings_do_not_bury_the_back_button(explorer):
    explorer.open("/?seed=2").go("Overfitting").slide("degree", 3).slide("degree", 5).page.go_back()
    expect(explorer.page.locator("h1")).to_have_text("Linreg Explorer")


def test_the_link_says_what_it_leaves_out(new_visitor):
    explorer = new_visitor(**CLIPBOARD).open("/correlation").click("data", -4, 18)
    copied_link(explorer)
    assert "edited points are not in it" in explorer.chart.get_by_role("status").inner_text()
    explorer.go("Start").upload(linear(30, 2, ["salary", "secret", "y"])).go("Correlation").tab(
        "Matrix"
    ).click("matrix", 1, 0)
    assert "secret" not in copied_link(explorer) + explorer.page.url
    assert "Your file is not in it" in explorer.chart.get_by_role("status").inner_text()


def test_the_language_follows_the_browser_until_chosen(new_visitor):
    explorer = new_visitor(locale="zh-CN").open("/fit?tab=r2&data=engel")
    assert "食品支出" in explorer.caption()
    explorer.page.get_by_role("radio", name="English").click()
    expect(explorer.chart).to_contain_text("variation of Food spending")
    assert "Income" in explorer.go("Correlation").caption()


def test_a_saved_picture_holds_the_moving_parts(explorer, tmp_path):
    def saved(step):
        explorer.chart.get_by_role("slider", name="Step", exact=True).fill(str(step))
        return np.asarray(Image.open(explorer.download("Picture (PNG)", tmp_path)).convert("RGB"), int)

    explorer.open("/descent?rate=0.93")
    left_third = np.s_[:, :900]  # the 3D panel
    early, late = saved(0)[left_third], saved(20)[left_third]
    path_pixels = [(np.abs(image - [184, 76, 0]).sum(axis=2) < 30).sum() for image in (early, late)]
    assert path_pixels[1] > path_pixels[0] + 2000
    assert (late[..., 2] - late[..., 0] > 20).sum() > 20_000  # the blue bowl


def test_after_a_dropped_connection_the_upload_and_a_pending_edit_survive(explorer):
    explorer.page.add_init_script(
        """window.WebSocket = class extends WebSocket {
            constructor(...all) { super(...all); window.socket = this; }
        };"""
    )
    explorer.open("/").upload(b"a,b\n1,2\n2,5\n3,5\n4,9\n").go("Correlation")
    explorer.page.evaluate("socket.close()")
    explorer.click("data", 1.5, 8)
    assert explorer.stat("Pearson's r") == pytest.approx(
        np.corrcoef([1, 2, 3, 4, 1.5], [2, 5, 5, 9, 8])[0, 1], abs=0.01
    )


def test_after_a_server_restart_the_page_carries_on_from_its_link(new_visitor):
    with serving() as first:
        explorer = new_visitor(first.url).open("/correlation?tab=covariance").slide("r", 50)
    with serving(port=first.port):
        explorer.slide("r", 125)
        assert explorer.stat("Pearson's r") == 0.25
        assert explorer.stat("Covariance") > 0


def test_a_start_card_opens_its_page_at_the_top_with_the_same_data_and_back_returns(new_visitor):
    page = (phone := new_visitor(**PHONE).open("/?data=galton")).page
    page.evaluate("window.isSameLoad = true")
    page.locator(".lx-cards a", has_text="Learning rate").dblclick()
    expect(page.locator("h1")).to_have_text("Learning rate")
    expect(page.locator("h1")).to_be_in_viewport()
    assert "/learning-rate?" in phone.settle().page.url and "data=galton" in page.url
    page.go_back()
    expect(page.locator("h1")).to_have_text("Linreg Explorer")
    assert page.evaluate("window.isSameLoad")
