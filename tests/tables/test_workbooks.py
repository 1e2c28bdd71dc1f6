import datetime
import io
import zipfile

import openpyxl
import pandas as pd
import pytest

from linreg_app.tables import TableError, limits
from linreg_app.tables.reading import workbook_xml
from tests.tables.reading_helpers import contents, noted, read, refusal

PAIR = [["x", "y"], [1, 10], [2, 20]]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def zipped(parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def open_document(rows, columns, kinds=("float",)):
    """A sheet for each kind of value, named after it."""
    sheets = ""
    for kind in kinds:
        value = f'office:value-type="{kind}" office:value="1.5"'
        cell = f'<table:table-cell table:number-columns-repeated="{columns}" {value}/>'
        row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'
        sheets += f'<table:table table:name="{kind}">{row}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": sheets,
        }
    )


def test_cells_keep_their_values_and_their_row_numbers():
    rows = [
        ["Title"],
        [],
        [None, "day", "v", "typed", "ok"],
        [None, datetime.date(2024, 1, 2), 1.234, "1,5", True],
        [None, datetime.datetime(2024, 1, 3, 4, 5), 0.1 + 0.7, 2.125, False],
        [None, datetime.date(2024, 1, 4), "#DIV/0!", 3, True],
    ]
    table = read(saved(workbook(data=rows)), decimal=",")
    assert contents(table) == {
        "day": [pd.Timestamp(day) for day in ("2024-01-02", "2024-01-03 04:05", "2024-01-04")],
        "v": [1.234, 0.1 + 0.7, None],
        "typed": [1.5, 2.125, 3],
        "ok": ["TRUE", "FALSE", "TRUE"],
    }
    assert table.frame.index.tolist() == [4, 5, 6]
    assert noted(table)["missing_marks"] == [6]


def test_percentages_are_kept_as_displayed():
    book = workbook(cover=[["Notes"]], data=[["share", "literal"], [0.07, 7], [0.58125, 8]])
    for row, style in ((2, "0%"), (3, "0.0%")):
        book["data"].cell(row, 1).number_format = style
        book["data"].cell(row, 2).number_format = '0"%"'
    table = read(saved(book))
    assert contents(table) == {"share": [7, 58.125], "literal": [7, 8]}
    assert table.units == {"share": "%"}


def test_merged_cells_head_their_columns_and_fill_their_rows():
    rows = [
        ["town", "Men", None, "Women", None],
        [None, "a", "b", "a", "b"],
        ["N", 1, 2, 3, 4],
        [None, 5, 6, 7, 9],
    ]
    book = workbook(data=rows)
    for cells in ("A1:A2", "B1:C1", "D1:E1", "A3:A4"):
        book["data"].merge_cells(cells)
    frame = read(saved(book)).frame
    assert list(frame) == ["town", "Men a", "Men b", "Women a", "Women b"]
    assert frame["town"].tolist() == ["N", "N"]


def test_the_first_visible_sheet_with_numbers_is_read_unless_another_is_chosen():
    book = workbook(old=PAIR, empty=[], cover=[["Read me"], ["Made by hand"]], data=PAIR, more=[["z"], [5]])
    book["old"].sheet_state = "hidden"
    data = saved(book)
    table = read(data)
    assert (table.reading.sheet, table.sheets) == ("data", ("empty", "cover", "data", "more", "old"))
    assert contents(read(data, sheet="more")) == {"z": [5]}
    assert refusal(data, sheet="empty").code == "no_rows"
    assert refusal(data, sheet="gone").code == "no_such_sheet"


def test_a_far_cell_is_refused_but_far_formatting_is_not():
    book = workbook(data=PAIR)
    book["data"]["XFD1048576"].number_format = "0.0"
    assert read(saved(book)).frame.shape == (2, 2)
    book["data"]["XFD1048576"] = 1
    assert refusal(saved(book)).code == "sheet_too_large"


@pytest.mark.parametrize("cells", [("A900000", "AB900001"), ("T2", "A1000001"), ("ZZ2", "B28500")])
def test_a_far_row_and_a_far_column_are_refused_together(cells, monkeypatch):
    monkeypatch.setattr(workbook_xml, "_BLOCK_BYTES", 300)
    book = workbook(data=PAIR * 30)
    for cell in cells:
        book["data"][cell] = 1
    with pytest.raises(TableError, match="reaches to row"):
        workbook_xml.check_zipped_workbook(zipfile.ZipFile(io.BytesIO(saved(book))), "")


def test_repeats_in_an_open_document_are_counted_before_they_are_made():
    assert read(open_document(3, 2)).frame.shape == (3, 2)
    assert refusal(open_document(90_000, 1000)).code == "sheet_too_large"


def test_a_workbook_that_unpacks_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 10_000)
    assert refusal(zipped({"xl/workbook.xml": " " * 10_001})).code == "unpacked_too_large"


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (saved(workbook(data=PAIR))[:900], "unopened_workbook"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "unopened_workbook"),
        (zipped({"a.csv": "x\n1\n", "b.csv": "x\n2\n"}), "several_files"),
        (zipped({"xl/workbook.bin": ""}), "not_a_table"),
    ],
    ids=["cut off", "not Excel", "two CSVs", "binary workbook"],
)
def test_what_only_starts_like_a_workbook_is_refused(data, code):
    assert refusal(data).code == code


@pytest.mark.parametrize(("sheet", "shown"), [("float", 1.5), ("percentage", 150), ("currency", 1.5)])
def test_percentages_in_an_open_document_are_kept_as_displayed(sheet, shown):
    data = open_document(3, 2, ("float", "percentage", "currency"))
    assert read(data, sheet=sheet).frame.to_numpy().tolist() == [[shown] * 2] * 3
