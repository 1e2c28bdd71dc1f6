"""The course's own small examples."""

import numpy as np

from ..descent import Descent, gradient_descent
from ..loss import Loss, quadratic_loss
from ..moments import moments

# Five houses: area, rooms, minutes to town and age. The course gives these numbers, but no names or prices.
HOUSES = np.array(
    [[70, 2, 50, 5], [60, 2, 60, 10], [110, 4, 70, 20], [80, 3, 40, 15], [70, 3, 30, 10]], float
)

# With y = 0 and no intercept, these X make J = θ² and J = θ₁² + θ₂². Each has its start.
_WORKED = {1: (np.array([[2.0], [0.0]]), [1.0]), 2: (2 * np.eye(2), [1.0, 3.0])}
WORKED_RATES = {1: 0.4, 2: 0.1}


def worked_example(parameters: int, learning_rate: float, steps: int) -> tuple[Loss, Descent]:
    """The descent example with one parameter or two, run by the same function as any other data."""
    X, start = _WORKED[parameters]
    y = np.zeros(len(X))
    run = gradient_descent(
        X, y, intercept=False, start=start, learning_rate=learning_rate, steps=steps, tol=0
    )
    return quadratic_loss(moments(X, y), intercept=False), run
