"""A fitted model with the words for its parts, which every view of it starts from."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from linreg_app.analysis.fitting import Fitted
from linreg_app.analysis.syntax import Call
from linreg_app.figures.axes import Axis, Span, date_ticks, shorten
from linreg_app.figures.model.names import InputNames
from linreg_app.figures.numbers import count, signed, superscript
from linreg_app.figures.scatter import dot_style
from linreg_app.figures.variables import drawn_remark, rows_to_draw
from linreg_app.texts import Texts
from linreg_core.arrays import Indices
from linreg_core.lazy import cached_property
from linreg_core.stats.checks import Checks
from linreg_core.stats.design import Column, Design, Factor, Input
from linreg_core.stats.inference import Inference
from linreg_core.stats.model import Model

LISTED = 5  # names or rows in one sentence


def small_dots(rows: int) -> dict[str, Any]:
    """The style of points in a panel that shares the screen with others."""
    style = dot_style(rows)
    return style | {"size": max(1.4, 0.75 * style["size"])}


class Study(InputNames):
    def __init__(self, t: Texts, fitted: Fitted) -> None:
        super().__init__(t, fitted.data, fitted.named)
        self.fitted = fitted

    @property
    def checks(self) -> Checks:
        return self.fitted.checks

    @property
    def model(self) -> Model:
        return self.fitted.model

    @property
    def design(self) -> Design:
        return self.fitted.design

    @property
    def inference(self) -> Inference | None:
        return self.fitted.inference

    @property
    def level_name(self) -> str:
        return f"{100 * self.fitted.spec.level:.6g}%"

    def is_clear(self, j: int) -> bool:
        """Whether θⱼ's interval excludes 0; under a penalty, whether θⱼ is not 0."""
        if not (inference := self.inference):
            return bool(self.model.theta[j])
        return bool(np.isfinite(inference.t_values[j]) and inference.lower[j] * inference.upper[j] > 0)

    @property
    def target(self) -> str:
        return self.label(self.design.target)

    @property
    def response(self) -> str:
        """What is fitted: the target or its log."""
        return f"ln({self.target})" if self.design.target.log else self.target

    @cached_property
    def names(self) -> list[str]:
        return [self.name(column) for column in self.design.columns]

    @property
    def drawn(self) -> Indices:
        """The rows that the summary draws."""
        return self.fitted.memo("drawn", lambda: rows_to_draw([self.model.fitted, self.model.residuals]))

    def name(self, column: Column, *, in_product: bool = False) -> str:
        """In a product, a dummy stands in brackets."""
        bracketed = in_product or len(column) > 1
        names = ((self._factor_name(factor), factor.level is not None) for factor in column)
        return " × ".join(f"[{name}]" if bracketed and is_dummy else name for name, is_dummy in names)

    def axis(self, variable: Input, span: Span, title: str | None = None) -> Axis:
        ticks = None if variable.origin is None else date_ticks(variable.origin, span)
        return Axis(title or self.label(variable), span, ticks=ticks)

    def quoted(self, names: Sequence[str], most: int = LISTED) -> str:
        shown = self.t.listed(self.t("model.quote", text=shorten(name, 60)) for name in names[:most])
        more = len(names) - most
        return self.t("model.and_more", items=shown, more=count(more)) if more > 0 else shown

    def file_rows(self, numbers: Sequence[int] | Indices) -> str:
        key = "one_row" if len(numbers) == 1 else "many_rows" if len(numbers) <= LISTED else "more_rows"
        shown = self.t.listed(map(str, numbers[:LISTED]))
        return self.t(f"model.{key}", rows=shown, more=count(len(numbers) - LISTED))

    def rows(self, positions: Sequence[int]) -> str:
        return self.file_rows(self.design.row_numbers[list(positions)])

    def drawn_remark(self, drawn: Indices) -> str:
        rows = self.design.rows
        return drawn_remark(self.t, drawn, rows)

    def _factor_name(self, factor: Factor) -> str:
        variable = self.design.inputs[factor.input]
        name = self.label(variable)
        if factor.level is not None:
            return f"{name} = {self.value(variable, factor.level)}"
        if variable.log:
            name = f"ln({name} / {self.value(variable, factor.centre)})" if factor.centre else f"ln({name})"
        elif factor.centre and variable.origin is not None:
            name = f"({name} − {self.value(variable, factor.centre)})"
        elif factor.centre:
            name = f"({name} {signed(-factor.centre, 15)})"
        elif factor.power > 1 and isinstance(self._expression(variable), Call):
            name = f"({name})"
        return name + superscript(factor.power) * (factor.power > 1)
