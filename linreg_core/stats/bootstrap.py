"""The pairs bootstrap: draw m rows with replacement, fit again, and see how far the estimate moves.

A resample is a count for each row, so its normal equation is a counted sum of the rows' products, and one
matrix product sums them for all resamples. In orthonormal columns those equations are well conditioned.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Array
from ..errors import DataError
from .standard_errors import Unknown, Variance, as_setting, unit_residuals

if TYPE_CHECKING:
    from ..ols import Fit

FEWEST_RESAMPLES, MOST_RESAMPLES = 20, 10_000
MOST_WORK = 3e11  # multiplications, or their like: about ten seconds
MOST_CELLS = 2e7  # in all the resamples' normal equations together
# A resample that misses every row of a rare level cannot move its coefficient. Past this share of the
# resamples, that would make the error visibly too small.
MOST_MISSED = 0.02
_RUN = 256  # rows drawn from at a time; it is part of what a seed means
_RIDGE = 1e-9


@dataclass(frozen=True)
class Bootstrap:
    """Independent rows, and no more. Intervals for coefficients are percentiles of the resamples."""

    resamples: int = 1000
    seed: int = 0

    def __post_init__(self) -> None:
        resamples = as_setting(self.resamples, "resamples", FEWEST_RESAMPLES, "bad_resamples")
        if resamples > MOST_RESAMPLES:
            raise DataError("bad_resamples", f"resamples must be at most {MOST_RESAMPLES}")
        object.__setattr__(self, "resamples", resamples)
        object.__setattr__(self, "seed", as_setting(self.seed, "seed", 0, "bad_parameter"))

    @staticmethod
    def most_resamples(rows: int, rank: int) -> int:
        """How many resamples a fit of this size is allowed. Drawing a row costs about 300 multiplications."""
        work = rows * (300 + (rank + 1) ** 2) + 8 * rank**3
        return int(min(MOST_RESAMPLES, MOST_WORK / work, MOST_CELLS / (rank + 1) ** 2))

    def counts(self, rows: int) -> Iterator[Array]:
        """How often each resample draws each row, as (resamples, run) for successive runs of rows."""
        rng, left = np.random.default_rng(self.seed), np.full(self.resamples, rows)
        for start in range(0, rows, _RUN):
            size = min(_RUN, rows - start)
            drawn = rng.binomial(left, size / (rows - start))
            left -= drawn
            cells = np.repeat(np.arange(self.resamples) * size, drawn)
            cells += rng.integers(size, size=len(cells), dtype=np.uint8)
            yield np.bincount(cells, minlength=self.resamples * size).reshape(-1, size).astype(float)

    def variance(self, fit: "Fit") -> Variance:
        if self.resamples > (allowed := self.most_resamples(fit.rows, fit.rank)):
            size = f"{fit.rows} rows and {fit.rank} parameters"
            raise DataError("too_much_work", f"{size} allow at most {allowed} resamples")
        equations = self._normal_equations(fit)
        # With a tiny ridge, a direction that a resample misses stays where it was, and shows in the inverse.
        inverses = np.linalg.inv(equations[:, :, :-1] + _RIDGE * np.eye(fit.rank))
        replicates = np.matvec(inverses, equations[:, :, -1])
        shares, axes = np.linalg.eigh(_RIDGE * inverses.mean(axis=0))
        missed = Unknown((axes * np.sqrt(np.abs(shares))).T, MOST_MISSED, "rare_rows")
        centred = replicates - replicates.mean(axis=0)
        return Variance(fit.df_resid, centred.T @ centred / (self.resamples - 1), missed, replicates)

    def _normal_equations(self, fit: "Fit") -> Array:
        """[QᵀCQ, QᵀC·residuals] for each resample's counts C, shape (resamples, rank, rank + 1)."""
        first, second = np.triu_indices(fit.rank, m=fit.rank + 1)
        sums = np.zeros((self.resamples, len(first)))
        for counts, columns in zip(self.counts(fit.rows), _runs(fit), strict=True):
            sums += counts @ (columns[first] * columns[second]).T
        equations = np.empty((self.resamples, fit.rank + 1, fit.rank + 1))
        equations[:, first, second] = equations[:, second, first] = sums
        return equations[:, :-1]


def _runs(fit: "Fit") -> Iterator[Array]:
    """The columns of [Q, residuals / σ] as (rank + 1, run), for the same runs of rows as the counts."""
    residuals, waiting = unit_residuals(fit), np.empty((fit.rank + 1, 0))
    for block, rows in fit.orthonormal_rows():
        waiting = np.hstack([waiting, np.vstack([rows.T, residuals[block]])])
        while waiting.shape[1] >= _RUN:
            yield waiting[:, :_RUN]
            waiting = waiting[:, _RUN:]
    if waiting.shape[1]:
        yield waiting
