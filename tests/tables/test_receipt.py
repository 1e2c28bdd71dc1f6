import lzma

import pytest

from linreg_app.tables import limits, read_table
from linreg_app.texts import LANGUAGES, Texts
from tests.tables.reading_helpers import contents, read, read_cells, refusal

MESSY = (
    "Mesures d’été\nday;x;who\n13.02.2024;1,5;a\n14.02.2024;?;b\n15.02.2024;oops;a\n"
    "16.02.2024;4;b\n17.02.2024;5;b\n"
)


def test_kinds_match_the_frame():
    table = read(MESSY)
    assert table.kinds == {"day": "date", "x": "number", "who": "text"}
    assert [str(dtype) for dtype in table.frame.dtypes] == ["datetime64[us]", "float64", "str"]


def test_the_reading_says_what_was_used_and_can_be_used_again():
    data = MESSY.encode("cp1252")
    table = read(data)
    assert (table.reading.encoding, table.reading.separator, table.reading.header_row) == ("cp1252", ";", 2)
    assert contents(read_table(data, "data.csv", table.reading)) == contents(table)


def test_everything_left_out_is_listed_with_its_reason():
    assert read(MESSY).left_out_cells().to_numpy().tolist() == [
        [1, "", "Mesures d’été", "above the table"],
        [4, "x", "?", "mark for a missing value"],
        [5, "x", "oops", "not a number"],
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_note_names_its_column_rows_and_cells(language):
    (note,) = read_cells([*"123456789", "{oops}", "{oops}", "1"], name="{v}").notes
    assert all(part in note.words(Texts(language)) for part in ("{v}", "11–12", "{oops}"))


def test_notes_stay_short_while_the_list_stays_complete():
    row, gaps = ",".join("1" * 30) + "\n", ",".join("?" * 30) + "\n"
    table = read(",".join(f"c{at}" for at in range(30)) + "\n" + (gaps + row) * 200)
    (note,) = table.notes
    assert len(note.words(Texts())) < 300
    assert len(table.left_out_cells()) == 30 * 200


@pytest.mark.parametrize(
    ("name", "cells", "is_identifier"),
    [
        *[(name, "1234", True) for name in ("", "Unnamed: 0", "id", "No.", "序号", "PassengerId", "#")],
        ("customer_id", "7377", True),
        ("name", "abcd", True),
        *[(name, "1234", False) for name in ("x", "day", "paid", "grid", "n")],
        ("", ["2001", "2002", "2003", "2004"], False),
        ("NO", ["12", "3", "40", "7"], False),
        ("index", ["100", "101.5", "103", "104"], False),
        ("colour", "abab", False),
    ],
)
def test_identifiers(name, cells, is_identifier):
    table = read(f"{name},y\n" + "".join(f"{cell},{row}.5\n" for row, cell in enumerate(cells)))
    assert table.identifiers == ((table.frame.columns[0],) if is_identifier else ())


def test_a_frame_can_be_changed():
    frame = read("x,y\n1.5,2\n3,4\n").frame
    frame.loc[2, "x"] = 7
    assert frame["x"].tolist() == [7, 3]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "empty"),
        (b" \n\n", "empty"),
        (b"x,y\n", "no_rows"),
        (b",,\n,,\n", "no_rows"),
        (b"%PDF-1.7\n" + bytes(range(256)), "not_a_table"),
        (lzma.compress(b"x,y\n1,2\n"), "archive"),
        (b"<html><table><tr><td>1</td></tr></table>", "markup"),
        (b'{"x": 1, "y": 2}', "not_records"),
        (b",".join([b"1"] * (limits.MAX_COLUMNS + 1)), "too_many_columns"),
        (b"1,2\n" * 9 + b"," * limits.MAX_COLUMNS, "too_many_columns"),
        (b"\n" * limits.MAX_ROWS + b"1\n", "too_many_rows"),
        (b"1," * 1000 + b"\n" * 60_000, "too_many_cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause_in_both_languages(data, code):
    error = refusal(data)
    assert error.code == code
    assert str(error) == error.words(Texts("en")) != error.words(Texts("zh"))


def test_too_many_bytes_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 5)
    assert refusal("x\n1\n2\n").code == "too_large"


def test_an_unknown_option_is_refused():
    assert refusal("x\n1\n", encoding="rot13").code == "bad_option"
