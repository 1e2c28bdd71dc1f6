"""The frame that pages share: a header with the choice of data, then tabs of one chart and its lesson."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import streamlit as st

from linreg_app.figures.scene import Button, Scene
from linreg_app.tables.dataset import UPLOAD
from linreg_app.texts import LANGUAGES, Texts
from linreg_app.ui import chosen, settings, widgets
from linreg_app.ui.live_chart import Gestures, live_chart


@dataclass(frozen=True)
class View:
    """One tab. Its texts are `<page>.<name>.tab`, `.lesson` and `.try.<preset>`."""

    name: str
    build: Callable[[Texts], Scene]
    formula: str  # LaTeX
    presets: Mapping[str, Mapping[str, str | None]] = field(default_factory=dict)
    gestures: Gestures = field(default_factory=dict)


def header(*, columns: bool = True) -> Texts:
    t = settings.texts()
    with st.container(horizontal=True, vertical_alignment="center", key="header"):
        st.title(t(f"{settings.page()}.title"), anchor=False)
        _pick_data(t)
        if columns and chosen.dataset().x:
            _pick_columns(t)
        st.segmented_control(
            t("app.language"),
            list(LANGUAGES),
            format_func=LANGUAGES.__getitem__,
            required=True,
            label_visibility="collapsed",
            **widgets.tied("lang", t.language),
        )
    return t


def show(*views: View) -> None:
    t, page = header(), settings.page()
    name, tab = widgets.tabs({view.name: t(f"{page}.{view.name}.tab") for view in views})
    view = next(view for view in views if view.name == name)
    presets = [Button(t(f"{page}.{name}.try.{key}"), changes) for key, changes in view.presets.items()]
    if chosen.source() != UPLOAD and UPLOAD in chosen.sources():
        presets.insert(0, Button(t("app.back_to_file"), {"data": UPLOAD}))
    with tab:
        title = f"{t(f'{page}.title')} · {t(f'{page}.{name}.tab')}"
        live_chart(view.build, title=title, presets=presets, gestures=view.gestures)
        lesson, formula = st.columns([3, 2], gap="large", vertical_alignment="center")
        lesson.markdown(t(f"{page}.{name}.lesson"))
        formula.latex(view.formula)


def _pick_data(t: Texts) -> None:
    names = {
        key: chosen.original(key).title(t) if key == UPLOAD else t(f"examples.{key}.name")
        for key in chosen.sources()
    }
    st.selectbox(
        t("app.data"),
        list(names),
        format_func=names.__getitem__,
        label_visibility="collapsed",
        width=230,
        **widgets.tied("data", chosen.source()),
    )


def _pick_columns(t: Texts) -> None:
    data, (x, y) = chosen.dataset(), chosen.columns()
    # Choosing the other axis's column swaps the two.
    stores = {
        "x": lambda new: {"x": new, "y": x} if new == y else {"x": new},
        "y": lambda new: {"y": new, "x": y if new == x else x},
    }
    for axis, column in (("x", x), ("y", y)):
        labels = {
            name: t(f"app.{axis}_column") if name == axis else f"{axis}: {data.label(t, name)}"
            for name in data.numeric
        }
        st.selectbox(
            t(f"app.{axis}_column"),
            data.numeric,
            format_func=labels.__getitem__,
            label_visibility="collapsed",
            width=230,
            **widgets.tied(axis, column, stores[axis]),
        )
