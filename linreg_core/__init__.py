"""The mathematics of linear regression, in numpy alone. See docs/core.md."""

from ._numerics.rate_sweep import RateSweep, sweep_rates
from .correlation import Correlation, correlation_matrix, pearson, spearman
from .descent import Descent, descend, gradient_descent
from .distributions import normal_quantiles
from .elastic_net import elastic_net_from_moments, elastic_net_path
from .errors import DataError
from .lasso import LassoPath, lasso_from_moments, lasso_path
from .loss import Loss, max_stable_rate, quadratic_loss
from .moments import Moments, moments
from .ols import Fit, fit_ols
from .penalty import Path, sklearn_alpha, sklearn_l1_ratio
from .polynomial import PolynomialBasis, polynomial_basis
from .ridge import ridge_from_moments, ridge_path
from .stats.added_variable import AddedVariable, added_variable
from .stats.bootstrap import Bootstrap
from .stats.calibration import Calibration, calibrate
from .stats.dates import NextDates, next_dates
from .stats.diagnostics import Check, Diagnostics, diagnose
from .stats.inference import Contrasts, Covariance, Inference, Intervals, JointTest
from .stats.nesting import NestedComparison, compare_nested, is_nested
from .stats.seasonality import Season, find_season
from .stats.selection import Selection, SizeValidation, cross_validate_selection, select_terms
from .stats.standard_errors import HC1, HC3, Classical, Clustered, Errors, NeweyWest
from .validation import (
    CrossValidation,
    Split,
    cross_validate,
    cross_validate_moments,
    fold_labels,
    fold_moments,
    mean_squared_error,
    r2_score,
    train_test_split,
)

__all__ = [
    "HC1",
    "HC3",
    "AddedVariable",
    "Bootstrap",
    "Calibration",
    "Check",
    "Classical",
    "Clustered",
    "Contrasts",
    "Correlation",
    "Covariance",
    "CrossValidation",
    "DataError",
    "Descent",
    "Diagnostics",
    "Errors",
    "Fit",
    "Inference",
    "Intervals",
    "JointTest",
    "LassoPath",
    "Loss",
    "Moments",
    "NestedComparison",
    "NeweyWest",
    "NextDates",
    "Path",
    "PolynomialBasis",
    "RateSweep",
    "Season",
    "Selection",
    "SizeValidation",
    "Split",
    "added_variable",
    "calibrate",
    "compare_nested",
    "correlation_matrix",
    "cross_validate",
    "cross_validate_moments",
    "cross_validate_selection",
    "descend",
    "diagnose",
    "elastic_net_from_moments",
    "elastic_net_path",
    "find_season",
    "fit_ols",
    "fold_labels",
    "fold_moments",
    "gradient_descent",
    "is_nested",
    "lasso_from_moments",
    "lasso_path",
    "max_stable_rate",
    "mean_squared_error",
    "moments",
    "next_dates",
    "normal_quantiles",
    "pearson",
    "polynomial_basis",
    "quadratic_loss",
    "r2_score",
    "ridge_from_moments",
    "ridge_path",
    "select_terms",
    "sklearn_alpha",
    "sklearn_l1_ratio",
    "spearman",
    "sweep_rates",
    "train_test_split",
]
