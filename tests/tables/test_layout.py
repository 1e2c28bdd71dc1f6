import pytest

from tests.tables.reading_helpers import answered, contents, noted, read, refusal

BODY = "1,10\n2,20\n3,35\n"
PAIR = {"x": [1, 2, 3], "y": [10, 20, 35]}
SHOPS = "shop,y\na,10\nb,20\nc,35\n"


@pytest.mark.parametrize(
    "above",
    [
        "Sales report\n\n",
        "Sales report,\n",
        "Sales report, 2024\n",
        "# one, two, three\n# four, five\n",
        "Instrument,XYZ\nOperator,Bob\nTemperature,25\n\n",
        "Points,3\nGain,2\n",
        "Details,Values\n",
        "2024\n",
    ],
)
@pytest.mark.parametrize("table_text", ["x,y\n" + BODY, SHOPS])
def test_what_stands_above_the_header_is_left_out(above, table_text):
    table = read(above + table_text)
    assert contents(table) == contents(read(table_text))
    assert table.reading.header_row == above.count("\n") + 1
    assert noted(table)["above_table"][0] == 1


@pytest.mark.parametrize(
    "below",
    [
        "Source: the shops\n",
        "\nCompiled by hand, with care\n",
        "注：含税,\n数据来源：统计局,\n",
        "\nGenerated,2024-01-01\n",
        "______\nFußnote\n(C)opyright, 2024\n",
        "\nTable 2\na,b\n7,9\n1,1\n",
        "© The shops, 2024\n",
        "Compiled by the office,\n",
    ],
)
@pytest.mark.parametrize("table_text", ["x,y\n" + BODY, SHOPS])
def test_what_stands_below_the_table_is_left_out(below, table_text):
    table = read(table_text + below)
    assert contents(table) == contents(read(table_text))
    assert len(table.left_out_cells()) == len(below.strip().splitlines())


def test_a_last_record_with_missing_values_is_no_footnote():
    assert contents(read(SHOPS + "d,\n"))["y"] == [10, 20, 35, None]


@pytest.mark.parametrize("title", ["Source Code", "Star Wars: A New Hope"])
def test_a_last_record_that_only_starts_like_a_note_is_kept(title):
    assert len(read(f"film,gross\nThe Matrix,10\nAlien,20\nJaws,35\n{title},7\n").frame) == 4


@pytest.mark.parametrize("margin", ["", ","])
def test_comments_and_repeated_headers_inside_the_table_are_left_out(margin):
    lines = ["x,y", "1,10", "x,y", "2,20", "# pause, here", "Afternoon,", "3,35"]
    table = read("".join(f"{margin}{line}\n" for line in lines))
    assert contents(table) == PAIR
    assert noted(table) == {"repeated_header": [3], "comment_rows": [5, 6]}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Country,2019,2020\nA,5,6\nB,8,9\n", ["Country", "2019", "2020"]),
        (",People,\nCountry,2019,2020\nA,5,6\nB,8,9\n", ["Country", "2019", "2020"]),
        ("Country,2020\nA,5\nB,8\n", ["Country", "2020"]),
        ("2019,2020,2021\n1,2,4\n5,6,9\n", ["2019", "2020", "2021"]),
        ("地区,2024年,2023年\n北京,5,6\n上海,8,9\n", ["地区", "2024年", "2023年"]),
        ("nm,400,410,420\n1,.1,.2,.4\n2,.3,.1,.2\n", ["nm", "400", "410", "420"]),
        ("place,1/22/20,1/23/20\nA,0,1\nB,2,3\n", ["place", "1/22/20", "1/23/20"]),
        (",0,1\n0,1.5,2\n1,3,4\n", ["Column 1", "0", "1"]),
        ("name,salary\na,2000\nb,3500\n", ["name", "salary"]),
        ("2000,3,3999\n1600,3,3299\n", ["Column 1", "Column 2", "Column 3"]),
        ("about 6.1,17.5\n5.5,9.1\n", ["Column 1", "Column 2"]),
        ("Title\na,2.5\nb,3.5\n", ["Column 1", "Column 2"]),
        ("x,x,x (2),\n1,2,3,4\n5,6,7,8\n", ["x", "x (3)", "x (2)", "Column 4"]),
        ('"x" "y"\n"1" 1.5 2\n"2" 2.5 4\n', ["Column 1", "x", "y"]),
        ("year,y\n1958,1.5,2\n1959,2.5,4\n", ["year", "y", "Column 3"]),
        (
            "town,Men,,Women,\n,cm,kg,cm,kg\nN,1,2,3,4\nS,5,6,7,9\n",
            ["town", "Men cm", "Men kg", "Women cm", "Women kg"],
        ),
        ("x,Na,NA\n1,2,3\n4,5,6\n", ["x", "Na", "NA"]),
        ('"two\nlines",#Players\n1,2\n4,5\n', ["two lines", "#Players"]),
    ],
)
def test_names_of_a_table_with_two_records(text, names):
    frame = read(text).frame
    assert (list(frame), len(frame)) == (names, 2)


@pytest.mark.parametrize("first", ["Ann,absent", "Ann,about 14", "Bob,ill", "Ann,NA", "Ann,"])
def test_a_first_record_without_a_number_is_no_header(first):
    table = read(f"name,score\n{first}\nBob,3\nCy,4\nDi,7\n")
    assert contents(table)["score"] == [None, 3, 4, 7]


@pytest.mark.parametrize(
    ("row", "units"),
    [
        (",m,kg", {"x": "m", "y": "kg"}),
        ("-,(m),[kg]", {"x": "m", "y": "kg"}),
        (",-,°C", {"y": "°C"}),
        ("单位,万元,人", {"x": "万元", "y": "人"}),
        (",Tonnen,Prozent", {"x": "Tonnen", "y": "Prozent"}),
        (",-,-", {}),
        (",(1),(2)", {}),
    ],
)
def test_a_row_of_units_is_no_record(row, units):
    table = read(f"site,x,y\n{row}\na,1,10\nb,2,20\nc,3,35\n")
    assert contents(table) == {"site": ["a", "b", "c"], **PAIR}
    assert table.units == units


def test_a_side_table_is_left_out():
    table = read("x,y,,low,high\n1,2,y,2,2\n" + "3,2,,,\n" * 9)
    assert list(table.frame) == ["x", "y"]
    assert table.left_out_cells()["text"].tolist() == ["y", "2", "2"]


def test_the_header_row_can_be_chosen():
    text = "x,y\n" + BODY + "\na,b\n7,9\n1,1\n"
    assert contents(read(text, header_row=6)) == {"a": [7, 1], "b": [9, 1]}
    assert contents(read("Country,2020\nA,5\n", header_row=0))["Column 2"] == [2020, 5]
    assert refusal(text, header_row=5).code == refusal(text, header_row=99).code == "no_such_row"


@pytest.mark.parametrize(
    "closing",
    ["Total,65", "合 计,65", "Average,21.7", "Grand Total,65\nMean,21.67\nMax,35", "Total,65\nSource: me"],
)
@pytest.mark.parametrize("table_text", ["x,y\n" + BODY, SHOPS])
def test_a_summary_is_left_out_when_label_and_numbers_agree(closing, table_text):
    table = read(f"{table_text}{closing}\n")
    assert contents(table) == contents(read(table_text))
    assert noted(table)["summary_rows"][0] == 5


def test_a_total_may_hold_a_weighted_rate():
    assert len(read("s,n,rate\na,10,0.1\nb,90,0.5\nc,5,0.2\nTotal,105,0.45\n").frame) == 3


@pytest.mark.parametrize("title", ["Total Recall", "Mean Girls"])
def test_a_typical_year_does_not_make_a_record_a_summary(title):
    assert len(read(f"film,year,gross\na,2001,10\nb,2009,90\nc,2002,20\n{title},2006,75\n").frame) == 4


def test_subtotals_and_an_opening_total_are_left_out():
    table = read("s,y\n全国,70\na,10\nb,20\nSubtotal,30\nc,35\nd,5\nSubtotal,40\n")
    assert noted(table) == {"summary_rows": [2, 5, 8]}


@pytest.mark.parametrize("closing", ["Total,99", ",65", "d,65", "Σύνολο,65"])
def test_label_or_numbers_alone_raise_a_question(closing):
    assert [len(table.frame) for table in answered(f"{SHOPS}{closing}\n")] == [4, 3]


@pytest.mark.parametrize(
    "grades", ["Poor,1 Fair,2 Average,3 Good,4 Great,5", "Average,3 Poor,1 Fair,2 Good,4 Great,5"]
)
def test_a_grade_called_average_is_a_record(grades):
    table = read("\n".join(["grade,points", *grades.split()]))
    assert (len(table.frame), table.questions) == (5, ())


def test_a_label_that_recurs_is_a_category():
    table = read(f"{SHOPS}Average,5\nAverage,17.5\n")
    assert (len(table.frame), table.questions) == (5, ())


@pytest.mark.parametrize(
    "description",
    [
        "Code,D7G7\nUnit,%\nReleased,17-01-2024\nNotes,\n",
        "Unit,000\nStart,Feb-1978\nCount,3\nSeries ID,A84423127L\n",
        'The x,What is y?\n"{""Id"":1}","{""Id"":2}"\n',
    ],
)
def test_rows_that_describe_a_series_under_its_name_are_left_out(description):
    text = "x,y\n" + description + BODY * 3
    table = read(text)
    assert contents(table) == contents(read(text, header_row=1)) == contents(read("x,y\n" + BODY * 3))
    assert len(table.left_out_cells()) == description.count("\n")


@pytest.mark.parametrize(
    ("above", "body"),
    [
        ("Model,XYZ\nUser,Bob\nGain,25\n\n", BODY),
        ("Model,XYZ\nGain,25\n", "1,2,4\n5,6,9\n"),
        ("1948,1950\n", "1948,2,4,1,1\n1949,6,9,3,1\n"),
        ("Fish data\n\n", "1 2.5 4 7\n5 6.5 9 2\n"),
    ],
)
def test_what_stands_above_a_table_without_a_header_gives_no_names_and_no_record(above, body):
    assert contents(read(above + body * 3)) == contents(read(body * 3))


def test_settings_that_lead_straight_into_the_records_raise_a_question():
    tables = answered("Model,XYZ\nUser,Bob\nFirst,1\nPoints,9\nDATA\n" + "400,0.5\n401,0.7\n" * 3)
    assert contents(read("400,0.5\n401,0.7\n" * 3)) in map(contents, tables)


def test_a_word_in_the_first_records_does_not_make_them_settings():
    assert contents(read("x,y\ncontrol,0\nblank,1\n" + BODY * 3))["y"][:3] == [0, 1, 10]


def test_a_first_record_whose_words_recur_is_no_header():
    table = read("Fall,M10,1.5,3\n" + "Fall,2,2.5,4\nSpring,4,3.5,7\n" * 3)
    assert (table.reading.header_row, len(table.frame)) == (0, 7)


@pytest.mark.parametrize(
    "names",
    ["who,1,2,3", "who,25%,50%,75%", "who,1 mg,2 mg,4 mg", "who,2019,2020[1],2021*", "who,a,b,2019 [YR2019]"],
)
def test_names_may_look_like_numbers(names):
    assert list(read(f"{names}\na,5,6,8\nb,7,8,11\n").frame) == names.split(",")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (",,x,x\n,,mean,sd\ng,h,,\na,u,1,2\nb,v,3,5\n", ["g", "h", "x mean", "x sd"]),
        (
            "Price,Low,High\nTicker,AB,AB\nDate,,\n2024-01-02,1,2\n2024-01-03,3,5\n",
            ["Date", "Low", "High"],
        ),
        ("Data: y x\n1.5 2.5\n3.5 5.5\n", ["y", "x"]),
        ("#WSPD PRES\n#m/s hPa\n5.5 1015\n6.5 1012\n", ["WSPD", "PRES"]),
    ],
)
def test_each_name_comes_to_stand_over_its_column(text, names):
    frame = read(text).frame
    assert (list(frame), len(frame)) == (names, 2)


@pytest.mark.parametrize("legend", ["Special value\n:,not available\n", "Example,of,a value,40\n"])
def test_a_legend_after_a_gap_is_left_out(legend):
    text = "x,y,z,w\n" + "1,2,3,4\n" * 4 if "40" in legend else "s,t,y\n" + "a,u,1\n" * 4
    assert contents(read(f"{text}\n{legend}")) == contents(read(text))


@pytest.mark.parametrize("subtotal", ["Subtotal", "东部合计"])
@pytest.mark.parametrize("total", [70, 140])
def test_a_total_of_totals_is_left_out(subtotal, total):
    table = read(f"s,y\na,10\nb,20\n{subtotal},30\nc,35\nd,5\n{subtotal},40\nGrand Total,{total}\n")
    assert noted(table) == {"summary_rows": [4, 7, 8]}


def test_a_total_is_left_out_though_a_row_follows_it():
    assert noted(read(SHOPS + "Total,65\nRank,4\n")) == {"summary_rows": [5]}


def test_max_may_be_as_old_as_the_oldest():
    assert len(read("name,age,score\nAnn,12,70\nBob,13,80\nCy,11,60\nMax,13,75\n").frame) == 4
