"""Start with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from linreg_app.ui import navigation, server

server.keep_private()
app = st.App(
    navigation.main,
    routes=server.routes(),
    middleware=[Middleware(server.send_at_once)],
    lifespan=server.lifespan,
    on_script_error=navigation.apologize,
)
