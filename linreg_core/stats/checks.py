"""Named findings on whether a model's assumptions hold, with the inputs or rows concerned.

A departure is reported only if it is both significant and large enough to matter: on a million rows,
every test rejects.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Indices
from ..distributions import f_sf, normal_quantile, t_critical
from ..lazy import cached_property
from ..ols import fit_ols
from .diagnostics import Check, Diagnostics, cooks_distance, diagnose, standardized_residuals
from .model import Model
from .seasonality import Season, find_season
from .standard_errors import FULL_LEVERAGE
from .term_tests import Inflation, inflations

SIGNIFICANT = 0.01
LEAST_SHARE = 0.01  # of the scatter that a departure must account for
LEAST_DF = 5
HIGH_COOK = 0.5
HIGH_VIF = 10.0
HIGH_DESIGN_EFFECT = 1.2  # by how much related rows multiply the variance of a mean
_SEARCHED_ROWS = 20_000


@dataclass(frozen=True)
class Finding:
    code: str  # "fine", "unknown", or what is wrong
    inputs: tuple[int, ...] = ()
    terms: tuple[int, ...] = ()
    grouping: str = ""  # the column that groups or dates the rows
    rows: tuple[int, ...] = ()  # positions among the rows used, worst first
    value: float = math.nan

    @property
    def is_trouble(self) -> bool:
        return self.code not in ("fine", "unknown")


@dataclass(frozen=True, eq=False)
class Checks:
    """Per-row values are nan where they are undefined: in an exact fit, or for a row of leverage 1."""

    model: Model

    @cached_property
    def tests(self) -> Diagnostics:
        return diagnose(self.model.fit_to_check)

    @cached_property
    def residuals(self) -> Array:
        """Weighted, so that all should be of one size."""
        return self.model.design.weighted(self.model.residuals)

    @cached_property
    def leverage(self) -> Array:
        weights = self.model.design.weights
        leverage = self.model.remoteness * (1 if weights is None else weights)
        return np.where(leverage > FULL_LEVERAGE, 1, leverage)

    @cached_property
    def parameters(self) -> float:
        """The effective number: the rank, for least squares."""
        return round(float(self.leverage.sum()), 6)

    @property
    def df(self) -> float:
        return self.model.design.rows - self.parameters

    @cached_property
    def standardized(self) -> Array:
        has_noise = self.df > 0 and "standardized" not in self.tests.undefined
        sigma = math.sqrt(self.model.rss / self.df) if has_noise else math.nan
        return standardized_residuals(self.residuals, self.leverage, sigma)

    @cached_property
    def cooks_distance(self) -> Array:
        return cooks_distance(self.standardized, self.leverage, self.parameters)

    def cook_contour(self, leverage: Array) -> Array:
        """The standardized residual at which a row of this leverage counts as influential."""
        return np.sqrt(HIGH_COOK * self.parameters * (1 - leverage) / leverage)

    @cached_property
    def root_size(self) -> Array:
        """√|standardized residual|, the height in a scale-location plot."""
        return np.sqrt(np.abs(self.standardized))

    @cached_property
    def most_influential(self) -> Indices:
        """Up to ten rows by falling Cook's distance."""
        known = np.flatnonzero(self.cooks_distance > 0)
        top = known[np.argpartition(-self.cooks_distance[known], 10)[:10]] if len(known) > 10 else known
        return top[np.argsort(-self.cooks_distance[top], kind="stable")]

    def normal_scores(self, rows: Indices) -> Array:
        """Where these rows' standardized residuals would lie if all were normal."""
        ranks = np.empty(len(self.standardized))
        ranks[np.argsort(self.standardized)] = np.arange(len(ranks))  # nan sorts last
        return normal_quantile((ranks[rows] + 0.5) / max(1, np.isfinite(self.standardized).sum()))

    @cached_property
    def inflations(self) -> list[Inflation]:
        return inflations(self.model.design)

    @cached_property
    def findings(self) -> dict[str, Finding]:
        on_residuals = {
            "shape": self._shape,
            "normality": self._normality,
            "spread": self._spread,
            "influence": self._influence,
            "order": self._order,
        }
        if self.model.design.timeline:
            on_residuals["season"] = self._season
        can_tell = self.df >= LEAST_DF and "standardized" not in self.tests.undefined
        found = {name: find() if can_tell else Finding("unknown") for name, find in on_residuals.items()}
        return found | {"overlap": self._overlap()}

    def _shape(self) -> Finding:
        test = self.tests.reset
        if not _rejects(test) or 2 * test.statistic < LEAST_SHARE * self.df:
            return Finding("fine")
        return Finding("curved", self._likeliest_input(self.residuals, _bend))

    def _spread(self) -> Finding:
        test = self.tests.breusch_pagan
        if not _rejects(test) or test.statistic < LEAST_SHARE * self.model.design.rows:
            return Finding("fine")
        return Finding("uneven", self._likeliest_input(np.abs(self.residuals), _tilt))

    def _normality(self) -> Finding:
        if not _rejects(self.tests.jarque_bera):
            return Finding("fine")
        unit = (self.residuals - self.residuals.mean()) / self.residuals.std()
        squares = unit * unit
        skewness, excess = float(squares @ unit) / len(unit), float(squares @ squares) / len(unit) - 3
        if abs(skewness) > 0.5:
            return Finding("skewed_high" if skewness > 0 else "skewed_low", rows=self._outliers)
        if abs(excess) > 1:
            return Finding("heavy_tails" if excess > 0 else "light_tails", rows=self._outliers)
        return Finding("fine")

    @cached_property
    def _outliers(self) -> tuple[int, ...]:
        """Rows past Bonferroni's 5% limit, turned from studentized into standardized residuals."""
        limit = t_critical(1 - 0.05 / self.model.design.rows, self.df - 1)
        return _worst_first(self.standardized**2, limit**2 * self.df / (self.df - 1 + limit**2))

    def _influence(self) -> Finding:
        if rows := _worst_first(self.cooks_distance, HIGH_COOK):
            return Finding("influential", rows=rows, value=float(self.cooks_distance[rows[0]]))
        if rows := _worst_first(self.leverage, FULL_LEVERAGE):
            return Finding("alone", rows=rows)
        return Finding("fine")

    def _order(self) -> Finding:
        design, residuals = self.model.design, self.residuals
        for name, codes in design.find_groupings():
            if (likeness := _likeness_within(codes, residuals)) is not None:
                return Finding("grouped", grouping=name, value=likeness)
        statistic = self.tests.durbin_watson
        if design.times is not None and len(np.unique(design.times)) == design.rows:
            steps = np.diff(residuals[design.times.argsort()])
            statistic = float(steps @ steps / (residuals @ residuals))
        # With independent rows it is about normal around 2, with σ = 2/√m.
        is_large, is_significant = (
            abs(statistic - 2) > limit for limit in (0.5, 2.58 * 2 / math.sqrt(design.rows))
        )
        return Finding(
            "fine" if not is_large else "related" if is_significant else "unknown", value=statistic
        )

    @cached_property
    def season(self) -> Season | None:
        timeline = self.model.design.timeline
        return find_season(self.residuals, timeline.dates) if timeline else None

    def _season(self) -> Finding:
        if not (self.season and (timeline := self.model.design.timeline)):
            return Finding("fine")
        return Finding(self.season.period, grouping=timeline.name, value=self.season.share)

    def _overlap(self) -> Finding:
        design = self.model.design
        fit = design.least_squares
        if not fit.df_resid:
            return Finding("unknown")
        if aliased := set(fit.aliased):
            terms = (i for i, columns in enumerate(design.terms.values()) if aliased.intersection(columns))
            return Finding("aliased", terms=tuple(terms))
        vif = np.array([inflation.per_column for inflation in self.inflations])
        high = _worst_first(vif, HIGH_VIF)
        return Finding("collinear" if high else "fine", terms=high, value=np.fmax.reduce(vif, initial=1))

    def _likeliest_input(self, values: Array, score: Callable[[Array, Array], float]) -> tuple[int, ...]:
        """The input that explains most of `values`, on evenly spaced rows; none if no input does."""
        rows = slice(None, None, max(1, len(values) // _SEARCHED_ROWS))
        inputs = self.model.design.inputs
        scores = np.zeros(len(inputs))
        for i, variable in enumerate(inputs):
            x = variable.values[rows]
            if variable.levels:
                groups = x.astype(np.intp)
                means = np.bincount(groups, values[rows]) / np.maximum(np.bincount(groups), 1)
                scores[i] = _tilt(means[groups], values[rows])
            elif np.ptp(x):
                scores[i] = score(np.log(x) if variable.log else x, values[rows])
        return _worst_first(scores, LEAST_SHARE / 2)[:1]


def trend(x: Array, y: Array) -> tuple[Array, Array]:
    """The means of x and y in slices of x with equal numbers of rows."""
    known = np.isfinite(y)
    x, y = x[known], y[known]
    if len(x) < 9:
        return np.empty(0), np.empty(0)
    count = int(np.clip(math.sqrt(len(x)) / 2.5, 3, 20))
    slices = np.quantile(x, np.arange(1, count) / count).searchsorted(x)
    sizes = np.bincount(slices)
    x_means, y_means = (np.bincount(slices, values)[sizes > 0] / sizes[sizes > 0] for values in (x, y))
    return x_means, y_means


def _likeness_within(codes: Indices, residuals: Array) -> float | None:
    """The residuals' intraclass correlation, by one-way analysis of variance; None unless it matters."""
    codes, residuals = codes[codes >= 0], residuals[codes >= 0]
    sizes = np.bincount(codes)
    rows, groups = len(codes), np.count_nonzero(sizes)
    if not 1 < groups < rows:
        return None
    means = np.bincount(codes, residuals) / np.maximum(sizes, 1)
    between = float(sizes @ (means - residuals.mean()) ** 2) / (groups - 1)
    within = float(np.sum((residuals - means[codes]) ** 2)) / (rows - groups)
    if between <= within or (within and f_sf(between / within, groups - 1, rows - groups) >= SIGNIFICANT):
        return None
    own_size = float(sizes @ sizes) / rows  # of the group that a row is in, on average
    likeness = (between - within) / (between + ((rows - own_size) / (groups - 1) - 1) * within)
    return (
        likeness if likeness >= LEAST_SHARE and 1 + (own_size - 1) * likeness >= HIGH_DESIGN_EFFECT else None
    )


def _rejects(test: Check) -> bool:
    return test.p_value < SIGNIFICANT


def _worst_first(values: Array, limit: float) -> tuple[int, ...]:
    past = np.flatnonzero(values > limit)
    # In few digits, so that rounding does not decide between equals.
    return tuple(past[np.argsort(-np.log(values[past]).round(6), kind="stable")].tolist())


def _tilt(x: Array, y: Array) -> float:
    return fit_ols(x, y).r2


def _bend(x: Array, y: Array) -> float:
    z = (x - x.mean()) / np.ptp(x)
    return fit_ols(np.column_stack([z, z * z, z * z * z]), y).r2
