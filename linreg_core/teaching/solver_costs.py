"""The work and the memory of the normal equation and of batch descent, counted rather than timed."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array

OPERATIONS_PER_SECOND = 1e10
BYTES_PER_NUMBER = 8
LAPTOP_BYTES = 16e9


@dataclass(frozen=True, eq=False)
class Cost:
    """Memory leaves out the data, which either method can read a row at a time."""

    seconds: Array
    memory: Array  # bytes


def normal_equation_cost(rows: ArrayLike, features: ArrayLike) -> Cost:
    """With p parameters, XᵀX takes m·p² operations and p² numbers; solving it takes p³/3 more operations."""
    p = np.add(features, 1.0)
    return Cost((rows * p**2 + p**3 / 3) / OPERATIONS_PER_SECOND, BYTES_PER_NUMBER * p**2)


def descent_cost(rows: ArrayLike, features: ArrayLike, steps: ArrayLike) -> Cost:
    """A step multiplies and adds twice for each entry of X, and keeps θ and the gradient."""
    p = np.add(features, 1.0)
    return Cost(4 * p * rows * steps / OPERATIONS_PER_SECOND, BYTES_PER_NUMBER * 2 * p)


def preferred(rows: float, features: float, steps: float) -> str:
    """Which to use: "normal" or "descent" as the quicker, or "only_descent" if XᵀX overflows a laptop."""
    normal = normal_equation_cost(rows, features)
    if normal.memory > LAPTOP_BYTES:
        return "only_descent"
    return "normal" if normal.seconds <= descent_cost(rows, features, steps).seconds else "descent"
