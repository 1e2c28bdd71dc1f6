"""The chosen model, fitted. Slow work runs aside, with progress and Cancel."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from linreg_app.analysis.fitting import fit_spec, refusing
from linreg_app.figures.model.study import Study
from linreg_app.texts import Texts
from linreg_app.ui import slow, workspace

Result = TypeVar("Result")

_QUICK_WORK = 3e8  # rows × columns², up to which the checks follow the coefficients at once


def study(t: Texts) -> Study:
    """At once if `fitted` has run. A chart calls this, so as not to hold on to a fit between runs."""
    source = workspace.source()
    return Study(t, fit_spec(source, source.spec))


def fitted(t: Texts) -> Study | None:
    """With its coefficients. None if the visitor cancels."""
    source = workspace.source()

    def fit() -> Study:
        found = fit_spec(source, source.spec)
        columns = len(found.named.design.columns) + 10
        if found.design.rows * columns**2 < _QUICK_WORK and source.spec.method != "best_subset":
            found.complete()
        return Study(t, found)

    return slow.run(t, (source, t), fit, name="fit", doing=t("model.fitting"))


def wait_for(study: Study, task: Hashable, work: Callable[[], Result]) -> Result | None:
    """The result of more work on a fit, or None if the visitor cancels."""

    def guarded() -> Result:
        with refusing(study.fitted.spec):
            return work()

    return slow.run(
        study.t, (study.fitted.source, task), guarded, name="more", doing=study.t("model.checking")
    )
