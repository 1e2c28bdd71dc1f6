"""Entering typed points: a grid, and a canvas to click on."""

import math

import numpy as np
import streamlit as st

from linreg_app.figures.axes import Axis, Span, plane
from linreg_app.figures.layers import Points
from linreg_app.figures.scene import Gesture, Panel, Scene
from linreg_app.texts import Texts
from linreg_app.ui import settings, typed_points, words, workspace
from linreg_app.ui.live_chart import live_chart
from linreg_app.ui.typed_points import BLANK, MOST_POINTS

ENTERING = settings.Flag("entering", scope=settings.SHARED)
_BLANK_CANVAS = (0.0, 10.0)


def is_open() -> bool:
    """It opens by itself while there are too few points for any lesson, and stays open until Done."""
    if _complete_points() < 2:
        ENTERING.set("1")
    return ENTERING.get()


def show(t: Texts) -> None:
    words.notice(t("app.typed.title", most=MOST_POINTS))
    grid, canvas = st.columns([1, 3], gap="medium")
    with grid:
        _grid(t)
        with st.container(horizontal=True):
            too_few = _complete_points() < 2
            st.button(t("app.typed.done"), key="done", type="primary", disabled=too_few, on_click=_finish)
            st.button(t("app.typed.clear"), key="clear", on_click=workspace.set_typed_points, args=[[]])
    with canvas:
        gestures = dict.fromkeys(("add_point", "move_point", "remove_point"), _edit)
        live_chart(_canvas, title=t("examples.typed.name"), gestures=gestures, compact=True, bare=True)


def _complete_points() -> int:
    return sum(None not in point for point in typed_points.points())


def _finish() -> None:
    settings.update(typed_points.as_settings([point for point in typed_points.points() if point != BLANK]))
    ENTERING.set(None)


def _grid(t: Texts) -> None:
    # The grid keeps its own edits of the points that it began with, so that typing never loses the cursor.
    began, edited, turn = st.session_state.get("grid", ((), None, 0))
    if edited != typed_points.points() or f"grid-{turn}" not in st.session_state:
        began, turn = typed_points.points(), turn + 1
    column = st.column_config.NumberColumn(
        min_value=-settings.LARGEST, max_value=settings.LARGEST, format="%.15g"
    )
    frame = st.data_editor(
        typed_points.frame_of(began).reset_index(drop=True).reindex(range(max(len(began), 6))),
        key=f"grid-{turn}",
        num_rows="dynamic",
        hide_index=True,
        placeholder="",
        height=350,
        column_config={"x": column, "y": column},
    )
    cells = frame.astype(float).to_numpy().tolist()
    typed = [(None if math.isnan(x) else x, None if math.isnan(y) else y) for x, y in cells]
    if any(point != BLANK for point in typed[MOST_POINTS:]):
        words.notice(t("app.typed.too_many", most=MOST_POINTS), tone="warning")
    workspace.set_typed_points(typed)
    st.session_state["grid"] = began, typed_points.points(), turn


def _span(axis: int) -> Span:
    """Round ends, so that the canvas keeps still while points are added."""
    values = [value for point in typed_points.points() if (value := point[axis]) is not None]
    low, high = min(values, default=0), max(values, default=0)
    if _BLANK_CANVAS[0] <= low and high <= _BLANK_CANVAS[1] and not 0 < high - low < 0.05:
        return _BLANK_CANVAS
    unit = 10 ** math.floor(math.log10(high - low or abs(high)))
    return (math.ceil(low / unit) - 1) * unit, (math.floor(high / unit) + 1) * unit


def _canvas(t: Texts) -> Scene:
    if st.session_state["grid"][1] != typed_points.points():
        st.rerun()  # the grid is outside the chart
    drawn = typed_points.frame_of(typed_points.points()).dropna()
    rows = drawn.index.to_numpy()
    dots = Points(
        drawn["x"].to_numpy(),
        drawn["y"].to_numpy(),
        size=6,
        tip=t("app.rows.tip"),
        tip_values=rows,
        ids=rows,
        on_drag="move_point",
        on_remove="remove_point",
    )
    spans = [np.add(span, np.array([-0.03, 0.03]) * np.ptp(span)) for span in (_span(0), _span(1))]
    figure = plane(Axis("x", tuple(spans[0])), Axis("y", tuple(spans[1])))
    alt = t("app.scatter_alt", x="x", y="y", rows=len(rows))
    state = "caption" if len(rows) < 2 else "caption_enough" if len(rows) < MOST_POINTS else "caption_full"
    return Scene(
        {"data": Panel(figure, [dots], alt, on_click="add_point")},
        t(f"app.typed.{state}", points=len(rows)),
        hint=t("app.points.hint"),
    )


def _edit(gesture: Gesture) -> None:
    points = list(typed_points.points())
    # To a hundredth of the canvas or so, which gives numbers that one can work with by hand.
    digits = [2 - math.floor(math.log10(np.ptp(_span(axis))) + 0.3) for axis in (0, 1)]
    point = round(gesture.x, digits[0]), round(gesture.y, digits[1])
    if gesture.name == "add_point":
        points.append(point)
    elif 1 <= gesture.id <= len(points):
        # A removed point leaves its row blank, so that a second click cannot hit the row after it.
        points[gesture.id - 1] = point if gesture.name == "move_point" else BLANK
    is_one_drag = gesture.name == "move_point" and st.session_state.get("dragged") == gesture.id
    st.session_state["dragged"] = gesture.id if gesture.name == "move_point" else None
    workspace.set_typed_points(points, continuing=is_one_drag)
