"""How cross-validation chose α, or the number of terms."""

from collections.abc import Mapping

import numpy as np

from linreg_app.figures.axes import Axis, plane, span_of
from linreg_app.figures.layers import Layer, Line, Points, Rule
from linreg_app.figures.model.effects import band
from linreg_app.figures.model.study import Study
from linreg_app.figures.numbers import superscript
from linreg_app.figures.scene import Panel
from linreg_core.arrays import Array
from linreg_core.stats.design import Term
from linreg_core.stats.penalized import Penalized
from linreg_core.stats.selected import Search, Selected


def tuning_panel(study: Study) -> Panel | None:
    """None for plain least squares, which has nothing to choose."""
    if isinstance(model := study.model, Penalized):
        return _alpha_panel(study, model)
    return _size_panel(study, model.search) if isinstance(model, Selected) else None


def _alpha_panel(study: Study, model: Penalized) -> Panel:
    t, validation = study.t, model.validation
    marks = {"min": validation.alpha_min, "1se": validation.alpha_1se, "typed": model.given_alpha or None}
    shown = np.append(validation.alphas, model.alpha or validation.alpha_min)
    errors, margin = validation.mean_mse, validation.std_error
    across = Axis("α", (shown.min() / 1.2, shown.max() * 1.2), log=True)
    figure = plane(across, Axis(t("model.alpha.error"), span_of(errors - margin, errors + margin)))
    layers = _error_layers(study, validation.alphas, errors, margin, marks, model.given_alpha is not None)
    return Panel(figure, layers, t("model.alpha.alt"), t("model.alpha.title"))


def _size_panel(study: Study, search: Search) -> Panel:
    t, validation = study.t, search.validation
    errors, margin = validation.mean_mse, validation.std_error
    sizes, training = np.arange(len(errors), dtype=float), search.path.rss / study.design.moments.total_weight
    marks = {"min": validation.size_min, "1se": validation.size_1se, "typed": search.given_size}
    terms = list(search.candidates.terms)
    tips = [
        study.quoted([_term_label(study, search, terms[i]) for i in kept], 12) for kept in search.path.terms
    ]
    ticks = [(size, f"{size:.0f}") for size in sizes[:: -(-len(sizes) // 20)]]
    figure = plane(
        Axis(t("model.search.size"), span_of(sizes), ticks=ticks),
        Axis(t("model.search.error"), span_of(errors - margin, errors + margin, training)),
    )
    layers = [
        *_error_layers(study, sizes, errors, margin, marks, search.given_size is not None),
        Line(sizes, training, name=t("model.search.training"), width=2),
        Points(sizes, training, size=3.5, tip_values=tips),
    ]
    return Panel(figure, layers, t("model.search.alt"), t("model.search.title"), t("model.search.note"))


def _term_label(study: Study, search: Search, term: Term) -> str:
    names = (
        study.label(search.candidates.inputs[f.input]) + superscript(f.power) * (f.power > 1) for f in term
    )
    return " × ".join(names)


def _error_layers(
    study: Study, x: Array, errors: Array, margin: Array, marks: Mapping[str, float | None], is_typed: bool
) -> list[Layer]:
    t, used = study.t, "typed" if is_typed else study.fitted.spec.rule
    rules = (
        Rule("x", at, t(f"model.rule.{rule}"), color="fit" if rule == used else "muted", level=i)
        for i, (rule, at) in enumerate(marks.items())
        if at is not None
    )
    curve = Line(x, errors, color="test", name=t("model.alpha.curve"))
    return [band(x, errors - margin, errors + margin, "test", t("model.alpha.band"), 0.18), curve, *rules]
