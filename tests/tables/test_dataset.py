import numpy as np
import pandas as pd
import pytest

from linreg_app.tables import read_table
from linreg_app.tables.dataset import Dataset
from linreg_app.tables.examples import EXAMPLES, example
from linreg_app.texts import Texts, catalog


def dataset(text):
    return Dataset.from_table(read_table(text.encode(), "a.csv"), "a.csv")


def test_opens_on_the_last_column_and_its_closest_feature_never_an_id():
    data = dataset(
        "id,noise,size,price,flag\n1,5,10,11,1\n2,1,25,24,1\n3,7,31,33,1\n4,2,38,40,1\n5,4,52,50,1\n"
    )
    assert (data.x, data.y) == ("size", "price")


def test_dates_count_days_and_keep_their_origin_through_an_edit():
    data = dataset("day,y\n2024-01-30,1\n2024-02-01,5\n2024-03-01,2\n")
    np.testing.assert_array_equal(data.values("day"), [0, 2, 31])
    edited = data.with_row(data.frame.index[0], ["day", "y"], [-1.5, 7])
    np.testing.assert_array_equal(edited.values("day"), [-1.5, 2, 31])


def test_edits_never_alter_the_original():
    original = example("galton")
    before = original.frame.copy()
    edited = (
        original.with_row(1, ["father"], [1]).without_row(898).with_row(None, ["father", "height"], [2, 3])
    )
    pd.testing.assert_frame_equal(original.frame, before)
    assert edited.unedited is original
    assert edited.frame["father"][[1, 899]].tolist() == [1, 2]
    assert 898 not in edited.frame.index and np.isnan(edited.frame["mother"][899])


@pytest.mark.parametrize("key", [key for key in EXAMPLES if key != "anscombe"])
def test_every_example_column_has_a_name_in_both_languages(key):
    data = example(key)
    assert all(f"examples.{key}.columns.{column}" in catalog("zh") for column in data.frame)
    assert data.label(Texts("zh"), data.y) != data.label(Texts("en"), data.y)


@pytest.mark.parametrize(
    ("header", "pair"),
    [("price,size,rooms,kind", ("size", "price")), ("weight,size,Latitude,kind", ("weight", "size"))],
)
def test_the_default_y_is_no_code_or_coordinate(header, pair):
    rows = [f"{i * 3 + i % 4},{i + 0.5},{i * 7 % 13}.5,{i % 2}" for i in range(30)]
    data = dataset("\n".join([header, *rows]))
    assert (data.x, data.y) == pair


def test_a_calibration_opens_on_its_exact_line():
    data = dataset(
        "\n".join(["conc,temp,signal", *(f"{i / 2},{20 + i * 7 % 5},{25 * i + 3}" for i in range(20))])
    )
    assert (data.x, data.y) == ("conc", "signal")


@pytest.mark.parametrize(
    ("names", "target"),
    [
        ("Y a b", "Y"),
        ("a Sales b", "Sales"),
        ("Open Close Volume", "Close"),
        ("a b order_id", "b"),
        ("Sales($) Price Age", "Sales($)"),
        ("a b OrderNo", "b"),
    ],
)
def test_the_guessed_target_is_named_like_one_and_never_an_id(names, target):
    rows = (f"{i * 7 % 31}.5,{i * 11 % 29}.25,{i + 1}" for i in range(30))
    assert dataset("\n".join([names.replace(" ", ","), *rows])).y == target


def test_the_guessed_target_is_no_square_or_log_of_another_column():
    a, b = np.random.default_rng(0).uniform(1, 9, (2, 30))
    assert (
        dataset(
            pd.DataFrame({"a": a, "b": b, "c": a**2, "d": np.log(b), "e": (a - 5) ** 2 / 100}).to_csv(
                index=False
            )
        ).y
        == "b"
    )
