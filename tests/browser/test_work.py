"""The visitor's work is never lost, never changed unasked, and never shown to another."""

import io
import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.support.awkward import linear
from tests.support.browser import Explorer, serving

FOUR = b"size,price\n1,2\n2,5\n3,5\n4,9\n"
NAMES = ["a", "b", "c", "y"]
MAY = linear(30, 3, NAMES)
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


def choose(explorer, label, option):
    explorer.page.get_by_role("combobox", name=label).click()
    explorer.page.get_by_role("option", name=option).first.click()
    return explorer.settle()


def formula_box(explorer):
    return explorer.page.get_by_role("textbox", name="Formula")


def build(explorer, formula):
    formula_box(explorer.go("Model")).fill(formula)
    explorer.page.keyboard.press("Enter")
    return explorer.settle()


def model(explorer):
    return formula_box(explorer).input_value(), explorer.stat("Rows used"), explorer.stat("R²")


def test_a_model_outlasts_a_reload_and_a_break_and_a_click_in_a_lesson(new_visitor, forgetful):
    explorer = new_visitor(forgetful.url)
    explorer.page.add_init_script(KEEP_SOCKET)
    built = model(build(explorer.open("/").upload(MAY), "y ~ a + b"))
    assert built[:2] == ("y ~ a + b", 30)
    assert model(reload(explorer)) == built
    assert model(reload(sleep_through_the_session(explorer))) == built

    explorer.go("Correlation").click("data", 1.5, -1)
    expect(explorer.chart).to_contain_text("You have changed some points")
    assert model(explorer.go("Model")) == built


def test_a_model_outlasts_a_lessons_y_and_next_months_file(explorer):
    built = model(build(explorer.open("/").upload(MAY, "may.csv"), "y ~ a + b"))
    choose(explorer.go("Correlation"), "Target y", "y: b")
    assert model(explorer.go("Model")) == built
    explorer.go("Start").upload(linear(40, 3, NAMES), "june.csv").go("Model")
    assert explorer.stat("Rows used") == 40
    assert model(choose(explorer, "Data", "may.csv")) == built


def test_each_sheet_has_its_own_rows_left_out_and_the_report_names_it(explorer):
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        for sheet, rows in (("North", 90), ("South", 12)):
            frame = pd.read_csv(io.BytesIO(linear(rows, 3, NAMES)))
            frame.loc[3, "y"] += 100
            frame.to_excel(writer, sheet_name=sheet, index=False)
    explorer.open("/data").upload(book.getvalue(), "book.xlsx")
    if explorer.page.get_by_text("needs an answer").count():
        press(explorer, "North")
    explorer.go("Model").tab("Checks").press("Refit without row 5")
    choose(explorer.go("Data"), "Sheet", "South")
    assert explorer.go("Model").tab("Summary").stat("Rows used") == 12
    assert choose(explorer, "Data", "North").stat("Rows used") == 89
    with explorer.tab("Download").page.expect_download() as download:
        press(explorer, "Report (HTML)")
    assert "book.xlsx · North" in download.value.path().read_text("utf-8")


def test_answers_and_overrides_outlast_each_other_and_a_broken_file(explorer):
    rows = [f"{-999 if i in (3, 7) else i},{i % 4},{2 * i + i % 3}" for i in range(1, 13)]
    explorer.open("/data").upload("\n".join(["a,code,y", *rows]).encode())
    press(explorer, re.compile("missing", re.IGNORECASE))
    choose(choose(explorer, "Read the column", "code"), re.compile("^as$"), "text")
    built = model(build(explorer, "y ~ a + code"))
    assert built[1] == 10
    press(explorer.go("Start").upload(b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "photo.csv"), "Dismiss")
    assert model(explorer.go("Model")) == built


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


def test_a_cell_typed_just_before_a_click_on_the_canvas_or_on_done_is_kept(explorer):
    page = explorer.open("/correlation?data=typed").page

    def type_row(row, x, y, then_click):
        page.get_by_test_id("stDataFrame").click(position={"x": 80, "y": 52 + 35 * row})
        for number, key in ((x, "Tab"), (y, "Enter")):
            page.wait_for_timeout(300)
            page.keyboard.press(number)
            page.locator("#portal input").press(key)
        page.mouse.click(*then_click)

    type_row(0, "1", "2", explorer.pixel("data", 2, 4))
    expect(explorer.chart).to_contain_text("2 points")
    done = explorer.settle().page.get_by_role("button", name="Done").bounding_box()
    type_row(2, "3", "7", (done["x"] + 10, done["y"] + 10))
    expect(page.get_by_test_id("stDataFrame")).to_have_count(0)
    explorer.settle()
    assert explorer.stat("Pearson's r") == pytest.approx(0.993)
    page.wait_for_url("**xs=1_2_3&ys=2_4_7**")
