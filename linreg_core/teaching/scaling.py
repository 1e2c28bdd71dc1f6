"""The same descent on raw and on standardized x."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..lazy import cached_property
from ..loss import Loss
from .bowl import poor_start
from .regimes import path_at, steps_to_settle

_ONE_BY_ONE = 40  # steps taken singly, before the gaps between them grow


@dataclass(frozen=True, eq=False)
class ScalingComparison:
    """The losses "raw" and "scaled", each descended at the same share of its own limit."""

    losses: Mapping[str, Loss]
    share: float

    def rate(self, name: str) -> float:
        return self.share * self.losses[name].max_stable_rate

    def needed(self, name: str) -> float:
        return steps_to_settle(self.losses[name], self.rate(name))

    @cached_property
    def steps(self) -> Array:
        """The steps at which both are looked at: on until only rounding is left of the error."""
        last = 3 * max(map(self.needed, self.losses))
        single = min(last, _ONE_BY_ONE)
        return np.unique(np.r_[np.arange(single + 1), np.geomspace(single, last, 60).round()])

    def path(self, name: str) -> Array:
        loss = self.losses[name]
        return path_at(loss, self.rate(name), poor_start(loss), self.steps)
