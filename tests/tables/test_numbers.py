import numpy as np
import pytest

from linreg_app.tables import read_table
from tests.tables.reading_helpers import contents, noted, read, read_cells

PLAIN = [str(number) for number in range(1, 10)]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[
            ("-.18", -0.18),
            ("3504.", 3504),
            ("+2", 2),
            ("1.5E-3", 0.0015),
            ("1.5D+03", 1500),
            ("1,5e3", 1500),
        ],
        *[
            ("1,234.5", 1234.5),
            ("1.234,5", 1234.5),
            ("1 234,5", 1234.5),
            ("1\u202f234", 1234),
            ("0,435", 0.435),
        ],
        *[("1'234.5", 1234.5), ("1’234", 1234), ("12,34,567", 1234567), ("1.234.567", 1234567)],
        *[("−3.5", -3.5), ("(1,234.50)", -1234.5), ("5,00-", -5), ("１２．５", 12.5), ("'12", 12)],
        *[("$1,234", 1234), ("-$5", -5), ("$ (5)", -5), ("($5)", -5), ("12,- €", 12), ("Rs.100", 100)],
        *[("CHF 12.-", 12), ("￥30", 30), ("7.5%", 7.5), ("-7,5 %", -7.5), ("12 kg", 12), ("3.5万元", 3.5)],
    ],
)
def test_a_number_in_any_spelling(cell, value):
    table = read_cells([cell, cell])
    assert contents(table)["v"] == [value, value]
    assert not table.questions


@pytest.mark.parametrize(
    "cell", ["about 14", "<0.01", "1.2.3", "10²", "14 kg", "3-4", "1e999", "inf", "0x1F"]
)
def test_a_stray_is_blanked_and_reported_with_its_row(cell):
    table = read_cells([*PLAIN, cell, "10"])
    assert contents(table)["v"] == [*range(1, 10), None, 10]
    assert table.left_out_cells().to_numpy().tolist() == [[11, "v", cell, "not a number"]]


@pytest.mark.parametrize("cell", ["nan", "inf", "oops"])
def test_a_stray_that_no_sample_sees_is_still_reported(cell):
    table = read_cells(["1.5"] * 20_000 + [cell] + ["2.5"] * 500)
    assert table.left_out_cells()["row"].tolist() == [20_002]


@pytest.mark.parametrize(
    "mark", ["?", "..", "***", "N.A.", "#DIV/0!", "#N/A", "n/a", "-", "—", ".", "None", "无"]
)
def test_marks_for_missing_values(mark):
    table = read_cells(["1", mark, mark, mark, "2"])
    assert contents(table)["v"] == [1, None, None, None, 2]
    assert noted(table) == {"missing_marks": [3, 4, 5]}


@pytest.mark.parametrize(
    "cells",
    [
        ["None", "Big", "None"],
        ["NA", "EU", "AS"],
        ["+", "-", "+"],
        ["*", "***", "**"],
        ["02134", "10001", "94105"],
        ["110101199003070011", "110101199003070012"],
        ["1", "2", "3", "4", "A5", "B6", "C7"],
        ["2009-10", "2010-11", "2011-12", "2012-13"],
        ["10:00", "10:05"],
        ["<b>x</b>", "$a_b$", "![](u)", "=1+1", 'a"b'],
    ],
)
def test_text_stays_as_written(cells):
    assert contents(read_cells(cells))["v"] == cells


def test_flags_after_numbers_are_ignored_with_a_note():
    table = read_cells(["12.5 p", "3*", "1,234.5[2]", ": c"])
    assert contents(table)["v"] == [12.5, 3, 1234.5, None]
    assert "flags" in noted(table)


@pytest.mark.parametrize("strays", [["ill"] * 3, ["<1", "<0.5", "<1"]])
def test_many_strays_of_one_kind_leave_the_column_numeric(strays):
    assert noted(read_cells(["1", "2", *strays, "3", "4"])) == {"not_numbers": [4, 5, 6]}


def test_a_missing_mark_among_text_is_missing():
    assert contents(read_cells(["red", "NA", "blue", "?"]))["v"] == ["red", None, "blue", None]


def test_units_come_from_the_cells_and_another_unit_is_a_stray():
    table = read("a,b,c\n$1,5%,1 kg\n2,6%,2 lb\n3,7%,3 kg\n4,8%,4 kg\n")
    assert table.units == {"a": "$", "b": "%", "c": "kg"}
    assert contents(table) == {"a": [1, 2, 3, 4], "b": [5, 6, 7, 8], "c": [1, None, 3, 4]}


@pytest.mark.parametrize("suffix", ["", " €"])
@pytest.mark.parametrize("decimal", [".", ","])
def test_floats_are_correctly_rounded(decimal, suffix):
    rng = np.random.default_rng(0)
    values = (rng.normal(size=3000) * 10.0 ** rng.integers(-300, 300, size=3000)).tolist()
    assert (
        contents(read_cells([repr(value).replace(".", decimal) + suffix for value in values]))["v"] == values
    )


@pytest.mark.parametrize(
    "text", ['v,w\n"1,234",1\n"2,500",2\n', "v;w\n1.234;1\n2.500;2\n", "v\tw\n1.234\t1\n2.500\t2\n980\t3\n"]
)
def test_an_ambiguous_mark_is_asked_and_each_answer_gives_what_it_says(text):
    table = read(text)
    (question,) = table.questions
    assert question.column == "v" and "unanswered" in noted(table)
    assert {choice.meaning for choice in question.choices} == {"1234", "1.234"}
    for choice in question.choices:
        answered = read_table(text.encode(), "data.csv", choice.apply())
        assert answered.frame["v"].iloc[0] == float(choice.meaning)
        assert not answered.questions


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ('v,w\n"1,234",1.5\n"2,500",2\n', 1234),
        ("v;w\n1,234;1,5\n2,500;2\n", 1.234),
        ("v\tw\n1.234\t1,5\n2.500\t2\n", 1234),
        ("v,w\n1.234,1\n2.500,2\n", 1.234),
        ('v,w\n1.234,"1,5"\n2.500,2\n', 1234),
        ("v;w\n" + "1,234;1\n" * 20_000 + "0,5;1\n", 1.234),
        ("v;w\n1.000;0,5\n" + "12;1\n" * 20_000, 1000),
    ],
    ids=range(7),
)
def test_evidence_anywhere_in_the_file_settles_the_mark(text, first):
    table = read(text)
    assert table.frame["v"].iloc[0] == first
    assert not table.questions


def test_the_decimal_mark_and_the_type_can_be_chosen():
    assert contents(read_cells(["1,234", "2,500"], decimal=","))["v"] == [1.234, 2.5]
    assert contents(read_cells(["007", "012"], types=(("v", "number"),)))["v"] == [7, 12]
    assert contents(read_cells(["1.50", "2"], types=(("v", "text"),)))["v"] == ["1.50", "2"]
    assert contents(read_cells(["a", "b", "c", "2"], types=(("v", "number"),)))["v"] == [None, None, None, 2]


def test_footnotes_pasted_from_a_web_page_are_ignored():
    assert contents(read_cells(["1.5[6][7]", "2[note 1]", "[n 1]3"]))["v"] == [1.5, 2, 3]


@pytest.mark.parametrize("unit", ["bhp", "元/月"])
def test_a_unit_in_every_cell_becomes_the_unit_of_the_column(unit):
    table = read_cells([f"74 {unit}", f"90.5{unit}"])
    assert (contents(table)["v"], table.units) == ([74, 90.5], {"v": unit})


def test_a_column_without_numbers_is_not_called_mixed():
    assert "mixed_column" not in noted(read_cells(["Brick", "None", "None"]))
