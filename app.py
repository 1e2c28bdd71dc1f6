"""Start with `streamlit run app.py`."""

import streamlit as st

from linreg_app.ui import navigation, server

server.keep_private()
app = st.App(
    navigation.main,
    routes=server.routes(),
    lifespan=server.lifespan,
    on_script_error=navigation.apologize,
)
