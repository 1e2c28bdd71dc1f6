"""Models from Python, against statsmodels and scikit-learn."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.linear_model import ElasticNet

from linreg_app import AddColumn, Filter, ReadOptions, SetCell, compare, fit, open_project
from linreg_app.analysis import errors
from linreg_app.analysis.prediction import partial_residuals, sweep
from linreg_core import sklearn_alpha, sklearn_l1_ratio
from linreg_core.stats.design import Design
from linreg_core.stats.interactions import simple_effects

RNG, ROWS = np.random.default_rng(0), 120
SHOPS = pd.DataFrame(
    {
        "x": RNG.uniform(1, 9, ROWS),
        "z": RNG.normal(size=ROWS),
        "g": RNG.choice(["a", "b", "c"], ROWS, p=[0.5, 0.3, 0.2]),
        "shop": np.arange(ROWS) % 20,
        "day": pd.date_range("2015-01-01", periods=ROWS, freq="MS"),
    }
)
SHOPS["y"] = 9 + SHOPS["x"] * (1 + (SHOPS["g"] == "b")) + np.sqrt(SHOPS["x"]) * RNG.normal(size=ROWS)
SAMPLE = Path(__file__).with_name("version1.linreg")


def same(ours, theirs):
    np.testing.assert_allclose(np.sort(ours), np.sort(theirs), rtol=1e-7)


@pytest.mark.parametrize(
    "formula",
    [
        "y ~ x * g + z",
        "y ~ g + g:x",
        "y ~ g + x - 1",
        "y ~ x:z",
        "np.log(y) ~ x + np.log(x) + I(z / x) + I(z**2)",
    ],
)
def test_a_formula_gives_what_statsmodels_does(formula):
    ours, theirs = fit(SHOPS, formula), smf.ols(formula, SHOPS).fit()
    same(ours.coefficients["estimate"], theirs.params)
    same(ours.coefficients["std_error"], theirs.bse)
    predicted = ours.predict(SHOPS[::-1])["prediction"]
    same(np.log(predicted) if "log(y)" in formula else predicted, theirs.fittedvalues)
    assert predicted.index.equals(SHOPS.index[::-1])


def test_rows_are_named_by_the_formula():
    model = fit(SHOPS.rename(columns={"z": "z 2"}), "y ~ `z 2` + I(x**2) + C(g, 'b') + log(x)")
    assert list(model.coefficients.index) == ["Intercept", "z 2", "I(x**2)", "g[a]", "g[c]", "log(x)"]
    assert list(model.term_tests.index) == ["z 2", "I(x**2)", "g", "log(x)"]


@pytest.mark.parametrize(
    ("errors", "options"),
    [
        ("hc1", {"cov_type": "HC1"}),
        ("cluster:shop", {"cov_type": "cluster", "cov_kwds": {"groups": SHOPS["shop"]}}),
        ("hac:3", {"cov_type": "HAC", "cov_kwds": {"maxlags": 3, "use_correction": True}}),
    ],
)
def test_weighted_errors_match_in_any_row_order(errors, options):
    theirs = smf.wls("y ~ x + z", SHOPS, weights=1 / SHOPS["x"]).fit(**options)
    shuffled = SHOPS.sample(frac=1, random_state=0)
    same(fit(shuffled, "y ~ x + z", weights="1 / x", errors=errors).coefficients["std_error"], theirs.bse)


def test_a_new_row_has_an_interval_by_its_own_weight():
    model, new = fit(SHOPS, "y ~ z", weights="1 / x"), SHOPS[:3]
    theirs = (
        smf.wls("y ~ z", SHOPS, weights=1 / SHOPS["x"])
        .fit()
        .get_prediction(new, weights=1 / new["x"].to_numpy())
    )
    np.testing.assert_allclose(model.predict(new)[["lower", "upper"]], theirs.conf_int(obs=True))
    assert model.predict(new[["z"]]).isna().sum().tolist() == [0, 3, 3]


def test_the_bootstrap_is_seeded():
    first, again, other = (
        fit(SHOPS, "y ~ x", errors="bootstrap", seed=seed).coefficients for seed in (1, 1, 2)
    )
    assert first.equals(again) and not first.equals(other)


def test_a_typed_alpha_is_used_exactly():
    X = SHOPS[["x", "z"]]
    theirs = ElasticNet(sklearn_alpha("elastic_net", 0.3, ROWS), l1_ratio=sklearn_l1_ratio(0.5), tol=1e-12)
    theirs.fit((X - X.mean()) / X.std(ddof=0), SHOPS["y"])
    ours = fit(SHOPS, "y ~ x + z", method="elastic_net", alpha=0.3)
    same(ours.coefficients["estimate"][1:], theirs.coef_ / X.std(ddof=0))
    assert f"alpha={theirs.alpha:.6g}" in " ".join(ours.summary().split())


def test_a_search_needs_only_the_columns_that_it_kept_and_marks_its_p_values():
    model = fit(SHOPS, "y ~ z + x * g", method="best_subset", size=3)
    assert model.features == ["x", "g"] and "optimistic" in model.summary()
    assert model.predict(SHOPS[["g", "x"]]).notna().all(axis=None)


def test_models_are_compared_on_the_rows_that_they_share():
    gappy = SHOPS.assign(z=SHOPS["z"].where(SHOPS.index >= 10))
    found = compare(fit(gappy, "y ~ x"), fit(gappy, "y ~ x + z + g"))
    small, large = (smf.ols(formula, gappy[10:]).fit() for formula in ("y ~ x", "y ~ x + z + g"))
    assert (found.f, found.p) == pytest.approx(large.compare_f_test(small)[:2])
    assert (found.rows, found.r2_change) == pytest.approx((110, large.rsquared - small.rsquared))
    assert "set aside: 10" in " ".join(found.summary().split())


def test_models_that_are_not_nested_have_a_table_but_no_test():
    found = compare(fit(SHOPS, "y ~ x"), fit(SHOPS, "y ~ z + day"))
    assert found.table["aic"].idxmin() == "1"
    assert all(model.fitted.model.held_out.in_time for model in found.models.values())
    with pytest.raises(ValueError, match="no F test"):
        _ = found.f


def test_each_group_has_the_slope_that_the_interaction_gives_it():
    model = fit(SHOPS, "y ~ x * g")
    slopes = [group.coefficients.loc["x", "estimate"] for group in model.by("g").models.values()]
    effects = simple_effects(model.fitted.model, 0, 1, model.fitted.covariance, 0.95)
    np.testing.assert_allclose(effects.estimates[:, 0], slopes)
    np.testing.assert_allclose(
        effects.upper[1, 0], fit(SHOPS, "y ~ x * C(g, 'b')").coefficients.loc["x", "upper"]
    )


def test_a_column_moves_through_all_its_terms_in_its_chart():
    model = fit(SHOPS, "y ~ x + I(1 / x)")
    steps, line = sweep(model.fitted, 0)
    np.testing.assert_allclose(line.value, model.predict(pd.DataFrame({"x": steps}))["prediction"])
    np.testing.assert_allclose(partial_residuals(model.fitted, 0, np.arange(ROWS)), SHOPS["y"])


def test_a_forecast_continues_the_dates_through_added_columns():
    model = fit(SHOPS, "y ~ day + C(q)", steps=[AddColumn("q", "quarter(day)")])
    ahead = model.forecast(4)
    assert ahead.index[-1] == pd.Timestamp("2025-04-01")
    np.testing.assert_allclose(
        ahead[-1:], fit(SHOPS, "y ~ day + quarter(day)").predict(pd.DataFrame({"day": ["2025-04-01"]}))
    )


def test_calibration_finds_the_x_whose_prediction_interval_just_holds_y():
    model = fit(SHOPS, "log(y) ~ log(x)")
    bounds = model.predict(pd.DataFrame({"x": model.calibrate(15.0)}))
    np.testing.assert_allclose(
        [bounds.loc["x", "prediction"], bounds.loc["lower", "upper"], bounds.loc["upper", "lower"]], 15
    )


def test_the_default_model_skips_ids_constants_sparse_columns_free_text_and_y_itself():
    frame = SHOPS[["g", "x", "y"]].assign(
        customer_id=np.arange(ROWS),
        comment=[f"note {i % 70}" for i in range(ROWS)],
        same=1,
        sparse=SHOPS["z"].where(SHOPS.index < 70),
        ly=np.log(SHOPS["y"]),
        firm=SHOPS["shop"],
    )
    model = fit(frame, "y")
    assert model.features == ["g", "x"]
    assert "restates the target: “ly”" in model.summary() and "“firm”" in model.summary()


def test_the_default_model_leaves_rows_to_spare():
    assert len(fit(pd.DataFrame(RNG.normal(size=(10, 30))).add_prefix("v"), "v29").features) == 5


@pytest.mark.parametrize(
    ("formula", "options", "words"),
    [
        ("y ~ x", {"weights": "z"}, "cannot be negative"),
        ("y ~ x", {"weights": "g"}, "must be numbers"),
        ("y ~ x", {"errors": "cluster:g", "where": "g == 'a'"}, "two groups or more"),
        ("y ~ x", {"errors": "cluster:firm"}, "no column “firm”"),
        ("y ~ x", {"errors": "hac:500"}, "fewer lags"),
        ("y ~ x", {"where": "x > 99"}, "Too few rows meet"),
        ("y ~ x", {"method": "forward", "size": 3}, "cannot keep 3"),
        ("y ~ x - 1", {"method": "ridge"}, "need an intercept"),
        ("y ~ C(g, 'd')", {}, "no level “d”"),
        ("y ~ log(-x)", {}, "above 0"),
        ("y ~ x", {"weights": SHOPS["x"]}, "weights"),
        ("y ~ x", {"steps": ["x > 1"]}, "Filter"),
        ("y ~ x", {"without": [999]}, "no row 999"),
    ],
)
def test_bad_input_gets_one_sentence_that_names_it(formula, options, words):
    with pytest.raises(ValueError, match=words):
        fit(SHOPS, formula, **options)


@pytest.mark.parametrize(
    ("formula", "code"),
    [
        ("y ~ C(many)", "too_many_levels"),
        ("y ~ C(a) * C(b)", "too_many_terms"),
        ("y ~ C(a)", "too_many_cells"),
    ],
)
def test_limits_are_refused_by_name_before_a_matrix_is_built(monkeypatch, formula, code):
    monkeypatch.setattr("linreg_app.analysis.design.MAX_CELLS", 10_000)
    monkeypatch.delattr(Design, "matrix")
    rows = np.arange(500.0)
    with pytest.raises(errors.ModelError) as refusal:
        fit(pd.DataFrame({"y": rows, "many": rows, "a": rows % 50, "b": rows % 41}), formula)
    assert refusal.value.code == code


def test_an_open_question_says_how_to_answer_it(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("x,y\n1,3\n2,-999\n3,5\n4,-999\n5,9\n6,10\n")
    with pytest.raises(ValueError, match="reading=ReadOptions") as refusal:
        fit(path, "y ~ x")
    answers = [
        eval(line.split("reading=")[1], {"ReadOptions": ReadOptions})
        for line in str(refusal.value).splitlines()[1:]
    ]
    assert sorted(fit(path, "y ~ x", reading=answer).rows for answer in answers) == [4, 6]


def test_a_saved_model_of_a_data_frame_opens_the_same_and_runs_on_new_rows(tmp_path):
    frame = SHOPS.assign(
        code=["007", "12"] * 60, flag=SHOPS["z"] > 0, x=SHOPS["x"].mask(SHOPS.index < 3, -999)
    )
    steps = [SetCell(4, "x", "2,5"), Filter("z < 2"), AddColumn("ratio", "z / x")]
    model = fit(frame, "y ~ x + code + flag + ratio + day", weights="shop + 1", steps=steps, without=[9])
    model.save(tmp_path / "m.linreg")
    assert open_project(tmp_path / "m.linreg").models[0].summary() == model.summary()
    assert open_project(tmp_path / "m.linreg", frame[60:]).models[0].rows == (frame["z"][60:] < 2).sum()
    with pytest.raises(ValueError, match="“shop”"):
        open_project(tmp_path / "m.linreg", frame.drop(columns="shop"))


def test_the_sample_of_format_one_opens_whole():
    plain, grouped, seasonal = open_project(SAMPLE).models
    assert (plain.formula, plain.rows, plain.fitted.spec.errors) == (
        "Sales ~ Area + Shop + `per m²`",
        9,
        "hc1",
    )
    assert plain.data.loc[5, "Area"] == 99.5
    assert plain.coefficients["estimate"].tolist() == pytest.approx(
        [2354.57861, -9.53891825, 22.239631, -38.916089]
    )
    assert (grouped.alpha, grouped.fitted.spec.by) == (0.5, "Shop")
    assert seasonal.forecast(seasonal.fitted.spec.forecast)["prediction"].tolist() == pytest.approx(
        [144.51455, 148.263605]
    )


def test_names_stay_text_in_a_notebook_and_a_terminal():
    model = fit(SHOPS.rename(columns={"x": "<b>\x1b[2J"}), "y ~ `<b>\x1b[2J`")
    assert "<b>" not in model._repr_html_() and "&lt;b&gt;" in model._repr_html_()
    assert "\x1b" not in repr(model) and "<b>" in repr(model)


def test_streamlit_is_not_imported():
    use = "linreg_app.open_project(sys.argv[1]).models[0].report()"
    code = f"import sys, linreg_app; {use}; assert 'streamlit' not in sys.modules"
    subprocess.run([sys.executable, "-c", code, SAMPLE], check=True)


@pytest.mark.parametrize(
    "day", [SHOPS["day"].astype(str), SHOPS["day"].dt.to_period("M"), SHOPS["day"].dt.date]
)
def test_dates_of_any_kind_give_the_same_model_and_predictions(day):
    frame, usual = SHOPS.assign(day=day), fit(SHOPS, "y ~ day + month(day)")
    pd.testing.assert_frame_equal(fit(frame, usual.formula).predict(frame), usual.predict(SHOPS))


def test_a_column_made_from_a_date_is_judged_on_the_future_too():
    counted = fit(SHOPS, "y ~ t", steps=[AddColumn("t", 'day - "2015-01-01"')])
    assert counted.held_out_rmse == pytest.approx(fit(SHOPS, "y ~ day").held_out_rmse)


def test_booleans_can_be_conditions_and_targets():
    frame = SHOPS.assign(big=SHOPS["x"] > 5)
    assert {fit(frame, "y ~ z", where=where).rows for where in ("big", "big == True")} == {frame["big"].sum()}
    assert fit(frame, "big ~ x").r2 > 0.5


def test_a_lasso_predicts_from_the_columns_that_it_kept():
    model = fit(SHOPS, "y ~ x + z + shop", method="lasso", alpha=2)
    assert model.features == ["x"]
    pd.testing.assert_frame_equal(model.predict(SHOPS[["x"]]), model.predict(SHOPS))


@pytest.mark.parametrize("errors", ["classical", "hc1"])
def test_the_test_of_an_intercept_is_its_own_t_test(errors):
    line = fit(SHOPS, "y ~ x", weights="1 / x", errors=errors)
    found = compare(fit(SHOPS, "y ~ x - 1", weights="1 / x"), line)
    assert found.f == pytest.approx(line.coefficients.loc["Intercept", "t"] ** 2)


def test_birthdays_do_not_order_a_series():
    plain = SHOPS.drop(columns="day")
    born = plain.assign(born=np.datetime64("1950-01-01") + RNG.permutation(20_000)[:ROWS].astype("m8[D]"))
    assert fit(born, "y ~ x", errors="hac:3").coefficients.equals(
        fit(plain, "y ~ x", errors="hac:3").coefficients
    )


def test_a_file_and_its_data_frame_are_the_same_table(tmp_path):
    SHOPS.assign(open=np.where(SHOPS["z"] > 0, "TRUE", "FALSE")).to_csv(
        path := tmp_path / "a.csv", index=False
    )
    frame, model = pd.read_csv(path), fit(path, "y ~ x + open")
    assert compare(fit(frame, "y ~ x"), model).f == pytest.approx(model.term_tests.loc["open", "f"])
    np.testing.assert_allclose(model.predict(frame), model.predict(path))


def test_a_forecast_keeps_a_census_step_and_starts_after_a_row_left_out():
    census = SHOPS[:12].assign(year=np.arange(1950, 2010, 5))
    assert fit(census, "y ~ year", without=[12]).forecast(2).index.tolist() == [2010, 2015]


def test_levels_match_however_they_are_typed_and_unused_columns_are_ignored():
    model = fit(SHOPS.assign(d=pd.Categorical(SHOPS["shop"] % 3 / 2), b=SHOPS["z"] > 0), "y ~ d + b")
    new = pd.DataFrame({"d": [1, 0.5, 0], "b": [True, False, None], "y": "?"})
    assert model.predict(new)["prediction"].notna().tolist() == [True, True, False]


def test_text_that_never_repeats_is_no_category():
    with pytest.raises(ValueError, match="hardly ever repeats"):
        fit(SHOPS.assign(day=SHOPS["day"].dt.strftime("%m/%d/%Y")), "y ~ day")
