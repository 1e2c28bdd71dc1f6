"""The header's choice of data, x and y, and what it has to say about them."""

from itertools import count

import streamlit as st

from linreg_app.figures.scene import Button
from linreg_app.texts import Texts
from linreg_app.ui import (
    chosen,
    lost_work,
    point_entry,
    project_menu,
    settings,
    uploads,
    widgets,
    words,
    workspace,
)
from linreg_app.ui.typed_points import TYPED

_WIDTH = 200


def show(t: Texts, *, columns: bool = True) -> None:
    """For the header's row."""
    if lost_work.is_blocking():
        return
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
    project_menu.show(t)


def notices(t: Texts) -> None:
    """For the line under the header. What must be settled first takes the place of the rest of the page."""
    # One element whatever it holds, so that the chart below keeps its place and is not drawn anew.
    with st.container(key="notices"):
        if st.session_state.pop("forgotten", False):
            words.notice(t("app.project.forgotten"), tone="good")
        uploads.show_pending(t)
        lost_work.show(t)
    if not lost_work.is_blocking():
        if chosen.source() != TYPED or not point_entry.is_open():
            return
        point_entry.show(t)
    settings.close_page()
    st.stop()


def way_back(t: Texts) -> list[Button]:
    """A preset that returns to the visitor's latest file, while an example is shown."""
    files = [] if chosen.is_file() or settings.is_isolated() else list(workspace.files())
    return [Button(t("app.back_to_file"), {chosen.SOURCE.name: key}) for key in files[-1:]]


def _names(t: Texts) -> dict[str, str]:
    """The list shows no name twice, since the browser knows an entry by its name."""
    names = {key: t(f"examples.{key}.name") for key in workspace.BUILT_IN}
    for key, source in workspace.files().items():
        title = source.unprepared.title(t)
        candidates = (f"{title} ({number})" if number > 1 else title for number in count(1))
        names[key] = next(name for name in candidates if name not in names.values())
    return {
        key: t("app.project.prepared", name=names[key]) if workspace.is_prepared(key) else names[key]
        for key in workspace.listed()
    }


def _pick_data(t: Texts) -> None:
    names = _names(t)
    st.selectbox(
        t("app.data"),
        list(names),
        format_func=names.__getitem__,
        label_visibility="collapsed",
        width=_WIDTH,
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
            width=_WIDTH,
            **widgets.tied(setting, column, stores[axis]),
        )
