"""Columns that restate the target or group the rows are told from measurements."""

import numpy as np
import pandas as pd
import pytest

from linreg_app.tables.roles import groupings, restates

RNG = np.random.default_rng(0)
Y = RNG.lognormal(size=200)


@pytest.mark.parametrize("order", [np.arange(200), Y.argsort()], ids=["shuffled", "sorted"])
@pytest.mark.parametrize(
    "column",
    [np.log(Y).round(5), Y**2, 1 / Y, 1.8 * Y + 32, (Y > 1.1) * 1.0, np.where(Y > 1.1, "dear", "cheap")],
    ids=["log", "square", "inverse", "units", "flag", "class"],
)
def test_a_function_of_the_target_restates_it(column, order):
    assert restates(pd.Series(column[order], name="c"), Y[order])


def test_a_rank_and_an_unnamed_curve_restate_it():
    assert restates(pd.Series(np.arange(200.0), name="Rank"), -np.sort(-Y))
    assert restates(pd.Series(np.arctan(Y), name="c"), Y)


def test_real_causes_that_keep_the_order_do_not():
    load, gnp = np.array([1.0, 2, 5, 10, 20, 50, 100]), np.cumsum(RNG.uniform(size=40))
    treated = np.repeat([0.0, 1], 40)
    assert not restates(pd.Series(load), 3 * load + RNG.normal(size=7))
    assert not restates(pd.Series(gnp), np.cumsum(RNG.uniform(size=40)))
    assert not restates(pd.Series(np.arange(40.0)), np.exp(np.arange(40) / 9))
    assert not restates(pd.Series(treated), 10 * treated + RNG.normal(size=80))
    assert not restates(pd.Series(Y + 0.1 * RNG.normal(size=200)), Y)


@pytest.mark.parametrize("name", ["nr", "firm", "who"])
def test_a_panel_has_a_grouping_whatever_its_name(name):
    unit = np.repeat(np.arange(40.0) * 7, 5)
    frame = pd.DataFrame(
        {name: unit, "year": np.tile(np.arange(2001.0, 2006), 40), "x": Y, "y": np.log(Y) + 1}
    )
    assert list(groupings(frame[3:].sample(frac=1, random_state=0), 13)) == [name]


def test_ages_and_doses_are_no_grouping():
    age = np.repeat(np.arange(20.0, 60), 5)
    frame = pd.DataFrame({"age": age, "year": np.tile(np.arange(2001.0, 2006), 40), "deaths": age + Y})
    assert list(groupings(frame, 13)) == []


def test_rounding_a_wrong_cell_or_a_cut_in_the_tail_does_not_hide_it():
    rounded, logged = Y.round(2), np.log(Y + 5)
    logged[7] = 0
    assert restates(pd.Series(2080 * (Y + 5)), rounded + 5) and restates(pd.Series(logged), Y + 5)
    assert restates(pd.Series((np.sort(Y)[-20] < Y) * 1.0), Y)
    assert restates(pd.Series(rounded).rank(method="first").rename("rank"), rounded)


def test_a_precise_measurement_in_shuffled_rows_is_no_function():
    load = RNG.permutation(25) * 4 + RNG.uniform(size=25)
    assert not restates(pd.Series(load), 0.1 * load + 0.02 * RNG.normal(size=25))


@pytest.mark.parametrize("name", ["household_size", "patient_age", "nr_rooms", "Plot area", "dose"])
def test_a_measurement_is_no_grouping_for_a_word_in_its_name_or_for_being_balanced(name):
    assert list(groupings(pd.DataFrame({name: np.arange(200.0) % 20, "y": Y}), 13)) == []


def test_a_treatment_that_separates_the_rows_is_seldom_taken_for_a_cut():
    def dropped(seed, effect):
        rng = np.random.default_rng(seed)
        treated = rng.permutation(120) % 2 * 1.0
        return restates(pd.Series(treated), effect * treated + rng.normal(size=120))

    assert sum(dropped(seed, effect) for seed in range(20) for effect in (3, 4, 5, 6, 8)) <= 2


def test_a_small_experiment_keeps_its_treatment():
    treated = np.repeat([0.0, 1], 30)
    assert not any(restates(pd.Series(treated), 5 * treated + RNG.normal(size=60)) for _ in range(40))


def test_an_instrument_is_no_restatement_however_close():
    load = np.tile(np.arange(1, 21) * 150_000.0, 2)
    assert not restates(pd.Series(load), (7e-7 * load + 2e-4 * RNG.normal(size=40)).round(5))


def test_a_few_classes_are_no_grouping_but_a_few_firms_in_a_panel_are():
    frame = pd.DataFrame({"class": RNG.integers(6, size=200) * 1.0, "firm": np.arange(200.0) // 25, "y": Y})
    assert list(groupings(frame.assign(year=np.arange(200.0) % 25), 13)) == ["firm"]
