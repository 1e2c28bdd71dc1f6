"""Squared loss over one parameter: one bowl for the line ŷ = θ·x, many valleys for the wave ŷ = sin(θ·x)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array

X = np.linspace(0, 3, 25)
TRUE_THETA = 3.0
STEPS = 40


@dataclass(frozen=True)
class Model:
    """ŷ = shape(θ·x), fitted to points that lie exactly on it at TRUE_THETA, where the loss is 0."""

    shape: Callable[[Array], Array]
    derivative: Callable[[Array], Array]
    rate: float

    def predict(self, thetas: ArrayLike, x: Array = X) -> Array:
        return self.shape(np.multiply.outer(thetas, x))

    def loss(self, thetas: ArrayLike) -> Array:
        return np.square(self.predict(thetas) - self.predict(TRUE_THETA)).mean(axis=-1) / 2

    def gradient(self, thetas: ArrayLike) -> Array:
        misses = self.predict(thetas) - self.predict(TRUE_THETA)
        return (misses * self.derivative(np.multiply.outer(thetas, X)) * X).mean(axis=-1)

    def descend(self, starts: Array) -> Array:
        """The paths, shape (len(starts), STEPS + 1)."""
        path = [starts]
        for _ in range(STEPS):
            path.append(path[-1] - self.rate * self.gradient(path[-1]))
        return np.transpose(path)

    def ending(self, theta: float) -> str:
        """At the "lowest" point, in a "false_valley" where the ground is level too, or still "moving"."""
        if abs(theta - TRUE_THETA) < 0.01:
            return "lowest"
        before, after = self.gradient([theta - 0.02, theta + 0.02])
        return "false_valley" if before < 0 < after else "moving"


LINE = Model(np.positive, np.ones_like, rate=0.06)
WAVE = Model(np.sin, np.cos, rate=0.4)
