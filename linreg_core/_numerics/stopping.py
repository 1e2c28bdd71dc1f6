"""When a run of gradient descent has converged or diverged."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Mask, as_nonnegative
from ..errors import DataError
from ..loss import Loss

Status = Literal["converged", "diverged", "max_steps"]

# A diverging run is followed until its loss has grown this much, and for at least this many steps,
# but never past a loss that is safely finite.
GROWTH, STEPS_SHOWN, LARGEST_LOSS = 1e12, 10, 1e300


class History:
    """The θ of a run so far, and J at each.

    They are judged in growing stretches, which is far quicker than one at a time. Steps that were taken
    past the end are dropped.
    """

    def __init__(
        self, loss: Loss, start: Array, rate: float, momentum: float, tol: float | None, steps: int
    ) -> None:
        self.loss, self.rate, self.momentum, self.steps = loss, rate, momentum, steps
        self.usual = usual_loss(loss, start)
        self.tol = safe_tol(loss, start, rate) if tol is None else as_nonnegative(tol, "tol")[0]
        self.status: Status = "max_steps"
        self._paths: list[Array] = []
        self._losses: list[Array] = []
        self._waiting: list[Array] = []
        self._previous, self._judged, self._stretch = start, 0, min(64, steps + 1)

    @property
    def path(self) -> Array:
        return np.concatenate(self._paths)

    @property
    def losses(self) -> Array:
        return np.concatenate(self._losses)

    def continues_from(self, theta: Array) -> bool:
        """Record θ, and tell whether to take another step."""
        self._waiting.append(theta)
        if len(self._waiting) == self._stretch:
            self._judge(np.array(self._waiting))
            self._waiting, self._stretch = [], min(self._judged, 4096, self.steps + 1 - self._judged)
        return self.status == "max_steps" and self._stretch > 0

    def _judge(self, path: Array) -> None:
        losses, keep = self.loss.value(path), len(path)
        carried = self.momentum * np.diff(path, axis=0, prepend=self._previous[None])
        settled = (
            np.maximum(np.abs(self.rate * self.loss.gradient(path)), np.abs(carried)).max(axis=1) < self.tol
        )
        ends = np.flatnonzero(settled | has_blown_up(losses, self._judged + np.arange(keep), self.usual))
        if len(ends):
            self.status = "converged" if settled[ends[0]] else "diverged"
            keep = ends[0] + (losses[ends[0]] < LARGEST_LOSS)
        self._paths.append(path[:keep])
        self._losses.append(losses[:keep])
        self._previous, self._judged = path[-1], self._judged + keep


def usual_loss(loss: Loss, start: Array) -> float:
    """What growth is measured against: J at the start, or the data's own scatter if that is larger."""
    with np.errstate(over="ignore", invalid="ignore"):
        value = float(loss.value(start))
    if not value < LARGEST_LOSS:
        raise DataError("not_finite", "the loss at the start is not finite")
    return max(value, loss.moments.yy / (2 * loss.moments.total_weight), 1e-12 * float(loss.value(0 * start)))


def safe_tol(loss: Loss, start: Array, rate: ArrayLike) -> Array:
    """A threshold for rate·∇J that is met only at the bottom, whatever the units and the rate.

    A fixed one also stops a run that merely crawls. This one follows from J − J* ≤ ‖∇J‖² / 2λ_min.
    """
    scatter = loss.moments.yy / (2 * loss.moments.total_weight) or float(loss.value(start))
    excess = max(1e-12 * scatter, 1e-26 * float(loss.value(0 * start)))
    flattest = loss.eigenvalues[loss.eigenvalues > 0].min(initial=loss.eigenvalues[-1])
    with np.errstate(over="ignore"):
        return np.maximum(np.multiply(rate, np.sqrt(2 * excess / len(start)) * np.sqrt(flattest)), 5e-324)


def has_blown_up(losses: Array, steps: ArrayLike, usual: float) -> Mask:
    return ~(losses < LARGEST_LOSS) | ((losses / GROWTH > usual) & np.greater_equal(steps, STEPS_SHOWN))
