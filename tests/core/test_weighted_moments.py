import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge

import linreg_core as core
from tests.core.reference import correlated

pytestmark = pytest.mark.usefixtures("either_size")

PATHS = {"ridge": core.ridge_path, "lasso": core.lasso_path, "elastic_net": core.elastic_net_path}


def counted(m, n):
    return *correlated(m, n), np.random.default_rng(0).integers(1, 6, m)


@pytest.mark.parametrize("shape", [(40, 3), (9000, 3), (6, 30)])
def test_a_whole_weight_counts_as_that_many_rows_and_parts_merge(shape):
    X, y, counts = counted(*shape)
    repeated = core.moments(X.repeat(counts, axis=0), y.repeat(counts))
    first, second = core.fold_moments(X, y, folds=2, weights=counts)
    for sums in core.moments(X, y, weights=counts), first + second:
        assert (sums.rows, sums.total_weight) == (len(y), counts.sum())
        for name in ["x_mean", "y_mean", "x_scale", "xx", "xy", "yy"]:
            assert_allclose(getattr(sums, name), getattr(repeated, name), rtol=1e-10, err_msg=name)
        assert_allclose(sums.r2(X[:2], [1, 2]), repeated.r2(X[:2], [1, 2]))
        assert_allclose(core.quadratic_loss(sums).hessian, core.quadratic_loss(repeated).hessian)


@pytest.mark.parametrize("penalty", PATHS)
@pytest.mark.parametrize("shape", [(40, 3), (6, 30)])
@pytest.mark.parametrize("unit", [1e-30, 1, 1e30])
def test_paths_depend_only_on_the_ratios_of_the_weights(penalty, shape, unit):
    X, y, counts = counted(*shape)
    path = PATHS[penalty](X, y, weights=unit * counts)
    repeated = PATHS[penalty](X.repeat(counts, axis=0), y.repeat(counts), path.alphas)
    assert_allclose(path.coefs, repeated.coefs, atol=1e-8)
    assert_allclose(path.intercepts, repeated.intercepts, atol=1e-7)


def test_ridge_in_scikit_learn_takes_the_sum_of_the_weights_for_m():
    X, y, counts = counted(40, 3)
    peer = Ridge(core.sklearn_alpha("ridge", 2, counts.sum())).fit(X, y, sample_weight=counts)
    assert_allclose(core.ridge_path(X, y, [2], weights=counts, standardize=False).coefs[0], peer.coef_)


@pytest.mark.parametrize("penalty", PATHS)
def test_cross_validation_weights_both_the_fit_and_the_error(penalty):
    X, y, weights = counted(60, 4)
    got = core.cross_validate(X, y, penalty=penalty, folds=3, weights=weights)
    for fold, errors in enumerate(got.fold_mse):
        held = core.fold_labels(60, 3) == fold
        path = PATHS[penalty](X[~held], y[~held], got.alphas, weights=weights[~held])
        squares = (path.predict(X[held]) - y[held, None]) ** 2
        assert_allclose(errors, np.average(squares, axis=0, weights=weights[held]))


@pytest.mark.parametrize(
    ("weights", "code"),
    [
        ([1, 0, 1], "bad_parameter"),
        ([1, -1, 1], "bad_parameter"),
        ([1, np.nan, 1], "not_finite"),
        ([1, np.inf, 1], "not_finite"),
        ([1, 1e200, 1], "out_of_range"),
        ([1, 1], "shape"),
    ],
)
def test_unusable_weights_are_named(weights, code):
    with pytest.raises(core.DataError, match="weights") as refusal:
        core.moments([1, 2, 3], [2, 4, 5], weights=weights)
    assert refusal.value.code == code
