"""The loss over two parameters, as rings of equal height around its bottom."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..loss import Loss


@dataclass(frozen=True, eq=False)
class Bowl:
    """J(centre + stretch·u) = floor + ‖u‖²/2, so a circle of u is a contour of J.

    Exact rings stay smooth in a ravine, where contours traced on a grid break up.
    """

    centre: Array  # (2,)
    stretch: Array  # (2, 2)
    floor: float

    def rings(self, radii: ArrayLike, points: int = 73) -> Array:
        """Closed contours, shape (len(radii), points, 2)."""
        angles = np.linspace(0, 2 * np.pi, points)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        return self.centre + np.multiply.outer(np.asarray(radii), circle @ self.stretch.T)

    def offset(self, thetas: ArrayLike) -> Array:
        """u for θ of shape (..., 2)."""
        return (np.asarray(thetas) - self.centre) @ np.linalg.inv(self.stretch).T

    def radius(self, thetas: ArrayLike) -> Array:
        return np.hypot(*np.moveaxis(self.offset(thetas), -1, 0))

    def height(self, radii: ArrayLike) -> Array:
        return self.floor + np.square(radii) / 2

    def extent(self, radius: float) -> Array:
        """How far that ring extends from the centre along each parameter."""
        return radius * np.hypot(*self.stretch.T)


def line_bowl(loss: Loss) -> Bowl:
    """For an intercept and one slope. Written out, it keeps its digits however narrow the ravine."""
    mean = (loss.moments.x_mean[0] - loss.shift[0]) / loss.scale[0]
    spread = loss.moments.x_scale[0] / loss.scale[0]
    return Bowl(loss.minimum, np.array([[1, -mean / spread], [0, 1 / spread]]), loss.minimum_value)


def slice_bowl(loss: Loss, i: int, j: int) -> Bowl:
    """For θᵢ and θⱼ, the others held at their best. A flat valley is drawn as a very long bowl."""
    hessian = loss.hessian[np.ix_([i, j], [i, j])]
    units = np.sqrt(hessian.diagonal() + (hessian.diagonal() == 0))
    curvatures, axes = np.linalg.eigh(hessian / np.outer(units, units))
    stretch = axes / np.sqrt(np.maximum(curvatures, 1e-6)) / units[:, None]
    return Bowl(loss.minimum[[i, j]], stretch, loss.minimum_value)


def y_spread(loss: Loss) -> float:
    """σ of y, or 1 if y is constant: the natural size of a miss."""
    return float(np.sqrt(loss.moments.yy / loss.moments.rows)) or 1.0


def parameter_scale(loss: Loss) -> float:
    """The least change of one parameter that moves a prediction, or the intercept in y's units, by σ of y."""
    spreads = np.hypot(loss.moments.divisors, loss.shift) / loss.scale
    return y_spread(loss) / max(1.0, float(spreads.max()))


def poor_start(loss: Loss) -> Array:
    """A line that is too low and leans the wrong way, yet still crosses the scatter."""
    bowl = line_bowl(loss)
    return bowl.centre + bowl.stretch @ (y_spread(loss) * np.array([-1.7, -np.copysign(1.7, bowl.centre[1])]))
