import pytest

from tests.tables.reading_helpers import contents, noted, read, refusal

PAIR = {"x": [1.5, 2, 3], "y": [10, 20, 35]}


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", " ", "    ", ", ", " | ", "，"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_separator_and_line_end(separator, end):
    assert contents(read("x,y\n1.5,10\n2,20\n3,35\n".replace(",", separator).replace("\n", end))) == PAIR


@pytest.mark.parametrize(
    "text",
    [
        '"x","y"\n"1.5","10"\n"2","20"\n"3","35"',
        "x,y,\n1.5,10,\n2,20,\n3,35,\n",
        "x,y\n1.5,10,\n2,20,\n3,35,\n",
        "x,y,\n1.5,10\n2,20\n3,35\n",
        ",,\n,x,y\n,1.5,10\n,2,20\n,3,35\n,,\n",
        "x,,y\n1.5,,10\n2,,20\n3,,35\n",
        "sep=;\nx;y\n1,5;10\n2;20\n3;35\n",
        'x,y\n"1,5",10\n2,20\n3,35\n',
        "x y\n1,5 10\n2 20\n3 35\n",
        "| x | y |\n|---|--:|\n| 1.5 | 10 |\n| 2 | 20 |\n| 3 | 35 |\n",
        "% made by a script\n% x y\n  1.5  10\n    2  20\n    3  35\n",
        "# made by a script\n# x  y\n1.5 10\n2 20\n3 35\n",
        "    x    y\n----- ----\n  1.5   10\n    2   20\n    3   35\n",
        'x,y\n="1.5",10\n2,20\n3,35\n\x1a',
    ],
)
def test_the_same_table_saved_another_way(text):
    assert contents(read(text)) == PAIR


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030"])
def test_chinese_in_any_encoding(encoding):
    table = read("面积,价格\n70,100\n60,90\n".encode(encoding))
    assert contents(table) == {"面积": [70, 60], "价格": [100, 90]}


def test_an_accent_far_down_a_file_decides_its_encoding():
    table = read(("x,town\n" + "1,Bern\n" * 150_000 + "2,Zürich\n").encode("cp1252"))
    assert table.frame["town"].iloc[-1] == "Zürich"


def test_a_chosen_encoding_is_used_and_a_wrong_one_is_named():
    data = "x,цена\n1,2\n".encode("cp1251")
    assert list(read(data, encoding="cp1251").frame) == ["x", "цена"]
    assert refusal(data, encoding="utf-8").code == "wrong_encoding"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("price\n1,5\n2,25\n3\n", {"price": [1.5, 2.25, 3]}),
        ("Total people\n1 200\n3 400\n", {"Total people": [1200, 3400]}),
        ("name\nAnn Lee\nBob\nCy Young\n", {"name": ["Ann Lee", "Bob", "Cy Young"]}),
        (
            "u,geo\t2020\t2021\nA,AT\t1\t5\nA,BE\t4\t2\n",
            {"u,geo": ["A,AT", "A,BE"], "2020": [1, 4], "2021": [5, 2]},
        ),
        ("1,10\n2,20\n", {"Column 1": [1, 2], "Column 2": [10, 20]}),
        ("1,5;2,5\n3,5;4,5\n", {"Column 1": [1.5, 3.5], "Column 2": [2.5, 4.5]}),
        ("who;v\nLee, A;1,5\nWu, B;2\n", {"who": ["Lee, A", "Wu, B"], "v": [1.5, 2]}),
        ('a, b\n1, "x, y"\n3, "z"\n', {"a": [1, 3], "b": ["x, y", "z"]}),
        ('v car\n1.5   "vw pickup"\n2\t"ford"\n', {"v": [1.5, 2], "car": ["vw pickup", "ford"]}),
    ],
)
def test_marks_inside_values_do_not_split_them(text, expected):
    assert contents(read(text)) == expected


def test_a_gap_in_aligned_columns_stays_in_its_column():
    text = (
        "city        pop    area\nNew York    8.4     783\nBoston              232\nSan Jose    1.0     466\n"
    )
    assert contents(read(text)) == {
        "city": ["New York", "Boston", "San Jose"],
        "pop": [8.4, None, 1],
        "area": [783, 232, 466],
    }


def test_a_date_and_its_time_stay_together_under_one_name():
    table = read("when y\n2024-01-02 10:00 1\n2024-01-02 11:00 2\n")
    assert table.kinds == {"when": "date", "y": "number"}


def test_a_header_with_too_few_names_is_pointed_out():
    assert "short_header" in noted(read("x,y\n1,5,10\n1,25,20\n"))


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    table = read('Title\n\nx,note\n1,"two\nlines"\n\n2,b\n3,c\n4,d\n')
    assert table.frame.index.tolist() == [4, 6, 7, 8]
    assert table.frame.loc[4, "note"] == "two\nlines"


@pytest.mark.parametrize("end", ["", ","])
def test_a_long_row_is_left_out_and_a_short_one_is_named(end):
    rows = ["x,y,z", "1,2,3", "4", "6,7,8,9", "1,1,2", "3,3,1"]
    table = read("".join(f"{row}{end}\n" for row in rows))
    assert contents(table) == {"x": [1, 4, 1, 3], "y": [2, None, 1, 3], "z": [3, None, 2, 1]}
    assert noted(table) == {"long_rows": [4], "short_rows": [3], "blank_cells": []}


def test_an_odd_row_far_down_a_file_keeps_its_number():
    table = read("x,y\n" + "1,2\n" * 5000 + "1,2,3\n" + "1,2\n" * 5)
    assert noted(table) == {"long_rows": [5002]}


@pytest.mark.parametrize(
    "text",
    ['x,n,y\n1,"a,2\n2,c,4\n3,d,5\n4,e,1\n', 'x,n\n1,"a\n2,b\n3,c\n4,5"\n5,e\n', 'x,n\n1,"a\n2,b\n'],
)
def test_a_quote_that_swallows_rows_is_refused_with_its_row(text):
    error = refusal(text)
    assert (error.code, error.fields["row"]) == ("unclosed_quote", 2)


def test_an_address_over_several_lines_is_no_stray_quote():
    address = "Flat 2\n12, Main St\nLeeds"
    assert contents(read(f'x,at\n1,"{address}"\n2,York\n'))["at"] == [address, "York"]


def test_a_chosen_separator_is_used():
    assert contents(read("a;b,c\n1;2,3\n", separator=",")) == {"a;b": ["1;2"], "c": [3]}


@pytest.mark.parametrize("header", ["height weight", "Height Weight", '"height" "weight"'])
def test_two_names_over_two_numbers_are_two_columns(header):
    assert read(f"{header}\n170 150\n165 120.5\n").frame.to_numpy().tolist() == [[170, 150], [165, 120.5]]


def test_late_lines_that_look_like_one_number_do_not_make_one_column():
    rows = [[row, row, 200.5] for row in range(90, 105)]
    text = "Row time value\n" + "".join(" ".join(map(str, row)) + "\n" for row in rows)
    assert read(text).frame.to_numpy().tolist() == rows


def test_a_doubled_tab_is_one_only_when_that_evens_the_rows():
    assert contents(read("x\ty\n1.5\t10\n2\t\t20\n3\t35\n")) == PAIR
    assert contents(read("x\ty\tz\n1\t\t3\n4\t5\n"))["z"] == [3, None]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_cut_off_inside_a_character_is_refused_with_its_line(encoding):
    error = refusal("面积,小区\n70,东湖\n60,西湖".encode(encoding)[:-1])
    assert (error.code, error.fields["line"]) == ("wrong_encoding", 3)
