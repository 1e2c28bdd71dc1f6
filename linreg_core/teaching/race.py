"""Batch, stochastic and mini-batch descent, and momentum, on equal passes over the data."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Indices
from ..descent import Status, gradient_descent
from ..loss import Loss


@dataclass(frozen=True, eq=False)
class Racer:
    """Where one method is at each moment of the race."""

    path: Array  # in the loss's coordinates
    losses: Array
    updates: Indices
    status: Status
    batch_size: int
    momentum: float


def race(
    X: Array,
    y: Array,
    loss: Loss,
    start: Array,
    passes: Array,
    *,
    rate: float,
    batch_size: int,
    momentum: float,
) -> dict[str, Racer]:
    """Each method from `start` at one rate, seen after each of the rising numbers of `passes`."""
    X = (X - loss.shift) / loss.scale
    methods = {
        "batch": (len(y), 0.0),
        "stochastic": (1, 0.0),
        "minibatch": (batch_size, 0.0),
        "momentum": (len(y), momentum),
    }
    racers = {}
    for name, (size, carried) in methods.items():
        steps = int(np.ceil(passes[-1])) * -(-len(y) // size)
        run = gradient_descent(
            X, y, learning_rate=rate, steps=steps, start=start, batch_size=size, momentum=carried, tol=0
        )
        done = np.searchsorted(run.passes, passes + 1e-9) - 1
        racers[name] = Racer(run.path[done], run.losses[done], done, run.status, size, carried)
    return racers


def leaders(racers: Mapping[str, Racer]) -> list[str]:
    """The method with the lowest loss at each moment."""
    names = list(racers)
    return [names[i] for i in np.argmin([racer.losses for racer in racers.values()], axis=0)]
