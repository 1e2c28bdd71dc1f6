import pickle

import numpy as np
import pytest

import linreg_core as core
from tests.core.reference import correlated

X, Y = correlated(12, 2)
LOSS = core.quadratic_loss(core.moments(X, Y))
ENTRIES = {
    "moments": core.moments,
    "fit_ols": core.fit_ols,
    "ridge": core.ridge_path,
    "lasso": core.lasso_path,
    "descent": lambda X, y: core.gradient_descent(X, y, learning_rate=0.01, steps=5, batch_size=2),
    "validation": lambda X, y: core.cross_validate(X, y, penalty="lasso", folds=2),
}

pytestmark = pytest.mark.filterwarnings("error")


def code_of(function, *arguments, **options):
    with pytest.raises(core.DataError, match=r"\w+ \w+") as refusal:
        function(*arguments, **options)
    return refusal.value.code


@pytest.mark.parametrize("name", ENTRIES)
@pytest.mark.parametrize("shape", [(12, 2), (4, 9), (9000, 2)])
@pytest.mark.parametrize(
    ("value", "code"), [(np.nan, "not_finite"), (-np.inf, "not_finite"), (1e200, "out_of_range")]
)
def test_one_bad_cell_anywhere_is_refused(name, shape, value, code):
    for row, column in [(0, 0), (-1, 1), (0, -1), (-1, -1)]:
        table = np.column_stack(correlated(*shape))
        table[row, column] = value
        assert code_of(ENTRIES[name], table[:, :-1], table[:, -1]) == code


@pytest.mark.parametrize("name", ENTRIES)
@pytest.mark.parametrize(
    ("X", "y", "code"),
    [
        (X, Y[:5], "shape"),
        (X, X, "shape"),
        (X[None], Y, "shape"),
        (X[:0], Y[:0], "too_few_rows"),
        ([["a"], ["b"]], [1, 2], "not_numeric"),
        ([[1, 2], [3]], [1, 2], "not_numeric"),
        (X * 1j, Y, "not_numeric"),
        ([[1], [None], [3]], [1, 2, 3], "not_finite"),
        (np.ma.masked_greater(X, X.mean()), Y, "not_finite"),
        (np.array(["2024-01-01", "NaT"], dtype="datetime64[D]"), [1, 2], "not_finite"),
        (X * 1e-200, Y, "out_of_range"),
    ],
)
def test_unusable_tables_are_refused(name, X, y, code):
    assert code_of(ENTRIES[name], X, y) == code


@pytest.mark.parametrize("name", ENTRIES)
def test_inputs_are_never_written_to(name):
    frozen = [np.array(values) for values in (X, Y)]
    for values in frozen:
        values.flags.writeable = False
    assert ENTRIES[name](*frozen) is not None


@pytest.mark.parametrize(
    "options",
    [
        {"learning_rate": 0},
        {"learning_rate": np.nan},
        {"steps": -1},
        {"steps": 2.5},
        {"tol": -1},
        {"momentum": 1},
        {"batch_size": 0},
        {"batch_size": 1, "seed": -1},
    ],
    ids=str,
)
def test_bad_descent_settings(options):
    assert (
        code_of(core.gradient_descent, X, Y, **{"learning_rate": 0.1, "steps": 5} | options)
        == "bad_parameter"
    )


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: core.ridge_path(X, Y, [-1]), "bad_parameter"),
        (lambda: core.lasso_path(X, Y, []), "bad_parameter"),
        (lambda: core.cross_validate(X, Y, penalty="l1"), "bad_parameter"),
        (lambda: core.fold_labels(10, 1), "bad_parameter"),
        (lambda: core.train_test_split(1), "too_few_rows"),
        (lambda: core.train_test_split(9, test_fraction=1), "bad_parameter"),
        (lambda: core.fit_ols(X, Y).inference(level=95), "bad_parameter"),
        (lambda: core.fit_ols(X, Y).predict([[1, 2, 3]]), "shape"),
        (lambda: core.fit_ols(X, Y).intervals([[1, np.nan]]), "not_finite"),
        (lambda: core.descend(LOSS, learning_rate=0.1, steps=5, start=[1]), "shape"),
        (lambda: core.descend(LOSS, learning_rate=0.1, steps=5, start=[np.nan, 0, 0]), "not_finite"),
        (lambda: core.sweep_rates(LOSS, [0], steps=5), "bad_parameter"),
        (lambda: LOSS.surface(1, 1, [0], [0]), "bad_parameter"),
        (lambda: LOSS.moments.select([2]), "bad_parameter"),
        (lambda: LOSS.moments + LOSS.moments.select([0]), "shape"),
        (lambda: core.spearman([1, np.nan], [1, 2]), "not_finite"),
        (lambda: core.correlation_matrix([[1, np.inf]]), "not_finite"),
        (lambda: core.polynomial_basis([], 2), "too_few_rows"),
    ],
)
def test_other_refusals(call, code):
    assert code_of(call) == code


def test_errors_and_results_can_be_cached():
    error, fit = pickle.loads(pickle.dumps((core.DataError("shape", "it is wrong"), core.fit_ols(X, Y))))
    assert (error.code, str(error)) == ("shape", "it is wrong")
    assert fit.r2 == core.fit_ols(X, Y).r2
