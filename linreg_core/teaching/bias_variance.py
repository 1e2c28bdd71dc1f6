"""Choosing a polynomial's degree by cross-validation, and why the error is a U: bias² + variance + noise."""

from dataclasses import dataclass

import numpy as np

from .. import textbook
from ..arrays import Array, Indices
from ..polynomial import polynomial_basis
from ..validation import Split

DEGREES = np.arange(1, 13)
FOLDS = 5
TEST_SHARE = 0.2


def wave(x: Array) -> Array:
    return 10 + 5 * np.sin(0.9 * x)


def wave_sample(rows: int, noise: float, seed: int) -> tuple[Array, Array]:
    x = np.linspace(-5, 5, rows)
    return x, wave(x) + noise * np.random.default_rng(seed).normal(size=rows)


def fitted_curves(x: Array, y: Array, at: Array) -> Array:
    """The least-squares polynomial of each degree at `at`, shape (degrees, len(at))."""
    basis = polynomial_basis(x, int(DEGREES[-1]))
    # The columns are orthogonal, so each degree adds one term and leaves the others as they are.
    weights = (y - y.mean()) @ basis.transform(x) / len(x)
    return y.mean() + np.cumsum(basis.transform(at) * weights, axis=1).T


@dataclass(frozen=True, eq=False)
class Folds:
    """Cross-validation on the rows outside the test set. Row d of each array is for degree d + 1."""

    labels: Indices  # each row's fold; −1 for a test row
    curves: Array  # (degrees, folds, grid): fitted without that fold
    fold_mse: Array  # (degrees, folds): on that fold
    training_mse: Array  # (degrees,): on the rows fitted, averaged over the folds
    test_mse: Array  # (degrees,): refitted on all folds
    variance: float  # of y

    @property
    def validation_mse(self) -> Array:
        return self.fold_mse.mean(axis=1)

    @property
    def best_degree(self) -> int:
        """The lowest degree with the least validation error, rounding aside. No test row has a say."""
        errors = self.validation_mse
        return int(DEGREES[np.argmax(errors <= errors.min() + 1e-12 * self.variance)])

    def verdict(self, degree: int) -> str:
        """One of "best", "close" (within a tenth of it), "too_simple" and "too_flexible"."""
        errors, best = self.validation_mse, self.best_degree
        if degree == best:
            return "best"
        if errors[degree - 1] <= 1.1 * errors[best - 1] + 1e-12 * self.variance:
            return "close"
        return "too_simple" if degree < best else "too_flexible"


def rotate_folds(x: Array, y: Array, split: Split, grid: Array, seed: int) -> Folds:
    labels = np.full(len(x), -1)
    labels[split.train] = textbook.folds(len(split.train), FOLDS, seed)
    curves, held, fitted = [], [], []
    for fold in range(FOLDS):
        training = (labels >= 0) & (labels != fold)
        predicted = fitted_curves(x[training], y[training], np.append(x, grid))
        squares = np.square(predicted[:, : len(x)] - y)
        curves.append(predicted[:, len(x) :])
        held.append(squares[:, labels == fold].mean(axis=1))
        fitted.append(squares[:, training].mean(axis=1))
    final = fitted_curves(x[split.train], y[split.train], x[split.test])
    test = np.square(final - y[split.test]).mean(axis=1)
    return Folds(
        labels, np.stack(curves, axis=1), np.transpose(held), np.mean(fitted, axis=0), test, float(y.var())
    )


@dataclass(frozen=True, eq=False)
class ErrorParts:
    """The validation error of each degree, averaged over endless draws of the noise."""

    bias_squared: Array
    variance: Array
    noise: float

    @property
    def total(self) -> Array:
        return self.bias_squared + self.variance + self.noise


def error_parts(x: Array, truth: Array, sigma: float, labels: Indices) -> ErrorParts:
    """Exact: the mean fit is the fit to the truth, and each orthogonal column adds its own variance."""
    biases, variances = [], []
    for fold in range(FOLDS):
        training, held = (labels >= 0) & (labels != fold), labels == fold
        columns = polynomial_basis(x[training], int(DEGREES[-1])).transform(x[held])
        biases.append(np.square(fitted_curves(x[training], truth[training], x[held]) - truth[held]).mean(1))
        variances.append(sigma**2 * (1 + np.square(columns).mean(axis=0).cumsum()) / training.sum())
    return ErrorParts(np.mean(biases, axis=0), np.mean(variances, axis=0), sigma**2)
