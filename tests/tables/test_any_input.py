"""Whatever the bytes, the reader gives a TableError, or a sound table that its reading gives again."""

import csv
import io

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_app.tables import DECIMALS, KINDS, SEPARATORS, Area, ReadOptions, TableError, read_table
from linreg_app.texts import LANGUAGES, Texts
from tests.tables.reading_helpers import contents, read
from tests.tables.test_workbooks import PAIR, saved, workbook

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=200)

TABLES = [
    b"x,y\n1,10\n2,20\n3,35\nTotal,65\n",
    'Title\n\nx;y;z\n;m;kg\n01/02/2024;1.234,5 €;"a;b"\n13/02/2024 10:00;(2,5);..\nSource: me\n'.encode(
        "cp1252"
    ),
    b"# note\ncity       x    y\nNew York 8.4  783\nBoston        232\n",
    "地区\t2023年\t2024年\n北京\t1,234\t5%\n上海\t2,500\t6%\n".encode("utf-16"),
    b"x,y,z\n14/03/38,-999,male\n21/07/55,2.3K,Male\n01/01/60,4*,NA\n01/01/61,5%,f\n\na,b\n1,2\n3,4\n",
    saved(workbook(data=PAIR)),
]
SPLINTERS = st.sampled_from([bytes([byte]) for byte in b',;\t| \n\r"#.-e09%(\0\xff'] + [b"", b"Total", b"NA"])
OPTIONS = st.just(ReadOptions()) | st.builds(
    ReadOptions,
    separator=st.none() | st.sampled_from(SEPARATORS),
    decimal=st.none() | st.sampled_from(DECIMALS),
    header_row=st.none() | st.integers(0, 4),
    types=st.tuples(st.tuples(st.sampled_from("xyz"), st.sampled_from(KINDS))),
    turned=st.none() | st.booleans(),
    area=st.none() | st.builds(Area, *[st.integers(1, 3)] * 2, *[st.none() | st.integers(1, 6)] * 2),
    rows=st.lists(st.tuples(st.integers(1, 7), st.booleans()), max_size=2).map(tuple),
    names=st.just(()) | st.just((("x", "y"),)),
)


@st.composite
def damaged_tables(draw):
    data = draw(st.sampled_from(TABLES))
    for _ in range(draw(st.integers(0, 6))):
        at = draw(st.integers(0, len(data)))
        data = data[:at] + draw(SPLINTERS) + data[at + draw(st.integers(0, 3)) :]
    return data


def assert_table_or_refusal(data, options):
    try:
        table = read_table(data, "data.csv", options)
    except TableError as error:
        assert all(error.words(Texts(language)) for language in LANGUAGES)
        return
    frame = table.frame
    assert frame.size and frame.columns.is_unique and frame.index.is_monotonic_increasing
    assert {
        name: {"f": "number", "M": "date"}.get(frame[name].dtype.kind, "text") for name in frame
    } == table.kinds
    assert not np.isinf(frame.select_dtypes("number").to_numpy(float)).any()
    choices = [choice for question in table.questions for choice in question.choices]
    for t in map(Texts, LANGUAGES):
        assert all(each.words(t) for each in (*table.notes, *table.questions, *choices))
    left_out = table.left_out_cells()
    again = read_table(data, "data.csv", table.reading)
    pd.testing.assert_frame_equal(again.frame, frame, check_exact=True)
    pd.testing.assert_frame_equal(again.left_out_cells(), left_out)
    assert (again.reading, again.questions) == (table.reading, ()) and hash(table.reading)
    assert not left_out["row"][left_out["column"] == ""].isin(frame.index).any()


@SEEDED
@given(st.binary(max_size=200) | st.lists(SPLINTERS, max_size=60).map(b"".join), OPTIONS)
def test_arbitrary_bytes(data, options):
    assert_table_or_refusal(data, options)


@SEEDED
@given(damaged_tables(), OPTIONS)
def test_damaged_tables(data, options):
    assert_table_or_refusal(data, options)


@SEEDED
@given(
    cents=st.lists(st.tuples(*[st.integers(-(10**9), 10**9)] * 2), min_size=1, max_size=8),
    separator=st.sampled_from(",;\t|"),
    marks=st.sampled_from([("", "."), (",", "."), ("'", "."), ("", ","), (".", ","), (" ", ",")]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    title=st.sampled_from(["", "Prices of 2024\n\n"]),
)
def test_numbers_survive_any_way_of_saving(cents, separator, marks, quoting, title):
    values = np.array(cents) / 100
    spelling = str.maketrans({",": marks[0], ".": marks[1]})
    text = io.StringIO()
    rows = [[f"{value:,.2f}".translate(spelling) for value in row] for row in values]
    csv.writer(text, delimiter=separator, quoting=quoting).writerows([["net price", "y"], *rows])
    assert contents(read(title + text.getvalue())) == {
        "net price": list(values[:, 0]),
        "y": list(values[:, 1]),
    }
