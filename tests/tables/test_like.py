"""A second file, a typed value and a DataFrame follow the same rules as the first file."""

import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from linreg_app.tables import TableError, read_date, read_like, read_number, read_table, table_from_frame
from linreg_app.texts import LANGUAGES, Texts
from tests.tables.reading_helpers import answered, contents, read
from tests.tables.test_workbooks import saved, workbook


def like(first, second, options=None):
    return read_like(
        read(first), second if isinstance(second, bytes) else second.encode(), "new.csv", options
    )


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("x;y\n1.296,9;1\n850,5;2\n", "X\n1.250\n", {"x": [1250]}),
        ("x;y\n1296;1,5\n850;2\n", "x\n1.250\n", {"x": [1250]}),
        ("x;y\n1.296,9;1\n850,5;2\n", "x\n1.250\n3.5\n", {"x": [1.25, 3.5]}),
        ("d,y\n02/13/2024,1\n", "d\n01/02/2024\n", {"d": [pd.Timestamp("2024-01-02")]}),
        ("zip,y\n02134,1\n10001,2\n", "zip\n10001\n", {"zip": ["10001"]}),
        ("x,y\n25%,1\n40%,2\n", "x\n30\n", {"x": [30]}),
        ("x,y\n2.3万,1\n7400,2\n", "x\n3万\n", {"x": [30000]}),
        ("x,y\n60 kg,1\n70 kg,2\n", "x\n65\n", {"x": [65]}),
        ("1,10\n2,20\n", "3\n4\n", {"Column 1": [3, 4]}),
    ],
)
def test_a_second_file_inherits_the_reading(first, second, expected):
    table = like(first, second)
    assert (contents(table), table.questions) == (expected, ())


@pytest.mark.parametrize(
    ("first", "second", "readings"),
    [
        ("x,y\n25%,1\n40%,2\n", "x\n0.07\n", [0.07, 7]),
        ("x,y\n0.25,1\n0.4,2\n", "x\n30%\n", [30, 0.3]),
        ("x,y\n60 kg,1\n70 kg,2\n", "x\n100 lb\n", [100, 45.359237]),
        ("x,y\n$60,1\n$70,2\n", "x\n€50\n", [50, None]),
        ("x,y\n1,1\n2,2\n4,3\n", "x\n-999\n", [-999, None]),
        ("x;y\n1.296,9;1\n850,5;2\n", "x,y\n1.250,3.5\n", [1.25, 1250]),
    ],
)
def test_a_mismatch_is_asked(first, second, readings):
    (question,) = like(first, second).questions
    assert all(each.words(Texts(code)) for each in (question, *question.choices) for code in LANGUAGES)
    tables = [like(first, second, choice.apply()) for choice in question.choices]
    assert [contents(table)["x"][0] for table in tables] == readings
    assert not any(table.questions for table in tables)


@pytest.mark.parametrize(
    ("name", "meanings"), [("mass (kg)", ["100 kg", "45.3592 kg"]), ("mass", ["100", "nan"])]
)
def test_a_unit_that_the_first_files_cells_lack_is_asked(name, meanings):
    (question,) = like(f"{name},y\n60,1\n70,2\n", f"{name}\n100 lb\n").questions
    assert [choice.meaning for choice in question.choices] == meanings


def test_what_was_inherited_outlasts_a_later_choice():
    reading = like("x;y\n1.296,9;1\n850,5;2\n", "X,z\n1.250,4\n").reading.with_type("z", "text")
    assert contents(read_table(b"X,z\n1.250,4\n", "", reading)) == {"x": [1250], "z": ["4"]}


def test_a_missing_code_and_an_encoding_are_inherited():
    first = answered("x,y\n1,1\n-999,2\n3,2\n4,5\n")[1]
    assert contents(read_like(first, b"x\n-999\n2\n", "new.csv")) == {"x": [None, 2]}
    first = read("цена,y\n1,2\n".encode("cp1251"), encoding="cp1251")
    assert contents(read_like(first, "цена\n5\n".encode("cp1251"), "new.csv")) == {"цена": [5]}


def test_the_sheet_is_the_first_files_or_the_one_with_its_columns_or_asked():
    old, new, other = [["a", "b", "y"], [1, 2, 4]], [["a", "b"], [5, 6]], [["p", "q"], [1, 2], [3, 5]]
    first = saved(workbook(data=old))
    assert like(first, saved(workbook(more=new, data=new))).reading.sheet == "data"
    assert contents(like(first, saved(workbook(other=other, more=new)))) == {"a": [5], "b": [6]}
    (question,) = like(first, saved(workbook(one=old, two=new))).questions
    assert [choice.meaning for choice in question.choices] == ["one", "two"]


@pytest.mark.parametrize(
    ("text", "value"), [("120,5", 120.5), (" 1.234 ", 1.234), ("25%", 25), ("2.3万", 23000), ("-999", -999)]
)
def test_a_typed_number(text, value):
    assert read_number(text) == value


def test_a_typed_date():
    assert read_date("13/02/2024") == read_date("20240213") == np.datetime64("2024-02-13")


@pytest.mark.parametrize(
    ("reader", "text", "code"),
    [
        (read_number, "1,234", "ambiguous_number"),
        (read_number, "", "not_a_number"),
        (read_number, "1 or 2", "not_a_number"),
        (read_date, "01/02/2024", "ambiguous_date"),
        (read_date, "soon", "not_a_date"),
    ],
)
def test_a_typed_value_that_reads_in_two_ways_or_none_is_refused(reader, text, code):
    with pytest.raises(TableError) as raised:
        reader(text)
    assert raised.value.code == code and text in str(raised.value)


def test_a_frame_of_any_types():
    day = pd.Timestamp("2024-01-01")
    frame = pd.DataFrame(
        {
            0: pd.array([1, None], "Int64"),
            "float": [np.inf, 1.5],
            "decimal": [Decimal("1.5"), None],
            "flag": [True, False],
            "level": pd.Categorical([1, None]),
            "day": [datetime.date(2024, 1, 1), None],
            "zoned": [day.tz_localize("Asia/Shanghai"), pd.NaT],
            "month": pd.PeriodIndex(["2024-01", None], freq="M"),
            "wait": pd.to_timedelta(["90min", None]),
            "mixed": [1, "a"],
        },
        pd.Index(["p", "q"], name="who"),
    )
    table = table_from_frame(frame)
    assert contents(table) == {
        "who": ["p", "q"],
        "0": [1, None],
        "float": [None, 1.5],
        "decimal": [1.5, None],
        "flag": ["True", "False"],
        "level": ["1", None],
        **{name: [day, None] for name in ("day", "zoned", "month")},
        "wait": [1.5, None],
        "mixed": ["1", "a"],
    }
    assert table.frame.index.tolist() == [1, 2]
    assert {str(dtype) for dtype in table.frame.dtypes} == {"str", "float64", "datetime64[us]"}
