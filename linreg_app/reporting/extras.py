"""What a model's spec asks for beyond its own fit, for the files that carry it too."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from linreg_app.analysis.calibration import Calibrated, x_from_y
from linreg_app.analysis.comparison import Comparison, compare_groups, compare_models
from linreg_app.analysis.errors import ModelError
from linreg_app.analysis.fitting import Fitted
from linreg_app.analysis.forecast import Forecast, forecast
from linreg_app.figures.model.study import Study

Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class Extras:
    """Each is None if it was not asked for, or was refused."""

    comparison: Comparison | None
    groups: Comparison | None
    forecast: Forecast | None
    calibration: Calibrated | None
    refusals: list[str]  # in words

    @property
    def fits(self) -> list[Fitted]:
        return [fit for found in (self.comparison, self.groups) if found for fit in found.fits]


def extras_of(study: Study) -> Extras:
    t, fitted, spec = study.t, study.fitted, study.fitted.spec
    refusals: list[str] = []

    def attempt(name: str, is_asked: object, make: Callable[[], Result]) -> Result | None:
        try:
            return make() if is_asked else None
        except ModelError as refusal:
            refusals.append(t("export.refused", part=t(f"export.part.{name}"), reason=refusal.words(t)))
            return None

    return Extras(
        attempt("comparison", fitted.source.specs[1:], lambda: compare_models(fitted.source)),
        attempt("groups", spec.by, lambda: compare_groups(fitted, spec.by)),
        attempt("forecast", spec.forecast, lambda: forecast(fitted, spec.forecast)),
        attempt("calibration", spec.measured, lambda: x_from_y(fitted, spec.measured)),
        refusals,
    )
