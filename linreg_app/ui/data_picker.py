"""The header's choice of data, x and y."""

import streamlit as st

from linreg_app.figures.scene import Button
from linreg_app.tables.dataset import UPLOAD
from linreg_app.texts import Texts
from linreg_app.ui import chosen, point_entry, settings, widgets
from linreg_app.ui.typed_points import TYPED


def show(t: Texts, *, columns: bool = True) -> None:
    """For the header's row."""
    _pick_data(t)
    if chosen.source() == TYPED:
        if not point_entry.is_open():
            st.button(
                t("app.typed.edit"),
                key="edit-points",
                icon=":material/edit:",
                on_click=point_entry.ENTERING.set,
                args=["1"],
            )
    elif columns and chosen.dataset().x:
        _pick_columns(t)


def notices(t: Texts) -> None:
    """For the line under the header. What must be settled first takes the place of the rest of the page."""
    if chosen.source() == TYPED and point_entry.is_open():
        point_entry.show(t)
        settings.close_page()
        st.stop()


def way_back(t: Texts) -> list[Button]:
    """A preset that returns to the visitor's file, while an example is shown."""
    away = not chosen.is_file() and UPLOAD in chosen.sources()
    return [Button(t("app.back_to_file"), {chosen.SOURCE.name: UPLOAD})] if away else []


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
        **widgets.tied(chosen.SOURCE, chosen.source()),
    )


def _pick_columns(t: Texts) -> None:
    data, (x, y) = chosen.dataset(), chosen.columns()
    # Choosing the other axis's column swaps the two.
    stores = {
        "x": lambda new: {"x": new, "y": x} if new == y else {"x": new},
        "y": lambda new: {"y": new, "x": y if new == x else x},
    }
    for setting, column in ((chosen.X, x), (chosen.Y, y)):
        axis = setting.name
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
            **widgets.tied(setting, column, stores[axis]),
        )
