"""A model as the user asked for it. It names columns, and holds neither data nor words."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Self

from linreg_app.analysis.errors import MAX_LEFT_OUT, MAX_PERIODS, MAX_TERMS, ModelError, require_within
from linreg_app.analysis.syntax import renamed

PENALTIES = ("ridge", "lasso", "elastic_net")
SEARCHES = ("forward", "best_subset")
METHODS = ("ols", *PENALTIES, *SEARCHES)
RULES = ("min", "1se")
ERRORS = ("classical", "robust", "hc1", "cluster", "hac", "bootstrap")


@dataclass(frozen=True)
class ModelSpec:
    formula: str
    where: str = ""  # a condition on the rows
    without: tuple[int, ...] = ()  # row numbers, in the order in which they were left out
    weights: str = ""  # an expression for inverse variances
    errors: str = "classical"  # one of ERRORS; "cluster:COLUMN" and "hac:LAGS" name their detail
    level: float = 0.95
    seed: int = 0  # of the bootstrap
    method: str = "ols"
    alpha: float | None = None  # of a penalty; None leaves it to cross-validation
    size: int | None = None  # how many terms a search keeps; None leaves it to cross-validation
    rule: str = "min"  # how cross-validation chooses
    by: str = ""  # a column; the model is also fitted to each of its groups
    forecast: int = 0  # how many periods
    measured: tuple[float, ...] = ()  # readings of y for one unknown x
    guessed: bool = False  # the user has not yet chosen the target

    def __post_init__(self) -> None:
        kind, _, detail = str(self.errors).partition(":")
        needs_detail = kind in ("cluster", "hac")
        for option, value, is_valid, allowed in (
            *(
                (name, text, isinstance(text, str), 'text, such as "1 / x"')
                for name in ("formula", "where", "weights", "by")
                for text in [getattr(self, name)]
            ),
            ("method", self.method, self.method in METHODS, ", ".join(METHODS)),
            ("rule", self.rule, self.rule in RULES, ", ".join(RULES)),
            (
                "errors",
                self.errors,
                kind in ERRORS and needs_detail == bool(detail) and (kind != "hac" or _is_count(detail)),
                "classical, robust, hc1, cluster:COLUMN, hac:LAGS, bootstrap",
            ),
            ("level", self.level, isinstance(self.level, Real) and 0.5 <= self.level < 1, "0.5 – 0.999"),
            ("alpha", self.alpha, self.alpha is None or _is_within(self.alpha, Real, 1e100), "0 – 1e100"),
            (
                "size",
                self.size,
                self.size is None or _is_within(self.size, Integral, MAX_TERMS),
                f"0 – {MAX_TERMS}",
            ),
            ("seed", self.seed, _is_within(self.seed, Integral, 2**32 - 1), f"0 – {2**32 - 1}"),
            (
                "forecast",
                self.forecast,
                _is_within(self.forecast, Integral, MAX_PERIODS),
                f"0 – {MAX_PERIODS}",
            ),
            ("measured", self.measured, all(map(math.isfinite, self.measured)), "1.5, 1.6, …"),
        ):
            if not is_valid:
                raise ModelError("bad_option", option=option, value=str(value)[:60], allowed=allowed)
        for option, is_set, methods in (
            ("alpha", self.alpha is not None, PENALTIES),
            ("size", self.size is not None, SEARCHES),
        ):
            if is_set and self.method not in methods:
                raise ModelError("wrong_method", option=option, methods=", ".join(methods))
        require_within("too_many_left_out", len(self.without), MAX_LEFT_OUT)

    def with_method(self, method: str) -> Self:
        """Without the options that only other methods have."""
        return replace(
            self,
            method=method,
            alpha=self.alpha if method in PENALTIES else None,
            size=self.size if method in SEARCHES else None,
        )

    def renamed(self, names: Mapping[str, str]) -> Self:
        """For the same columns under new names."""
        cluster = self.errors.startswith("cluster:") and names.get(self.error_detail)
        return replace(
            self,
            formula=renamed(self.formula, names),
            where=renamed(self.where, names),
            weights=renamed(self.weights, names),
            errors=f"cluster:{cluster}" if cluster else self.errors,
            by=names.get(self.by, self.by),
        )

    @property
    def error_kind(self) -> str:
        """A penalty has no standard errors. The choice is kept for the way back."""
        return "classical" if self.method in PENALTIES else self.errors.partition(":")[0]

    @property
    def error_detail(self) -> str:
        return str(self.errors).partition(":")[2].removeprefix("`").removesuffix("`")


def _is_count(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 7


def _is_within(value: float, kind: type, most: float) -> bool:
    return isinstance(value, kind) and 0 <= value <= most
