"""Formats that name their own columns, archives, and encodings."""

import gzip
import io
import json

import pandas as pd
import pyreadstat
import pytest

from linreg_app.tables import limits, table_from_frame, table_from_parquet
from tests.tables.reading_helpers import answered, contents, noted, read, refusal
from tests.tables.test_workbooks import saved, workbook, zipped

FRAME = pd.DataFrame(
    {"size": [1.234, 2.5, None], "sex": [1, 2, 1], "day": pd.date_range("2024-01-02", periods=3)}
)
LABELS = {"sex": {1: "male", 2: "female"}}
LABELLED = FRAME.replace(LABELS)
EXPECTED = {"size": [1.234, 2.5, None], "sex": ["male", "female", "male"], "day": FRAME["day"].tolist()}
CSV = LABELLED.to_csv(index=False).encode()
RECORDS = LABELLED.to_json(orient="records", date_format="iso")


@pytest.mark.parametrize(
    "data",
    [
        LABELLED.to_parquet(),
        LABELLED.astype({"sex": "category", "size": "float32"}).set_axis([7, 5, 9]).to_parquet(),
        RECORDS.encode(),
        f'{{"count": 3, "results": {RECORDS}}}'.encode("utf-16"),
        "\n".join(map(json.dumps, json.loads(RECORDS))).encode(),
        gzip.compress(CSV),
        zipped({"README.txt": "Houses", "__MACOSX/._a.csv": "", "folder/a.csv": CSV}),
        zipped({"a.xlsx": saved(workbook(data=[list(LABELLED), *LABELLED.to_numpy().tolist()]))}),
    ],
    ids=range(8),
)
def test_the_same_table_in_any_format(data):
    table = read(data)
    assert (contents(table), table.questions) == (EXPECTED, ())


@pytest.mark.parametrize("write", [pyreadstat.write_dta, pyreadstat.write_sav])
def test_value_labels_take_the_place_of_their_codes(write, tmp_path):
    ages = FRAME.assign(age=[31, 99, 45])
    write(ages, tmp_path / "data", variable_value_labels=LABELS | {"age": {99: "Refused"}})
    assert contents(read((tmp_path / "data").read_bytes())) == EXPECTED | {"age": [31, None, 45]}


def test_a_stored_text_stays_text_and_a_stored_frame_comes_back_the_same():
    frame = FRAME.assign(code=["007", "12", "3.50"])
    assert contents(read(frame.to_parquet()))["code"] == ["007", "12", "3.50"]
    stored = table_from_frame(frame).frame
    pd.testing.assert_frame_equal(table_from_parquet(stored.to_parquet(index=False)).frame, stored)


def test_an_old_stata_file():
    FRAME[["size"]].astype("float32").to_stata(stream := io.BytesIO(), version=114, write_index=False)
    assert contents(read(stream.getvalue())) == {"size": [1.234, 2.5]}


def test_a_json_string_is_text_and_a_nested_record_is_flattened():
    data = '[{"1": 5, "at": {"town": "Bern"}}, {"1": 7, "ok": true}]'
    assert contents(read(data)) == {"1": [5, 7], "at.town": ["Bern", None], "ok": [None, "TRUE"]}


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(CSV * 500),
        zipped({"a.csv": CSV * 500}),
        pd.DataFrame({"text": ["long" * 100] * 100}).to_parquet(),
    ],
    ids=["gzip", "zip", "parquet"],
)
def test_the_limit_applies_to_the_unpacked_size(data, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 10_000)
    assert refusal(data).code == "unpacked_too_large"


@pytest.mark.parametrize("data", [gzip.compress(CSV)[:-12], b"PAR1 PAR1", b"$FL2" + bytes(300)], ids=range(3))
def test_a_file_that_its_library_cannot_open_is_refused(data):
    assert refusal(data).code == "unreadable"


def test_formulas_without_values_are_named_as_the_reason_for_blanks():
    table = read(saved(workbook(data=[["x", "y"], [1, 5], [2, "=A3*2"], [3, 9]])))
    assert noted(table) == {"formulas": [3], "blank_cells": []}


def test_a_very_long_cell_in_an_uneven_row_is_read():
    assert noted(read("x,y,z\n" + "1,2,3\n" * 9 + "4," + "a" * 200_000 + "\n5,6,7\n"))["short_rows"] == [11]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("gb18030", "面积,价格,楼层"),
        ("gb18030", "x,y,备注"),
        ("big5", "身高,體重,年齡"),
        ("cp932", "身長,体重,年齢"),
        ("cp949", "키,몸무게,나이"),
        ("cp1251", "рост,вес,возраст"),
        ("cp1250", "výška,váha,věk"),
        ("cp1252", "Größe,Gewicht,Alter"),
        ("cp1252", "x,Temp °C,m²"),
    ],
)
def test_an_encoding_is_found_or_asked_with_the_files_own_words(encoding, names):
    data = (names + "\n" + "".join(f"{row},{row % 7}.5,{row % 3}\n" for row in range(50))).encode(encoding)
    table = read(data)
    if table.questions:
        right = [choice.changes.encoding for choice in table.questions[0].choices].index(encoding)
        assert table.questions[0].choices[right].meaning.split()[-1] in names
        table = answered(data)[right]
    assert ",".join(table.frame) == names
