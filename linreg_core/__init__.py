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
from .stats.diagnostics import Check, Diagnostics, diagnose
from .stats.inference import Inference, Intervals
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
    "Check",
    "Correlation",
    "CrossValidation",
    "DataError",
    "Descent",
    "Diagnostics",
    "Fit",
    "Inference",
    "Intervals",
    "LassoPath",
    "Loss",
    "Moments",
    "Path",
    "PolynomialBasis",
    "RateSweep",
    "Split",
    "correlation_matrix",
    "cross_validate",
    "cross_validate_moments",
    "descend",
    "diagnose",
    "elastic_net_from_moments",
    "elastic_net_path",
    "fit_ols",
    "fold_labels",
    "fold_moments",
    "gradient_descent",
    "lasso_from_moments",
    "lasso_path",
    "max_stable_rate",
    "mean_squared_error",
    "moments",
    "normal_quantiles",
    "pearson",
    "polynomial_basis",
    "quadratic_loss",
    "r2_score",
    "ridge_from_moments",
    "ridge_path",
    "sklearn_alpha",
    "sklearn_l1_ratio",
    "spearman",
    "sweep_rates",
    "train_test_split",
]
