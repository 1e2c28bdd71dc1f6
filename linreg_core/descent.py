"""Gradient descent: θ ← θ − rate·∇J(θ), on all rows or on a few at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from ._numerics.stopping import LARGEST_LOSS, History, Status, has_blown_up, usual_loss
from .arrays import Array, Indices, Mask, as_count, as_data, as_nonnegative, as_parameters, as_vector
from .errors import DataError
from .loss import Loss, quadratic_loss
from .moments import moments


@dataclass(frozen=True, eq=False)
class Descent:
    """A run, with a row for the start and one for each update. All its numbers are finite."""

    path: Array  # (steps + 1, p)
    losses: Array  # J on all rows
    status: Status
    passes: Array  # passes over the data so far

    @property
    def steps(self) -> int:
        return len(self.path) - 1


def _run(
    loss: Loss,
    gradient: Callable[[Array], Array],
    rate: float,
    steps: int,
    start: ArrayLike | None,
    tol: float | None,
    momentum: float,
) -> Descent:
    """Update θ until it has converged or diverged, or the steps are used up."""
    steps = as_count(steps, "steps", 0)
    rate, momentum = as_nonnegative([rate, momentum], "learning_rate and momentum").tolist()
    if not rate or momentum >= 1:
        raise DataError("bad_parameter", "learning_rate must be above 0 and momentum below 1")
    theta = starting_point(loss, start)
    update, history = np.zeros(len(theta)), History(loss, theta, rate, momentum, tol, steps)
    with np.errstate(over="ignore", invalid="ignore"):
        while history.continues_from(theta):
            update = momentum * update - rate * gradient(theta)
            theta = theta + update
    return Descent(history.path, history.losses, history.status, np.arange(float(len(history.losses))))


def descend(
    loss: Loss,
    *,
    learning_rate: float,
    steps: int,
    start: ArrayLike | None = None,
    tol: float | None = None,
    momentum: float = 0.0,
) -> Descent:
    """Batch descent in the loss's own coordinates, from `start` (default 0).

    Each update is `momentum` times the previous one, minus rate·∇J. The run has converged when every
    component of rate·∇J, and of the carried momentum, is below `tol`. The default is met only at the
    minimum.
    """
    hessian, xy = loss.hessian, loss.xy
    run = _run(loss, lambda theta: hessian.dot(theta) - xy, learning_rate, steps, start, tol, momentum)
    if run.status == "max_steps" and is_unstable(loss, learning_rate, momentum):
        return replace(run, status="diverged")
    return run


def paths_at_rates(loss: Loss, rates: Array, start: Array, steps: int) -> tuple[Array, Indices]:
    """`descend` with tol=0 at all rates together: the paths (rates, steps + 1, p), and the steps each took.

    A run that blows up stays where it was stopped.
    """
    paths, counts = np.empty((steps + 1, len(rates), len(start))), np.arange(steps + 1)[:, None]
    paths[0] = start
    with np.errstate(over="ignore", invalid="ignore"):
        for before, after in pairwise(paths):
            after[:] = before - rates[:, None] * (before.dot(loss.hessian) - loss.xy)
        losses = loss.value(paths)
    ends = np.where(has_blown_up(losses, counts, usual_loss(loss, start)), counts, steps).min(axis=0)
    runs = np.arange(len(rates))
    taken = ends - ~(losses[ends, runs] < LARGEST_LOSS)
    return paths[np.minimum(counts, taken).T, runs[:, None]], taken


def gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    *,
    learning_rate: float,
    steps: int,
    start: ArrayLike | None = None,
    batch_size: int | None = None,
    tol: float | None = None,
    seed: int = 0,
    intercept: bool = True,
    standardize: bool = False,
    momentum: float = 0.0,
) -> Descent:
    """Descend J for X (m, n) and y (m,). `start` and the path are in the data's own units.

    With `batch_size`, each update sees only that many rows (1 is stochastic descent), shuffled anew for
    each pass. The losses and the stopping rule still use all rows.
    """
    X, y = as_data(X, y)
    loss = quadratic_loss(moments(X, y), intercept=intercept, standardize=standardize)
    original = starting_point(loss, start)
    start = loss.from_original(original)
    size = len(y) if batch_size is None else as_count(batch_size, "batch_size", 1)
    if size >= len(y):
        run = descend(loss, learning_rate=learning_rate, steps=steps, start=start, tol=tol, momentum=momentum)
    else:
        batches = _shuffled_batches(len(y), size, as_count(seed, "seed", 0))

        def batch_gradient(theta: Array) -> Array:
            rows = next(batches)
            design = np.ones((len(rows), len(theta)))
            design[:, int(loss.has_intercept) :] = (X[rows] - loss.shift) / loss.scale
            return (design.dot(theta) - y[rows]).dot(design) / len(rows)

        run = _run(loss, batch_gradient, learning_rate, steps, start, tol, momentum)
        whole, part = np.divmod(np.arange(run.steps + 1), -(-len(y) // size))
        run = replace(run, passes=whole + part * size / len(y))
        # No exact limit holds for batches, so growth has to be seen.
        if run.status == "max_steps" and run.losses[-1] > 1e3 * usual_loss(loss, start):
            run = replace(run, status="diverged")
    return replace(run, path=np.concatenate([original[None], loss.to_original(run.path[1:])]))


def starting_point(loss: Loss, start: ArrayLike | None) -> Array:
    if start is None:
        return np.zeros(loss.parameters)
    return as_parameters(as_vector(start, "start"), loss.parameters, "start")


def is_unstable(loss: Loss, rate: ArrayLike, momentum: float = 0.0) -> Mask:
    """Above (1 + momentum)·2/λ_max the error along the steepest direction grows with every step."""
    return np.greater(rate, (1 + momentum) * loss.max_stable_rate * (1 + 1e-12))


def _shuffled_batches(rows: int, size: int, seed: int) -> Iterator[Indices]:
    generator = np.random.default_rng(seed)
    while True:
        order = generator.permutation(rows)
        yield from (order[first : first + size] for first in range(0, rows, size))
