"""The Compare tab: kept models side by side, or one model in each group."""

from dataclasses import replace

import streamlit as st

from linreg_app.analysis.comparison import MOST_GROUPS, Comparison, compare_groups, compare_models
from linreg_app.analysis.project import Source
from linreg_app.figures.model.study import Study
from linreg_app.figures.scene import Scene
from linreg_app.reporting import paper_tables
from linreg_app.reporting.comparison import ComparisonStudy, comparison_scene, line_inputs
from linreg_app.tables.dataset import Dataset
from linreg_app.ui import chosen, controls, settings
from linreg_app.ui.model import copying, editing, studying, views

ALONG = settings.OneOf("along", scope=chosen.PER_DATA)
_COEFFICIENTS = "coefficients"
_ROWS_TO_COUNT_LEVELS = 2000


def show(study: Study) -> None:
    t, source = study.t, study.fitted.source
    with (toolbar := st.container(horizontal=True, vertical_alignment="center")):
        st.button(
            t("model.compare.keep"),
            icon=":material/add:",
            key="model-keep",
            on_click=editing.attempt,
            args=(_with_copy,),
        )
        if len(source.specs) > 1:
            label = t("model.compare.remove", number=source.current + 1)
            st.button(
                label,
                icon=":material/delete:",
                key="model-remove",
                **editing.on_click(source, _without_current),
            )
        data, by = source.dataset, source.spec.by
        st.selectbox(
            t("model.groups.choose"),
            list(dict.fromkeys(["", *data.model_memo("groupable", lambda: _groupable(data)), by])),
            format_func=lambda name: (
                t("model.groups.by", name=data.label(t, name)) if name else t("model.groups.none")
            ),
            label_visibility="collapsed",
            width=300,
            **editing.to_spec("by", by, lambda spec, name: replace(spec, by=name)),
        )
    if studying.wait_for(study, "compare", lambda: [fit.model.held_out for fit in comparison_of(study).fits]):
        with toolbar:
            copying.buttons(t, paper_tables.comparison_table(ComparisonStudy(t, comparison_of(study))))
        views.chart(study, "compare", _scene)


def comparison_of(study: Study) -> Comparison:
    fitted = study.fitted
    return compare_groups(fitted, fitted.spec.by) if fitted.spec.by else compare_models(fitted.source)


def _scene(study: Study) -> Scene:
    t, by = study.t, study.fitted.spec.by
    compared = ComparisonStudy(t, comparison_of(study))
    if not (inputs := line_inputs(study, by) if by else {}):
        scene = comparison_scene(compared)
        return (
            scene
            if by or len(study.fitted.source.specs) > 1
            else replace(scene, caption=t("model.compare.invite"))
        )
    options = {str(i): label for i, label in enumerate(inputs.values(), 1)} | {
        _COEFFICIENTS: t("model.report.coefficients")
    }
    choice = controls.choice(ALONG, t("model.effects.choose"), options)
    along = "" if choice.value == _COEFFICIENTS else list(inputs)[choice.position]
    return replace(comparison_scene(compared, study, along), controls=[choice])


def _with_copy(source: Source) -> Source:
    """A model that has a twin already gets no other, so that a double click acts once."""
    copy = replace(source.spec, by="")  # so that the tab turns from the groups to the models
    has_twin = [replace(spec, by="") for spec in source.specs].count(copy) > 1
    return source if has_twin else source.with_models([*source.specs, copy], len(source.specs))


def _without_current(source: Source) -> Source:
    others = [spec for i, spec in enumerate(source.specs) if i != source.current]
    return source.with_models(others, source.current - 1)


def _groupable(data: Dataset) -> list[str]:
    counts = data.frame.iloc[:: max(1, len(data.frame) // _ROWS_TO_COUNT_LEVELS)].nunique()
    return [
        str(name) for name, levels in counts.items() if 2 <= levels <= min(MOST_GROUPS, len(data.frame) / 2)
    ]
