"""Where a file could hold several tables, the clear winner is taken and close rivals are asked about."""

from dataclasses import replace

import pytest

from linreg_app.tables import Area, ReadOptions, TableError, read_table
from linreg_app.texts import LANGUAGES, Texts
from tests.tables.reading_helpers import answered, contents, noted, read
from tests.tables.test_workbooks import saved, workbook

BODY = "".join(f"{row},{row * row % 7}.5,{row % 4}\n" for row in range(1, 9))
TABLE = "x,y,z\n" + BODY
PAIR = {"x": [1, 2, 3, 4], "y": [5, 7, 8, 12]}


@pytest.mark.parametrize(
    "text",
    [
        TABLE + "\nBy year\nx,y,z\n2019,3,4\n2020,5,7\n",
        TABLE + "year,a,b\n2019,3,4\n2020,5,7\n",
        TABLE + "\nBy year\n2019,3,4\n2020,5,7\n",
        TABLE + "\nslope,1.2,\nintercept,0.4,\n",
        "x,y,z\nbroken,faulty,off\n" + BODY,
        "x,y,z\nint,float,float\n" + BODY,
        "".join(
            f"{line},,{side}\n"
            for line, side in zip(TABLE.split(), ["a,b", "1,2", "4,3", "7,7"] + [","] * 5, strict=True)
        ),
    ],
)
def test_one_answer_gives_the_table_and_shows_it_first(text):
    (question,) = read(text).questions
    tables = answered(text)
    right = [contents(table) for table in tables].index(contents(read(TABLE)))
    assert question.choices[right].preview[:2] == (("x", "y", "z"), ("1", "1.5", "1"))
    assert not tables[right].questions
    assert all(each.words(Texts(code)) for each in (question, *question.choices) for code in LANGUAGES)


@pytest.mark.parametrize(
    "text",
    [
        "lat,lon\n52.5,13.4\n\n" + TABLE,
        "x,y,z\n5s,10d,8s\n" + BODY,
        TABLE.removesuffix("\n") + ",Provisional\n",
        TABLE.replace("\n5,", "\n\n5,"),
        TABLE.replace("\n8,", "\n\n8,"),
        TABLE.replace("\n5,", "\n\nx,y,z\n5,"),
        "lat,lon\n52.5,13.4\n\n" + TABLE.replace("\n5,", "\nx,y,z\n5,"),
    ],
)
def test_a_clear_winner_raises_no_question(text):
    table = read(text)
    assert (contents(table), table.questions) == (contents(read(TABLE)), ())


def test_prose_above_aligned_columns_gives_no_names():
    prose = "Both series were taken from the yearly report\n      of the bank,   second edition\n\n"
    table = read(prose + " rate      price\n-0.0031325    0.083\n0.018    0.087\n0.5           0.1\n")
    assert (list(table.frame), len(table.frame), table.questions) == (["rate", "price"], 3, ())


def test_a_first_record_that_counts_upwards_may_be_no_header():
    assert [len(table.frame) for table in answered("1,2,3,4\n2,2,4,1\n5,3,3,1\n4,4,1,2\n")] == [4, 3]


@pytest.mark.parametrize(
    "text",
    [
        '"","a","b"\n1,x,u\n2,y,v\n',
        ",text\nV1,a\nV2,b\n",
        "pupil,absent\nAnn,2\nBob,11\n",
        '"",1.5,2.5,4,5\n7,0,0,0,0\n8,1,0,2,0\n',
    ],
)
def test_a_header_with_few_telling_names_is_kept(text):
    table = read(text)
    assert (table.reading.header_row, table.questions) == (1, ())


@pytest.mark.parametrize(
    "text",
    [
        "x\t1\t2\t3\t4\ny\t5\t7\t8\t12\n",
        "| x | 1 | 2 | 3 | 4 |\n|---|---|---|---|---|\n| y | 5 | 7 | 8 | 12 |\n",
        "x: 1, 2, 3, 4\ny: 5, 7, 8, 12\n",
        "x = [1, 2, 3, 4]\ny = [5, 7, 8, 12]\n",
        "x <- c(1, 2, 3, 4)\ny <- c(5, 7, 8, 12)\n",
        "(x, y)\n(1, 5)\n(2, 7)\n(3, 8)\n(4, 12)\n",
        "x, y\n(1,5), (2,7), (3,8), (4,12)",
        "x\t1\t2\ny\t5\t7\n\nx\t3\t4\ny\t8\t12\n",
        "x,1,2,3\ny,5,7,8\nx,4\ny,12\n",
        "x: 1,0 2,0 3,0 4,0\ny: 5,0 7,0 8,0 12,0\n",
    ],
)
def test_data_as_textbooks_print_it(text):
    table = read(text)
    assert (contents(table), table.questions) == (PAIR, ())


def test_losses_in_brackets_are_no_points():
    assert contents(read('v\n"(1,234)"\n"(2,500.5)"\n'))["v"] == [-1234, -2500.5]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Title\nitem,2020,2021,2022,2023\nads,1,2,4,4\nsales,5,7,8,12\n", ["item", "ads", "sales"]),
        ("name,Ann,Bob,Cy\nage,12,13,15\nsex,f,m,m\nheight,150,160,171\n", ["name", "age", "sex", "height"]),
    ],
)
def test_a_table_that_may_run_sideways_is_asked(text, names):
    turned, upright = answered(text)
    assert list(turned.frame) == names and "turned" in noted(turned)
    assert turned.frame.shape[::-1] == (len(upright.frame) + 1, upright.frame.shape[1] - 1)


@pytest.mark.parametrize("headings", [",rural,,,urban,,", ",,rural,,,urban,", ",,,rural,,,urban"])
def test_a_heading_covers_its_group_wherever_it_stands(headings):
    table = read(f"{headings}\narea,a,b,c,a,b,c\nN,1,5,3,4,2,6\nS,7,1,9,3,2,2\n")
    assert list(table.frame)[1:] == [f"{group} {name}" for group in ("rural", "urban") for name in "abc"]


def test_a_second_header_row_completes_the_first():
    table = read("id,Team?,,Rate these,\n,Answer,Other,Pay,Hours\n1,Ops,,a,b\n2,Other,Law,b,b\n3,Ops,,a,a\n")
    assert list(table.frame) == ["id", "Team? Answer", "Team? Other", "Rate these Pay", "Rate these Hours"]


@pytest.mark.parametrize(
    ("rows", "summaries"),
    [
        ("합계,12,20 가,1,5 나,2,7 다,4,1 라,5,7", [2]),
        ("а,1,5 б,2,7 в,4,1 г,5,7 Среднее,3,5", [6]),
        ("가,1,5 나,2,7 다,4,1 소계,7,13 라,5,5 마,6,3 소계,11,8 합계,18,21", [5, 8, 9]),
        ("North,7,13 p,1,5 q,2,7 r,4,1 South,11,8 s,5,5 t,6,3", [2, 6]),
    ],
)
def test_a_summary_under_any_label_is_asked(rows, summaries):
    kept, left_out = answered("\n".join(["s,a,b", *rows.split()]))
    assert kept.frame.index.difference(left_out.frame.index).tolist() == summaries
    assert not kept.questions and not left_out.questions


@pytest.mark.parametrize(
    ("periods", "lengths"),
    [
        ("2022,2023,2023 Q1,2023 Q2,2023 Q3,2023 JAN,2023 FEB,2023 MAR,2023 APR", [9, 4, 3, 2]),
        ("202301,202302,202303,2022,2023", [5, 3, 2]),
    ],
)
def test_periods_of_different_lengths_under_one_header_are_asked(periods, lengths):
    text = "time,y\n" + "".join(f"{period},{at % 3}.5\n" for at, period in enumerate(periods.split(",")))
    tables = answered(text)
    assert [len(table.frame) for table in tables] == lengths
    assert not any(table.questions for table in tables)
    (question,) = read(text).questions
    assert all(each.words(Texts(code)) for each in (question, *question.choices) for code in LANGUAGES)


def test_what_follows_a_closing_average_is_asked():
    text = "who,score\nAnn,70\nBob,82\nCy,55\nDi,93\nAverage,75\nPassed,3\n"
    assert [len(table.frame) for table in answered(text)] == [5, 4]
    assert all(read(text).questions[0].words(Texts(code)) for code in LANGUAGES)


def test_a_few_numbers_under_the_only_gap_are_asked():
    assert [len(table.frame) for table in answered(TABLE + "\n0.13,2.2,0.9\n")] == [9, 8]


@pytest.mark.parametrize(
    "text",
    ["See the notes\n\nyear town state\n1990 Bern BE\n1991 Thun BE\n", "Sales,by,region\nX1,X2,X3\n" + BODY],
)
def test_names_that_resemble_units_are_still_names(text):
    assert read(text).frame.columns[0] in ("year", "X1")


def test_settings_above_a_header_of_their_own_shape_are_asked():
    records = "who,score\nAnn,70\nBob,82\nCy,55\n"
    assert contents(read(records)) in map(contents, answered("Operator,Bob\nGain,25\n" + records))


def test_a_sheet_of_results_does_not_win_over_the_data():
    report = [["R Square", 0.98], ["Observations", 4], [], [None, "df", "SS"], ["Regression", 1, 49]]
    report += [["Residual", 2, 1], [], [None, "Coefficients", "t Stat"], ["Intercept", 1.1, 2], ["x", 1.7, 9]]
    data = [list(PAIR), *zip(*PAIR.values(), strict=True)]
    assert contents(read(saved(workbook(report=report, data=data)))) == PAIR


def test_a_far_larger_later_sheet_is_asked():
    small, large = ([["x", "y"], *([row, row % 5] for row in range(count))] for count in (6, 60))
    assert [table.reading.sheet for table in answered(saved(workbook(a=small, b=large)))] == ["b", "a"]
    assert not read(saved(workbook(a=large, b=large))).questions


def test_the_user_can_point_at_any_table():
    text = "junk,junk,junk,junk\n9,x,1,2\n9,y,5,7\n9,9,9,9\n"
    assert contents(read(text, turned=True, area=Area(2, 2, 4, 3))) == {"x": [1, 2], "y": [5, 7]}


def test_tables_side_by_side_in_a_turned_sheet():
    table = read("x,1,2,3,4\ny,5,7,8,12\n\na,1,5\nb,2,2\n", turned=True)
    assert contents(table) == PAIR


def test_rows_can_be_put_back_or_left_out_and_columns_renamed():
    options = ReadOptions(rows=((3, False), (5, True))).with_type("y", "text").with_name("y", "sales")
    table = read_table(b"s,y\na,10\nb,20\nc,35\nTotal,65\n", "", options.with_name("sales", "sold"))
    assert contents(table) == {"s": ["a", "c", "Total"], "sold": ["10", "35", "65"]}
    assert noted(table) == {"chosen_rows": [3]}


def test_a_record_overrules_every_guess_and_stays_short():
    data = ("x,y\n" + "1,2\n3,-999\n5,7\n4,4\nx,y\n" * 3000).encode()
    reading = read(data).reading
    assert len(repr(reading)) < 1000
    columns = tuple(replace(column, answers=()) for column in reading.record.columns)
    other = replace(reading, record=replace(reading.record, columns=columns, first_row=3, last_row=4))
    table = read_table(data, "", other)
    assert (contents(table), table.questions) == ({"x": [3, 5], "y": [-999, 7]}, ())


@pytest.mark.parametrize(
    "change",
    [
        {"last_row": 99},
        {"first_row": 0},
        {"first_row": 99},
        {"columns": ()},
        {"left_out": (("boredom", 2, 2, 1),)},
        {"left_out": (("long_rows", 2, 3, 0),)},
        {"position": 9},
        {"kind": "colour"},
        {"answers": (("decimal", ";"),)},
        {"answers": (("code x", "missing"),)},
    ],
)
def test_a_bad_record_is_refused(change):
    reading = read(TABLE).reading
    if not hasattr(reading.record, *change):
        change = {"columns": (replace(reading.record.columns[0], **change),)}
    with pytest.raises(TableError):
        read_table(TABLE.encode(), "", replace(reading, record=replace(reading.record, **change)))
