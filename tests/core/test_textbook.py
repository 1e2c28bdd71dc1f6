import inspect

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import linreg_core as core
from linreg_core import textbook
from tests.core.reference import correlated

X, y = correlated()


def copied(name):
    """The function as a student gets it: pasted into a file that imports only numpy."""
    scope = {"np": np}
    exec(inspect.getsource(getattr(textbook, name)), scope)
    return scope[name]


def test_r_and_the_line():
    assert copied("pearson_r")(X[:, 0], y) == pytest.approx(core.pearson(X[:, 0], y).r, rel=1e-13)
    assert_allclose(copied("fit_line")(X[:, 0], y), core.fit_ols(X[:, 0], y).theta, rtol=1e-12)


@pytest.mark.parametrize("features", [X, X[:, 0]])
def test_the_normal_equation_and_what_follows_from_it(features):
    fit, theta = core.fit_ols(features, y), copied("normal_equation")(features, y)
    predicted = copied("predict")(features, theta)
    assert_allclose(theta, fit.theta, rtol=1e-10)
    assert_allclose(predicted, fit.fitted, atol=1e-11)
    assert_allclose(copied("standard_errors")(features, y, theta), fit.std_errors, rtol=1e-10)
    assert copied("r_squared")(y, predicted) == pytest.approx(fit.r2, rel=1e-12)
    assert copied("loss")(y, predicted) == pytest.approx(fit.mse / 2, rel=1e-12)


def test_descent_takes_the_same_steps():
    start, options = np.arange(5.0), {"learning_rate": 0.002, "steps": 40}
    batch = core.gradient_descent(X, y, start=start, **options)
    stochastic = core.gradient_descent(X, y, start=start, batch_size=7, seed=3, **options)
    assert_allclose(copied("gradient_descent")(X, y, start, 0.002, 40), batch.path[40], rtol=1e-10)
    assert_allclose(copied("stochastic_descent")(X, y, start, 0.002, 40, 7, 3), stochastic.path[40])
    carried = core.gradient_descent(X, y, start=start, batch_size=7, seed=3, momentum=0.6, **options)
    assert_allclose(copied("stochastic_descent")(X, y, start, 0.002, 40, 7, 3, 0.6), carried.path[40])


@pytest.mark.parametrize(("name", "path"), [("ridge", core.ridge_path), ("lasso", core.lasso_path)])
@pytest.mark.parametrize("alpha", [0.01, 1.5])
def test_penalties_on_raw_and_standardized_features(name, path, alpha):
    features = np.column_stack([X, np.full(len(y), 0.1)])
    raw, scaled = path(features, y, [alpha], standardize=False), path(features, y, [alpha])
    assert_allclose(copied(name)(features, y, alpha), [*raw.intercepts, *raw.coefs[0]], atol=1e-9)
    theta = copied(name)(copied("standardize")(features, features), y, alpha)
    assert_allclose(theta[1:], scaled.scaled_coefs[0], atol=1e-9)
    assert_array_equal(np.abs(theta[1:]) < 1e-20, scaled.coefs[0] == 0)


@pytest.mark.parametrize("degree", [1, 5, 15])
def test_powers_give_the_curve_of_the_polynomial_basis(degree):
    x, split = X[:, 0], core.train_test_split(len(y))
    columns = copied("polynomial_columns")(x, degree, x[split.train])
    theta = copied("least_squares")(columns[split.train], y[split.train])
    basis = core.polynomial_basis(x[split.train], degree).transform(x)
    expected = core.fit_ols(basis[split.train], y[split.train]).predict(basis)
    assert_allclose(textbook.predict(columns, theta), expected, rtol=1e-6)


@pytest.mark.parametrize("m", [2, 10, 441])
def test_the_same_rows_are_held_out(m):
    (train, test), split = copied("split")(m, 0.25, 4), core.train_test_split(m, seed=4)
    assert_array_equal(train, split.train)
    assert_array_equal(test, split.test)
    assert_array_equal(copied("folds")(m, 5, 4), core.fold_labels(m, 5, 4))
