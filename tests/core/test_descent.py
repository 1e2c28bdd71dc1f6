import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal

import linreg_core as core
from linreg_core.descent import paths_at_rates
from tests.core.reference import correlated, seeded, seeds, with_ones

X, Y = correlated(20, 2)
LOSS = core.quadratic_loss(core.moments(X, Y), standardize=True)
PARABOLA = core.quadratic_loss(core.moments([2, 0], [0, 0]), intercept=False)  # J = θ²

pytestmark = pytest.mark.filterwarnings("error")


def test_the_courses_two_worked_examples():
    run = core.descend(PARABOLA, learning_rate=0.4, steps=4, start=[1], tol=0)
    assert_allclose(run.path[:, 0], [1, 0.2, 0.04, 0.008, 0.0016])
    run = core.gradient_descent(
        2 * np.eye(2), [0, 0], learning_rate=0.1, steps=101, start=[1, 3], tol=0, intercept=False
    )
    assert_allclose(
        run.path[[3, 51, 101], 0], [0.512, 1.141798154164342e-05, 1.6296287810675902e-10], rtol=1e-12
    )
    assert_allclose(run.losses, (run.path**2).sum(axis=1))


def test_a_run_stops_before_the_first_move_below_tol():
    run = core.descend(PARABOLA, learning_rate=0.4, steps=100, start=[1], tol=0.01)
    assert (run.status, run.steps) == ("converged", 3)  # the next move would be 0.0064


@pytest.mark.parametrize("batch_size", [None, 1, 6, 20])
@pytest.mark.parametrize("momentum", [0, 0.5])
def test_updates_follow_the_formula(batch_size, momentum):
    run = core.gradient_descent(
        X, Y, learning_rate=0.004, steps=70, start=[1, 2, 3], batch_size=batch_size, momentum=momentum, seed=5
    )
    rng, design, size = np.random.default_rng(5), with_ones(X), batch_size or 20
    path, update, seen, waiting = [np.array([1.0, 2, 3])], 0, [0], []
    for _ in range(70):
        waiting = waiting or rng.permutation(20).tolist()
        rows, waiting = waiting[:size], waiting[size:]
        update = momentum * update - 0.004 * (design[rows] @ path[-1] - Y[rows]) @ design[rows] / len(rows)
        path.append(path[-1] + update)
        seen.append(seen[-1] + len(rows))
    assert_allclose(run.path, path)
    assert_allclose(run.losses, ((path @ design.T - Y) ** 2).mean(axis=1) / 2)
    assert_allclose(run.passes, np.array(seen) / 20)


@pytest.mark.parametrize("momentum", [0, 0.9])
def test_standardized_descent_ends_at_least_squares_in_original_units(momentum):
    scaled, start = X * [1e4, 1e-3] + [2000, 0], [0.1, 0.2, 0.3]
    run = core.gradient_descent(
        scaled, Y, learning_rate=0.5, steps=5000, start=start, tol=1e-13, standardize=True, momentum=momentum
    )
    assert run.status == "converged"
    assert_array_equal(run.path[0], start)
    assert_allclose(run.path[-1], core.fit_ols(scaled, Y).theta, rtol=1e-9)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(
    ("X", "y"),
    [(X, Y), (X, Y * 1e-12), (X, Y + 1e9), (X * 1e9, Y), (X + 1e12, Y), (X[:, [0, 0]], Y), (X, 0 * Y)],
)
def test_by_default_converged_means_at_the_bottom_whatever_the_units(X, y, standardize):
    loss = core.quadratic_loss(core.moments(X, y), standardize=standardize)
    for share in (1e-12, 0.9):
        run = core.descend(loss, learning_rate=share * loss.max_stable_rate, steps=3000)
        assert (run.status == "converged") == (run.losses[-1] - loss.minimum_value <= 1e-7 * y.var())


def test_momentum_does_not_stop_while_flying_through_the_minimum():
    run = core.descend(PARABOLA, learning_rate=0.5, steps=1000, start=[1], momentum=0.5)
    assert run.path[1, 0] == 0
    assert run.status == "converged"
    assert run.steps > 20


@pytest.mark.parametrize("momentum", [0, 0.6])
@pytest.mark.parametrize(
    ("factor", "status"), [(0.98, "converged"), (1.0001, "diverged"), (1e-5, "max_steps")]
)
def test_the_stability_limit_decides(factor, status, momentum):
    rate = factor * (1 + momentum) * LOSS.max_stable_rate
    assert core.descend(LOSS, learning_rate=rate, steps=3000, momentum=momentum).status == status


@pytest.mark.parametrize("batch_size", [None, 1])
@pytest.mark.parametrize(("rate", "shown"), [(1, 6), (1e4, 10), (1e100, 1), (1e308, 0)])
def test_a_diverging_run_is_shown_growing_and_stays_finite(rate, shown, batch_size):
    run = core.gradient_descent(X, Y, learning_rate=rate, steps=10**6, batch_size=batch_size)
    assert run.status == "diverged"
    assert shown <= run.steps < 100
    assert np.isfinite(run.path).all() and np.isfinite(run.losses).all()
    assert len(run.path) == len(run.losses) == len(run.passes)


@seeded
@given(seeds)
def test_the_sweep_predicts_what_descent_does(seed):
    rng = np.random.default_rng(seed)
    sums = core.moments(*correlated(int(rng.choice([2, 30])), int(rng.integers(1, 7)), seed))
    loss = core.quadratic_loss(sums, standardize=seed % 2 == 0)
    rates = loss.max_stable_rate * np.array([1e-4, 0.05, 0.3, 0.5, 0.9, 0.999, 1.01, 2, 1e5, 1e200])
    options = {
        "steps": 400,
        "start": rng.normal(size=loss.parameters),
        "tol": [0, 1e-2, 1e-7, None][rng.integers(4)],
    }
    sweep = core.sweep_rates(loss, rates, **options)
    runs = [core.descend(loss, learning_rate=rate, **options) for rate in rates]
    assert sweep.statuses == tuple(run.status for run in runs)
    assert_array_equal(sweep.steps, [run.steps for run in runs])
    assert_allclose(sweep.final_losses, [run.losses[-1] for run in runs], rtol=1e-6, atol=1e-12)


def test_stepping_all_rates_together_gives_each_run_and_holds_one_that_blows_up():
    rates, start = np.array([1e-3, 0.5, 1.3, 3, 1e4, 1e100, 1e308]), np.array([1.0, 2, 3])
    for rate, path, taken in zip(rates, *paths_at_rates(LOSS, rates, start, 50), strict=True):
        run = core.descend(LOSS, learning_rate=rate, steps=50, start=start, tol=0)
        assert taken == run.steps
        assert_allclose(path, run.path[np.minimum(np.arange(51), run.steps)], rtol=1e-10)


def test_a_sweep_from_the_minimum_takes_no_step():
    sweep = core.sweep_rates(LOSS, [0.1, 50], steps=10**9, start=LOSS.minimum)
    assert (sweep.statuses, sweep.steps.tolist()) == (("converged", "converged"), [0, 0])
