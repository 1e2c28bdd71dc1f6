"""Pointing at a table in a file, answering questions about it, and mending a pasted one."""

import pandas as pd
import pytest
from playwright.sync_api import expect

RECORDS = "".join(f"junk,{row},{row * row % 7}.5,{row % 3}\n" for row in range(1, 7))
MESSY = f"<b>Survey</b>\n\nnote,x,y,z\n{RECORDS}Source: me\n".encode()


def cell(page, row, column):
    return page.locator(f'.lx-grid td[data-row="{row}"][data-column="{column}"]')


def says(explorer, text):
    expect(explorer.page.locator(".lx-box").first).to_contain_text(text, timeout=20_000)
    explorer.settle()


@pytest.fixture
def pointing(explorer):
    return explorer.open("/data").upload(MESSY).tab("Point at it in the file")


def test_cells_are_coloured_and_a_click_a_drag_a_tick_and_a_name_change_the_table(pointing):
    page = pointing.page
    for row, role in ((1, "out"), (3, "names"), (4, "data")):
        expect(cell(page, row, 1)).to_have_class(f"lx-grid-{role}")
    expect(cell(page, 1, 1)).to_have_text("<b>Survey</b>")

    cell(page, 4, 2).click()
    says(pointing, "5 rows, 4 columns")
    cell(page, 3, 2).drag_to(cell(page, 7, 3))
    says(pointing, "4 rows, 2 columns")
    page.get_by_role("checkbox", name="Use row 9").check()
    says(pointing, "5 rows, 2 columns")
    page.get_by_role("checkbox", name="Use row 4").uncheck()
    says(pointing, "Left out row 4, as you chose")
    name = page.get_by_role("textbox", name="Name of column C")
    name.fill("x")
    name.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("a name of its own")
    pointing.settle()
    name.fill("height")
    name.press("Enter")
    expect(page.get_by_role("alert")).to_have_count(0)
    pointing.settle()

    page.reload()
    says(pointing, "4 rows, 2 columns")
    with page.expect_download() as arriving:
        pointing.tab("The table as read").page.get_by_role("button", name="Download all 4 rows").click()
    assert pd.read_csv(arriving.value.path()).to_dict("list") == {
        "x": [2, 3, 4, 6],
        "height": [4.5, 2.5, 2.5, 1.5],
    }


def test_the_grid_stays_scrolled_while_rows_are_left_out(explorer):
    rows = "".join(f"{row},{row % 7}\n" for row in range(500))
    page = explorer.open("/data").upload(f"x,y\n{rows}".encode()).tab("Point at it in the file").page
    page.get_by_role("checkbox", name="Use row 495").uncheck()
    says(explorer, "499 rows")
    expect(cell(page, 495, 1)).to_be_in_viewport()
    expect(cell(page, 495, 1)).to_have_class("lx-grid-out")


def test_a_table_is_turned_and_its_range_typed(explorer):
    explorer.open("/data").upload(b"a,b,c\nx,1,2\ny,5,7\nz,3,3\nw,4,9\n").tab("Point at it in the file")
    explorer.page.get_by_text("Swap rows and columns").click()
    says(explorer, "2 rows, 5 columns")
    explorer.page.get_by_role("textbox", name="Range").fill("b1:c3")
    explorer.page.keyboard.press("Enter")
    says(explorer, "2 rows, 2 columns")


def test_the_download_holds_every_row_and_the_previews_own_is_hidden(explorer):
    rows = "".join(f"{row},{row % 7}\n" for row in range(1000))
    page = explorer.open("/data").upload(f"size,=price\n{rows}".encode()).page
    with page.expect_download() as arriving:
        page.get_by_role("button", name="Download all 1,000 rows").click()
    frame = pd.read_csv(arriving.value.path())
    assert (len(frame), list(frame)) == (1000, ["size", "'=price"])
    page.get_by_test_id("stDataFrame").hover()
    expect(page.get_by_role("button", name="Search")).to_be_visible()
    expect(page.get_by_role("button", name="Download as CSV")).to_be_hidden()


def test_a_question_previews_each_table(explorer):
    page = explorer.open("/data").upload(b"x,y\n1,5\n2,3\n3,9\n\nTable 2\nage,pay\n7,9\n1,1\n").page
    expect(page.locator(".lx-preview th")).to_have_text(["x", "y", "age", "pay"])
    page.get_by_role("button", name="Cells A6:B9").click()
    says(explorer, "2 rows, 2 columns")


def test_a_typo_in_a_pasted_table_can_be_mended(explorer):
    page, text = explorer.open("/data").page, "x\ty\n1\t2\n2\t5\n3\t5o\n4\t9\n"
    page.get_by_role("button", name="Paste from a spreadsheet").click()
    page.get_by_role("textbox").fill(text)
    page.get_by_role("button", name="Read the table").click()
    says(explorer, "5o")
    page.get_by_role("button", name="Paste from a spreadsheet").click()
    expect(page.get_by_role("textbox")).to_have_value(text)
    page.get_by_role("textbox").fill(text.replace("5o", "5"))
    page.get_by_role("button", name="Update this table").click()
    says(explorer, "No value was left out")
    page.get_by_role("button", name="Undo").first.click()
    says(explorer, "5o")
