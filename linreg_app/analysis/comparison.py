"""Several fits side by side: models on the rows that they share, or one model in each group."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce

import numpy as np
import pandas as pd

from linreg_app.analysis import formula_edits
from linreg_app.analysis.defaults import defaults_of
from linreg_app.analysis.design import build_design, level_name
from linreg_app.analysis.errors import ModelError, require_within
from linreg_app.analysis.expressions import column_of
from linreg_app.analysis.fitting import Fitted, fit_design, fit_spec
from linreg_app.analysis.project import Source
from linreg_core.stats.nesting import NestedComparison, compare_nested, is_nested

MOST_GROUPS = 20


@dataclass(frozen=True, eq=False)
class Comparison:
    """`tests[i]` is the place of the largest model nested in model i, and the test between the two."""

    names: Sequence[str]  # the models' numbers, or the groups' levels
    fits: Sequence[Fitted]
    tests: Mapping[int, tuple[int, NestedComparison]] = field(default_factory=dict)
    by: str = ""  # the column whose groups these are
    unfitted: Mapping[str, ModelError] = field(default_factory=dict)  # by name
    rows_lost: int = 0  # used by some model, but not by all

    @property
    def shares_target(self) -> bool:
        """Whether R², AIC and errors measure the same thing in every model."""
        return len({(fit.formula.target, fit.spec.weights) for fit in self.fits}) == 1


def compare_fits(fits: Sequence[Fitted], names: Sequence[str] | None = None) -> Comparison:
    # A file counts its header as a row and a DataFrame does not, so tables of one length match by position.
    indices = {fit: fit.source.unprepared.frame.index for fit in fits}
    by_position = len(set(map(len, indices.values()))) == 1
    numbers = [
        indices[fit].get_indexer(pd.Index(fit.design.row_numbers)) if by_position else fit.design.row_numbers
        for fit in fits
    ]
    shared = reduce(np.intersect1d, numbers)
    if len(shared) < 2:
        raise ModelError("no_shared_rows")
    # If one model is judged on the future, all are.
    timeline = next((fit.design.timeline for fit in fits if fit.design.latest_fifth is not None), None)

    def on_shared_rows(fit: Fitted) -> Fitted:
        if len(shared) == fit.design.rows and (timeline is None or fit.design.latest_fifth is not None):
            return fit
        named = build_design(
            fit.data, fit.formula, fit.spec, indices[fit].to_numpy()[shared] if by_position else shared
        )
        if timeline and timeline.name in fit.data.origins:
            judged = timeline._replace(dates=fit.data.frame[timeline.name].to_numpy()[named.rows])
            named = replace(named, design=replace(named.design, timeline=judged))
        return fit_design(fit.source, fit.spec, fit.formula, named)

    fits = [on_shared_rows(fit) for fit in fits]
    targets = {fit.design.target.name: fit.design.target.values for fit in fits}
    if not all(np.array_equal(fit.design.target.values, targets[fit.design.target.name]) for fit in fits):
        raise ModelError("different_data")
    names = names or [str(i) for i in range(1, len(fits) + 1)]
    return Comparison(
        names, fits, _nested_tests(fits), rows_lost=len(reduce(np.union1d, numbers)) - len(shared)
    )


def compare_models(source: Source) -> Comparison:
    """The table's kept models. One that cannot be fitted is named, and the others are compared."""

    def compare() -> Comparison:
        fits, unfitted = {}, {}
        for number, spec in enumerate(source.specs, 1):
            try:
                fits[str(number)] = fit_spec(source, spec)
            except ModelError as refusal:
                unfitted[str(number)] = refusal.with_traceback(None)
        if not fits:
            raise next(iter(unfitted.values()))
        return replace(compare_fits(list(fits.values()), list(fits)), unfitted=unfitted)

    return source.dataset.model_memo(("comparison", source.specs), compare)


def compare_groups(fitted: Fitted, by: str) -> Comparison:
    """The same terms in each group. Centres and reference levels are shared, so coefficients compare."""

    def compare() -> Comparison:
        data, formula = fitted.data, fitted.formula
        column_of(data.frame, by)
        codes, levels = pd.factorize(fitted.column(by), sort=True)
        require_within("too_many_groups", len(levels), MOST_GROUPS, name=by)
        others = [name for name in formula.features if name != by]
        formula = formula_edits.with_features(formula, others, defaults_of(data).variable)
        fits, unfitted = {}, {}
        for code, name in enumerate(map(level_name, levels)):
            try:
                named = build_design(
                    data, formula, fitted.spec, fitted.design.row_numbers[codes == code], fitted.named
                )
                fits[name] = fit_design(fitted.source, fitted.spec, formula, named)
            except ModelError as refusal:
                unfitted[name] = refusal.with_traceback(None)
        if not fits:
            raise next(iter(unfitted.values()), ModelError("no_rows.missing", name=by))
        return Comparison(
            list(fits), list(fits.values()), by=by, unfitted=unfitted, rows_lost=int((codes < 0).sum())
        )

    spec = fitted.spec
    return fitted.memo(("groups", by, spec.errors, spec.seed, spec.level), compare)


def _nested_tests(fits: Sequence[Fitted]) -> dict[int, tuple[int, NestedComparison]]:
    plain = {i: fit.covariance for i, fit in enumerate(fits) if fit.covariance}
    tests = {}
    for i, larger in plain.items():
        smaller = sorted(
            (j for j in plain if plain[j].fit.rank < larger.fit.rank), key=lambda j: -plain[j].fit.rank
        )
        if (j := next((j for j in smaller if is_nested(plain[j].fit, larger.fit)), None)) is not None:
            tests[i] = j, compare_nested(plain[j].fit, larger)
    return tests
