"""Least squares on the terms that a search picks. Its held-out error repeats the search."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add
from typing import Any

from ..arrays import Array
from ..errors import DataError
from ..lazy import cached_property
from ..moments import Moments
from .design import Design
from .held_out import Miss, tuned_misses
from .model import LeastSquares
from .selection import Selection, SizeValidation, cross_validate_selection, select_terms
from .term_tests import contains


@dataclass(frozen=True, eq=False)
class Search:
    """A category enters whole, and a power or a product only with its parts."""

    candidates: Design
    method: str  # "forward" or "best_subset"
    given_size: int | None = None  # None leaves the number of terms to cross-validation
    rule: str = "min"

    def __post_init__(self) -> None:
        if self.rule not in ("min", "1se"):
            raise DataError("bad_parameter", f'rule must be "min" or "1se", not {self.rule!r}')

    @cached_property
    def path(self) -> Selection:
        return select_terms(self.candidates.moments, **self._options)

    @cached_property
    def validation(self) -> SizeValidation:
        return cross_validate_selection(self.candidates.folds, **self._options)

    @property
    def size(self) -> int:
        return self._pick(self.validation) if self.given_size is None else self.given_size

    @property
    def chosen(self) -> tuple[int, ...]:
        return self.path.terms[self.size]

    def train(self, folds: Sequence[Moments]) -> tuple[Array, float]:
        size = self.given_size
        if size is None:
            size = self._pick(cross_validate_selection(folds, **self._options))
        path = select_terms(reduce(add, folds), max_size=size, **self._options)
        return path.coefs[-1], path.intercepts[-1]

    @cached_property
    def _options(self) -> dict[str, Any]:
        design = self.candidates
        requires = [
            [i for i, part in enumerate(design.terms) if contains(term, part)] for term in design.terms
        ]
        terms = list(design.terms.values())
        return {"terms": terms, "method": self.method, "requires": requires, "intercept": design.intercept}

    def _pick(self, validation: SizeValidation) -> int:
        size = validation.size_min if self.rule == "min" else validation.size_1se
        return max(size, 1 - self.candidates.intercept)


@dataclass(frozen=True, eq=False)
class Selected(LeastSquares):
    """Its p-values are optimistic, since the same rows chose the terms."""

    search: Search

    def misses(self) -> list[Miss]:
        return tuned_misses(self.search.candidates, self.search.train)
