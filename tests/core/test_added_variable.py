import numpy as np
import pytest
from numpy.testing import assert_allclose

import linreg_core as core
from tests.core.reference import correlated


@pytest.mark.parametrize("options", [{}, {"intercept": False}, {"weights": np.arange(1, 81)}], ids=list)
def test_the_points_are_residuals_on_the_other_columns(options):
    X, y = correlated()
    fit, others = core.fit_ols(X, y, **options), np.delete(X, 1, axis=1)
    got = core.added_variable(fit, 1)
    assert_allclose(
        [got.x, got.y], [core.fit_ols(others, target, **options).residuals for target in (X[:, 1], y)]
    )
    assert got.slope == pytest.approx(core.fit_ols(got.x, got.y, **options).coef[0])
    assert_allclose(core.added_variable(fit, 1, np.array([9, 3])).y, got.y[[9, 3]])


def test_an_aliased_or_unknown_column_has_no_plot():
    X, y = correlated()
    fit = core.fit_ols(np.column_stack([X, X[:, 0]]), y)
    assert core.added_variable(fit, 4).reason == "aliased"
    with pytest.raises(core.DataError):
        core.added_variable(fit, 5)
