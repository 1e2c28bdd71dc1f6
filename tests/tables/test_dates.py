import pandas as pd
import pytest

from linreg_app.tables import read_table
from tests.tables.reading_helpers import contents, noted, read, read_cells

SPELLINGS = {
    "2024-02-13": [
        *(
            "2024-02-13",
            "2024/2/13",
            "2024.02.13",
            "13/02/2024",
            "2/13/2024",
            "2/13/24",
            "13.02.2024",
            "13.2.2024",
        ),
        *(
            "2024年2月13日",
            "２０２４年２月１３日",
            "13 Feb 2024",
            "13-Feb-24",
            "13FEB2024",
            "February 13th, 2024",
        ),
        *("Tue, 13 Feb 2024", "13. Februar 2024", "13 février 2024", "13 de febrero de 2024"),
    ],
    "2024-02-13 14:05": [
        *("2024-02-13T14:05:00", "2024-02-13 14:05", "2/13/2024 2:05 PM", "2024/2/13 下午2:05"),
        *(
            "2024-02-13T14:05:00Z",
            "2024-02-13 14:05:00+08:00",
            "13FEB2024:14:05:00",
            "2024年2月13日 14时05分",
        ),
    ],
    "2024-02-13 00:05:07.25": ["2024-02-13 00:05:07.250", "2/13/2024 12:05:07.25 AM"],
    "2024-04-01": ["2024-04", "2024M04", "04/2024", "Apr 2024", "Apr-24", "2024年4月", "2024Q2", "Q2 2024"],
    "1750-01-01": ["1750-01-01"],
}


@pytest.mark.parametrize(
    ("cell", "moment"), [(cell, key) for key, cells in SPELLINGS.items() for cell in cells]
)
def test_a_date_in_any_spelling(cell, moment):
    table = read_cells([cell, cell])
    assert contents(table)["v"] == [pd.Timestamp(moment)] * 2
    assert not table.questions


@pytest.mark.parametrize("cell", ["20240213", "45335"])
def test_bare_digits_are_dates_only_by_name_or_by_choice(cell):
    day = pd.Timestamp("2024-02-13")
    assert contents(read_cells([cell]))["v"] == [int(cell)]
    next_day = str(int(cell) + 1)
    assert contents(read_cells([cell, next_day], name="Order date"))["Order date"] == [
        day,
        day + pd.Timedelta(days=1),
    ]
    assert contents(read_cells([cell], types=(("v", "date"),)))["v"] == [day]


def test_different_zones_are_brought_to_utc():
    table = read_cells(["2024-01-02T10:00+01:00", "2024-07-02T10:00-02:30"])
    assert contents(table)["v"] == [pd.Timestamp("2024-01-02 09:00"), pd.Timestamp("2024-07-02 12:30")]
    assert "time_zones" in noted(table)


def test_an_impossible_date_is_reported():
    table = read_cells(["2023-02-27", "2023-02-28", "2023-02-29", "2023-03-01"])
    assert noted(table) == {"not_dates": [4]}


@pytest.mark.parametrize(
    ("cells", "meanings"),
    [
        (["01/02/2024", "03/02/2024"], {"2024-02-01", "2024-01-02"}),
        (["24-01-15", "24-01-16"], {"2024-01-15", "2015-01-24"}),
    ],
)
def test_an_ambiguous_order_is_asked_and_each_answer_gives_what_it_says(cells, meanings):
    data = f"day,y\n{cells[0]},1\n{cells[1]},2\n".encode()
    (question,) = read(data).questions
    assert {choice.meaning for choice in question.choices} == meanings
    for choice in question.choices:
        answered = read_table(data, "data.csv", choice.apply())
        assert answered.frame["day"].iloc[0] == pd.Timestamp(choice.meaning)
        assert not answered.questions


@pytest.mark.parametrize(
    "text",
    ["a,b\n01/02/2024,02/13/2024\n", "a\n" + "01/02/2024\n" * 5000 + "02/13/2024\n", "a\n02.01.2024\n"],
    ids=["another column", "the last row", "dots"],
)
def test_evidence_anywhere_in_the_file_settles_the_order(text):
    table = read(text)
    assert table.frame["a"].iloc[0] == pd.Timestamp("2024-01-02")
    assert not table.questions


@pytest.mark.parametrize("cell", ["2024/02/13 2:05:00 PM EST", "13 Feb 2024 14:05[5]"])
def test_a_zone_name_or_a_footnote_may_follow_a_date(cell):
    assert contents(read_cells([cell] * 2))["v"] == [pd.Timestamp("2024-02-13 14:05")] * 2
