"""Start with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from linreg_app.ui import budget, navigation, preloading, server, visits

server.keep_private()
app = st.App(
    navigation.main,
    routes=preloading.routes(navigation.PAGES),
    middleware=[
        Middleware(layer) for layer in (server.send_at_once, visits.give_cookie, budget.guard_uploads)
    ],
    lifespan=server.lifespan,
    on_script_error=navigation.apologize,
)
