"""The same pictures in plain Streamlit: `st.slider`, plotly.express and Plotly frames.

An upload goes through pandas and statsmodels. The sliders' views have our core for the mathematics.
"""

import numpy as np
import pandas as pd
import plotly.express as px
import plotly.graph_objects as go
import statsmodels.api as sm
import streamlit as st

import linreg_core as core


def show(figure: go.Figure) -> None:
    """`meta` counts the runs, so that the benchmark can tell a new picture from the last."""
    st.session_state["runs"] = st.session_state.get("runs", 0) + 1
    st.plotly_chart(figure.update_layout(meta=st.session_state["runs"]), key="chart")


def fit(frame: pd.DataFrame) -> None:
    st.write(sm.OLS(frame["y"], sm.add_constant(frame.iloc[:, :-1])).fit().rsquared)
    show(px.scatter(frame.head(5000), x="f0", y="y"))


def line(frame: pd.DataFrame) -> None:
    slope = st.slider("slope", -3.0, 3.0, 0.0, 0.05)
    figure = px.scatter(frame, x="f0", y="y")
    figure.add_scatter(x=[-4, 4], y=[3 - 4 * slope, 3 + 4 * slope], mode="lines")
    show(figure)


def degree(frame: pd.DataFrame) -> None:
    few, grid = frame.head(40), np.linspace(-3, 3, 200)
    basis = core.polynomial_basis(few["f0"], st.slider("degree", 1, 15, 1))
    figure = px.scatter(few, x="f0", y="y")
    figure.add_scatter(
        x=grid, y=core.fit_ols(basis.transform(few["f0"]), few["y"]).predict(basis.transform(grid))
    )
    show(figure)


def alpha(frame: pd.DataFrame) -> None:
    path = core.lasso_path(frame.iloc[:, :-1], frame["y"])
    figure = px.line(pd.DataFrame(path.coefs, index=path.alphas), log_x=True)
    figure.add_vline(path.alphas[st.slider("alpha", 0, 99, 50)])
    show(figure)


def descent(frame: pd.DataFrame) -> None:
    loss = core.quadratic_loss(core.moments(frame[["f0"]], frame["y"]))
    run = core.descend(loss, learning_rate=st.slider("rate", 0.02, 1.9, 0.1, 0.02), steps=60, tol=0)
    grid = np.linspace(-2, 8, 40)

    def trail(steps: int) -> go.Scatter3d:
        return go.Scatter3d(x=run.path[:steps, 0], y=run.path[:steps, 1], z=run.losses[:steps])

    frames = [go.Frame(data=[trail(steps)], traces=[1]) for steps in range(1, 61)]
    figure = go.Figure(
        [go.Surface(x=grid, y=grid, z=loss.surface(0, 1, grid, grid)), trail(61)], frames=frames
    )
    timing = {"frame": {"duration": 0, "redraw": True}, "transition": {"duration": 0}}
    figure.update_layout(
        updatemenus=[
            {"type": "buttons", "buttons": [{"label": "Play", "method": "animate", "args": [None, timing]}]}
        ]
    )
    show(figure)


if (file := st.file_uploader("file")) is not None:
    if "frame" not in st.session_state:
        st.session_state["frame"] = pd.read_csv(file)
    views = {view.__name__: view for view in (fit, degree, line, alpha, descent)}
    views[st.radio("view", list(views), horizontal=True)](st.session_state["frame"])
