import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal

import linreg_core as core
from tests.core.reference import AWKWARD, awkward, correlated, exact_ols, seeded, seeds, with_ones

pytestmark = pytest.mark.usefixtures("either_size")


def assert_exact(X, y, digits=11, intercept=True):
    fit = core.fit_ols(X, y, intercept=intercept)
    theta, errors = exact_ols(X, y, intercept)
    assert_allclose(fit.theta, theta, rtol=10.0**-digits)
    assert_allclose(fit.std_errors, errors, rtol=10.0**-digits)
    return fit


@pytest.mark.parametrize("intercept", [True, False])
def test_both_routes_keep_eleven_digits_as_columns_near_dependence(intercept):
    rng, routes = np.random.default_rng(0), set()
    for gap in np.geomspace(1, 1e-9, 28):
        X = rng.normal(size=(600, 4))
        X[:, 3] = X[:, 0] - X[:, 1] + gap * X[:, 3]
        y = 1 + X.sum(axis=1) + rng.normal(size=600)
        routes.add(assert_exact(X, y, intercept=intercept).solution.route)
    assert routes == {"fast", "careful"}


@pytest.mark.parametrize("noise", np.geomspace(10, 1e-15, 9))
@pytest.mark.parametrize("layout", "CF")
def test_tiny_coefficients_keep_their_digits_however_close_the_fit(noise, layout):
    rng = np.random.default_rng(1)
    X = np.asarray(rng.normal(size=(5000, 3)) + np.array([0, 50, -7]), order=layout)
    assert_exact(X, X @ [1e3, 1e-4, 0] + noise * rng.normal(size=5000))


def test_a_tiny_coefficient_does_not_force_the_slow_route():
    X, y = correlated(12_000, 3)
    y = y - X[:, 2] * core.fit_ols(X, y).coef[2] * (1 - 1e-7)
    assert assert_exact(X, y).solution.route == "fast"


@pytest.mark.parametrize("design", ["sorted curve", "repeated rows"])
def test_rounding_that_does_not_average_out(design):
    rng = np.random.default_rng(2)
    if design == "sorted curve":
        X = np.linspace(-1, 1, 20_000)[:, None]
        y = 10 * X[:, 0] ** 2 + 1e-3 * rng.normal(size=20_000)
    else:
        X = 0.1 * rng.integers(2, size=(20_000, 3))
        y = X @ [300.1, 0, 77.7] + 0.1 * rng.integers(2, size=20_000)
    assert_exact(X, y)


@pytest.mark.parametrize("t", [0.003, 0.03, 0.3])
def test_rows_sorted_by_y_keep_the_digits_of_a_coefficient_near_zero(t):
    rng = np.random.default_rng(8)
    X = rng.normal(size=(8000, 5)) + 15 * rng.normal(size=(8000, 1))
    y = X.sum(axis=1) + 20 * rng.normal(size=8000)
    first = core.fit_ols(X, y)
    y -= X[:, 0] * (first.coef[0] - t * first.std_errors[1])
    assert_exact(X[np.argsort(y)], np.sort(y))


@pytest.mark.parametrize("noise", [0, 1, 1e4, 1e7])
def test_a_quintic_with_constructed_coefficients(noise):
    x = np.arange(21.0)
    X = x[:, None] ** np.arange(1, 6)
    # A sixth difference is orthogonal to every quintic, so it changes no coefficient.
    wiggle = np.convolve(np.random.default_rng(3).integers(-9, 10, 15), [1, -6, 15, -20, 15, -6, 1])
    fit = assert_exact(X, 1 + X.sum(axis=1) + noise * wiggle, digits=14)
    assert_allclose(fit.theta, 1, rtol=1e-15)


def test_raw_powers_to_degree_ten():
    x = np.linspace(-9, -3, 82)
    assert_exact(x[:, None] ** np.arange(1, 11), np.sin(x) + np.random.default_rng(4).normal(size=82) / 300)


@pytest.mark.parametrize("origin", [1.7e9, 1.7e12, 1.7e15])
@pytest.mark.parametrize("rows", [12, 3000])
def test_timestamps(origin, rows):
    step = np.arange(float(rows))
    y = 3 + 2 * step + np.random.default_rng(5).normal(size=rows)
    fit, plain = assert_exact((origin + step)[:, None], y), core.fit_ols(step, y)
    assert_allclose(fit.predict(origin + step), plain.fitted, rtol=1e-12)
    assert_allclose(fit.residuals, plain.residuals, atol=1e-11)


@pytest.mark.parametrize("rows", [30, 1000])
def test_scales_far_apart(rows):
    X, y = correlated(rows)
    assert_exact(X * [1e-60, 1e-7, 1e7, 1e60], y * 1e40)


@seeded
@given(seeds)
def test_shift_scale_and_order_change_only_what_they_should(seed):
    rng = np.random.default_rng(seed)
    X, y = correlated(int(rng.choice([12, 900])), seed=seed)
    X = np.round(X * 1024) / 1024  # so that the shift is exact
    shift, scale = rng.integers(-(10**9), 10**9, 4), 2.0 ** rng.integers(-40, 40, 4)
    rows, columns = rng.permutation(len(y)), rng.permutation(4)
    fit, moved = core.fit_ols(X, y), core.fit_ols(((X + shift) * scale)[rows][:, columns], y[rows])
    assert_allclose(moved.coef, (fit.coef / scale)[columns], rtol=2e-11)
    assert_allclose(moved.t_values[1:], fit.t_values[1:][columns], rtol=2e-11)
    assert_allclose(moved.residuals, fit.residuals[rows], atol=1e-12)
    assert moved.r2 == pytest.approx(fit.r2, rel=1e-12)


@pytest.mark.parametrize("rows", [20, 5000])
@pytest.mark.parametrize(
    "extra",
    [
        lambda X: X[:, 0],
        lambda X: 0.1 * X[:, 0] + 0.3,
        lambda X: 1e9 + X[:, 0] / 3 - X[:, 1],
        lambda X: np.full(len(X), 0.1),
        lambda X: np.zeros(len(X)),
        lambda X: np.where(X[:, 0] > X[:, 0].mean(), 0.3, 0.1 + 0.2),
    ],
)
def test_a_dependent_column_is_named_and_changes_nothing(extra, rows):
    X, y = correlated(rows, 3)
    wider = np.insert(X, 2, extra(X), axis=1)
    fit, plain = core.fit_ols(wider, y), core.fit_ols(X, y)
    assert (fit.aliased, fit.rank, fit.df_resid) == ((2,), 4, rows - 4)
    assert_allclose(fit.theta, np.insert(plain.theta, 3, 0), rtol=1e-11)
    assert_allclose(fit.std_errors, np.insert(plain.std_errors, 3, np.nan), rtol=1e-11)
    assert_allclose(fit.predict(wider), plain.fitted, atol=1e-11)


def real_shape(kind, rows):
    """A table of that kind, and its dependent columns."""
    rng = np.random.default_rng(9)
    prices, year = np.round(rng.lognormal(4, 0.5, (rows, 3)), 2), np.sort(rng.integers(1990, 2025, rows))
    dummies = np.eye(6)[np.append(np.arange(6), np.minimum(rng.geometric(0.6, rows - 6) - 1, 3))]
    total, constant = np.round(prices.sum(axis=1), 2), np.full(rows, 0.3)
    period = 2000 + np.arange(rows) % 9
    parts, aliased = {
        "all dummies, the last ones rare": ([prices, dummies], (8,)),
        "a total and a constant": ([constant, prices, total], (0, 4)),
        "year and its square": ([year, year**2, prices], ()),
        "two units": ([prices, np.round(2.54 * prices[:, 0], 2)], ()),
        "a cube of the year": ([year, year**2, year**3, prices], ()),
        "a curved trend and every year": ([period, period**2, np.eye(9)[period - 2000]], (8, 9, 10)),
        "all at once": ([dummies, year, year**2, prices, total, constant], (5, 11, 12)),
    }[kind]
    return np.column_stack(parts).astype(float), aliased


@pytest.mark.parametrize(
    "kind",
    [
        "all dummies, the last ones rare",
        "a total and a constant",
        "year and its square",
        "two units",
        "a cube of the year",
        "a curved trend and every year",
        "all at once",
    ],
)
@pytest.mark.parametrize(("rows", "weighted"), [(120, False), (6000, False), (6000, True)])
def test_real_shapes_keep_eleven_digits_on_the_fast_route(kind, rows, weighted):
    (X, aliased), rng = real_shape(kind, rows), np.random.default_rng(10)
    y = (X / (X.std(axis=0) + 1)).sum(axis=1) + rng.normal(size=rows)
    weights = rng.lognormal(size=rows) if weighted else None
    fit, kept = core.fit_ols(X, y, weights=weights), np.delete(X, aliased, axis=1)
    assert (fit.aliased, fit.solution.route) == (aliased, "fast")
    estimated = np.delete([fit.theta, fit.std_errors], [j + 1 for j in aliased], axis=1)
    assert_allclose(estimated, exact_ols(kept, y, weights=weights), rtol=1e-11)
    spread = np.cov(y, aweights=weights, ddof=0) * (weights.sum() if weighted else rows)
    assert fit.tss == pytest.approx(spread, rel=1e-11)


def test_a_total_that_is_wrong_in_one_row_is_not_dependent():
    X, _ = real_shape("a total and a constant", 6000)
    X[4321, 4] += 1e-4
    assert_exact(X[:, 1:], np.random.default_rng(11).normal(size=6000))


def test_a_duration_beside_its_two_timestamps_is_dependent():
    rng = np.random.default_rng(6)
    start, duration = 1.7e9 + 1e6 * rng.random(50), rng.random(50)
    assert core.fit_ols(np.column_stack([start, start + duration, duration]), rng.random(50)).aliased == (2,)


@pytest.mark.parametrize("rows", [40, 4000])
def test_a_column_can_depend_on_one_that_is_itself_nearly_dependent(rows):
    start, gap, other, y = np.random.default_rng(12).normal(size=(4, rows))
    X = np.column_stack([start, start + 1e-8 * gap, gap, other])
    fit = core.fit_ols(X, y)
    assert (fit.aliased, fit.coef[2]) == ((2,), 0)
    assert_allclose(np.delete(fit.theta, 3), exact_ols(np.delete(X, 2, axis=1), y)[0], rtol=1e-11)


@pytest.mark.parametrize("gap", [1e-10, 3e-10, 1e-9, 1e-8])
def test_many_columns_on_the_edge_of_dependence_fit_no_worse_than_their_originals(gap):
    rng = np.random.default_rng(14)
    X, y = rng.normal(size=(60, 30)), rng.normal(size=60)
    copies = X[:, rng.integers(30, size=90)] + gap * rng.normal(size=(60, 90))
    fit = core.fit_ols(np.hstack([X, copies]), y)
    assert min(fit.aliased) >= 30
    assert fit.rss <= core.fit_ols(X, y).rss * (1 + 1e-9)


def test_a_very_wide_table_keeps_its_first_independent_columns():
    rng = np.random.default_rng(13)
    X, y = rng.normal(size=(6, 2)) @ rng.normal(size=(2, 500)), rng.normal(size=6)
    X[:, 321] = rng.normal(size=6)
    fit, kept = core.fit_ols(X, y), [0, 1, 321]
    assert np.delete(np.arange(500), fit.aliased).tolist() == kept
    assert_allclose(fit.theta[fit.theta != 0], exact_ols(X[:, kept], y)[0], rtol=1e-13)
    assert_allclose(fit.predict(X), core.fit_ols(X[:, kept], y).fitted)


def test_a_full_set_of_dummies_loses_its_last_only_beside_an_intercept():
    X, y = np.eye(3)[[0, 0, 1, 1, 2, 2]], [1, 3, 4, 6, 9, 11]
    assert_allclose(core.fit_ols(X, y).theta, [10, -8, -5, 0])
    assert_allclose(core.fit_ols(X, y, intercept=False).theta, [2, 5, 10])


@pytest.mark.parametrize("kind", [kind for kind in AWKWARD if kind not in ("powers", "near duplicates")])
@pytest.mark.parametrize("intercept", [True, False])
def test_awkward_tables_give_the_projection_of_y(kind, intercept):
    for seed in range(12):
        X, y = awkward(kind, seed)
        fit, design = core.fit_ols(X, y, intercept=intercept), with_ones(X, intercept)
        design = design / np.maximum(np.linalg.norm(design, axis=0), 1e-300)
        solution, _, rank, _ = np.linalg.lstsq(design, y, rcond=1e-11)
        assert fit.rank == rank
        assert_allclose(fit.predict(X), design @ solution, atol=1e-8 * np.abs(y).max())


@pytest.mark.parametrize(("m", "n"), [(1, 1), (2, 1), (5, 4), (5, 30)])
def test_as_many_parameters_as_rows_fit_anything_and_test_nothing(m, n):
    X, y = correlated(m, n)
    fit = core.fit_ols(X, y)
    assert_allclose(fit.predict(X), y)
    assert (fit.aliased, fit.rss) == (tuple(range(m - 1, n)), 0)
    assert fit.undefined["std_errors"] == "no_residual_df"


@pytest.mark.parametrize("level", [1e-100, 0.1, 1e200])
@pytest.mark.parametrize("weight", [None, 1e-90])
def test_a_constant_target_of_any_size_is_the_intercept(level, weight):
    X, weights = correlated(20, 2)[0], weight and np.full(20, weight)
    assert_array_equal(core.fit_ols(X, np.full(20, level), weights=weights).theta, [level, 0, 0])


def test_an_exact_fit_has_exact_zeros():
    X = np.random.default_rng(7).integers(100, size=(900, 3))
    fit = core.fit_ols(X, 2 * X[:, 1])
    assert_array_equal(fit.theta, [0, 0, 2, 0])
    assert_array_equal(fit.std_errors, 0)
    assert (fit.r2, fit.undefined["p_values"]) == (1, "exact_fit")


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([[1]], [2]),
        ([[1], [2]], [2, 5]),
        ([[1], [2], [4]], [2, 5, 5]),
        ([[1], [2], [4]], [0.1, 0.1, 0.1]),
        ([[1], [2], [4]], [0.3, 0.1 + 0.2, 0.3]),
        ([[1], [2], [4]], [0, 0, 0]),
        ([[1], [2], [4]], [0.1, 0.2, 0.4]),
        ([[0], [0], [0]], [2, 5, 5]),
        (np.empty((3, 0)), [2, 5, 5]),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_statistic_is_nan_exactly_when_a_reason_is_given(X, y, intercept):
    fit = core.fit_ols(X, y, intercept=intercept)
    for name in ["r2", "adjusted_r2", "sigma", "f_statistic", "f_p_value", "aic", "bic"]:
        assert np.isnan(getattr(fit, name)) == (name in fit.undefined), name
    estimated = np.delete(np.arange(len(fit.theta)), np.add(fit.aliased, intercept).astype(int))
    for name in ["std_errors", "t_values", "p_values"]:
        assert (np.isnan(getattr(fit, name)[estimated]) == (name in fit.undefined)).all(), name
    checks = core.diagnose(fit)
    for check in [checks.breusch_pagan, checks.jarque_bera, checks.reset]:
        assert np.isnan(check.p_value) == (check.reason is not None)
    assert np.isnan(checks.durbin_watson) == ("durbin_watson" in checks.undefined)
    assert checks.studentized.shape == checks.cooks_distance.shape == (fit.rows,)
    assert fit.inference(robust=True).lower.shape == fit.theta.shape
    assert np.isfinite(fit.intervals(X, robust=True).prediction).all()


def test_a_tiny_r2_keeps_its_digits():
    x = np.array([-1.0, 1, -1, 1])
    assert core.fit_ols(x, np.array([1, 1, -1, -1]) + 2.0**-30 * x).r2 == pytest.approx(
        2.0**-60, rel=1e-12, abs=0
    )


def test_a_well_conditioned_fit_needs_less_than_half_the_memory_of_x():
    X, y = correlated(100_000, 10)
    tracemalloc.start()
    errors = core.fit_ols(X, y).std_errors
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert np.isfinite(errors).all()
    assert peak < X.nbytes / 2
