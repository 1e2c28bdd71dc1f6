"""Turning what callers pass into float64 arrays, and refusing what cannot be used."""

from collections.abc import Iterator
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import DataError

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

EPS = float(np.finfo(np.float64).eps)


def as_floats(values: ArrayLike, name: str) -> Array:
    """A float64 array of any shape, without a copy when `values` already is one."""
    try:
        array = np.asarray(values)
        if array.dtype.kind == "c":
            raise TypeError("complex")
        floats = array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise DataError("not_numeric", f"{name} must be a rectangular array of real numbers") from error
    # A cast would pass off a missing date or a masked cell as a number.
    if array.dtype.kind in "mM":
        return np.where(np.isnat(array), np.nan, floats)
    mask = getattr(values, "mask", None)
    return np.where(mask, np.nan, floats) if isinstance(mask, np.ndarray) else floats


def require_finite(values: Array, name: str) -> Array:
    if not np.isfinite(values).all():
        raise DataError("not_finite", f"{name} has missing or infinite values")
    return values


def as_vector(values: ArrayLike, name: str) -> Array:
    """Shape (m,). A single column counts as a vector."""
    vector = as_floats(values, name)
    if vector.ndim == 2 and vector.shape[1] == 1:
        return vector[:, 0]
    if vector.ndim != 1:
        raise DataError("shape", f"{name} must be one column of numbers, not of shape {vector.shape}")
    return vector


def as_matrix(values: ArrayLike, name: str = "X") -> Array:
    """Shape (m, n). A vector counts as a single column."""
    matrix = as_floats(values, name)
    if matrix.ndim == 1:
        return matrix[:, None]
    if matrix.ndim != 2:
        raise DataError("shape", f"{name} must have rows and columns, not shape {matrix.shape}")
    return matrix


def as_data(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """X as (m, n) and y as (m,), with m ≥ 1. The first pass over the rows finds missing values for free."""
    X, y = as_matrix(X), as_vector(y, "y")
    if len(X) != len(y):
        raise DataError("shape", f"X has {len(X)} rows but y has {len(y)}")
    if len(y) == 0:
        raise DataError("too_few_rows", "there are no rows")
    return X, y


def as_weights(weights: ArrayLike | None, rows: int) -> Array | None:
    """One positive weight for each row, or None for equal weights."""
    if weights is None:
        return None
    vector = as_vector(weights, "weights")
    if len(vector) != rows:
        raise DataError("shape", f"there are {rows} rows but {len(vector)} weights")
    if not (vector.min() >= 1e-100 and vector.max() <= 1e100):
        if require_finite(vector, "weights").min() <= 0:
            raise DataError("bad_parameter", "weights must be above 0")
        raise DataError("out_of_range", "weights must lie between 1e-100 and 1e100: rescale them")
    return vector


def as_pair(x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Two finite vectors of one length."""
    X, y = as_data(as_vector(x, "x"), y)
    return require_finite(X[:, 0], "x"), require_finite(y, "y")


def as_new_rows(X: ArrayLike, features: int) -> Array:
    """Rows to predict, shape (k, features). A vector is one row, unless there is only one feature."""
    X = as_floats(X, "X")
    X = as_matrix(X[None, :] if X.ndim == 1 and features != 1 else X)
    if X.shape[1] != features:
        raise DataError("shape", f"X has {X.shape[1]} columns but the model has {features}")
    return require_finite(X, "X")


def as_parameters(values: ArrayLike, size: int, name: str) -> Array:
    """One or many parameter vectors, shape (..., size)."""
    array = as_floats(values, name)
    if array.shape[-1:] != (size,):
        raise DataError("shape", f"{name} must have {size} entries, not shape {array.shape}")
    return array


def as_count(value: object, name: str, minimum: int) -> int:
    if not (isinstance(value, Real) and float(value).is_integer() and float(value) >= minimum):
        raise DataError("bad_parameter", f"{name} must be a whole number of at least {minimum}")
    return int(value) if isinstance(value, Integral) else int(float(value))


def as_fraction(value: float, name: str) -> float:
    if not (isinstance(value, Real) and 0 < float(value) < 1):
        raise DataError("bad_parameter", f"{name} must lie between 0 and 1")
    return float(value)


def as_nonnegative(values: ArrayLike, name: str) -> Array:
    """A fresh vector of one or more finite numbers ≥ 0."""
    vector = as_vector(np.atleast_1d(as_floats(values, name)), name).copy()
    if not (len(vector) and vector.min() >= 0 and vector.max() < np.inf):
        raise DataError("bad_parameter", f"{name} must be finite and not negative")
    return vector


def block_rows(columns: int) -> int:
    """Rows a block: few enough to stay in the processor's cache, enough to keep a matrix product busy."""
    return 1024 if columns > 200 else min(max(64_000 // max(columns, 1), 512), 4096)


def row_blocks(rows: int, columns: int) -> Iterator[slice]:
    size = block_rows(columns)
    return (slice(start, min(start + size, rows)) for start in range(0, rows, size))
