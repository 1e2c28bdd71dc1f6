"""Cells that read in more than one way are read rightly, or asked about."""

import pytest

from linreg_app.tables import ReadOptions, read_table
from tests.tables.reading_helpers import answered, contents, noted, read, read_cells
from tests.tables.test_workbooks import saved, workbook


def column_text(cells):
    return "row\tv\n" + "".join(f"{row}.5\t{cell}\n" for row, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["2.3万", "7400", "1.1亿", "560"], [23000, 7400, 110000000, 560], None),
        (["2.3万元", "8000元", "1.2万元"], [23000, 8000, 12000], "元"),
        (["2.3万", "4万"], [2.3, 4], "万"),
        (["57.3K", "1.2M", "880"], [57300, 1200000, 880], None),
        (["$1.5 million", "$2 billion"], [1.5e6, 2e9], "$"),
        (["41.3%", "42.8%", "0.463", "0.471"], [41.3, 42.8, 46.3, 47.1], "%"),
        (["41.3%", "0.428", "0.463", "0.471"], [0.413, 0.428, 0.463, 0.471], None),
        (["41.3%", "42.8%", "46.3", "0"], [41.3, 42.8, 46.3, 0], "%"),
    ],
)
def test_a_column_has_one_scale(cells, values, unit):
    table = read_cells(cells)
    assert (contents(table)["v"], table.units.get("v"), table.questions) == (values, unit, ())


@pytest.mark.parametrize("style", ['"$"#,##0.00_%_)', "0.00*%", r"0.00\%"])
def test_a_percent_sign_that_only_pads_a_format_changes_no_value(style):
    book = workbook(data=[["x", "price"], [1, 10.5], [2, 12.25]])
    for cell in book["data"]["B"]:
        cell.number_format = style
    assert contents(read(saved(book)))["price"] == [10.5, 12.25]


@pytest.mark.parametrize(
    ("cells", "readings"),
    [
        (["2.3万", "3.1", "4万"], [[23000, 3.1, 40000], [2.3, 3.1, 4]]),
        (["300K", "310K"], [[300000, 310000], [300, 310], ["300K", "310K"]]),
        (["0.5%", "0.8%", "0.6"], [[0.5, 0.8, 0.6], [0.5, 0.8, 60]]),
        (["21", "880#", "23"], [[21, 880, 23], [21, None, 23]]),
        (["3", "-999", "5", "4"], [[3, -999, 5, 4], [3, None, 5, 4]]),
        (["3", "99", "5", "4", "99"], [[3, 99, 5, 4, 99], [3, None, 5, 4, None]]),
        (["North", "North.", "Ｎorth"], [["North"] * 3, ["North", "North.", "Ｎorth"]]),
        (["NA", "EU", "APAC"], [[None, "EU", "APAC"], ["NA", "EU", "APAC"]]),
        (["male", "Male", "male", "f"], [["male", "male", "male", "f"], ["male", "Male", "male", "f"]]),
    ],
)
def test_each_answer_gives_its_reading(cells, readings):
    assert [contents(table)["v"] for table in answered(column_text(cells))] == readings


@pytest.mark.parametrize(
    "cells",
    [["85", "99", "70", "99", "91"], ["M", "F", "NA"], ["TRUE", "NA", "FALSE"], ["-9", "-4", "2", "7"]],
)
def test_ordinary_cells_raise_no_question(cells):
    assert not read_cells(cells).questions


def test_an_accent_stored_in_two_ways_makes_one_level():
    table = read(column_text(["Caf\u00e9", "Cafe\u0301", "Caf\u00e9", "Bar"]))
    assert (table.frame["v"].nunique(), table.questions) == (2, ())


def test_two_digit_years_that_would_lie_ahead_are_asked():
    tables = answered(column_text(["14/03/48", "21/07/55", "25/12/83"]))
    assert tables[0].frame["v"].dt.year.tolist() == [1948, 1955, 1983]
    assert [2048, 1955, 1983] in [table.frame["v"].dt.year.tolist() for table in tables]


def test_a_missing_code_is_asked_once_and_its_answer_outlives_other_choices():
    data = b"a,b,c\n1,-999,5\n-999,4,6\n3,5,7\n4,7,9\n"
    (question,) = read(data).questions
    assert question.columns == ("a", "b")
    options = question.choices[1].apply().with_type("c", "text").updated(ReadOptions(header_row=1))
    table = read_table(data, "data.csv", options)
    assert (contents(table)["a"], contents(table)["b"]) == ([1, None, 3, 4], [None, 4, 5, 7])
    assert not table.questions and "missing_codes" in noted(table)


@pytest.mark.filterwarnings("error")
def test_the_largest_numbers_raise_no_warning():
    assert contents(read_cells(["1e308", "-999", "1e308", "2K", "-1e308", "3"]))["v"][0] == 1e308
