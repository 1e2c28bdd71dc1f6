"""The visitor's work is never lost, never changed unasked, and never shown to another."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import Explorer, serving

FOUR = b"size,price\n1,2\n2,5\n3,5\n4,9\n"
GONE = "is no longer here"
KEEP_SOCKET = """window.WebSocket = class extends WebSocket {
    constructor(...all) { super(...all); window.socket = this; }
};"""


@pytest.fixture(scope="module")
def forgetful():
    """A server whose sessions end a second after their connection drops."""
    with serving(env={"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}) as server:
        yield server


def sleep_through_the_session(explorer):
    """As a closed laptop does. The page must have been opened with KEEP_SOCKET."""
    page = explorer.page
    page.context.set_offline(True)
    page.evaluate("socket.close()")
    page.wait_for_timeout(2500)
    page.context.set_offline(False)
    expect(page.get_by_test_id("stApp")).to_have_attribute(
        "data-test-connection-state", "CONNECTED", timeout=60_000
    )
    return explorer.settle()


def reload(explorer):
    explorer.page.reload()
    return explorer.settle()


def press(explorer, name):
    explorer.page.get_by_role("button", name=name).first.click()
    return explorer.settle()


def test_after_a_break_an_untouched_chart_still_answers(new_visitor, forgetful):
    explorer = new_visitor(forgetful.url)
    explorer.page.add_init_script(KEEP_SOCKET)
    sleep_through_the_session(explorer.open("/correlation")).slider("r").fill("125")
    expect(explorer.chart.locator(".lx-caption")).to_contain_text("0.25", timeout=20_000)


def test_after_a_restart_the_page_says_what_is_gone_and_takes_the_saved_project(new_visitor):
    with serving() as first:
        explorer = press(new_visitor(first.url).open("/").upload(FOUR).go("Descent"), "Project")
        with explorer.page.expect_download() as download:
            press(explorer, "Save project")
    with serving(port=first.port):
        expect(explorer.page.get_by_text(GONE)).to_be_visible(timeout=60_000)
        expect(reload(explorer).page.get_by_text(GONE)).to_be_visible(timeout=20_000)
        assert not explorer.chart.count()
        explorer.upload(download.value.path().read_bytes(), download.value.suggested_filename)
        assert explorer.stat("Least possible J") == pytest.approx(0.3375)


def test_tabs_keep_separate_work_and_a_copied_address_gives_another_person_nothing(explorer, new_visitor):
    address = explorer.open("/").upload(FOUR, "mine.csv").page.url.removeprefix(explorer.url)
    stranger = new_visitor().open(address).page
    expect(stranger.get_by_text(GONE)).to_be_visible(timeout=20_000)
    assert "mine.csv" not in stranger.content()
    second = Explorer(explorer.page.context.new_page(), explorer.url)
    assert "mine.csv" not in second.open("/").page.content()
    assert "4 rows" in second.open(address).caption()
    assert "5 rows" in reload(second.upload(FOUR + b"5,9\n")).caption()
    assert "4 rows" in reload(explorer).caption()

    press(press(explorer, "Project"), "Forget my data")
    assert not explorer.page.get_by_role("button", name="Undo").count()
    assert "mine.csv" not in explorer.open(address).page.content()


def test_back_after_a_reload_returns_to_the_same_picture(explorer):
    caption = explorer.open("/descent?data=galton&rate=0.93&step=4").caption()
    reload(explorer.go("Correlation")).page.go_back()
    expect(explorer.chart.locator(".lx-caption")).to_have_text(caption, timeout=20_000)
    assert all(part in explorer.settle().page.url for part in ("data=galton", "rate=0.93", "step=4"))
    assert "step=" not in explorer.tab("Race").page.url


def test_points_are_typed_into_the_grid_or_clicked_onto_the_canvas(explorer):
    page = explorer.open("/correlation?data=typed").page
    page.get_by_test_id("stDataFrame").click(position={"x": 80, "y": 52})
    for number, key in (("1", "Tab"), ("2", "Enter")):
        page.wait_for_timeout(300)
        page.keyboard.press(number)
        page.locator("#portal input").press(key)
        explorer.settle()
    press(explorer.click("data", 2, 4).click("data", 3, 7), "Done")
    assert explorer.stat("Pearson's r") == pytest.approx(0.993)
    page.wait_for_url("**xs=1_2_3&ys=2_4_7**")
